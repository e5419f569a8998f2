//! How long each page of the console takes with 10,000 sessions stored on SQLite. Run it with `make bench`.

use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use futures::{StreamExt, stream};
use meno_harness::{Backend, Client, Learner, Stack, new_id};
use meno_proto::v1::review_service_client::ReviewServiceClient;
use meno_proto::v1::{Action, GetRegradeRequest, RegradePlan, SessionFilter, StartRegradeRequest, StartSessionRequest};

const SESSIONS: usize = 10_000;
const CLASS_SIZE: usize = 30;
const AT_ONCE: usize = 16;
const LONG_SESSION_TURNS: usize = 1_000;
const LOADS: usize = 10;

/// Each file, and what its learners say, from a place that differs for each.
const CONTENT: [(&str, &str, &[&str]); 3] = [
    ("ice.md", include_str!("../examples/lessons/why-ice-floats.md"), &["A", "B", "B", "hint", "A", "A", "B"]),
    (
        "fractions.yaml",
        include_str!("../examples/problems/fractions.yaml"),
        &["5/14", "5/7", "I added the tops", "2/5", "5/6", "skip", "3/8", "3/4", "skip"],
    ),
    (
        "food.yaml",
        include_str!("../examples/objectives/food-chains.yaml"),
        &["Yes.", "Plants make their own food using sunlight.", "Animals get their energy from sleeping.", "I forgot."],
    ),
];

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let client = meno.client();
    for (file_name, source, _) in CONTENT {
        client.publish_file(file_name, source).await;
    }
    let ended: Vec<_> = stream::iter(0..SESSIONS).map(|number| sit(&client, number)).buffered(AT_ONCE).collect().await;
    for session_id in &ended {
        client.assessment(session_id).await;
    }
    let (exam, long, regrade) =
        (ended.get(2).context("an exam was sat")?, long(&client).await, regrade(&client).await?);

    let fixed = "/ /learn/ice /author /author/new /content/ice /content/fractions/edit /sessions /sessions?content=ice \
        /sessions?status=STATUS_ACTIVE /review /review/flags /review/disputes /review/failures /regrades \
        /regrades/new?content=fractions /class /class?sittings=SITTINGS_BEST /class/skills /class/items \
        /class/items?content=fractions /class/items?class=class-7 /class/misconceptions";
    let of_sessions =
        ["chat", "grades", "sessions", "review"].map(|page| [exam, &long].map(|id| format!("/{page}/{id}")));
    let paths = fixed.split(' ').map(String::from).chain(of_sessions.concat()).chain([format!("/regrades/{regrade}")]);

    let browser = meno_runtime::http_client().no_proxy().build()?;
    for path in paths {
        let (mut times, mut bytes) = (Vec::new(), 0);
        for _ in 0..LOADS {
            let started = Instant::now();
            bytes = browser.get(meno.url() + &path).send().await?.error_for_status()?.bytes().await?.len();
            times.push(started.elapsed().as_secs_f64() * 1e3);
        }
        times.sort_by(f64::total_cmp);
        let (median, slowest) = (times.get(LOADS / 2).context("no loads")?, times.last().context("no loads")?);
        let page = path.replace(exam, "EXAM").replace(&long, "LONG").replace(&regrade, "PREVIEW");
        println!("{page}: median {median:.1} ms, slowest {slowest:.1} ms, {} kB", bytes / 1_000);
    }
    Ok(())
}

async fn sit(client: &Client, number: usize) -> String {
    let (pupil, (file_name, _, lines)) =
        (number / CONTENT.len(), CONTENT.get(number % CONTENT.len()).copied().unwrap_or_default());
    let request = Learner::request(&format!("learner-{pupil}"), file_name.split('.').next().unwrap_or_default());
    let request = StartSessionRequest { context_id: format!("class-{}", pupil / CLASS_SIZE), ..request };
    let mut learner = Learner::start(client, request).await;
    if number.is_multiple_of(50) {
        learner.press(Action::Dispute).await;
    }
    for line in lines.iter().cycle().skip(pupil % 2).take(lines.len()) {
        if learner.session.prompt.is_some() {
            learner.say(line).await;
        }
    }
    learner.close().await;
    learner.id()
}

async fn long(client: &Client) -> String {
    let mut learner = Learner::start(client, Learner::request("talker", "ice")).await;
    for _ in 0..LONG_SESSION_TURNS {
        learner.press(Action::Repeat).await;
    }
    learner.close().await;
    learner.assessment().await.session_id
}

/// A preview of a mended key, which changes some thousands of grades.
async fn regrade(client: &Client) -> anyhow::Result<String> {
    let [_, (file_name, source, _), _] = CONTENT;
    client.publish_file(file_name, source.replace("weight: 2", "weight: 3")).await;
    let filter = Some(SessionFilter { content_id: "fractions".into(), ..SessionFilter::default() });
    let plan = Some(RegradePlan { filter, dry_run: true, ..RegradePlan::default() });
    let mut review = ReviewServiceClient::new(client.channel.clone());
    let started = review.start_regrade(StartRegradeRequest { request_id: new_id(), plan }).await?.into_inner();
    let (mut regrade, since) = (started.regrade.unwrap_or_default(), Instant::now());
    while !regrade.done {
        ensure!(since.elapsed() < Duration::from_mins(10), "the regrade did not end");
        tokio::time::sleep(Duration::from_millis(200)).await;
        let request = GetRegradeRequest { regrade_id: regrade.regrade_id };
        regrade = review.get_regrade(request).await?.into_inner().regrade.unwrap_or_default();
    }
    Ok(regrade.regrade_id)
}
