//! Writes the commits that are waiting as one transaction, so that they share its round trips and its sync.
//!
//! Nothing waits for company: a group is whatever arrived while the one before was being written. If a group is
//! refused, each of its commits goes again by itself, so one commit's fault is never another's.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use futures::future::join_all;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};
use tokio::time::timeout;

use crate::database::{Kind, bounded};
use crate::step::{self, Company};
use crate::{Commit, Database, Error};

const MOST_IN_A_GROUP: usize = 128;
/// Any more wait for room, within their time limit.
const MOST_WAITING: usize = 1_024;
/// A group that takes longer no longer holds up the next, if the database can write both.
const RIGHT_OF_WAY: Duration = Duration::from_millis(20);
const POSTGRES_LANES: usize = 4;

#[derive(Debug, Clone)]
pub(crate) struct Committer(mpsc::Sender<Pending>);

#[derive(Debug)]
struct Pending {
    commit: Commit,
    reply: oneshot::Sender<Result<(), Error>>,
}

impl Committer {
    /// Its task ends once every copy has been dropped.
    pub(crate) fn start(database: Database) -> Self {
        let (sender, waiting) = mpsc::channel(MOST_WAITING);
        tokio::spawn(gather(database, waiting));
        Self(sender)
    }

    /// If this is dropped, the commit may or may not be written.
    pub(crate) async fn write(&self, commit: Commit) -> Result<(), Error> {
        let (reply, outcome) = oneshot::channel();
        bounded(async {
            self.0.send(Pending { commit, reply }).await.map_err(|_| sqlx::Error::WorkerCrashed)?;
            outcome.await.map_err(|_| sqlx::Error::WorkerCrashed)?
        })
        .await
    }
}

async fn gather(database: Database, mut waiting: mpsc::Receiver<Pending>) {
    let lanes = Arc::new(Semaphore::new(if database.kind() == Kind::Sqlite { 1 } else { POSTGRES_LANES }));
    while let Ok(lane) = lanes.clone().acquire_owned().await {
        let mut group = Vec::new();
        if waiting.recv_many(&mut group, MOST_IN_A_GROUP).await == 0 {
            return;
        }
        group.retain(|pending| !pending.reply.is_closed());
        if !group.is_empty() {
            timeout(RIGHT_OF_WAY, tokio::spawn(write_group(database.clone(), group, lane))).await.ok();
        }
    }
}

async fn write_group(database: Database, group: Vec<Pending>, lane: OwnedSemaphorePermit) {
    let commits: Vec<_> = group.iter().map(|pending| &pending.commit).collect();
    let written = transact(&database, &commits, Company::Shared).await;
    drop(lane);
    match written {
        Err(error) if error.stored_nothing() && (group.len() > 1 || !matches!(error, Error::Conflict)) => {
            join_all(group.into_iter().map(|pending| write_alone(&database, pending))).await;
        }
        written => {
            for pending in group {
                pending.reply.send(written.as_ref().copied().map_err(copy)).ok();
            }
        }
    }
}

async fn write_alone(database: &Database, Pending { commit, reply }: Pending) {
    reply.send(transact(database, &[&commit], Company::Alone).await).ok();
}

async fn transact(database: &Database, commits: &[&Commit], company: Company) -> Result<(), Error> {
    let steps: Vec<_> = commits.iter().map(|commit| &commit.steps).collect();
    let mut statements = step::statements(&steps, database.kind(), company);
    statements.extend(commits.iter().flat_map(|commit| commit.statements.iter().cloned()));
    database.transact(statements).await
}

fn copy(error: &Error) -> Error {
    match error {
        Error::Conflict => Error::Conflict,
        failure => Error::Unavailable(io::Error::other(failure.to_string()).into()),
    }
}
