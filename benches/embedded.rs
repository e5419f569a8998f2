//! Start-up time, memory and turn latency of one process on SQLite. Run it with `make bench`.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Context;
use meno_harness::{Client, Learner, Process, free_port, judge_args, meno, new_id};
use meno_proto::v1::{ListSessionsRequest, Status};
use tempfile::TempDir;

const STARTS: usize = 10;
const TURNS: usize = 3_000;
const SYNCS: usize = 500;
/// About what a turn adds to the write-ahead log.
const SYNC_BYTES: usize = 32 << 10;

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let mut starts = Vec::new();
    for _ in 0..STARTS {
        starts.push(start(&TempDir::new()?).await?.2);
    }
    report("ready, on a new data folder", starts);

    let folder = TempDir::new()?;
    let (server, client, _) = start(&folder).await?;
    tokio::time::sleep(Duration::from_secs(5)).await;
    println!("memory, idle: {:.1} MB", server.resident_megabytes());

    client.publish("ice", include_str!("../examples/lessons/why-ice-floats.md")).await;
    report("turn", turns(&client).await);
    report("one write and sync on this disk", syncs(&folder)?);
    println!("memory, after {TURNS} turns: {:.1} MB", server.resident_megabytes());

    let (times, megabytes) = exams(&client, &server).await?;
    report("exam turn", times);
    println!("memory, the most after any exam turn: {megabytes:.0} MB");
    Ok(())
}

/// Ready means that a call that reads the database is answered.
async fn start(folder: &TempDir) -> anyhow::Result<(Process, Client, Duration)> {
    let address = format!("127.0.0.1:{}", free_port());
    let judge = judge_args();
    let (client, started) = (Client::new(&format!("http://{address}")), Instant::now());
    let server = Process::spawn(meno(folder.path()).args(["serve", "--listen", &address]).args(judge));
    while client.sessions().list_sessions(ListSessionsRequest::default()).await.is_err() {
        anyhow::ensure!(started.elapsed() < meno_harness::PATIENCE, "the server did not start: {}", server.output());
        tokio::time::sleep(Duration::from_millis(1)).await;
    }
    Ok((server, client, started.elapsed()))
}

/// One learner after another, with the relay and grading running behind them.
async fn turns(client: &Client) -> Vec<Duration> {
    let mut times = Vec::new();
    while times.len() < TURNS {
        let mut learner = Learner::start(client, Learner::request(&new_id(), "ice")).await;
        for text in ["A", "can I have a hint?", "I think it's the second one"].iter().cycle() {
            let sent = Instant::now();
            learner.say(text).await;
            times.push(sent.elapsed());
            if learner.session.status() != Status::Active {
                break;
            }
        }
    }
    times
}

/// The tests' learners, one after another, with grading behind them. The judge remembers what it has read, so only the
/// first turn with each answer is timed.
async fn exams(client: &Client, server: &Process) -> anyhow::Result<(Vec<Duration>, f64)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/e2e/exams");
    let (mut times, mut megabytes, mut said) = (Vec::new(), 0.0_f64, HashSet::new());
    for name in ["seasons", "price-controls", "food-chains"] {
        let exam: serde_json::Value = serde_json::from_slice(&fs::read(folder.join(format!("{name}.json")))?)?;
        let objective = exam.get("content").and_then(|path| path.as_str()).context("an exam names its objective")?;
        client.publish_file(&format!("{name}.yaml"), fs::read(folder.join(objective))?).await;
        for script in exam.get("learners").and_then(|all| all.as_object()).context("an exam has learners")?.values() {
            let mut learner = Learner::start(client, Learner::request(&new_id(), name)).await;
            let lines = script.get("says").and_then(|lines| lines.as_array()).into_iter().flatten();
            for (index, line) in lines.filter_map(|line| line.as_str()).enumerate() {
                let Some(prompt) = learner.session.prompt.clone() else { break };
                let (line, sent) = (line.replace("{prompt}", &prompt.text), Instant::now());
                learner.say(&line).await;
                times.extend((index > 0 && said.insert(line)).then(|| sent.elapsed()));
                megabytes = megabytes.max(server.resident_megabytes());
            }
            learner.close().await;
        }
    }
    Ok((times, megabytes))
}

fn syncs(folder: &TempDir) -> anyhow::Result<Vec<Duration>> {
    let (mut file, bytes) = (File::create(folder.path().join("sync"))?, vec![1; SYNC_BYTES]);
    let sync = |_| {
        let started = Instant::now();
        std::io::Seek::rewind(&mut file)?;
        file.write_all(&bytes)?;
        file.sync_all()?;
        Ok(started.elapsed())
    };
    (0..SYNCS).map(sync).collect()
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort_unstable();
    let at = |percent: usize| times.get(times.len() * percent / 100).map_or(f64::NAN, |time| time.as_secs_f64() * 1e3);
    println!("{what}: median {:.2} ms, p95 {:.2} ms, p99 {:.2} ms, of {}", at(50), at(95), at(99), times.len());
}
