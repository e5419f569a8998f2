//! The clauses of a chunk that state something, each with a guess at how much it is worth asking about.

use super::answer::Sort;
use super::score::total;
use super::source::Source;
use crate::english::{self, Class, Clause, Link, Relation, Tag, noun_phrase, reference};
use crate::text::{Chunk, Phrase, Token};

pub struct Fact<'a> {
    pub clause: Clause,
    pub source: Source<'a>,
}

pub fn facts<'a>(chunk: &'a Chunk, sources: &[Source<'a>]) -> Vec<Fact<'a>> {
    let mut facts = Vec::<Fact>::new();
    let mut in_passing = Vec::new();
    for &source in sources {
        let words = source.sentence.plain.as_slice();
        let follows = |fact: &&mut Fact| {
            fact.source.sentence.index + 1 == source.sentence.index
                && fact.source.sentence.paragraph == source.sentence.paragraph
        };
        let mut clauses = english::clauses(reference::after_consequence(words).unwrap_or(words));
        if let Some(earlier) = facts.last_mut().filter(follows) {
            link_across(earlier, source, clauses.first_mut());
        }
        for clause in clauses {
            facts.push(resolved(clause, source, facts.last(), chunk));
        }
        in_passing.extend(english::relative_clauses(words).into_iter().map(|clause| Fact { clause, source }));
    }
    facts.extend(in_passing);
    facts.retain(Fact::is_general);
    for fact in &mut facts {
        fact.source.weight += clause_weight(&fact.clause, chunk);
    }
    facts
}

/// Joins a reason to what it explains, where "therefore" or "this is because" sets them in separate sentences.
fn link_across<'a>(earlier: &mut Fact<'a>, source: Source<'a>, clause: Option<&mut Clause>) {
    let words = source.sentence.plain.as_slice();
    if let Some(reason) = reference::after_explanation(words) {
        earlier.clause.links.push(Link { fronted: false, ..Link::reason(reason.to_vec()) });
        earlier.source.companion = Some(source.sentence);
    } else if let Some(clause) = clause.filter(|_| reference::after_consequence(words).is_some())
        && earlier.clause.statement().len() + 1 >= earlier.source.sentence.plain.len()
    {
        clause.links.push(Link::reason(earlier.clause.qualified_statement()));
    }
}

fn resolved<'a>(mut clause: Clause, mut source: Source<'a>, previous: Option<&Fact<'a>>, chunk: &'a Chunk) -> Fact<'a> {
    let sentence = source.sentence;
    let sentence_before = chunk.sentences.get(sentence.index.wrapping_sub(1));
    if sentence_before.is_some_and(|before| reference::resolve_demonstrative(&mut clause, &before.plain)) {
        source.companion = sentence_before;
    }
    let previous = previous.filter(|fact| fact.source.sentence.index + 1 >= sentence.index.max(sentence.paragraph + 1));
    let borrowed = reference::resolve_subject(&mut clause, previous.map(|fact| &fact.clause));
    let is_consequence =
        clause.link(Relation::Reason).is_some() && reference::after_consequence(&sentence.plain).is_some();
    if let Some(previous) = previous.filter(|_| borrowed || is_consequence) {
        let named_in = previous.source.companion.filter(|_| borrowed).unwrap_or(previous.source.sentence);
        source.companion = Some(named_in).filter(|earlier| earlier.index != sentence.index);
        source.weight = source.weight.min(previous.source.weight) - 1;
    }
    Fact { clause, source }
}

fn clause_weight(clause: &Clause, chunk: &Chunk) -> i32 {
    let statement = clause.statement();
    let subject = clause.subject.gist();
    let mentions = chunk.sentences.iter().filter(|sentence| subject.is_covered_by(&sentence.gist, 100)).count();
    total([
        (statement.iter().any(|token| token.emphasised && token.tag == Tag::Noun), 2),
        (subject.meets(&chunk.title), 1),
        (mentions > 1, 1),
        (noun_phrase::is_partial(&clause.subject), -1),
        (
            clause.verb.has_tag(&[Tag::Verb])
                && clause.verb_is(Class::RareVerb)
                && clause.complement.tag_at(0) != Tag::Determiner,
            -1,
        ),
        // "Sorting mail bags": the last word was likelier a noun.
        (clause.subject.tag_at(0) == Tag::Gerund && clause.verb_is(Class::RareVerb) && clause.verb.len() == 1, -4),
        (clause.verb.has_word(&["may", "might"]), -2),
        (clause.verb.has_word(&["would"]), -5),
        (clause.verb.has_word(&["will"]) && clause.links.is_empty(), -2),
        (statement.iter().any(Token::is_opinion), -4),
    ])
}

impl Fact<'_> {
    /// Whether it is about its subject matter, and not about the lesson, its reader's progress or its writer's plans.
    pub fn is_general(&self) -> bool {
        let clause = &self.clause;
        let subject = clause.subject.as_slice();
        match subject.word_at(0) {
            _ if subject.tag_at(0) == Tag::Adverb => false,
            // "Chances are you know it".
            _ if clause.is_copular()
                && clause.complement.before(3).has_finite_verb()
                && !clause.complement.has_tag(&[Tag::Relative]) =>
            {
                false
            }
            "you" | "we" if subject.len() == 1 => {
                let is_about_study = clause.verb_is(Class::Study) || clause.verb.has_word(&["want"]);
                let is_rule = clause.verb.has_word(&["can", "must", "should"])
                    || clause.verb.len() == 1 && !clause.is_past() && !clause.is_copular();
                is_rule && !is_about_study
            }
            "another" | "other" | "others" | "one" | "both" | "all" if noun_phrase::head(subject).is_none() => false,
            _ => {
                (noun_phrase::head(subject).is_some() || subject.tag_at(0) == Tag::Gerund)
                    && !(noun_phrase::is_vague(subject) && noun_phrase::is_vague(&clause.setting))
                    && reference::stands_alone(subject, &clause.setting)
            }
        }
    }

    /// The subject as an option would refer to it. A name is repeated, since it might be a "he", a "she" or an "it".
    pub fn subject_again(&self) -> String {
        let subject = self.clause.subject.as_slice();
        match Sort::of(subject) {
            _ if self.clause.is_plural() => "they".to_owned(),
            Sort::Name | Sort::Person => noun_phrase::simple(subject).inline(),
            _ => "it".to_owned(),
        }
    }

    /// Whether its subject alone says what a question is about. "The main way to do it" does not.
    pub fn has_clear_subject(&self) -> bool {
        let subject = self.clause.subject.as_slice();
        subject.tag_at(0) == Tag::Gerund || !noun_phrase::is_vague(noun_phrase::simple(subject))
    }

    /// Whether its subject is a thing with a name, and not "you" or "we".
    pub fn has_named_subject(&self) -> bool {
        self.clause.subject.tag_at(0) != Tag::Pronoun
    }
}
