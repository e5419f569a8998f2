//! Judging algebra.

use crate::{
    Comparison, Error, Form, Locale, Statement,
    algebra::{evaluate::Evaluator, judge, regions, solutions::solutions},
    syntax::{self, Dialect, Expr, Extent, Function, Op, Voice},
};

/// The right answer to a question that asks for an expression, a relation or a collection.
#[derive(Debug, Clone)]
pub struct ExpressionKey {
    statement: Statement,
    variables: Vec<String>,
    form: Form,
    /// "3:45" reads as a ratio, but is not the same as "1:15".
    is_clock_time: bool,
}

impl ExpressionKey {
    /// Refuses a key that has no value anywhere, since no answer could equal it.
    pub fn new(value: &str, form: Form) -> Result<Self, Error> {
        let statement = Statement(syntax::parse(value, Dialect::author(Voice::Key))?);
        let evaluator = Evaluator::default();
        solutions(&statement.0).iter().try_for_each(|solution| check_values(&evaluator, solution))?;
        let is_clock_time = form == Form::Any && is_clock_time(value);
        Ok(Self { variables: statement.variables(), statement, form, is_clock_time })
    }

    pub fn statement(&self) -> &Statement {
        &self.statement
    }

    pub fn variables(&self) -> Vec<String> {
        self.variables.clone()
    }

    /// As `Statement::parse`, but a word made only of the key's variables ("at") is their product, and a variable may be
    /// in the other letter case.
    pub fn parse_answer(&self, text: &str, locale: Locale) -> Result<Statement, Error> {
        syntax::parse(text, self.dialect(text, locale)).map(Statement)
    }

    /// As `Statement::read_prefix`, with the same allowances.
    pub fn read_answer(&self, text: &str, locale: Locale) -> Option<(Statement, usize)> {
        syntax::read_prefix(text, self.dialect(text, locale), Extent::List).map(|(tree, used)| (Statement(tree), used))
    }

    /// Whether a span is plausibly an attempt at this key: it has a digit or a sign, or only the key's own letters.
    pub fn is_plausible(&self, answer: &Statement) -> bool {
        !answer.is_only_letters() || answer.0.names(|_| true).is_subset(&self.statement.0.names(|_| true))
    }

    /// Never `Close`. Working such as "x = 8/2 = 4" is judged by its ends. "2x = 8" for "x = 4" is `WrongForm`.
    pub fn compare(&self, answer: &Statement) -> Comparison {
        self.compare_in(self.form, answer)
    }

    /// Whether the answer means the same, in whatever form. For a known error, make a key of it and ask this.
    pub fn matches(&self, answer: &Statement) -> bool {
        self.compare_in(Form::Any, answer) == Comparison::Correct
    }

    /// Whether the answer is the key itself, but for order, spacing and brackets. Such an answer is right even where it
    /// `restates` the question, as in "simplify if possible".
    pub fn is_written_as(&self, answer: &Statement) -> bool {
        self.statement.0.spelling() == answer.0.spelling()
    }

    fn compare_in(&self, form: Form, answer: &Statement) -> Comparison {
        let key = &self.statement.0;
        if self.is_clock_time && !answer.0.any(&|part| part.is(&Op::Ratio) && part.spelling() == key.spelling()) {
            return Comparison::Incorrect;
        }
        judge::compare(key, &answer.0, form)
    }

    /// What the key leads us to expect of an answer.
    fn dialect(&self, text: &str, locale: Locale) -> Dialect<'_> {
        let key = &self.statement.0;
        // Where a pair is wanted and nothing else parts its numbers, the comma of "(1,2)" is no decimal comma.
        let is_pair = matches!(key, Expr::Node(Op::Brackets(..), _))
            && text.starts_with(['(', '['])
            && !text.contains(';')
            && !text.contains(", ");
        Dialect {
            variables: &self.variables,
            has_factorials: key.has(&Op::Call(Function::Factorial)),
            has_list: self.statement.item_count() > 1 && !key.has(&Op::PlusMinus),
            has_bounds: self.variables.len() <= 1 && regions::is_region(key),
            ..Dialect::learner(if is_pair { Locale::default() } else { locale })
        }
    }
}

/// "3:45" or "11:05 pm".
fn is_clock_time(text: &str) -> bool {
    let text = text.trim().to_ascii_lowercase();
    let time = ["am", "pm"].iter().find_map(|half| text.strip_suffix(half)).unwrap_or(&text).trim_end();
    time.split_once(':').is_some_and(|(hours, minutes)| {
        hours.parse::<u8>().is_ok_and(|hours| hours <= 24)
            && minutes.len() == 2
            && minutes.parse::<u8>().is_ok_and(|minutes| minutes < 60)
    })
}

fn check_values(evaluator: &Evaluator, expr: &Expr) -> Result<(), Error> {
    match expr.is_value() {
        true if regions::infinity(expr).is_some() => Ok(()),
        true => evaluator.check(expr),
        false => expr.operands().iter().try_for_each(|operand| check_values(evaluator, operand)),
    }
}
