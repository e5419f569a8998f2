//! Each way of logging in to NATS, and what a check says when it fails.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::time::Duration;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use meno_eventlog::{Bus, Envelope, NatsBus, NatsOptions, NatsProblem};
use meno_harness::{Certificates, Nats, free_port};
use rcgen::{KeyPair, PKCS_ED25519, SigningKey};
use serde_json::{Value, json};
use tempfile::TempDir;

async fn assert_publishes(url: &str, options: &NatsOptions) {
    NatsBus::check(url, options).await.unwrap();
    let bus = NatsBus::connect_with(url, Duration::from_hours(1), options).await.unwrap();
    bus.connected().await.unwrap();
    let (tenant, source, stream_id, kind) = ("default".into(), "meno/session".into(), "s".into(), "turn_taken".into());
    bus.publish(&Envelope { tenant, source, stream_id, sequence: 1, kind, encoded: Vec::new() }).await.unwrap();
}

async fn problem(url: &str) -> NatsProblem {
    NatsBus::check(url, &NatsOptions::default()).await.unwrap_err()
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[tokio::test]
async fn a_password_or_a_token_comes_from_the_url() {
    for (args, login) in [(&["--user", "meno", "--pass", "p@ss"][..], "meno:p%40ss"), (&["--auth", "t/ken"], "t%2Fken")]
    {
        let nats = Nats::start_with(args).await;
        assert_publishes(&nats.url().replace("//", &format!("//{login}@")), &NatsOptions::default()).await;
        assert_eq!(problem(&nats.url().replace("//", &format!("//{login}x@"))).await, NatsProblem::Credentials);
        assert_eq!(problem(&nats.url()).await, NatsProblem::Credentials);
    }
}

#[tokio::test]
async fn a_check_says_what_is_wrong_with_nats_and_makes_no_stream() {
    assert!(matches!(problem("ftp://127.0.0.1").await, NatsProblem::Url(_)));
    assert!(matches!(problem(&format!("nats://127.0.0.1:{}", free_port())).await, NatsProblem::Unreachable(_)));
    assert_eq!(problem(&Nats::start_with(&["-js=false"]).await.url()).await, NatsProblem::NoJetStream);

    let nats = Nats::start().await;
    let missing = NatsOptions { ca: Some(nats.folder().join("missing.pem")), ..NatsOptions::default() };
    assert!(matches!(NatsBus::check(&nats.url(), &missing).await, Err(NatsProblem::File { .. })));
    NatsBus::check(&nats.url(), &NatsOptions::default()).await.unwrap();
    let jetstream = async_nats::jetstream::new(async_nats::connect(nats.url()).await.unwrap());
    assert!(jetstream.get_stream("MENO_EVENTS").await.is_err());
}

#[tokio::test]
async fn mutual_tls_needs_both_sides_to_be_trusted() {
    let (ours, theirs) = (Certificates::generate(), Certificates::generate());
    let (certificate, key) = (text(&ours.server.certificate), text(&ours.server.key));
    let nats =
        Nats::start_with(&["--tlsverify", "--tlscert", certificate, "--tlskey", key, "--tlscacert", text(&ours.ca)])
            .await;
    let options = |trusted: &Certificates, own: Option<&Certificates>| NatsOptions {
        ca: Some(trusted.ca.clone()),
        client_certificate: own.map(|own| (own.client.certificate.clone(), own.client.key.clone())),
        credentials: None,
    };
    assert_publishes(&nats.url(), &options(&ours, Some(&ours))).await;

    let plain = Nats::start().await;
    for (url, options) in [
        (nats.url(), options(&theirs, Some(&ours))),
        (nats.url(), options(&ours, Some(&theirs))),
        (nats.url(), options(&ours, None)),
        (plain.url(), options(&ours, None)),
    ] {
        let checked = NatsBus::check(&url, &options).await;
        assert!(matches!(checked, Err(NatsProblem::Tls(_))), "{checked:?} for {options:?}");
    }
}

#[tokio::test]
async fn a_credentials_file_logs_in_to_an_operators_server() {
    let [operator, system, account, stranger, user] = b"OAAAU".map(Nkey::generate);
    let unlimited = |names: &[&str]| names.iter().map(|name| (*name, -1)).collect::<Value>();
    let limits = unlimited(&["subs", "data", "payload", "conn", "mem_storage", "disk_storage", "streams", "consumer"]);
    let mut config = format!("operator: {}\n", operator.issue(&operator, "operator", json!({})));
    writeln!(config, "system_account: {}\nresolver: MEMORY\nresolver_preload: {{", system.public()).unwrap();
    for (key, claims) in [(&system, json!({})), (&account, json!({ "limits": limits }))] {
        writeln!(config, "{}: {}", key.public(), operator.issue(key, "account", claims)).unwrap();
    }
    let folder = TempDir::new().unwrap();
    let write = |name: &str, text: String| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    };
    let nats = Nats::start_with(&["-c", text(&write("nats.conf", config + "}\n"))]).await;

    let issued_by = |account: &Nkey| {
        let jwt = account.issue(&user, "user", unlimited(&["subs", "data", "payload"]));
        let block = |name, body| format!("-----BEGIN {name}-----\n{body}\n------END {name}------\n\n");
        let file = write("user.creds", block("NATS USER JWT", jwt) + &block("USER NKEY SEED", user.seed()));
        NatsOptions { credentials: Some(file), ..NatsOptions::default() }
    };
    assert_publishes(&nats.url(), &issued_by(&account)).await;
    assert_eq!(NatsBus::check(&nats.url(), &issued_by(&stranger)).await, Err(NatsProblem::Credentials));
}

/// An Ed25519 key as NATS spells it. The first letter says whose it is.
struct Nkey {
    letter: u8,
    pair: KeyPair,
}

impl Nkey {
    fn generate(letter: u8) -> Self {
        Self { letter: letter - b'A', pair: KeyPair::generate_for(&PKCS_ED25519).unwrap() }
    }

    fn public(&self) -> String {
        spell(&[&[self.letter << 3], self.pair.public_key_raw()].concat())
    }

    fn seed(&self) -> String {
        let prefix = [(b'S' - b'A') << 3 | self.letter >> 2, self.letter << 6];
        spell(&[&prefix, &self.pair.serialize_der()[16..48]].concat())
    }

    fn issue(&self, subject: &Self, kind: &str, mut claims: Value) -> String {
        (claims["type"], claims["version"]) = (kind.into(), 2.into());
        let header = json!({ "typ": "JWT", "alg": "ed25519-nkey" });
        let body = json!({ "iss": self.public(), "sub": subject.public(), "iat": 1, "nats": claims });
        let signed = [header, body].map(|part| BASE64_URL_SAFE_NO_PAD.encode(part.to_string())).join(".");
        format!("{signed}.{}", BASE64_URL_SAFE_NO_PAD.encode(self.pair.sign(signed.as_bytes()).unwrap()))
    }
}

/// In base 32, with a CRC-16 at the end.
fn spell(bytes: &[u8]) -> String {
    let bits =
        |bytes: &[u8]| bytes.iter().flat_map(|byte| (0..8).rev().map(move |at| byte >> at & 1)).collect::<Vec<_>>();
    let crc = bits(bytes).into_iter().fold(0u16, |crc, bit| (crc << 1) ^ (((crc >> 15) ^ u16::from(bit)) * 0x1021));
    let digit = |bits: &[u8]| (0..5).fold(0, |digit, at| digit * 2 + usize::from(bits.get(at) == Some(&1)));
    let letter = |bits| char::from(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[digit(bits)]);
    bits(&[bytes, &crc.to_le_bytes()].concat()).chunks(5).map(letter).collect()
}
