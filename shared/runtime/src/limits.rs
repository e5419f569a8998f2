//! Limits on what a caller may send. Each refusal names the flag that would raise it.

use std::num::NonZeroU32;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use tonic::Status;

use crate::Reason;

const MESSAGE_CHARS: usize = 8_000;
const CONTENT_BYTES: usize = 2 << 20;
const ID_BYTES: usize = 128;
const TURNS: u32 = 2_000;
const REPLY_MS: u32 = 3_500;
const CALLS: usize = 2_048;
const LEARNER_RATE: NonZeroU32 = NonZeroU32::new(6_000).unwrap();
const TENANT_RATE: NonZeroU32 = NonZeroU32::new(6_000_000).unwrap();

// The upper bounds keep a turn inside one event, and an id inside an index entry.
#[derive(Debug, Clone, Copy, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// The longest message that a learner may send
    #[arg(long, env = "MENO_MAX_MESSAGE_CHARS", value_name = "N", default_value_t = MESSAGE_CHARS, value_parser = up_to(24_000))]
    pub max_message_chars: usize,
    /// The largest file that may be published
    #[arg(long, env = "MENO_MAX_CONTENT_BYTES", value_name = "N", default_value_t = CONTENT_BYTES, value_parser = up_to(64 << 20))]
    pub max_content_bytes: usize,
    /// The longest learner, context or request id, or learner's name
    #[arg(long, env = "MENO_MAX_ID_BYTES", value_name = "N", default_value_t = ID_BYTES, value_parser = up_to(1_024))]
    pub max_id_bytes: usize,
    /// The most turns in one session
    #[arg(long, env = "MENO_MAX_TURNS", value_name = "N", default_value_t = TURNS, value_parser = clap::value_parser!(u32).range(1..))]
    pub max_turns: u32,
    /// How long a learner may wait for a reply that a language model helps with
    #[arg(long, env = "MENO_MAX_REPLY_MS", value_name = "N", default_value_t = REPLY_MS, value_parser = clap::value_parser!(u32).range(100..=100_000))]
    pub max_reply_ms: u32,
    /// The most calls that one replica works on at once; it refuses the rest
    #[arg(long, env = "MENO_MAX_CALLS", value_name = "N", default_value_t = CALLS, value_parser = up_to(1 << 20), hide_short_help = true)]
    pub max_calls: usize,
    /// How often one learner may call one replica, unless their tenant sets its own rate
    #[arg(long, env = "MENO_LEARNER_CALLS_PER_MINUTE", value_name = "N", default_value_t = LEARNER_RATE, hide_short_help = true)]
    pub learner_calls_per_minute: NonZeroU32,
    /// How often one tenant may call one replica, unless it sets its own rate
    #[arg(long, env = "MENO_TENANT_CALLS_PER_MINUTE", value_name = "N", default_value_t = TENANT_RATE, hide_short_help = true)]
    pub tenant_calls_per_minute: NonZeroU32,
}

fn up_to(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_message_chars: MESSAGE_CHARS,
            max_content_bytes: CONTENT_BYTES,
            max_id_bytes: ID_BYTES,
            max_turns: TURNS,
            max_reply_ms: REPLY_MS,
            max_calls: CALLS,
            learner_calls_per_minute: LEARNER_RATE,
            tenant_calls_per_minute: TENANT_RATE,
        }
    }
}

impl Limits {
    pub fn reply_time(&self) -> Duration {
        Duration::from_millis(self.max_reply_ms.into())
    }

    pub fn check_message(&self, field: &str, message: &str) -> Result<(), Status> {
        check(field, message.chars().count(), "characters", self.max_message_chars, "--max-message-chars")
    }

    pub fn check_content(&self, field: &str, source: &[u8]) -> Result<(), Status> {
        check(field, source.len(), "bytes", self.max_content_bytes, "--max-content-bytes")
    }

    pub fn check_id(&self, field: &str, id: &str) -> Result<(), Status> {
        check(field, id.len(), "bytes", self.max_id_bytes, "--max-id-bytes")
    }

    pub fn require_id(&self, field: &str, id: &str) -> Result<(), Status> {
        if id.is_empty() {
            return Err(Reason::InvalidField.field(field, "is required"));
        }
        self.check_id(field, id)
    }
}

fn check(field: &str, size: usize, unit: &str, limit: usize, flag: &str) -> Result<(), Status> {
    if size > limit {
        return Err(Reason::LimitExceeded.field(field, format!("has {size} {unit}, and the limit is {limit} ({flag})")));
    }
    Ok(())
}
