//! A model's good words reach the learner.

use meno_harness::{Learner, new_id};
use meno_proto::v1::{Action, Fallback, Move, StartSessionRequest, TurnTaken};

use super::fake::{Api, INPUT_TOKENS, Model, NAME, OUTPUT_TOKENS, Reply};
use super::good::{self, LESSON_WORDS, PRACTICE_WORDS};
use super::rig::{EMBEDDED, Layout, PROBLEMS, Rig, UNHURRIED, last_turn, outcomes, prompt_of, start, turns, worded_by};
use super::script::{EXAM, PRACTICE, TEACH_ME};

in_every_layout!(good_words_reach_the_learner_and_the_event_names_their_model);

async fn good_words_reach_the_learner_and_the_event_names_their_model(layout: Layout) {
    // With no bank, a lesson has no prepared hints and explanations to use instead.
    let model = Model::start(|call| if call.prompt == "question" { Reply::Stall } else { good::model(call) }).await;
    let rig = Rig::new(&model, layout).await;
    for (script, words) in [(TEACH_ME, LESSON_WORDS), (PRACTICE, PRACTICE_WORDS), (EXAM, good::PROBE)] {
        let learner = script.play(&rig.client()).await;
        let mut used_prompts = Vec::new();
        for (turn, reply) in turns(&learner).await.iter().zip(&learner.replies[1..]) {
            assert_eq!(worded_by(turn) == NAME, reply.lead.contains(words) || asks(turn, words), "{turn:#?}");
            for used in turn.model_uses.iter().filter(|used| used.fallback() == Fallback::Unspecified) {
                assert_eq!((&*used.model, used.input_tokens, used.output_tokens), (NAME, INPUT_TOKENS, OUTPUT_TOKENS));
                assert!(prompt_of(used) == "extract" || reply.text.contains(words), "{turn:#?}");
                used_prompts.push(prompt_of(used).to_owned());
            }
        }
        used_prompts.sort();
        used_prompts.dedup();
        assert_eq!(used_prompts, script.prompts);
        learner.assert_replays_exactly().await;
    }
}

fn asks(turn: &TurnTaken, words: &str) -> bool {
    turn.opened.iter().flat_map(|open| &open.prompt).any(|prompt| prompt.text == words)
}

#[tokio::test]
async fn a_model_is_shown_the_age_group_and_the_current_problem_and_no_name_or_key() {
    let model = Model::start(good::model).await;
    let rig = Rig::with(&model, EMBEDDED, Api::Anthropic, &UNHURRIED).await;
    let content = rig.client().publish_file(PROBLEMS.0, PROBLEMS.1).await;
    let request = StartSessionRequest {
        learner_name: "Thandiwe".into(),
        age_group: "grades_3-5".into(),
        ..Learner::request(&new_id(), &content.content_id)
    };
    let mut learner = Learner::start(&rig.client(), request).await;
    assert_eq!(learner.say("55").await, [Move::Retry]);
    assert!(learner.reply().text.contains(PRACTICE_WORDS));
    assert_eq!(outcomes(&last_turn(&learner).await), [("feedback", Fallback::Unspecified)]);

    let call = model.calls().remove(0);
    let shown = format!("{}{}", call.system, call.data);
    assert!(shown.contains("grades_3-5") && shown.contains("Mia has"), "{shown}");
    assert!(["Thandiwe", "57", "42", "plums"].iter().all(|hidden| !shown.contains(hidden)), "{shown}");
}

#[tokio::test]
async fn a_turn_that_is_sent_again_asks_the_model_nothing() {
    let model = Model::start(good::model).await;
    let rig = Rig::new(&model, EMBEDDED).await;
    let mut learner = start(&rig.client(), PROBLEMS).await;
    let turn = learner.turn("55");
    learner.send(turn.clone()).await;
    assert_eq!(rig.client().submit(turn).await.unwrap().reply.as_ref(), Some(learner.reply()));
    learner.press(Action::Repeat).await;
    assert_eq!(model.calls().len(), 1);
}
