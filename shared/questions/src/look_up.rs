//! Answers a learner's own question with a sentence of the chunk.

use std::cmp::Reverse;

use crate::text::{Chunk, Gist, Phrase, Sentence, tokens};

/// Words of asking, which are not what a question is about.
const ASKING: &str = "mean meaning explain tell word exactly know understand please";
const LONGEST_SENTENCE: usize = 60;

/// The sentence that says most about `asked`, among those that do not settle the open question, which has these
/// `options` and whose key rests on `support`.
pub fn look_up(chunk_markdown: &str, asked: &str, options: &[&str], support: &str) -> Option<String> {
    let gist = |text: &str| tokens(text).gist();
    let (topic, support) = (gist(asked).without(&gist(ASKING)), gist(support));
    let options: Vec<Gist> = options.iter().map(|option| gist(option)).collect();
    let is_in_every_option = |stem| options.iter().all(|option| option.contains(stem));
    // Showing the wrong option's own words would settle it as surely as showing the right one's.
    let spoilers: Gist = options.iter().flat_map(Gist::stems).filter(|&stem| !is_in_every_option(stem)).collect();

    let is_safe = |sentence: &Sentence| !sentence.gist.meets(&spoilers) && !support.is_covered_by(&sentence.gist, 80);
    let is_about_it = |sentence: &Sentence| topic.is_covered_by(&sentence.gist, 60);
    let chunk = Chunk::read("", chunk_markdown);
    let sentences =
        chunk.sentences.iter().filter(|sentence| sentence.is_statement() && sentence.written.len() <= LONGEST_SENTENCE);
    // Among equals the earliest, which is where a term is usually introduced.
    let best = sentences
        .filter(|sentence| is_about_it(sentence) && is_safe(sentence))
        .max_by_key(|sentence| (topic.shared(&sentence.gist), Reverse(sentence.index)));
    best.map(Sentence::quoted_alone)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_gets_the_sentence_on_it_unless_that_gives_the_answer() {
        let support = "The lamp turns so that ships can tell it from a star.";
        let chunk = format!("A lens is a curved piece of glass. {support} The keeper cleans the lens at dusk.");
        let options = ["So ships can tell it from a star", "So ships can hear it in the fog"];
        for (asked, answer) in [
            ("what does lens mean?", Some("A lens is a curved piece of glass.")),
            ("who cleans the lenses", Some("The keeper cleans the lens at dusk.")),
            ("why does the lamp turn?", None),
            ("what is a star?", None),
            ("what is a volcano?", None),
            ("what?", None),
        ] {
            assert_eq!(look_up(&chunk, asked, &options, support).as_deref(), answer, "{asked}");
        }
    }
}
