//! Settings under `meno` are strict, and the rest of the front matter is the site's business.

use meno_content::Rules;

use crate::support::{PROSE, assert_refused, assert_warns, lesson, section};

fn with(front_matter: &str) -> String {
    format!("{front_matter}\n{}", section("# Heading"))
}

#[test]
fn settings_are_read_from_yaml_and_toml() {
    for front_matter in [
        "---\ntitle: 1.10\ntags: [a]\nmeno:\n  age_group: college\n  attempt_scores: [1, 0.4]\n  long_message_chars: 300\n---",
        "---\ntitle: '1.10'\nage_group: college\nmeno: {attempt_scores: [1.0, 0.4], long_message_chars: 300}\n...",
        "+++\ntitle = '1.10'\ndate = 2020-01-02\n[meno]\nage_group = 'college'\nattempt_scores = [1, 0.4]\nlong_message_chars = 300\n+++",
    ] {
        let lesson = lesson(&with(front_matter));
        assert_eq!((lesson.title.as_str(), lesson.age_group.as_deref()), ("1.10", Some("college")), "{front_matter}");
        assert_eq!(lesson.rules, Rules { attempt_scores: vec![1.0, 0.4], long_message_chars: 300 });
        assert_eq!(lesson.chunks[0].text, PROSE);
    }
}

#[test]
fn a_bad_setting_is_refused_on_its_line() {
    for (setting, words) in [
        ("atempt_scores: [1]", "did you mean attempt_scores"),
        ("age_group: grade_6-8", "the nearest is grades_6-8"),
        ("attempt_scores: [0.5, 1]", "do not rise"),
        ("attempt_scores: [100, 50]", "from 0 to 1"),
        ("attempt_scores: []", "1 to 5 numbers"),
        ("chunk_words: many", "whole number"),
        ("long_message_chars: -1", "whole number"),
    ] {
        assert_refused(&with(&format!("---\ntitle: A\nmeno:\n  {setting}\n---")), 4, words);
    }
    assert_refused(&with("---\nmeno: college\n---"), 2, "must hold settings");
}

#[test]
fn invalid_yaml_only_warns_and_keeps_its_title() {
    let source = with("---\nlayout: page\ntitle: Mud: a story\n---");
    assert_warns(&source, 3, "not valid YAML");
    assert_eq!(lesson(&source).title, "Mud: a story");
}

#[test]
fn empty_front_matter_is_dropped_and_prose_between_rules_is_not() {
    assert_eq!(lesson(&with("---\n---")).chunks[0].text, PROSE);
    assert!(lesson(&with("---\n\nRead this first.\n\n---")).chunks[0].text.contains("Read this first."));
}
