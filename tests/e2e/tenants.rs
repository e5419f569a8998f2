//! Everything belongs to a tenant. With no authentication a server has one, so these tests hold the service itself.

use meno_eventlog::Sql;
use meno_generation::GenerationApi;
use meno_harness::{Backend, Learner, Stack, lesson};
use meno_proto::internal::v1::generation_service_server::GenerationServiceServer;
use meno_proto::internal::v1::judge_service_server::JudgeServiceServer;
use meno_proto::v1::content_service_server::ContentService;
use meno_proto::v1::session_service_server::SessionService;
use meno_proto::v1::submit_turn_request::Input;
use meno_proto::v1::{GetSessionRequest, ListSessionsRequest, PublishContentRequest, SubmitTurnRequest};
use meno_runtime::{Caller, Limits, Tasks, Tenants, in_memory};
use meno_session::{Config, SessionApi};
use meno_verification::VerificationApi;
use tonic::service::Routes;
use tonic::{Code, Request};

use crate::{assert_refused, store};

on_both_backends!(tenants_with_the_same_ids_share_nothing);

fn from<T>(tenant: &str, message: T) -> Request<T> {
    let mut request = Request::new(message);
    request.extensions_mut().insert(Caller { tenant: tenant.into(), ..Caller::local() });
    request
}

async fn tenants_with_the_same_ids_share_nothing(backend: Backend) {
    let (_stack, log) = store::fresh(backend).await;
    let limits = Limits::default();
    let api = SessionApi::new(Config {
        log,
        verification: in_memory(Routes::new(JudgeServiceServer::new(VerificationApi { limits }))),
        generation: in_memory(Routes::new(GenerationServiceServer::new(GenerationApi::new().unwrap()))),
        limits,
        tenants: Tenants::default(),
        calls: Tasks::default(),
    });

    let (start, mut sessions) = (Learner::request("sam", "towers"), Vec::new());
    for (tenant, chunks) in [("north", 1), ("south", 2)] {
        assert_refused(api.start_session(from(tenant, start.clone())).await, Code::NotFound, "CONTENT_NOT_FOUND");
        let source = lesson(chunks).into();
        let publish = PublishContentRequest {
            content_id: "towers".into(),
            file_name: "t.md".into(),
            source,
            ..Default::default()
        };
        api.publish_content(from(tenant, publish)).await.unwrap();
        let session = api.start_session(from(tenant, start.clone())).await.unwrap().into_inner().session.unwrap();
        assert_eq!((session.content_version, session.sitting, session.item_count as usize), (1, 1, chunks));
        sessions.push(session);
    }

    let norths = sessions[0].session_id.clone();
    let read = api.get_session(from("south", GetSessionRequest { session_id: norths.clone() })).await;
    assert_refused(read, Code::NotFound, "SESSION_NOT_FOUND");
    let turn = SubmitTurnRequest {
        request_id: "r".into(),
        session_id: norths,
        expected_sequence: 1,
        input: Some(Input::Text("A".into())),
    };
    assert_refused(api.submit_turn(from("south", turn)).await, Code::NotFound, "SESSION_NOT_FOUND");
    let listed = api.list_sessions(from("south", ListSessionsRequest::default())).await.unwrap().into_inner();
    assert_eq!(listed.sessions, sessions[1..]);
}

#[tokio::test]
async fn every_table_of_records_has_a_tenant() {
    let mut stack = Stack::new(Backend::Servers).await;
    let _meno = stack.serve(&[]).await;
    let without = Sql::new(
        "SELECT DISTINCT table_name::text FROM information_schema.columns WHERE table_schema LIKE 'meno%'
         GROUP BY table_schema, table_name HAVING NOT bool_or(column_name = 'tenant') ORDER BY 1",
    );
    let tables: Vec<(String,)> =
        store::open(&mut stack, Backend::Servers).await.database().fetch(without).await.unwrap();
    assert_eq!(tables, ["log_migrations", "relay", "service_migrations"].map(|table| (table.to_owned(),)));
}
