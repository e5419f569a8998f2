//! Spoken conversations. `make test-voice` has the tests with a real recogniser and a real synthesiser.

mod amending;
mod hearing;
mod listening;
mod pausing;
mod recording;
mod rooms;
mod s3;
mod server;

use meno_harness::{Backend, Channel, Client, Learner, Meno, Stack, new_id};
use meno_proto::v1::submit_turn_request::Input;
use meno_proto::v1::voice_service_client::VoiceServiceClient;
use meno_proto::v1::{Speech, SubmitTurnRequest, SubmitTurnResponse};

const SEASONS: &str = include_str!("../exams/seasons.yaml");
const SUMS: &str = "kind: problem_set
problems:
  - { id: first, text: 'What is -3 + 7?', correct_answer: 4 }
  - { id: second, text: 'What is 10 / 2?', correct_answer: 5 }
";
const SURE: f64 = 0.95;
const UNSURE: f64 = 0.3;

fn voice(client: &Client) -> VoiceServiceClient<Channel> {
    VoiceServiceClient::new(client.channel.clone())
}

async fn begin(client: &Client, source: &str) -> Learner {
    let content = client.publish_file(&format!("{}.yaml", new_id()), source).await;
    Learner::start(client, Learner::request(&new_id(), &content.content_id)).await
}

async fn serve(backend: Backend, args: &[&str]) -> (Meno, Stack) {
    let stack = Stack::new(backend).await;
    (stack.serve(args).await, stack)
}

fn spoken(learner: &Learner, transcript: &str, confidence: f64) -> SubmitTurnRequest {
    let speech =
        Speech { transcript: transcript.into(), confidence: Some(confidence), duration_ms: 900, delay_ms: 400 };
    SubmitTurnRequest { input: Some(Input::Speech(speech)), ..learner.turn("") }
}

/// Sends it twice, as a client whose connection dropped would.
async fn speak(learner: &mut Learner, transcript: &str, confidence: f64) -> SubmitTurnResponse {
    let request = spoken(learner, transcript, confidence);
    let first = learner.client.submit(request.clone()).await.unwrap();
    learner.send(request).await;
    assert_eq!(first.session.as_ref(), Some(&learner.session));
    first
}
