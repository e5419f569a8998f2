//! The sentences of a grade, from `templates/grades.txt`.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::LazyLock;

use meno_proto::v1::EndReason;

static TEMPLATES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let lines = include_str!("../../templates/grades.txt").lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(": ")).collect()
});

/// Fills each `{name}` in one pass, so that braces in a value stay text.
pub fn say(template: &str, values: &[(&str, &dyn Display)]) -> String {
    debug_assert!(TEMPLATES.contains_key(template), "there is no template named {template}");
    let fill = |piece: &str| {
        let filled = piece.split_once('}').and_then(|(name, rest)| {
            values.iter().find(|(known, _)| *known == name).map(|(_, value)| format!("{value}{rest}"))
        });
        filled.unwrap_or_else(|| piece.to_owned())
    };
    TEMPLATES.get(template).unwrap_or(&template).split('{').map(fill).collect()
}

/// "Of 3 parts: 2 right first time, 1 missed.", and how the session ended if it did not run its course.
pub fn summary((one, many): (&str, &str), tallies: &[(&str, usize)], reason: EndReason) -> String {
    let total: usize = tallies.iter().map(|(_, count)| count).sum();
    let shown = tallies.iter().filter(|(_, count)| *count > 0);
    let list = shown.map(|(template, count)| say(template, &[("count", count)])).collect::<Vec<_>>().join(", ");
    let counts = say(if total == 1 { one } else { many }, &[("count", &total), ("list", &list)]);
    match ending(reason) {
        Some(ending) => format!("{counts} {ending}"),
        None => counts,
    }
}

pub fn ending(reason: EndReason) -> Option<String> {
    let template = match reason {
        EndReason::FinishedEarly => "finished_early",
        EndReason::Restarted => "restarted",
        EndReason::Expired => "expired",
        EndReason::Closed | EndReason::Unspecified => "closed",
        EndReason::Disengaged => "disengaged",
        EndReason::Completed => return None,
    };
    Some(say(template, &[]))
}
