//! Asks the local judge about a message. This is the only part of an exam's judging that waits on anything.

use std::sync::Arc;

use meno_judge::{Entailment, Ready, Unavailable};

use super::{
    Exam,
    candidate::{Candidate, candidates},
    finding::GIVEN_AWAY,
    meaning::Meanings,
    overlap::coverage,
    passage::Passage,
    score::Likeness,
    term::{Text, beyond, share},
    word::shown,
};

/// These bound the work of the longest message. What is past them is judged by its words alone.
const MOST_EMBEDDED_WORDS: usize = 1600;
const MOST_EMBEDDED_EXAMPLES: usize = 120;
const MOST_ENTAILED_WORDS: usize = 1000;
/// A message of one clause has this many candidates put to the model, and each further clause adds some.
const FIRST_CANDIDATES: usize = 3;
const CANDIDATES_PER_CLAIM: usize = 2;
/// A longer question is no longer given as the context of a short answer.
const LONGEST_CONTEXT: usize = 40;
/// A longer passage says enough by itself.
const LONGEST_LEANING: usize = 9;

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

    pub(super) fn likeness(&self, exam: &Exam, passage: &Passage, wording: &Text) -> Likeness {
        let meaning = self.meanings.of(&passage.text);
        let to = |text: &Text| meaning.similarity(&self.meanings.of(text));
        let unsaid = beyond(&wording.terms, &passage.text.terms);
        // What a passage leans on need not be said again.
        let context = context(exam, passage, wording).filter(|_| passage.leans);
        let understood =
            context.map_or(0, |(context, _)| unsaid.iter().filter(|it| context.terms.contains(it)).count());
        Likeness {
            to_point: to(wording),
            to_title: to(&exam.subject.title),
            to_nearest: exam.subject.points.iter().map(|point| to(&point.text)).fold(0.0, f32::max),
            length: share(passage.text.terms.len() + understood, wording.terms.len()),
        }
    }

    pub async fn gather(exam: &Arc<Exam>, judge: &Ready) -> Result<Self, Unavailable> {
        let mut meanings = Meanings::default();
        let model = Some(judge.version().to_owned());
        if exam.passages.is_empty() {
            return Ok(Self { meanings, candidates: Vec::new(), model });
        }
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
        Ok(Self { meanings, candidates: settled, model })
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

/// A short passage that leans is read after its question, and any other after the title, unless that would earn the
/// credit by itself.
fn context<'e>(exam: &'e Exam, passage: &Passage, wording: &Text) -> Option<(&'e Text, char)> {
    let subject = &exam.subject;
    let question = &subject.question;
    let needs_question = passage.leans
        && passage.text.words.len() <= LONGEST_LEANING
        && question.words.len() <= LONGEST_CONTEXT
        && question.terms.iter().any(|term| subject.is_in_a_point(term));
    let mut contexts = needs_question.then_some((question, '?')).into_iter().chain([(&subject.title, ':')]);
    let gives_away = |context: &Text| coverage(&context.terms, wording, &subject.title) >= GIVEN_AWAY;
    contexts.find(|(context, _)| !context.words.is_empty() && !gives_away(context))
}

fn premise(exam: &Exam, passage: &Passage, wording: &Text) -> String {
    match context(exam, passage, wording) {
        Some((context, mark)) => format!("{}{mark} {}", shown(&context.words).trim_end_matches('.'), passage.shown),
        None => passage.shown.clone(),
    }
}
