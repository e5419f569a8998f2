//! What spreadsheets and locales do to a key.

use crate::text::{after, before, group, pattern, quoted};

pattern!(
    DATE = r"(?xi)^(?:
        \d{1,2}(?:[-/]|\.\x20?)(?:jan|ene|gen|f[eé][bv]|m[aä]r|mrz|a[pbv]r|ma[iyg]|mei|ju[nli]|giu|lug|aug|ago|aoû
            |se[pt]|o[cktu]t|nov|d[eéi][czs])\p{L}?\.?(?:[-/\x20]\d{2,4})?
      | (?:jan|ene|gen|f[eé][bv]|m[aä]r|mrz|a[pbv]r|ma[iyg]|ju[nli]|aug|ago|sep|o[ck]t|nov|d[eéi][czs])\p{L}?\.?[-/]\d{1,4}
      | \d{1,2}/\d{1,2}/(?:\d\d|\d{4}) | \d{1,2}\.\d{1,2}\.(?:\d\d|\d{4}) | \d{1,2}-\d{1,2}-(?:19|20)\d\d
      | (?:19|20)\d\d(?:-\d\d-\d\d|/\d{1,2}/\d{1,2}|\.\d{1,2}\.\d{1,2})
      | (?:\d{4}年)?\d{1,2}月\d{1,2}日
    )(?:[\x20T]\d{1,2}:\d\d(?::\d\d)?Z?(?:\x20[ap]m)?)?$"
);
pattern!(ERROR = r"^(?:#[\p{Lu}¡¿_/0]+[!?]|#N/[AVD]|#{4,}|Err:\d{3})$");
pattern!(ACCOUNTING = r"^(?:\(\p{Sc}?[\d.,]+\)|[\d.,]+[-−])$");
pattern!(PAIR = r"^\([\d.]+(?:,[\d.]+)+\)$");
pattern!(NUMBER = r"[0-9]{1,3}(?:[\u{A0}\u{202F} '’][0-9]{3})+,[0-9]+|[0-9]+(?:[.,][0-9]+)+");
pattern!(THOUSANDS_OR_DECIMAL = r"^[1-9]\d{0,2}[.,]\d{3}$");
pattern!(GROUPED_BY_POINTS = r"^[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?$");
pattern!(DECIMAL_COMMA = r"^[^.,]+,\d+$");
pattern!(LONE_DECIMAL = r"^[-−]?(\d+([.,])\d+)%?$");
// The comma of a pair or an interval, as in `(3,4)`, and of a chemical's name, as in `1,2-dichloroethane`.
pattern!(OTHER_COMMA = r"(?:^|[=∪U∈]|in)\s*[(\[{][^()]*,[^()]*[)\]}]\s*(?:$|[∪U,])|\d-\p{L}{3}");

/// A cell that is probably not what its author meant, or that could mean two things.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum DoubtfulKey {
    #[error(
        "{} is a date: a spreadsheet turns a fraction such as 1/2 into one. Format the column as text and type it again, or start the cell with an apostrophe",
        quoted(.0)
    )]
    Date(String),
    #[error(
        "{} is a spreadsheet's error: it took the cell for a formula. Format the column as text and type it again",
        quoted(.0)
    )]
    Error(String),
    #[error(
        "{} could be a whole number or a decimal: write {} for the one, or {}0 for the other",
        quoted(.0), .0.replace(['.', ','], ""), .0.replace(',', ".")
    )]
    ThousandsOrDecimal(String),
    #[error(
        "{} could be a decimal or a list: write {} for the one, or {} for the other",
        quoted(.0), .0.replace(',', "."), quoted(&.0.replace(',', ", "))
    )]
    DecimalOrList(String),
    #[error("{} could be a negative number as accountants write it: put any minus sign first, with no brackets", quoted(.0))]
    Sign(String),
}

pub fn check_is_no_date(text: &str) -> Result<(), DoubtfulKey> {
    if DATE.is_match(text) { Err(DoubtfulKey::Date(text.to_owned())) } else { Ok(()) }
}

pub fn check_is_no_error(text: &str) -> Result<(), DoubtfulKey> {
    if ERROR.is_match(text) { Err(DoubtfulKey::Error(text.to_owned())) } else { Ok(()) }
}

pub fn check_sign_is_clear(text: &str) -> Result<(), DoubtfulKey> {
    if ACCOUNTING.is_match(text) && !PAIR.is_match(text) { Err(DoubtfulKey::Sign(text.to_owned())) } else { Ok(()) }
}

/// What a sheet shows of how it writes decimals.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Decimals {
    /// Where decimals have commas, spreadsheets separate cells with something else.
    may_have_commas: bool,
    /// Whether `1.500` could be fifteen hundred.
    may_group_by_points: bool,
}

impl Decimals {
    pub fn of<'a>(separator: char, cells: impl Iterator<Item = &'a str>) -> Self {
        let decimals = cells.filter_map(|cell| LONE_DECIMAL.captures(cell));
        let clear = decimals.filter(|found| !THOUSANDS_OR_DECIMAL.is_match(group(found, 1)));
        let marks: String = clear.map(|found| group(&found, 2)).collect();
        let may_have_commas = separator != ',';
        let may_group_by_points = may_have_commas && (marks.contains(',') || (separator == ';' && marks.is_empty()));
        Self { may_have_commas, may_group_by_points }
    }

    pub fn in_english(self, text: &str) -> Result<String, DoubtfulKey> {
        if OTHER_COMMA.is_match(text) {
            return Ok(text.to_owned());
        }
        let (mut english, mut copied) = (String::new(), 0);
        for number in NUMBER.find_iter(text) {
            english += after(before(text, number.start()), copied);
            english += &self.number(number.as_str())?;
            copied = number.end();
        }
        Ok(english + after(text, copied))
    }

    fn number(self, number: &str) -> Result<String, DoubtfulKey> {
        if THOUSANDS_OR_DECIMAL.is_match(number) {
            let is_doubtful = if number.contains(',') { self.may_have_commas } else { self.may_group_by_points };
            return if is_doubtful { Err(DoubtfulKey::ThousandsOrDecimal(number.into())) } else { Ok(number.into()) };
        }
        if DECIMAL_COMMA.is_match(number) && !self.may_have_commas {
            return Err(DoubtfulKey::DecimalOrList(number.to_owned()));
        }
        if DECIMAL_COMMA.is_match(number) || GROUPED_BY_POINTS.is_match(number) {
            return Ok(number.replace(|c: char| !c.is_ascii_digit() && c != ',', "").replace(',', "."));
        }
        Ok(number.to_owned())
    }
}
