//! Teach Me: a lesson, chunk by chunk, with a two-option question on each.

#[cfg(test)]
mod tests;

use meno_content::Lesson;
use meno_proto::v1::event::Body;
use meno_proto::v1::{self, EndReason, OpenPrompt, Resolution, TurnTaken};

use super::{
    Ask, Clue, Confirmed, Context, Decision, Detour, Ease, Fault, Input, Move, Progress, Reading, Summary, Then,
    Trouble, Turn, was_undecided,
};

#[derive(Debug, Clone, Default)]
pub struct TeachMe {
    chunk: usize,
    solved: u32,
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
    pub fn decide(&self, lesson: &Lesson, context: Context, input: Input) -> Decision {
        match input {
            Input::Start { restarted } => introduce(Move::Greet { restarted }, 0),
            Input::Resume => self.resume(context),
            Input::Revisit => Decision::new([Move::Recap(self.summary())], Then::Wait),
            Input::Turn(turn) => self.turn(lesson, context, turn),
        }
    }

    fn turn(&self, lesson: &Lesson, context: Context, turn: Turn) -> Decision {
        let ask_again = |reply| Decision::new([reply], Then::AskAgain);
        let clue = if self.hinted { Clue::Spent } else { Clue::OfPrompt };
        match turn.reading {
            Reading::Distress => Decision::new([Move::Support], Then::Wait),
            Reading::Right => self.settle(lesson, Move::Confirm(Confirmed::Answer), Resolution::Solved),
            Reading::Wrong(_) => match self.retry(lesson).filter(|_| context.question_left) {
                Some(easier) => Decision::new([Move::Retry(Fault::Other)], Then::Ask(easier)).with_miss(),
                None => self.settle(lesson, Move::Reveal(Trouble::Missed), Resolution::Revealed).with_miss(),
            },
            Reading::Empty => ask_again(Move::Redirect(Detour::Empty)),
            _ if turn.text.chars().count() > lesson.rules.long_message_chars => {
                ask_again(Move::Redirect(Detour::TooLong))
            }
            Reading::Skip => self.settle(lesson, Move::Reveal(Trouble::Skipped), Resolution::Skipped),
            Reading::Undecided if !self.undecided => ask_again(Move::Clarify),
            Reading::Help | Reading::Undecided => ask_again(Move::Hint(clue, Trouble::AskedForHelp)),
            Reading::Unclear => ask_again(Move::Clarify),
            Reading::Dispute => ask_again(Move::Reassure(clue)),
            Reading::Question if context.settings.ask_me.is_some() => ask_again(Move::Redirect(Detour::AskMe)),
            Reading::Question => ask_again(Move::Explain),
            Reading::Repeat => ask_again(Move::Repeat),
            Reading::OffTopic => ask_again(Move::Redirect(Detour::OffTopic)),
            Reading::Stop => Decision::new([Move::Pause], Then::Wait),
            Reading::Finish => Decision::new([Move::Complete(self.summary())], Then::End(EndReason::FinishedEarly)),
        }
    }

    /// Closes the chunk with `verdict`, and goes on to the next or to the end.
    fn settle(&self, lesson: &Lesson, verdict: Move, resolution: Resolution) -> Decision {
        let next = self.chunk + 1;
        if next < lesson.chunks.len() {
            return introduce(verdict, next).settling(resolution);
        }
        let summary = Summary { settled: next, solved: self.solved + u32::from(resolution == Resolution::Solved) };
        Decision::new([verdict, Move::Complete(summary)], Then::End(EndReason::Completed)).settling(resolution)
    }

    fn summary(&self) -> Summary {
        Summary { settled: self.chunk, solved: self.solved }
    }

    /// The question that follows a miss, where an attempt is left.
    fn retry(&self, lesson: &Lesson) -> Option<Ask> {
        let misses = self.misses + 1;
        let spent = self.missed.iter().chain([&self.open]).cloned().collect();
        let ask = Ask { item: self.chunk, spent, shown: self.shown.clone(), ease: ease_after(misses) };
        ((misses as usize) < lesson.rules.attempt_scores.len()).then_some(ask)
    }

    fn resume(&self, context: Context) -> Decision {
        let fresh =
            Ask { item: self.chunk, spent: self.shown.clone(), shown: Vec::new(), ease: ease_after(self.misses) };
        Decision::new([Move::Resume], if context.question_left { Then::Ask(fresh) } else { Then::AskAgain })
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
            let solved = self.solved + u32::from(turn.resolution() == Resolution::Solved);
            *self = Self { chunk: self.chunk + 1, solved, ..Self::default() };
            return;
        }
        if turn.misses > self.misses {
            self.missed.push(turn.question_id.clone());
        }
        self.misses = turn.misses;
        let mut moves = turn.reply.iter().flat_map(v1::Reply::moves);
        self.hinted |= moves.any(|made| matches!(made, v1::Move::Hint | v1::Move::Reassure));
        self.undecided = was_undecided(turn);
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
        Progress { item: self.chunk, misses: self.misses, hints_given: 0 }
    }
}

fn introduce(first: Move, item: usize) -> Decision {
    let ask = Ask { item, spent: Vec::new(), shown: Vec::new(), ease: Ease::AsWritten };
    Decision::new([first, Move::Introduce { item }], Then::Ask(ask))
}

fn ease_after(misses: u32) -> Ease {
    match misses {
        0 => Ease::AsWritten,
        1 => Ease::Hinted,
        _ => Ease::Direct,
    }
}
