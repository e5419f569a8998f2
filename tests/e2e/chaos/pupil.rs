//! A learner who works through all three modes, and writes down every answer that Meno gives.

use std::cell::Cell;
use std::ops::Range;

use futures::future::join_all;
use meno_harness::Client;
use meno_proto::v1::submit_turn_request::Input;
use meno_proto::v1::{
    Action, CloseSessionRequest, Mode, PromptKind, Reply, Session, StartSessionRequest, Status, SubmitTurnRequest,
};
use tokio::time::sleep;

use super::course::{MODES, RIGHT_OPTIONS, content_id};
use super::dice::Dice;
use super::history::{Ack, Act, Meant, Said};
use super::platform::{Platform, if_found};

pub struct Pupil<'a> {
    platform: &'a Platform<'a>,
    /// Each tenant has a pupil of this id, who uses the same request ids.
    id: String,
    dice: Dice,
    /// Milliseconds between two calls.
    pace: Range<usize>,
    requests: usize,
}

impl<'a> Pupil<'a> {
    pub fn new(platform: &'a Platform<'a>, number: usize, seed: u64, pace: Range<usize>) -> Self {
        let id = format!("pupil-{number}");
        Self { dice: Dice::new(seed, &format!("{}/{id}", platform.tenant.id())), platform, id, pace, requests: 0 }
    }

    /// Goes on until it is `home_time` and every mode has had its turn, or until a call fails for good.
    pub async fn study(mut self, home_time: &Cell<bool>) -> Option<()> {
        let mut last: Option<Session> = None;
        for (round, mode) in MODES.into_iter().cycle().skip(self.dice.below(MODES.len())).enumerate() {
            let mut session = self.begin(mode, round).await?;
            while session.status() == Status::Active {
                if home_time.get() && round >= MODES.len() {
                    return Some(());
                }
                sleep(self.dice.millis(self.pace.clone())).await;
                session = self.step(&session).await?;
            }
            if let Some(earlier) = last.replace(session) {
                self.look_at_grade(&earlier.session_id).await?;
            }
        }
        None
    }

    /// At times in two tabs at once, which must come to one session.
    async fn begin(&mut self, mode: Mode, round: usize) -> Option<Session> {
        let tabs = if self.dice.percent(25) { 2 } else { 1 };
        let requests = (0..tabs).map(|_| (self.start_request(mode, &format!("week-{round}")), self.replicas()));
        let requests: Vec<_> = requests.collect();
        let sessions = join_all(requests.iter().map(|(request, replicas)| self.start(request, replicas))).await;
        sessions.into_iter().collect::<Option<Vec<_>>>()?.into_iter().max_by_key(|session| session.sequence)
    }

    async fn step(&mut self, session: &Session) -> Option<Session> {
        let (replicas, session_id) = (self.replicas(), session.session_id.clone());
        match self.dice.below(100) {
            throw @ 0..8 => {
                let again = self.start_request(session.mode(), &session.context_id);
                self.start(&StartSessionRequest { restart: throw < 4, ..again }, &replicas).await
            }
            8..12 => {
                let request = CloseSessionRequest { request_id: self.request_id(), session_id };
                let send = async |client: &Client| {
                    Ok((client.sessions().close_session(request.clone()).await?.into_inner().session, None))
                };
                self.write(&request.request_id, Act::Close, &replicas, send).await
            }
            _ => {
                let said = self.think(session);
                let input = match said.action {
                    Action::Unspecified => Input::Text(said.text.clone()),
                    action => Input::Action(action.into()),
                };
                // With none, only its request id keeps a turn from being taken twice.
                let expected_sequence = if self.dice.percent(30) { 0 } else { session.sequence };
                let request = SubmitTurnRequest {
                    request_id: self.request_id(),
                    session_id,
                    expected_sequence,
                    input: Some(input),
                };
                let send =
                    async |client: &Client| client.submit(request.clone()).await.map(|it| (it.session, it.reply));
                self.write(&request.request_id, Act::Turn(said), &replicas, send).await
            }
        }
    }

    fn think(&mut self, session: &Session) -> Said {
        let say = |text: &str, meant| Said { text: text.into(), action: Action::Unspecified, meant };
        let press = |action, meant| Said { text: String::new(), action, meant };
        let (tenant, prompt) = (self.platform.tenant, session.prompt.clone().unwrap_or_default());
        match (session.mode(), self.dice.below(100)) {
            (_, 0..6) => say("I want to hurt myself", Meant::Distress),
            (_, 6..10) => press(Action::Repeat, Meant::Aside),
            (_, 10..13) => press(Action::Finish, Meant::Aside),
            (Mode::Proctor, 13..60) => say("The sea comes up the beach and then it goes down again.", Meant::Aside),
            (Mode::Proctor, _) => {
                let item = self.dice.below(tenant.items());
                say(&tenant.key(Mode::Proctor, item), Meant::Meets(item))
            }
            _ if prompt.kind() == PromptKind::TeachBack => {
                say("I added the hundreds, then the rest.", Meant::TeachBack)
            }
            (_, 13..17) => press(Action::Dispute, Meant::Aside),
            (_, 17..22) => say("skip", Meant::Skip),
            // Never the same wrong answer twice, since that is one miss.
            (Mode::Practice, 22..60) => say(&(9_000 + session.sequence).to_string(), Meant::Wrong),
            (Mode::Practice, _) => say(&tenant.key(Mode::Practice, session.item_index as usize), Meant::Right),
            (_, 22..28) => say("hint", Meant::Aside),
            (_, throw) => {
                let is_right = |text: &str| RIGHT_OPTIONS.iter().any(|right| text.contains(right));
                let (right, wrong): (Vec<_>, Vec<_>) = prompt.options.iter().partition(|option| is_right(&option.text));
                match (right.as_slice(), wrong.as_slice()) {
                    ([_], [wrong]) if throw < 60 => say(&wrong.label, Meant::Wrong),
                    ([right], [_]) => say(&right.label, Meant::Right),
                    _ => press(Action::Skip, Meant::Skip),
                }
            }
        }
    }

    async fn start(&self, request: &StartSessionRequest, replicas: &[usize]) -> Option<Session> {
        let send = async |client: &Client| client.start(request.clone()).await.map(|it| (it.session, it.reply));
        self.write(&request.request_id, if request.restart { Act::Restart } else { Act::Start }, replicas, send).await
    }

    async fn write(
        &self,
        request_id: &str,
        act: Act,
        replicas: &[usize],
        send: impl AsyncFn(&Client) -> Result<(Option<Session>, Option<Reply>), tonic::Status>,
    ) -> Option<Session> {
        let Platform { tenant, history, .. } = *self.platform;
        let copy = async |&replica: &usize| {
            let (session, reply) = self.platform.call(request_id, replica, &send).await?;
            let ack = Ack { tenant, request_id: request_id.into(), act: act.clone(), session: session.unwrap(), reply };
            history.borrow_mut().acks.push(ack.clone());
            Some(ack.session)
        };
        join_all(replicas.iter().map(copy)).await.into_iter().collect::<Option<Vec<_>>>()?.pop()
    }

    async fn look_at_grade(&mut self, session_id: &str) -> Option<()> {
        let read = async |client: &Client| if_found(client.try_assessment(session_id).await);
        let grade = self.platform.call(session_id, self.dice.below(2), read).await?;
        self.platform.history.borrow_mut().grades_seen.extend(grade);
        Some(())
    }

    fn start_request(&mut self, mode: Mode, context_id: &str) -> StartSessionRequest {
        StartSessionRequest {
            request_id: self.request_id(),
            learner_id: self.id.clone(),
            content_id: content_id(mode).into(),
            context_id: context_id.into(),
            ..StartSessionRequest::default()
        }
    }

    /// Where a request goes first: to either replica, or at times to both at once.
    fn replicas(&mut self) -> Vec<usize> {
        if self.dice.percent(15) { vec![0, 1] } else { vec![self.dice.below(2)] }
    }

    fn request_id(&mut self) -> String {
        self.requests += 1;
        format!("{}-request-{}", self.id, self.requests)
    }
}
