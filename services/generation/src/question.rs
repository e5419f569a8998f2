//! Chooses the next question, and shuffles its options.

use meno_proto::internal::v1::{AskNew, Candidate, Ease};
use meno_proto::v1::answer_key::Kind;
use meno_proto::v1::{AnswerKey, ChoiceKey, ChoiceOption, OpenPrompt, Prompt, PromptKind, QuestionOrigin};

/// Takes the first source that has a question, and keeps a direct one for the attempt that needs it.
pub fn choose(ask: &AskNew) -> Option<OpenPrompt> {
    let wants_direct = ask.ease() == Ease::Direct;
    let rank = |candidate: &&Candidate| match candidate.origin() {
        // An author's own order stands.
        QuestionOrigin::Authored => (0, false),
        QuestionOrigin::Extracted | QuestionOrigin::Unspecified => (1, candidate.direct != wants_direct),
    };
    ask.candidates.iter().min_by_key(rank).map(|chosen| open(chosen.clone(), ask))
}

fn open(question: Candidate, ask: &AskNew) -> OpenPrompt {
    let (correct_label, texts) = if ask.seed.is_multiple_of(2) {
        ("A", [question.right, question.wrong])
    } else {
        ("B", [question.wrong, question.right])
    };
    let options: Vec<_> =
        ["A", "B"].into_iter().zip(texts).map(|(label, text)| ChoiceOption { label: label.into(), text }).collect();
    let key = ChoiceKey { options: options.clone(), correct_label: correct_label.into() };
    OpenPrompt {
        item_id: ask.item_id.clone(),
        question_id: question.question_id,
        prompt: Some(Prompt { kind: PromptKind::Question.into(), text: question.text, options }),
        key: Some(AnswerKey { kind: Some(Kind::Choice(key)), known_errors: Vec::new() }),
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

    fn ask(candidates: &[(&str, QuestionOrigin, bool)], ease: Ease, seed: u64) -> OpenPrompt {
        let candidate = |&(id, origin, direct): &(&str, QuestionOrigin, bool)| Candidate {
            question_id: id.into(),
            origin: origin.into(),
            direct,
            right: "right".into(),
            wrong: "wrong".into(),
            ..Candidate::default()
        };
        let candidates = candidates.iter().map(candidate).collect();
        choose(&AskNew { item_id: "item".into(), candidates, ease: ease.into(), seed }).unwrap()
    }

    #[test]
    fn an_authored_question_comes_before_any_extracted_one() {
        let candidates =
            [("extracted", QuestionOrigin::Extracted, true), ("authored", QuestionOrigin::Authored, false)];
        assert_eq!(ask(&candidates, Ease::Direct, 0).question_id, "authored");
    }

    #[test]
    fn a_direct_question_is_kept_for_the_last_attempt() {
        let extracted = QuestionOrigin::Extracted;
        let candidates = [("direct", extracted, true), ("best", extracted, false), ("next", extracted, false)];
        assert_eq!(ask(&candidates, Ease::Unspecified, 0).question_id, "best");
        assert_eq!(ask(&candidates, Ease::Direct, 0).question_id, "direct");
    }

    #[test]
    fn the_recorded_seed_alone_places_the_right_option() {
        for (seed, label) in [(6, "A"), (7, "B")] {
            let open = ask(&[("only", QuestionOrigin::Authored, false)], Ease::Unspecified, seed);
            assert_eq!(right_option(&open), Some(&ChoiceOption { label: label.into(), text: "right".into() }));
            assert_eq!(open.seed, seed);
        }
    }
}
