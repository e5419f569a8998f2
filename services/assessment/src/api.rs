//! `meno.v1.AssessmentService`.

use meno_proto::internal::v1::SessionName;
use meno_proto::v1::assessment_service_server::AssessmentService;
use meno_proto::v1::event::Body;
use meno_proto::v1::{Assessment, GetAssessmentRequest, GetAssessmentResponse};
use meno_runtime::{Caller, Reason, id, peer_failure};
use tonic::{Request, Response, Status};

use crate::grader::{Grader, stream};

pub struct AssessmentApi(pub Grader);

#[tonic::async_trait]
impl AssessmentService for AssessmentApi {
    async fn get_assessment(
        &self,
        request: Request<GetAssessmentRequest>,
    ) -> Result<Response<GetAssessmentResponse>, Status> {
        let (caller, GetAssessmentRequest { session_id }) = Caller::of(request)?;
        id::check_session(&session_id)?;
        let session = SessionName { tenant_id: caller.tenant, session_id };
        match self.newest(&session).await? {
            Some(assessment) => Ok(Response::new(GetAssessmentResponse { assessment: Some(assessment) })),
            None => Err(self.why_not(&session).await?),
        }
    }
}

impl AssessmentApi {
    async fn newest(&self, session: &SessionName) -> Result<Option<Assessment>, Status> {
        let (stream, mut after, mut newest) = (stream(session), 0, None);
        loop {
            let page = self.0.log.read(&stream, after, u32::MAX).await?;
            for event in page.events {
                after = event.sequence;
                newest = match event.body {
                    Some(Body::GradeRecorded(recorded)) => recorded.assessment,
                    Some(Body::GradeReleased(released)) => released.assessment,
                    _ => return Err(Reason::NewerData.status("a newer version of Meno wrote this grade; try again")),
                };
            }
            if !page.more {
                return Ok(newest);
            }
        }
    }

    async fn why_not(&self, session: &SessionName) -> Result<Status, Status> {
        if let Some(cause) = self.0.failure(session).await? {
            return Ok(Reason::GradeFailed.status(format!("the session could not be graded: {cause}")));
        }
        match self.0.sessions.has_ended(session).await {
            Ok(true) => Ok(Reason::GradePending.status("the session has ended, and its grade is still to come")),
            Ok(false) => Ok(Reason::SessionOpen.status("the session is still open, and is graded once it ends")),
            Err(status) if Reason::SessionNotFound.caused(&status) => Ok(id::no_such_session()),
            Err(status) => Err(peer_failure("session", &status)),
        }
    }
}
