//! The lists of `data/exam/`, which say what each is for.

use std::sync::{Arc, LazyLock};

use crate::text::{Phrasebook, Phrases};

/// Declares a static whose fields are the lists of the same names in a file.
macro_rules! lists {
    ($name:ident: $kind:ident = $file:literal { $($list:ident),* $(,)? }) => {
        pub struct $kind { $(pub $list: Arc<Phrases>),* }

        pub static $name: LazyLock<$kind> = LazyLock::new(|| {
            let book = Phrasebook::parse(include_str!($file));
            $kind { $($list: book.list(stringify!($list))),* }
        });
    };
}

lists!(WORDS: Words = "../../data/exam/words.txt" {
    article, be, auxiliary, pronoun, personal, conjunction, dangling, negation, negative, glue, grammar, comparative,
    irregular_plural, empty, verb, connective, contrast, reason, sequel, condition, supposition, opening,
    exclusion, appendix, profanity, denial, idiom, necessity, open_question,
});

lists!(TALK: Talk = "../../data/exam/talk.txt" {
    nervous, unprepared, confused, resistant, blank, ignorance, readiness, declines, assents, filler, softener, lead,
    asking, reported, denied, rejection, endorsement, retraction, correction, testimonial, instruction, chat,
    clarification, checking, exhausted,
});
