use std::sync::{Arc, Mutex};
use std::time::Duration;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use jsonwebtoken::{EncodingKey, Header, get_current_timestamp};
use serde_json::{Value, json};
use tonic::Code;

use super::*;

const SECRET: &str = "a secret that users' tokens are signed with";
const SERVICE_SECRET: &str = "another one, that only the services have";

fn args() -> AuthArgs {
    AuthArgs { auth_secret: Some(SECRET.into()), service_secret: Some(SERVICE_SECRET.into()), ..AuthArgs::default() }
}

/// A null removes a claim.
fn claims(changes: &Value) -> Value {
    let mut claims =
        json!({"aud": "meno", "exp": get_current_timestamp() + 300, "tenant": "north", "role": "learner", "sub": "7"});
    let all = claims.as_object_mut().unwrap();
    all.extend(changes.as_object().unwrap().clone());
    all.retain(|_, claim| !claim.is_null());
    claims
}

fn signed(secret: &str, kid: Option<&str>, changes: &Value) -> String {
    let header = Header { kid: kid.map(String::from), ..Header::new(Algorithm::HS256) };
    jsonwebtoken::encode(&header, &claims(changes), &EncodingKey::from_secret(secret.as_bytes()).unwrap()).unwrap()
}

async fn refusal(verifier: &Verifier, token: &str) -> String {
    let status = verifier.verify(token).await.unwrap_err();
    assert_eq!(status.code(), Code::Unauthenticated);
    status.message().into()
}

#[tokio::test]
async fn a_token_names_its_caller_and_what_it_is_confined_to() {
    let changes = json!({"aud": ["other", "meno"], "context": "5b", "content": "seasons", "name": "ignored"});
    let caller = args().verifier().unwrap().verify(&signed(SECRET, None, &changes)).await.unwrap();
    let (context, content) = (Some("5b".into()), Some("seasons".into()));
    assert_eq!(caller, Caller { context, content, ..Caller::new("north", Role::Learner, "7") });
}

#[tokio::test]
async fn a_bad_claim_is_refused_by_name() {
    let (verifier, now) = (args().verifier().unwrap(), get_current_timestamp());
    for (changes, named) in [
        (json!({"exp": now - 60}), "expired"),
        (json!({"exp": null}), "\"exp\""),
        (json!({"nbf": now + 60}), "not valid yet"),
        (json!({"aud": "other"}), "\"aud\""),
        (json!({"aud": null}), "\"aud\""),
        (json!({"tenant": null}), "\"tenant\""),
        (json!({"tenant": "north.*"}), "\"tenant\""),
        (json!({"role": "owner"}), "\"role\""),
        (json!({"sub": ""}), "\"sub\""),
        (json!({"context": ["5b"]}), "wrong type"),
    ] {
        let message = refusal(&verifier, &signed(SECRET, None, &changes)).await;
        assert!(message.contains(named), "{changes}: {message}");
    }
}

#[tokio::test]
async fn a_token_that_is_unsigned_or_signed_with_another_secret_is_refused() {
    let verifier = args().verifier().unwrap();
    let part = |json: Value| BASE64_URL_SAFE_NO_PAD.encode(json.to_string());
    let unsigned = format!("{}.{}.", part(json!({"alg": "none"})), part(claims(&json!({}))));
    assert!(refusal(&verifier, &unsigned).await.contains("not a JSON Web Token"));
    assert!(refusal(&verifier, &signed(SERVICE_SECRET, None, &json!({}))).await.contains("signature"));
}

#[tokio::test]
async fn only_the_services_secret_makes_a_service_and_only_briefly() {
    let (verifier, service) = (args().verifier().unwrap(), Caller::new("default", Role::Service, "session"));
    let sign =
        |seconds| args().service_secret().unwrap().unwrap().sign(&service, Duration::from_secs(seconds)).unwrap();
    assert_eq!(verifier.verify(&sign(60)).await.unwrap(), service);
    for token in [
        sign(3_600),
        signed(SECRET, None, &json!({"role": "service"})),
        signed(SECRET, Some(SERVICE_KEY_ID), &json!({"role": "service"})),
        signed(SERVICE_SECRET, Some(SERVICE_KEY_ID), &json!({"role": "admin"})),
    ] {
        refusal(&verifier, &token).await;
    }
}

#[test]
fn unsafe_settings_are_refused() {
    let error = |args: AuthArgs| args.verifier().err().unwrap();
    assert!(matches!(error(AuthArgs { auth_secret: Some("short".into()), ..args() }), AuthError::ShortSecret(_)));
    assert!(matches!(error(AuthArgs { service_secret: Some(SECRET.into()), ..args() }), AuthError::SharedSecret));
    let plain = "http://keys.invalid/jwks".parse().ok();
    assert!(matches!(error(AuthArgs { auth_jwks_url: plain, ..args() }), AuthError::PlainJwks));
}

struct Signer(&'static str, rcgen::KeyPair);

impl Signer {
    fn new(kid: &'static str) -> Self {
        Self(kid, rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256).unwrap())
    }

    fn jwk(&self) -> Value {
        let (x, y) = self.1.public_key_raw()[1..].split_at(32);
        let [x, y] = [x, y].map(|coordinate| BASE64_URL_SAFE_NO_PAD.encode(coordinate));
        json!({"kty": "EC", "crv": "P-256", "use": "sig", "kid": self.0, "x": x, "y": y})
    }

    fn sign(&self, changes: &Value) -> String {
        let header = Header { kid: Some(self.0.into()), ..Header::new(Algorithm::ES256) };
        jsonwebtoken::encode(&header, &claims(changes), &EncodingKey::from_ec_der(self.1.serialized_der())).unwrap()
    }
}

async fn after_the_interval() {
    tokio::time::pause();
    tokio::time::advance(Duration::from_secs(6)).await;
    tokio::time::resume();
}

#[tokio::test]
async fn a_providers_keys_are_followed_as_they_change_and_kept_while_it_is_down() {
    let (old, new, issued) = (Signer::new("old"), Signer::new("new"), json!({"iss": "school"}));
    let published = Arc::new(Mutex::new(json!({"keys": [{"kty": "unheard-of"}, old.jwk()]})));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let auth_jwks_url = format!("http://{}/", listener.local_addr().unwrap()).parse().ok();
    let served = published.clone();
    let keys = axum::routing::get(async move || axum::Json(served.lock().unwrap().clone()));
    tokio::spawn(axum::serve(listener, axum::Router::new().route("/", keys)).into_future());
    let verifier =
        AuthArgs { auth_jwks_url, auth_issuer: Some("school".into()), ..AuthArgs::default() }.verifier().unwrap();

    assert_eq!(verifier.verify(&old.sign(&issued)).await.unwrap().subject, "7");
    assert!(refusal(&verifier, &old.sign(&json!({}))).await.contains("\"iss\""));
    assert!(refusal(&verifier, &old.sign(&json!({"iss": "other"}))).await.contains("issuer"));
    assert!(refusal(&verifier, &signed(SECRET, Some("old"), &issued)).await.contains("key that this server knows"));
    assert!(refusal(&verifier, &Signer::new("old").sign(&issued)).await.contains("signature"));

    *published.lock().unwrap() = json!({"keys": [new.jwk()]});
    after_the_interval().await;
    assert!(verifier.verify(&new.sign(&issued)).await.is_ok());
    refusal(&verifier, &old.sign(&issued)).await;

    *published.lock().unwrap() = json!("down for maintenance");
    after_the_interval().await;
    assert_eq!(verifier.verify(&old.sign(&issued)).await.unwrap_err().code(), Code::Unavailable);
    assert!(verifier.verify(&new.sign(&issued)).await.is_ok());
}
