//! A problem's prompts and keys, as events record them.

use meno_problems::{Form, Key, KnownError, Problem, ProblemSet};
use meno_proto::v1::answer_key::Kind;
use meno_proto::v1::{
    self, AnswerKey, ChoiceKey, ChoiceOption, ConceptKey, ExpressionKey, NumericKey, OpenPrompt, Prompt, PromptKind,
    QuestionOrigin,
};

use crate::modes::Pose;
use crate::state::count;

pub fn open(set: &ProblemSet, pose: Pose) -> Option<OpenPrompt> {
    let (Pose::Problem(index) | Pose::Step(index, _) | Pose::TeachBack(index)) = pose;
    let problem = set.problems.get(index)?;
    Some(match pose {
        Pose::Problem(_) => prompt(problem, "", PromptKind::Question, &problem.text, Some(key_of(problem))),
        Pose::Step(_, index) => {
            let (step, number) = (problem.steps.get(index)?, count(index + 1));
            let asked =
                prompt(problem, &format!("/step-{number}"), PromptKind::Step, &step.text, Some(key(&step.key, &[])));
            OpenPrompt { step: number, hint: step.hint.clone().unwrap_or_default(), ..asked }
        }
        Pose::TeachBack(_) => {
            let accounts = problem.teach_back.as_ref().map(|accounts| key(accounts, &[]));
            prompt(problem, "/teach-back", PromptKind::TeachBack, "", accounts)
        }
    })
}

fn prompt(problem: &Problem, id_suffix: &str, kind: PromptKind, text: &str, key: Option<AnswerKey>) -> OpenPrompt {
    let options = match key.as_ref().and_then(|key| key.kind.as_ref()) {
        Some(Kind::Choice(choice)) => choice.options.clone(),
        _ => Vec::new(),
    };
    OpenPrompt {
        item_id: problem.id.clone(),
        question_id: format!("{}{id_suffix}", problem.id),
        prompt: Some(Prompt { kind: kind.into(), text: text.into(), options, ..Prompt::default() }),
        key,
        origin: QuestionOrigin::Authored.into(),
        subject: problem.subject.as_ref().map(|pack| format!("{}@{}", pack.id, pack.version)).unwrap_or_default(),
        skills: problem.skills.clone(),
        ..OpenPrompt::default()
    }
}

pub fn key_of(problem: &Problem) -> AnswerKey {
    key(&problem.key, &problem.known_errors)
}

pub fn key(key: &Key, known_errors: &[KnownError]) -> AnswerKey {
    let kind = match key.clone() {
        Key::Numeric { value, unit, tolerance, form: wanted } => {
            Kind::Numeric(NumericKey { value, unit, tolerance, form: form(wanted).into() })
        }
        Key::Expression { value, form: wanted } => Kind::Expression(ExpressionKey { value, form: form(wanted).into() }),
        Key::Choice { options, correct } => {
            let option = |(label, text): (char, String)| ChoiceOption { label: label.into(), text };
            let options: Vec<_> = ('A'..='Z').zip(options).map(option).collect();
            let correct_label = options.get(correct).map(|right| right.label.clone()).unwrap_or_default();
            Kind::Choice(ChoiceKey { options, correct_label })
        }
        Key::Concept { references, keywords, wrong_keywords } => {
            Kind::Concept(ConceptKey { references, keywords, wrong_keywords, examples: Vec::new() })
        }
    };
    let known_error =
        |KnownError { answer, misconception_id, feedback }| v1::KnownError { answer, misconception_id, feedback };
    AnswerKey { kind: Some(kind), known_errors: known_errors.iter().cloned().map(known_error).collect() }
}

pub fn form(form: Form) -> v1::Form {
    match form {
        Form::Any => v1::Form::Unspecified,
        Form::LowestTerms => v1::Form::LowestTerms,
        Form::Decimal => v1::Form::Decimal,
        Form::Expanded => v1::Form::Expanded,
        Form::Factored => v1::Form::Factored,
    }
}
