//! Given these turns, when the learner does this, then that is decided.

use meno_problems::Step;
use meno_proto::v1::{Action, Judgement, SessionEnded};

use super::*;
use crate::prompts;

/// A turn, as verification judged it.
#[derive(Clone, Copy)]
struct Said {
    intent: Intent,
    verdict: Verdict,
    value: &'static str,
    past_the_step: bool,
}

const fn says(intent: Intent) -> Said {
    Said { intent, verdict: Verdict::Unspecified, value: "", past_the_step: false }
}

const fn answer(verdict: Verdict, value: &'static str) -> Said {
    Said { verdict, value, ..says(Intent::Answer) }
}

const fn wrong(value: &'static str) -> Said {
    answer(Verdict::Incorrect, value)
}

const RIGHT: Said = answer(Verdict::Correct, "2");
const WRONG_FORM: Said = answer(Verdict::WrongForm, "2");
const UNDECIDED: Said = answer(Verdict::Undecided, "");
const HELP: Said = says(Intent::Help);

struct Conversation {
    set: ProblemSet,
    mode: Practice,
}

/// Two problems, each with this many steps and hints.
fn problems(steps: usize, hints: usize) -> Conversation {
    let key = Key::Expression { value: "x".into(), form: Form::Expanded };
    let problem = Problem {
        id: "p".into(),
        text: String::new(),
        steps: vec![Step { text: String::new(), key: key.clone(), hint: None, solves: false }; steps],
        key,
        known_errors: Vec::new(),
        hints: vec![String::new(); hints],
        solution: None,
        teach_back: None,
        glossary: Vec::new(),
        skills: Vec::new(),
        weight: 1.0,
        subject: None,
    };
    let set = ProblemSet {
        title: String::new(),
        age_group: None,
        attempt_scores: vec![1.0, 0.5, 0.25],
        problems: vec![problem; 2],
    };
    Conversation { set, mode: Practice::default() }
}

impl Conversation {
    fn given(mut self, turns: &[Said]) -> Self {
        for &said in turns {
            self.when(said);
        }
        self
    }

    fn when(&mut self, said: Said) -> Decision {
        self.take(said, Action::Unspecified)
    }

    /// Decides, and then evolves from the events that would record the decision.
    fn take(&mut self, said: Said, action: Action) -> Decision {
        let Said { intent, verdict, value, past_the_step } = said;
        let judgement =
            Judgement { intent: intent.into(), verdict: verdict.into(), value: value.into(), ..Judgement::default() };
        let turn = Turn { reading: Reading::of(&judgement, action), text: "", value, past_the_step, heard: None };
        let decision = self.mode.decide(&self.set, Input::Turn(turn)).unwrap();
        self.mode.evolve(&Body::TurnTaken(TurnTaken {
            judgement: Some(judgement),
            misses: self.mode.misses + u32::from(decision.miss),
            hints_given: self.mode.hints_given + u32::from(decision.gives_a_problems_hint()),
            resolution: decision.resolution.unwrap_or_default().into(),
            category: decision.category.unwrap().into(),
            opened: if let Then::Pose(pose) = decision.then { prompts::open(&self.set, pose) } else { None },
            ..TurnTaken::default()
        }));
        if let Then::End(reason) = decision.then {
            self.mode.evolve(&Body::SessionEnded(SessionEnded { reason: reason.into() }));
        }
        decision
    }

    fn misses(&self) -> u32 {
        self.mode.progress().misses
    }
}

fn decided(category: Category, moves: &[Move], then: Then) -> Decision {
    Decision { category: Some(category), ..Decision::new(moves, then) }
}

fn solved() -> Decision {
    let moves = [Move::Confirm(Confirmed::Answer), Move::AskTeachBack];
    decided(Category::Correct, &moves, Then::Pose(Pose::TeachBack(0))).settling(Resolution::Solved)
}

fn revealed(category: Category, trouble: Trouble) -> Decision {
    decided(category, &[Move::Reveal(trouble), Move::Introduce { item: 1 }], Then::Pose(Pose::Problem(1)))
}

#[test]
fn the_problems_answer_asks_for_a_teach_back_even_during_a_step() {
    assert_eq!(problems(2, 0).when(RIGHT), solved());
    assert_eq!(problems(2, 0).given(&[HELP]).when(Said { past_the_step: true, ..RIGHT }), solved());
}

#[test]
fn a_close_answer_or_a_named_error_gets_feedback_and_no_step() {
    for (verdict, category, fault) in [
        (Verdict::Close, Category::Close, Fault::Close),
        (Verdict::Misconception, Category::WrongOperation, Fault::KnownError),
    ] {
        assert_eq!(
            problems(2, 0).when(answer(verdict, "8")),
            decided(category, &[Move::Retry(fault)], Then::AskAgain).with_miss()
        );
    }
}

#[test]
fn any_other_wrong_answer_opens_a_step_or_else_gets_a_hint() {
    let stuck = |reply, then| decided(Category::Stuck, &[reply], then).with_miss();
    assert_eq!(problems(1, 1).when(wrong("45")), stuck(Move::Scaffold(Trouble::Missed), Then::Pose(Pose::Step(0, 0))));
    assert_eq!(
        problems(0, 1).when(wrong("45")),
        stuck(Move::Hint(Clue::OfProblem(0), Trouble::Missed), Then::AskAgain)
    );
    assert_eq!(problems(0, 0).when(wrong("45")), stuck(Move::Hint(Clue::Spent, Trouble::Missed), Then::AskAgain));
}

#[test]
fn a_steps_answer_leads_to_the_next_step_and_then_to_the_problem_again() {
    let mut conversation = problems(2, 0).given(&[HELP]);
    for next in [Pose::Step(0, 1), Pose::Problem(0)] {
        let progress = decided(Category::ScaffoldProgress, &[Move::Confirm(Confirmed::Step)], Then::Pose(next));
        assert_eq!(conversation.when(RIGHT), progress);
    }
    assert_eq!(conversation.when(wrong("9")).moves, [Move::Hint(Clue::Spent, Trouble::Missed)]);
}

#[test]
fn a_last_step_that_has_the_problems_answer_solves_it() {
    let mut conversation = problems(1, 0);
    conversation.set.problems[0].steps[0].solves = true;
    assert_eq!(conversation.given(&[HELP]).when(RIGHT), solved());
}

#[test]
fn a_wrong_answer_to_a_step_is_a_miss_however_near_it_is() {
    let retry = |fault| decided(Category::Stuck, &[Move::Retry(fault)], Then::AskAgain).with_miss();
    let close = answer(Verdict::Close, "3");
    assert_eq!(problems(1, 0).given(&[HELP]).when(close), retry(Fault::Other));
    assert_eq!(problems(1, 0).given(&[HELP]).when(Said { past_the_step: true, ..close }), retry(Fault::Other));
}

#[test]
fn help_is_free_while_it_opens_a_step_or_a_new_hint_and_then_leads_to_the_solution() {
    let mut conversation = problems(1, 2).given(&[HELP, HELP]);
    assert_eq!(conversation.when(HELP).moves, [Move::Hint(Clue::OfProblem(1), Trouble::AskedForHelp)]);
    assert_eq!(conversation.misses(), 0);
    assert_eq!(conversation.when(HELP).moves, [Move::Hint(Clue::OfPrompt, Trouble::AskedForHelp)]);
    let last = conversation.given(&[HELP]).when(HELP);
    assert_eq!(last, revealed(Category::Stuck, Trouble::AskedForHelp).settling(Resolution::Revealed).with_miss());
}

#[test]
fn the_third_miss_keeps_its_category_and_reveals() {
    let third = problems(0, 0).given(&[wrong("5"), wrong("6")]).when(answer(Verdict::Misconception, "8"));
    assert_eq!(third, revealed(Category::WrongOperation, Trouble::Missed).settling(Resolution::Revealed).with_miss());
}

#[test]
fn a_skip_reveals() {
    let skipped = revealed(Category::Other, Trouble::Skipped).settling(Resolution::Skipped);
    assert_eq!(problems(1, 0).given(&[HELP]).when(says(Intent::Skip)), skipped);
}

#[test]
fn the_same_wrong_answer_twice_running_is_one_miss() {
    assert_eq!(problems(1, 0).given(&[wrong("45"), wrong("45"), says(Intent::Question), wrong("45")]).misses(), 1);
    assert_eq!(problems(2, 0).given(&[wrong("45"), RIGHT, wrong("45")]).misses(), 2);
    assert_eq!(
        problems(0, 0).given(&[wrong("45"), wrong("46")]).when(wrong("45")).resolution,
        Some(Resolution::Revealed)
    );
}

#[test]
fn the_wrong_form_costs_nothing_the_first_time_on_each_problem() {
    assert_eq!(problems(0, 0).when(WRONG_FORM), decided(Category::Close, &[Move::Retry(Fault::Form)], Then::AskAgain));
    assert_eq!(problems(0, 0).given(&[WRONG_FORM, WRONG_FORM]).misses(), 1);
    assert_eq!(problems(0, 0).given(&[WRONG_FORM, says(Intent::Skip), WRONG_FORM]).misses(), 0);
}

#[test]
fn lines_of_sound_algebra_cost_nothing_where_no_form_was_asked_for() {
    let mut conversation = problems(0, 0);
    conversation.set.problems[0].key = Key::Expression { value: "x = 7".into(), form: Form::Any };
    let working = ["3x = 25 - 4", "3x = 21", "x = 21/3"].map(|line| answer(Verdict::WrongForm, line));
    assert_eq!(conversation.given(&working).misses(), 0);
}

#[test]
fn a_learner_who_repeats_a_wrong_step_is_told_how_to_move_on() {
    assert_eq!(problems(1, 0).given(&[wrong("45")]).when(wrong("45")).moves, [Move::RetryDifferently]);
}

#[test]
fn a_second_undecided_answer_in_a_row_is_a_call_for_help() {
    let mut conversation = problems(1, 0);
    assert_eq!(conversation.when(UNDECIDED), decided(Category::Other, &[Move::Clarify], Then::AskAgain));
    let step = decided(Category::Stuck, &[Move::Scaffold(Trouble::NotUnderstood)], Then::Pose(Pose::Step(0, 0)));
    assert_eq!(conversation.when(UNDECIDED), step);
}

#[test]
fn detours_cost_nothing() {
    for intent in [
        Intent::Empty,
        Intent::OffTopic,
        Intent::Unclear,
        Intent::Dispute,
        Intent::Repeat,
        Intent::Stop,
        Intent::Distress,
    ] {
        let decision = problems(1, 0).when(says(intent));
        assert_eq!((decision.category, decision.miss, decision.resolution), (Some(Category::Other), false, None));
    }
}

#[test]
fn a_teach_back_is_confirmed_only_if_it_holds_up_and_never_costs_anything() {
    let then_next =
        |first| decided(Category::TeachBack, &[first, Move::Introduce { item: 1 }], Then::Pose(Pose::Problem(1)));
    assert_eq!(problems(0, 0).given(&[RIGHT]).when(RIGHT), then_next(Move::Confirm(Confirmed::TeachBack)));
    for said in [wrong(""), UNDECIDED, HELP, says(Intent::Skip), says(Intent::Empty), says(Intent::OffTopic)] {
        assert_eq!(problems(0, 0).given(&[RIGHT]).when(said), then_next(Move::ExplainSolution));
    }
    for intent in [Intent::Distress, Intent::Question, Intent::Stop, Intent::Repeat] {
        assert_eq!(problems(0, 0).given(&[RIGHT, says(intent)]).mode.open, Open::TeachBack);
    }
}

#[test]
fn finishing_at_the_last_teach_back_completes_the_set() {
    let finish = |before: &[Said]| {
        let mut conversation = problems(0, 0).given(before);
        let decision = conversation.take(says(Intent::Stop), Action::Finish);
        (decision.moves, decision.then, conversation.mode.progress().item)
    };
    let complete = |settled, solved| vec![Move::Complete(Summary { settled, solved })];
    assert_eq!(finish(&[RIGHT]), (complete(0, 1), Then::End(EndReason::FinishedEarly), 0));
    assert_eq!(finish(&[RIGHT, RIGHT, RIGHT]), (complete(2, 2), Then::End(EndReason::Completed), 2));
}
