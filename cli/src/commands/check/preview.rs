//! Content as its author wants to see it: keys and all.

use console::style;
use meno_content::{Chunk, Content};
use meno_problems::{Key, Problem};
use meno_questions::{Origin, escape};

use super::objective;
use crate::output::{markdown, plain, plural, say};

pub fn show(content: &Content, content_id: &str, brief: bool) -> anyhow::Result<()> {
    let heading =
        |title: &str, about: String| say(format_args!("{} ({content_id}): {about}\n", style(plain(title)).bold()));
    match content {
        Content::Lesson(lesson) => {
            let questions = lesson.chunks.iter().map(|chunk| chunk.questions.len()).sum();
            heading(
                &lesson.title,
                format!("{}, {}", plural(lesson.chunks.len(), "chunk"), plural(questions, "question")),
            )?;
            (1..).zip(&lesson.chunks).try_for_each(|(number, chunk)| show_chunk(number, chunk, brief))
        }
        Content::ProblemSet(set) => {
            heading(&set.title, plural(set.problems.len(), "problem"))?;
            (1..).zip(&set.problems).try_for_each(|(number, problem)| show_problem(number, problem, brief))
        }
        Content::Objective(exam) => {
            heading(&exam.title, objective::summary(exam))?;
            objective::show(exam, brief)
        }
        Content::Pack(pack) => {
            heading(&pack.title, "a subject pack, whose tests pass".into())?;
            let groups = pack.age_groups.iter().map(|group| (group.id.clone(), "An age group".to_owned()));
            (1..)
                .zip(pack.outline().into_iter().chain(groups))
                .try_for_each(|(number, (id, title))| item(number, &title, &id))
        }
    }
}

pub fn item(number: u32, title: &str, about: &str) -> anyhow::Result<()> {
    say(format_args!(
        "{} {}\n",
        style(format!("{number}. {}", plain(title))).bold().cyan(),
        style(format!("({about})")).dim()
    ))
}

pub fn line(depth: usize, text: &str) -> anyhow::Result<()> {
    say(markdown::render(text, &" ".repeat(1 + 2 * depth)))
}

fn show_chunk(number: u32, chunk: &Chunk, brief: bool) -> anyhow::Result<()> {
    item(number, &chunk.title, &format!("{}, {}", chunk.id, plural(chunk.text.split_whitespace().count(), "word")))?;
    if !brief {
        line(1, &chunk.text)?;
        say("")?;
    }
    for question in &chunk.questions {
        let origin = match question.origin {
            Origin::Authored => "Authored",
            Origin::Extracted => "Extracted",
            Origin::LanguageModel => "Model-written",
        };
        line(1, &format!("**{origin}:** {}", question.text))?;
        line(2, &format!("✓ {}", question.right))?;
        line(2, &format!("✗ {}", question.wrong))?;
        say("")?;
    }
    Ok(())
}

fn show_problem(number: u32, problem: &Problem, brief: bool) -> anyhow::Result<()> {
    item(number, &problem.id, problem.subject.as_ref().map_or("no pack", |pack| &pack.id))?;
    line(1, &problem.text)?;
    show_key(&problem.key)?;
    if !brief {
        for error in &problem.known_errors {
            line(2, &format!("✗ {} ({}) {}", escape(&error.answer), escape(&error.misconception_id), error.feedback))?;
        }
        for (number, step) in (1..).zip(&problem.steps) {
            line(1, &format!("**Step {number}:** {}", step.text))?;
            show_key(&step.key)?;
        }
        problem.hints.iter().try_for_each(|hint| line(1, &format!("**Hint:** {hint}")))?;
        problem.solution.iter().try_for_each(|solution| line(1, &format!("**Solution:** {solution}")))?;
    }
    say("")
}

/// Says how the key was read, since that decides what else is right.
fn show_key(key: &Key) -> anyhow::Result<()> {
    let kind = match key {
        Key::Numeric { tolerance, .. } if !tolerance.is_empty() => format!("a number, within {tolerance}"),
        Key::Numeric { .. } => "a number".into(),
        Key::Expression { .. } => "algebra".into(),
        Key::Choice { options, .. } => format!("one of {} choices", options.len()),
        Key::Concept { .. } => "in words".into(),
    };
    line(2, &format!("✓ {} *({kind})*", key.shown()))
}
