//! Site generators' markup is dropped, and the prose inside it is kept.

use crate::support::{assert_warns, check, section, taught};

#[test]
fn tags_vanish_and_leave_their_prose() {
    check(&[
        ("<div class=\"a\" markdown=\"1\">\nSome *prose*:\n* a\n</div>", "Some *prose*:\n\n- a"),
        (
            "<Card icon={<Star />} on={() => 2 > 1}\n>\n    Indented\n\n    - a\n      - b\n</Card>",
            "Indented\n\n- a\n  - b",
        ),
        (
            "<Tabs>\n  <Tab label=\"One\">\n    ```js\n    a\n      b\n    ```\n  </Tab>\n</Tabs>",
            "**One**\n\n```js\na\n  b\n```",
        ),
        ("<Mark color=\"red\">Hot</Mark> and <Term>cold</Term>.", "Hot and cold."),
        ("<figure><figcaption>b</figcaption><img src=\"https://a.example/\"></figure>", "![](https://a.example/)\n\nb"),
        ("- a\n  <div>\n  b\n  </div>\n- c", "- a\n\n  b\n\n- c"),
        ("</div>\n\na", "a"),
    ]);
}

#[test]
fn a_short_callout_becomes_a_quote() {
    for untitled in [
        ":::tip\nBody\n:::",
        "::: {.callout-note}\nBody\n:::",
        "!!! note\n\n    Body",
        "> [!TIP]\n> Body",
        "> [!TIP] Body",
        "<Tip warning={true}>\n\nBody\n\n</Tip>",
        "{% hint style=\"info\" %}\nBody\n{% endhint %}",
        "{{% notice tip %}}\nBody\n{{% /notice %}}",
        "```{note}\n:class: wide\nBody\n```",
    ] {
        check(&[(&format!("{untitled}\n\nAfter"), "> Body\n\nAfter")]);
    }
    for titled in [
        ":::tip[Look]\nBody\n:::",
        "::: tip Look\nBody\n:::",
        "::::::::: callout\n\n### Look\n\nBody\n\n::::::",
        "/// note | Look\nBody\n///",
        "??? note \"Look\"\n    Body",
        "<details><summary>Look</summary>Body</details>",
        "<div data-type=\"note\">\n<div data-type=\"title\">\nLook\n</div>\nBody\n</div>",
    ] {
        check(&[(&format!("{titled}\n\nAfter"), "> ### Look\n>\n> Body\n\nAfter")]);
    }
}

#[test]
fn attribute_lists_are_dropped_and_other_braces_stay() {
    check(&[
        ("**Silt**{: data-type=\"term\"} sinks\n{: .wide}", "**Silt** sinks"),
        ("![](https://a.example/){alt='A \"b\"\nc' width=50%}", "![A \"b\" c](https://a.example/)"),
        ("[Small]{.caps} and {term}`silt`", "Small and `silt`"),
        ("* Contents\n{:toc}\n\n[TOC]", ""),
        ("The set {1, 2} and {x=1}", "The set {1, 2} and {x=1}"),
    ]);
}

#[test]
fn comments_scripts_and_module_code_are_dropped() {
    check(&[
        ("a <!-- b\n\n```\nc --> d\n<!-- e -->\nf {/* g */}", "a d f"),
        ("<script>\nlet a = '<p>';\n\n</script>\n<style>a {}</style>\n<iframe src=\"a\"\n></iframe>\n\nb", "b"),
        ("import A, {\n  B } from 'a';\nexport const c = {\n  d: '}',\n\n  e: 1 };\n\nf", "f"),
        ("import duties are taxes\n\nexport markets grow", "import duties are taxes\n\nexport markets grow"),
    ]);
    assert_eq!(taught("a.mdx", "a{' '}b {props.c}", None), "a b");
}

#[test]
fn template_tags_are_dropped() {
    check(&[
        ("a {{ site.name }} {% if b %}c{% endif %}", "a c"),
        ("{% comment %}\na\n{% endcomment %}\n{% raw %}{{ b }}{% endraw %}", "{{ b }}"),
        ("{% highlight ruby %}\nputs {{ a }}\n{% endhighlight %}", "```ruby\nputs {{ a }}\n```"),
        ("[a]({{ site.baseurl }}/b) [c]({{ '/d' | relative_url }})", "[a](/b) [c](/d)"),
    ]);
}

#[test]
fn an_include_leaves_no_empty_block_or_caption() {
    check(&[
        ("<span class=\"filename\">a.rs</span>\n\n```rust\n{{#include a.rs}}\n```\n\nb", "b"),
        ("<Listing file-name=\"a.rs\" caption=\"A\">\n\n```rust\n{{#rustdoc_include a.rs:b}}\n```\n\n</Listing>", ""),
        (
            "<Listing number=\"1\" caption=\"A `b`\">\n\n```\nc\n{{#include a.rs}}\n```\n\n</Listing>",
            "```\nc\n```\n\nListing 1: A `b`",
        ),
        ("{% include a.html %}\n--8<-- \"b.md\"\n\n```{literalinclude} c.py\n```", ""),
    ]);
}

#[test]
fn what_a_reader_would_miss_gets_a_warning_on_its_line() {
    for (source, line, words) in [
        ("---\ntitle: A\n---\n\n```\n{{#include a.rs}}\n```", 6, "a.rs"),
        ("<!--\n\n-->\n{% include a.html %}", 4, "a.html"),
        ("a\n\n<iframe src=\"a\"></iframe>", 3, "iframe"),
        ("<Video\n  id=\"a\" />\n\n<Chart />", 4, "Chart"),
        ("\n:::note\na", 2, "never closed"),
        ("a <!-- b", 1, "comment"),
    ] {
        assert_warns(&format!("{source}\n\n{}", section("# A")), line, words);
    }
}
