//! Splits a tagged sentence into clauses. It stops at the first thing that it cannot account for.

use super::{Class, Clause, Link, Relation, Tag, noun_phrase};
use crate::text::{Kind, Phrase, Token};

const LONGEST_SUBJECT: usize = 14;

/// Openings that add nothing to what the sentence states.
const FILLERS: [&str; 20] = [
    "in other words",
    "in addition",
    "in contrast",
    "in fact",
    "in general",
    "in short",
    "in summary",
    "in effect",
    "in turn",
    "in particular",
    "as a result",
    "for example",
    "for instance",
    "for this reason",
    "of course",
    "on the other hand",
    "by the same token",
    "that is",
    "to summarize",
    "to summarise",
];

/// The main clauses of a sentence, in order.
pub fn clauses(sentence: &[Token]) -> Vec<Clause> {
    let mut clauses = Vec::new();
    for part in sentence.split(|token| token.is_one_of(&[";", ":", "—"])) {
        let mut next = full_clause(part);
        while let Some((clause, rest)) = next {
            next = following_clause(&clause, rest);
            clauses.push(clause);
        }
    }
    clauses
}

/// What a sentence says in passing, as clauses of their own: ", which stores it", or "is an organ that stores it".
pub fn relative_clauses(sentence: &[Token]) -> Vec<Clause> {
    let relative = |(before, phrase): (&[Token], &[Token])| {
        let rest = sentence.after(before.len() + phrase.len());
        let (subject, predicate) = if rest.opens_with(&[",", "which"]) || rest.opens_with(&[",", "who"]) {
            let is_last_thing = phrase.len() == noun_phrase::simple(phrase).len() && !noun_phrase::is_attached(before);
            (Some(phrase).filter(|_| is_last_thing)?, rest.after(2))
        } else {
            let (be, subject) = before.split_last().filter(|_| matches!(rest.word_at(0), "that" | "which" | "who"))?;
            let subject = without_opening(subject);
            let is_definition = be.is_one_of(&["is", "are"])
                && !subject.is_empty()
                && noun_phrase::simple(subject).len() == subject.len();
            (Some(subject).filter(|_| is_definition && !phrase.has_word(&["of"]))?, rest.after(1))
        };
        let (clause, _) = with_predicate(Clause { subject: subject.to_vec(), ..Clause::default() }, predicate)?;
        // After these, "which" is more likely to mean all that came before it.
        let verb = clause.main_verb()?.entry.verb;
        let is_consequence = rest.tag_at(0) == Tag::Comma
            && !subject.iter().any(|word| word.emphasised)
            && (clause.verb_is(Class::Linking)
                || clause.is_copular()
                || matches!(verb, Some("mean" | "make" | "result" | "lead" | "increase" | "reduce" | "give")));
        (clause.is_plural() == noun_phrase::is_plural(subject) && !is_consequence).then_some(clause)
    };
    noun_phrase::all(sentence).into_iter().filter_map(relative).collect()
}

pub fn first_clause(tokens: &[Token]) -> Option<Clause> {
    full_clause(tokens).map(|(clause, _)| clause)
}

type Parsed<'a> = Option<(Clause, &'a [Token])>;

/// A clause with whatever is fronted before it.
fn full_clause(tokens: &[Token]) -> Parsed<'_> {
    let tokens = without_opening(tokens);
    if !matches!(tokens.tag_at(0), Tag::Subordinator | Tag::To | Tag::Preposition) {
        return bare_clause(tokens);
    }
    let after_date =
        (tokens.tag_at(1) == Tag::Number && tokens.tag_at(2) != Tag::Comma && tokens.word_at(1).len() == 4)
            .then_some((2, 2));
    let commas = (1..tokens.len()).filter(|&index| tokens.tag_at(index) == Tag::Comma).map(|comma| (comma, comma + 1));
    let (front, (mut clause, rest)) = after_date
        .into_iter()
        .chain(commas)
        .find_map(|(end, start)| Some((tokens.before(end), bare_clause(without_connectives(tokens.after(start)))?)))?;
    match link(front, true) {
        _ if front.has_tag(&[Tag::Comma]) || front.has_word(&["then"]) => return None,
        _ if is_remark(front) => {}
        Some(link) => clause.links.insert(0, link),
        None if front.tag_at(0) != Tag::Preposition || front.has_finite_verb() => return None,

        None => clause.setting = front.to_vec(),
    }
    Some((clause, rest))
}

/// An opening that does not limit what the clause says: "like all metals", "as you can see", "with few exceptions".
fn is_remark(front: &[Token]) -> bool {
    match front.word_at(0) {
        "like" | "unlike" | "despite" | "besides" => true,
        "as" => !front.has_tag(&[Tag::Verb]) || front.has_word(&["you", "we", "do", "does"]),
        _ => front.len() < 6 && front.has_word(&["contrast", "addition", "exceptions", "response", "practice"]),
    }
}

fn without_opening(tokens: &[Token]) -> &[Token] {
    let tokens = without_connectives(tokens);
    let filler = FILLERS
        .iter()
        .map(|filler| filler.split(' ').chain([","]).collect::<Vec<_>>())
        .find(|words| tokens.opens_with(words));
    let that = tokens.before(4).iter().position(|token| token.word == "that");
    match (filler, that) {
        (Some(words), _) => without_connectives(tokens.after(words.len())),
        (_, Some(that)) if tokens.before(that).has_class(Class::Attention) => tokens.after(that + 1),
        _ => tokens,
    }
}

fn without_connectives(tokens: &[Token]) -> &[Token] {
    let tokens = tokens.after(
        tokens.run_of(|token| matches!(token.tag, Tag::Comma | Tag::Conjunction) || token.is(Class::Connective)),
    );
    let is_sentence_adverb = tokens.tag_at(1) == Tag::Comma
        && (tokens.tag_at(0) == Tag::Adverb || matches!(tokens.word_at(0), "first" | "second" | "next"));
    tokens.after(if is_sentence_adverb { 2 } else { 0 })
}

fn bare_clause(tokens: &[Token]) -> Parsed<'_> {
    if tokens.tag_at(0) == Tag::Infinitive {
        return instruction(tokens);
    }
    let (subject, predicate) = split_subject(tokens)?;
    with_predicate(Clause { subject: subject.to_vec(), ..Clause::default() }, predicate)
}

/// "Use a ruler to measure it" says the same as "you can use a ruler to measure it".
fn instruction(tokens: &[Token]) -> Parsed<'_> {
    let word = |text, tag| Token { tag, ..Token::new(Kind::Word, text) };
    let (verb, rest) = tokens.split_first().filter(|(verb, _)| verb.word == "use")?;
    let (complement, rest) = rest.cut(complement_length(rest));
    let verb = vec![word("can", Tag::Auxiliary), verb.clone()];
    Some((
        Clause { subject: vec![word("you", Tag::Pronoun)], verb, complement: complement.to_vec(), ..Clause::default() },
        rest,
    ))
}

fn split_subject(tokens: &[Token]) -> Option<(&[Token], &[Token])> {
    let is_finite = |token: &Token| matches!(token.tag, Tag::Auxiliary | Tag::Verb);
    let mut verb = tokens.run_of(|token| !is_finite(token));
    let phrase = noun_phrase::whole(tokens);
    let aside = tokens.after(phrase.len());
    if !phrase.is_empty() && aside.tag_at(0) == Tag::Comma {
        let rest = aside.after(2 + aside.after(1).run_of(|token| token.tag != Tag::Comma));
        return Some((phrase, rest)).filter(|_| rest.before(2).has_finite_verb());
    }
    if tokens.before(verb).has_tag(&[Tag::Relative]) {
        verb += 1 + tokens.after(verb + 1).run_of(|token| !is_finite(token));
    }
    let adverbs = tokens.before(verb).iter().rev().take_while(|token| token.tag == Tag::Adverb).count();
    let (subject, predicate) = tokens.cut(verb - adverbs);
    let opens_well = !phrase.is_empty()
        || subject.len() > 1 && subject.tag_at(0) == Tag::Gerund
        || subject.len() == 1 && !subject.has_tag(&[Tag::Relative]);
    let ends_well = subject
        .last()
        .is_some_and(|last| !matches!(last.tag, Tag::Conjunction | Tag::Preposition | Tag::To | Tag::Relative));
    let is_one_piece = !subject.after(phrase.len()).has_tag(&[Tag::Comma, Tag::Mark, Tag::Subordinator, Tag::Pronoun])
        || subject.len() == 1;
    (opens_well && ends_well && is_one_piece && subject.len() <= LONGEST_SUBJECT).then_some((subject, predicate))
}

fn with_predicate(mut clause: Clause, tokens: &[Token]) -> Parsed<'_> {
    let (verb, rest) = tokens.cut(verb_length(tokens)?);
    let (complement, mut rest) = rest.cut(complement_length(rest));
    if is_cut_short(complement, rest) {
        return None;
    }
    let is_kept = |token: &&Token| {
        !token.is(Class::Connective)
            || token.word == "rather"
            || token.word == "instead" && complement.has_word(&["of"])
    };
    clause.verb = verb.iter().filter(is_kept).cloned().collect();
    clause.complement = complement.iter().filter(is_kept).cloned().collect();
    loop {
        let after_comma = rest.after(usize::from(rest.tag_at(0) == Tag::Comma));
        let Some(link) = link(after_comma, false).filter(|link| link.relation != Relation::Contrast) else {
            return Some((clause, rest));
        };
        rest = after_comma.after(link.opener.len() + link.body.len());
        match clause.links.last_mut().filter(|last| !last.fronted) {
            Some(last) => last.body.extend(link.tokens()),
            None if is_remark(&link.tokens()) => {}
            None => clause.links.push(link),
        }
    }
}

/// In "is made and stored in the liver", the first verb shares what follows the second, and is not whole without it.
fn is_cut_short(complement: &[Token], rest: &[Token]) -> bool {
    match complement.last() {
        None => {
            rest.tag_at(0) == Tag::Conjunction
                && !rest.opens_with(&["so", "that"])
                && !opens_other_subject(rest.after(1))
        }
        Some(last) if last.tag == Tag::Preposition => {
            last.is_one_of(&["of", "as", "to"]) && !complement.has_finite_verb()
        }
        Some(last) if last.tag == Tag::Adjective => {
            rest.tag_at(0) == Tag::Comma && complement.has_tag(&[Tag::Determiner, Tag::Preposition])
        }
        Some(last) => matches!(last.tag, Tag::Determiner | Tag::Conjunction | Tag::To | Tag::Relative | Tag::Auxiliary),
    }
}

fn opens_other_subject(tokens: &[Token]) -> bool {
    opens_clause(tokens) && !opens_predicate(tokens)
}

fn verb_length(tokens: &[Token]) -> Option<usize> {
    let skip_adverbs = |start: usize| start + tokens.after(start).run_of(|token| token.tag == Tag::Adverb);
    let finite = skip_adverbs(0);
    let mut end = finite + 1;
    match tokens.tag_at(finite) {
        Tag::Verb => return Some(end),
        Tag::Auxiliary => {}
        _ => return None,
    }
    while matches!(tokens.tag_at(skip_adverbs(end)), Tag::Infinitive | Tag::Participle | Tag::Gerund) {
        end = skip_adverbs(end) + 1;
        if !matches!(tokens.word_at(end - 1), "be" | "been" | "being" | "have") {
            return Some(end);
        }
    }
    tokens.get(end - 1)?.is_be().then(|| end + usize::from(tokens.word_at(end) == "not"))
}

/// How far a complement runs: to a mark, a subordinate clause or the next clause.
fn complement_length(tokens: &[Token]) -> usize {
    let mut in_list = false;
    for index in 0..tokens.len() {
        let (before, rest) = tokens.cut(index);
        // After an inner clause, it is not clear which of the two a "because" or an "and" belongs to.
        let is_nested = before.has_finite_verb();
        let ends = match rest.tag_at(0) {
            Tag::Comma if in_list && rest.tag_at(1) == Tag::Conjunction => !std::mem::take(&mut in_list),
            Tag::Comma => {
                in_list = noun_phrase::continues_list(rest) && !opens_clause(rest.after(1));
                let joins_adjectives =
                    before.last().is_some_and(|last| last.tag == Tag::Adjective) && rest.tag_at(1) == Tag::Adjective;
                !in_list && !joins_adjectives
            }
            Tag::Subordinator => !is_nested && !before.is_empty() || before.is_empty() && rest.word_at(0) != "whether",
            Tag::Conjunction if rest.opens_with(&["so", "that"]) => !is_nested,
            Tag::Conjunction => {
                !is_nested && opens_clause(rest.after(1))
                    || rest.word_at(0) == "but"
                    || opens_predicate(rest.after(1)) && !is_nested
            }
            _ => rest.opens_with(&["in", "order", "to"]) && !is_nested,
        };
        if ends {
            return index;
        }
    }
    tokens.len()
}

fn opens_predicate(tokens: &[Token]) -> bool {
    matches!(tokens.tag_at(tokens.run_of(|token| token.tag == Tag::Adverb)), Tag::Auxiliary | Tag::Verb)
}

fn opens_clause(tokens: &[Token]) -> bool {
    let subject = tokens.before(tokens.run_of(|token| !matches!(token.tag, Tag::Auxiliary | Tag::Verb)));
    subject.len() < tokens.len() && !subject.has_tag(&[Tag::Comma, Tag::Relative, Tag::Subordinator, Tag::Conjunction])
}

/// The subordinate part at the start of `tokens`.
fn link(tokens: &[Token], fronted: bool) -> Option<Link> {
    let (relation, opener_length) = match tokens.word_at(0) {
        "in" if tokens.opens_with(&["in", "order", "to"]) => (Relation::Purpose, 3),
        "so" if tokens.word_at(1) == "that" => (Relation::Goal, 2),
        _ if tokens.tag_at(0) == Tag::To && fronted => (Relation::Purpose, 1),
        _ if tokens.tag_at(0) != Tag::Subordinator => return None,
        "because" | "since" => (Relation::Reason, 1),
        "although" | "though" | "whereas" => (Relation::Contrast, 1),
        "while" if fronted => (Relation::Contrast, 1),
        _ => (Relation::Condition, 1),
    };
    let (opener, rest) = tokens.cut(opener_length);
    let verb = rest.run_of(|token| {
        !matches!(token.tag, Tag::Auxiliary | Tag::Verb | Tag::Infinitive | Tag::Gerund | Tag::Participle)
    });
    let length = if fronted { rest.len() } else { verb + 1 + complement_length(rest.after(verb + 1)) };
    Some(Link { relation, opener: opener.to_vec(), body: rest.before(length).to_vec(), fronted })
}

/// The clause that a conjunction joins to `previous`.
fn following_clause<'a>(previous: &Clause, rest: &'a [Token]) -> Parsed<'a> {
    let (joiner, tokens) = rest.after(usize::from(rest.tag_at(0) == Tag::Comma)).split_first()?;
    if !joiner.is_one_of(&["and", "but", "so", "yet", "whereas"]) {
        return None;
    }
    let conditions = previous.links.iter().filter(|link| link.fronted && link.relation == Relation::Condition);
    let frame = Clause { setting: previous.setting.clone(), links: conditions.cloned().collect(), ..Clause::default() };
    if opens_predicate(tokens) {
        let is_clear = previous.links.iter().all(|link| link.fronted) && !previous.complement.has_finite_verb();
        return with_predicate(Clause { subject: previous.subject.clone(), ..frame }, tokens).filter(|_| is_clear);
    }
    let (mut clause, rest) = full_clause(tokens)?;
    if joiner.is_one_of(&["and", "so"]) && clause.setting.is_empty() && clause.links.iter().all(|link| !link.fronted) {
        clause.setting = frame.setting;
        clause.links.extend(frame.links);
    }
    if joiner.word == "so" {
        clause.links.push(Link::reason(previous.statement()));
    }
    Some((clause, rest))
}
