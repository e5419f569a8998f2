//! Releases grades to their learners, all in one commit.

use meno_eventlog::Error;
use meno_proto::v1::event::Body;
use meno_proto::v1::{Assessment, GradeReleased, ReleaseGradesRequest, ReleaseGradesResponse};
use meno_runtime::{Caller, Reason};
use tonic::Status;

use super::{check_count, check_revision, graded};
use crate::Service;
use crate::store::{TRIES, append};

const MAX_GRADES: usize = 100;

impl Service {
    pub(crate) async fn release(
        &self,
        caller: &Caller,
        request: ReleaseGradesRequest,
    ) -> Result<ReleaseGradesResponse, Status> {
        let write = self.write(caller, &request.request_id, "ReleaseGrades", &request)?;
        let mut grades = request.grades;
        check_count("grades in one release", grades.len(), MAX_GRADES)?;
        // Two releases that overlap then lock their streams in the same order.
        grades.sort_by(|a, b| (&a.session_id, a.expected_revision).cmp(&(&b.session_id, b.expected_revision)));
        grades.dedup();
        if grades.chunk_by(|a, b| a.session_id == b.session_id).any(|same| same.len() > 1) {
            return Err(Reason::InvalidField.field("grades", "names two revisions of one session"));
        }
        let first = grades.first().ok_or_else(|| Reason::InvalidField.field("grades", "is required"))?;

        for _ in 0..TRIES {
            let mut records = Vec::new();
            for grade in &grades {
                records.push(self.known(caller, &grade.session_id).await?);
            }
            if self.earlier(&write).await?.is_some() {
                return Ok(ReleaseGradesResponse {});
            }
            let (mut commit, envelope) = (write.commit(&first.session_id, 0), write.envelope());
            for (record, grade) in records.iter_mut().zip(&grades) {
                let newest = &graded(caller, record)?.assessment;
                check_revision(newest, grade.expected_revision)?;
                if !newest.released {
                    let assessment = Some(Assessment { released: true, ..newest.clone() });
                    commit =
                        append(commit, record, &envelope, vec![Body::GradeReleased(GradeReleased { assessment })])?;
                }
            }
            if self.store.write(commit).await? {
                return Ok(ReleaseGradesResponse {});
            }
        }
        Err(Error::Conflict.into())
    }
}
