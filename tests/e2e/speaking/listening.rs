//! `SubmitRecording`, and what goes wrong with it.

use meno_harness::{Backend, Meno, Stack};
use meno_proto::v1::{Aside, GetVoiceSettingsRequest, GetVoiceSettingsResponse, SubmitRecordingResponse, Verdict};
use tonic::Code;

use super::server::{KEY, Mood, Server, audio, record, recording, submit};
use super::{SEASONS, SUMS, begin, serve, voice};
use crate::assert_refused;

async fn listening(args: &[&str]) -> (Server, Meno, Stack) {
    let (server, stack) = (Server::start().await, Stack::new(Backend::Embedded).await);
    let meno = Meno::serve(server.command(&stack), args).await;
    (server, meno, stack)
}

fn aside(response: &SubmitRecordingResponse) -> Aside {
    response.turn.as_ref().unwrap().aside()
}

#[tokio::test]
async fn a_recording_gets_its_transcript_its_reply_and_the_audio_and_is_taken_once() {
    let (server, meno, _stack) = listening(&[]).await;
    let mut learner = begin(&meno.client(), SUMS).await;
    let request = recording(&learner, audio("Four."));
    let first = submit(&mut learner, request.clone()).await;
    assert_eq!((first.transcript.as_str(), first.turn.as_ref().unwrap().verdict()), ("Four.", Verdict::Correct));
    let said = first.audio.clone().unwrap();
    assert_eq!(
        (said.media_type.as_str(), said.data),
        ("audio/mpeg", format!("ID3{}", learner.reply().spoken).into_bytes())
    );

    let again = voice(&learner.client).submit_recording(request).await.unwrap().into_inner();
    assert_eq!(SubmitRecordingResponse { timing: first.timing, ..again }, first);
    assert_eq!(server.heard().len(), 1);
    let hearing = learner.replay().await.exchanges.remove(1).hearing.unwrap();
    assert_eq!((hearing.duration_ms, hearing.recording), (1_500, None));
    learner.assert_replays_exactly().await;
}

#[tokio::test]
async fn the_recogniser_is_told_the_authors_terms_and_no_word_of_the_rubric() {
    let (server, meno, _stack) = listening(&[]).await;
    let mut learner = begin(&meno.client(), &format!("{SEASONS}vocabulary: [solstice, axial tilt]\n")).await;
    record(&mut learner, "Ready").await;
    let call = &server.heard()[0];
    assert!(call.contains("solstice") && call.contains("filename=\"turn.webm\"") && !call.contains("tilt"), "{call}");
}

#[tokio::test]
async fn bad_audio_gets_a_clear_answer_and_costs_nothing() {
    let (server, meno, _stack) = listening(&["--max-recording-bytes", "5000000"]).await;
    let mut learner = begin(&meno.client(), SUMS).await;
    for (bytes, reason) in [(b"<html>".to_vec(), "INVALID_FIELD"), (audio(&"a".repeat(5_000_000)), "LIMIT_EXCEEDED")] {
        let refused = voice(&learner.client).submit_recording(recording(&learner, bytes)).await;
        assert!(refused.as_ref().unwrap_err().message().starts_with("audio "), "{refused:?}");
        assert_refused(refused, Code::InvalidArgument, reason);
    }
    let header = b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x80\x3e\0\0\0\x7d\0\0\x02\0\x10\0data\0\0\0\0";
    for silent in [Vec::new(), [&header[..], &vec![0; 4_500_000]].concat()] {
        let request = recording(&learner, silent);
        assert_eq!(aside(&submit(&mut learner, request).await), Aside::Unheard);
    }
    assert_eq!(server.heard().len(), 0);
    assert_eq!(aside(&record(&mut learner, "(wind blowing)").await), Aside::Unheard);
    assert_eq!(learner.session.attempts, 0);
}

#[tokio::test]
async fn a_failing_server_leaves_the_text_and_offers_typing() {
    let (server, meno, _stack) = listening(&["--speech-timeout-ms", "1500"]).await;
    let mut learner = begin(&meno.client(), SUMS).await;
    for mood in [Mood::Failing, Mood::Garbled, Mood::Stalled] {
        server.mood.send_replace(mood);
        let response = record(&mut learner, "Nine").await;
        assert_eq!((aside(&response), response.audio, learner.session.attempts), (Aside::RecognitionFailed, None, 0));
        assert!(learner.reply().text.contains("type your answer"), "{}", learner.reply().text);
    }
    let log = meno.process.output();
    assert!(log.contains("401") && !log.contains(KEY), "{log}");
}

#[tokio::test]
async fn a_server_with_fewer_formats_is_asked_for_the_ones_that_it_has() {
    let (server, meno, _stack) = listening(&[]).await;
    server.mood.send_replace(Mood::Picky);
    let mut learner = begin(&meno.client(), SUMS).await;
    let response = record(&mut learner, "I think that it is 4").await;
    assert_eq!((aside(&response), response.audio.unwrap().media_type.as_str()), (Aside::Doubted, "audio/wav"));
    let confirmed = record(&mut learner, "Yes.").await;
    assert_eq!((confirmed.transcript.as_str(), confirmed.turn.unwrap().verdict()), ("Yes.", Verdict::Correct));
    assert_eq!(server.heard().len(), 3);
}

#[tokio::test]
async fn a_server_with_no_endpoints_says_so() {
    let (meno, _stack) = serve(Backend::Embedded, &[]).await;
    let (learner, mut voice) = (begin(&meno.client(), SUMS).await, voice(&meno.client()));
    let settings = voice.get_voice_settings(GetVoiceSettingsRequest {}).await.unwrap().into_inner();
    assert_eq!(settings, GetVoiceSettingsResponse { max_recording_bytes: 4 << 20, ..Default::default() });
    assert_refused(voice.submit_recording(recording(&learner, audio("4"))).await, Code::Unimplemented, "NOT_SERVED");
}

#[tokio::test]
async fn the_doctor_tries_both_servers_and_names_the_flag_of_one_that_fails() {
    let (server, stack) = (Server::start().await, Stack::new(Backend::Embedded).await);
    for (mood, said) in [(Mood::Well, "the synthesiser answers"), (Mood::Failing, "--stt-url: the server answered 401")]
    {
        server.mood.send_replace(mood);
        let output = tokio::process::Command::from(server.command(&stack)).arg("doctor").output().await.unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        assert!(printed.contains(said) && output.status.success() == (mood == Mood::Well), "{printed}");
    }
}
