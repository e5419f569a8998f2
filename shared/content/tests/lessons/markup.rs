//! Chunk text is CommonMark with tables and no HTML.

use crate::support::{assert_warns, check, section, taught};

#[test]
fn commonmark_keeps_its_meaning() {
    check(&[
        ("Some _light_ and __bold__\nwrapped `code`.", "Some *light* and **bold** wrapped `code`."),
        ("* a\n  * b\n* c\n\n3) d\n4) e", "- a\n  - b\n- c\n\n3. d\n4. e"),
        ("1. a\n\n   b\n2. c", "1. a\n\n   b\n\n2. c"),
        ("-\ta\n\t-\tb", "- a\n  - b"),
        ("> a\nlazy\n>\n> > b", "> a lazy\n>\n> > b"),
        ("a | b\n:-|-:\n`x\\|y` | 2", "| a | b |\n| :-- | --: |\n| `x\\|y` | 2 |"),
        ("In chapter\n9. Then more.", "In chapter 9. Then more."),
        ("1986\\. A \\*good\\* year &amp; more", "1986\\. A \\*good\\* year & more"),
        ("##\u{A0}A\u{A0}b\n-\u{A0}c", "## A b\n\n- c"),
        ("one  \ntwo", "one\\\ntwo"),
        ("~~gone~~ in ~5 or ~6 days", "~~gone~~ in \\~5 or \\~6 days"),
    ]);
}

#[test]
fn nothing_inside_code_is_altered() {
    let hostile = "<b>$5</b> {: .a} {% b %} <!-- c -->\n:::note\n\n# d\n\timport e from 'f'  \n{% include g.html %}";
    let fenced = format!("```html\n{hostile}\n```");
    check(&[
        (&fenced, &fenced),
        ("`<b>$5 and $6</b> {#a} {{ b }}`", "`<b>$5 and $6</b> {#a} {{ b }}`"),
        ("> `a <b>\n> c`", "> `a <b> c`"),
        ("``a ` b``", "``a ` b``"),
        ("~~~\n```\n~~~", "````\n```\n````"),
        ("- a\n\n  ```rust,ignore\n  b\n\n    c\n  ```", "- a\n\n  ```rust\n  b\n\n    c\n  ```"),
    ]);
}

#[test]
fn indentation_is_code_only_in_markdown() {
    assert_eq!(taught("a.md", "Run:\n\n    <b>$a</b>\n\n      b", None), "Run:\n\n```\n<b>$a</b>\n\n  b\n```");
    assert_eq!(taught("a.mdx", "Run:\n\n    fast", None), "Run:\n\nfast");
}

#[test]
fn an_unclosed_fence_is_closed_with_a_warning() {
    check(&[("```sh\nls", "```sh\nls\n```"), ("> ```\n> ls\n\nafter", "> ```\n> ls\n> ```\n\nafter")]);
    assert_warns(&format!("- ```\n  ls\n\n{}", section("# A")), 1, "never closed");
}

#[test]
fn inline_html_becomes_markdown() {
    check(&[
        ("<b>bold </b>and <I>light</I>", "**bold** and *light*"),
        ("<kbd>Ctrl</kbd>+<kbd>C</kbd>", "`Ctrl`+`C`"),
        ("<code>a &lt; *b*</code>", "`a < *b*`"),
        ("H<sub>2</sub>O, NAD<sup>+</sup>, 2<sup>nd</sup>, x<sup>1/2</sup>", "H₂O, NAD⁺, 2nd, x^(1/2)"),
        ("H~2~O and x^2^", "H₂O and x²"),
        ("a<br>b", "a\\\nb"),
        ("<u>di</u>oxide <span style='a'>here</span>", "dioxide here"),
        ("<a href=\"https://a.example/\" target=_blank>a</a><a id=\"b\"></a>", "[a](https://a.example/)"),
        (
            "<img alt=\"two\nlines\"\n  src=\"https://a.example/b c.png\" />",
            "![two lines](https://a.example/b%20c.png)",
        ),
        ("<b>Note:</b>this", "Note:this"),
    ]);
}

#[test]
fn angle_brackets_in_prose_are_text() {
    check(&[
        ("A Vec<T> or Box<dyn Error>", "A Vec\\<T> or Box\\<dyn Error>"),
        ("If a<b and c>d, or 1 < 2", "If a\\<b and c>d, or 1 < 2"),
        ("Type cd <folder> and use a <table> tag", "Type cd \\<folder> and use a \\<table> tag"),
        ("&lt;script&gt;", "\\<script>"),
    ]);
}

#[test]
fn html_blocks_become_markdown() {
    check(&[
        ("<ol start=\"2\">\n    <li>a\n    <li>b<ul><li>c</li></ul>\n</ol>", "2. a\n3. b\n   - c"),
        ("<pre><code class=\"language-c\">a &amp; <b>b</b>\n  c</code></pre>", "```c\na & b\n  c\n```"),
        ("<p>- not a list</p><p>b</p>", "\\- not a list\n\nb"),
        ("<dl><dt>a</dt><dd>b</dd></dl>", "**a**\n\nb"),
        (
            "<table><tr><th>a</th><th>b|c</th></tr><tr><td rowspan=2>1</td><td>2</td></tr><tr><td>3</td></tr></table>",
            "| a | b\\|c |\n| --- | --- |\n| 1 | 2 |\n|  | 3 |",
        ),
        ("| a |\n|---|\n| <p>b</p><p>c<br>d</p> |", "| a |\n| --- |\n| b c d |"),
    ]);
}

#[test]
fn kramdown_tables_and_definitions_are_read() {
    check(&[
        ("| a | b |\n|------\n| 1 | 2 |\n{: #t}", "| a | b |\n| --- | --- |\n| 1 | 2 |"),
        ("| all |\n| a | b |\n|------\n| 1 | 2 |", "|  |  |\n| --- | --- |\n| all |  |\n| a | b |\n| 1 | 2 |"),
        ("silt\n: fine mud\n^", "silt: fine mud"),
    ]);
}

#[test]
fn a_dollar_is_maths_or_escaped() {
    check(&[
        ("From $5 and $10, or $5-$10", "From \\$5 and \\$10, or \\$5-\\$10"),
        ("In $HOME/$USER or $a/$b", "In \\$HOME/\\$USER or \\$a/\\$b"),
        ("The $n$th of $a_1 * {b}_2 * c$", "The $n$th of $a_1 * {b}_2 * c$"),
        ("$$\na\n- b\n$$", "$$a - b$$"),
        ("```math\na^2\n```", "$$a^2$$"),
        ("So \\(a^2\\) and \\\\(b\\\\), but \\[1\\]", "So $a^2$ and $b$, but \\[1\\]"),
        ("<math><mfrac><msub><mi>a</mi><mn>1</mn></msub><mn>2</mn></mfrac></math>", "$\\frac{{a}_{1}}{2}$"),
    ]);
}

#[test]
fn references_are_resolved_so_that_a_chunk_stands_alone() {
    check(&[
        ("See [a][1].\n\n[1]: https://a.example/ \"A\"", "See [a](https://a.example/ \"A\")."),
        ("Mud[^m] sinks.\n\n[^m]: Wet *soil*[^m]", "Mud (Wet *soil*) sinks."),
        ("See [above](#mud).", "See above."),
    ]);
}

#[test]
fn relative_addresses_resolve_against_the_base_url() {
    let text = taught("a.md", "[a](../b.html) ![c](d.png)", Some("https://a.example/x/y/"));
    assert_eq!(text, "[a](https://a.example/x/b.html) ![c](https://a.example/x/y/d.png)");
    assert_warns(&format!("![c](d.png)\n\n{}", section("# A")), 1, "base URL");
}

#[test]
fn a_link_that_could_run_code_is_plain_text() {
    check(&[
        ("[a](javascript:go()) [b](<JAVA\tSCRIPT:go>) [c](file:///etc)", "a b c"),
        ("<a href=\"java&#115;cript:go\">a</a> ![b](data:image/png;base64,AA)", "a b"),
        ("[a](javascript&amp;colon;go)", "[a](javascript&amp;colon;go)"),
    ]);
}

#[test]
fn cross_reference_placeholders_go_cleanly() {
    check(&[
        ("Mud sinks ([\\[link\\]](#fig-1)).", "Mud sinks."),
        ("Mud ([\\[link\\]](#fig-1)**b**) sinks (see [\\[link\\]](#a) and [\\[link\\]](#b)).", "Mud sinks."),
        ("[\\[link\\]](#fig-1) agrees with [\\[link\\]](#tab-1).", "The figure agrees with the table."),
    ]);
}
