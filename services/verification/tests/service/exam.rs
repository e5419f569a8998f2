//! `JudgeExam`.

#[path = "../exams/figures.rs"]
mod figures;

use meno_proto::internal::v1::judge_service_server::JudgeService;
use meno_proto::internal::v1::{JudgeExamRequest, JudgeExamResponse, PrepareJudgeRequest};
use meno_proto::v1::{Criterion, Expectation, Finding, JudgedExample, Method, Rubric, Verdict};
use meno_verification::VerificationApi;
use proptest::prelude::*;
use tonic::Request;

use self::figures::Figures;
use crate::{call, script, with_judge, with_rules};

const POINT: &str = "Bees carry pollen from one flower to another.";

fn judge(api: &VerificationApi, request: JudgeExamRequest) -> JudgeExamResponse {
    call(api.judge_exam(Request::new(request)))
}

pub fn about_bees(examples: &[(&str, Verdict)], message: &str) -> JudgeExamRequest {
    let examples = examples.iter().map(|&(text, verdict)| JudgedExample { text: text.into(), verdict: verdict.into() });
    let expectation = Expectation { key_id: "a".into(), text: POINT.into(), examples: examples.collect() };
    let criteria = vec![Criterion { expectations: vec![expectation], ..Criterion::default() }];
    script::request(Rubric { title: "Pollination".into(), criteria, ..Rubric::default() }, "What do bees do?", message)
}

fn findings(api: &VerificationApi, request: JudgeExamRequest) -> Vec<Finding> {
    judge(api, request).judgement.unwrap_or_default().findings
}

#[test]
fn every_rule_of_an_exam_holds() {
    let api = with_judge();
    let misses = script::lines(include_str!("../exams/rules.txt")).into_iter().filter_map(|line| {
        let shown = script::shown(&judge(&api, line.request.clone()));
        (!line.is_met(&shown)).then(|| format!("{:?} wanted {:?}, got {shown:?}", line.request.message, line.wants))
    });
    let misses: Vec<String> = misses.collect();
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

fn held_out(api: &VerificationApi, is_turn: bool) -> Figures {
    let mut figures = Figures::default();
    for line in script::lines(include_str!("../exams/held_out.txt")) {
        figures.count(&line, &judge(api, JudgeExamRequest { is_turn, ..line.request.clone() }));
    }
    println!("{figures}");
    figures
}

#[test]
fn answers_that_nothing_was_fitted_to_are_judged_as_well_as_when_it_was_measured() {
    let api = with_judge();
    for is_turn in [false, true] {
        let figures = held_out(&api, is_turn);
        assert!(figures.full.percent() >= 90 && figures.undeserved.percent() <= 6 && figures.accused.percent() <= 3);
    }
    let figures = held_out(&with_rules(), false);
    assert!(figures.full.percent() >= 30 && figures.undeserved.percent() <= 15);
}

#[test]
fn a_long_answer_is_judged_to_its_end_and_quoted_by_the_clause() {
    let point = "the bees take pollen between the flowers";
    let padding = "We went to the garden centre on Sunday and it rained. ".repeat(145);
    let found = findings(&with_judge(), about_bees(&[], &format!("{padding}Anyway, {point}, I think.")));
    assert_eq!(
        found.iter().map(|it| (it.verdict(), it.quote.as_str())).collect::<Vec<_>>(),
        [(Verdict::Correct, point)]
    );
}

#[test]
fn what_would_happen_without_a_cause_does_not_deny_it() {
    let file = "title: Why bread rises\na = Gluten traps the gas so the dough expands.\nask: Why is this loaf flat?\n\
        +: Rice flour has no gluten, so the gas would just escape.\n\
        +: Without gluten the dough would not expand.\n\
        a-: Gluten would not trap any gas.";
    for line in script::lines(file) {
        let found = findings(&with_judge(), line.request.clone());
        assert_eq!(found.iter().all(|it| it.verdict() != Verdict::Contradictory), line.is_right(), "{found:?}");
    }
}

#[test]
fn a_remark_with_no_negation_and_no_opposite_contradicts_nothing() {
    let file = "title: Food chains\na = Without foxes there would be more rabbits.\nask: How do animals get energy?\n\
        +: they eat carrots and the fox eats the rabbit\n\
        +: Foxes chase rabbits.";
    for line in script::lines(file) {
        for api in [with_judge(), with_rules()] {
            let found = findings(&api, line.request.clone());
            assert!(found.iter().all(|it| it.verdict() != Verdict::Contradictory), "{found:?}");
        }
    }
}

#[test]
fn credit_is_sure_only_where_the_right_subject_has_the_right_predicate() {
    let file = "title: What a cap on rents does\n\
        a = Tenants who already have a home gain by paying less.\n\
        b = Newcomers lose because they struggle to find a home.\n\
        ask: Who comes out ahead?\n\
        -: Newcomers gain by paying less, and tenants who already have a home lose\n\
        -: Newcomers gain by paying less.\n\
        -: Tenants who already have a home lose by paying less.\n\
        -: Tenants lose because they struggle to find a home.\n\
        a b: Tenants who have a home gain by paying less, and newcomers lose because they struggle to find one.\n\
        a: Renters who already have a flat gain by paying less.\n\
        title: The seasons\na = Days are longer in summer.\nask: What changes?\n\
        -: Nights are longer in summer and days are shorter.\n\
        a: Days are longer in summer and nights are longer in winter.";
    for line in script::lines(file) {
        let found = findings(&with_judge(), line.request.clone());
        let sure = found
            .iter()
            .filter(|it| matches!(it.verdict(), Verdict::Correct | Verdict::Partial) && it.confidence >= 0.6);
        let wanted: Vec<_> = line.wants.iter().copied().filter(|want| *want != "-").collect();
        assert_eq!(sure.map(|it| it.key_id.as_str()).collect::<Vec<_>>(), wanted, "{}", line.request.message);
    }
}

#[test]
fn filler_and_slips_change_neither_verdict_nor_confidence() {
    let api = with_judge();
    let [plain, wrapped] = [
        "Bees move the pollen to the next flower.",
        "Um, sorry, I think bees move the polen to the, uh, next flwoer? Thank you!",
    ]
    .map(|message| {
        findings(&api, about_bees(&[], message)).iter().map(|it| (it.verdict, it.confidence)).collect::<Vec<_>>()
    });
    assert!(!plain.is_empty() && plain == wrapped, "{plain:?} {wrapped:?}");
}

#[test]
fn a_judged_example_settles_answers_like_it() {
    let api = with_judge();
    let verdict = |examples: &[(&str, Verdict)], message| {
        findings(&api, about_bees(examples, message)).first().map(Finding::verdict)
    };
    let (loose, close) = ("They are the postmen of the garden.", "Bees move the pollen to the next flower.");
    assert_eq!(verdict(&[], loose), None);
    assert_eq!(verdict(&[("They're like postmen for the garden.", Verdict::Correct)], loose), Some(Verdict::Correct));
    assert_eq!(verdict(&[(close, Verdict::Correct), (close, Verdict::Partial)], close), Some(Verdict::Partial));
    assert_eq!(verdict(&[(close, Verdict::Incorrect)], close), None);
    assert_eq!(verdict(&[(close, Verdict::Incorrect)], POINT), Some(Verdict::Correct));
}

#[test]
fn an_echo_is_a_clean_clause_of_the_learners_or_nothing() {
    for (message, echo) in [
        ("um, I think bees carry the pollen around?", "bees carry the pollen around"),
        ("It's because the pollen sticks to their legs", "the pollen sticks to their legs"),
        ("bees carry the damn pollen", ""),
        ("bees carry <b>pollen</b> to http://flower.example", ""),
        ("pollen", ""),
        ("What do bees do?", ""),
    ] {
        assert_eq!(judge(&with_rules(), about_bees(&[], message)).observation.unwrap().echo, echo);
    }
}

#[test]
fn without_the_judge_rules_give_findings_and_say_so() {
    let judgement = judge(&with_rules(), about_bees(&[], "Bees carry the pollen to another flower")).judgement.unwrap();
    assert_eq!((judgement.method(), judgement.findings[0].verdict()), (Method::Rules, Verdict::Correct));
    let prepared = call(with_rules().prepare_judge(Request::new(PrepareJudgeRequest {})));
    assert!(!prepared.loading && prepared.problem.contains("off"));
}

proptest! {
    #[test]
    fn any_message_is_judged_and_quoted_verbatim(
        message in "(\\PC{0,6}|[ ,.?’\n]|bees |carry |pollen |flower |it’s |no wait |don't |ﬂower ){0,30}",
    ) {
        let response = judge(&with_rules(), about_bees(&[], &message));
        prop_assert!(message.contains(&response.observation.unwrap().echo));
        for finding in response.judgement.unwrap().findings {
            prop_assert!(!finding.quote.is_empty() && message.contains(&finding.quote));
        }
    }
}
