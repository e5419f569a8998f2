//! An ended session's events, arranged for grading.

use meno_proto::v1::event::Body;
use meno_proto::v1::{
    Assessment, Category, EndReason, Event, Evidence, Intent, Judgement, Mode, OpenPrompt, Resolution, Rubric, Scoring,
    SessionRef, TurnTaken, Verdict,
};
use prost_types::Timestamp;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Ungradable {
    #[error("the session is still open")]
    Open,
    #[error("a newer version of Meno wrote the session")]
    Newer,
    #[error("{0}")]
    Malformed(&'static str),
}

/// A regrade puts a later version's keys, weights and verdicts in place of the recorded ones.
#[derive(Debug, Clone, Default)]
pub struct Transcript {
    pub session_id: String,
    pub session: SessionRef,
    pub learner_name: String,
    pub locale: String,
    pub item_ids: Vec<String>,
    pub scoring: Scoring,
    /// Empty unless it is an exam.
    pub rubric: Rubric,
    /// Every prompt that was opened, in order.
    pub prompts: Vec<OpenPrompt>,
    /// The indices of the prompts that followed an answer which was then withdrawn. They count as not asked.
    pub dropped_prompts: Vec<usize>,
    /// All but the withdrawn ones and those of a learner in distress, which so can never reach a grade.
    pub turns: Vec<Turn>,
    pub end_reason: EndReason,
    pub end_time: Option<Timestamp>,
}

#[derive(Debug, Clone, Default)]
pub struct Turn {
    /// Its `Exchange.sequence`.
    pub sequence: u32,
    pub item_id: String,
    pub question_id: String,
    /// How many prompts had been opened. The last of them is the one that it answers.
    pub prompts_seen: usize,
    pub text: String,
    /// The text of the option that it chose, if it chose one.
    pub option: Option<String>,
    pub judgement: Judgement,
    /// The misses that it cost.
    pub misses: u32,
    pub resolution: Resolution,
    pub teach_back: bool,
    pub disputed: bool,
}

impl Turn {
    pub fn is_answer(&self) -> bool {
        self.judgement.intent() == Intent::Answer && !self.teach_back
    }

    pub fn is_right(&self) -> bool {
        self.judgement.verdict() == Verdict::Correct
    }

    /// `None` unless `quote` is a part of this turn, word for word.
    pub fn evidence(&self, quote: &str) -> Option<Evidence> {
        let quote = quote.trim();
        (!quote.is_empty() && self.text.contains(quote))
            .then(|| Evidence { sequence: self.sequence, quote: quote.into() })
    }
}

impl Transcript {
    pub fn read(events: Vec<Event>) -> Result<Self, Ungradable> {
        if events.iter().any(|event| event.body.is_none()) {
            return Err(Ungradable::Newer);
        }
        let Some(Event { body: Some(Body::SessionEnded(ended)), time, .. }) = events.last() else {
            return Err(Ungradable::Open);
        };
        let (end_reason, end_time) = (ended.reason(), *time);
        let mut events = events.into_iter();
        let Some(Event { stream_id, session: Some(session), body: Some(Body::SessionStarted(started)), .. }) =
            events.next()
        else {
            return Err(Ungradable::Malformed("its first event does not start a session"));
        };
        let (scoring, rubric) = (started.scoring.unwrap_or_default(), started.rubric.unwrap_or_default());
        match session.mode() {
            Mode::Unspecified => return Err(Ungradable::Newer),
            Mode::Proctor if rubric.criteria.is_empty() => return Err(Ungradable::Malformed("it has no rubric")),
            Mode::TeachMe | Mode::Practice if scoring.item_weights.len() != started.item_ids.len() => {
                return Err(Ungradable::Malformed("its items have no weights"));
            }
            Mode::Proctor | Mode::TeachMe | Mode::Practice => {}
        }

        let mut transcript = Self {
            session_id: stream_id,
            session,
            learner_name: started.learner_name,
            locale: started.locale,
            item_ids: started.item_ids,
            scoring,
            rubric,
            prompts: started.opened.into_iter().collect(),
            dropped_prompts: Vec::new(),
            turns: Vec::new(),
            end_reason,
            end_time,
        };
        for body in events.filter_map(|event| event.body) {
            match body {
                Body::TurnTaken(turn) => transcript.take(turn),
                Body::SessionResumed(resumed) => transcript.prompts.extend(resumed.opened),
                // It is stored together with its turn, and straight after it.
                Body::QuestionDisputed(_) => {
                    if let Some(turn) = transcript.turns.last_mut() {
                        turn.disputed = true;
                    }
                }
                _ => {}
            }
        }
        Ok(transcript)
    }

    /// Takes a turn out, and opens again the prompt that it answered.
    fn withdraw(&mut self, sequence: u32) {
        let Some(index) = self.turns.iter().rposition(|turn| turn.sequence == sequence) else { return };
        let withdrawn = self.turns.remove(index);
        self.dropped_prompts.extend(withdrawn.prompts_seen..self.prompts.len());
        self.prompts.extend(self.open_at(&withdrawn).cloned());
    }

    fn take(&mut self, turn: TurnTaken) {
        if turn.withdrawn_sequence != 0 {
            self.withdraw(turn.withdrawn_sequence);
        }
        let (resolution, teach_back) = (turn.resolution(), turn.category() == Category::TeachBack);
        let judgement = turn.judgement.unwrap_or_default();
        if judgement.intent() != Intent::Distress {
            let on_the_item = self.turns.iter().rev().take_while(|earlier| earlier.item_id == turn.item_id);
            let misses = turn.misses.saturating_sub(on_the_item.map(|earlier| earlier.misses).sum());
            let mut options =
                self.prompts.last().and_then(|open| open.prompt.as_ref()).into_iter().flat_map(|p| &p.options);
            let option = options.find(|option| option.label == judgement.value).map(|option| option.text.clone());
            self.turns.push(Turn {
                sequence: turn.exchange_sequence,
                item_id: turn.item_id,
                question_id: turn.question_id,
                prompts_seen: self.prompts.len(),
                text: turn.learner_text,
                option,
                judgement,
                misses,
                resolution,
                teach_back,
                disputed: false,
            });
        }
        self.prompts.extend(turn.opened);
    }

    pub fn is_exam(&self) -> bool {
        self.session.mode() == Mode::Proctor
    }

    /// The prompt that was open when the learner spoke.
    pub fn open_at(&self, turn: &Turn) -> Option<&OpenPrompt> {
        self.prompts.get(turn.prompts_seen.checked_sub(1)?)
    }

    /// A first revision, with all that says whose it is and nothing else.
    pub(super) fn blank(&self) -> Assessment {
        Assessment {
            session_id: self.session_id.clone(),
            revision: 1,
            learner_id: self.session.learner_id.clone(),
            learner_name: self.learner_name.clone(),
            content_id: self.session.content_id.clone(),
            content_version: self.session.content_version,
            context_id: self.session.context_id.clone(),
            sitting: self.session.sitting,
            mode: self.session.mode,
            preview: self.session.preview,
            end_reason: self.end_reason.into(),
            end_time: self.end_time,
            ..Assessment::default()
        }
    }
}

/// The distinct questions that these turns disputed.
pub(super) fn disputed<'a>(turns: impl Iterator<Item = &'a Turn>) -> Vec<String> {
    let mut ids: Vec<String> = turns.filter(|turn| turn.disputed).map(|turn| turn.question_id.clone()).collect();
    ids.sort();
    ids.dedup();
    ids
}
