//! Works grades out again, as a stored job.
//!
//! A job has no cursor. It looks for the grades that it covers and has no result for, and writes each result in the
//! commit that makes its revision. So it resumes after a crash, and also takes in sessions that end after it.

mod compare;
mod jobs;
mod plan;
mod prune;
mod rejudge;
mod run;

use std::sync::Arc;
use std::time::Duration;

use meno_eventlog::Sql;
use meno_proto::v1::{Regrade, SessionRef};
use meno_runtime::{Tasks, now_ms};

use crate::Service;
use crate::store::Lane;

const POLL_INTERVAL: Duration = Duration::from_secs(1);
const PARALLEL_CONTENTS: usize = 2;

pub fn start(service: &Arc<Service>, background: &Tasks) {
    background.spawn_until_stopped(prune::forever(service.store.database().clone()));
    let lane = Lane::new("regrade", PARALLEL_CONTENTS, service.store.database(), background);
    let service = Arc::clone(service);
    background.spawn_until_stopped(async move {
        loop {
            let due = Sql::new("SELECT DISTINCT tenant, content_id FROM regrades WHERE due_ms <= $1 LIMIT 1000");
            // The sweep reports a database that is down.
            let due: Vec<(String, String)> =
                service.store.database().fetch(due.bind(now_ms())).await.unwrap_or_default();
            for (tenant, content_id) in due {
                lane.offer(&tenant, &content_id, Arc::clone(&service).run_due(tenant.clone(), content_id.clone()));
            }
            tokio::time::timeout(POLL_INTERVAL, service.regrade_started.notified()).await.ok();
        }
    });
}

/// Goes in the commit of a session's first grade, to make due the regrades that cover it.
pub fn wake(tenant: &str, session: &SessionRef) -> Sql {
    let wake = Sql::new(
        "UPDATE regrades SET due_ms = 0, wakes = wakes + 1
         WHERE tenant = $1 AND content_id = $2 AND standing AND content_version >= $3
         AND (context_id IS NULL OR context_id = $4)",
    );
    wake.bind(tenant).bind(&session.content_id).bind(session.content_version).bind(session.context_id.as_bytes())
}

/// Adds `FROM` and `WHERE` for the grades that a regrade covers, and has no result for yet.
fn remaining(select: &'static str, tenant: &str, regrade: &Regrade) -> Sql {
    let plan = regrade.plan.clone().unwrap_or_default();
    let filter = plan.filter.unwrap_or_default();
    let query = (Sql::new(select).push("FROM grades g WHERE g.tenant =", tenant))
        .push("AND g.content_id =", filter.content_id)
        .push("AND g.content_version <=", plan.content_version)
        .push_some("AND g.context_id =", filter.context_id.map(String::into_bytes))
        .text("AND NOT EXISTS (SELECT 1 FROM regrade_results r WHERE r.tenant = g.tenant")
        .push("AND r.regrade_id =", &regrade.regrade_id)
        .text("AND r.session_id = g.session_id)");
    if plan.session_id.is_empty() {
        query.text("AND NOT g.preview")
    } else {
        query.push("AND g.session_id =", plan.session_id)
    }
}
