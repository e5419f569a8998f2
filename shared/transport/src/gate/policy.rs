//! Which roles may make each call. What a caller may see within a call is for its handler to say.

use meno_runtime::Role::{self, Instructor, Learner, Platform, Reader};

pub enum Access {
    Open,
    /// An admin, and these.
    Roles(&'static [Role]),
    Internal,
}

/// A call that is not listed is for an admin alone.
pub fn of(path: &str) -> Access {
    let (service, method) = path.trim_start_matches('/').split_once('/').unwrap_or_default();
    if service.starts_with("grpc.health.") || service.starts_with("grpc.reflection.") {
        return Access::Open;
    }
    let Some(service) = service.strip_prefix("meno.v1.") else {
        return if service.starts_with("meno.internal.") { Access::Internal } else { Access::Roles(&[]) };
    };
    Access::Roles(match (service, method) {
        ("SessionService", "StartSession" | "SubmitTurn" | "GetSession" | "ListSessions" | "ListMessages")
        | (
            "VoiceService",
            "GetVoiceSettings" | "SubmitRecording" | "GetSpokenReply" | "ReportSilence" | "ReportInterruption"
            | "CreateRoomToken" | "LinkRoomRecording",
        )
        | ("ContentService", "ListContent" | "ListContentVersions")
        | ("AssessmentService", "GetAssessment")
        | ("ReportService", "ListGrades") => &[Instructor, Platform, Learner],
        ("SessionService", "CloseSession")
        | ("ContentService", "PublishContent")
        | ("QuestionBankService", "GetBankProgress") => &[Instructor, Platform],
        ("SessionService", "ReplaySession")
        | ("ContentService", "GetContent")
        | ("VoiceService", "GetRecording")
        | ("QuestionBankService" | "ReviewService", _)
        | ("ReportService", "ListItemStatistics" | "ListMisconceptions" | "ListMastery" | "ExportReport") => {
            &[Instructor]
        }
        ("EventService", "ListEvents" | "WatchEvents") => &[Instructor, Reader],
        ("AssessmentService", "AppealGrade") => &[Platform, Learner],
        ("VerificationService", "Verify") | ("RecordsService", "ExportLearner" | "EraseLearner") => &[Platform],
        ("RecordsService", "ExportEvents") => &[Reader],
        ("CallerService", "GetCaller") => &[Instructor, Platform, Learner, Reader],
        _ => &[],
    })
}
