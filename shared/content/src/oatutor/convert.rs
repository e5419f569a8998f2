//! Turns one OATutor step into one problem. Each part is tried with `parse`, so that what is written can be published.

use std::collections::HashSet;

use meno_problems::{Key, Problem};

use super::folder::Exercise;
use super::source::{self, Credit, Prompt, Skills};
use super::{Notes, text, write};
use crate::problem_set::{Fields, MAX_ID_BYTES, MAX_STEPS, Node, accepted_answers, shows_answer};
use crate::text::quoted;
use crate::{Catalogue, Content, Rejected, id};

pub struct Converter<'a> {
    pub exercise: &'a Exercise<'a>,
    pub skills: &'a Skills,
    pub notes: &'a mut Notes,
}

impl<'a> Converter<'a> {
    /// The problem's id and its YAML, or why it is left out.
    pub fn problem(mut self) -> Result<(String, String), String> {
        let Exercise { path, problem, step, .. } = self.exercise;
        let name = if step.id.is_empty() { id::stem(path) } else { &step.id };
        let id = id::kept_or_slug(name, MAX_ID_BYTES);
        let (question, bare) = self.question(path, &[&problem.title, &problem.body, &step.title, &step.text], step)?;

        // A pathway often ends by giving the answer, which here would earn full marks.
        let mut hints = self.hints(&self.exercise.pathway);
        let solution = hints.pop_if(|(_, text)| shows_answer(text, &bare.text, &bare.key));
        if let Some((hint, _)) = solution {
            self.note(hint, "made the solution, since it shows the answer");
        }
        let skills = self.skills.get(&step.id).map_or(std::slice::from_ref(&problem.lesson), Vec::as_slice);
        let help = vec![
            ("hints", Node::list(0, hints.iter().map(|(_, text)| Node::text(0, text)))),
            ("steps", Node::list(0, self.steps())),
            ("solution", Node::text(0, solution.as_ref().map_or("", |(_, text)| text))),
            ("skills", list(skills)),
        ];
        let node = Node::fields(0, [vec![("id", Node::text(0, &id))], question, help].concat());
        let entry = write::problem(&node, &self.credits());
        tried(&entry).map(|_| (id, entry))
    }

    /// The text and the key of a step or a scaffold, as fields and as they are read back.
    fn question(&mut self, path: &str, parts: &[&str], prompt: &Prompt) -> Result<(Fields, Problem), String> {
        let (answers, choices) = (source::texts(&prompt.answers), source::texts(&prompt.choices));
        for part in parts.iter().copied().chain(answers.iter().chain(&choices).map(String::as_str)) {
            check_stands_alone(part)?;
        }
        let mut paragraphs: Vec<_> =
            parts.iter().map(|part| text::markdown(part)).filter(|part| !part.is_empty()).collect();
        paragraphs.dedup();
        let first = answers.first().ok_or("it has no answer")?;
        let key = match prompt.problem_type.as_str() {
            "MultipleChoice" => choice(first, &choices),
            "TextBox" | "MatrixInput" | "GridInput" | "" => typed(first, &answers, prompt),
            other => return Err(format!("it is of the type {}", quoted(other))),
        };
        let fields = [vec![("text", Node::text(0, &paragraphs.join("\n")))], key].concat();
        let untyped = [fields.clone(), vec![("type", Node::text(0, "none"))]].concat();
        let problem = tried(&write::problem(&Node::fields(0, untyped), &[]))?;
        if prompt.answer_type == "arithmetic" && matches!(problem.key, Key::Concept { .. }) {
            return Err(format!("its answer {} cannot be read as maths", quoted(first)));
        }
        if answers.len() > 1 && matches!(problem.key, Key::Choice { .. }) {
            return Err("it has several right choices".into());
        }
        if answers.len() > 1 && prompt.answer_type == "arithmetic" {
            self.notes.add(path, format!("only {} and what equals it are accepted, of several answers", quoted(first)));
        }
        Ok((fields, problem))
    }

    /// The hints among `prompts` and under them. Those under a scaffold belong to that.
    fn hints(&mut self, prompts: &'a [Prompt]) -> Vec<(&'a Prompt, String)> {
        let mut hints = Vec::new();
        for hint in prompts.iter().filter(|prompt| !prompt.is_scaffold()) {
            let source = if hint.text.trim().is_empty() { &hint.title } else { &hint.text };
            match check_stands_alone(source) {
                Ok(()) => hints.extend(Some((hint, text::markdown(source))).filter(|(_, text)| !text.is_empty())),
                Err(reason) => self.note(hint, &format!("left out: {reason}")),
            }
            hints.extend(self.hints(&hint.sub_hints));
        }
        hints
    }

    fn steps(&mut self) -> Vec<Node> {
        let mut steps = Vec::new();
        for scaffold in self.exercise.pathway.iter().flat_map(Prompt::family).filter(|prompt| prompt.is_scaffold()) {
            let step = if steps.len() < MAX_STEPS {
                self.step(scaffold)
            } else {
                Err(format!("a problem has at most {MAX_STEPS} steps"))
            };
            match step {
                Ok(step) => steps.push(step),
                Err(reason) => self.note(scaffold, &format!("left out, with any hints under it: {reason}")),
            }
        }
        steps
    }

    fn step(&mut self, scaffold: &'a Prompt) -> Result<Node, String> {
        let (mut fields, _) =
            self.question(self.exercise.pathway_path, &[&scaffold.title, &scaffold.text], scaffold)?;
        let hints: Vec<_> = self.hints(&scaffold.sub_hints).into_iter().map(|(_, text)| text).collect();
        fields.push(("hint", Node::text(0, &hints.join("\n"))));
        Ok(Node::fields(0, fields))
    }

    fn note(&mut self, prompt: &Prompt, note: &str) {
        let kind = if prompt.is_scaffold() { "scaffold" } else { "hint" };
        self.notes.add(self.exercise.pathway_path, format!("the {kind} {} was {note}", quoted(&prompt.id)));
    }

    fn credits(&self) -> Vec<String> {
        let prompts = self.exercise.pathway.iter().flat_map(Prompt::family).chain([&self.exercise.step]);
        let mut credits = Vec::new();
        for Credit { oer, license } in
            [&self.exercise.problem.credit].into_iter().chain(prompts.map(|prompt| &prompt.credit))
        {
            let parts = [("Source", oer), ("Licence", license)].map(|(label, value)| {
                value.as_deref().filter(|value| !value.trim().is_empty()).map(|value| format!("{label}: {value}"))
            });
            let credit = parts.into_iter().flatten().collect::<Vec<_>>().join(". ");
            if !credit.is_empty() && !credits.contains(&credit) {
                credits.push(credit);
            }
        }
        credits
    }
}

fn check_stands_alone(source: &str) -> Result<(), String> {
    match (text::figure(source), text::variable(source)) {
        (Some(figure), _) => Err(format!("it needs the figure {figure}")),
        (_, Some(variable)) => Err(format!("it has variabilization, in {variable}")),
        _ => Ok(()),
    }
}

fn choice(answer: &str, choices: &[String]) -> Fields {
    let mut seen = HashSet::new();
    let options: Vec<_> =
        choices.iter().map(|option| text::markdown(option)).filter(|option| seen.insert(option.clone())).collect();
    vec![("choices", list(&options)), ("correct_answer", Node::text(0, &text::markdown(answer)))]
}

fn typed(first: &str, answers: &[String], prompt: &Prompt) -> Fields {
    if prompt.answer_type != "arithmetic" {
        return accepted_answers(0, &answers.iter().map(|answer| text::answer(answer)).collect::<Vec<_>>());
    }
    // OATutor rounds both sides to `precision` decimal places.
    let tolerance = prompt.precision.map(|places| format!("0.{}5", "0".repeat(places.into())));
    vec![
        ("correct_answer", Node::text(0, &text::answer(first))),
        ("tolerance", Node::text(0, &tolerance.unwrap_or_default())),
    ]
}

fn list(items: &[String]) -> Node {
    Node::list(0, items.iter().map(|item| Node::text(0, item)))
}

/// The problem that an entry is read as, or why it is refused.
fn tried(entry: &str) -> Result<Problem, String> {
    let parsed = crate::parse("set.yaml", write::set("", &[entry.to_owned()]).as_bytes(), None, &Catalogue::default());
    let reasons =
        |rejected: Rejected| rejected.errors.into_iter().map(|error| error.message).collect::<Vec<_>>().join("; ");
    let problem = match parsed.map_err(reasons)?.content {
        Content::ProblemSet(set) => set.problems.into_iter().next(),
        Content::Lesson(_) | Content::Pack(_) | Content::Objective(_) => None,
    };
    problem.ok_or_else(|| "it is empty".into())
}
