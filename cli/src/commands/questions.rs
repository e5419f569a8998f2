//! `meno questions`.

use console::style;
use meno_proto::v1::question_bank_service_client::QuestionBankServiceClient as Client;
use meno_proto::v1::{
    BankEntry, ListQuestionsRequest, ListQuestionsResponse, RejectQuestionRequest, ReplaceQuestionRequest,
    RestoreQuestionRequest,
};

use crate::connection::{Connection, Target};
use crate::output::{self, json, plain, say};

/// Review a lesson's questions, and reject or replace one
///
/// A change holds for every version in which the chunk's text is the same, and for open sessions from their next
/// question.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno questions list why-ice-floats
  meno questions reject why-ice-floats 3fa85f6457174562 --reason \"both options are true\"")]
pub struct Questions {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the questions with their keys, in the order in which they would be asked
    #[command(after_help = "Examples:
  meno questions list why-ice-floats
  meno questions list why-ice-floats --chunk density --json")]
    List {
        #[command(flatten)]
        lesson: Lesson,
        /// Only this chunk's
        #[arg(long, env = "MENO_CHUNK", value_name = "ID")]
        chunk: Option<String>,
    },
    /// Stop a question from being asked
    #[command(after_help = "Examples:
  meno questions reject why-ice-floats 3fa85f6457174562 --reason \"both options are true\"")]
    Reject {
        #[command(flatten)]
        lesson: Lesson,
        #[command(flatten)]
        rejection: Rejection,
    },
    /// Undo a rejection
    #[command(after_help = "Examples:
  meno questions restore why-ice-floats 3fa85f6457174562")]
    Restore {
        #[command(flatten)]
        lesson: Lesson,
        /// The question's id, from `meno questions list`
        question_id: String,
    },
    /// Reject a question, and ask your own in its place
    #[command(after_help = "Examples:
  meno questions replace why-ice-floats 3fa85f6457174562 --question \"Why does ice float?\" \\
    --right \"Its molecules sit further apart\" --wrong \"Its molecules weigh much less\"")]
    Replace {
        #[command(flatten)]
        lesson: Lesson,
        #[command(flatten)]
        rejection: Rejection,
        #[command(flatten)]
        new: NewQuestion,
    },
}

#[derive(clap::Args)]
struct Lesson {
    /// The lesson's id
    #[arg(value_name = "CONTENT_ID")]
    id: String,
    /// The lesson's version [default: the newest]
    #[arg(long, env = "MENO_CONTENT_VERSION", value_name = "N")]
    content_version: Option<u32>,
    /// Print the response as JSON
    #[arg(long, env = "MENO_JSON", value_parser = clap::builder::BoolishValueParser::new())]
    json: bool,
    #[command(flatten)]
    target: Target,
}

#[derive(clap::Args)]
struct Rejection {
    /// The question's id, from `meno questions list`
    question_id: String,
    /// Why, for the other instructors
    #[arg(long, env = "MENO_REASON", value_name = "TEXT")]
    reason: Option<String>,
}

#[derive(clap::Args)]
struct NewQuestion {
    /// The new question
    #[arg(long, env = "MENO_QUESTION", value_name = "TEXT", allow_hyphen_values = true)]
    question: String,
    /// Its right option
    #[arg(long, env = "MENO_RIGHT", value_name = "TEXT", allow_hyphen_values = true)]
    right: String,
    /// Its wrong option
    #[arg(long, env = "MENO_WRONG", value_name = "TEXT", allow_hyphen_values = true)]
    wrong: String,
    /// A clue that does not settle it
    #[arg(long, env = "MENO_HINT", value_name = "TEXT")]
    hint: Option<String>,
    /// What a learner is told when the answer is revealed
    #[arg(long, env = "MENO_EXPLANATION", value_name = "TEXT")]
    explanation: Option<String>,
}

impl Questions {
    pub async fn run(self) -> anyhow::Result<()> {
        let (Action::List { lesson, .. }
        | Action::Reject { lesson, .. }
        | Action::Restore { lesson, .. }
        | Action::Replace { lesson, .. }) = &self.action;
        let act = async |connection: &mut Connection| match &self.action {
            Action::List { chunk, .. } => lesson.list(chunk.as_deref(), connection).await,
            Action::Reject { rejection, .. } => lesson.reject(rejection, connection).await,
            Action::Restore { question_id, .. } => lesson.restore(question_id, connection).await,
            Action::Replace { rejection, new, .. } => lesson.replace(rejection, new, connection).await,
        };
        lesson.target.run(act).await
    }
}

impl Lesson {
    async fn list(&self, chunk: Option<&str>, connection: &mut Connection) -> anyhow::Result<()> {
        let mut request = ListQuestionsRequest {
            content_id: self.id.clone(),
            content_version: self.content_version.unwrap_or_default(),
            item_id: chunk.unwrap_or_default().into(),
            ..ListQuestionsRequest::default()
        };
        let mut list = ListQuestionsResponse::default();
        loop {
            let page =
                connection.call(async |channel| Client::new(channel).list_questions(request.clone()).await).await?;
            list.entries.extend(page.entries);
            request.page_token = page.next_page_token;
            if request.page_token.is_empty() {
                return self.show("meno.v1.ListQuestionsResponse", &list, &list.entries);
            }
        }
    }

    async fn reject(&self, rejection: &Rejection, connection: &mut Connection) -> anyhow::Result<()> {
        let request = RejectQuestionRequest {
            content_id: self.id.clone(),
            content_version: self.content_version.unwrap_or_default(),
            question_id: rejection.question_id.clone(),
            reason: rejection.reason.clone().unwrap_or_default(),
        };
        let response =
            connection.call(async |channel| Client::new(channel).reject_question(request.clone()).await).await?;
        self.show("meno.v1.RejectQuestionResponse", &response, response.entry.as_slice())
    }

    async fn restore(&self, question_id: &str, connection: &mut Connection) -> anyhow::Result<()> {
        let request = RestoreQuestionRequest {
            content_id: self.id.clone(),
            content_version: self.content_version.unwrap_or_default(),
            question_id: question_id.into(),
        };
        let response =
            connection.call(async |channel| Client::new(channel).restore_question(request.clone()).await).await?;
        self.show("meno.v1.RestoreQuestionResponse", &response, response.entry.as_slice())
    }

    async fn replace(
        &self,
        rejection: &Rejection,
        new: &NewQuestion,
        connection: &mut Connection,
    ) -> anyhow::Result<()> {
        let request = ReplaceQuestionRequest {
            content_id: self.id.clone(),
            content_version: self.content_version.unwrap_or_default(),
            question_id: rejection.question_id.clone(),
            reason: rejection.reason.clone().unwrap_or_default(),
            text: new.question.clone(),
            right: new.right.clone(),
            wrong: new.wrong.clone(),
            hint: new.hint.clone().unwrap_or_default(),
            explanation: new.explanation.clone().unwrap_or_default(),
        };
        let response =
            connection.call(async |channel| Client::new(channel).replace_question(request.clone()).await).await?;
        for warning in response.warnings.iter().filter(|_| !self.json) {
            output::note(format_args!("warning: {}", plain(warning)));
        }
        self.show("meno.v1.ReplaceQuestionResponse", &response, response.entry.as_slice())
    }

    fn show(&self, name: &str, response: &impl prost::Message, entries: &[BankEntry]) -> anyhow::Result<()> {
        if self.json {
            return json::print(name, response);
        }
        let chunks = entries.chunk_by(|one, next| one.item_id == next.item_id).flat_map(|chunk| {
            let heading = chunk.first().map(|entry| style(plain(&entry.item_id)).bold().to_string());
            heading.into_iter().chain(chunk.iter().map(describe))
        });
        say(chunks.collect::<Vec<_>>().join("\n\n"))
    }
}

fn describe(entry: &BankEntry) -> String {
    let question = entry.question.clone().unwrap_or_default();
    let origin = output::words(question.origin().as_str_name(), "QUESTION_ORIGIN_");
    let difficulty = output::words(question.difficulty().as_str_name(), "DIFFICULTY_");
    let rejected = if entry.rejected { style(", rejected").red().to_string() } else { String::new() };
    let fields = [
        ("Question", &question.text),
        ("Right", &question.right),
        ("Wrong", &question.wrong),
        ("Hint", &question.hint),
        ("Explanation", &question.explanation),
        ("Support", &question.support),
        ("Written by", &entry.written_by),
        (if entry.rejected { "Rejected by" } else { "Added by" }, &entry.changed_by),
        ("Reason", &entry.reason),
    ];
    let lines = fields.iter().filter(|(_, text)| !text.is_empty());
    let lines: Vec<_> = lines.map(|(name, text)| format!("    {name:<12} {}", plain(text))).collect();
    format!("  {}  {origin}, {difficulty}{rejected}\n{}", question.question_id, lines.join("\n"))
}
