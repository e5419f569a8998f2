//! An option or an answer in words as the key.

use meno_maths::find_expressions;
use meno_proto::v1::{ChoiceKey, ConceptKey};

use super::{
    Context, expression,
    meaning::{self, Gist, quotes},
    number,
};
use crate::{lexicon::Patterns, words};

static POINTING: Patterns = Patterns::named("pointing");
static DENIAL: Patterns = Patterns::named("denial");
static ALTERNATIVE: Patterns = Patterns::named("alternative");
static POLAR: Patterns = Patterns::named("polar");
static POLAR_ANSWER: Patterns = Patterns::named("polar answer");
static OPEN_QUESTION: Patterns = Patterns::named("open question");
static CLAUSE_BREAK: Patterns = Patterns::named("clause break");
static ARTICLE: Patterns = Patterns::named("article");

pub fn leaks_choice(text: &str, key: &ChoiceKey, context: &Context) -> bool {
    // Any label is a leak, since to rule one option out is to point at another.
    if POINTING.matches(text) || key.options.iter().any(|option| has_label(text, &option.label, context)) {
        return true;
    }
    let (right, wrong): (Vec<_>, Vec<_>) =
        key.options.iter().partition(|option| option.label.eq_ignore_ascii_case(&key.correct_label));
    let wrong: Vec<_> = wrong.iter().map(|option| option.text.as_str()).collect();
    right.iter().any(|right| favours(text, &right.text, &wrong, context))
}

pub fn leaks_concept(text: &str, key: &ConceptKey, context: &Context) -> bool {
    let said = meaning::senses(text);
    // A question such as "Acid or base?" is a choice.
    let offered: Vec<_> =
        key.wrong_keywords.iter().map(String::as_str).filter(|wrong| quotes(context.question, wrong)).collect();
    let has_keyword = |keyword: &String| {
        let gist = Gist::of(keyword, context.question);
        if gist.is_empty() {
            return favours(text, keyword, &offered, context);
        }
        gist.is_all_in(&said) || is_named(text, keyword, context)
    };
    let has_clause = |clause: &str| {
        let gist = Gist::of(clause, context.question);
        gist.is_mostly_in(&said) && gist.count_in(&said) > 1
    };
    key.keywords.iter().any(has_keyword)
        || key.references.iter().any(|reference| {
            let gist = Gist::of(reference, context.question);
            if gist.is_empty() {
                favours(text, reference, &offered, context)
            } else {
                gist.is_mostly_in(&said) || clauses(reference).any(has_clause)
            }
        })
}

fn clauses(text: &str) -> impl Iterator<Item = &str> {
    let starts = std::iter::once(0).chain(CLAUSE_BREAK.find(text).map(|found| found.end));
    let ends = CLAUSE_BREAK.find(text).map(|found| found.start).chain([text.len()]);
    starts.zip(ends).filter_map(|(start, end)| text.get(start..end))
}

/// Whether the text answers a question of yes or no, outright or by asserting or denying what it asks.
fn settles(text: &str, question: &str) -> bool {
    let asked = Gist::of(question, "");
    let asserts =
        |sentence: &&str| !OPEN_QUESTION.matches(sentence) && asked.is_nearly_all_in(&meaning::senses(sentence));
    POLAR_ANSWER.matches(text) || words::sentences(text).iter().any(asserts)
}

/// Whether the text states the right answer or denies a wrong one. To offer them side by side is neither.
fn favours(text: &str, right: &str, wrong: &[&str], context: &Context) -> bool {
    if POLAR.matches(right) {
        return settles(text, context.question);
    }
    let all_wrong = wrong.join("\n");
    let is_even = |sentence: &&str| {
        !wrong.is_empty()
            && ALTERNATIVE.matches(sentence)
            && !DENIAL.matches(sentence)
            && states(sentence, right, &all_wrong, context)
            && wrong.iter().all(|wrong| states(sentence, wrong, right, context))
    };
    let uneven: Vec<_> = words::sentences(text).into_iter().filter(|sentence| !is_even(sentence)).collect();
    let rules_out = |sentence: &&str| {
        let (said, shared) = (meaning::senses(sentence), format!("{right}\n{}", context.question));
        let touches =
            |wrong: &&str| Gist::of(wrong, &shared).count_in(&said) > 0 || states(sentence, wrong, right, context);
        DENIAL.matches(sentence) && wrong.iter().any(touches)
    };
    states(&uneven.join(" "), right, &all_wrong, context) || uneven.iter().any(rules_out)
}

fn states(text: &str, answer: &str, rivals: &str, context: &Context) -> bool {
    let bare = answer.trim().trim_matches('`');
    if let Some(is_stated) = number::leaks(text, bare, "", "", context) {
        return is_stated;
    }
    let is_maths = matches!(find_expressions(bare).as_slice(), [(range, _)] if range.len() == bare.len());
    if is_maths && !answer.contains('`') {
        return expression::leaks(text, bare, context).unwrap_or_else(|| quotes(text, bare));
    }
    let (said, gist) = (meaning::senses(text), Gist::of(answer, &format!("{rivals}\n{}", context.question)));
    if gist.is_empty() {
        // The question names it, or only signs, order or a "not" set it apart.
        let own = Gist::of(answer, rivals);
        let is_reworded = words::content(answer).len() > 2 && Gist::of(answer, "").is_all_in(&said);
        return quotes(text, answer) || own.is_all_in(&said) || is_reworded;
    }
    gist.is_mostly_in(&said) || is_named(text, answer, context)
}

fn is_named(text: &str, term: &str, context: &Context) -> bool {
    quotes(text, term)
        || meaning::hides(text, term)
        || number::leaks(text, term, "", "", context) == Some(true)
        || meaning::aliases(term, context.sources)
            .iter()
            .any(|alias| quotes(text, alias) && !quotes(context.question, alias))
}

/// "B" alone, unless the question has its own, as in "vitamin B".
fn has_label(text: &str, label: &str, context: &Context) -> bool {
    let has = |text: &str| words::split(&ARTICLE.mask(text)).any(|word| word == label);
    has(text) && !has(context.question)
}
