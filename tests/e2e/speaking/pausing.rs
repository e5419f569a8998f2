//! Silences and interruptions.

use meno_harness::{Backend, Learner, new_id};
use meno_proto::v1::{
    Aside, GetSpokenReplyRequest, Interruption, Move, ReportInterruptionRequest, ReportSilenceRequest, Verdict,
};
use tonic::Code;

use super::{SEASONS, SUMS, SURE, begin, serve, speak, spoken, voice};
use crate::{assert_refused, kinds};

on_both_backends!(a_turn_that_races_a_silence_and_an_interruption_is_still_taken);

/// It leaves the learner's sequence as it was.
async fn be_silent(learner: &Learner) -> Vec<Move> {
    let request = ReportSilenceRequest {
        request_id: new_id(),
        session_id: learner.id(),
        expected_sequence: learner.session.sequence,
        duration_ms: 10_000,
        ..ReportSilenceRequest::default()
    };
    let reply = voice(&learner.client).report_silence(request).await.unwrap().into_inner().reply;
    reply.unwrap_or_default().moves().collect()
}

async fn interrupt(learner: &Learner, heard_text: &str) {
    let request = ReportInterruptionRequest {
        request_id: new_id(),
        session_id: learner.id(),
        reply_sequence: learner.session.sequence,
        heard_text: heard_text.into(),
        heard_ms: 700,
    };
    voice(&learner.client).report_interruption(request).await.unwrap();
}

#[tokio::test]
async fn silence_gets_patience_and_then_an_offer_which_costs_nothing_to_take_up() {
    let (meno, _stack) = serve(Backend::Embedded, &[]).await;
    for (source, first) in [(SUMS, "what is the capital of France?"), (SEASONS, "Ready")] {
        let mut learner = begin(&meno.client(), source).await;
        learner.say(first).await;
        let (before, stale) = (learner.session.clone(), learner.turn("4"));
        assert_eq!(be_silent(&learner).await, [Move::Wait]);
        assert_eq!(be_silent(&learner).await, [Move::OfferRephrase]);
        assert_eq!(be_silent(&learner).await, []);

        assert_eq!(speak(&mut learner, "Yes, please.", SURE).await.aside(), Aside::Rephrased);
        let (said, question) = (&learner.reply().spoken, &before.prompt.as_ref().unwrap().spoken);
        assert!(said.starts_with("In other words") && said.ends_with(question), "{said}");
        assert_eq!((&learner.session.prompt, learner.session.attempts), (&before.prompt, 0));
        assert_eq!(kinds(&learner.events().await)[2..], ["silence_noted", "silence_noted", "aside_taken"]);

        learner.client.submit(stale).await.unwrap();
        assert_eq!(be_silent(&learner).await, [], "the learner has spoken since");
        assert_refused(learner.client.submit(learner.turn("4")).await, Code::Aborted, "STALE_SEQUENCE");
    }
}

#[tokio::test]
async fn an_interruption_is_recorded_once_and_a_reconnect_hears_the_reply_again() {
    let (meno, _stack) = serve(Backend::Embedded, &[]).await;
    let learner = begin(&meno.client(), SEASONS).await;
    interrupt(&learner, "Hi, we're").await;
    interrupt(&learner, "Hi").await;
    let total_chars = learner.reply().spoken.chars().count().try_into().unwrap();
    let recorded: Vec<_> = learner.replay().await.exchanges.iter().map(|exchange| exchange.interruption).collect();
    assert_eq!(recorded, [None, Some(Interruption { reply_sequence: 1, heard_chars: 9, total_chars, heard_ms: 700 })]);

    for (prompt_only, said) in [(false, learner.reply().spoken.as_str()), (true, "Are you ready to begin?")] {
        let request = GetSpokenReplyRequest { session_id: learner.id(), prompt_only, format: 0 };
        assert_eq!(voice(&learner.client).get_spoken_reply(request).await.unwrap().get_ref().spoken, said);
    }
}

async fn a_turn_that_races_a_silence_and_an_interruption_is_still_taken(backend: Backend) {
    let (meno, _stack) = serve(backend, &[]).await;
    for _ in 0..10 {
        let learner = begin(&meno.client(), SUMS).await;
        let turn = learner.client.submit(spoken(&learner, "4", SURE));
        let (_, taken, ()) = tokio::join!(be_silent(&learner), turn, interrupt(&learner, "Let's"));
        assert_eq!(taken.unwrap().verdict(), Verdict::Correct);
        assert_eq!(kinds(&learner.events().await).last(), Some(&"turn_taken"));
    }
}
