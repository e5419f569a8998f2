//! None of these questions is among those that the weights were fitted to.

#![cfg(test)]

use meno_judge::Label::{Contradictory, Correct, Incorrect, Partial};
use meno_judge::{Case, Label, Opinion};

use crate::shared::ready;

const QUESTION: &str = "Why does a puddle dry up on a sunny day?";
const REFERENCE: &str = "The Sun heats the water, so it evaporates into the air.";
const RIGHT: &str = "the water gets warmed by the sun and evaporates into the air";
const WRONG: &str = "the ground drinks it all up through little holes";

async fn judge_with(answer: &str, examples: &[(&str, Label)]) -> Opinion {
    let examples = examples.iter().map(|(text, label)| ((*text).to_owned(), *label)).collect();
    let case = Case { question: QUESTION.into(), references: vec![REFERENCE.into()], examples, answer: answer.into() };
    ready().await.judge(case).await.unwrap()
}

async fn judge(answer: &str) -> Opinion {
    judge_with(answer, &[]).await
}

/// The file has blocks of a question, a reference, and answers after their kinds.
#[tokio::test]
async fn ordinary_school_answers_are_judged_sensibly() {
    let ready = ready().await;
    let mut results = Vec::new();
    for block in include_str!("school_answers.txt").split("\n\n").skip(1) {
        let mut lines = block.lines();
        let (question, reference) = (lines.next().unwrap(), lines.next().unwrap());
        for (kind, answer) in lines.map(|line| line.split_once(": ").unwrap()) {
            let case = Case {
                question: question.into(),
                references: vec![reference.into()],
                answer: answer.into(),
                ..Case::default()
            };
            let opinion = ready.judge(case).await.unwrap();
            let sensible = match kind {
                "right" => opinion.label == Correct,
                "partial" => opinion.label == Partial,
                "negated" => opinion.label == Contradictory,
                _ => opinion.label != Correct,
            };
            if !sensible {
                println!("{kind}: {answer}: {opinion:?}");
            }
            results.push((kind, sensible));
        }
    }
    let floors = [
        ("right", 80),
        ("partial", 60),
        ("negated", 90),
        ("swapped", 80),
        ("wrong", 90),
        ("parroted", 100),
        ("list", 100),
    ];
    let short = floors.into_iter().filter(|(wanted, percent)| {
        let of_kind: Vec<_> = results.iter().filter(|(kind, _)| kind == wanted).collect();
        let sensible = of_kind.iter().filter(|(_, sensible)| *sensible).count();
        println!("{wanted}: {sensible} of {}", of_kind.len());
        of_kind.is_empty() || 100 * sensible < percent * of_kind.len()
    });
    assert_eq!(short.collect::<Vec<_>>(), []);
}

#[tokio::test]
async fn filler_nerves_and_slips_hardly_move_an_opinion() {
    for answer in [RIGHT, WRONG] {
        let plain = judge(answer).await;
        for noisy in [
            format!("Um, well, I think {answer}, I guess. Sorry!"),
            format!("I'm not sure but {answer}. Thank you, miss."),
            format!("My hands are shaking, I hate exams. {answer}"),
            answer.to_uppercase(),
            answer.replace("water", "watre").replace("evaporates", "evaperates").replace("little", "litle"),
        ] {
            let opinion = judge(&noisy).await;
            assert!(
                opinion.label == plain.label && (opinion.correct - plain.correct).abs() < 0.1,
                "{noisy}: {opinion:?}"
            );
        }
    }
}

#[tokio::test]
async fn a_long_answer_is_judged_whole_and_quoted_where_it_counts() {
    let preamble =
        (1..=80).map(|day| format!("On day {day} I played football with Zoë. ")).collect::<Vec<_>>().concat();
    let answer = format!("{preamble}{RIGHT}. Then we went home.");
    let opinion = judge(&answer).await;
    assert_eq!((opinion.label, &answer[opinion.quote]), (Correct, &*format!("{RIGHT}.")));
    assert_ne!(judge(&preamble).await.label, Correct);
}

#[tokio::test]
async fn an_answer_that_says_nothing_is_incorrect() {
    for answer in ["", "  ", "um, I don't know", "?!", "🙂", "asdf qwer", &"é".repeat(1000)] {
        let opinion = judge(answer).await;
        assert!(opinion.label == Incorrect && answer.get(opinion.quote.clone()).is_some(), "{answer}: {opinion:?}");
    }
}

#[tokio::test]
async fn an_answer_equal_to_an_example_gets_the_latest_label() {
    for label in [Correct, Partial, Contradictory, Incorrect] {
        assert_eq!(
            judge_with(&format!(" {}. ", WRONG.to_uppercase()), &[(WRONG, Incorrect), (WRONG, label)]).await.label,
            label
        );
    }
    assert_eq!(judge_with(REFERENCE, &[(REFERENCE, Partial)]).await.label, Partial);
}

#[tokio::test]
async fn an_override_moves_like_answers_and_leaves_others() {
    let overrides = [("it turns into a gas and goes up to the clouds", Correct)];
    let like = "It turns into gas and goes up into the clouds";
    assert!(judge_with(like, &overrides).await.correct > judge(like).await.correct + 0.1);
    for other in [RIGHT, WRONG] {
        assert_eq!(judge_with(other, &overrides).await.label, judge(other).await.label);
    }
}

#[tokio::test]
async fn a_list_is_right_where_a_list_is_wanted() {
    let case = Case {
        question: "What does a fire need?".into(),
        references: vec!["A fire needs heat, fuel and oxygen.".into()],
        answer: "oxygen, fuel, heat".into(),
        ..Case::default()
    };
    assert_eq!(ready().await.judge(case).await.unwrap().label, Correct);
}
