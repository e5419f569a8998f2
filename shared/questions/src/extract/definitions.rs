//! Questions on what a term means, and on what a thing is called.

use super::answer::{Answer, Shape, Slot, Topic};
use super::draft::Draft;
use super::fact::Fact;
use super::source::Source;
use crate::english::{self, Class, Relation, Tag, noun_phrase};
use crate::text::{Phrase, Token};
use crate::wording::Ask;

const LONGEST_TERM: usize = 5;

pub struct Definition<'a> {
    pub term: Vec<Token>,
    pub meaning: Vec<Token>,
    /// Whether the text gives the term as the name of the meaning. "A whale is a mammal" does not.
    pub is_name: bool,
    pub source: Source<'a>,
}

/// "A delta is a plain at a river's mouth", and the same the other way round with "is called".
pub fn stated<'a>(fact: &Fact<'a>) -> Option<Definition<'a>> {
    let clause = &fact.clause;
    if clause.is_negative()
        || clause.is_past()
        || !fact.has_named_subject()
        || clause.link(Relation::Condition).is_some()
    {
        return None;
    }
    let is_renaming = clause.is_passive() && clause.verb_is(Class::Naming);
    let (term, meaning) = if is_renaming {
        (
            term_at(clause.complement.after(clause.complement.run_of(|word| word.is_one_of(&["to", "as"]))))?,
            clause.subject.as_slice(),
        )
    } else if clause.is_copular()
        && clause.complement.word_at(0) == "the"
        && is_emphasised(&clause.complement)
        && !is_emphasised(&clause.subject)
    {
        (clause.complement.as_slice(), clause.subject.as_slice())
    } else if clause.is_copular() && clause.verb.len() == 1
        || clause.verb_is(Class::Defining) && clause.verb.has_tag(&[Tag::Verb])
    {
        (clause.subject.as_slice(), clause.complement.after(usize::from(clause.complement.word_at(0) == "to")))
    } else {
        return None;
    };
    let is_term = term_at(term).is_some_and(|found| found.len() == term.len());
    let is_narrowed = term.word_at(0) != "the" && meaning.word_at(noun_phrase::simple(meaning).len()) == "that";
    let is_name = is_renaming || is_emphasised(term) || is_narrowed;
    let is_complete = is_renaming || clause.setting.is_empty();
    (is_term && is_complete && is_meaning(meaning)).then(|| Definition {
        term: term.to_vec(),
        meaning: meaning.to_vec(),
        is_name,
        source: fact.source,
    })
}

/// Definitions given in passing: "a gas called ozone", "the **delta**, a plain at a river's mouth".
pub fn in_passing(source: Source<'_>) -> Vec<Definition<'_>> {
    let words = source.sentence.plain.as_slice();
    let definition = |(before, phrase): (&[Token], &[Token])| {
        let rest = words.after(before.len() + phrase.len());
        let (term, meaning) = if let Some(name) = after_naming_words(rest) {
            // In "a layer of gas in the sky called ozone", it is not the sky that has the name.

            // "A gas called ozone" gives only its kind.
            (term_at(name).filter(|_| !noun_phrase::is_attached(before) && phrase.gist().len() > 2)?, phrase)
        } else {
            let term = noun_phrase::simple(phrase);
            (Some(term).filter(|term| is_emphasised(term))?, apposition(words.after(before.len() + term.len()))?)
        };
        is_meaning(meaning).then(|| Definition {
            term: term.to_vec(),
            meaning: meaning.to_vec(),
            is_name: true,
            source,
        })
    };
    noun_phrase::all(words).into_iter().filter_map(definition).collect()
}

/// "This is called evaporation", after a sentence that says what happens.
pub fn named_afterwards<'a>(pair: &[Source<'a>]) -> Option<Draft<'a>> {
    let &[earlier, source] = pair else { return None };
    let clause = english::first_clause(&source.sentence.plain)
        .filter(|clause| clause.verb_is(Class::Naming) && !clause.is_negative())?;
    let (this, name) = if clause.is_passive() {
        (
            clause.subject.as_slice(),
            clause.complement.after(clause.complement.run_of(|word| word.is_one_of(&["to", "as"]))),
        )
    } else {
        clause.complement.cut(1 + clause.complement.after(1).before(1).run_of(|word| word.is(Class::Vague)))
    };
    let described = earlier.sentence.plain.as_slice();
    let points_back =
        this.word_at(0) == "this" && this.len() < 3 && earlier.sentence.paragraph == source.sentence.paragraph;
    let name = name.before(noun_phrase::whole(name).len().max(term_at(name).map_or(0, <[Token]>::len)));
    if !points_back || name.len() > LONGEST_TERM {
        return None;
    }
    let answer = Answer {
        slot: Slot::Subject,
        ..Answer::thing(name, Source { companion: Some(earlier.sentence), weight: earlier.weight, ..source })
    };
    Draft::new(&Ask::Term { description: earlier.sentence.quoted_alone() }, described, answer, 13)
}

fn after_naming_words(tokens: &[Token]) -> Option<&[Token]> {
    let phrases = [&["called"][..], &["known", "as"], &["termed"], &[",", "called"], &[",", "known", "as"]];
    phrases.iter().find(|words| tokens.opens_with(words)).map(|words| tokens.after(words.len()))
}

fn apposition(tokens: &[Token]) -> Option<&[Token]> {
    let start = match (tokens.word_at(0), tokens.word_at(1), tokens.word_at(2)) {
        (",", "which", "is" | "are") => 3,
        ("," | "—" | ":", "a" | "an" | "the", _) => 1,
        _ => return None,
    };
    let rest = tokens.after(start);
    let (meaning, after) = rest.cut(rest.run_of(|token| !matches!(token.tag, Tag::Comma | Tag::Mark)));
    let is_clause = meaning.before(meaning.run_of(|token| token.tag != Tag::Relative)).has_finite_verb();
    let is_whole = meaning.last().is_some_and(|last| last.tag != Tag::Adjective) && !noun_phrase::continues_list(after);
    (is_whole && !is_clause).then_some(meaning)
}

/// The term at the start: the emphasised words if there are any, else a short noun phrase.
fn term_at(tokens: &[Token]) -> Option<&[Token]> {
    let article = tokens.len() - noun_phrase::without_article(tokens).len();
    let emphasised = tokens.after(article).run_of(|token| token.emphasised && token.tag != Tag::Comma);
    let length = noun_phrase::simple(tokens).len().max(if emphasised > 0 { article + emphasised } else { 0 });
    let (term, rest) = tokens.cut(length);
    let is_plain =
        noun_phrase::without_article(term).tag_at(0) != Tag::Determiner && !term.has_class(Class::Relational);
    let is_whole = !matches!(rest.word_at(0), "of" | "and" | "or");
    ((1..=LONGEST_TERM).contains(&length) && is_plain && is_whole).then_some(term)
}

fn is_emphasised(term: &[Token]) -> bool {
    noun_phrase::without_article(term).iter().all(|token| token.emphasised)
}

fn is_meaning(tokens: &[Token]) -> bool {
    let opens_well = !noun_phrase::simple(tokens).is_empty() && !tokens.before(2).has_word(&["more", "less"])
        || tokens.tag_at(0) == Tag::Gerund;
    let is_instance = noun_phrase::simple(tokens).iter().any(Token::is_numeral)
        || noun_phrase::is_partial(tokens) && noun_phrase::whole(tokens).gist().len() == tokens.gist().len();
    let is_bare =
        tokens.tag_at(0) == Tag::Noun && !noun_phrase::is_plural(tokens) && noun_phrase::simple(tokens).len() == 1;
    let is_measure = tokens.tag_at(0) == Tag::Number && tokens.word_at(1) != "of";
    opens_well
        && !is_bare
        && tokens.word_at(0) != "all"
        && !is_measure
        && !is_instance
        && tokens.gist().len() > 1
        && !noun_phrase::is_vague(tokens)
        && !tokens.iter().any(Token::is_opinion)
}

impl<'a> Definition<'a> {
    pub fn meaning_answer(&self) -> Answer<'a> {
        Answer { about: Topic::of(&self.term), ..Answer::new(&self.meaning, Shape::Meaning, self.source) }
    }

    pub fn drafts(&self) -> impl Iterator<Item = Draft<'a>> {
        let be = if noun_phrase::is_plural(&self.term) { "are" } else { "is" };
        let ask = Ask::Meaning { be: be.to_owned(), term: self.term.inline() };
        let meaning = Draft::new(&ask, &self.term, self.meaning_answer(), 12);
        let ask = if noun_phrase::is_plural(&self.term) == noun_phrase::is_plural(&self.meaning) {
            Ask::Name { meaning: self.meaning.inline() }
        } else {
            Ask::Term { description: self.meaning.inline() }
        };
        // Many things are "a living thing".
        let is_telling = self.meaning.gist().len() > 2 || self.meaning.has_word(&["of"]);
        let name = Draft::new(
            &ask,
            &self.meaning,
            Answer { slot: Slot::Subject, ..Answer::thing(&self.term, self.source) },
            13,
        )
        .filter(|_| self.is_name);
        meaning.into_iter().chain(name).filter(move |_| is_telling)
    }
}
