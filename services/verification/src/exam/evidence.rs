//! Asks the local judge about a message. This is the only part of an exam's judging that waits on anything.

use std::sync::Arc;

use meno_judge::{Ready, Unavailable, in_background};

use super::{
    Exam,
    candidate::{Candidate, candidates},
    finding::GIVEN_AWAY,
    meaning::Meanings,
    overlap::coverage,
    passage::Passage,
    probe::{self, Inference, Probe},
    term::{Text, beyond, share},
    word::shown,
};

/// These bound the work of the longest message. What is past them is judged by its words alone.
const MOST_EMBEDDED_WORDS: usize = 1600;
const MOST_EMBEDDED_EXAMPLES: usize = 120;
const MOST_ENTAILED_WORDS: usize = 1000;
/// A turn allows this many, or more for a long message, which may make many points.
const ENTAILED_WORDS_IN_A_TURN: usize = 170;
const ENTAILED_WORDS_PER_WORD: usize = 7;
/// A message of one clause has this many candidates put to the model, and each further clause adds some.
const FIRST_CANDIDATES: usize = 3;
const CANDIDATES_PER_CLAIM: usize = 2;
/// A longer question is no longer given as the context of a short answer.
const LONGEST_CONTEXT: usize = 40;
/// A longer passage says enough by itself.
const LONGEST_LEANING: usize = 9;

/// What a message is judged for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A learner is waiting, and the findings only steer the conversation, so fewer candidates go to the model.
    Turn,
    Grade,
}

/// Everything that is known of a message beyond its own words.
pub struct Evidence {
    pub meanings: Meanings,
    pub candidates: Vec<(Candidate, Option<Inference>)>,
    pub model: Option<String>,
}

pub struct Likeness {
    pub to_point: f32,
    /// What is like the title may be on the subject and say nothing.
    pub to_title: f32,
    /// To the point that it is most like.
    pub to_nearest: f32,
    /// The passage's terms over the point's.
    pub length: f32,
    /// It has a term that is another point's, and not this one's.
    pub has_rival_term: bool,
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
            has_rival_term: (passage.text.terms.iter())
                .any(|term| !wording.terms.contains(term) && exam.subject.is_in_a_point(term)),
        }
    }

    pub async fn gather(exam: &Arc<Exam>, judge: &Ready, purpose: Purpose) -> Result<Self, Unavailable> {
        let gather = async {
            let (mut evidence, probes) = Self::plan(exam, judge, purpose).await?;
            evidence.learn(probe::infer(judge, &probes).await?);
            Ok(evidence)
        };
        match purpose {
            Purpose::Turn => gather.await,
            Purpose::Grade => in_background(gather).await,
        }
    }

    /// Takes the inferences from the probes of `plan`.
    pub(super) fn learn(&mut self, inferences: Vec<Inference>) {
        for ((_, unknown), inference) in self.candidates.iter_mut().zip(inferences) {
            *unknown = Some(inference);
        }
    }

    /// The candidates, and a probe for each of the first few.
    pub(super) async fn plan(
        exam: &Arc<Exam>,
        judge: &Ready,
        purpose: Purpose,
    ) -> Result<(Self, Vec<Probe>), Unavailable> {
        let mut meanings = Meanings::default();
        let model = Some(judge.version().to_owned());
        if exam.passages.is_empty() {
            return Ok((Self { meanings, candidates: Vec::new(), model }, Vec::new()));
        }
        meanings.add(judge, texts_to_embed(exam).into_iter()).await?;
        let shared = Arc::clone(exam);
        let choose = move || (candidates(&shared, &meanings), meanings);
        let (mut candidates, mut meanings) =
            tokio::task::spawn_blocking(choose).await.map_err(|error| Unavailable::Failed(error.to_string()))?;

        let settled: Vec<_> = candidates.extract_if(.., |it| it.overlap.is_restatement()).collect();
        candidates.retain(|it| {
            !settled
                .iter()
                .any(|done| (done.point, done.example) == (it.point, it.example) && !it.overlap.is_reversed())
        });
        candidates.truncate(FIRST_CANDIDATES + CANDIDATES_PER_CLAIM * exam.reading.claims.len());

        let most_words = match purpose {
            Purpose::Turn => (ENTAILED_WORDS_PER_WORD * exam.message.split_whitespace().count())
                .clamp(ENTAILED_WORDS_IN_A_TURN, MOST_ENTAILED_WORDS),
            Purpose::Grade => MOST_ENTAILED_WORDS,
        };
        let mut words = 0;
        let within_bound = candidates.iter().filter_map(|it| it.parts(exam)).take_while(|(passage, _, wording)| {
            words += 2 * (passage.text.words.len() + wording.words.len());
            words <= most_words
        });
        let asked: Vec<_> = within_bound.collect();
        let texts: Vec<&Text> = asked.iter().map(|(passage, ..)| &passage.text).collect();
        meanings.add(judge, texts.into_iter()).await?;
        let probes = asked.iter().map(|(passage, _, wording)| Probe {
            title: shown(&exam.subject.title.words),
            point: shown(&wording.words),
            passage: passage.shown.clone(),
            premise: premise(exam, passage, wording),
        });
        let probes = probes.collect();
        let candidates = candidates.into_iter().chain(settled).map(|candidate| (candidate, None)).collect();
        Ok((Self { meanings, candidates, model }, probes))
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

/// A short passage that leans is read after its question, and one that takes the title for granted after the title,
/// unless that would earn the credit by itself.
fn context<'e>(exam: &'e Exam, passage: &Passage, wording: &Text) -> Option<(&'e Text, char)> {
    let subject = &exam.subject;
    let question = &subject.question;
    let needs_question = passage.leans
        && passage.text.words.len() <= LONGEST_LEANING
        && question.words.len() <= LONGEST_CONTEXT
        && question.terms.iter().any(|term| subject.is_in_a_point(term));
    let needs_title = beyond(&wording.terms, &passage.text.terms).iter().any(|it| subject.title.terms.contains(it));
    let contexts = [needs_question.then_some((question, '?')), needs_title.then_some((&subject.title, ':'))];
    let gives_away = |context: &Text| coverage(&context.terms, wording, &subject.title) >= GIVEN_AWAY;
    contexts.into_iter().flatten().find(|(context, _)| !context.words.is_empty() && !gives_away(context))
}

fn premise(exam: &Exam, passage: &Passage, wording: &Text) -> String {
    match context(exam, passage, wording) {
        Some((context, mark)) => format!("{}{mark} {}", shown(&context.words).trim_end_matches('.'), passage.shown),
        None => passage.shown.clone(),
    }
}
