//! Every way in which a call can give no reply.

use std::time::Duration;

use meno_proto::v1::Fallback;

/// These are logged and stored, so they hold nothing that a server, a model or a learner wrote.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("the tenant has spent its tokens for the day")]
    OverBudget,
    #[error("the prompt cannot be filled in: {0}")]
    Unfilled(String),
    #[error("not called, since the server has been failing")]
    Resting,
    #[error("too many calls are waiting")]
    Crowded,
    #[error("the time ran out before the call could start")]
    NoTime,

    #[error("no reply in time")]
    Stalled,
    #[error("no connection to the server")]
    Unreachable,
    #[error("the connection broke")]
    Interrupted,
    #[error("the server is busy or failing (HTTP {status})")]
    Busy { status: u16, retry_after: Option<Duration> },
    #[error("the account's quota or credit is used up")]
    Quota,
    #[error("the server refuses the key (HTTP {0})")]
    Key(u16),
    #[error("the server has no such model")]
    NoSuchModel,
    #[error("the server has no such path (HTTP {0})")]
    NoSuchPath(u16),
    #[error("the server redirects (HTTP {0})")]
    Redirected(u16),
    #[error("the server refuses the request (HTTP {0})")]
    BadRequest(u16),
    #[error("the model does not take a parameter that was sent")]
    Unsupported(Parameter),

    #[error("the reply is too large")]
    TooLarge,
    #[error("the server's answer is not a completion")]
    NotACompletion,
    #[error("the reply was cut off at its token limit")]
    CutOff,
    #[error("the reply is empty")]
    Empty,
    #[error("the reply is not a JSON object")]
    NotJson,
    #[error("the reply does not fit the schema")]
    OffSchema,
    #[error("the model declined to answer")]
    Refused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    MaxTokens,
    Temperature,
}

impl Failure {
    pub fn fallback(&self) -> Fallback {
        match self {
            Self::OverBudget => Fallback::OverBudget,
            Self::NoTime | Self::Stalled => Fallback::Late,
            Self::Refused => Fallback::Refused,
            Self::TooLarge | Self::NotACompletion | Self::CutOff | Self::Empty | Self::NotJson | Self::OffSchema => {
                Fallback::Malformed
            }
            _ => Fallback::Unavailable,
        }
    }

    pub fn is_worth_retrying(&self) -> bool {
        matches!(self, Self::Unreachable | Self::Interrupted | Self::Busy { .. })
    }

    /// Whether it says nothing about the next call. One learner's messages must not turn the model off for everyone.
    pub fn is_about_one_call(&self) -> bool {
        matches!(self, Self::BadRequest(_) | Self::Unsupported(_) | Self::Refused | Self::TooLarge)
    }

    /// Whether the model may have worked, and been paid for, with no count of tokens to show for it.
    pub fn hides_its_cost(&self) -> bool {
        matches!(self, Self::Stalled | Self::Interrupted | Self::TooLarge | Self::NotACompletion)
    }

    pub fn retry_after(&self) -> Option<Duration> {
        match self {
            Self::Busy { retry_after, .. } => *retry_after,
            _ => None,
        }
    }
}
