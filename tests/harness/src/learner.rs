//! One learner's conversation.

use meno_proto::v1::answer_key::Kind;
use meno_proto::v1::submit_turn_request::Input;
use meno_proto::v1::{
    Action, Assessment, CloseSessionRequest, Event, GetSessionRequest, ListEventsRequest, Move, ReplaySessionRequest,
    ReplaySessionResponse, Reply, Session, StartSessionRequest, SubmitTurnRequest,
};

use crate::{Client, new_id};

pub struct Learner {
    pub client: Client,
    /// As the last response had it.
    pub session: Session,
    /// Every reply that was acknowledged, in order.
    pub replies: Vec<Reply>,
}

impl Learner {
    pub fn request(learner_id: &str, content_id: &str) -> StartSessionRequest {
        StartSessionRequest {
            request_id: new_id(),
            learner_id: learner_id.into(),
            content_id: content_id.into(),
            ..StartSessionRequest::default()
        }
    }

    pub async fn start(client: &Client, request: StartSessionRequest) -> Self {
        let response = client.start(request).await.unwrap();
        Self { client: client.clone(), session: response.session.unwrap(), replies: vec![response.reply.unwrap()] }
    }

    /// A new request to start this learner's lesson.
    pub fn again(&self) -> StartSessionRequest {
        Self::request(&self.session.learner_id, &self.session.content_id)
    }

    pub fn id(&self) -> String {
        self.session.session_id.clone()
    }

    pub fn reply(&self) -> &Reply {
        self.replies.last().unwrap()
    }

    pub fn turn(&self, text: &str) -> SubmitTurnRequest {
        SubmitTurnRequest {
            request_id: new_id(),
            session_id: self.id(),
            expected_sequence: self.session.sequence,
            input: Some(Input::Text(text.into())),
        }
    }

    pub async fn send(&mut self, request: SubmitTurnRequest) -> Vec<Move> {
        let response = self.client.submit(request).await.unwrap();
        self.session = response.session.unwrap();
        self.replies.push(response.reply.unwrap());
        self.reply().moves().collect()
    }

    pub async fn say(&mut self, text: &str) -> Vec<Move> {
        self.send(self.turn(text)).await
    }

    pub async fn press(&mut self, action: Action) -> Vec<Move> {
        self.send(SubmitTurnRequest { input: Some(Input::Action(action.into())), ..self.turn("") }).await
    }

    pub async fn right_answer(&self) -> String {
        match self.replay().await.open_key.unwrap().kind.unwrap() {
            Kind::Choice(key) => key.correct_label,
            Kind::Numeric(key) => key.value,
            Kind::Expression(key) => key.value,
            Kind::Concept(key) => key.keywords.into_iter().chain(key.references).next().unwrap(),
        }
    }

    pub async fn answer_right(&mut self) -> Vec<Move> {
        self.say(&self.right_answer().await).await
    }

    pub async fn answer_wrong(&mut self) -> Vec<Move> {
        self.say(if self.right_answer().await == "A" { "B" } else { "A" }).await
    }

    pub async fn close(&mut self) {
        let request = CloseSessionRequest { request_id: new_id(), session_id: self.id() };
        self.session = self.client.sessions().close_session(request).await.unwrap().into_inner().session.unwrap();
    }

    /// As the server has it now.
    pub async fn stored(&self) -> Session {
        let request = GetSessionRequest { session_id: self.id() };
        self.client.sessions().get_session(request).await.unwrap().into_inner().session.unwrap()
    }

    pub async fn replay(&self) -> ReplaySessionResponse {
        let request = ReplaySessionRequest { session_id: self.id(), ..ReplaySessionRequest::default() };
        self.client.sessions().replay_session(request).await.unwrap().into_inner()
    }

    pub async fn events(&self) -> Vec<Event> {
        let request = ListEventsRequest { session_id: self.id(), ..ListEventsRequest::default() };
        self.client.events().list_events(request).await.unwrap().into_inner().events
    }

    pub async fn assessment(&self) -> Assessment {
        self.client.assessment(&self.id()).await
    }

    /// Checks that the log holds each acknowledged reply once, and nothing else.
    pub async fn assert_replays_exactly(&self) {
        let replay = self.replay().await;
        let stored: Vec<_> = replay.exchanges.into_iter().map(|exchange| exchange.reply.unwrap()).collect();
        assert_eq!(stored, self.replies);
        assert_eq!(replay.session.as_ref(), Some(&self.session));
    }
}
