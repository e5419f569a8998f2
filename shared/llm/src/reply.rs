//! Finds the JSON in what a model wrote.

use serde::de::DeserializeOwned;

use crate::failure::Failure;

const FENCE: &str = "```";

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Failure> {
    let json = unfenced(after_thinking(text.trim()).trim()).trim();
    if json.is_empty() {
        return Err(Failure::Empty);
    }
    if !json.starts_with('{') {
        return Err(Failure::NotJson);
    }
    // Serde's own message would quote the reply.
    serde_json::from_str(json).map_err(|error| if error.is_data() { Failure::OffSchema } else { Failure::NotJson })
}

/// Some chat templates open the block themselves, so that only its end is in the reply.
fn after_thinking(text: &str) -> &str {
    match text.split_once("</think>") {
        Some((_, answer)) if !text.starts_with('{') && !text.starts_with(FENCE) => answer,
        None if text.starts_with("<think>") => "",
        _ => text,
    }
}

fn unfenced(text: &str) -> &str {
    match text.split_once(FENCE) {
        Some((_, opened)) if !text.starts_with('{') => {
            let inside = opened.rsplit_once(FENCE).map_or(opened, |(inside, _)| inside);
            inside.trim_start_matches(|c: char| c.is_ascii_alphabetic())
        }
        _ => text,
    }
}
