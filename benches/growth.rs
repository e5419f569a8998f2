//! A turn's cost on PostgreSQL and NATS at the usual size and at ten times it, and memory through a soak. It runs
//! `meno bench`, takes about 20 minutes, and writes about 10 GB.

use std::fs;

use anyhow::{Context, ensure};
use meno_harness::{Meno, Nats, Postgres, lesson, meno};
use serde_json::Value;
use tempfile::TempDir;

const SOAK_MINUTES: usize = 15;
/// Light enough that a median shows a turn's own cost, and not a queue's.
const STEADY: &str = "--rate 500 --seconds 10";

struct Rig {
    server: Meno,
    folder: TempDir,
    sessions: f64,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let (postgres, nats, folder) = (Postgres::start_syncing().await, Nats::start().await, TempDir::new()?);
    let stores = ["--database-url", &postgres.url(), "--nats-url", &nats.url(), "--max-turns", "5000"];
    let mut rig = Rig { server: Meno::serve(meno(folder.path()), &stores).await, folder, sessions: 0.0 };
    for chunks in [150, 1_500] {
        fs::write(rig.folder.path().join(format!("{chunks}.md")), lesson(chunks))?;
    }

    rig.fill_to(10_000.0)?;
    rig.report("10,000 sessions", STEADY)?;
    let half = format!("--rate {:.0}", rig.report("10,000 sessions, at the peak", "--seconds 10")? / 2.0);
    rig.report("half of that rate", &format!("{half} --seconds 20"))?;
    rig.report("sessions of six turns, at the peak", "--rounds 1 --seconds 10")?;
    rig.report("Practice, at the peak", "--mode practice --seconds 10")?;
    rig.report("320 learners", &format!("{STEADY} --learners 320"))?;
    rig.report("320 learners, at the peak", "--seconds 10 --learners 320")?;
    rig.report("a lesson of 150 chunks", &format!("{STEADY} --file 150.md"))?;
    rig.report("a lesson of 1,500 chunks", &format!("{STEADY} --file 1500.md"))?;
    rig.report("a session of 200 turns", "--file 1500.md --learners 1 --rate 100 --seconds 2")?;
    rig.report("a session of 2,000 turns", "--file 1500.md --learners 1 --rate 100 --seconds 20")?;

    for minute in 1..=SOAK_MINUTES {
        rig.report(&format!("soak, minute {minute}"), &format!("{half} --seconds 60"))?;
    }
    rig.fill_to(100_000.0)?;
    let stored = format!("{:.0} sessions", rig.sessions);
    rig.report(&stored, STEADY)?;
    rig.report(&format!("{stored}, at the peak"), "--seconds 10")?;
    Ok(())
}

impl Rig {
    fn fill_to(&mut self, sessions: f64) -> anyhow::Result<()> {
        while self.sessions < sessions {
            self.bench("--rounds 1 --seconds 5")?;
        }
        Ok(())
    }

    /// Returns the turns per second.
    fn report(&mut self, what: &str, args: &str) -> anyhow::Result<f64> {
        let figures = self.bench(args)?;
        let [rate, p50, p99, lag] =
            ["turns_per_second", "p50_ms", "p99_ms", "grading_lag_ms"].map(|name| figure(&figures, name));
        let megabytes = self.server.process.resident_megabytes();
        println!(
            "{what}: {rate:.0} turns/s, median {p50} ms, p99 {p99} ms, grading {lag:.0} ms behind, {megabytes:.0} MB"
        );
        Ok(rate)
    }

    fn bench(&mut self, args: &str) -> anyhow::Result<Value> {
        let mut command = meno(self.folder.path());
        command.current_dir(&self.folder).args(["bench", "--json", "--server", &self.server.url()]);
        let output = command.args(args.split(' ')).output()?;
        let said = String::from_utf8_lossy(&output.stderr);
        let figures = serde_json::from_slice(&output.stdout).with_context(|| said.to_string())?;
        ensure!(figure(&figures, "errors") == 0.0, "{figures}: {said}");
        self.sessions += figure(&figures, "sessions");
        Ok(figures)
    }
}

fn figure(figures: &Value, name: &str) -> f64 {
    figures.get(name).and_then(Value::as_f64).unwrap_or(f64::NAN)
}
