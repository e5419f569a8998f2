//! The quality checks for a question that a person or a model wrote.

use crate::english::Class;
use crate::text::{self, Chunk, Gist, Kind, Phrase, Token};
use crate::{Question, clues};

/// The options' lengths may differ by this percentage of the longer one.
const LENGTH_TOLERANCE: usize = 20;
const NEGATIVE_QUALIFIERS: [&str; 4] = ["not", "never", "unrelated", "cannot"];
const NEGATIVE_PREFIXES: [&str; 8] = ["un", "mis", "non", "non-", "in", "im", "ir", "dis"];

/// A check that a question fails. Its `Display` tells the author what to change.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("end the question with a question mark")]
    NoQuestionMark,
    #[error("ask for understanding, with \"why\", \"how\", \"which\", \"what enables\" or \"what role\"")]
    RecallOnly,
    #[error("this can be answered with yes or no: ask why, how or which instead")]
    YesOrNo,
    #[error("ask how something works, and not whether it exists or is part of something")]
    AsksExistence,
    #[error("an option is empty: write both")]
    EmptyOption,
    #[error("the options are the same: make one of them wrong")]
    SameOptions,
    #[error(
        "the options have {right} and {wrong} characters, which hints at the answer: bring them within {LENGTH_TOLERANCE}% of each other"
    )]
    UnevenLengths { right: usize, wrong: usize },
    #[error("an option says \"{0}\": state what is so, and not what is not")]
    NegativeOption(String),
    #[error("replace \"all of the above\" or \"none of the above\" with a real answer")]
    CatchAllOption,
    #[error("one option only denies the other: use a neighbouring idea or a common mistake")]
    OppositeOptions,
    #[error(
        "no sentence of this part of the lesson supports the right option: teach it here, or use the lesson's words"
    )]
    UnsupportedKey,
    #[error("the lesson seems to support the wrong option too: choose one that is clearly wrong")]
    SupportedDistractor,
    #[error("the wrong option uses none of the lesson's words, so it is easy to rule out: use a neighbouring idea")]
    ForeignDistractor,
}

/// Every check that `question` fails as a question on this chunk. Words are matched whole, and never inside code.
pub fn review(question: &Question, chunk_markdown: &str) -> Vec<Flaw> {
    let chunk = Chunk::read("", chunk_markdown);
    let [text, right, wrong] =
        [&question.text, &question.right, &question.wrong].map(|markdown| text::tokens(markdown));
    let mut flaws = Vec::from_iter(
        (!text.iter().rev().take(2).any(|mark| mark.is_one_of(&["?", "？", "؟"]))).then_some(Flaw::NoQuestionMark),
    );
    if chunk.is_english {
        flaws.extend(in_wording(&text, &right, &wrong));
    }
    if right.is_empty() || wrong.is_empty() {
        flaws.push(Flaw::EmptyOption);
    } else if essence(&right) == essence(&wrong) {
        flaws.push(Flaw::SameOptions);
    } else {
        flaws.extend(in_options(&right, &wrong));
        flaws.extend(in_support(&chunk, &text.gist(), &right.gist(), &wrong.gist()));
    }
    flaws
}

fn failed<const N: usize>(checks: [(bool, Flaw); N]) -> impl Iterator<Item = Flaw> {
    checks.into_iter().filter_map(|(fails, flaw)| fails.then_some(flaw))
}

fn has_phrase(tokens: &[Token], words: &[&str]) -> bool {
    (0..tokens.len()).any(|start| tokens.after(start).opens_with(words))
}

fn in_wording(text: &[Token], right: &[Token], wrong: &[Token]) -> impl Iterator<Item = Flaw> {
    let probes = text.has_word(&["why", "how", "which"])
        || ["enables", "causes", "role"].iter().any(|word| has_phrase(text, &["what", word]));
    let is_open = probes || text.has_word(&["what", "who", "where"]);
    let opens_with_verb = text.first().is_some_and(|first| {
        first.is_be() || first.is(Class::Modal) || matches!(first.entry.verb, Some("do" | "have"))
    });
    let is_verdict = |option: &[Token]| {
        matches!(option.word_at(0), "yes" | "no" | "true" | "false")
            && matches!(option.get(1).map(|next| next.kind), None | Some(Kind::Mark))
    };
    let asks_existence = text.has_word(&["exist", "exists"]) || has_phrase(text, &["part", "of"]);
    failed([
        (!probes, Flaw::RecallOnly),
        (
            opens_with_verb && !is_open && !text.has_word(&["or"]) || is_verdict(right) || is_verdict(wrong),
            Flaw::YesOrNo,
        ),
        (asks_existence && !is_open, Flaw::AsksExistence),
    ])
}

fn in_options(right: &[Token], wrong: &[Token]) -> impl Iterator<Item = Flaw> {
    let (right_length, wrong_length) = (right.width(), wrong.width());
    let is_uneven = right_length.abs_diff(wrong_length) * 100 > right_length.max(wrong_length) * LENGTH_TOLERANCE;
    let is_catch_all = |option: &[Token]| {
        matches!(option.word_at(0), "all" | "none" | "both" | "neither")
            && (option.len() == 1
                || has_phrase(option, &["the", "above"])
                || option.after(1).opens_with(&["of", "these"]) && option.len() < 5)
    };
    let negative = right
        .iter()
        .chain(wrong)
        .find(|token| is_negative(token))
        .map(|token| Flaw::NegativeOption(token.text.clone()));
    failed([
        (is_uneven, Flaw::UnevenLengths { right: right_length, wrong: wrong_length }),
        (is_catch_all(right) || is_catch_all(wrong), Flaw::CatchAllOption),
        (denies(right, wrong) || denies(wrong, right), Flaw::OppositeOptions),
    ])
    .chain(negative)
}

fn is_negative(token: &Token) -> bool {
    token.is_one_of(&NEGATIVE_QUALIFIERS) || token.word.ends_with("n't")
}

/// Whether `denial` is `claim` with a "not", or with an "un-" on one of its words.
fn denies(denial: &[Token], claim: &[Token]) -> bool {
    let negates = |token: &Token| is_negative(token) || token.word == "no";
    let ideas = |option: &[Token]| Gist::of(option.iter().filter(|token| !negates(token)));
    let by_word = denial.iter().any(negates) && !claim.iter().any(negates) && ideas(denial) == ideas(claim);
    let mut differences = denial.iter().zip(claim).filter(|(one, other)| one.word != other.word);
    let is_prefixed = |(one, other): (&Token, &Token)| {
        other.word.len() > 3
            && one.word.strip_suffix(&other.word).is_some_and(|prefix| NEGATIVE_PREFIXES.contains(&prefix))
    };
    by_word
        || denial.len() == claim.len() && differences.next().is_some_and(is_prefixed) && differences.next().is_none()
}

/// An option without its case and its closing stop. Code keeps its case.
fn essence(option: &[Token]) -> Vec<&str> {
    let option = option.before(option.len() - usize::from(option.last().is_some_and(|last| last.word == ".")));
    option.iter().map(|token| if token.is_literal() { token.text.as_str() } else { token.word.as_str() }).collect()
}

fn in_support(chunk: &Chunk, cue: &Gist, right: &Gist, wrong: &Gist) -> impl Iterator<Item = Flaw> {
    let sentences = || chunk.sentences.iter().map(|sentence| &sentence.gist);
    let only_wrong = wrong.without(right).without(cue);
    // A sentence that has both options is most likely telling them apart.
    let backs_wrong = |sentence: &Gist| {
        only_wrong.is_covered_by(sentence, 100)
            && cue.is_covered_by(sentence, 75)
            && !right.without(wrong).is_within(sentence)
    };
    failed([
        (!right.is_empty() && clues::support(chunk, cue, right).is_none(), Flaw::UnsupportedKey),
        (sentences().any(backs_wrong), Flaw::SupportedDistractor),
        (wrong.len() > 1 && !sentences().any(|sentence| sentence.meets(wrong)), Flaw::ForeignDistractor),
    ])
}
