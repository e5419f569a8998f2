//! How numbers are punctuated around the world.

/// Languages that write 1.234,5.
const COMMA_AND_DOTS: &[&str] = &[
    "az", "bs", "ca", "da", "de", "el", "es", "eu", "gl", "hr", "id", "is", "it", "mk", "nl", "pt", "ro", "sl", "sr",
    "tr", "vi",
];
/// Languages that write 1 234,5.
const COMMA_AND_SPACES: &[&str] = &[
    "af", "be", "bg", "cs", "et", "fi", "fr", "hu", "hy", "ka", "kk", "lt", "lv", "nb", "nn", "no", "pl", "ru", "sk",
    "sq", "sv", "uk", "uz",
];
/// Languages that write 12,34,567.8.
const LAKHS: &[&str] = &["bn", "gu", "hi", "kn", "ml", "mr", "ne", "pa", "ta", "te", "ur"];
/// Where Spanish is written with a decimal point.
const SPANISH_WITH_POINT: &[&str] = &["419", "do", "gt", "hn", "mx", "ni", "pa", "pe", "pr", "sv", "us"];

/// How digits are grouped and what marks the decimals. The default is English.
///
/// Spaces and apostrophes group digits everywhere, and a point that cannot be grouping is always a decimal point.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Locale(Style);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Style {
    #[default]
    Point,
    PointAndLakhs,
    CommaAndDots,
    CommaAndSpaces,
}

impl Locale {
    /// From a BCP 47 tag; an unknown or empty one is English.
    pub fn from_tag(tag: &str) -> Self {
        let tag = tag.trim().to_ascii_lowercase();
        let mut parts = tag.split(['-', '_', '.']);
        let language = parts.next().unwrap_or_default();
        let region = parts.find(|part| matches!(part.len(), 2 | 3)).unwrap_or_default();
        Self(match (language, region) {
            ("es", _) if SPANISH_WITH_POINT.contains(&region) => Style::Point,
            ("de" | "it", "ch" | "li") => Style::CommaAndSpaces,
            (_, "in" | "pk" | "bd" | "np") => Style::PointAndLakhs,
            _ if LAKHS.contains(&language) => Style::PointAndLakhs,
            _ if COMMA_AND_DOTS.contains(&language) => Style::CommaAndDots,
            _ if COMMA_AND_SPACES.contains(&language) => Style::CommaAndSpaces,
            _ => Style::Point,
        })
    }

    pub(crate) fn has_decimal_comma(self) -> bool {
        matches!(self.0, Style::CommaAndDots | Style::CommaAndSpaces)
    }

    pub(crate) fn has_lakhs(self) -> bool {
        self.0 == Style::PointAndLakhs
    }

    pub(crate) fn groups_with(self, mark: char) -> bool {
        match mark {
            ' ' | '\'' | '٬' => true,
            ',' => !self.has_decimal_comma(),
            '.' => self.0 == Style::CommaAndDots,
            _ => false,
        }
    }
}
