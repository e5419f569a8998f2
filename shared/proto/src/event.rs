//! The names that events go by outside protobuf: in subjects, headers and tables.

use crate::v1::event::Body;

/// The values of `Event.source`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    Session,
    Content,
    Assessment,
}

impl Source {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Session => "meno/session",
            Self::Content => "meno/content",
            Self::Assessment => "meno/assessment",
        }
    }
}

impl Body {
    /// The name of this body's field in `Event`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::SessionStarted(_) => "session_started",
            Self::TurnTaken(_) => "turn_taken",
            Self::SessionResumed(_) => "session_resumed",
            Self::SessionEnded(_) => "session_ended",
            Self::SessionErased(_) => "session_erased",
            Self::SafetyFlagged(_) => "safety_flagged",
            Self::QuestionDisputed(_) => "question_disputed",
            Self::ContentPublished(_) => "content_published",
            Self::GradeRecorded(_) => "grade_recorded",
            Self::GradeReleased(_) => "grade_released",
            Self::GradeOverridden(_) => "grade_overridden",
            Self::GradeAnnotated(_) => "grade_annotated",
            Self::GradeAppealed(_) => "grade_appealed",
            Self::AppealResolved(_) => "appeal_resolved",
            Self::SafetyFlagListed(_) => "safety_flag_listed",
            Self::SafetyFlagAcknowledged(_) => "safety_flag_acknowledged",
            Self::GradingFailed(_) => "grading_failed",
            Self::GradingRetried(_) => "grading_retried",
            Self::AsideTaken(_) => "aside_taken",
            Self::SilenceNoted(_) => "silence_noted",
            Self::ReplyInterrupted(_) => "reply_interrupted",
            Self::RoomRecorded(_) => "room_recorded",
        }
    }
}
