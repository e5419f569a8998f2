//! The tokens that let a learner into a room.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use meno_harness::{Backend, Client, Learner};
use meno_proto::v1::CreateRoomTokenRequest;
use serde_json::{Value, json};
use sha2::Sha256;
use tonic::Code;

use super::{SUMS, serve, voice};
use crate::access::{AUTH, client, token};
use crate::assert_refused;

const SECRET: &str = "what LiveKit checks its tokens with";
const LIVEKIT: [&str; 6] = ["--livekit-url", "ws://127.0.0.1:7880", "--livekit-key", "key", "--livekit-secret", SECRET];

fn verified(token: &str) -> Value {
    let (signed, signature) = token.rsplit_once('.').unwrap();
    let mac = Hmac::<Sha256>::new_from_slice(SECRET.as_bytes()).unwrap().chain_update(signed);
    mac.verify_slice(&BASE64_URL_SAFE_NO_PAD.decode(signature).unwrap()).unwrap();
    serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(signed.split_once('.').unwrap().1).unwrap()).unwrap()
}

#[tokio::test]
async fn a_room_token_dispatches_the_agent_with_the_learners_token_and_never_the_hosts() {
    let (meno, _stack) = serve(Backend::Embedded, &[&AUTH[..], &LIVEKIT].concat()).await;
    let (sams, host) = (token("learner", "sam", &[]), client(&meno, "platform", "host", &[]));
    host.publish_file("sums.yaml", SUMS).await;
    let mut learner = Learner::start(&host, Learner::request("sam", "sums")).await;
    let session_id = learner.id();
    let create = async |caller: &Client, learner_token: &str| {
        let request = CreateRoomTokenRequest { session_id: session_id.clone(), learner_token: learner_token.into() };
        voice(caller).create_room_token(request).await.map(tonic::Response::into_inner)
    };

    let (own, for_sam) =
        (create(&Client::with_token(&meno.url(), &sams), "").await.unwrap(), create(&host, &sams).await.unwrap());
    assert_ne!(own.room, for_sam.room);
    for pass in [own, for_sam] {
        let claims = verified(&pass.token);
        assert_eq!(
            [&claims["iss"], &claims["video"]["room"], &claims["video"]["roomJoin"]],
            [&json!("key"), &json!(pass.room), &json!(true)]
        );
        let agent = &claims["roomConfig"]["agents"][0];
        let job: Value = serde_json::from_str(agent["metadata"].as_str().unwrap()).unwrap();
        assert_eq!((&agent["agentName"], job), (&json!("meno"), json!({ "session_id": session_id, "token": sams })));
    }

    for wrong in [String::new(), "nonsense".into(), token("platform", "sam", &[]), token("learner", "kim", &[])] {
        assert_refused(create(&host, &wrong).await, Code::InvalidArgument, "INVALID_FIELD");
    }
    assert_refused(create(&client(&meno, "learner", "kim", &[]), "").await, Code::NotFound, "SESSION_NOT_FOUND");
    assert_refused(
        create(&client(&meno, "instructor", "ann", &[]), &sams).await,
        Code::PermissionDenied,
        "PERMISSION_DENIED",
    );
    learner.close().await;
    assert_refused(create(&host, &sams).await, Code::FailedPrecondition, "SESSION_ENDED");
}
