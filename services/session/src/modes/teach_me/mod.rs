//! Teach Me: a lesson, chunk by chunk, with a two-option question on each.

#[cfg(test)]
mod tests;

use meno_content::Lesson;
use meno_proto::v1::event::Body;
use meno_proto::v1::{self, EndReason, Intent, OpenPrompt, Resolution, TurnTaken, Verdict};

use super::{Ask, Context, Decision, Detour, Ease, Input, Move, Progress, Reading, Then};

#[derive(Debug, Clone, Default)]
pub struct TeachMe {
    chunk: usize,
    /// The ids of this chunk's questions that have been shown.
    shown: Vec<String>,
    /// Those that were missed. With two options a miss gives the answer away, so they are never asked again.
    missed: Vec<String>,
    open: String,
    misses: u32,
    /// Whether the open question's hint has been given.
    hinted: bool,
    /// Whether the last turn was an answer that could not be judged.
    undecided: bool,
}

impl TeachMe {
    pub fn decide(&self, context: Context, input: Input) -> Decision {
        match input {
            Input::Start { restarted } => introduce(context.lesson, Move::Greet { restarted }, 0),
            Input::Resume => self.resume(context.lesson),
            Input::Revisit => Decision::new([Move::Recap { settled: self.chunk }], Then::Wait),
            Input::Turn { reading, message_chars } => {
                self.turn(context, reading, message_chars > context.lesson.rules.long_message_chars)
            }
        }
    }

    fn turn(&self, Context { lesson, settings }: Context, reading: Reading, too_long: bool) -> Decision {
        let ask_again = |reply| Decision::new([reply], Then::AskAgain);
        match reading {
            Reading::Distress => Decision::new([Move::Support], Then::Wait),
            Reading::Right => self.settle(lesson, Move::Confirm, Resolution::Solved),
            Reading::Wrong => match self.retry(lesson) {
                Some(easier) => Decision::new([Move::Retry], Then::Ask(easier)).with_miss(),
                None => self.settle(lesson, Move::Reveal { skipped: false }, Resolution::Revealed).with_miss(),
            },
            Reading::Empty => ask_again(Move::Redirect(Detour::Empty)),
            _ if too_long => ask_again(Move::Redirect(Detour::TooLong)),
            Reading::Skip => self.settle(lesson, Move::Reveal { skipped: true }, Resolution::Skipped),
            Reading::Help => ask_again(Move::Hint { again: self.hinted }),
            Reading::Undecided if self.undecided => ask_again(Move::Hint { again: self.hinted }),
            Reading::Undecided | Reading::Unclear => ask_again(Move::Clarify),
            Reading::Dispute => ask_again(Move::Reassure { again: self.hinted }),
            Reading::Question if settings.ask_me.is_some() => ask_again(Move::Redirect(Detour::AskMe)),
            Reading::Question => ask_again(Move::Explain),
            Reading::Repeat => ask_again(Move::Repeat),
            Reading::OffTopic => ask_again(Move::Redirect(Detour::OffTopic)),
            Reading::Stop => Decision::new([Move::Pause], Then::Wait),
            Reading::Finish => {
                Decision::new([Move::Complete { settled: self.chunk }], Then::End(EndReason::FinishedEarly))
            }
        }
    }

    /// Closes the chunk with `verdict`, and goes on to the next or to the end.
    fn settle(&self, lesson: &Lesson, verdict: Move, resolution: Resolution) -> Decision {
        let next = self.chunk + 1;
        let decision = if next < lesson.chunks.len() {
            introduce(lesson, verdict, next)
        } else {
            Decision::new([verdict, Move::Complete { settled: next }], Then::End(EndReason::Completed))
        };
        Decision { resolution: Some(resolution), ..decision }
    }

    /// The question that follows a miss, where an attempt and a question are left.
    fn retry(&self, lesson: &Lesson) -> Option<Ask> {
        let misses = self.misses + 1;
        let mut among = question_ids(lesson, self.chunk);
        among.retain(|id| *id != self.open && !self.missed.contains(id));
        among.sort_by_key(|id| self.shown.contains(id));
        let attempts_left = (misses as usize) < lesson.rules.attempt_scores.len();
        (attempts_left && !among.is_empty()).then(|| Ask { item: self.chunk, among, ease: ease_after(misses) })
    }

    fn resume(&self, lesson: &Lesson) -> Decision {
        let mut among = question_ids(lesson, self.chunk);
        among.retain(|id| !self.shown.contains(id));
        let fresh = (!among.is_empty()).then(|| Ask { item: self.chunk, among, ease: ease_after(self.misses) });
        Decision::new([Move::Resume], fresh.map_or(Then::AskAgain, Then::Ask))
    }

    pub fn evolve(&mut self, body: &Body) {
        match body {
            Body::SessionStarted(started) => self.show(started.opened.as_ref()),
            Body::SessionResumed(resumed) => self.show(resumed.opened.as_ref()),
            Body::TurnTaken(turn) => {
                self.take(turn);
                self.show(turn.opened.as_ref());
            }
            _ => {}
        }
    }

    fn take(&mut self, turn: &TurnTaken) {
        if turn.resolution() != Resolution::Unspecified {
            *self = Self { chunk: self.chunk + 1, ..Self::default() };
            return;
        }
        if turn.misses > self.misses {
            self.missed.push(turn.question_id.clone());
        }
        self.misses = turn.misses;
        let mut moves = turn.reply.iter().flat_map(v1::Reply::moves);
        self.hinted |= moves.any(|made| matches!(made, v1::Move::Hint | v1::Move::Reassure));
        self.undecided = turn
            .judgement
            .as_ref()
            .is_some_and(|judgement| judgement.intent() == Intent::Answer && judgement.verdict() == Verdict::Undecided);
    }

    fn show(&mut self, opened: Option<&OpenPrompt>) {
        if let Some(opened) = opened {
            self.open.clone_from(&opened.question_id);
            self.shown.push(opened.question_id.clone());
            // A question that follows a miss comes with its hint.
            self.hinted = self.misses > 0;
        }
    }

    pub fn progress(&self) -> Progress {
        Progress { item: self.chunk, misses: self.misses }
    }
}

fn introduce(lesson: &Lesson, first: Move, item: usize) -> Decision {
    let ask = Ask { item, among: question_ids(lesson, item), ease: Ease::AsWritten };
    Decision::new([first, Move::Introduce { item }], Then::Ask(ask))
}

fn question_ids(lesson: &Lesson, chunk: usize) -> Vec<String> {
    lesson.chunks.get(chunk).iter().flat_map(|chunk| &chunk.questions).map(|question| question.id.clone()).collect()
}

fn ease_after(misses: u32) -> Ease {
    match misses {
        0 => Ease::AsWritten,
        1 => Ease::Hinted,
        _ => Ease::Direct,
    }
}
