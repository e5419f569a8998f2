//! What a learner sees of what an author wrote.

use crate::support::problem;

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (written, shown) in cases {
        let source = serde_json::json!({ "text": written, "correct_answer": 1, "type": "none" });
        assert_eq!(problem("a.json", &source.to_string()).text, *shown);
    }
}

#[test]
fn arithmetic_is_not_taken_for_markup() {
    check(&[
        ("What is 2*3*4?", "What is 2 * 3 * 4?"),
        ("(a+b)*c*-2", "(a+b) * c * -2"),
        ("2**3 + 3**2", r"2\*\*3 + 3\*\*2"),
        ("x_1 + x_2", "x_1 + x_2"),
        ("x^2+y^2", "x^2+y^2"),
        ("- 3 + 5", r"\- 3 + 5"),
        ("[2+3](4)", r"\[2+3\](4)"),
        ("{{a}, {b}} and {.5}", "{{a}, {b}} and {.5}"),
        ("a<b and c>d", r"a\<b and c>d"),
        ("___, ___.", r"\_\_\_, \_\_\_."),
    ]);
}

#[test]
fn maths_is_kept_and_other_dollars_are_escaped() {
    check(&[
        (r"Find $a*b*c^{2}_1$ and \(x^2\).", "Find $a*b*c^{2}_1$ and $x^2$."),
        ("Pay $5 and $10.", r"Pay \$5 and \$10."),
    ]);
}

#[test]
fn markdown_and_line_breaks_are_kept_and_html_is_not() {
    check(&[
        ("**Not** *all* of `a*b`", "**Not** *all* of `a*b`"),
        ("[A table](https://example.org/a_b)", "[A table](https://example.org/a_b)"),
        ("x + y = 2\nx - y = 0", "x + y = 2\\\nx - y = 0"),
        ("Run:\n\n```c\na*b^{c}\nd\n```", "Run:\n\n```c\na*b^{c}\nd\n```"),
        ("| x | y |\n|---|---|\n| 1 | 2 |", "| x | y |\n| --- | --- |\n| 1 | 2 |"),
        ("H<sub>2</sub>O is <b>wet</b><script>alert(1)</script>", "H₂O is **wet**"),
    ]);
}
