//! A model's wording of a proctor's question.

use meno_proto::internal::v1::word_reply_request::Ending;
use meno_proto::internal::v1::{Cause, Probe, ReadContentResponse, WordReplyRequest, WordReplyResponse};
use meno_proto::v1::{
    ContentKind, Criterion, Expectation, Misconception, Mode, Move, OpenPrompt, ProbeKind, Prompt, QuestionOrigin,
    Rubric,
};

use crate::model::{Call, Model, says};
use crate::rig::{Rig, turn};

const NATURAL: &str = "Why do you think summer has more sunlight?";

async fn probe(posed: OpenPrompt, words: &'static str) -> (WordReplyResponse, Vec<Call>) {
    let model = Model::start(move |_| says(words)).await;
    let rig = Rig::new(Some(model.client("small"))).await;
    let criterion = Criterion {
        expectations: vec![Expectation { text: "The axis is tilted".into(), ..Expectation::default() }],
        misconceptions: vec![Misconception { text: "The planet is closer".into(), ..Misconception::default() }],
        ..Criterion::default()
    };
    let rubric = Some(Rubric { criteria: vec![criterion], ..Rubric::default() });
    let name = rig.store(ReadContentResponse { kind: ContentKind::Objective.into(), rubric, ..Default::default() });
    let asked = vec!["So what makes summer warm?".into()];
    let request = WordReplyRequest {
        content_title: "Seasons".into(),
        learner_text: "Summer has more sunlight".into(),
        ending: Some(Ending::Probe(Probe { posed: Some(posed), asked, ..Probe::default() })),
        ..turn(&name, Mode::Proctor, (Move::Probe, Cause::Unspecified), None)
    };
    (rig.word(request).await, model.calls())
}

fn posed(kind: ProbeKind) -> OpenPrompt {
    OpenPrompt { probe: kind.into(), ..OpenPrompt::default() }
}

#[tokio::test]
async fn the_model_words_the_probe_that_code_chose_and_never_sees_the_rubric() {
    let (response, calls) = probe(posed(ProbeKind::Why), NATURAL).await;
    assert_eq!(response.opened.unwrap().prompt.unwrap().text, NATURAL, "{:?}", response.model_uses);
    assert_eq!(response.wording.unwrap().model, "small");
    assert_eq!(calls[0].data["kind"], "WHY");
    assert!(["tilted", "closer"].iter().all(|secret| !format!("{calls:?}").contains(secret)));
}

#[tokio::test]
async fn a_probe_that_teaches_judges_or_repeats_gives_the_template() {
    for (words, cause) in [
        ("How does the tilted axis matter in summer?", "gives away"),
        ("Is the planet closer in summer?", "gives away"),
        ("Exactly right! Why is there more sunlight?", "praises"),
        ("Why is there more sunlight? And when?", "one question"),
        ("What makes summer warm?", "repeats"),
    ] {
        let (response, _) = probe(posed(ProbeKind::Why), words).await;
        assert!(response.model_uses[0].cause.contains(cause), "{words}: {:?}", response.model_uses);
        assert!(!response.reply.unwrap().text.contains(words) && response.wording.unwrap().model.is_empty());
    }
}

#[tokio::test]
async fn an_authors_probe_and_the_exams_first_and_last_are_left_as_written() {
    let prompt = Some(Prompt { text: "What causes seasons?".into(), ..Prompt::default() });
    let authored = OpenPrompt { origin: QuestionOrigin::Authored.into(), prompt, ..posed(ProbeKind::Starter) };
    for posed in [authored, posed(ProbeKind::Readiness), posed(ProbeKind::LastThoughts)] {
        let (response, calls) = probe(posed, NATURAL).await;
        assert!(calls.is_empty() && response.model_uses.is_empty());
    }
}
