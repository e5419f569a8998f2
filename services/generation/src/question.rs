//! Chooses the next question, and shuffles its options.

use meno_proto::internal::v1::{AskNew, Ease};
use meno_proto::v1::answer_key::Kind;
use meno_proto::v1::{self, AnswerKey, ChoiceKey, ChoiceOption, OpenPrompt, Prompt, PromptKind};
use meno_questions::{Difficulty, Origin, Question, overlaps};

use crate::bank::{Entry, Shelf, precedence};

/// Takes the first source that has a fresh question, and from it the one that suits the attempt.
pub fn choose(ask: &AskNew, own: &[Question], shelf: &Shelf) -> Option<OpenPrompt> {
    let (spent, left): (Vec<Entry>, Vec<Entry>) =
        shelf.entries(own).into_iter().partition(|entry| ask.spent.contains(&entry.question.id));
    // A model's questions and the extracted ones were each kept apart from their own kind, but not from the other.
    let is_settled = |question: &Question| {
        let mut earlier = spent.iter().map(|entry| entry.question);
        earlier.any(|earlier| are_strangers(earlier, question) && overlaps(earlier, question))
    };
    let rank = |question: &&Question| {
        (
            ask.shown.contains(&question.id),
            is_settled(question),
            precedence(question.origin),
            misfit(question, ask.ease()),
        )
    };
    let chosen = left.iter().filter(|entry| !entry.rejected).map(|entry| entry.question).min_by_key(rank)?;
    Some(open(chosen.clone().into(), ask))
}

fn are_strangers(one: &Question, other: &Question) -> bool {
    matches!(
        (one.origin, other.origin),
        (Origin::Extracted, Origin::LanguageModel) | (Origin::LanguageModel, Origin::Extracted)
    )
}

/// How far a question is from the difficulty that an attempt calls for.
fn misfit(question: &Question, ease: Ease) -> u8 {
    match (question.origin, question.difficulty, ease) {
        // An author's own order stands.
        (Origin::Authored, ..)
        | (_, Difficulty::Standard, Ease::Unspecified)
        | (_, Difficulty::Easier, Ease::Hinted)
        | (_, Difficulty::Direct, Ease::Direct) => 0,
        (_, Difficulty::Easier, _) | (_, Difficulty::Standard, Ease::Hinted) => 1,
        _ => 2,
    }
}

/// The question's key, with its right option first or second as `seed` falls.
pub fn shuffled(right: &str, wrong: &str, seed: u64) -> ChoiceKey {
    let (correct_label, texts) = if seed.is_multiple_of(2) { ("A", [right, wrong]) } else { ("B", [wrong, right]) };
    let option = |(label, text): (&str, &str)| ChoiceOption { label: label.into(), text: text.into() };
    ChoiceKey { options: ["A", "B"].into_iter().zip(texts).map(option).collect(), correct_label: correct_label.into() }
}

pub fn answer_key(key: ChoiceKey) -> AnswerKey {
    AnswerKey { kind: Some(Kind::Choice(key)), known_errors: Vec::new() }
}

fn open(question: v1::Question, ask: &AskNew) -> OpenPrompt {
    let key = shuffled(&question.right, &question.wrong, ask.seed);
    OpenPrompt {
        item_id: ask.item_id.clone(),
        question_id: question.question_id,
        prompt: Some(Prompt {
            kind: PromptKind::Question.into(),
            text: question.text,
            options: key.options.clone(),
            ..Prompt::default()
        }),
        key: Some(answer_key(key)),
        origin: question.origin,
        support: question.support,
        explanation: question.explanation,
        hint: question.hint,
        passage: question.passage,
        seed: ask.seed,
        ..OpenPrompt::default()
    }
}

pub fn right_option(open: &OpenPrompt) -> Option<&ChoiceOption> {
    match open.key.as_ref()?.kind.as_ref()? {
        Kind::Choice(key) => key.options.iter().find(|option| option.label == key.correct_label),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bank::Change;

    fn question(id: &str, origin: Origin, difficulty: Difficulty) -> Question {
        let written = Question::authored(format!("Why {id}?"), format!("{id}right"), format!("{id}wrong"), "");
        Question { id: id.into(), origin, difficulty, ..written }
    }

    fn chosen(own: &[Question], ease: Ease, spent: &[&str], shown: &[&str]) -> Option<String> {
        let ids = |ids: &[&str]| ids.iter().map(|&id| id.into()).collect();
        let ask = AskNew { ease: ease.into(), spent: ids(spent), shown: ids(shown), ..AskNew::default() };
        choose(&ask, own, &Shelf::default()).map(|open| open.question_id)
    }

    #[test]
    fn sources_are_used_up_in_order_and_a_question_that_was_shown_comes_last() {
        let own = [
            question("extracted", Origin::Extracted, Difficulty::Direct),
            question("written", Origin::LanguageModel, Difficulty::Standard),
            question("authored", Origin::Authored, Difficulty::Standard),
        ];
        for (spent, shown, expected) in [
            (&[][..], &[][..], Some("authored")),
            (&["authored"], &[], Some("written")),
            (&["written"], &["authored"], Some("extracted")),
            (&["written", "extracted"], &["authored"], Some("authored")),
            (&["written", "extracted", "authored"], &[], None),
        ] {
            assert_eq!(chosen(&own, Ease::Direct, spent, shown).as_deref(), expected);
        }
    }

    #[test]
    fn each_attempt_gets_its_own_difficulty() {
        let own = [
            question("direct", Origin::LanguageModel, Difficulty::Direct),
            question("easier", Origin::LanguageModel, Difficulty::Easier),
            question("standard", Origin::LanguageModel, Difficulty::Standard),
        ];
        for (ease, expected) in [(Ease::Unspecified, "standard"), (Ease::Hinted, "easier"), (Ease::Direct, "direct")] {
            assert_eq!(chosen(&own, ease, &[], &[]).unwrap(), expected);
        }
    }

    #[test]
    fn a_direct_question_is_kept_for_the_last_attempt() {
        let own = [
            question("direct", Origin::Extracted, Difficulty::Direct),
            question("best", Origin::Extracted, Difficulty::Standard),
            question("next", Origin::Extracted, Difficulty::Standard),
        ];
        assert_eq!(chosen(&own, Ease::Unspecified, &[], &[]).unwrap(), "best");
        assert_eq!(chosen(&own, Ease::Hinted, &["best"], &[]).unwrap(), "next");
        assert_eq!(chosen(&own, Ease::Direct, &[], &[]).unwrap(), "direct");
    }

    #[test]
    fn a_models_question_is_passed_over_where_an_extracted_one_has_given_it_away() {
        let missed = question("missed", Origin::Extracted, Difficulty::Standard);
        let twin = Question { id: "twin".into(), origin: Origin::LanguageModel, ..missed.clone() };
        let own = [missed, twin, question("other", Origin::Extracted, Difficulty::Standard)];
        assert_eq!(chosen(&own, Ease::Hinted, &["missed"], &[]).unwrap(), "other");
    }

    #[test]
    fn a_replacement_is_asked_where_its_original_would_have_been() {
        let own = ["first", "second"].map(|id| question(id, Origin::Authored, Difficulty::Standard));
        let mut shelf = Shelf::default();
        let change = Change { by: "teacher".into(), reason: String::new() };
        shelf.replace("first", question("new", Origin::Authored, Difficulty::Standard), &change).unwrap();
        assert_eq!(choose(&AskNew::default(), &own, &shelf).unwrap().question_id, "new");
    }

    #[test]
    fn the_recorded_seed_alone_places_the_right_option() {
        let own = [question("only", Origin::Authored, Difficulty::Standard)];
        for (seed, label) in [(6, "A"), (7, "B")] {
            let open = choose(&AskNew { seed, ..AskNew::default() }, &own, &Shelf::default()).unwrap();
            assert_eq!(right_option(&open), Some(&ChoiceOption { label: label.into(), text: "onlyright".into() }));
            assert_eq!(open.seed, seed);
        }
    }
}
