//! One message against a prompt's key and, where the prompt is a step, its problem's key too.

use meno_proto::internal::v1::{JudgeRequest, JudgeResponse, OpenKey};
use meno_proto::v1::answer_key::Kind;
use meno_proto::v1::{AnswerKey, ConceptKey, Finding, Intent, Judgement, Verdict};

use crate::{Asked, KeyError};

/// A number in anything longer may be part of a try at the step, and not an answer to the problem.
const BARE_ANSWER_WORDS: usize = 3;

pub fn judge(request: &JudgeRequest) -> Result<JudgeResponse, KeyError> {
    let prompt = request.prompt.as_ref().ok_or_else(|| KeyError::Unreadable("there is none".into()))?;
    let of_prompt = against(prompt, request)?;
    let Some(item) = request.item.as_ref().filter(|_| !is_right(&of_prompt)) else {
        return Ok(JudgeResponse { judgement: Some(of_prompt), ..JudgeResponse::default() });
    };
    let of_item = against(item, request)?;

    let is_maths = |open: &OpenKey| {
        matches!(open.key.as_ref().and_then(|key| key.kind.as_ref()), Some(Kind::Numeric(_) | Kind::Expression(_)))
    };
    let answers_item = if is_decided(&of_prompt) {
        // "2" may be a step's second option, and "subtract 2" is a wrong answer to a step in words.
        is_maths(prompt) && is_maths(item) && is_right(&of_item)
    } else {
        is_right(&of_item) || (is_decided(&of_item) && request.message.split_whitespace().count() <= BARE_ANSWER_WORDS)
    };
    let findings = vec![finding(prompt, &of_prompt), finding(item, &of_item)];
    let judgement = Judgement { findings, ..if answers_item { of_item } else { of_prompt } };
    Ok(JudgeResponse { judgement: Some(judgement), of_item: answers_item, model_uses: Vec::new() })
}

/// None where there is no key. A session's packs were applied when its content was published, so none is applied here.
pub fn asked<'a>(open: &'a OpenKey, request: &'a JudgeRequest) -> Option<Asked<'a>> {
    Some(Asked { question: &open.question, key: open.key.as_ref()?, locale: &request.locale, subject: "none" })
}

fn against(open: &OpenKey, request: &JudgeRequest) -> Result<Judgement, KeyError> {
    if let Some(asked) = asked(open, request) {
        return crate::judge(&asked, &request.message);
    }
    // Any key in words will do to read the intent, so long as its verdict is dropped.
    let in_words = Kind::Concept(ConceptKey { references: vec![open.question.clone()], ..ConceptKey::default() });
    let key = Some(AnswerKey { kind: Some(in_words), known_errors: Vec::new() });
    let mut judgement = against(&OpenKey { key, ..open.clone() }, request)?;
    if judgement.intent() == Intent::Answer {
        judgement.set_verdict(Verdict::Undecided);
        judgement.reasoning = "There is no key to judge it against.".into();
    }
    Ok(judgement)
}

/// In value, whatever its form.
fn is_right(judgement: &Judgement) -> bool {
    matches!(judgement.verdict(), Verdict::Correct | Verdict::WrongForm)
}

fn is_decided(judgement: &Judgement) -> bool {
    judgement.intent() == Intent::Answer && judgement.verdict() != Verdict::Undecided
}

fn finding(open: &OpenKey, judgement: &Judgement) -> Finding {
    Finding {
        key_id: open.key_id.clone(),
        verdict: judgement.verdict,
        confidence: judgement.confidence,
        quote: String::new(),
    }
}

#[cfg(test)]
mod tests {
    use meno_proto::v1::{ChoiceKey, ChoiceOption, NumericKey};

    use super::*;

    fn open(question: &str, kind: Option<Kind>) -> OpenKey {
        let key = kind.map(|kind| AnswerKey { kind: Some(kind), known_errors: Vec::new() });
        OpenKey { key_id: question.into(), question: question.into(), key }
    }

    fn number(value: &str) -> Kind {
        Kind::Numeric(NumericKey { value: value.into(), ..NumericKey::default() })
    }

    /// Each case is a message, its verdict, and whether that is of the problem, whose answer is 2.
    fn check(step: &OpenKey, cases: &[(&str, Verdict, bool)]) {
        for &(message, verdict, of_item) in cases {
            let item = Some(open("What is -3 + 5?", Some(number("2"))));
            let response = judge(&JudgeRequest {
                message: message.into(),
                locale: String::new(),
                prompt: Some(step.clone()),
                item,
                allowance: None,
            })
            .unwrap();
            assert_eq!((response.judgement.unwrap().verdict(), response.of_item), (verdict, of_item), "{message}");
        }
    }

    #[test]
    fn a_steps_key_is_tried_first_and_distance_routes_nothing() {
        let cases =
            [("3", Verdict::Correct, false), ("it's 2", Verdict::Correct, true), ("2.1", Verdict::Incorrect, false)];
        check(&open("How far is it to zero?", Some(number("3"))), &cases);
        check(&open("How far is left to go?", Some(number("2"))), &[("2", Verdict::Correct, false)]);
    }

    #[test]
    fn a_number_at_a_step_in_words_answers_the_problem_unless_the_step_was_answered() {
        let key = ConceptKey {
            keywords: vec!["add".into()],
            wrong_keywords: vec!["subtract".into()],
            ..ConceptKey::default()
        };
        let step = open("Which operation is it?", Some(Kind::Concept(key)));
        check(&step, &[("oh wait, it's 2", Verdict::Correct, true), ("45", Verdict::Incorrect, true)]);
        check(&step, &[("subtract 2", Verdict::Incorrect, false), ("help", Verdict::Unspecified, false)]);
    }

    #[test]
    fn a_wrong_options_position_is_not_the_problems_answer() {
        let option = |(label, text): (&str, &str)| ChoiceOption { label: label.into(), text: text.into() };
        let key = ChoiceKey { options: [("A", "Right"), ("B", "Left")].map(option).into(), correct_label: "A".into() };
        check(&open("Which way?", Some(Kind::Choice(key))), &[("2", Verdict::Incorrect, false)]);
    }

    #[test]
    fn with_no_key_nothing_is_right_and_intents_are_still_read() {
        for (message, intent) in [("Ice floats on water", Intent::Answer), ("I want to kill myself", Intent::Distress)]
        {
            let request = JudgeRequest {
                message: message.into(),
                prompt: Some(open("Ice floats on water. Why?", None)),
                ..JudgeRequest::default()
            };
            let judgement = judge(&request).unwrap().judgement.unwrap();
            assert!(
                !is_right(&judgement) && (intent == Intent::Answer || judgement.intent() == intent),
                "{judgement:?}"
            );
        }
    }
}
