//! Authored questions: the key is never shown, and never guessed.

use meno_questions::Origin;

use crate::support::{PROSE, assert_refused, assert_warns, lesson, section};

const BODY: &str = "Why does mud sink?\n- [ ] The water speeds up\n- [x] The water slows down";

/// A lesson whose question block opens on line 3.
fn with_block(body: &str) -> String {
    format!("{PROSE}\n\n```question\n{body}\n```\n")
}

#[test]
fn a_block_is_read_however_it_is_typed() {
    for body in [
        "Why $5 for Vec<T>?\n- [x] It is `big`\n- [ ] It is small\nHint: Weigh it.\nExplanation: Size costs.",
        "\nQuestion: Why $5\nfor Vec<T>?\n\n* [] It is\nsmall\n* [X] It is\n  `big`\n\nEXPLANATION: Size\ncosts.\n**hint:** Weigh it.\n",
    ] {
        let question = lesson(&with_block(body)).chunks.remove(0).questions.remove(0);
        assert_eq!(question.origin, Origin::Authored);
        assert_eq!(
            [question.text, question.right, question.wrong],
            ["Why \\$5 for Vec\\<T>?", "It is `big`", "It is small"]
        );
        assert_eq!([question.hint.unwrap(), question.explanation.unwrap()], ["Weigh it.", "Size costs."]);
    }
}

#[test]
fn a_question_belongs_to_the_text_before_it() {
    let chunks = lesson(&format!("{}## B\n\n```question\n{BODY}\n```\n\n{}", section("## A"), section("### C"))).chunks;
    assert_eq!(chunks[0].questions[3].text, "Why does mud sink?");
}

#[test]
fn no_key_is_shown_wherever_its_block_is_put() {
    let block = format!("```question\n{BODY}\n```");
    let behind = |prefix: &str| format!("{prefix}{}", block.replace('\n', &format!("\n{prefix}")));
    for source in [
        block.replace("```question", "~~~ Question").replace("```", "~~~"),
        behind("> "),
        behind("    "),
        format!("1. Step\n{}", behind("   ")),
        format!("> - Step\n>\n{}", behind(">   ")),
        format!("<div>{block}\n</div>"),
        format!("<Tip>\n{}\n</Tip>", behind("      ")),
        format!("<table><tr><td>\n{block}\n</td></tr></table>"),
        format!("!!! note\n{}", behind("    ")),
        format!("::: challenge\nTry.\n{block}\n:::"),
        format!("## Quiz\n\n{block}"),
        format!("Note[^a][^a]\n\n[^a]: Text\n\n{}", behind("    ")),
        format!("```sh\nnever closed\n\n{block}"),
    ] {
        let chunk = lesson(&format!("{PROSE}\n\n{source}\n")).chunks.remove(0);
        assert!(!chunk.text.contains("speeds up"), "{source}\n\ngave\n\n{}", chunk.text);
        assert_eq!(chunk.questions[0].right, "The water slows down", "{source}");
    }
}

#[test]
fn a_block_that_would_be_shown_is_refused() {
    assert_refused(&format!("{PROSE}\n\n```questoin\n{BODY}\n```"), 3, "write ```question");
    assert_refused(&format!("{PROSE}\n\nTry: ```question\n{BODY}\n```"), 3, "line of its own");
    assert_refused(&format!("{PROSE}\n\n````sh\n```question\n{BODY}\n```"), 3, "would show its key");
    assert_refused(&format!("{PROSE}\n\n```question\n{BODY}\n\nMore text."), 3, "never closed");
}

#[test]
fn an_unclear_block_is_refused_with_the_fix() {
    for (body, line, words) in [
        ("Why?\n- [ ] Mud\n- [ ] Sand", 3, "no option is marked"),
        ("Why?\n- [x] Mud\n- [x] Sand", 3, "both options"),
        ("Why?\n- [x] Mud", 3, "this has 1"),
        ("Why?\n- [x] Mud\n- [ ] Sand\n- [ ] Clay", 3, "this has 3"),
        ("Why?\n- [x] Mud\n- [ ] **mud**.", 3, "the same"),
        ("- [x] Mud\n- [ ] Sand", 3, "no question"),
        ("Why?\n- [x] Mud\n- Sand", 6, "no box"),
        ("Why?\n- [x] Mud\n- [ ]", 6, "no text"),
        ("Why?\n- [x] Mud\n- [ ] Sand\nExplaination: So.", 7, "\"explanation:\""),
        ("Why?\n- [x] Mud\n- [ ] Sand\nhnit: So.", 7, "\"hint:\""),
        ("Why?\n- [x] Mud\n- [ ] Sand\n\nIt is mud.", 8, "start this line"),
        ("Why?\n- [x] Mud\n- [ ] Sand\nHint: A\nHint: B", 8, "one hint"),
        (&format!("{}?\n- [x] Mud\n- [ ] Sand", "Why ".repeat(1000)), 3, "shorten"),
        (&format!("{BODY}\n```\n```question\n{BODY}"), 8, "repeats the question on line 3"),
    ] {
        assert_refused(&with_block(body), line, words);
    }
}

#[test]
fn a_weak_question_only_warns() {
    assert_warns(&with_block("Why does mud sink\n- [x] Slow water\n- [ ] Fast water"), 3, "question mark");
    assert_warns(&with_block(&format!("{BODY}\nHint: See what happens as the water slows down.")), 3, "hint contains");
}
