//! Annotations, appeals, acknowledgements and retries.

use meno_proto::v1::event::Body;
use meno_proto::v1::{
    AcknowledgeSafetyFlagRequest, AcknowledgeSafetyFlagResponse, AnnotateGradeRequest, AnnotateGradeResponse,
    Annotation, AppealGradeRequest, AppealGradeResponse, AppealResolved, GradeAnnotated, GradeAppealed, GradingRetried,
    ResolveAppealRequest, ResolveAppealResponse, RetryGradingRequest, RetryGradingResponse, SafetyFlagAcknowledged,
};
use meno_runtime::{Caller, Reason};
use tonic::Status;

use super::view::not_released;
use super::{check_count, check_item, check_text, graded, require_text};
use crate::Service;
use crate::record::Record;

// These keep a grade and all that was said about it inside one response.
const MAX_ANNOTATIONS: usize = 100;
const MAX_APPEALS: usize = 10;

impl Service {
    pub(crate) async fn annotate(
        &self,
        caller: &Caller,
        request: AnnotateGradeRequest,
    ) -> Result<AnnotateGradeResponse, Status> {
        let write = self.write(caller, &request.request_id, "AnnotateGrade", &request)?;
        let Annotation { text, item_id, sequence, shared, .. } = request.annotation.unwrap_or_default();
        require_text("annotation.text", &text)?;
        let note = GradeAnnotated { text, item_id, sequence, shared };
        let decide = |record: &Record| {
            check_item("annotation.item_id", &graded(caller, record)?.assessment, &note.item_id)?;
            check_count("annotations on one grade", record.annotations.len() + 1, MAX_ANNOTATIONS)?;
            Ok(vec![Body::GradeAnnotated(note.clone())])
        };
        Ok(AnnotateGradeResponse { annotation: self.act(&write, &request.session_id, decide).await?.annotations.pop() })
    }

    pub(crate) async fn appeal(
        &self,
        caller: &Caller,
        request: AppealGradeRequest,
    ) -> Result<AppealGradeResponse, Status> {
        let write = self.write(caller, &request.request_id, "AppealGrade", &request)?;
        require_text("reason", &request.reason)?;
        let decide = |record: &Record| {
            graded(caller, record)?;
            let released = record.newest_released().ok_or_else(not_released)?;
            if record.open_appeal().is_some() {
                return Err(Reason::AppealOpen.status("this grade already has an appeal that waits for a reply"));
            }
            check_item("item_id", released, &request.item_id)?;
            check_count("appeals of one grade", record.appeals.len() + 1, MAX_APPEALS)?;
            let (reason, item_id) = (request.reason.clone(), request.item_id.clone());
            Ok(vec![Body::GradeAppealed(GradeAppealed { revision: released.revision, reason, item_id })])
        };
        Ok(AppealGradeResponse { appeal: self.act(&write, &request.session_id, decide).await?.appeals.pop() })
    }

    pub(crate) async fn resolve(
        &self,
        caller: &Caller,
        request: ResolveAppealRequest,
    ) -> Result<ResolveAppealResponse, Status> {
        let write = self.write(caller, &request.request_id, "ResolveAppeal", &request)?;
        require_text("reply", &request.reply)?;
        let decide = |record: &Record| match record.open_appeal() {
            Some(_) => Ok(vec![Body::AppealResolved(AppealResolved { reply: request.reply.clone() })]),
            None => Err(Reason::NoOpenAppeal.status("this grade has no appeal that waits for a reply")),
        };
        Ok(ResolveAppealResponse { appeal: self.act(&write, &request.session_id, decide).await?.appeals.pop() })
    }

    pub(crate) async fn acknowledge(
        &self,
        caller: &Caller,
        request: AcknowledgeSafetyFlagRequest,
    ) -> Result<AcknowledgeSafetyFlagResponse, Status> {
        let write = self.write(caller, &request.request_id, "AcknowledgeSafetyFlag", &request)?;
        check_text("note", &request.note)?;
        let sequence = request.sequence;
        let no_flag = || Reason::FlagNotFound.status("the session has no safety flag at that sequence");
        let decide = |record: &Record| {
            let flag = record.flags.iter().find(|flag| flag.sequence == sequence).ok_or_else(no_flag)?;
            let seen = Body::SafetyFlagAcknowledged(SafetyFlagAcknowledged { sequence, note: request.note.clone() });
            Ok(flag.acknowledge_time.is_none().then_some(seen).into_iter().collect())
        };
        match self.act(&write, &request.session_id, decide).await {
            Ok(record) => Ok(AcknowledgeSafetyFlagResponse {
                flag: record.flags.into_iter().find(|flag| flag.sequence == sequence),
            }),
            Err(status) if Reason::SessionOpen.caused(&status) || Reason::GradePending.caused(&status) => {
                Err(no_flag())
            }
            Err(status) => Err(status),
        }
    }

    pub(crate) async fn retry(
        &self,
        caller: &Caller,
        request: RetryGradingRequest,
    ) -> Result<RetryGradingResponse, Status> {
        let write = self.write(caller, &request.request_id, "RetryGrading", &request)?;
        let decide = |record: &Record| {
            let parked = record.failure.iter().filter(|failure| !failure.retrying);
            Ok(parked.map(|_| Body::GradingRetried(GradingRetried {})).collect())
        };
        self.act(&write, &request.session_id, decide).await.map(|_| RetryGradingResponse {})
    }
}
