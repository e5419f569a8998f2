//! Reports, their CSV, their rebuilding, and the commands for grades.

use meno_eventlog::{Database, Location, Sql};
use meno_harness::{Backend, Channel, Client, Learner, Stack};
use meno_proto::v1::report_service_client::ReportServiceClient;
use meno_proto::v1::review_service_client::ReviewServiceClient;
use meno_proto::v1::{
    Action, AdjustmentKind, ExportReportRequest, GradeSummary, ListDisputesRequest, ListGradesRequest,
    ListItemStatisticsRequest, ListMasteryRequest, ListMisconceptionsRequest, Override, RebuildReportsRequest,
    ReportKind, SessionFilter, Sittings, StartSessionRequest,
};
use tonic::Code;

use crate::access::{self, AUTH};
use crate::assert_refused;
use crate::regrading::{self, play, sums};
use crate::reviewing::{SEASONS, TILT, overriding, release, sit, try_override};

/// Free text, as awkward as a host could make it.
const SPRING: &str = "spring, \"5B\"\0";
const FORMULA: &str = "=SUM(A1)";

on_both_backends!(
    the_gradebook_counts_the_first_sitting_unless_asked_for_another,
    reports_show_hard_items_wrong_answers_misconceptions_and_mastery,
    the_tables_can_be_rebuilt_from_the_events,
);

fn reports(client: &Client) -> ReportServiceClient<Channel> {
    ReportServiceClient::new(client.assessment.clone())
}

fn spring() -> SessionFilter {
    SessionFilter { context_id: Some(SPRING.into()), ..SessionFilter::default() }
}

/// In spring, ada scores 0.25, 1 and then 0, and two others have one sitting. Nobody else belongs in its reports.
async fn teach(client: &Client) {
    client.publish_file("sums.yaml", sums(12)).await;
    let in_spring =
        |name| StartSessionRequest { context_id: SPRING.into(), restart: true, ..Learner::request(name, "sums") };
    for lines in [&["6", "12"][..], &["12", "I counted", "8"], &[]] {
        play(client, in_spring("ada"), lines).await;
    }
    play(client, in_spring("bob"), &["12", "I counted", "8"]).await;
    let mut third = Learner::start(client, in_spring(FORMULA)).await;
    third.press(Action::Dispute).await;
    for line in ["six", "1/2"] {
        third.say(line).await;
    }
    third.close().await;
    third.assessment().await;
    play(client, StartSessionRequest { preview: true, ..in_spring("teacher") }, &["6"]).await;
    play(client, Learner::request("dee", "sums"), &["6"]).await;
}

/// One at a time, so that every test of the gradebook also tests its pages.
async fn gradebook(client: &Client, filter: SessionFilter, sittings: Sittings) -> Vec<GradeSummary> {
    let mut request =
        ListGradesRequest { filter: Some(filter), sittings: sittings.into(), page_size: 1, ..Default::default() };
    let mut all = Vec::new();
    loop {
        let page = reports(client).list_grades(request.clone()).await.unwrap().into_inner();
        all.extend(page.grades);
        if page.next_page_token.is_empty() {
            assert_eq!(page.total_size as usize, all.len());
            return all;
        }
        request.page_token = page.next_page_token;
    }
}

async fn csv(client: &Client, kind: ReportKind) -> String {
    let request = ExportReportRequest { kind: kind.into(), filter: Some(spring()), ..Default::default() };
    String::from_utf8(reports(client).export_report(request).await.unwrap().into_inner().csv).unwrap()
}

async fn the_gradebook_counts_the_first_sitting_unless_asked_for_another(backend: Backend) {
    let stack = Stack::new(backend).await;
    let meno = stack.serve(&[]).await;
    let client = meno.client();
    teach(&client).await;
    for (sittings, wanted) in [
        (Sittings::Unspecified, &[0.0, 0.25, 1.0][..]),
        (Sittings::Latest, &[0.0, 0.0, 1.0]),
        (Sittings::Best, &[0.0, 1.0, 1.0]),
        (Sittings::All, &[0.0, 0.25, 1.0, 0.0, 1.0]),
    ] {
        let grades = gradebook(&client, spring(), sittings).await;
        assert_eq!(grades.iter().map(|grade| grade.released.as_ref().unwrap().score()).collect::<Vec<_>>(), wanted);
    }
    let without_context = SessionFilter { context_id: Some(String::new()), ..SessionFilter::default() };
    assert_eq!(gradebook(&client, without_context, Sittings::All).await.len(), 1);

    let first = ListGradesRequest { page_size: 1, ..Default::default() };
    let page_token = reports(&client).list_grades(first.clone()).await.unwrap().into_inner().next_page_token;
    let other = ListGradesRequest { filter: Some(spring()), page_token, ..first };
    assert_refused(reports(&client).list_grades(other).await, Code::InvalidArgument, "INVALID_FIELD");
}

async fn reports_show_hard_items_wrong_answers_misconceptions_and_mastery(backend: Backend) {
    let stack = Stack::new(backend).await;
    let meno = stack.serve(&[]).await;
    let (client, filter) = (meno.client(), Some(spring()));
    teach(&client).await;

    let mut review = ReviewServiceClient::new(client.assessment.clone());
    let disputes = review.list_disputes(ListDisputesRequest::default()).await.unwrap().into_inner().disputes;
    assert_eq!(disputes.iter().map(|one| (one.item_id.as_str(), one.sessions)).collect::<Vec<_>>(), [("eggs", 1)]);
    assert_eq!(client.assessment(&disputes[0].newest_session_id).await.learner_id, FORMULA);

    let request = ListItemStatisticsRequest { filter: filter.clone(), page_size: 1, ..Default::default() };
    let page = reports(&client).list_item_statistics(request.clone()).await.unwrap().into_inner();
    let eggs = &page.items[0];
    assert_eq!((eggs.attempted, eggs.difficulty, eggs.right_first_time), (3, Some(0.5), Some(1.0 / 3.0)));
    assert_eq!(
        eggs.wrong_answers.iter().map(|one| (one.answer.as_str(), one.sessions)).collect::<Vec<_>>(),
        [("6", 2), ("1/2", 1)]
    );
    assert_eq!((eggs.disputes[0].question.as_str(), eggs.disputes[0].sessions), ("How many eggs make a dozen?", 1));
    let request = ListItemStatisticsRequest { page_token: page.next_page_token, ..request };
    let legs = reports(&client).list_item_statistics(request).await.unwrap().into_inner().items.remove(0);
    assert_eq!((legs.item_id.as_str(), legs.attempted, legs.difficulty), ("legs", 1, Some(0.0)));

    let request = ListMisconceptionsRequest { filter: filter.clone(), ..Default::default() };
    let held = reports(&client).list_misconceptions(request).await.unwrap().into_inner().misconceptions.remove(0);
    assert_eq!(
        (held.misconception_id.as_str(), held.learners, held.uncorrected, held.class_size),
        ("half_a_dozen", 2, 1, 3)
    );

    let mastery = async || {
        let (mut request, mut all) =
            (ListMasteryRequest { filter: filter.clone(), page_size: 2, ..Default::default() }, Vec::new());
        for _ in 0..2 {
            let page = reports(&client).list_mastery(request.clone()).await.unwrap().into_inner();
            all.extend(
                page.learners.iter().flat_map(|learner| &learner.skills).map(|one| (one.observations, one.mastered)),
            );
            request.page_token = page.next_page_token;
        }
        all
    };
    assert_eq!(mastery().await, [(1, false), (1, false), (2, true)]);

    let (grades, items) = (csv(&client, ReportKind::Grades).await, csv(&client, ReportKind::Items).await);
    assert!(grades.starts_with("\u{feff}content_id,") && grades.contains("\"'=SUM(A1)\""), "{grades}");
    assert!(items.contains("\"'1/2\""), "{items}");
    for kind in [ReportKind::Grades, ReportKind::Items, ReportKind::Misconceptions, ReportKind::Mastery] {
        let text = csv(&client, kind).await;
        let rows: Result<Vec<_>, _> = csv::Reader::from_reader(text.as_bytes()).into_records().collect();
        assert!(!rows.unwrap().is_empty(), "{kind:?}");
    }

    regrading::run(&client, regrading::adjusting("sums", AdjustmentKind::Credit, "eggs", "")).await;
    assert_eq!(mastery().await, [(1, false)]);
}

#[tokio::test]
async fn the_gradebook_sets_apart_what_is_not_released_and_hides_it_from_all_but_staff() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&AUTH).await;
    let [admin, platform, ada] = [("admin", "root"), ("platform", "host"), ("learner", "ada")]
        .map(|(role, sub)| access::client(&meno, role, sub, &[]));
    admin.publish_file("seasons.yaml", SEASONS).await;
    let in_spring = |name| StartSessionRequest { context_id: SPRING.into(), ..Learner::request(name, "seasons") };
    let (first, second) = (sit(&admin, in_spring("ada"), &[]).await, sit(&admin, in_spring("bob"), &[TILT]).await);
    assert_eq!(gradebook(&platform, spring(), Sittings::Best).await, []);
    release(&admin, &[(&first, 1), (&second, 1)]).await.unwrap();
    try_override(&admin, overriding(&first.id(), Override { score: Some(0.9), ..Override::default() })).await.unwrap();

    assert!(csv(&admin, ReportKind::Grades).await.contains(",1,0.0000,\"F\",0.9000,\"A\","));
    assert_eq!(gradebook(&platform, spring(), Sittings::Latest).await.len(), 2);
    let own = gradebook(&ada, spring(), Sittings::Best).await;
    assert_eq!((own.len(), &own[0].newest, own[0].released.as_ref().unwrap().score), (1, &None, Some(0.0)));
    let another = ListGradesRequest {
        filter: Some(SessionFilter { learner_id: "bob".into(), ..spring() }),
        ..Default::default()
    };
    assert_refused(reports(&ada).list_grades(another).await, Code::PermissionDenied, "PERMISSION_DENIED");
    let stranger = access::client(&meno, "admin", "root", &["--tenant", "elsewhere"]);
    assert_eq!(gradebook(&stranger, SessionFilter::default(), Sittings::All).await, []);
}

async fn the_tables_can_be_rebuilt_from_the_events(backend: Backend) {
    let mut stack = Stack::new(backend).await;
    let meno = stack.serve(&[]).await;
    let client = meno.client();
    teach(&client).await;
    regrading::run(&client, regrading::adjusting("sums", AdjustmentKind::Void, "legs", "")).await;
    let all = async || {
        let kinds = [ReportKind::Grades, ReportKind::Items, ReportKind::Misconceptions, ReportKind::Mastery];
        futures::future::join_all(kinds.map(|kind| csv(&client, kind))).await
    };
    let before = all().await;

    let location = match backend {
        Backend::Embedded => Location::Sqlite(stack.folder.path().into()),
        Backend::Servers => Location::Postgres { url: stack.postgres().url(), connections: 1 },
    };
    let database = Database::open(&location, meno_assessment::schema()).await.unwrap();
    for damage in
        ["DELETE FROM grades", "UPDATE items SET score = 0", "DELETE FROM troubles", "DELETE FROM misconceptions"]
    {
        database.execute(Sql::new(damage)).await.unwrap();
    }
    assert_ne!(all().await, before);
    assert_eq!(
        reports(&client).rebuild_reports(RebuildReportsRequest::default()).await.unwrap().into_inner().sessions,
        7
    );
    assert_eq!(all().await, before);
}

#[tokio::test]
async fn an_instructor_can_do_it_all_from_the_command_line() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let client = meno.client();
    client.publish_file("seasons.yaml", SEASONS).await;
    let id = sit(&client, Learner::request("ada\u{1b}[2J", "seasons"), &[TILT]).await.id();
    // With the server gone, each command becomes it.
    drop(meno);
    for (line, wanted) in [
        ("grades queue", "ended early, rules alone"),
        ("grades release --ready", "Released 0 grades."),
        ("grades annotate ID Good --share", "shared"),
        ("grades override ID --score 80% --reason Resat", "Revision 2 scores 80%"),
        ("grades release --ready --content seasons", "Released 1 grade."),
        ("grades appeal ID Please", "Appealed"),
        ("grades resolve ID No", "Resolved"),
        ("regrade seasons --credit mechanism", "mechanism 0% to 100%"),
        ("regrade seasons --void mechanism --apply --reason Unfair", "changed, override kept"),
        ("regrade --list", "Unfair"),
        ("grades show ID", TILT),
        ("grades flags", "No safety flag"),
        ("grades parked", "No session is parked"),
        ("report rebuild", "1 session"),
        ("report", "80% B"),
        ("report items --json", "\"item_id\":\"cause\""),
        ("report mastery --csv", "seasons/cause"),
    ] {
        let output = stack.command().args(line.replace("ID", &id).split(' ')).output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success() && said.contains(wanted), "{line}: {output:?}");
        assert!(line.ends_with("--csv") || !said.contains('\u{1b}'), "{line}: {said}");
    }
}
