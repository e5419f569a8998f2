//! Why a text is refused.

/// The first thing wrong with a text. `Display` never quotes the text, so it may be stored and told to the model.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Violation {
    #[error("it is empty")]
    Empty,
    #[error("it stops in the middle of a sentence")]
    Unfinished,
    #[error("it says the same thing over and over")]
    Repetitive,
    #[error("it only repeats the learner")]
    Echo,
    #[error("it is too long")]
    TooLong,
    #[error("it has a sentence that is too long for the learner's age")]
    LongSentence,
    #[error("it has hidden, control or look-alike characters")]
    Characters,
    #[error("it has a link or contact details")]
    Link,
    #[error("it has markup or leftover formatting")]
    Markup,
    #[error("it gives away the answer")]
    Leak,
    #[error("it puts forward a wrong option, or a number that it was not given")]
    Misleading,
    #[error("it praises or judges the learner's answer")]
    Verdict,
    #[error("it is unsuitable for a learner")]
    Unsuitable,
    #[error("it steps out of the tutor's role")]
    OutOfRole,
    #[error("it asks a question")]
    AsksQuestion,
    #[error("it is not exactly one question")]
    NotOneQuestion,
    #[error("it draws on another part of the lesson")]
    OtherItem,
    #[error("it is not based on the given material")]
    Ungrounded,
}

impl Violation {
    pub(crate) fn when(self, is_broken: bool) -> Result<(), Self> {
        if is_broken { Err(self) } else { Ok(()) }
    }
}
