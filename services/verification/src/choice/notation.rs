//! Recognises an option that is maths, whether the learner writes it in LaTeX or plainly.
//!
//! Options are matched by how they are written and not by what they mean, since "which is factored?" offers several
//! that mean the same.

use meno_maths::{Locale, Notation, Number, Quantity, Statement, find_expressions};

use super::{Choice, Key};

/// Where one starts another, the longer comes first.
const SPELLINGS: [(&[&str], &str); 15] = [
    (&[r"\left", r"\right", r"\text", r"\mathrm", r"\(", r"\)", r"\[", r"\]", r"\,", r"\;", r"\ ", "$", " "], ""),
    (&[r"\geq", r"\ge", "≥"], ">="),
    (&[r"\leq", r"\le", "≤"], "<="),
    (&[r"\neq", r"\ne", "≠", "=/="], "!="),
    (&[r"\gt"], ">"),
    (&[r"\lt"], "<"),
    (&[r"\times", r"\cdot", "×", "·"], "*"),
    (&[r"\div", "÷"], "/"),
    (&[r"\infty", "infinity", "∞"], "inf"),
    (&[r"\cup", "∪"], "U"),
    (&["π"], "pi"),
    (&["−", "–"], "-"),
    (&["{"], "("),
    (&["}"], ")"),
    (&["\\"], ""),
];

/// One piece of maths, in the forms that it is compared in.
struct Written {
    spelling: String,
    statement: Option<String>,
    number: Option<Number>,
}

/// The message, with any maths that is an option rewritten as that option shows it.
pub fn as_in_options(key: &Key, message: &str, locale: Locale) -> String {
    let is_maths = |choice: &&Choice| choice.has_latex || choice.shown.contains(|c: char| c.is_ascii_digit());
    let options: Vec<_> = key
        .choices
        .iter()
        .filter(is_maths)
        .map(|choice| (choice, Written::new(&choice.shown, Locale::default())))
        .collect();
    if options.is_empty() {
        return message.to_owned();
    }
    let option_for = |text: &str, locale| {
        let said = Written::new(text, locale);
        let tests: [fn(&Written, &Written) -> bool; 3] = [
            |a, b| a.spelling == b.spelling,
            |a, b| a.statement.is_some() && a.statement == b.statement,
            |a, b| a.number.is_some() && a.number == b.number,
        ];
        tests.into_iter().find_map(|same| {
            let mut fitting = options.iter().filter(|(_, option)| same(option, &said));
            fitting.next().filter(|_| fitting.next().is_none()).map(|(choice, _)| choice.shown.as_str())
        })
    };
    if let Some(shown) = option_for(message.trim().trim_end_matches(['.', '?']), locale) {
        return shown.to_owned();
    }
    let (mut rewritten, mut read_to) = (String::new(), 0);
    for (bytes, _) in find_expressions(message) {
        if let Some(shown) = message.get(bytes.clone()).and_then(|text| option_for(text, locale)) {
            rewritten.extend([message.get(read_to..bytes.start).unwrap_or_default(), shown]);
            read_to = bytes.end;
        }
    }
    rewritten + message.get(read_to..).unwrap_or_default()
}

impl Written {
    fn new(text: &str, locale: Locale) -> Self {
        let spellings = SPELLINGS.iter().flat_map(|(forms, plain)| forms.iter().map(move |form| (form, plain)));
        let is_finished = |quantity: &Quantity| {
            !quantity.has_unit()
                && !matches!(quantity.notation(), Notation::Calculation | Notation::Fraction { lowest_terms: false })
        };
        Self {
            spelling: spellings.fold(text.to_owned(), |text, (form, plain)| text.replace(form, plain)),
            statement: Statement::parse(text, locale).ok().map(|statement| statement.to_string()),
            number: Quantity::parse(text, locale).ok().filter(is_finished).map(|quantity| quantity.value().clone()),
        }
    }
}
