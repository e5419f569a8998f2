//! Ids made from names, for use in URLs and NATS subjects.

use sha2::{Digest, Sha256};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::text::{before, one_line};

const MAX_CONTENT_ID_BYTES: usize = 128;
const MAX_MADE_TITLE_CHARS: usize = 100;

/// A content id that matches `[A-Za-z0-9_-]{1,128}`. A stem that already does is kept as it is.
pub fn id_from_file_name(file_name: &str) -> String {
    kept_or_slug(stem(file_name), MAX_CONTENT_ID_BYTES)
}

/// For content that has no title of its own.
pub fn title_from_file_name(file_name: &str) -> String {
    title_from_words(stem(file_name))
}

/// From words that are joined as in an id.
pub fn title_from_words(joined: &str) -> String {
    let words = one_line(&joined.replace(['-', '_'], " "));
    let mut letters = words.chars().take(MAX_MADE_TITLE_CHARS);
    letters.next().unwrap_or('?').to_uppercase().chain(letters).collect()
}

/// A file's name without its folder or extension.
pub fn stem(file_name: &str) -> &str {
    let name = file_name.rsplit(['/', '\\']).next().unwrap_or_default();
    name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(name)
}

pub fn kept_or_slug(name: &str, max_bytes: usize) -> String {
    let is_id = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    if is_id && (1..=max_bytes).contains(&name.len()) { name.to_owned() } else { slug(name, max_bytes) }
}

/// Lower-case ASCII words joined by hyphens. Where that loses letters, a fingerprint keeps different names apart.
pub fn slug(name: &str, max_bytes: usize) -> String {
    let name: String = name.nfkd().collect();
    let plain = name.replace(|c| is_combining_mark(c) || c == '\'' || c == '’', "").to_lowercase();
    let words: Vec<_> = plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug = words.join("-");
    let loses_letters = plain.chars().any(|c| c.is_alphanumeric() && !c.is_ascii());
    if loses_letters || !(1..=max_bytes).contains(&slug.len()) { fingerprinted(&slug, &name, max_bytes) } else { slug }
}

/// As much of `id` as leaves room for a short hash of `distinction`, and then that hash.
pub fn fingerprinted(id: &str, distinction: &str, max_bytes: usize) -> String {
    let hash = Sha256::digest(distinction).iter().take(4).fold(0, |hash, &byte| hash << 8 | u32::from(byte));
    match before(id, max_bytes.saturating_sub(9)).trim_end_matches('-') {
        "" => format!("{hash:08x}"),
        start => format!("{start}-{hash:08x}"),
    }
}
