//! Lists, pages, replays and watches.

use futures::TryStreamExt;
use meno_harness::{Backend, Client, Learner, Stack, lesson};
use meno_proto::v1::chat_message::Content;
use meno_proto::v1::{
    Action, ListEventsRequest, ListMessagesRequest, ListSessionsRequest, ReplaySessionRequest, StartSessionRequest,
    Status, WatchEventsRequest,
};
use tonic::Code;

use crate::{assert_refused, kinds};

on_both_backends!(sessions_are_listed_by_filter_in_pages, a_watch_follows_a_session_to_its_end);

async fn listed(client: &Client, filter: ListSessionsRequest) -> Vec<String> {
    let (mut request, mut ids) = (ListSessionsRequest { page_size: 2, ..filter }, Vec::new());
    loop {
        let page = client.sessions().list_sessions(request.clone()).await.unwrap().into_inner();
        assert!(page.sessions.len() <= 2);
        ids.extend(page.sessions.into_iter().map(|session| session.session_id));
        if page.next_page_token.is_empty() {
            return ids;
        }
        request.page_token = page.next_page_token;
    }
}

async fn sessions_are_listed_by_filter_in_pages(backend: Backend) {
    let stack = Stack::new(backend).await;
    let meno = stack.serve(&[]).await;
    let (client, mut learners) = (meno.client(), Vec::new());
    for (learner, content, context) in
        [("a", "x", ""), ("a", "y", ""), ("a", "x", "spring"), ("b", "x", "spring"), ("b", "y", "")]
    {
        client.publish(content, lesson(1)).await;
        let start = StartSessionRequest { context_id: context.into(), ..Learner::request(learner, content) };
        learners.push(Learner::start(&client, start).await);
    }
    learners[0].say("skip").await;
    learners[3].close().await;

    let all = ListSessionsRequest::default;
    for (filter, expected) in [
        (all(), &[4, 3, 2, 1, 0][..]),
        (ListSessionsRequest { learner_id: "a".into(), ..all() }, &[2, 1, 0]),
        (ListSessionsRequest { content_id: "y".into(), ..all() }, &[4, 1]),
        (ListSessionsRequest { context_id: Some("spring".into()), ..all() }, &[3, 2]),
        (ListSessionsRequest { context_id: Some(String::new()), ..all() }, &[4, 1, 0]),
        (ListSessionsRequest { status: Status::Abandoned.into(), ..all() }, &[3]),
        (
            ListSessionsRequest {
                status: Status::Active.into(),
                learner_id: "a".into(),
                content_id: "x".into(),
                ..all()
            },
            &[2],
        ),
        (ListSessionsRequest { learner_id: "nobody".into(), ..all() }, &[]),
    ] {
        let expected: Vec<_> = expected.iter().map(|&index: &usize| learners[index].id()).collect();
        assert_eq!(listed(&client, filter.clone()).await, expected, "{filter:?}");
    }

    let first =
        client.sessions().list_sessions(ListSessionsRequest { page_size: 1, ..all() }).await.unwrap().into_inner();
    assert_eq!(first.sessions, [learners[4].session.clone()]);
    let changed = ListSessionsRequest { learner_id: "a".into(), page_token: first.next_page_token, ..all() };
    assert_refused(client.sessions().list_sessions(changed).await, Code::InvalidArgument, "INVALID_FIELD");
}

/// On PostgreSQL, the watcher is at another replica than the learner.
async fn a_watch_follows_a_session_to_its_end(backend: Backend) {
    let stack = Stack::new(backend).await;
    let meno = stack.serve(&[]).await;
    let replica = if backend == Backend::Servers { Some(stack.serve(&[]).await) } else { None };
    let mut learner = meno.client().learner(1).await;
    learner.say("hint").await;

    let (watcher, session_id) = (replica.as_ref().unwrap_or(&meno).client(), learner.id());
    let watch = async |after_sequence| {
        watcher.events().watch_events(WatchEventsRequest { session_id: session_id.clone(), after_sequence }).await
    };
    let mut live = watch(1).await.unwrap().into_inner();
    let mut seen = vec![live.message().await.unwrap().unwrap().event.unwrap()];
    learner.say("skip").await;
    seen.extend(live.map_ok(|response| response.event.unwrap()).try_collect::<Vec<_>>().await.unwrap());
    assert_eq!(kinds(&seen), ["turn_taken", "turn_taken", "session_ended"]);
    assert_eq!(seen, learner.events().await[1..]);

    assert_eq!(watch(4).await.unwrap().into_inner().message().await.unwrap(), None);
    assert_refused(watch(5).await, Code::InvalidArgument, "INVALID_FIELD");
}

#[tokio::test]
async fn messages_and_events_are_the_same_at_any_page_size() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let client = meno.client();
    let mut learner = client.learner(1).await;
    learner.say("neither").await;
    learner.press(Action::Dispute).await;
    let mut learner = Learner { replies: learner.replies.clone(), ..Learner::start(&client, learner.again()).await };
    learner.say("skip").await;
    let exchanges = learner.replay().await.exchanges;
    let said = |text: &str| Content::LearnerText(text.into());
    let reply = |index: usize| Content::Reply(exchanges[index].reply.clone().unwrap());
    let expected = [reply(0), said("neither"), reply(1), said(""), reply(2), reply(3), said("skip"), reply(4)];

    for page_size in [0, 1, 2, 3, 8] {
        let (mut request, mut messages) =
            (ListMessagesRequest { session_id: learner.id(), page_size, ..Default::default() }, Vec::new());
        while messages.is_empty() || !request.page_token.is_empty() {
            let page = client.sessions().list_messages(request.clone()).await.unwrap().into_inner();
            assert!(!page.messages.is_empty() && (page_size == 0 || page.messages.len() <= page_size as usize));
            messages.extend(page.messages);
            request.page_token = page.next_page_token;
        }
        assert_eq!(messages[3].action(), Action::Dispute);
        assert_eq!(messages.into_iter().map(|message| message.content.unwrap()).collect::<Vec<_>>(), expected);

        let mut request =
            ListEventsRequest { session_id: learner.id(), after_sequence: 2, page_size, ..Default::default() };
        let mut events = Vec::new();
        while events.is_empty() || !request.page_token.is_empty() {
            let page = client.events().list_events(request.clone()).await.unwrap().into_inner();
            events.extend(page.events);
            request.page_token = page.next_page_token;
        }
        assert_eq!(events, learner.events().await[2..]);
    }
}

#[tokio::test]
async fn a_replay_can_stop_at_any_earlier_exchange() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let mut learner = meno.client().learner(2).await;
    let mut states = vec![learner.session.clone()];
    for text in ["neither", "skip", "hint", "skip"] {
        learner.say(text).await;
        states.push(learner.session.clone());
    }
    for (turns, state) in states.into_iter().enumerate() {
        let request =
            ReplaySessionRequest { session_id: learner.id(), up_to_sequence: state.sequence, ..Default::default() };
        let replay = learner.client.sessions().replay_session(request).await.unwrap().into_inner();
        assert_eq!((replay.exchanges.len(), replay.exchanges[turns].sequence), (turns + 1, state.sequence));
        assert_eq!(replay.session, Some(state));
    }
}

#[tokio::test]
async fn a_session_too_long_for_one_response_is_replayed_and_graded_in_pages() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let mut learner = meno.client().learner(1).await;
    for _ in 0..140 {
        learner.say(&"🦀".repeat(8_000)).await;
    }
    learner.answer_right().await;

    let first = learner.replay().await;
    let request =
        ReplaySessionRequest { session_id: learner.id(), up_to_sequence: 0, page_token: first.next_page_token };
    let rest = learner.client.sessions().replay_session(request).await.unwrap().into_inner();
    let replies = first.exchanges.into_iter().chain(rest.exchanges).map(|exchange| exchange.reply.unwrap());
    assert_eq!((replies.collect::<Vec<_>>(), rest.next_page_token), (learner.replies.clone(), String::new()));
    assert_eq!(learner.assessment().await.score, Some(1.0));
}
