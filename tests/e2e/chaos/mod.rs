//! The fault suite: learners work on eight processes while faults strike, and then every invariant is checked.
//!
//! `schedule` says what goes wrong and `inflict` does it to a `cluster`. Each `pupil` writes what it was told into a
//! `history`, `run` adds what the stores hold at the end, and `check` judges that alone.

mod check;
mod cluster;
mod counts;
mod course;
mod dice;
mod history;
mod inflict;
mod platform;
mod pupil;
mod replica;
mod rollout;
mod run;
mod schedule;
mod stores;

use std::collections::BTreeSet;
use std::time::UNIX_EPOCH;

use sqlx::{Connection, Executor, PgConnection};

use self::check::{Rule, check};
use self::cluster::Cluster;
use self::counts::Counts;
use self::history::History;
use self::inflict::inflict;
use self::platform::Retry;
use self::run::{Load, shut_down};
use self::schedule::{PACK_SIZE, schedule};

const VIOLATIONS_SHOWN: usize = 40;

#[tokio::test(flavor = "multi_thread")]
async fn every_kind_of_fault_breaks_no_invariant() {
    survive(setting("MENO_FAULT_SEED").unwrap_or(1), PACK_SIZE).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "make test-faults"]
async fn two_hundred_faults_break_no_invariant() {
    let seed = setting("MENO_FAULT_SEED").unwrap_or_else(|| UNIX_EPOCH.elapsed().unwrap().as_secs());
    survive(seed, setting("MENO_FAULTS").unwrap_or(200)).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn an_outbox_that_drops_events_is_caught_and_each_one_is_named() {
    let cluster = Cluster::start().await;
    let sabotage = "
        CREATE TABLE public.dropped (LIKE meno_session.outbox);
        CREATE FUNCTION public.drop_row() RETURNS trigger LANGUAGE plpgsql AS
            'BEGIN INSERT INTO public.dropped VALUES (NEW.*); RETURN NULL; END';
        CREATE TRIGGER lossy BEFORE INSERT ON meno_session.outbox
            FOR EACH ROW WHEN (NEW.position % 10 = 0) EXECUTE FUNCTION public.drop_row()";
    PgConnection::connect(&cluster.database_url).await.unwrap().execute(sabotage).await.unwrap();

    let history = Load::BRISK.during(&cluster, async |_| ()).await;
    let dropped = stores::ids(&cluster.database_url, "public.dropped").await;
    let named: BTreeSet<_> = check(&history).into_iter().map(|violation| (violation.rule, violation.about)).collect();
    assert!(!dropped.is_empty());
    assert_eq!(named, dropped.into_iter().map(|id| (Rule::ReachesTheBus, id)).collect());
}

fn setting<T: std::str::FromStr>(name: &str) -> Option<T> {
    std::env::var(name).ok().map(|text| text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number")))
}

async fn survive(seed: u64, faults: usize) {
    println!("MENO_FAULT_SEED={seed} MENO_FAULTS={faults}");
    let cluster = Cluster::start().await;
    let load = Load { seed, pace: 150..550, retry: Retry::UnavailableOrUnanswered, port: |ports| ports.proxied };
    let history =
        load.during(&cluster, async |history| inflict(&cluster, &schedule(seed, faults), history).await).await;
    assert_sound(cluster, history).await;
}

async fn assert_sound(cluster: Cluster, mut history: History) {
    let logs = shut_down(cluster, &mut history).await;
    let violations = check(&history);
    println!("{}{:>7} violations", Counts(&history), violations.len());
    let shown: Vec<_> = violations.iter().take(VIOLATIONS_SHOWN).map(ToString::to_string).collect();
    assert!(shown.is_empty(), "{}\nThe logs are in {}", shown.join("\n"), logs.keep().display());
}
