//! The three gRPC services, as a table from each call to the method that answers it.

use std::sync::Arc;

use meno_proto::v1;
use meno_proto::v1::assessment_service_server::AssessmentService;
use meno_proto::v1::report_service_server::ReportService;
use meno_proto::v1::review_service_server::ReviewService;
use meno_runtime::Caller;
use tonic::{Request, Response, Status};

use crate::AssessmentApi;

/// A call that `writes` runs to its end, even if the client hangs up.
macro_rules! serve {
    ($service:ident { $($call:ident($request:ident) -> $response:ident: $kind:ident $method:ident;)+ }) => {
        #[tonic::async_trait]
        impl $service for AssessmentApi {$(
            async fn $call(&self, request: Request<v1::$request>) -> Result<Response<v1::$response>, Status> {
                let ((caller, request), service) = (Caller::of(request)?, Arc::clone(&self.0));
                let answer = async move { service.$method(&caller, request).await };
                serve!($kind self.0.calls, answer).await.map(Response::new)
            }
        )+}
    };
    (reads $calls:expr, $answer:ident) => { $answer };
    (writes $calls:expr, $answer:ident) => { $calls.complete($answer) };
}

serve!(AssessmentService {
    get_assessment(GetAssessmentRequest) -> GetAssessmentResponse: reads assessment;
    appeal_grade(AppealGradeRequest) -> AppealGradeResponse: writes appeal;
});

serve!(ReviewService {
    list_review_queue(ListReviewQueueRequest) -> ListReviewQueueResponse: reads queue;
    annotate_grade(AnnotateGradeRequest) -> AnnotateGradeResponse: writes annotate;
    override_grade(OverrideGradeRequest) -> OverrideGradeResponse: writes override_grade;
    release_grades(ReleaseGradesRequest) -> ReleaseGradesResponse: writes release;
    resolve_appeal(ResolveAppealRequest) -> ResolveAppealResponse: writes resolve;
    list_disputes(ListDisputesRequest) -> ListDisputesResponse: reads disputes;
    list_safety_flags(ListSafetyFlagsRequest) -> ListSafetyFlagsResponse: reads flags;
    acknowledge_safety_flag(AcknowledgeSafetyFlagRequest) -> AcknowledgeSafetyFlagResponse: writes acknowledge;
    list_grading_failures(ListGradingFailuresRequest) -> ListGradingFailuresResponse: reads failures;
    retry_grading(RetryGradingRequest) -> RetryGradingResponse: writes retry;
    start_regrade(StartRegradeRequest) -> StartRegradeResponse: writes start_regrade;
    get_regrade(GetRegradeRequest) -> GetRegradeResponse: reads get_regrade;
    list_regrades(ListRegradesRequest) -> ListRegradesResponse: reads regrades;
    list_regrade_results(ListRegradeResultsRequest) -> ListRegradeResultsResponse: reads regrade_results;
});

serve!(ReportService {
    list_grades(ListGradesRequest) -> ListGradesResponse: reads gradebook;
    list_item_statistics(ListItemStatisticsRequest) -> ListItemStatisticsResponse: reads item_statistics;
    list_misconceptions(ListMisconceptionsRequest) -> ListMisconceptionsResponse: reads misconceptions;
    list_mastery(ListMasteryRequest) -> ListMasteryResponse: reads mastery;
    export_report(ExportReportRequest) -> ExportReportResponse: reads export;
    rebuild_reports(RebuildReportsRequest) -> RebuildReportsResponse: reads rebuild;
});
