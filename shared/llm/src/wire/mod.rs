//! The providers' requests and responses. No I/O.

pub mod anthropic;
pub mod error;
pub mod openai;

use serde::Serialize;

use crate::failure::Failure;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Provider {
    /// Ollama, llama.cpp, or any other server of chat completions
    Compatible,
    #[value(name = "openai", help = "OpenAI's own chat completions")]
    OpenAi,
    /// Anthropic's messages
    Anthropic,
}

/// What a server said, before its text is read as JSON.
pub struct Completion {
    pub text: String,
    /// Set where the model did not finish normally.
    pub stopped: Option<Failure>,
    /// Zero where the server gave no count.
    pub input_tokens: u32,
    pub output_tokens: u32,
}

#[derive(Serialize)]
struct Message<'a> {
    role: &'static str,
    content: &'a str,
}
