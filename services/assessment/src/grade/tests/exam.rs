use meno_proto::v1::Verdict::{Contradictory, Correct, Incorrect, Misconception as Holds, Partial};
use meno_proto::v1::{
    AdjustmentKind, Assessment, Concern, ConcernKind, Criterion, Dimension, Discount, EndReason, Expectation, Finding,
    Judgement, Level, Misconception, Mode, Observation, OpenPrompt, Rubric, SecondOpinion, SessionStarted, TurnTaken,
    Verdict,
};
use prost::Message;

use super::{adjustment, events, scores};
use crate::grade::exam::{self, Answer, Reading};
use crate::grade::{Grade, Transcript, fit, settle};

const SAID: &str = "what the learner said";

/// An exam on criteria a, b and c, whose expectations are a1, b1, b2 and c1. The first has a misconception, m.
#[derive(Clone)]
struct Exam {
    asked: &'static [&'static str],
    /// Whether each answer is to the question at its own place in `asked`, and else to none.
    in_turn: bool,
    /// What was found in each answer.
    answers: Vec<Vec<Finding>>,
    observation: Observation,
    second_opinion: Vec<Finding>,
    rules_alone: bool,
    end: EndReason,
}

fn found(key_id: &str, verdict: Verdict) -> Finding {
    Finding { key_id: key_id.into(), verdict: verdict.into(), confidence: 0.9, quote: "learner said".into() }
}

fn answering(findings: &[(&str, Verdict)]) -> Exam {
    Exam {
        asked: &["a", "b", "c"],
        in_turn: false,
        answers: findings.iter().map(|(key_id, verdict)| vec![found(key_id, *verdict)]).collect(),
        observation: Observation { on_subject: true, ..Observation::default() },
        second_opinion: Vec::new(),
        rules_alone: false,
        end: EndReason::Completed,
    }
}

const ALL_RIGHT: [(&str, Verdict); 4] = [("a1", Correct), ("b1", Correct), ("b2", Correct), ("c1", Correct)];

fn criterion(id: &str, dimension: Dimension, keys: &[&str]) -> Criterion {
    let level = |name: &str, min_score| Level { name: name.into(), min_score, description: String::new() };
    let expectation =
        |key: &&str| Expectation { key_id: (*key).into(), text: format!("secret {key}"), examples: Vec::new() };
    Criterion {
        item_id: id.into(),
        title: id.to_uppercase(),
        dimension: dimension.into(),
        weight: 1.0,
        expectations: keys.iter().map(expectation).collect(),
        levels: vec![level("met", 1.0), level("partly", 0.25), level("not met", 0.0)],
        ..Criterion::default()
    }
}

impl Exam {
    fn grade(&self) -> Assessment {
        let mut criteria = vec![
            criterion("a", Dimension::Comprehension, &["a1"]),
            criterion("b", Dimension::Reasoning, &["b1", "b2"]),
            criterion("c", Dimension::Reasoning, &["c1"]),
        ];
        criteria[0].misconceptions = vec![Misconception { key_id: "m".into(), text: "M.".into(), fundamental: true }];
        let started =
            SessionStarted { rubric: Some(Rubric { criteria, ..Rubric::default() }), ..SessionStarted::default() };
        let turns = vec![TurnTaken { learner_text: SAID.into(), ..TurnTaken::default() }; self.answers.len()];
        let mut transcript = Transcript::read(events(Mode::Proctor, started, turns, self.end)).unwrap();
        transcript.prompts =
            self.asked.iter().map(|id| OpenPrompt { item_id: (*id).into(), ..OpenPrompt::default() }).collect();
        for (turn, seen) in transcript.turns.iter_mut().zip(1..).filter(|_| self.in_turn) {
            turn.prompts_seen = seen;
        }
        let answers = transcript.turns.iter().zip(self.answers.clone()).map(|(turn, findings)| Answer {
            turn,
            judgement: Judgement { findings, ..Judgement::default() },
            observation: self.observation.clone(),
        });
        let (rules_alone, second_opinion) = (self.rules_alone, self.second_opinion.clone());
        exam::grade(&transcript, &Reading { answers: answers.collect(), rules_alone, second_opinion }, Vec::new())
            .assessment
    }

    fn concerns(&self) -> Vec<ConcernKind> {
        let grade = self.grade();
        assert_eq!(grade.needs_review, !grade.concerns.is_empty());
        grade.concerns.iter().map(Concern::kind).collect()
    }
}

#[test]
fn a_prepared_learner_needs_no_review_and_is_not_yet_released() {
    let grade = answering(&ALL_RIGHT).grade();
    assert_eq!(
        (grade.score, grade.letter_grade.as_str(), grade.needs_review, grade.released),
        (Some(1.0), "A", false, false)
    );
    assert_eq!((grade.second_opinion(), grade.summary.as_str()), (SecondOpinion::Absent, "Of 3 criteria: 3 met."));
    assert!((grade.confidence - 0.9).abs() < 1e-9);
}

#[test]
fn a_criterion_is_the_mean_of_its_expectations_best_findings_in_any_order() {
    let mut findings = [("a1", Incorrect), ("a1", Correct), ("a1", Partial), ("b1", Partial), ("c1", Contradictory)];
    for _ in 0..findings.len() {
        let grade = answering(&findings).grade();
        assert_eq!(scores(&grade), [1.0, 0.25, 0.0].map(Some));
        assert_eq!(
            grade.items.iter().map(|item| item.level.as_str()).collect::<Vec<_>>(),
            ["met", "partly", "not met"]
        );
        assert_eq!((grade.strengths, grade.gaps), (vec!["A".into()], vec!["B".into(), "C".into()]));
        assert_eq!(grade.dimensions[1].summary, "Partly met: B. Not met: C.");
        findings.rotate_left(1);
    }
}

#[test]
fn credit_needs_a_verbatim_quote() {
    for quote in ["", " ", "words that were never said"] {
        let answers = vec![vec![Finding { quote: quote.into(), ..found("a1", Correct) }]];
        assert_eq!(Exam { answers, ..answering(&[]) }.grade().score, Some(0.0));
    }
}

#[test]
fn what_was_never_asked_about_counts_only_if_it_earned_credit_or_the_exam_ended_early() {
    let exam = Exam { asked: &["a"], ..answering(&[("a1", Correct), ("b1", Correct)]) };
    assert_eq!((scores(&exam.grade()), exam.grade().score), (vec![Some(1.0), Some(0.5), None], Some(0.75)));
    let quit = Exam { end: EndReason::FinishedEarly, ..exam };
    assert_eq!((quit.grade().score, quit.concerns()), (Some(0.5), vec![ConcernKind::EndedEarly]));
}

#[test]
fn under_half_of_the_weight_assessed_gives_no_score() {
    let exam = Exam { asked: &["a"], ..answering(&[("a1", Correct)]) };
    assert_eq!((exam.grade().score, exam.grade().letter_grade), (None, String::new()));
    assert_eq!(exam.concerns(), [ConcernKind::NoScore]);
}

#[test]
fn a_misconception_needs_review_unless_it_was_taken_back_afterwards() {
    let concerns = |findings: &[(&str, Verdict)]| answering(findings).concerns();
    assert_eq!(concerns(&[("m", Holds), ("a1", Correct)]), [ConcernKind::Misconception]);
    assert_eq!(concerns(&[("m", Correct), ("m", Holds)]), [ConcernKind::Misconception]);
    assert_eq!(concerns(&[("m", Holds), ("m", Correct)]), []);
    let mut exam = answering(&[("m", Holds), ("a1", Correct)]);
    exam.observation.corrects_self = true;
    assert!(exam.grade().misconceptions[0].corrected);
}

#[test]
fn each_reason_for_review_is_named() {
    assert_eq!(answering(&[("b2", Correct), ("b2", Contradictory)]).concerns(), [ConcernKind::Contradiction]);
    assert_eq!(Exam { rules_alone: true, ..answering(&ALL_RIGHT) }.concerns(), [ConcernKind::RulesAlone]);
    let mut exam = answering(&ALL_RIGHT);
    exam.observation.discounts = vec![Discount::BareList.into(), Discount::InstructsGrader.into()];
    assert_eq!(exam.concerns(), [ConcernKind::InstructsGrader]);

    let unsure =
        |verdict| Exam { answers: vec![vec![Finding { confidence: 0.59, ..found("a1", verdict) }]], ..answering(&[]) };
    assert_eq!((unsure(Partial).concerns(), unsure(Incorrect).concerns()), (vec![ConcernKind::LowConfidence], vec![]));
}

#[test]
fn an_answer_in_which_little_or_nothing_was_found_needs_review() {
    let last = |findings: Vec<Finding>| Exam {
        in_turn: true,
        answers: vec![vec![found("a1", Correct)], vec![found("b1", Correct), found("b2", Correct)], findings],
        ..answering(&[])
    };
    let unsure = Finding { confidence: 0.55, ..found("c1", Contradictory) };
    for findings in [vec![], vec![found("c1", Partial)], vec![unsure]] {
        let grade = last(findings).grade();
        let concerns: Vec<_> =
            grade.concerns.iter().map(|one| (one.kind(), one.item_id.as_str(), one.sequence)).collect();
        assert_eq!(concerns, [(ConcernKind::LowConfidence, "c", 4)]);
        assert!(grade.needs_review && (grade.confidence - 0.7).abs() < 1e-9, "{grade:?}");
    }
    for verdict in [Correct, Contradictory] {
        assert_eq!(last(vec![found("c1", verdict)]).concerns(), []);
    }
    assert_eq!(Exam { in_turn: true, ..answering(&[("m", Holds)]) }.concerns(), [ConcernKind::Misconception]);
    assert_eq!(Exam { observation: Observation::default(), ..last(vec![]) }.concerns(), []);
}

#[test]
fn a_grade_that_rests_on_nothing_is_not_sure() {
    for end in [EndReason::Disengaged, EndReason::FinishedEarly, EndReason::Expired, EndReason::Completed] {
        assert!((Exam { end, ..answering(&[]) }.grade().confidence - 0.5).abs() < 1e-9, "{end:?}");
    }
}

#[test]
fn a_second_opinion_can_ask_for_review_and_never_changes_the_score() {
    let with = |verdicts: [Verdict; 4]| {
        let second_opinion =
            ALL_RIGHT.iter().zip(verdicts).map(|((key_id, _), verdict)| found(key_id, verdict)).collect();
        let grade = Exam { second_opinion, ..answering(&ALL_RIGHT) }.grade();
        (grade.score, grade.second_opinion(), grade.needs_review)
    };
    assert_eq!(with([Correct, Partial, Correct, Correct]), (Some(1.0), SecondOpinion::Agrees, false));
    assert_eq!(with([Correct, Incorrect, Correct, Correct]), (Some(1.0), SecondOpinion::Disagrees, true));
    assert_eq!(with([Partial; 4]), (Some(1.0), SecondOpinion::Disagrees, true));
}

#[test]
fn letters_go_by_tenths() {
    let grade = answering(&ALL_RIGHT).grade();
    let letter = |score| settle(Assessment { override_score: Some(score), ..grade.clone() }).letter_grade;
    assert_eq!([0.3 + 0.6, 0.899, 0.7, 0.6, 0.599, 0.0].map(letter), ["A", "B", "C", "D", "F", "F"]);
}

#[test]
fn voiding_is_not_taken_for_too_little_assessed_and_settles_its_concerns() {
    let mut grade = answering(&[("m", Holds), ("b1", Correct)]).grade();
    grade.adjustments =
        [("a", ""), ("b", "b2"), ("c", "c1")].map(|(item, key)| adjustment(AdjustmentKind::Void, item, key)).into();
    let grade = settle(grade);
    assert_eq!((scores(&grade), grade.score, grade.needs_review), (vec![None, Some(1.0), None], Some(1.0), false));
    assert_eq!(settle(grade.clone()), grade);
}

#[test]
fn long_quotes_are_shortened_to_fit_and_stay_verbatim() {
    let (mut assessment, quote) = (answering(&ALL_RIGHT).grade(), "é".repeat(8_000));
    assessment.items[0].evidence[0].quote.clone_from(&quote);
    assessment.items = vec![assessment.items[0].clone(); 100];
    let grade = fit(Grade { assessment, ..Grade::default() }).assessment;
    assert!(grade.encoded_len() < meno_eventlog::MAX_EVENT_BYTES);
    assert!(
        grade.items.iter().map(|item| &item.evidence[0].quote).all(|kept| !kept.is_empty() && quote.starts_with(kept))
    );
}

#[test]
fn a_withdrawn_answer_is_no_turn_and_the_question_that_followed_it_was_not_asked() {
    let asking = |id: &str| Some(OpenPrompt { item_id: id.into(), ..OpenPrompt::default() });
    let criteria = ["a", "b", "c"].map(|id| criterion(id, Dimension::Reasoning, &[id])).into();
    let rubric = Some(Rubric { criteria, ..Rubric::default() });
    let started = SessionStarted { rubric, opened: asking("a"), ..SessionStarted::default() };
    let turns = vec![
        TurnTaken { learner_text: "first".into(), opened: asking("b"), ..TurnTaken::default() },
        TurnTaken { learner_text: "second".into(), opened: asking("c"), withdrawn_sequence: 2, ..TurnTaken::default() },
    ];
    let transcript = Transcript::read(events(Mode::Proctor, started, turns, EndReason::Completed)).unwrap();
    let [kept] = &transcript.turns[..] else { panic!("{:?}", transcript.turns) };
    assert_eq!((kept.text.as_str(), transcript.open_at(kept)), ("second", asking("a").as_ref()));
    let grade = exam::grade(&transcript, &Reading::default(), Vec::new()).assessment;
    assert_eq!(scores(&grade), [Some(0.0), None, Some(0.0)]);
}
