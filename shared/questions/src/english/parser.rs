//! Splits a tagged sentence into clauses. It stops at the first thing that it cannot account for.

use super::boundary::{complement_length, has_stray_verb, is_cut_short, opens_predicate};
use super::opening::{is_remark, without_connectives, without_opening};
use super::{Class, Clause, Link, Relation, Tag, noun_phrase};
use crate::text::{Kind, Phrase, Token};

const LONGEST_SUBJECT: usize = 14;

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
            && (!subject.iter().any(|word| word.emphasised) || verb == Some("mean"))
            && (clause.verb_is(Class::Linking)
                || clause.is_copular()
                || matches!(verb, Some("mean" | "make" | "result" | "lead" | "increase" | "reduce" | "give")));
        (clause.is_plural() == noun_phrase::is_plural(subject) && !is_consequence).then_some(clause)
    };
    noun_phrase::all(sentence).into_iter().filter_map(relative).collect()
}

/// Every clause that has a noun phrase straight before its verb, however deep, and whether or not it is asserted.
pub fn inner_clauses(sentence: &[Token]) -> Vec<Clause> {
    let inner = |(before, phrase): (&[Token], &[Token])| {
        let rest = sentence.after(before.len() + phrase.len());
        let is_relative = rest.tag_at(0) == Tag::Relative && matches!(rest.word_at(0), "that" | "which" | "who");
        // "The food that the bird eats at night" has given its object away.
        let lacks_object = matches!(before, [.., noun, that] if that.tag == Tag::Relative && noun.tag != Tag::Verb && !that.is_one_of(&["where"]));
        let is_subject = is_relative
            || !before
                .last()
                .is_some_and(|last| matches!(last.tag, Tag::Preposition | Tag::Gerund | Tag::Noun | Tag::Infinitive));
        let (clause, _) = with_predicate(
            Clause { subject: phrase.to_vec(), ..Clause::default() },
            rest.after(usize::from(is_relative)),
        )?;

        (is_subject
            && !lacks_object
            && !clause.complement.is_empty()
            && clause.is_plural() == noun_phrase::is_plural(phrase))
        .then_some(clause)
    };
    noun_phrase::all(sentence).into_iter().filter_map(inner).collect()
}

pub fn first_clause(tokens: &[Token]) -> Option<Clause> {
    full_clause(tokens).map(|(clause, _)| clause)
}

/// The start of `tokens`, which opens with a subject or else with a verb, as far as the end of that clause.
pub fn to_end_of_clause(tokens: &[Token], has_subject: bool) -> Option<&[Token]> {
    let rest = if has_subject {
        bare_clause(tokens)?.1
    } else {
        let (complement, rest) = tokens.after(1).cut(complement_length(tokens.after(1)));
        Some(rest).filter(|rest| !is_cut_short(complement, rest) && !has_stray_verb(complement))?
    };
    Some(tokens.before(tokens.len() - rest.len()))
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
    let (opening, aside) = front.cut(front.run_of(|token| token.tag != Tag::Comma));
    let front = if matches!(aside.word_at(1), "such" | "also" | "or" | "like" | "however") && !opening.has_finite_verb()
    {
        opening
    } else {
        front
    };
    match link(front, true) {
        _ if front.has_tag(&[Tag::Comma]) || front.has_word(&["then"]) => return None,
        _ if is_remark(front) => {}
        Some(link) => clause.links.insert(0, link),
        None if front.tag_at(0) != Tag::Preposition || front.has_finite_verb() => return None,

        None => clause.setting = front.to_vec(),
    }
    Some((clause, rest))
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
    // In "reading slowly can help", the adverb is part of the subject.
    let is_activity = tokens.tag_at(0) == Tag::Gerund && tokens.tag_at(verb) == Tag::Auxiliary;
    let (subject, predicate) = tokens.cut(if is_activity { verb } else { verb - adverbs });
    let opens_well = !phrase.is_empty()
        || subject.len() > 1 && subject.tag_at(0) == Tag::Gerund
        || subject.len() == 1 && !subject.has_tag(&[Tag::Relative]);
    let ends_well = subject
        .last()
        .is_some_and(|last| !matches!(last.tag, Tag::Conjunction | Tag::Preposition | Tag::To | Tag::Relative));
    let is_one_piece = !subject.after(phrase.len()).has_tag(&[Tag::Comma, Tag::Mark, Tag::Subordinator, Tag::Pronoun])
        || subject.len() == 1;
    // "The energy a cell needs": the first verb is that of a clause inside the subject.
    let hides_clause = subject.windows(2).any(|pair| pair.tag_at(0) == Tag::Noun && pair.tag_at(1) == Tag::Determiner)
        || subject.has_word(&["than"]);
    (opens_well && ends_well && !hides_clause && is_one_piece && subject.len() <= LONGEST_SUBJECT)
        .then_some((subject, predicate))
}

fn with_predicate(mut clause: Clause, tokens: &[Token]) -> Parsed<'_> {
    let (verb, rest) = tokens.cut(verb_length(tokens)?);
    let (complement, mut rest) = rest.cut(complement_length(rest));
    if is_cut_short(complement, rest) || has_stray_verb(complement) {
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
        if is_cut_short(&link.body, rest) && link.body.last()?.tag != Tag::Auxiliary {
            return None;
        }
        match clause.links.last_mut().filter(|last| !last.fronted) {
            Some(last) => last.body.extend(link.tokens()),
            None if is_remark(&link.tokens()) => {}
            None => clause.links.push(link),
        }
    }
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

/// The subordinate part at the start of `tokens`.
fn link(tokens: &[Token], fronted: bool) -> Option<Link> {
    let (relation, opener_length) = match tokens.word_at(0) {
        "in" if tokens.opens_with(&["in", "order", "to"]) => (Relation::Purpose, 3),
        "so" if tokens.word_at(1) == "that" => (Relation::Goal, 2),
        _ if tokens.tag_at(0) == Tag::To && fronted => (Relation::Purpose, 1),
        _ if tokens.tag_at(0) != Tag::Subordinator => return None,
        "because" | "since" => (Relation::Reason, 1),
        "although" | "though" | "whereas" => (Relation::Contrast, 1),
        "while" if fronted || !noun_phrase::simple(tokens.after(1)).is_empty() => (Relation::Contrast, 1),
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
    if !joiner.is_one_of(&["and", "but", "so", "yet", "whereas", "while"]) {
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
    // "So you can ..." gives an aim as often as a result.
    if joiner.word == "so" && (clause.is_negative() || !clause.verb.has_word(&["can", "could"])) {
        clause.links.push(Link::reason(previous.qualified_statement()));
    }
    Some((clause, rest))
}
