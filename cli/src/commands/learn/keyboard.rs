//! The learner's lines: with editing and history at a terminal, and plainly from a pipe.

use std::io::{self, BufRead, IsTerminal};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::output::{plain, say};

const PROMPT: &str = "> ";

pub struct Keyboard {
    editor: Option<DefaultEditor>,
}

impl Keyboard {
    pub fn open() -> Self {
        Self { editor: io::stdin().is_terminal().then(DefaultEditor::new).and_then(Result::ok) }
    }

    /// `None` after Ctrl-C, Ctrl-D or the end of the input.
    pub async fn line(&mut self) -> anyhow::Result<Option<String>> {
        let mut editor = self.editor.take();
        let read = move || {
            let line = editor.as_mut().map_or_else(piped, typed);
            (editor, line)
        };
        let (editor, line) = tokio::task::spawn_blocking(read).await?;
        self.editor = editor;
        line
    }
}

fn typed(editor: &mut DefaultEditor) -> anyhow::Result<Option<String>> {
    match editor.readline(PROMPT) {
        Ok(line) => {
            editor.add_history_entry(&line)?;
            Ok(Some(line))
        }
        Err(ReadlineError::Interrupted | ReadlineError::Eof) => Ok(None),
        Err(error) => Err(error.into()),
    }
}

/// Echoes the line, so that the output reads as a conversation.
fn piped() -> anyhow::Result<Option<String>> {
    let mut bytes = Vec::new();
    if io::stdin().lock().read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let line = String::from_utf8_lossy(&bytes).trim_end_matches(['\r', '\n']).to_owned();
    say(format_args!("{PROMPT}{}", plain(&line)))?;
    Ok(Some(line))
}
