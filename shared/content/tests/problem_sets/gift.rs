//! Moodle's GIFT format.

use meno_problems::Key;

use crate::support::{check_refused, check_warned, choice, number, parse, problem, set};

#[test]
fn each_kind_of_question_gets_its_key() {
    let words = |words: &[&str]| {
        let words: Vec<String> = words.iter().map(ToString::to_string).collect();
        Key::Concept { references: words.clone(), keywords: words, wrong_keywords: Vec::new() }
    };
    for (source, key) in [
        ("Q {~red =green ~blue}", choice(&["red", "green", "blue"], 1)),
        ("Q {~%100%red ~%-50%green}", choice(&["red", "green"], 0)),
        ("Q {\n~x = 1\n\n=x = 2\n}", choice(&["x = 1", "x = 2"], 1)),
        (r"Q {=a\=b ~\{c\} \# d}", choice(&["a=b", "{c} # d"], 0)),
        ("Q {F}", choice(&["True", "False"], 1)),
        ("Q {#12}", number("12", "")),
        ("Q {#2.5:0.1}", number("2.5", "0.1")),
        ("Q {#-0.3..0.1}", number("-0.1", "0.2")),
        ("Q {#=%0%3:0 =%100%9:0}", number("9", "")),
        ("Q {=six =6}", number("6", "")),
        ("Q {=0.5 =1/2}", number("0.5", "")),
        ("Q {=otter =sea otter}", words(&["otter", "sea otter"])),
        ("Q {=1914-1918}", words(&["1914-1918"])),
        ("Q {=7:30}", words(&["7:30"])),
        ("Q {*otter*}", words(&["otter"])),
    ] {
        assert_eq!(problem("a.gift", source).key, key, "for {source}");
    }
}

#[test]
fn text_is_read_in_its_own_format() {
    for (source, text) in [
        ("Ice {=floats ~sinks} on\nwater.", r"Ice \_\_\_\_\_ on water."),
        ("How many? {#3}.", "How many?"),
        (r"One\ntwo\: *not* <b>bold</b>{T}", "One\\\ntwo: \\*not\\* **bold**"),
        ("[plain]<b>a</b>{T}", r"\<b>a\</b>"),
        ("[markdown]A _b_{T}", "A *b*"),
        (r"[html]<p>Is \\(a &lt; b^2\\)?</p><p>1. <code>x*y</code></p>{T}", "Is $a < b^2$?\n\n1\\. `x*y`"),
        ("[html]<pre>\nif a \\{\n  b;\n\\}\n</pre>{T}", "```\nif a {\n  b;\n}\n```"),
    ] {
        assert_eq!(problem("a.gift", source).text, text);
    }
}

#[test]
fn feedback_on_a_wrong_answer_is_a_known_error() {
    for (source, answer, feedback) in [
        ("Q {=red ~green#Too cool.}", "green", "Too cool."),
        ("Q {TRUE#Think again.#Good.}", "False", "Think again."),
        ("Q {FALSE#Think again.#Good.}", "True", "Think again."),
        ("Q {#=4 =%0%-4#Mind the sign.}", "-4", "Mind the sign."),
        ("Q {=red ~green#It is red.}", "green", ""),
    ] {
        let error = problem("a.gift", source).known_errors.remove(0);
        assert_eq!((&*error.answer, &*error.feedback), (answer, feedback));
    }
    assert_eq!(problem("a.gift", "Q {T####Because.}").solution.unwrap(), "Because.");
}

#[test]
fn comments_titles_and_categories_give_ids_and_skills() {
    let source = "$CATEGORY: $course$/top/Rates//ratios\n// [id:r1] [tag:speed]\n::A::Q {T}\n\n::Top speed::R {T}\n\n\
        $CATEGORY: $course$/top/Default for Maths\n\n::Same::S {T}\n\n::Same::T {T}";
    let problems = set("a.gift", source).problems;
    assert_eq!([&problems[0].id, &problems[1].id], ["r1", "top-speed"]);
    assert_ne!(problems[2].id, problems[3].id);
    assert_eq!(problems[0].skills, ["Rates/ratios", "speed"]);
    assert!(problems[2].skills.is_empty());
}

#[test]
fn what_cannot_be_asked_is_named_by_line() {
    for (source, words) in [
        ("Discuss. {}", "essay"),
        ("Read on.", "description"),
        ("Match. {=a -> b =c -> d}", "matching"),
        ("Pick two. {~%50%a ~%50%b ~c}", "several right choices"),
        ("Fill {1:SHORTANSWER:=in}.", "Cloze"),
        ("One {T}\nTwo {F}", "blank line"),
        ("[html]<img src\\=\"@@PLUGINFILE@@/a.png\">{T}", "picture"),
    ] {
        check_warned("a.gift", &[(&format!("Q {{T}}\n\n// Next\n{source}"), 4, words)]);
        check_refused("a.gift", &[(source, 1, words)]);
    }
    check_warned("a.gift", &[("Q {=red ~%50%pink}", 1, "no part marks"), ("Q {=red#Yes! ~blue}", 0, "on line 1")]);
}

#[test]
fn no_number_of_warnings_hides_a_line() {
    let warnings = parse("a.gift", &format!("{}Q {{T}}", "Discuss. {}\n\n".repeat(100))).unwrap().warnings;
    assert!(warnings.last().unwrap().message.ends_with("197, 199"));
}

#[test]
fn a_broken_question_is_refused_by_line() {
    check_refused(
        "a.gift",
        &[
            ("Q {T}\n\nR {=a ~b", 3, "no } closes"),
            ("Q {#1..lots}", 1, "cannot be read as a number"),
            ("// [id:a]\nQ {T}\n\n// [id:a]\nR {T}", 5, "duplicate id"),
        ],
    );
}

#[test]
fn a_bank_with_every_right_choice_first_is_reordered() {
    let bank = (1..=12).map(|n| format!("Question {n} {{=right ~wrong ~other}}")).collect::<Vec<_>>().join("\n\n");
    let bank = format!("{bank}\n\nLast {{~red ~green =all of the above}}");
    let mut problems = set("bank.gift", &bank).problems;
    assert_eq!(problems.pop().unwrap().key, choice(&["red", "green", "all of the above"], 2));
    let place = |key: &Key| if let Key::Choice { correct, .. } = key { Some(*correct) } else { None };
    assert!(problems.iter().all(|problem| problem.key.shown() == "right"));
    assert!(problems.iter().any(|problem| place(&problem.key) != place(&problems[0].key)));
    check_warned("bank.gift", &[(&bank, 0, "reordered")]);
}
