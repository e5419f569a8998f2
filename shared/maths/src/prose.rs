//! The maths in a problem's text.

use std::ops::Range;

use crate::{
    Locale, Notation, Statement,
    syntax::{self, Dialect, Expr, Extent, Op},
};

/// A text is given up on after this many places in a row where nothing could be read but signs and digits.
const MOST_FALSE_STARTS: usize = 64;

/// The maths in a problem's text, in order, lone numbers included.
pub fn expressions_in(prose: &str) -> Vec<Statement> {
    find_expressions(prose).into_iter().map(|(_, statement)| statement).collect()
}

/// As `expressions_in`, with the bytes that each one takes.
pub fn find_expressions(prose: &str) -> Vec<(Range<usize>, Statement)> {
    let (mut found, mut resume, mut false_starts, mut previous) = (Vec::new(), 0, 0, ' ');
    for (start, glyph) in prose.char_indices() {
        let is_inside_word = std::mem::replace(&mut previous, glyph).is_alphanumeric();
        let is_inside_word =
            is_inside_word || prose.get(..start).is_some_and(|before| before.ends_with(['\\', '\'', '’']));
        if start < resume || is_inside_word || glyph.is_whitespace() {
            continue;
        }
        let rest = prose.get(start..).unwrap_or_default();
        let Some((tree, used)) = syntax::read_prefix(rest, Dialect::learner(Locale::default()), Extent::Relation)
        else {
            false_starts = if rest.chars().take(2).all(char::is_alphabetic) { 0 } else { false_starts + 1 };
            if false_starts > MOST_FALSE_STARTS {
                break;
            }
            continue;
        };
        (resume, false_starts) = (start + used, 0);
        let statement = Statement(tree);
        let is_word = statement.is_only_letters() || statement.0.node().is_none() && glyph.is_alphabetic();
        if !is_word || matches!(glyph, '$' | '\\') {
            found.push((start..resume, statement));
        }
    }
    found
}

/// Whether the answer is only the question's own expression, typed back unevaluated: also reordered, respaced or
/// bracketed. A plain number or a fraction in lowest terms never is.
pub fn restates(question: &str, answer_text: &str) -> bool {
    let Ok(Statement(answer)) = Statement::parse(answer_text, Locale::default()) else { return false };
    let is_work = |expr: &&Expr| match expr.node() {
        Some((Op::Negate, [inner])) if inner.node().is_none() => false,
        Some((op, _)) => (op.is_arithmetic() || matches!(op, Op::Chain(_))) && expr.as_numeral().is_none(),
        None => false,
    };
    // "x = -3 + 5" has done no more than "-3 + 5".
    let labelled = answer.as_relation().filter(|(label, ..)| label.is_variable()).map(|(.., value)| value);
    let is_undivided = |expr: &Expr| {
        expr.as_numeral().is_some_and(|numeral| numeral.notation == Notation::Fraction { lowest_terms: false })
    };
    let given: Vec<_> = [Some(&answer), labelled]
        .into_iter()
        .flatten()
        .filter(|expr| is_work(expr) || is_undivided(expr))
        .map(Expr::spelling)
        .collect();
    !given.is_empty()
        && expressions_in(question).iter().any(|Statement(asked)| {
            let sides = if matches!(asked, Expr::Node(Op::Chain(_), _)) { asked.operands() } else { &[] };
            sides.iter().chain([asked]).filter(is_work).any(|asked| given.contains(&asked.spelling()))
        })
}
