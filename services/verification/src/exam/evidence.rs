//! Asks the local judge about a message. This is the only part of an exam's judging that waits on anything.

use std::sync::Arc;

use meno_judge::{Entailment, Ready, Unavailable};

use super::{
    Exam,
    candidate::{Candidate, candidates},
    meaning::Meanings,
    overlap::coverage,
    passage::Passage,
    term::Text,
    word::shown,
};

/// These bound the work of the longest message. What is past them is judged by its words alone.
const MOST_EMBEDDED_WORDS: usize = 1600;
const MOST_EMBEDDED_EXAMPLES: usize = 120;
const MOST_ENTAILED_WORDS: usize = 1500;
/// A message of one clause has this many candidates put to the model, and each further clause adds some.
const FIRST_CANDIDATES: usize = 3;
const CANDIDATES_PER_CLAIM: usize = 2;
/// A longer question is no longer given as the context of a short answer.
const LONGEST_CONTEXT: usize = 40;

/// Everything that is known of a message beyond its own words.
pub struct Evidence {
    pub meanings: Meanings,
    pub candidates: Vec<(Candidate, Option<Inference>)>,
    pub model: Option<String>,
}

#[derive(Debug, Clone, Copy)]
pub struct Inference {
    /// From the passage to the point: does it say all of it?
    pub forward: Entailment,
    /// From the point to the passage: is it true, as far as it goes?
    pub backward: Entailment,
}

impl Evidence {
    pub fn of_words(exam: &Exam) -> Self {
        let meanings = Meanings::default();
        let candidates = candidates(exam, &meanings).into_iter().map(|candidate| (candidate, None)).collect();
        Self { meanings, candidates, model: None }
    }

    pub async fn gather(exam: &Arc<Exam>, judge: &Ready) -> Result<Self, Unavailable> {
        let mut meanings = Meanings::default();
        meanings.add(judge, texts_to_embed(exam).into_iter()).await?;
        let shared = Arc::clone(exam);
        let choose = move || (candidates(&shared, &meanings), meanings);
        let (mut candidates, mut meanings) =
            tokio::task::spawn_blocking(choose).await.map_err(|error| Unavailable::Failed(error.to_string()))?;

        let plain = candidates.extract_if(.., |it| it.overlap.is_restatement()).map(|it| (it, None));
        let mut settled: Vec<_> = plain.collect();
        candidates.retain(|it| {
            !settled
                .iter()
                .any(|(done, _)| (done.point, done.example) == (it.point, it.example) && !it.overlap.is_reversed())
        });
        candidates.truncate(FIRST_CANDIDATES + CANDIDATES_PER_CLAIM * exam.reading.claims.len());

        let mut words = 0;
        let within_bound = candidates.iter().filter_map(|it| it.parts(exam)).take_while(|(passage, _, wording)| {
            words += 2 * (passage.text.words.len() + wording.words.len());
            words <= MOST_ENTAILED_WORDS
        });
        let asked: Vec<_> = within_bound.collect();
        let texts: Vec<&Text> = asked.iter().map(|(passage, ..)| &passage.text).collect();
        meanings.add(judge, texts.into_iter()).await?;
        let pairs = asked.iter().flat_map(|(passage, _, wording)| {
            [(premise(exam, passage, wording), shown(&wording.words)), (shown(&wording.words), passage.shown.clone())]
        });
        let pairs: Vec<_> = pairs.collect();
        let entailments = if pairs.is_empty() { Vec::new() } else { judge.entail(pairs).await? };
        let mut inferences =
            entailments.as_chunks().0.iter().map(|&[forward, backward]| Inference { forward, backward });
        settled.extend(candidates.into_iter().map(|candidate| (candidate, inferences.next())));
        Ok(Self { meanings, candidates: settled, model: Some(judge.version().to_owned()) })
    }
}

fn texts_to_embed(exam: &Exam) -> Vec<&Text> {
    let subject = &exam.subject;
    let mut units: Vec<&Passage> = exam.passages.iter().filter(|passage| passage.is_unit).collect();
    units.sort_by_key(|unit| std::cmp::Reverse(subject.count(&unit.text.terms).min(3)));
    let mut words = 0;
    let units = units.into_iter().map(|unit| &unit.text).take_while(|text| {
        words += text.words.len();
        words <= MOST_EMBEDDED_WORDS
    });
    let each = MOST_EMBEDDED_EXAMPLES / subject.points.iter().filter(|it| !it.examples.is_empty()).count().max(1);
    let examples = subject.points.iter().flat_map(|point| point.examples.iter().take(each).map(|(text, _)| text));
    let points = subject.points.iter().map(|point| &point.text);
    units.chain(points).chain(examples).chain([&subject.title, &subject.question]).collect()
}

/// A passage that leans is read after its question, unless the question would then earn the credit.
fn premise(exam: &Exam, passage: &Passage, wording: &Text) -> String {
    let subject = &exam.subject;
    let is_about_subject = subject.question.terms.iter().any(|term| subject.is_in_a_point(term));
    let is_context = is_about_subject && subject.question.words.len() <= LONGEST_CONTEXT;
    let context = if is_context { &subject.question } else { &subject.title };
    if !passage.leans
        || context.words.is_empty()
        || coverage(&context.terms, wording, &subject.title) >= super::finding::GIVEN_AWAY
    {
        return passage.shown.clone();
    }
    let context = shown(&context.words);
    format!("{}{} {}", context.trim_end_matches('.'), if is_context { '?' } else { ':' }, passage.shown)
}
