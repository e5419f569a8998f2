//! Practice: problems, with steps for a learner who is stuck, and a teach-back after each one that is solved.

#[cfg(test)]
mod tests;

use meno_problems::{Form, Key, Problem, ProblemSet};
use meno_proto::v1::event::Body;
use meno_proto::v1::{Category, EndReason, Intent, OpenPrompt, PromptKind, Resolution, TurnTaken, Verdict};

use super::{
    Clue, Confirmed, Decision, Detour, Fault, Input, Move, Pose, Progress, Reading, Summary, Then, Trouble, Turn,
    was_undecided,
};

#[derive(Debug, Clone, Default)]
pub struct Practice {
    problem: usize,
    solved: u32,
    open: Open,
    steps_opened: usize,
    hints_given: u32,
    misses: u32,
    /// The last answer, if it was a miss.
    last_miss: Option<String>,
    /// Whether the one free answer in the wrong form has been used.
    form_pointed_out: bool,
    /// Whether the last turn was an answer that could not be judged.
    undecided: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Open {
    #[default]
    Problem,
    Step(usize),
    TeachBack,
}

impl Practice {
    pub fn decide(&self, set: &ProblemSet, input: Input) -> Option<Decision> {
        Some(match input {
            Input::Start { restarted } => introduce(vec![Move::Greet { restarted }], 0),
            Input::Resume => Decision::new([Move::Resume], Then::AskAgain),
            Input::Revisit => Decision::new([Move::Recap(self.summary(self.problem))], Then::Wait),
            Input::Turn(turn) => {
                let (category, decision) = self.turn(set, set.problems.get(self.problem)?, turn);
                Decision { category: Some(category), ..decision }
            }
        })
    }

    fn turn(&self, set: &ProblemSet, problem: &Problem, turn: Turn) -> (Category, Decision) {
        let other = |reply, then| (Category::Other, Decision::new([reply], then));
        match (self.open, turn.reading) {
            (_, Reading::Distress) => other(Move::Support, Then::Wait),
            (_, Reading::Stop) => other(Move::Pause, Then::Wait),
            (_, Reading::Repeat) => other(Move::Repeat, Then::AskAgain),
            (_, Reading::Question) => (Category::Question, Decision::new([Move::Explain], Then::AskAgain)),
            // With the last problem solved, nothing is left undone but its teach-back.
            (Open::TeachBack, Reading::Finish) if self.problem + 1 == set.problems.len() => {
                (Category::Other, self.advance(set, Vec::new()))
            }
            (_, Reading::Finish) => {
                other(Move::Complete(self.summary(self.problem)), Then::End(EndReason::FinishedEarly))
            }

            (Open::TeachBack, Reading::Right) => {
                (Category::TeachBack, self.advance(set, vec![Move::Confirm(Confirmed::TeachBack)]))
            }
            (Open::TeachBack, _) => (Category::TeachBack, self.advance(set, vec![Move::ExplainSolution])),

            (Open::Step(step), Reading::Right) if !turn.past_the_step && !solves(problem, step) => {
                let next = self.next_step(problem).unwrap_or(Pose::Problem(self.problem));
                (Category::ScaffoldProgress, Decision::new([Move::Confirm(Confirmed::Step)], Then::Pose(next)))
            }
            (_, Reading::Right) => {
                let moves = [Move::Confirm(Confirmed::Answer), Move::AskTeachBack];
                (
                    Category::Correct,
                    Decision::new(moves, Then::Pose(Pose::TeachBack(self.problem))).settling(Resolution::Solved),
                )
            }

            (_, Reading::Wrong(fault)) => self.wrong(set, problem, fault, turn),
            (_, Reading::Undecided) if !self.undecided => other(Move::Clarify, Then::AskAgain),
            (_, Reading::Help | Reading::Undecided) => {
                let trouble =
                    if turn.reading == Reading::Help { Trouble::AskedForHelp } else { Trouble::NotUnderstood };
                let help = self.help(problem, trouble);
                let free = help.gives_a_problems_hint() || matches!(help.then, Then::Pose(Pose::Step(..)));
                (Category::Stuck, if free { help } else { self.miss(set, help, trouble) })
            }

            (_, Reading::Skip) => {
                (Category::Other, self.advance(set, vec![Move::Reveal(Trouble::Skipped)]).settling(Resolution::Skipped))
            }
            (_, Reading::Unclear) => other(Move::Clarify, Then::AskAgain),
            (_, Reading::Dispute) => other(Move::Reassure(Clue::Spent), Then::AskAgain),
            (_, Reading::Empty) => other(Move::Redirect(Detour::Empty), Then::AskAgain),
            (_, Reading::OffTopic) => other(Move::Redirect(Detour::OffTopic), Then::AskAgain),
        }
    }

    fn wrong(&self, set: &ProblemSet, problem: &Problem, fault: Fault, turn: Turn) -> (Category, Decision) {
        let repeated = self.last_miss.as_ref() == Some(&answer_given(turn.value, turn.text));
        let retry = |reply| Decision::new([reply], Then::AskAgain);
        let (category, reply) = match (self.open, fault) {
            (_, Fault::Form) | (Open::Problem, Fault::Close) => (Category::Close, retry(Move::Retry(fault))),
            (Open::Problem, Fault::KnownError) => (Category::WrongOperation, retry(Move::Retry(fault))),
            (Open::Problem, Fault::Other) => (Category::Stuck, self.help(problem, Trouble::Missed)),
            _ if repeated => (Category::Stuck, retry(Move::RetryDifferently)),
            (_, Fault::KnownError) => (Category::Stuck, retry(Move::Retry(fault))),
            (_, Fault::Close | Fault::Other) => (Category::Stuck, retry(Move::Retry(Fault::Other))),
        };
        // "3x = 21" on the way to "x = 7" is sound working, however many such lines there are.
        let is_working = matches!(problem.key, Key::Expression { form: Form::Any, .. });
        let free = repeated || (fault == Fault::Form && (is_working || !self.form_pointed_out));
        (category, if free { reply } else { self.miss(set, reply, Trouble::Missed) })
    }

    /// The next step, else one of the problem's own hints, else what little is left.
    fn help(&self, problem: &Problem, trouble: Trouble) -> Decision {
        let hint = |clue| Decision::new([Move::Hint(clue, trouble)], Then::AskAgain);
        let next_hint = self.hints_given as usize;
        match (self.open, self.next_step(problem)) {
            (Open::Problem, Some(step)) => Decision::new([Move::Scaffold(trouble)], Then::Pose(step)),
            _ if next_hint < problem.hints.len() => hint(Clue::OfProblem(next_hint)),
            (Open::Step(_), _) => hint(Clue::OfPrompt),
            _ => hint(Clue::Spent),
        }
    }

    /// Charges a miss. The last one shows the solution, in place of `reply`.
    fn miss(&self, set: &ProblemSet, reply: Decision, trouble: Trouble) -> Decision {
        if self.misses as usize + 1 < set.attempt_scores.len() {
            reply.with_miss()
        } else {
            self.advance(set, vec![Move::Reveal(trouble)]).settling(Resolution::Revealed).with_miss()
        }
    }

    /// After `moves`, goes on to the next problem or to the end.
    fn advance(&self, set: &ProblemSet, mut moves: Vec<Move>) -> Decision {
        let next = self.problem + 1;
        if next < set.problems.len() {
            return introduce(moves, next);
        }
        moves.push(Move::Complete(self.summary(next)));
        Decision::new(moves, Then::End(EndReason::Completed))
    }

    fn next_step(&self, problem: &Problem) -> Option<Pose> {
        (self.steps_opened < problem.steps.len()).then_some(Pose::Step(self.problem, self.steps_opened))
    }

    fn summary(&self, settled: usize) -> Summary {
        Summary { settled, solved: self.solved }
    }

    pub fn evolve(&mut self, body: &Body) {
        match body {
            Body::TurnTaken(turn) => {
                self.take(turn);
                turn.opened.iter().for_each(|opened| self.show(opened));
            }
            Body::SessionEnded(ended) if ended.reason() == EndReason::Completed && self.open == Open::TeachBack => {
                self.leave_problem();
            }
            _ => {}
        }
    }

    fn take(&mut self, turn: &TurnTaken) {
        match turn.resolution() {
            Resolution::Revealed | Resolution::Skipped => return self.leave_problem(),
            _ if turn.category() == Category::TeachBack => return self.leave_problem(),
            Resolution::Solved => self.solved += 1,
            Resolution::Unspecified => {}
        }
        if let Some(judgement) = turn.judgement.as_ref().filter(|judgement| judgement.intent() == Intent::Answer) {
            let answer = answer_given(&judgement.value, &turn.learner_text);
            let missed = turn.misses > self.misses || self.last_miss.as_ref() == Some(&answer);
            self.last_miss = (missed && judgement.verdict() != Verdict::Correct).then_some(answer);
            self.form_pointed_out |= judgement.verdict() == Verdict::WrongForm;
        }
        (self.misses, self.hints_given, self.undecided) = (turn.misses, turn.hints_given, was_undecided(turn));
    }

    fn leave_problem(&mut self) {
        *self = Self { problem: self.problem + 1, solved: self.solved, ..Self::default() };
    }

    fn show(&mut self, opened: &OpenPrompt) {
        self.open = match opened.prompt.as_ref().map(meno_proto::v1::Prompt::kind) {
            Some(PromptKind::Step) => {
                self.steps_opened = opened.step as usize;
                Open::Step(self.steps_opened.saturating_sub(1))
            }
            Some(PromptKind::TeachBack) => Open::TeachBack,
            _ => Open::Problem,
        };
    }

    pub fn progress(&self) -> Progress {
        Progress { item: self.problem, misses: self.misses, hints_given: self.hints_given }
    }
}

fn introduce(mut moves: Vec<Move>, item: usize) -> Decision {
    moves.push(Move::Introduce { item });
    Decision::new(moves, Then::Pose(Pose::Problem(item)))
}

fn solves(problem: &Problem, step: usize) -> bool {
    problem.steps.get(step).is_some_and(|step| step.solves)
}

/// What makes two answers the same one: "forty-five" is "45".
fn answer_given(value: &str, text: &str) -> String {
    if value.is_empty() { text.trim().to_lowercase() } else { value.to_owned() }
}
