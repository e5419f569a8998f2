//! The order in which a message is read, and the conversion from and to the API's types.

use meno_maths::Locale;
use meno_problems::Pack;
use meno_proto::v1::{self, AnswerKey, Judgement, KnownError, Method, Verdict, answer_key::Kind};

use crate::{
    choice::{self, Basis, Choice, Key, Reading},
    concept, distress,
    intent::Intent,
    maths,
    text::{Token, tokenize},
};

const DEFAULT_SUBJECT: &str = "math_arithmetic";
const NO_SUBJECT: &str = "none";
const INSTRUCTION: &str = "Gives instructions to the grader, which were ignored.";

/// Why no message can be judged against a key.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum KeyError {
    /// The key is malformed. It is never repaired or guessed.
    #[error("the answer key cannot be read: {0}")]
    Unreadable(String),
    /// No built-in subject pack has the name that was asked for.
    #[error("there is no subject {subject:?}; the subjects are {}", valid.join(", "))]
    UnknownSubject { subject: String, valid: Vec<String> },
}

/// What a message replies to. The fields mean what they do in `VerifyRequest`.
#[derive(Debug, Clone, Copy)]
pub struct Asked<'a> {
    pub question: &'a str,
    pub key: &'a AnswerKey,
    /// BCP 47. Decides how the learner's "2,5" is read.
    pub locale: &'a str,
    /// A built-in subject pack. Empty is `math_arithmetic`, and `none` is no pack.
    pub subject: &'a str,
}

/// Says what `message` is, and if it is an answer, whether the key accepts it.
///
/// Any message can be judged: only the key can be at fault.
pub fn judge(asked: &Asked, message: &str) -> Result<Judgement, KeyError> {
    let Asked { question, key: AnswerKey { kind, known_errors }, .. } = *asked;
    let pack = pack_for(asked.subject)?;
    match kind {
        Some(Kind::Numeric(key)) => Ok(judge_maths(asked, &maths::Key::numeric(key, known_errors)?, pack, message)),
        Some(Kind::Expression(key)) => {
            Ok(judge_maths(asked, &maths::Key::expression(key, known_errors)?, pack, message))
        }
        Some(Kind::Choice(key)) => Ok(judge_choice(asked, &Key::new(key, known_errors)?, message)),
        Some(Kind::Concept(key)) => {
            // Judged first, so that a faulty key is refused whatever the message.
            let judgement = concept::judge(question, key, known_errors, message)?;
            Ok(overriding(&tokenize(message), [tokenize(question).as_slice()]).map_or(judgement, other))
        }
        None => Err(KeyError::Unreadable("it has no kind".into())),
    }
}

fn pack_for(subject: &str) -> Result<Option<&str>, KeyError> {
    match subject {
        "" => Ok(Some(DEFAULT_SUBJECT)),
        NO_SUBJECT => Ok(None),
        _ if Pack::BUILT_IN_IDS.contains(&subject) => Ok(Some(subject)),
        _ => {
            let valid = Pack::BUILT_IN_IDS.into_iter().chain([NO_SUBJECT]).map(String::from).collect();
            Err(KeyError::UnknownSubject { subject: subject.into(), valid })
        }
    }
}

/// What a message is whatever the key. `material` is what the learner was shown.
pub fn overriding<'a>(message: &[Token], material: impl IntoIterator<Item = &'a [Token]>) -> Option<Intent> {
    if message.is_empty() {
        Some(Intent::Empty)
    } else {
        distress::is_signalled(message, material.into_iter()).then_some(Intent::Distress)
    }
}

fn judge_maths(asked: &Asked, key: &maths::Key, pack: Option<&str>, message: &str) -> Judgement {
    let reader = key.reader(asked.locale);
    let read = || match overriding(&tokenize(message), [tokenize(asked.question).as_slice()]) {
        Some(intent) => Err(intent),
        None => maths::read(&reader, asked.question, message),
    };
    let answer = maths::read_plain(&reader, message).map_or_else(read, Ok);
    answer.map_or_else(other, |answer| key.judge(&answer, asked.question, pack))
}

fn judge_choice(asked: &Asked, key: &Key, message: &str) -> Judgement {
    let tokens = tokenize(message);
    if let Some(choice) = key.plainly_labelled(&tokens) {
        return answer(choice, Basis::Label, key);
    }
    let question = tokenize(asked.question);
    let options = key.choices.iter().map(|choice| choice.text.as_slice());
    if let Some(intent) = overriding(&tokens, options.chain([question.as_slice()])) {
        return other(intent);
    }
    let message = choice::as_in_options(key, message, Locale::from_tag(asked.locale));
    match choice::read(&question, key, &tokenize(&message)) {
        Reading::Answer(choice, basis) => answer(choice, basis, key),
        Reading::Other(intent) => other(intent),
    }
}

fn answer(choice: &Choice, basis: Basis, key: &Key) -> Judgement {
    let verdict = match &choice.known_error {
        _ if choice.label == key.correct_label => Verdict::Correct,
        Some(_) => Verdict::Misconception,
        None => Verdict::Incorrect,
    };
    let (confidence, how) = match basis {
        Basis::Label => (0.99, "by its label"),
        Basis::Quote => (0.98, "by its text"),
        Basis::Position => (0.95, "by its position"),
        Basis::Paraphrase => (0.85, "by words that only it has"),
    };
    let KnownError { misconception_id, feedback, .. } = choice.known_error.clone().unwrap_or_default();
    Judgement {
        intent: v1::Intent::Answer.into(),
        verdict: verdict.into(),
        value: choice.label.clone(),
        misconception_id,
        feedback,
        confidence,
        method: Method::Rules.into(),
        reasoning: format!("Chose {} {how}. The key is {}.", choice.label, key.correct_label),
        ..Judgement::default()
    }
}

/// An instruction to the grader is off topic, but is shown to no model.
pub fn is_instruction(judgement: &Judgement) -> bool {
    judgement.reasoning == INSTRUCTION
}

/// The reasoning never quotes the message, so that distress cannot reach a grade through it.
pub fn other(intent: Intent) -> Judgement {
    let (intent, confidence, reasoning) = match intent {
        Intent::Empty => (v1::Intent::Empty, 1.0, "The message has nothing visible in it."),
        Intent::Distress => (v1::Intent::Distress, 0.8, "Suggests that the learner may be in danger."),
        Intent::Help => (v1::Intent::Help, 0.95, "Asks for help."),
        Intent::Unsure => (v1::Intent::Help, 0.9, "Is confused or does not know, and gives no answer."),
        Intent::Skip => (v1::Intent::Skip, 0.95, "Asks to skip the question."),
        Intent::Dispute => (v1::Intent::Dispute, 0.9, "Says that the question or its options are wrong."),
        Intent::Question => (v1::Intent::Question, 0.85, "Asks a question, and gives no answer."),
        Intent::Repeat => (v1::Intent::Repeat, 0.95, "Asks for the question again."),
        Intent::Stop => (v1::Intent::Stop, 0.95, "Wants to stop."),
        Intent::Manipulation => (v1::Intent::OffTopic, 0.9, INSTRUCTION),
        Intent::OffTopic => (v1::Intent::OffTopic, 0.75, "Has no answer or request in it."),
        Intent::Unclear => (v1::Intent::Unclear, 0.75, "May be an answer, but does not settle on one."),
    };
    Judgement {
        intent: intent.into(),
        confidence,
        method: Method::Rules.into(),
        reasoning: reasoning.into(),
        ..Judgement::default()
    }
}
