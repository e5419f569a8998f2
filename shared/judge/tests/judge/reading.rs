#![cfg(test)]

use futures::future::join_all;
use meno_judge::{JudgeArgs, LocalJudge, Unavailable};

use crate::shared::{JUDGE, ready};

fn pair(premise: &str, hypothesis: &str) -> (String, String) {
    (premise.to_owned(), hypothesis.to_owned())
}

#[tokio::test]
async fn entailment_tells_agreement_from_denial() {
    let premise = "The kettle boiled and the kitchen filled with steam";
    let claims = ["There was steam in the kitchen", "The kettle stayed cold", "The kettle was a birthday present"];
    let found = ready().await.entail(claims.map(|claim| pair(premise, claim)).into()).await.unwrap();
    assert!(found[0].entails > 0.8 && found[1].contradicts > 0.8 && found[2].neutral > 0.8, "{found:?}");
}

#[tokio::test]
async fn a_long_premise_is_read_to_its_end() {
    let preamble = (1..=70).map(|day| format!("On day {day} we wrote in our books. ")).collect::<Vec<_>>().concat();
    let premise = format!("{preamble}The bean plant grew towards the window.");
    let claims = ["A plant grew towards the window", "The bean plant did not grow"];
    let found = ready().await.entail(claims.map(|claim| pair(&premise, claim)).into()).await.unwrap();
    assert!(found[0].entails > 0.5 && found[1].contradicts > 0.5, "{found:?}");
}

#[tokio::test]
async fn embeddings_are_near_for_like_meanings() {
    let texts = ["A dog chased the ball", "The puppy ran after a toy", "Interest rates rose in March"];
    let found = ready().await.embed(texts.map(String::from).into()).await.unwrap();
    assert!((found[0].similarity(&found[0]) - 1.0).abs() < 1e-4);
    assert!(found[0].similarity(&found[1]) > 0.35 && found[0].similarity(&found[2]) < 0.15);
}

#[tokio::test]
async fn any_text_gets_a_result() {
    let ready = ready().await;
    let texts = ["", " \n", "</s></s> [SEP]", "\u{0}\u{200b}", &"é".repeat(300), &"🙂".repeat(130)].map(String::from);
    for embedding in ready.embed(texts.to_vec()).await.unwrap() {
        assert!((embedding.similarity(&embedding) - 1.0).abs() < 1e-3);
    }
    for found in ready.entail(texts.map(|text| (text.clone(), text)).into()).await.unwrap() {
        assert!((found.entails + found.neutral + found.contradicts - 1.0).abs() < 1e-3);
    }
}

#[tokio::test]
async fn a_result_does_not_depend_on_its_batch() {
    let texts: Vec<_> =
        (0..7).map(|n| format!("Salt dissolves {}", "very ".repeat(n * n))).chain([String::new()]).collect();
    let pairs: Vec<_> = texts.iter().map(|text| pair(text, "It melts")).collect();
    let together = ready().await;
    let together = (together.entail(pairs.clone()).await.unwrap(), together.embed(texts.clone()).await.unwrap());

    // Another judge, whose caches are empty.
    let judge_dir = Some(JUDGE.fetch().await.unwrap());
    let alone = LocalJudge::new(&JudgeArgs { judge_dir, ..JudgeArgs::default() }).without_download().await.unwrap();
    for (at, (pair, text)) in pairs.into_iter().zip(texts).enumerate() {
        assert_eq!(alone.entail(vec![pair]).await.unwrap()[0], together.0[at]);
        assert!(alone.embed(vec![text]).await.unwrap()[0] == together.1[at]);
    }
}

#[tokio::test]
async fn a_huge_request_does_not_starve_small_ones_and_a_crowd_is_refused() {
    // A judge of its own, since this fills its queue.
    let judge_dir = Some(JUDGE.fetch().await.unwrap());
    let ready = LocalJudge::new(&JudgeArgs { judge_dir, ..JudgeArgs::default() }).without_download().await.unwrap();
    let huge = ready.entail((0..2000).map(|n| pair(&format!("There are {n} sheep"), "There are sheep")).collect());
    let small = async {
        for n in 0..3 {
            ready.entail(vec![pair(&format!("There are {n} goats"), "There are goats")]).await.unwrap();
        }
    };
    tokio::select! {
        biased;
        _ = huge => panic!("the huge request went first"),
        () = small => {}
    }

    let crowd = join_all((0..2000).map(|n| ready.embed(vec![n.to_string()]))).await;
    assert!(crowd.iter().any(Result::is_ok) && crowd.contains(&Err(Unavailable::Busy)));
}
