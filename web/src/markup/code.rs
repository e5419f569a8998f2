//! Highlights a block of code.

use html_escape::encode_text;
use synoptic::TokOpt;

const TAB: &str = "    ";
/// A longer block is more likely data than something to read.
const MOST_BYTES: usize = 10_000;

/// `info` is what follows the fence, such as "rust,ignore".
pub fn highlight(info: &str, code: &str) -> String {
    let code = code.trim_end_matches('\n').replace('\t', TAB);
    let language = info.split([' ', ',', '{']).next().unwrap_or_default().to_lowercase();
    let spans = (code.len() <= MOST_BYTES).then(|| spans(extension(&language), &code)).flatten();
    format!(r#"<pre tabindex="0"><code>{}</code></pre>"#, spans.unwrap_or_else(|| encode_text(&code).into()))
}

fn extension(language: &str) -> &str {
    match language {
        "rust" => "rs",
        "python" | "python3" | "pycon" => "py",
        "javascript" | "jsx" | "node" => "js",
        "typescript" => "ts",
        "shell" | "console" | "zsh" => "sh",
        "csharp" | "c#" => "cs",
        "kotlin" => "kt",
        "haskell" => "hs",
        "golang" => "go",
        "latex" => "tex",
        other => other,
    }
}

fn spans(extension: &str, code: &str) -> Option<String> {
    // The highlighter counts columns, so it is given a copy in which every character is one wide.
    let narrow = |letter: char| if letter.is_ascii_graphic() || letter == ' ' { letter } else { 'x' };
    let lines: Vec<String> = code.split('\n').map(|line| line.chars().map(narrow).collect()).collect();
    let mut highlighter = synoptic::from_extension(extension, TAB.len())?;
    highlighter.run(&lines);

    let line = |(number, (narrow, original)): (usize, (&String, &str))| {
        let mut rest = original.chars();
        let mut span = |token: TokOpt| {
            let text: String = rest.by_ref().take(token.text().len()).collect();
            match token {
                TokOpt::Some(_, kind) => format!(r#"<span class="code-{kind}">{}</span>"#, encode_text(&text)),
                TokOpt::None(_) => encode_text(&text).into(),
            }
        };
        let marked: String = highlighter.line(number, narrow).into_iter().map(&mut span).collect();
        marked + &encode_text(rest.as_str())
    };
    Some(lines.iter().zip(code.split('\n')).enumerate().map(line).collect::<Vec<_>>().join("\n"))
}
