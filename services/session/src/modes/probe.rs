//! A proctor's question, as code chooses it.

use meno_proto::v1::{Phase, ProbeKind};
use meno_runtime::short_digest;

use super::Heard;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Probe {
    pub phase: Phase,
    pub kind: ProbeKind,
    pub criterion: Option<usize>,
    /// The author's words. Without them, generation words it from its kind.
    pub text: Option<String>,
    /// The learner's words that it picks up, or none.
    pub echo: String,
}

impl Probe {
    pub fn new(phase: Phase, kind: ProbeKind) -> Self {
        Self { phase, kind, criterion: None, text: None, echo: String::new() }
    }

    pub fn saying(self, text: &str) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    pub fn picking_up(self, heard: Heard) -> Self {
        Self { echo: heard.observation.echo.clone(), ..self }
    }

    /// The same wherever this question is asked.
    pub fn id(&self) -> String {
        let of_kind = || self.kind.as_str_name().trim_start_matches("PROBE_KIND_").to_lowercase();
        self.text.as_deref().map_or_else(of_kind, Self::id_of)
    }

    pub fn id_of(authored: &str) -> String {
        short_digest(&[authored.as_bytes()])
    }
}
