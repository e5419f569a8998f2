//! The clauses of a chunk that state something, each with a guess at how much it is worth asking about.

use super::answer::Sort;
use crate::english::{self, Class, Clause, Link, Relation, Tag, noun_phrase, reference};
use crate::text::{Chunk, Kind, Phrase, Sentence, Token};

pub struct Fact<'a> {
    pub clause: Clause,
    pub source: Source<'a>,
}

/// Where something was said.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub sentence: &'a Sentence,
    /// A neighbouring sentence that is needed too, such as the one that names what "they" are.
    pub companion: Option<&'a Sentence>,
    /// Around zero for a plain statement. Higher for a key idea, and lower for a detail of an example.
    pub weight: i32,
}

pub fn facts(chunk: &Chunk) -> Vec<Fact<'_>> {
    let mut facts = Vec::<Fact>::new();
    let mut in_passing = Vec::new();
    for source in sources(chunk) {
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
            facts.push(resolved(clause, source, facts.last()));
        }
        in_passing.extend(english::relative_clauses(words).into_iter().map(|clause| Fact { clause, source }));
    }
    facts.extend(in_passing);
    facts.retain(|fact| is_general(&fact.clause));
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
        clause.links.push(Link::reason(earlier.clause.statement()));
    }
}

fn resolved<'a>(mut clause: Clause, mut source: Source<'a>, previous: Option<&Fact<'a>>) -> Fact<'a> {
    let sentence = source.sentence;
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

/// The sentences that assert something.
pub fn sources(chunk: &Chunk) -> impl Iterator<Item = Source<'_>> {
    let mut scene = None;
    chunk.sentences.iter().filter(|sentence| !sentence.is_question()).map(move |sentence| {
        if sets_scene(&sentence.plain) {
            scene = Some(sentence.paragraph);
        }
        let words = &sentence.plain;
        let literals = words.iter().filter(|token| token.is_literal()).count();
        let penalties = [
            (scene == Some(sentence.paragraph), 7),
            (words.opens_with(&["for", "example"]) || words.opens_with(&["for", "instance"]), 3),
            (words.has_word(&["we", "us", "our", "i"]), 2),
            (words.has_class(Class::Document), 2),
            (!sentence.is_statement() && !sentence.in_list, 2),
            (literals > 2, 2),
            (words.iter().any(is_sample_value), 5),
        ];
        let weight = -penalties.iter().filter(|(applies, _)| *applies).map(|(_, penalty)| penalty).sum::<i32>();
        Source { sentence, companion: None, weight }
    })
}

fn sets_scene(words: &[Token]) -> bool {
    let opening = words.before(4);
    let names_example = opening.has_class(Class::Pointer) && opening.has_word(&["example", "case", "code", "time"]);
    names_example || opening.before(2).has_class(Class::Scene) || opening.has_word(&["think", "listing"])
}

/// Code such as `notes.txt`, `x` or `total2`, which belongs to an example and not to the language.
fn is_sample_value(token: &Token) -> bool {
    let code = token.text.as_str();
    let name = code.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_numbered = code.len() == name.len() + 1 && name.len() != 1 || name.is_empty();
    let is_letter = code.len() == 1 && code.chars().all(char::is_alphabetic);
    let is_file = code.rsplit_once('.').is_some_and(|(name, extension)| !name.is_empty() && !extension.is_empty());
    token.kind == Kind::Code && (is_numbered || is_letter || is_file || code.contains(['"', '=']))
}

fn clause_weight(clause: &Clause, chunk: &Chunk) -> i32 {
    let statement = clause.statement();
    let subject = clause.subject.gist();
    let mentions = chunk.sentences.iter().filter(|sentence| subject.is_covered_by(&sentence.gist, 100)).count();
    let rewards = [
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
        (clause.verb.has_word(&["may", "might"]), -2),
        (clause.verb.has_word(&["would"]), -5),
        (statement.has_class(Class::Opinion), -4),
    ];
    rewards.iter().filter(|(applies, _)| *applies).map(|(_, reward)| reward).sum()
}

/// Whether a clause is about its subject matter, and not about the lesson, its reader's progress or its writer's plans.
fn is_general(clause: &Clause) -> bool {
    let subject = clause.subject.as_slice();
    match subject.word_at(0) {
        "you" | "we" if subject.len() == 1 => {
            let verb = clause.main_verb().and_then(|verb| verb.entry.verb);
            let is_about_study = matches!(
                verb,
                Some("see" | "learn" | "know" | "notice" | "discuss" | "look" | "want" | "think" | "understand")
            );
            let is_rule = clause.verb.has_word(&["can", "must", "should"])
                || clause.verb.len() == 1 && !clause.is_past() && !clause.is_copular();
            is_rule && !is_about_study
        }
        "another" | "other" | "others" | "one" | "both" | "all" if noun_phrase::head(subject).is_none() => false,
        _ => {
            (noun_phrase::head(subject).is_some() || subject.tag_at(0) == Tag::Gerund)
                && !noun_phrase::is_vague(subject)
                && reference::stands_alone(subject, &clause.setting)
        }
    }
}

impl Fact<'_> {
    /// The subject as an option would refer to it. A name is repeated, since it might be a "he", a "she" or an "it".
    pub fn subject_again(&self) -> String {
        let subject = self.clause.subject.as_slice();
        match Sort::of(subject) {
            _ if self.clause.is_plural() => "they".to_owned(),
            Sort::Name | Sort::Person => noun_phrase::simple(subject).inline(),
            _ => "it".to_owned(),
        }
    }

    /// Whether its subject is a thing with a name, and not "you" or "we".
    pub fn has_named_subject(&self) -> bool {
        self.clause.subject.tag_at(0) != Tag::Pronoun
    }
}
