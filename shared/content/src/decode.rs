//! Turns a file's bytes into text with `\n` line ends, whatever program saved it.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The opening bytes of files that get uploaded by mistake.
const SIGNATURES: &[(&[u8], &str)] = &[
    (b"%PDF-", "a PDF"),
    (b"PK\x03\x04", "a zip archive or an Office document"),
    (b"\xD0\xCF\x11\xE0", "an Office document"),
    (b"{\\rtf", "a rich text document"),
    (b"\x89PNG", "a PNG image"),
    (b"\xFF\xD8\xFF", "a JPEG image"),
    (b"GIF87a", "a GIF image"),
    (b"GIF89a", "a GIF image"),
    (b"\x1F\x8B", "a gzip archive"),
];

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("the file is empty")]
    Empty,
    #[error("the file is {0}, not text; save it as plain text")]
    Binary(&'static str),
    #[error("the file is not in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")]
    UnknownEncoding,
}

/// Finds the encoding, and refuses a file that is empty or is not text.
pub fn decode(bytes: &[u8]) -> Result<String, Unreadable> {
    if let Some((_, kind)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return Err(Unreadable::Binary(kind));
    }
    let decoded = match utf_16(bytes) {
        Some(encoding) => encoding.decode_with_bom_removal(bytes).0.into_owned(),
        None if bytes.split(|&byte| byte == 0).filter(|part| !part.is_empty()).count() > 8 => return Err(BINARY),
        None => utf_8_or_windows_1252(bytes)?,
    };
    // DOS tools end a file with Ctrl-Z, and some editors pad one with NULs.
    let trimmed = decoded.trim_end_matches(['\0', '\u{1A}']);
    if is_garbled(trimmed) {
        return Err(BINARY);
    }
    let text = trimmed.replace("\r\n", "\n").replace('\r', "\n").replace(['\0', '\u{FEFF}'], "");
    if text.trim().is_empty() { Err(Unreadable::Empty) } else { Ok(text) }
}

const BINARY: Unreadable = Unreadable::Binary("binary data");

/// Without a byte order mark, UTF-16 shows by its spaces and line ends, whose NUL halves all fall on one side.
fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return [UTF_16LE, UTF_16BE].contains(&encoding).then_some(encoding);
    }
    let (units, _) = bytes.as_chunks::<2>();
    let little = units.iter().filter(|unit| matches!(unit, [b'\t'..=b'~', 0])).count();
    let big = units.iter().filter(|unit| matches!(unit, [0, b'\t'..=b'~'])).count();
    let is_common = little.max(big) > 1 + units.len() / 200;
    match (little > 2 * big, big > 2 * little) {
        (true, _) if is_common => Some(UTF_16LE),
        (_, true) if is_common => Some(UTF_16BE),
        _ => None,
    }
}

fn utf_8_or_windows_1252(bytes: &[u8]) -> Result<String, Unreadable> {
    let windows_1252 = |bytes| WINDOWS_1252.decode_without_bom_handling(bytes).0;
    let invalid: usize = bytes.utf8_chunks().map(|run| run.invalid().len()).sum();
    let valid: usize = bytes.utf8_chunks().map(|run| run.valid().chars().filter(|c| !c.is_ascii()).count()).sum();
    if invalid == 0 || valid > invalid {
        // UTF-8, into which a Windows program may have pasted a curly quote or two.
        return Ok(bytes.utf8_chunks().flat_map(|run| [run.valid().into(), windows_1252(run.invalid())]).collect());
    }
    let text = windows_1252(bytes);
    // Western languages are mostly ASCII. Reading Cyrillic or Japanese as Windows-1252 would teach nonsense.
    let is_western = bytes.iter().filter(|byte| !byte.is_ascii()).count() * 3 <= bytes.len();
    if is_western || is_garbled(&text) { Ok(text.into_owned()) } else { Err(Unreadable::UnknownEncoding) }
}

fn is_garbled(text: &str) -> bool {
    let is_odd = |c: &char| *c == char::REPLACEMENT_CHARACTER || (c.is_control() && !"\t\n\r\x0C\x1B".contains(*c));
    text.chars().filter(is_odd).count() * 50 > text.len()
}
