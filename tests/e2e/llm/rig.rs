//! Meno with a fake model, and what these tests publish on it.

use std::process::Command;

use meno_harness::{Backend, Channel, Client, Learner, Meno, Process, Services, Stack, eventually, meno, new_id};
use meno_proto::v1::event::Body;
use meno_proto::v1::question_bank_service_client::QuestionBankServiceClient;
use meno_proto::v1::{
    BankEntry, BankState, Fallback, GetBankProgressRequest, GetBankProgressResponse, ListQuestionsRequest, ModelUse,
    TurnTaken,
};

use super::fake::{self, Api, Model};

/// A file's name and text.
pub type Source = (&'static str, &'static str);

pub const LESSON: Source = ("lighthouse.md", include_str!("lighthouse.md"));
pub const PROBLEMS: Source = ("fruit.yaml", include_str!("fruit.yaml"));
pub const EXAM: Source = ("seasons.yaml", include_str!("../exams/seasons.yaml"));
/// So that a busy machine makes no reply late.
pub const UNHURRIED: [&str; 2] = ["--max-reply-ms", "50000"];

#[derive(Clone, Copy)]
pub enum Layout {
    Together(Backend),
    /// Four processes, on PostgreSQL and NATS.
    Apart,
}

pub const EMBEDDED: Layout = Layout::Together(Backend::Embedded);

enum Running {
    Together(Box<Meno>),
    Apart(Box<Services>),
}

pub struct Rig {
    running: Running,
    pub stack: Stack,
}

impl Rig {
    pub async fn new(model: &Model, layout: Layout) -> Self {
        Self::with(model, layout, Api::OpenAi, &UNHURRIED).await
    }

    pub async fn with(model: &Model, layout: Layout, api: Api, args: &[&str]) -> Self {
        let stack = Stack::new(if let Layout::Together(backend) = layout { backend } else { Backend::Servers }).await;
        let key = stack.folder.path().join("model.key");
        std::fs::write(&key, fake::KEY).unwrap();
        let mut all = vec!["--llm-url", &model.url, "--llm-model", fake::NAME, "--llm-provider", api.provider()];
        all.extend(["--llm-key-file", key.to_str().unwrap()].iter().chain(args));
        let running = match layout {
            Layout::Together(_) => Running::Together(stack.serve(&all).await.into()),
            Layout::Apart => Running::Apart(stack.serve_apart(&all).await.into()),
        };
        Self { running, stack }
    }

    pub fn client(&self) -> Client {
        match &self.running {
            Running::Together(meno) => meno.client(),
            Running::Apart(services) => services.client(),
        }
    }

    /// The process that holds the bank.
    pub fn generation(&mut self) -> &mut Meno {
        match &mut self.running {
            Running::Together(meno) => meno,
            Running::Apart(services) => &mut services.generation,
        }
    }

    pub fn bank(&mut self) -> Bank {
        Bank::at(self.generation())
    }

    /// What a command to that process prints. It must succeed.
    pub async fn command(&mut self, args: &[&str]) -> String {
        let mut command = meno(self.stack.folder.path());
        command.current_dir(&self.stack.folder).env("MENO_SERVER", self.generation().url());
        let (succeeded, output) = run(command.args(args)).await;
        assert!(succeeded, "{args:?}: {output}");
        output
    }
}

/// The questions of [`LESSON`].
pub struct Bank(pub QuestionBankServiceClient<Channel>);

impl Bank {
    pub const ID: &str = "lighthouse";

    pub fn at(meno: &Meno) -> Self {
        Self(QuestionBankServiceClient::new(meno.client().channel))
    }

    pub async fn progress(&mut self) -> Option<GetBankProgressResponse> {
        let request = GetBankProgressRequest { content_id: Self::ID.into(), content_version: 0 };
        self.0.get_bank_progress(request).await.ok().map(tonic::Response::into_inner)
    }

    pub async fn until(&mut self, state: BankState) -> GetBankProgressResponse {
        let reached = async || self.progress().await.filter(|progress| progress.state() == state);
        eventually(&format!("the bank is {state:?}"), reached).await
    }

    pub async fn list(&mut self) -> Vec<BankEntry> {
        let request = ListQuestionsRequest { content_id: Self::ID.into(), ..ListQuestionsRequest::default() };
        self.0.list_questions(request).await.unwrap().into_inner().entries
    }
}

/// Whether it succeeded, and what it printed.
pub async fn run(command: &mut Command) -> (bool, String) {
    let mut process = Process::spawn(command);
    (process.exit().await.success(), process.output())
}

/// A new learner, at the start of `source`.
pub async fn start(client: &Client, (file_name, text): Source) -> Learner {
    let content = client.publish_file(file_name, text).await;
    Learner::start(client, Learner::request(&new_id(), &content.content_id)).await
}

pub async fn turns(learner: &Learner) -> Vec<TurnTaken> {
    let bodies = learner.events().await.into_iter().filter_map(|event| event.body);
    bodies.filter_map(|body| if let Body::TurnTaken(turn) = body { Some(turn) } else { None }).collect()
}

pub async fn last_turn(learner: &Learner) -> TurnTaken {
    turns(learner).await.pop().unwrap()
}

pub fn prompt_of(used: &ModelUse) -> &str {
    used.prompt.split_once('@').unwrap().0
}

/// Each call's prompt, and its fallback.
pub fn outcomes(turn: &TurnTaken) -> Vec<(&str, Fallback)> {
    turn.model_uses.iter().map(|used| (prompt_of(used), used.fallback())).collect()
}

/// The model whose words are in the reply, if any are.
pub fn worded_by(turn: &TurnTaken) -> &str {
    &turn.wording.as_ref().unwrap().model
}
