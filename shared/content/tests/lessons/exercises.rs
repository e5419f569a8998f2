//! A page's own exercises, solutions, quizzes and glossary are not taught.

use crate::support::{PROSE, assert_warns, check, section, taught, titles};

fn is_taught(heading: &str, body: &str) -> bool {
    taught("a.md", &format!("## {heading}\n\n{body}\n\n### Inner\n\nMarker"), None).contains("Marker")
}

#[test]
fn a_section_that_is_named_as_one_is_left_out_with_its_subsections() {
    for heading in [
        "Exercises",
        "4.2 Practice Exercises",
        "Exercise 3: Sorting",
        "✏️ Quick quiz!",
        "Multiple Choice",
        "Review Questions",
        "Check your understanding",
        "Solution",
        "Answers to the exercises",
        "Glossary",
        "Sorting {.exercise}",
    ] {
        assert!(!is_taught(heading, PROSE), "{heading}");
    }
}

#[test]
fn a_section_that_only_shares_a_word_is_taught() {
    for heading in ["Exercise and the heart", "Solutions and solutes", "Quiz shows", "Solutions to climate change"] {
        assert!(is_taught(heading, "Why does it matter?"), "{heading}");
    }
    assert!(is_taught("Exercises {.teach}", PROSE));
}

#[test]
fn a_title_with_two_meanings_is_judged_by_its_text() {
    assert!(is_taught("Exercise", "Running makes the heart stronger."));
    assert!(!is_taught("Exercise", "Write a loop."));
    assert!(is_taught("Solutions", "Salt dissolves in water."));
    assert!(!is_taught("Solutions", "1. Four\n2. Five"));
    assert!(is_taught("Solution", "A solution is a mixture."));
    assert!(!taught("a.md", "## Exercises\n\nAdd.\n\n## Solutions\n\nFour.", None).contains("Four"));
}

#[test]
fn teaching_resumes_at_the_next_heading_of_its_level() {
    assert_eq!(titles(&format!("{}## Quiz\n\nWhy?\n\n{}", section("## A"), section("## B"))), ["A", "B"]);
}

#[test]
fn a_wrapper_that_is_named_as_one_is_left_out() {
    for wrapper in [
        "::::: challenge\n## Sort\nWhy?\n::: solution\nSo.\n:::\nMore.\n:::::",
        "## Go further\n\n<div data-type=\"exercise\">\n<div data-type=\"problem\">\nWhy?\n</div>\n</div>",
        "> ## Sort\n> Why?\n> > So.\n> {: .solution}\n{: .challenge}",
        "{: .exercise}\nWhy?",
        "<Quiz>\n  Why?\n</Quiz>",
        "<Question choices={[{ text: \"It's so\", correct: true }]} />",
        "<details>\n<summary>Show the answer</summary>\n\nSo.\n</details>",
        "??? success \"Solution\"\n    So.",
        "::: instructor\nGo slowly.\n:::",
    ] {
        let text = taught("a.md", &format!("Before\n\n{wrapper}\n\n## Next\n\nAfter"), None);
        assert_eq!(text, "Before\n\n## Next\n\nAfter", "{wrapper}");
    }
    check(&[("1. Sort\n   <details><summary>Solution</summary>So.</details>", "1. Sort")]);
}

#[test]
fn a_worked_example_is_taught() {
    check(&[("<div data-type=\"example\">\n<div data-type=\"solution\">\nSo.\n</div>\n</div>", "So.")]);
}

#[test]
fn the_author_is_told_what_was_left_out() {
    assert_warns(&format!("\n## Key terms\n\nSilt\n\n{}", section("## A")), 2, "left out \"Key terms\"");
    assert_warns(&format!("\n\n::: solution\nSo.\n:::\n{}", section("## A")), 3, "left out a solution");
}
