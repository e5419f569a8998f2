//! The Proctor: a Socratic oral exam. This file meets each turn, and `plan` chooses the question that follows it.

mod amend;
mod assent;
mod coverage;
mod plan;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use meno_content::objective::{Objective, Strictness};
use meno_proto::v1::event::Body;
use meno_proto::v1::{self, EndReason, Finding, OpenPrompt, Phase, ProbeKind, Stance, Tally, TurnTaken};

pub use self::amend::LastAnswer;
use self::coverage::Coverage;
use self::plan::Plan;
use super::{Closing, Decision, Detour, Heard, Input, Move, Probe, Progress, Reading, Summary, Then, Turn, Unease};

/// How many requests to repeat or clarify are not counted, and likewise amendments, and how often a learner may
/// think better of stopping.
const FREE_TURNS: u32 = 3;

#[derive(Debug, Clone, Default)]
pub struct Proctor {
    coverage: Coverage,
    /// The last one is open.
    asked: Vec<Asked>,
    question: Option<Arc<OpenPrompt>>,
    /// Those that followed an answer which was then withdrawn. The plan forgets them, but the learner has heard them.
    dropped: Vec<Asked>,
    last_answer: Option<Arc<LastAnswer>>,
    amendments: u32,
    /// The turns that count toward the hard limit, and those of them that had something on the subject.
    turns: u32,
    on_subject: u32,
    off_subject_in_a_row: u32,
    free_turns: u32,
    pauses: u32,
    redirects: u32,
    reassured: bool,
    /// How often the open question has been put in other words.
    rephrasings: u32,
    clock_seconds: u32,
    /// Whether the learner has just been asked if they want to finish.
    confirming: bool,
}

#[derive(Debug, Clone)]
struct Asked {
    id: String,
    text: String,
    echo: String,
    criterion: Option<usize>,
    kind: ProbeKind,
    phase: Phase,
}

impl Proctor {
    pub fn decide(&self, objective: &Objective, input: Input) -> Option<Decision> {
        Some(match input {
            Input::Start { restarted } => {
                let ready = Probe::new(Phase::Opening, ProbeKind::Readiness);
                Decision::new([Move::Greet { restarted }], Then::Probe(ready))
            }
            Input::Resume => Decision::new([Move::Resume], Then::AskAgain),
            Input::Revisit => Decision::new([Move::Recap(Summary::default())], Then::Wait),
            Input::Turn(turn) => self.turn(objective, turn, turn.heard?),
        })
    }

    fn turn(&self, objective: &Objective, turn: Turn, heard: Heard) -> Decision {
        let wrapping_up = self.phase() == Phase::Synthesis;
        let agrees = self.confirming && (turn.reading == Reading::Stop || assent::is_plain(turn.text));
        match turn.reading {
            Reading::Distress => Decision::new([Move::Support], Then::Wait),
            Reading::Finish | Reading::Stop if wrapping_up => close(Closing::Completed),
            Reading::Finish => close(Closing::FinishedEarly),
            _ if agrees => close(Closing::FinishedEarly),
            _ => self
                .amend(objective, turn, heard)
                .or_else(|| self.aside(objective, turn.reading, heard))
                .unwrap_or_else(|| self.exchange(objective, turn.reading, heard)),
        }
    }

    /// A turn that is about the conversation, and leaves the question open.
    fn aside(&self, objective: &Objective, reading: Reading, heard: Heard) -> Option<Decision> {
        let ask_again = |reply| Decision::new([reply], Then::AskAgain).tallied(Tally::Free);
        match reading {
            _ if heard.observation.on_subject => None,
            // Asking was the proctor's doing, so the reply is not held against the learner.
            _ if self.confirming => Some(Decision::new([Move::Repeat], Then::AskAgain)),
            Reading::Stop if self.pauses < FREE_TURNS => Some(Decision::new([Move::Pause], Then::Wait)),
            Reading::Stop => Some(close(Closing::FinishedEarly)),
            _ if heard.observation.stance() == Stance::Resistant => None,
            Reading::Question => self.clarify(Plan { objective, exam: self, reading, heard }),
            _ if self.free_turns >= FREE_TURNS => None,
            Reading::Repeat => Some(ask_again(Move::Repeat)),
            Reading::Empty => Some(ask_again(Move::Redirect(Detour::Empty))),
            Reading::Dispute => Some(ask_again(Move::Steady(Unease::Disputing))),
            _ => None,
        }
    }

    /// Past the free turns, the question stays open for as long as the rest of the exam can spare the turns.
    fn clarify(&self, plan: Plan) -> Option<Decision> {
        if self.free_turns >= FREE_TURNS && !plan.has_a_turn_to_spare() {
            return None;
        }
        let decision = match plan.heard.observation.stance() {
            Stance::Confused => match plan.in_simpler_words().filter(|_| self.rephrasings > 0) {
                Some(simpler) => Decision::new([Move::Steady(Unease::Confused), Move::Probe], Then::Probe(simpler)),
                None => Decision::new([Move::Rephrase], Then::AskAgain),
            },
            _ => Decision::new([Move::Clarify], Then::AskAgain),
        };
        Some(decision.tallied(Tally::Free))
    }

    fn exchange(&self, objective: &Objective, reading: Reading, heard: Heard) -> Decision {
        let tally = match self.phase() {
            _ if heard.observation.on_subject => Tally::OnSubject,
            Phase::Opening => Tally::Opening,
            // To ask about the question is to take part.
            _ if reading == Reading::Question && heard.observation.stance() != Stance::Resistant => Tally::Free,
            _ => Tally::OffSubject,
        };
        let mut after = self.clone();
        after.count(tally, heard.findings);

        let pacing = objective.pacing;
        let decision = if self.open().is_some_and(|open| open.kind == ProbeKind::LastThoughts) {
            close(Closing::Completed)
        } else if after.turns >= pacing.hard_limit {
            close(Closing::OutOfTurns)
        } else if after.off_subject_in_a_row >= pacing.disengaged_after && self.phase() != Phase::Synthesis {
            close(Closing::Disengaged)
        } else {
            let probe = Plan { objective, exam: &after, reading, heard }.next();
            let lead = self.acknowledge(objective, reading, heard, tally);
            Decision::new(lead.into_iter().chain([Move::Probe]).collect::<Vec<_>>(), Then::Probe(probe))
        };
        decision.tallied(tally)
    }

    /// What is said before the next question. It never depends on whether the learner was right.
    fn acknowledge(&self, objective: &Objective, reading: Reading, heard: Heard, tally: Tally) -> Option<Move> {
        Some(match (heard.observation.stance(), reading) {
            (Stance::Nervous, _) if !self.reassured => Move::Steady(Unease::Nervous),
            _ if tally == Tally::OnSubject => return None,
            (Stance::Resistant, _) => Move::Redirect(Detour::Resisting),
            (Stance::Unprepared, _) => Move::Steady(Unease::Unprepared),
            (_, Reading::Skip) => Move::Steady(Unease::Skipping),
            (Stance::Confused, _) | (_, Reading::Question | Reading::Repeat) => Move::Steady(Unease::Confused),
            (_, Reading::Help) => Move::Steady(Unease::Stuck),
            (_, Reading::Dispute) => Move::Steady(Unease::Disputing),
            _ if tally == Tally::Opening => return None,
            (_, Reading::Empty) => Move::Redirect(Detour::Empty),
            _ if !heard.observation.discounts.is_empty() => Move::Redirect(Detour::NotOwnWords),
            (Stance::Nervous, _) => Move::Steady(Unease::Nervous),
            _ => Move::Redirect(match objective.conduct.strictness {
                Strictness::Relaxed => Detour::Tangent,
                Strictness::Standard if self.redirects == 0 => Detour::OffTopic,
                Strictness::Standard | Strictness::Strict => Detour::OutOfScope,
            }),
        })
    }

    pub fn evolve(&mut self, body: &Body) {
        match body {
            Body::SessionStarted(started) => {
                self.coverage = started.rubric.as_ref().map(Coverage::of).unwrap_or_default();
                self.ask(started.opened.as_ref());
            }
            Body::SessionResumed(_) => self.confirming = false,
            Body::TurnTaken(turn) => {
                let withdraws = turn.withdrawn_sequence != 0;
                if let Some(rewound) = withdraws.then(|| self.rewound()).flatten() {
                    *self = rewound;
                }
                if matches!(turn.tally(), Tally::OnSubject | Tally::OffSubject) {
                    self.remember(turn.exchange_sequence);
                }
                self.take(turn);
                // With nothing in its place, a withdrawn answer's question is open again already.
                self.ask(turn.opened.as_ref().filter(|_| !withdraws || turn.tally() != Tally::Unspecified));
            }
            _ => {}
        }
    }

    fn take(&mut self, turn: &TurnTaken) {
        let made = |wanted| turn.reply.iter().flat_map(v1::Reply::moves).any(|made| made == wanted);
        let nervous = turn.observation.as_ref().is_some_and(|seen| seen.stance() == Stance::Nervous);
        self.count(turn.tally(), turn.judgement.as_ref().map_or(&[], |judgement| &judgement.findings));
        self.redirects += u32::from(made(v1::Move::Redirect) && turn.tally() == Tally::OffSubject);
        self.reassured |= nervous && made(v1::Move::Reassure);
        self.rephrasings += u32::from(made(v1::Move::Rephrase));
        self.confirming = made(v1::Move::Pause);
        self.pauses += u32::from(self.confirming);
        self.clock_seconds = turn.clock_seconds;
    }

    fn count(&mut self, tally: Tally, findings: &[Finding]) {
        match tally {
            Tally::Unspecified => return,
            Tally::Free if self.free_turns < FREE_TURNS => return self.free_turns += 1,
            Tally::Free | Tally::Opening => {}
            Tally::OnSubject => (self.on_subject, self.off_subject_in_a_row) = (self.on_subject + 1, 0),
            Tally::OffSubject => self.off_subject_in_a_row += 1,
        }
        self.turns += 1;
        self.coverage.note(findings, self.turns);
    }

    fn ask(&mut self, opened: Option<&OpenPrompt>) {
        if opened.is_some() {
            self.rephrasings = 0;
        }
        self.question = opened.cloned().map(Arc::new).or(self.question.take());
        self.asked.extend(opened.map(|opened| Asked {
            id: opened.question_id.clone(),
            text: opened.prompt.as_ref().map(|prompt| prompt.text.clone()).unwrap_or_default(),
            echo: opened.echo.clone(),
            criterion: self.coverage.index_of(&opened.item_id),
            kind: opened.probe(),
            phase: opened.phase(),
        }));
    }

    fn open(&self) -> Option<&Asked> {
        self.asked.last()
    }

    pub fn phase(&self) -> Phase {
        self.open().map_or(Phase::Opening, |open| open.phase)
    }

    pub fn clock_seconds(&self) -> u32 {
        self.clock_seconds
    }

    pub fn questions(&self) -> impl Iterator<Item = &str> {
        self.asked.iter().map(|asked| asked.text.as_str())
    }

    /// The questions without the learner's own words that they picked up.
    pub fn supplied(&self) -> impl Iterator<Item = String> {
        self.dropped.iter().chain(&self.asked).map(|asked| asked.text.replacen(&asked.echo, "", 1))
    }

    /// The criterion that was last asked about.
    pub fn progress(&self) -> Progress {
        Progress { item: self.asked.iter().rev().find_map(|asked| asked.criterion).unwrap_or(0), ..Progress::default() }
    }
}

fn close(closing: Closing) -> Decision {
    let reason = match closing {
        Closing::Completed | Closing::OutOfTurns => EndReason::Completed,
        Closing::FinishedEarly => EndReason::FinishedEarly,
        Closing::Disengaged => EndReason::Disengaged,
    };
    Decision::new([Move::Close(closing)], Then::End(reason))
}
