//! The judged examples that the judge learns from: the author's, and those that overrides have made.

use meno_eventlog::Sql;
use meno_proto::v1::{ExampleRef, Expectation, JudgedExample, Rubric};
use meno_runtime::Reason;
use tonic::Status;

use crate::Service;
use crate::grade::Transcript;
use crate::peers::{Content, is_lasting};
use crate::store::{narrow, text};

/// Of those that overrides made for one objective, the newest sessions' are used.
const MOST_EXAMPLES: u32 = 40;

impl Service {
    /// The transcript's rubric with its examples, and the references of those that came from overrides.
    pub(super) async fn with_examples(
        &self,
        tenant: &str,
        transcript: &Transcript,
        content: &Content,
    ) -> Result<(Rubric, Vec<ExampleRef>), Status> {
        let mut rubric = transcript.rubric.clone();
        let authored = content.rubric.iter().flat_map(|rubric| &rubric.criteria).flat_map(|one| &one.expectations);
        for source in authored {
            if let Some(expectation) = expectation(&mut rubric, &source.key_id) {
                expectation.examples.clone_from(&source.examples);
            }
        }

        let mut used = Vec::new();
        let references = self.example_refs(tenant, &transcript.session.content_id, &rubric).await?;
        for of_session in references.chunk_by(|a, b| a.session_id == b.session_id) {
            let Some(first) = of_session.first() else { continue };
            let source = match self.transcript(tenant, &first.session_id).await {
                Err(status) if Reason::SessionNotFound.caused(&status) || is_lasting(&status) => continue,
                source => source?,
            };
            for reference in of_session {
                let turn = source.turns.iter().find(|turn| turn.sequence == reference.sequence);
                if let Some((turn, expectation)) = turn.zip(expectation(&mut rubric, &reference.key_id)) {
                    expectation.examples.push(JudgedExample { text: turn.text.clone(), verdict: reference.verdict });
                    used.push(reference.clone());
                }
            }
        }
        Ok((rubric, used))
    }

    async fn example_refs(&self, tenant: &str, content_id: &str, rubric: &Rubric) -> Result<Vec<ExampleRef>, Status> {
        let expectations = rubric.criteria.iter().flat_map(|criterion| &criterion.expectations);
        let keys: Vec<_> = expectations.map(|one| one.key_id.as_bytes().into()).collect();
        if keys.is_empty() {
            return Ok(Vec::new());
        }
        let query = Sql::new(
            "SELECT session_id, sequence, key_id, verdict FROM examples WHERE tenant = $1 AND content_id = $2",
        );
        let query = query
            .bind(tenant)
            .bind(content_id)
            .push_list("AND key_id IN", keys)
            .push("ORDER BY session_id DESC, sequence, key_id LIMIT", MOST_EXAMPLES);
        let rows: Vec<(String, i64, Vec<u8>, i64)> = self.store.database().fetch(query).await?;
        let reference = |(session_id, sequence, key_id, verdict): (String, i64, Vec<u8>, i64)| ExampleRef {
            session_id,
            sequence: narrow(sequence),
            key_id: text(&key_id),
            verdict: i32::try_from(verdict).unwrap_or_default(),
        };
        Ok(rows.into_iter().map(reference).collect())
    }
}

fn expectation<'a>(rubric: &'a mut Rubric, key_id: &str) -> Option<&'a mut Expectation> {
    rubric.criteria.iter_mut().flat_map(|criterion| &mut criterion.expectations).find(|one| one.key_id == key_id)
}
