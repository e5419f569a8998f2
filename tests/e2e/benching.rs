//! `meno bench` counts what really happened. How fast that was is for the benchmarks.

use std::path::PathBuf;
use std::process::Command;

use meno_harness::{Backend, Process, Published, Stack, eventually, free_port, meno};
use meno_proto::v1::{ListSessionsRequest, Session, Status};
use nix::sys::signal::Signal;
use serde_json::Value;

fn figures(command: &mut Command, args: &str) -> Value {
    let output = command.args(["bench", "--json"]).args(args.split(' ')).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[tokio::test]
async fn its_turns_are_stored_relayed_and_graded_in_every_mode() {
    let mut stack = Stack::new(Backend::Servers).await;
    let server = stack.serve(&[]).await;
    let (mut turns, mut ended) = (0, 0);
    for mode in ["teach --rounds 1", "practice", "proctor"] {
        let args = format!("--server {} --seconds 2 --learners 2 --mode {mode}", server.url());
        let figures = figures(&mut meno(stack.folder.path()), &args);
        assert_eq!((&figures["errors"], &figures["unsent_turns"]), (&0.into(), &0.into()), "{figures}");
        assert!(figures["turns_per_second"].as_f64() > Some(0.0), "{figures}");
        assert!(figures["p50_ms"].as_f64() <= figures["p99_ms"].as_f64(), "{figures}");
        assert!(figures["grading_lag_ms"].as_f64() <= figures["grading_lag_max_ms"].as_f64(), "{figures}");
        turns += figures["turns"].as_u64().unwrap();
        ended += figures["sessions"].as_u64().unwrap();
    }

    let (client, mut sessions, mut page_token) = (server.client(), Vec::<Session>::new(), String::new());
    loop {
        let request = ListSessionsRequest { page_token, ..ListSessionsRequest::default() };
        let page = client.sessions().list_sessions(request).await.unwrap().into_inner();
        sessions.extend(page.sessions);
        page_token = page.next_page_token;
        if page_token.is_empty() {
            break;
        }
    }
    assert_eq!(sessions.iter().filter(|session| session.status() != Status::Active).count() as u64, ended);
    let relayed = |all: &[Published]| all.iter().filter(|one| one.subject.contains(".turn_taken.")).count() as u64;
    assert_eq!(relayed(&stack.nats().published(|all| relayed(all) >= turns).await), turns);
}

#[test]
fn a_fixed_rate_accounts_for_every_turn_that_was_due_and_its_own_folder_is_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let figures = figures(&mut meno(folder.path()), "--seconds 2 --learners 4 --rate 10");
    assert_eq!(figures["turns"].as_u64().unwrap() + figures["unsent_turns"].as_u64().unwrap(), 20, "{figures}");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
}

#[tokio::test]
async fn its_own_folder_is_deleted_when_it_is_told_to_stop() {
    let folder = tempfile::tempdir().unwrap();
    let left = || std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<_>>();
    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let mut bench = Process::spawn(meno(folder.path()).args(["bench", "--seconds", "600", "--learners", "1"]));
        eventually("it has a folder", async || left().pop()).await;
        bench.signal(signal);
        assert!(!bench.exit().await.success());
        assert_eq!(left(), Vec::<PathBuf>::new());
    }
}

#[tokio::test]
async fn failed_turns_are_counted_and_named() {
    let stack = Stack::new(Backend::Embedded).await;
    let server = stack.serve(&["--max-turns", "1"]).await;
    let bench = |args: &[&str]| Process::spawn(stack.command().args(["bench", "--seconds", "3"]).args(args));
    let mut some = bench(&["--learners", "2", "--server", &server.url()]);
    assert!(some.exit().await.success());
    assert!(some.output().contains("--max-turns") && !some.output().contains("Errors    0"), "{}", some.output());

    let mut all = bench(&["--mode", "proctor", "--max-message-chars", "1"]);
    assert!(!all.exit().await.success() && all.output().contains("every turn failed"), "{}", all.output());
}

#[test]
fn a_setup_that_cannot_be_measured_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (args, named) in [
        (format!("--server 127.0.0.1:{}", free_port()), "127.0.0.1"),
        ("--database-url postgres://127.0.0.1:1/none".into(), "meno serve"),
        ("--rate 0".into(), "--rate"),
        ("--mode practice --rounds 2".into(), "--rounds"),
    ] {
        let output = meno(folder.path()).arg("bench").args(args.split(' ')).output().unwrap();
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(named), "{output:?}");
    }
}
