use super::*;

fn block(markdown: &str) -> String {
    Markup::new(vec!["https://pictures.example".into()]).block(markdown).0
}

#[test]
fn markup_stays_text_wherever_it_is_written() {
    for markdown in [
        "<script>alert(1)</script>",
        "a <script>alert(1)</script> b",
        "```html\n<script>alert(1)</script>\n```",
        "```\"><script>\nx\n```",
        "$\\text{<script>alert(1)</script>}$",
        "$\\operatorname{<script>}$ $$\\tag{<script>} x$$ $\\unknown{<script>}$",
        "$\\begin{align}x\\label{\"><script>}\\end{align}\\eqref{\"><script>}$",
        "![\"><script>](https://pictures.example/\"><script>)",
        "[a](https://example.com/\"><script> \"\\\"><script>\")",
        "| <script> |\n|--:|\n| <script> |",
    ] {
        let html = block(markdown);
        assert!(!html.contains("<script") && !html.contains(" style="), "{markdown} gave {html}");
    }
}

#[test]
fn a_link_leads_only_to_the_web() {
    for address in ["javascript:alert(1)", "JaVa&#x53;cript:alert(1)", "data:text/html,x", "/sign-out", "//example.com"]
    {
        assert_eq!(block(&format!("[words]({address})")), "<p>words</p>\n");
    }
    assert_eq!(block("[words](https://example.com)"), "<p><a href=\"https://example.com\">words</a></p>\n");
}

#[test]
fn only_a_listed_sites_image_is_loaded() {
    assert!(block("![a cell](https://pictures.example/cell.png)").contains("<img src=\"https://pictures.example/cell"));
    let other = block("![a cell](https://tracker.example/cell.png)");
    assert!(!other.contains("<img") && other.contains(">Image: a cell</a>"), "{other}");
}

#[test]
fn maths_is_typeset_and_money_is_not() {
    assert!(block("$\\frac{1}{2}$").contains("<mfrac><mn>1</mn><mn>2</mn></mfrac>"));
    for latex in [
        r"x < 3 \le y",
        r"\sqrt[3]{x} + \sum_{i=1}^n \int_0^1 f'(x)\,dx",
        r"\left( \frac{a}{b} \right) \binom{n}{k} \lim_{x \to 0} \sin x",
        r"\begin{aligned} a &= b \\ c &= d \end{aligned}",
        r"\begin{pmatrix} 1 & 2 \end{pmatrix} \begin{cases} 1 & \text{if } x \end{cases}",
        r"\overline{AB} \vec{v} \hat{x} \mathrm{H_2O} \mathbb{R} \color{red} \cancel{2} \underbrace{x}_{y}",
    ] {
        assert!(block(&format!("$${latex}$$")).contains("<math"), "{latex}");
    }
    assert_eq!(block("\\$3 and \\$4"), "<p>$3 and $4</p>\n");
}

#[test]
fn maths_that_is_nested_without_end_is_shown_as_written() {
    for (open, close) in [("\\sqrt", ""), ("{", "}"), ("x^{", "}"), ("\\left(", "\\right)"), ("\\frac1", "")] {
        let nested = |depth: usize| block(&format!("${} x{}$", open.repeat(depth), close.repeat(depth)));
        assert!(nested(8).contains("<math"), "{open}");
        for bytes in [22, 1_998] {
            assert!(nested(bytes / (open.len() + close.len())).contains("<math"), "{open}");
        }
        assert!(!nested(20_000).contains("<math"), "{open}");
    }
    for bytes in [24, 2_000] {
        assert!(block(&format!("${}$", "{".repeat(bytes))).contains("{{{"));
    }
}

#[test]
fn highlighting_changes_no_character() {
    let html = block("```rust,ignore\nlet é = \"日本\"; // e\u{301} < 🙂\n```");
    assert!(html.contains("<span class=\"code-keyword\">let</span>"), "{html}");
    let text: String = html.split('<').filter_map(|part| Some(part.split_once('>')?.1)).collect();
    assert_eq!(text, "let é = \"日本\"; // e\u{301} &lt; 🙂");
}
