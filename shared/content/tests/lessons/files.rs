//! Files as their authors' programs save them.

use meno_content::id_from_file_name;

use crate::support::{parse, parsed, section};

#[test]
fn every_encoding_and_line_end_gives_the_same_lesson() {
    let clean = format!("---\ntitle: “CAFÉ” – €5\n---\n{}```\na\n```\n", section("# Naïve"));
    let utf_16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let (marked, windows) = (format!("\u{FEFF}{clean}"), clean.replace('\n', "\r\n"));
    for bytes in [
        marked.clone().into_bytes(),
        windows.clone().into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        format!("{windows}\u{1A}").into_bytes(),
        utf_16(&marked, u16::to_le_bytes),
        utf_16(&marked, u16::to_be_bytes),
        utf_16(&windows, u16::to_le_bytes),
        utf_16(&clean, u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(&windows).0.into_owned(),
    ] {
        assert_eq!(parse("lesson.MD", &bytes, None).unwrap(), parsed(&clean));
    }
}

#[test]
fn a_file_that_cannot_be_taught_is_refused_with_the_reason() {
    let noise: Vec<u8> = (0..=255).cycle().step_by(7).take(4000).collect();
    let cases: [(&str, &[u8], &str); 10] = [
        ("a.docx", b"text", ".md, .markdown or .mdx"),
        ("a.md", b"", "empty"),
        ("a.md", b"\xEF\xBB\xBF \r\n", "empty"),
        ("a.md", b"%PDF-1.7", "a PDF"),
        ("a.md", b"PK\x03\x04", "zip"),
        ("a.md", b"\x89PNG\r\n", "PNG"),
        ("a.md", &noise, "binary"),
        ("a.md", b"\xD0\xE5\xEA\xE0 \xF2\xE5\xF7\xB8\xF2", "save it as UTF-8"),
        ("a.md", b"# Title\n\n```\ncode\n```", "nothing to teach"),
        ("a.md", b"# Quiz\n\n1. Why?", "nothing to teach"),
    ];
    for (name, bytes, words) in cases {
        let reason = parse(name, bytes, None).unwrap_err().to_string();
        assert!(reason.contains(words), "wanted {words:?} in {reason:?}");
    }
}

#[test]
fn a_base_url_must_be_a_web_address() {
    let with = |base_url| parse("a.md", section("# A").as_bytes(), Some(base_url));
    assert!(with("").is_ok());
    assert!(with("docs/").unwrap_err().to_string().contains("base URL"));
}

#[test]
fn a_flood_of_errors_is_cut_short_and_shown_on_one_line() {
    let source = "## A\n\nText that is long enough to be a chunk of its own, so that no limit on the questions in one chunk is met.\n\n";
    let source = format!("{source}{}", "```question\n```\n".repeat(3)).repeat(20);
    let rejected = parse("a.md", source.as_bytes(), None).unwrap_err();
    assert_eq!(rejected.errors.len(), 51);
    assert!(rejected.errors[50].message.starts_with("and 10 more, on lines "));
    assert_eq!(rejected.to_string().lines().count(), 1);
}

#[test]
fn a_content_id_is_made_from_the_files_stem() {
    for (name, id) in [("unit/Ch_01-Intro.md", "Ch_01-Intro"), (r"C:\notes\Café menu (2).v1.mdx", "cafe-menu-2-v1")] {
        assert_eq!(id_from_file_name(name), id);
    }
    assert_ne!(id_from_file_name("光合作用.md"), id_from_file_name("细胞.md"));
    assert_ne!(id_from_file_name("1 урок.md"), id_from_file_name("1 тест.md"));
}
