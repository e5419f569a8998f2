//! Reports, read from the tables that each grade writes.

mod export;
mod gradebook;
mod items;
mod mastery;
mod misconceptions;
mod rebuild;

use meno_eventlog::Sql;
use meno_proto::v1::{SessionFilter, Sittings};
use meno_runtime::page::Tokens;
use meno_runtime::{Caller, Reason};
use tonic::Status;

use crate::Service;
use crate::store::Scope;

/// The graded sessions that count in a report.
struct Class {
    scope: Scope,
    sittings: Sittings,
    released_only: bool,
}

impl Service {
    fn class(&self, caller: &Caller, filter: Option<&SessionFilter>, sittings: i32) -> Result<Class, Status> {
        let unknown = |_| Reason::InvalidField.field("sittings", "must be first, latest, best or all");
        let sittings = Sittings::try_from(sittings).map_err(unknown)?;
        Ok(Class { scope: Scope::new(caller, filter, &self.limits)?, sittings, released_only: !caller.is_staff() })
    }
}

impl Class {
    /// Adds a `WHERE` clause to a query whose table of grades is named `g`.
    fn filter(&self, query: Sql) -> Sql {
        let query = self.scope.filter(query).text("AND NOT g.preview");
        let query = if self.released_only { query.text("AND g.ever_released") } else { query };
        // The condition under which another sitting, `o`, counts in place of `g`.
        let rival = match self.sittings {
            Sittings::All => return query,
            Sittings::First | Sittings::Unspecified => "o.sitting < g.sitting",
            Sittings::Latest if self.released_only => "o.ever_released AND o.sitting > g.sitting",
            Sittings::Latest => "o.sitting > g.sitting",
            Sittings::Best if self.released_only => {
                "o.ever_released AND (COALESCE(o.released_score, -1), g.sitting) > (COALESCE(g.released_score, -1), o.sitting)"
            }
            Sittings::Best => "(COALESCE(o.score, -1), g.sitting) > (COALESCE(g.score, -1), o.sitting)",
        };
        let no_rival =
            "AND NOT EXISTS (SELECT 1 FROM grades o WHERE o.tenant = g.tenant AND o.content_id = g.content_id
            AND o.context_id = g.context_id AND o.learner_id = g.learner_id AND NOT o.preview AND";
        query.text(no_rival).text(rival).text(")")
    }

    fn tokens(&self, report: &str) -> Tokens {
        self.scope.tokens(&format!("{report} {:?}", self.sittings))
    }
}
