//! The lessons in `examples/` are the first that a new user sees.

use meno_questions::Origin;

use crate::support::parse;

#[test]
fn the_authored_example_has_four_chunks_and_no_warnings() {
    let parsed = parse("a.md", include_bytes!("../../../../examples/lessons/why-ice-floats.md"), None).unwrap();
    assert_eq!(parsed.warnings, []);
    let authored =
        |chunk: &meno_content::Chunk| chunk.questions.iter().filter(|q| q.origin == Origin::Authored).count();
    assert_eq!(parsed.lesson.chunks.iter().map(authored).collect::<Vec<_>>(), [3; 4]);
}

#[test]
fn the_mdx_example_needs_no_authored_questions() {
    let parsed = parse("a.mdx", include_bytes!("../../../../examples/lessons/how-dns-works.mdx"), None).unwrap();
    assert_eq!(parsed.warnings, []);
    assert!((3..=5).contains(&parsed.lesson.chunks.len()));
}
