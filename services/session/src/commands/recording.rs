//! `SubmitRecording`: recognise, take the turn, and speak the reply.

use std::time::{Duration, Instant};

use bytes::Bytes;
use meno_proto::v1::{Exchange, Recording, Speech, SubmitRecordingRequest, SubmitRecordingResponse, Timing};
use meno_runtime::{Caller, Reason};
use meno_speech::{Container, Failure, Recogniser, Transcript, is_silent};
use tonic::Status;

use super::said::Said;
use super::turn::ended;
use super::{Call, Outcome};
use crate::Service;
use crate::state::State;
use crate::voice::{milliseconds, timed, watched};

impl Service {
    pub async fn submit_recording(
        &self,
        caller: Caller,
        mut request: SubmitRecordingRequest,
    ) -> Result<SubmitRecordingResponse, Status> {
        let began = Instant::now();
        let state = self.speak_in(&caller, &request.request_id, &request.session_id, 0).await?;
        let unserved = || Reason::NotServed.status("this server has no recogniser (--stt-url); type instead");
        let recogniser = self.speech.recogniser.as_ref().ok_or_else(unserved)?;
        let container = self.check_audio(&request.audio)?;
        let call = Call::on(caller, &state, &request.request_id, "SubmitRecording", &request);
        let audio = Bytes::from(std::mem::take(&mut request.audio));

        // Recognition is slow and paid for, so a repeat is looked for first.
        let (outcome, recognition) = match self.repeat(&call).await? {
            Some(first) => (first, Duration::ZERO),
            None => Box::pin(self.listen(&call, state, &request, recogniser, (audio, container))).await?,
        };
        let (turn, spoken) = (began.elapsed().saturating_sub(recognition), outcome.spoken());
        let (audio, synthesis) = timed(self.synthesise(spoken, request.reply_format())).await;
        let [recognition_ms, turn_ms, synthesis_ms] = [recognition, turn, synthesis].map(milliseconds);
        Ok(SubmitRecordingResponse {
            transcript: transcript_of(&outcome.exchange),
            turn: Some(outcome.into()),
            audio,
            timing: Some(Timing { recognition_ms, turn_ms, synthesis_ms }),
        })
    }

    /// `None` for a recording with nothing in it, which a browser sends if it is stopped at once.
    fn check_audio(&self, audio: &[u8]) -> Result<Option<Container>, Status> {
        let (size, limit) = (audio.len(), self.speech.max_recording_bytes);
        if size > limit {
            let problem = format!("has {size} bytes, and the limit is {limit} (--max-recording-bytes)");
            return Err(Reason::LimitExceeded.field("audio", problem));
        }
        match Container::of(audio) {
            None if size > 0 => {
                Err(Reason::InvalidField.field("audio", "is not a WAV, WebM, MP4, Ogg, MP3 or FLAC file"))
            }
            container => Ok(container),
        }
    }

    /// With the time that recognition took.
    async fn listen(
        &self,
        call: &Call,
        state: State,
        request: &SubmitRecordingRequest,
        recogniser: &Recogniser,
        (audio, container): (Bytes, Option<Container>),
    ) -> Result<(Outcome, Duration), Status> {
        let hints = state.open_prompt().ok_or_else(ended)?.prompt.as_ref().map_or(&[][..], |open| &open.vocabulary);
        let ((heard, took), kept) = match container.filter(|_| !is_silent(&audio)) {
            Some(container) => tokio::join!(
                timed(watched("recognition", recogniser.transcribe(&audio, container, hints))),
                self.keep(&state, &audio, container),
            ),
            None => ((Ok(Transcript::default()), Duration::ZERO), None),
        };

        // The turn answers the prompt that was open when the recording came, however long recognition took.
        let expected = if request.expected_sequence == 0 { state.sequence } else { request.expected_sequence };
        let stream = state.setup.stream.clone();
        let taken = self.take_heard(call, state, expected, (request, heard), kept.as_ref()).await;
        let is_linked = match &taken {
            Ok(outcome) => outcome.exchange.hearing.as_ref().is_some_and(|hearing| hearing.recording == kept),
            // The write may have gone through.
            Err(failure) => Reason::StoreUnavailable.caused(failure),
        };
        if let Some(unlinked) = kept.filter(|_| !is_linked) {
            self.discard(&stream, &unlinked).await;
        }
        Ok((taken?, took))
    }

    async fn take_heard(
        &self,
        call: &Call,
        state: State,
        expected: u32,
        (request, heard): (&SubmitRecordingRequest, Result<Transcript, Failure>),
        kept: Option<&Recording>,
    ) -> Result<Outcome, Status> {
        let (is_lost, Transcript { text, confidence, seconds }) = (heard.is_err(), heard.unwrap_or_default());
        self.limits.check_message("the transcript", &text)?;
        let measured = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).map_or(0, milliseconds);
        let duration_ms = if request.duration_ms == 0 { measured } else { request.duration_ms };
        let speech = Speech { transcript: text, confidence, duration_ms, delay_ms: request.delay_ms };
        let said = if is_lost { Said::Lost(&speech, kept) } else { Said::Speech(&speech, kept) };
        self.converse(call, state, expected, said).await
    }
}

fn transcript_of(exchange: &Exchange) -> String {
    let own_words = exchange.hearing.as_ref().map(|hearing| &hearing.transcript).filter(|words| !words.is_empty());
    own_words.unwrap_or(&exchange.learner_text).clone()
}
