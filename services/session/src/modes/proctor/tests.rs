//! Given these turns, when the learner does this, then that is decided.

use meno_content::objective::{
    Conduct, Criterion, Dimension, Expectation, Misconception, Pacing, Scaffolding, Starter,
};
use meno_proto::v1::{Discount, Judgement, Observation, Prompt, Reply, Rubric, SessionStarted, Verdict};

use super::*;
use crate::rubric;

#[derive(Clone, Copy)]
struct Said {
    reading: Reading,
    text: &'static str,
    stance: Stance,
    on_subject: bool,
    /// What it shows of the criterion that was asked about.
    verdict: Option<Verdict>,
    discounted: bool,
    time_is_up: bool,
}

const fn says(reading: Reading) -> Said {
    let stance = Stance::Unspecified;
    Said { reading, text: "", stance, on_subject: false, verdict: None, discounted: false, time_is_up: false }
}

const READY: Said = says(Reading::OffTopic);
const CHAT: Said = says(Reading::OffTopic);
const HELP: Said = says(Reading::Help);
const STOP: Said = says(Reading::Stop);
const ASKS: Said = says(Reading::Question);
const PUZZLED: Said = Said { stance: Stance::Confused, ..ASKS };
const VAGUE: Said = Said { on_subject: true, ..says(Reading::Undecided) };
const RIGHT: Said = Said { verdict: Some(Verdict::Correct), ..VAGUE };
const PARTLY: Said = Said { verdict: Some(Verdict::Partial), ..VAGUE };
const MISTAKEN: Said = Said { verdict: Some(Verdict::Misconception), ..VAGUE };

struct Exam {
    objective: Objective,
    rubric: Rubric,
    mode: Proctor,
    ended: Option<EndReason>,
}

/// Each criterion has a starter, one more prompt, and two simpler ones.
fn exam(criteria: usize) -> Exam {
    let criterion = |index: usize| Criterion {
        id: index.to_string(),
        title: String::new(),
        dimension: Dimension::Comprehension,
        weight: 1.0,
        expectations: vec![Expectation { text: "true".into(), examples: Vec::new() }],
        misconceptions: vec![Misconception { text: "false".into(), fundamental: true }],
        prompts: vec![format!("second {index}")],
        simpler_prompts: vec![format!("simpler {index}"), format!("simplest {index}")],
        levels: Vec::new(),
        skills: Vec::new(),
    };
    let objective = Objective {
        title: String::new(),
        description: String::new(),
        scope_boundaries: String::new(),
        age_group: None,
        sittings: 1,
        conduct: Conduct::default(),
        pacing: Pacing::default(),
        initial_prompts: (0..criteria).map(|n| Starter { text: format!("starter {n}"), criterion: Some(n) }).collect(),
        challenge_prompts: vec!["hard 0".into(), "hard 1".into()],
        vocabulary: Vec::new(),
        rubric: (0..criteria).map(criterion).collect(),
    };
    let (rubric, mut mode) = (rubric::for_an_event(&objective), Proctor::default());
    let opened = opened(&mode.decide(&objective, Input::Start { restarted: false }).unwrap());
    mode.evolve(&Body::SessionStarted(SessionStarted { rubric: Some(rubric.clone()), opened, ..Default::default() }));
    Exam { objective, rubric, mode, ended: None }
}

fn opened(decision: &Decision) -> Option<OpenPrompt> {
    let Then::Probe(probe) = &decision.then else { return None };
    Some(OpenPrompt {
        item_id: probe.criterion.map(|index| index.to_string()).unwrap_or_default(),
        question_id: probe.id(),
        prompt: Some(Prompt { text: probe.text.clone().unwrap_or_else(|| probe.id()), ..Prompt::default() }),
        phase: probe.phase.into(),
        probe: probe.kind.into(),
        ..OpenPrompt::default()
    })
}

impl Exam {
    fn with(mut self, change: impl FnOnce(&mut Objective)) -> Self {
        change(&mut self.objective);
        self
    }

    fn given(mut self, turns: &[Said]) -> Self {
        for &said in turns {
            self.when(said);
        }
        self
    }

    /// Goes round `turns` until the exam ends.
    fn until_the_end(mut self, turns: &[Said]) -> Self {
        for &said in turns.iter().cycle().take(100) {
            if self.ended.is_none() {
                self.when(said);
            }
        }
        self
    }

    fn when(&mut self, said: Said) -> Decision {
        assert_eq!(self.ended, None);
        let amended = self.mode.amended_by(said.text).and_then(LastAnswer::question);
        let answered = &amended.or(self.mode.question.as_deref()).unwrap().item_id;
        let criterion = self.rubric.criteria.iter().find(|criterion| criterion.item_id == *answered);
        let findings = Vec::from_iter(criterion.zip(said.verdict).map(|(criterion, verdict)| Finding {
            key_id: match verdict {
                Verdict::Misconception => criterion.misconceptions[0].key_id.clone(),
                _ => criterion.expectations[0].key_id.clone(),
            },
            verdict: verdict.into(),
            ..Finding::default()
        }));
        let observation = Observation {
            stance: said.stance.into(),
            on_subject: said.on_subject,
            discounts: Vec::from_iter(said.discounted.then_some(Discount::BareList.into())),
            echo: if said.on_subject { "their words".into() } else { String::new() },
            ..Observation::default()
        };
        let heard = Some(Heard { findings: &findings, observation: &observation, time_is_up: said.time_is_up });
        let turn = Turn { reading: said.reading, text: said.text, value: "", past_the_step: false, heard };
        let decision = self.mode.decide(&self.objective, Input::Turn(turn)).unwrap();

        let moves = decision.moves.iter().map(|&made| v1::Move::from(made).into()).collect();
        self.mode.evolve(&Body::TurnTaken(TurnTaken {
            judgement: Some(Judgement { findings, ..Judgement::default() }),
            observation: Some(observation),
            reply: Some(Reply { moves, ..Reply::default() }),
            opened: opened(&decision),
            tally: decision.tally.into(),
            withdrawn_sequence: decision.withdraws.into(),
            ..TurnTaken::default()
        }));
        if let Then::End(reason) = decision.then {
            self.ended = Some(reason);
        }
        decision
    }

    /// After the opening one.
    fn questions(&self) -> String {
        self.mode.questions().skip(1).collect::<Vec<_>>().join(", ")
    }
}

#[test]
fn a_prepared_learner_goes_quickly_to_the_challenge() {
    let exam = exam(3).given(&[READY]).until_the_end(&[RIGHT]);
    let path = "starter 0, why, starter 1, starter 2, hard 0, example, hard 1, reflection, last_thoughts";
    assert_eq!((exam.questions().as_str(), exam.ended), (path, Some(EndReason::Completed)));
}

#[test]
fn a_learner_who_meets_under_half_gets_every_follow_up_and_no_challenge() {
    let exam = exam(3).given(&[READY]).until_the_end(&[PARTLY]);
    assert_eq!(exam.questions(), "starter 0, more, starter 1, more, starter 2, more, reflection, last_thoughts");
}

#[test]
fn a_follow_up_picks_up_the_learners_words_and_its_kind_is_all_that_their_answer_changes() {
    for (said, kind) in
        [(RIGHT, ProbeKind::Why), (VAGUE, ProbeKind::Why), (PARTLY, ProbeKind::More), (MISTAKEN, ProbeKind::Reconsider)]
    {
        let probe = Probe { criterion: Some(0), echo: "their words".into(), ..Probe::new(Phase::Exploration, kind) };
        let expected = Decision::new([Move::Probe], Then::Probe(probe)).tallied(Tally::OnSubject);
        assert_eq!(exam(3).given(&[READY]).when(said), expected);
    }
}

#[test]
fn every_criterion_gets_a_question_before_any_gets_a_second() {
    let exam = exam(8).given(&[READY]).until_the_end(&[PARTLY]);
    let starters = (0..8).map(|index| format!("starter {index}, ")).collect::<Vec<_>>().concat();
    assert_eq!(exam.questions(), starters + "reflection, last_thoughts");
}

#[test]
fn what_is_not_met_is_revisited_in_the_authors_words() {
    let exam = exam(2).given(&[READY, RIGHT, RIGHT, VAGUE, VAGUE]);
    assert_eq!(exam.questions(), "starter 0, why, starter 1, why, second 1");
}

#[test]
fn synthesis_begins_after_ten_exchanges_on_the_subject() {
    let exam = exam(14).given(&[READY]).until_the_end(&[RIGHT]);
    assert!(exam.questions().ends_with("starter 9, reflection, last_thoughts"), "{}", exam.questions());
}

#[test]
fn synthesis_begins_when_the_time_is_up() {
    let exam = exam(3).given(&[READY, Said { time_is_up: true, ..RIGHT }]);
    assert_eq!((exam.questions().as_str(), exam.ended), ("starter 0, last_thoughts", None));
}

#[test]
fn every_exam_ends_within_its_turns_and_repeats_none_of_the_authors_questions() {
    let kinds = [RIGHT, PARTLY, MISTAKEN, VAGUE, CHAT, HELP, says(Reading::Skip), says(Reading::Repeat), ASKS, PUZZLED];
    for (criteria, pattern) in [1, 3, 20].into_iter().flat_map(|criteria| (0..1000).map(move |n| (criteria, n))) {
        let exam =
            exam(criteria).until_the_end(&[pattern % 10, pattern / 10 % 10, pattern / 100].map(|kind| kinds[kind]));
        let (asked, context) = (&exam.mode.asked, exam.questions());
        assert!(exam.mode.turns <= 15 && exam.mode.free_turns <= FREE_TURNS, "{context}");
        assert!(asked.is_sorted_by_key(|asked| asked.phase), "{context}");
        let mut authored: Vec<_> = asked.iter().map(|asked| &asked.text).filter(|text| text.contains(' ')).collect();
        authored.sort();
        assert!(authored.windows(2).all(|pair| pair[0] != pair[1]), "{context}");
        let asked_for_last_thoughts = asked.last().unwrap().kind == ProbeKind::LastThoughts;
        assert_eq!(asked_for_last_thoughts, exam.ended.unwrap() == EndReason::Completed, "{context}");
    }
}

#[test]
fn a_learner_who_is_not_ready_gets_a_second_opening_exchange() {
    let unprepared = Said { stance: Stance::Unprepared, ..READY };
    let mut exam = exam(3);
    assert_eq!(exam.when(unprepared).moves, [Move::Steady(Unease::Unprepared), Move::Probe]);
    assert_eq!(exam.mode.phase(), Phase::Opening);
    assert_eq!(exam.given(&[unprepared]).questions(), "warm_up, starter 0");
}

#[test]
fn a_nervous_learner_is_reassured_once_and_goes_on() {
    let mut exam = exam(3);
    let nervous = |said| Said { stance: Stance::Nervous, ..said };
    assert_eq!(exam.when(nervous(READY)).moves, [Move::Steady(Unease::Nervous), Move::Probe]);
    assert_eq!(exam.when(nervous(RIGHT)).moves, [Move::Probe]);
}

#[test]
fn four_turns_with_nothing_on_the_subject_get_different_ways_in_and_end_it() {
    let exam = exam(3).given(&[READY]).until_the_end(&[CHAT]);
    assert_eq!(exam.questions(), "starter 0, way_in, starter 1, starter 2");
    assert_eq!(exam.ended, Some(EndReason::Disengaged));
}

#[test]
fn scaffolding_sets_how_many_simpler_questions_a_stuck_learner_gets() {
    for (scaffolding, path) in [
        (Scaffolding::None, "starter 0, way_in, starter 1"),
        (Scaffolding::Light, "starter 0, simpler 0, starter 1"),
        (Scaffolding::Full, "starter 0, simpler 0, simplest 0"),
    ] {
        let exam = exam(3).with(|objective| objective.conduct.scaffolding = scaffolding);
        assert_eq!(exam.given(&[READY, HELP, HELP]).questions(), path);
    }
}

#[test]
fn strictness_sets_how_a_tangent_is_met() {
    for (strictness, detours) in [
        (Strictness::Relaxed, [Detour::Tangent, Detour::Tangent]),
        (Strictness::Standard, [Detour::OffTopic, Detour::OutOfScope]),
        (Strictness::Strict, [Detour::OutOfScope, Detour::OutOfScope]),
    ] {
        let mut exam = exam(3).with(|objective| objective.conduct.strictness = strictness).given(&[READY]);
        assert_eq!([exam.when(CHAT).moves[0], exam.when(CHAT).moves[0]], detours.map(Move::Redirect));
    }
}

#[test]
fn resistance_and_borrowed_words_are_each_named() {
    let lead = |said| exam(3).given(&[READY]).when(said).moves[0];
    assert_eq!(lead(Said { stance: Stance::Resistant, ..says(Reading::Question) }), Move::Redirect(Detour::Resisting));
    assert_eq!(lead(Said { discounted: true, ..CHAT }), Move::Redirect(Detour::NotOwnWords));
}

#[test]
fn a_few_requests_to_repeat_are_not_counted() {
    let repeat = says(Reading::Repeat);
    let mut exam = exam(3).given(&[READY, repeat, says(Reading::Question), repeat]);
    assert_eq!((exam.mode.turns, exam.questions().as_str()), (1, "starter 0"));
    assert_eq!(exam.when(repeat).tally, Tally::OffSubject);
}

#[test]
fn a_question_that_is_not_understood_is_rephrased_and_then_made_simpler() {
    let mut exam = exam(3).given(&[READY]);
    assert_eq!(exam.when(PUZZLED), Decision::new([Move::Rephrase], Then::AskAgain).tallied(Tally::Free));
    assert_eq!(exam.when(PUZZLED).tally, Tally::Free);
    assert_eq!(exam.when(PUZZLED).moves, [Move::Rephrase]);
    assert_eq!((exam.mode.turns, exam.questions().as_str()), (1, "starter 0, simpler 0"));
}

#[test]
fn asking_about_the_question_is_never_taken_for_disengagement() {
    let exam = exam(3).given(&[READY, PUZZLED, PUZZLED, PUZZLED, ASKS, PUZZLED, ASKS, ASKS]);
    assert_eq!((exam.mode.off_subject_in_a_row, exam.questions().as_str()), (0, "starter 0, simpler 0"));
    let exam = exam.until_the_end(&[ASKS]);
    assert_eq!(exam.ended, Some(EndReason::Completed));
    assert!(exam.questions().contains("starter 1") && exam.questions().contains("starter 2"), "{}", exam.questions());
}

#[test]
fn ways_in_cost_no_criterion_its_follow_up() {
    let exam = exam(3).given(&[READY, CHAT, PARTLY, PARTLY, HELP, PARTLY, PARTLY, PARTLY]);
    assert_eq!(exam.questions(), "starter 0, way_in, more, starter 1, simpler 1, more, starter 2, more");
}

#[test]
fn distress_counts_toward_no_limit() {
    let mut exam = exam(3).given(&[READY, CHAT, CHAT, CHAT]).given(&[says(Reading::Distress); 20]);
    assert_eq!(exam.when(says(Reading::Distress)), Decision::new([Move::Support], Then::Wait));
    assert_eq!((exam.mode.turns, exam.mode.free_turns), (4, 0));
}

#[test]
fn only_a_plain_yes_finishes_an_exam_that_the_learner_asked_to_stop() {
    let after_stop = |said| exam(3).given(&[READY, STOP]).when(said).then;
    for text in ["yes", "Yes please!", "yeah, I'm done", "I want to finish"] {
        assert_eq!(after_stop(Said { text, ..CHAT }), Then::End(EndReason::FinishedEarly), "{text}");
    }
    for text in ["no", "ok", "yes but one more thing", "don't stop", "finish?", ""] {
        assert_eq!(after_stop(Said { text, ..CHAT }), Then::AskAgain, "{text}");
    }
    assert_eq!(after_stop(STOP), Then::End(EndReason::FinishedEarly));
    assert!(matches!(after_stop(RIGHT), Then::Probe(_)));
    assert!(matches!(exam(3).given(&[READY]).when(Said { text: "yes", ..CHAT }).then, Then::Probe(_)));
}

#[test]
fn finishing_during_synthesis_is_not_early() {
    let mut exam = exam(3).given(&[READY, Said { time_is_up: true, ..RIGHT }]);
    assert_eq!(exam.when(says(Reading::Finish)).then, Then::End(EndReason::Completed));
}

const fn amending(said: Said) -> Said {
    Said { text: "Wait, I meant this", ..said }
}

#[test]
fn an_amended_exam_goes_on_as_if_the_new_answer_had_been_the_first() {
    for (first, second) in [(MISTAKEN, RIGHT), (RIGHT, PARTLY), (CHAT, RIGHT)] {
        let mut amended = exam(3).given(&[READY, RIGHT, RIGHT, first]);
        let decision = amended.when(amending(second));
        assert!(decision.withdraws && decision.moves == [Move::Withdraw { replaced: true }, Move::Probe]);
        let straight = exam(3).given(&[READY, RIGHT, RIGHT, second]);
        assert_eq!(format!("{:?}", amended.mode.coverage), format!("{:?}", straight.mode.coverage));
        assert_eq!((amended.mode.turns, amended.mode.supplied().count()), (4, straight.mode.supplied().count() + 1));
        assert_eq!(amended.until_the_end(&[RIGHT]).questions(), straight.until_the_end(&[RIGHT]).questions());
    }
}

#[test]
fn an_answer_that_is_only_taken_back_has_its_question_asked_again() {
    let mut exam = exam(3).given(&[READY]);
    assert!(exam.mode.last_answer().is_none());
    exam.when(RIGHT);
    assert_eq!(exam.when(amending(CHAT)).then, Then::Reopen);
    assert_eq!((exam.questions().as_str(), exam.mode.coverage.is_met(0)), ("starter 0", false));
    assert!(!exam.when(amending(RIGHT)).withdraws);
}

#[test]
fn amendments_cannot_keep_an_exam_going() {
    assert!(exam(3).given(&[READY, RIGHT]).until_the_end(&[amending(RIGHT)]).ended.is_some());
    assert!(exam(3).given(&[READY]).until_the_end(&[RIGHT, amending(CHAT)]).ended.is_some());
}
