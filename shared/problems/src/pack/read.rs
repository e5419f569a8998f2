//! YAML read within limits, with errors in an author's words.

use serde::de::DeserializeOwned;
use serde_saphyr::{Error, Location, UserMessageFormatter};

use super::Mistake;
use crate::names::unknown;

const MAX_BYTES: usize = 256 * 1024;
/// Counted with aliases expanded.
const MAX_NODES: usize = 30_000;
const MAX_DEPTH: usize = 16;

pub fn yaml<T: DeserializeOwned>(yaml: &str) -> Result<T, Mistake> {
    if yaml.len() > MAX_BYTES {
        return Err(Mistake { line: 1, message: format!("a pack may be at most {} KiB", MAX_BYTES / 1024) });
    }
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! { max_nodes: MAX_NODES, max_depth: MAX_DEPTH, max_total_scalar_bytes: 2 * MAX_BYTES },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: MAX_NODES },
    };
    serde_saphyr::from_str_with_options(yaml, options)
        .map_err(|error| Mistake { line: error.location().map_or(1, line), message: message(error.without_snippet()) })
}

pub fn line(location: Location) -> u32 {
    u32::try_from(location.line()).unwrap_or(u32::MAX).max(1)
}

fn message(error: &Error) -> String {
    match error {
        Error::SerdeUnknownField { field, expected, .. } => unknown("field", field, expected.iter().copied()),
        Error::SerdeUnknownVariant { variant, expected, .. } => unknown("value", variant, expected.iter().copied()),
        Error::SerdeMissingField { field, .. } => format!("the field {field:?} is missing"),
        _ if error.budget_breach().is_some() => "the pack is too big or too deeply nested".to_owned(),
        _ => {
            let message = error.render_with_formatter(&UserMessageFormatter);
            let message = message.split(" at line ").next().unwrap_or_default();
            format!("{message} (text that starts with a brace, or has a colon and a space in it, needs quotes)")
        }
    }
}
