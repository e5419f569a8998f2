//! `meno verify`.

mod sheet;

use std::path::PathBuf;

use meno_problems::{Form, Key, Validator};
use meno_proto::v1::Judgement;
use meno_runtime::Limits;
use meno_verification::Asked;

use crate::output::{json, outcome, plain, say};

/// Judge a learner's message against a key, or a sheet of them
///
/// The key is a number, algebra or words. No server is needed. The exit status is 0 whatever the verdict, and 1 if a
/// key cannot be read.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno verify 3/4 \"i think it's 0.75\"
  meno verify 2 8 --question \"What is -3 + 5?\"
  meno verify \"x^2+3x+2\" \"(x+1)(x+2)\" --form expanded
  meno verify --csv answers.csv > judged.csv")]
pub struct Verify {
    /// The right answer, such as -3/4, "40 cm", "x = 4" or photosynthesis
    #[arg(allow_hyphen_values = true, required_unless_present = "csv")]
    key: Option<String>,
    /// What the learner said
    #[arg(allow_hyphen_values = true, required_unless_present = "csv")]
    message: Option<String>,
    /// A sheet with the columns key and message; a column named after a flag below overrides it
    #[arg(long, env = "MENO_CSV", value_name = "FILE", conflicts_with = "key")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    terms: Terms,
    /// Print each judgement as a line of JSON
    #[arg(long, env = "MENO_JSON", value_parser = clap::builder::BoolishValueParser::new())]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

/// What a message is judged by, besides its key.
#[derive(Clone, clap::Args)]
struct Terms {
    /// What was asked: it lets errors be named, and stops the question being typed back
    #[arg(long, env = "MENO_QUESTION", value_name = "TEXT", allow_hyphen_values = true)]
    question: Option<String>,
    /// The key's unit, such as cm
    #[arg(long, env = "MENO_UNIT")]
    unit: Option<String>,
    /// How far off a number may be, such as 0.1 or 10%
    #[arg(long, env = "MENO_TOLERANCE")]
    tolerance: Option<String>,
    /// How the answer must be written [default: as the question asks]
    #[arg(long, env = "MENO_FORM")]
    form: Option<FormName>,
    /// What kind of key it is [default: whichever it reads as]
    #[arg(long, env = "MENO_KIND")]
    kind: Option<KindName>,
    /// How the learner writes numbers, such as de for "2,5" [default: en]
    #[arg(long, env = "MENO_LOCALE")]
    locale: Option<String>,
    /// The built-in pack that names errors, or none [default: the one for the kind of key]
    #[arg(long, env = "MENO_SUBJECT", value_name = "PACK")]
    subject: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormName {
    Any,
    #[value(alias = "lowest_terms", alias = "lowest terms")]
    LowestTerms,
    Decimal,
    Expanded,
    Factored,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum KindName {
    Numeric,
    Expression,
    Concept,
}

impl Verify {
    pub async fn run(self) -> anyhow::Result<()> {
        if let Some(path) = &self.csv {
            return sheet::judge(path, &self.terms, &self.limits, self.json).await;
        }
        let judgement =
            self.terms.judge(&self.key.unwrap_or_default(), &self.message.unwrap_or_default(), &self.limits)?;
        if self.json {
            return json::print("meno.v1.Judgement", &judgement);
        }
        let named = if judgement.misconception_id.is_empty() {
            String::new()
        } else {
            format!(" ({})", judgement.misconception_id)
        };
        say(format_args!("{}{named}. {}", outcome(&judgement), plain(&judgement.reasoning)))
    }
}

impl Terms {
    fn judge(&self, key: &str, message: &str, limits: &Limits) -> anyhow::Result<Judgement> {
        limits.check_message("the message", message).map_err(|status| anyhow::anyhow!("{}", status.message()))?;
        let form = match self.form {
            None | Some(FormName::Any) => Form::Any,
            Some(FormName::LowestTerms) => Form::LowestTerms,
            Some(FormName::Decimal) => Form::Decimal,
            Some(FormName::Expanded) => Form::Expanded,
            Some(FormName::Factored) => Form::Factored,
        };
        let validator = self.kind.map(|kind| match kind {
            KindName::Numeric => Validator::Numeric,
            KindName::Expression => Validator::Expression,
            KindName::Concept => Validator::Concept,
        });
        let [question, unit, tolerance, locale] =
            [&self.question, &self.unit, &self.tolerance, &self.locale].map(|text| text.as_deref().unwrap_or_default());
        let key = Key::infer(key, unit, tolerance, form, validator)?;
        let key = if self.form.is_none() { key.with_form_asked_by(question) } else { key };
        let usual_subject = if matches!(key, Key::Expression { .. }) { "math_algebra" } else { "" };
        let subject = self.subject.as_deref().unwrap_or(usual_subject);
        Ok(meno_verification::judge(
            &Asked { question, key: &meno_session::answer_key(&key, &[]), locale, subject },
            message,
        )?)
    }
}
