//! Prompts, as the proctor asks them: one line, and one question at a time.

use super::limits::{MAX_PROMPTS, MAX_SENTENCE_CHARS};
use super::{Reading, words};
use crate::problem_set::Node;
use crate::text::{group, one_line, pattern, quoted};

/// "Why or why not?" and "How can you tell?" are the longest.
const MAX_TAG_WORDS: usize = 4;

pattern!(REPEATED_MARK = r"\?[?!]+");
// Code, a formula, a link's address or a quotation, whose question marks end no question of the proctor's.
pattern!(ENCLOSED = r#"(`[^`]*`|\$[^$\s](?:[^$]*[^$\s])?\$)|(\]\([^)]*\))|"[^"]*"|“[^”]*”|\B['‘][^'’]*\?['’]"#);
pattern!(QUESTION = r"[^?]*\?[*_)]*(?:[^?]*$)?");

impl Reading<'_, '_> {
    pub(super) fn prompts(&mut self, parent: &Node, name: &str) -> Vec<String> {
        self.at_most(MAX_PROMPTS, parent, name).into_iter().flat_map(|node| self.prompt(node)).collect()
    }

    /// The questions that one prompt becomes.
    pub(super) fn prompt(&mut self, node: &Node) -> Vec<String> {
        let typed = self.text(node, "a prompt", MAX_SENTENCE_CHARS).map(|text| Node::text(node.line, &text));
        let Some(shown) = typed.and_then(|typed| self.reader.shown(&typed, "a prompt")) else { return Vec::new() };
        let shown = REPEATED_MARK.replace_all(&one_line(&shown), "?").into_owned();
        let mut questions = vec![shown.clone()];
        if shown.matches('?').count() > 1 {
            questions = one_at_a_time(&shown);
            let asked = questions.iter().map(|question| quoted(question)).collect::<Vec<_>>().join(", and later ");
            self.warn(node.line, format!("the proctor asks one question at a time, so this prompt became {asked}"));
        }
        for question in &questions {
            self.supply(node.line, "prompt", question);
        }
        questions
    }
}

/// A later question is joined to the one before it, stands alone, or is left out if it could do neither.
fn one_at_a_time(prompt: &str) -> Vec<String> {
    let prompt = ENCLOSED.replace_all(prompt, |found: &regex::Captures| {
        let mark = match (found.get(1), found.get(2)) {
            (Some(_), _) => "？",
            (_, Some(_)) => "&#63;",
            _ => "",
        };
        group(found, 0).replace('?', mark)
    });
    let mut pieces = QUESTION.find_iter(&prompt).map(|piece| piece.as_str().trim());
    let mut questions = vec![pieces.next().unwrap_or(&prompt).to_owned()];
    let mut follows_a_kept_one = true;
    for piece in pieces {
        let words = words::words(piece);
        let starts = |list| words.first().is_some_and(|word| words::is_in(list, word));
        let is_bare = words::stems(piece).iter().all(|stem| stem == "not");
        let is_dependent = is_bare || starts("continuing") || words.iter().any(|word| words::is_in("referring", word));
        let is_tag = starts("reason") && is_bare && words.len() <= MAX_TAG_WORDS && follows_a_kept_one;
        follows_a_kept_one = !is_dependent;
        match questions.last_mut().filter(|last| is_tag && last.ends_with('?')) {
            Some(last) => *last = format!("{}, and {}", last.trim_end_matches('?'), uncapitalised(piece)),
            None if is_dependent => {}
            None => questions.push(piece.to_owned()),
        }
    }
    questions
}

fn uncapitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
