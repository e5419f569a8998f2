//! What models cost a tenant, and the budget that stops them.

use meno_proto::v1::usage_service_client::UsageServiceClient;
use meno_proto::v1::{BankState, Fallback, GetUsageRequest, GetUsageResponse, ModelUse, SecondOpinion};
use tempfile::NamedTempFile;

use super::fake::{Api, INPUT_TOKENS, Model, OUTPUT_TOKENS, says};
use super::good;
use super::rig::{EMBEDDED, LESSON, Layout, Rig, UNHURRIED, start, turns};
use super::script::{EXAM, PRACTICE, TEACH_ME};

const TOKENS_A_CALL: u64 = (INPUT_TOKENS + OUTPUT_TOKENS) as u64;

in_every_layout!(the_accounts_are_the_sum_of_every_call, a_tenant_over_its_budget_causes_no_call);

async fn usage(rig: &Rig) -> GetUsageResponse {
    UsageServiceClient::new(rig.client().channel).get_usage(GetUsageRequest::default()).await.unwrap().into_inner()
}

/// Calls, fallbacks, tokens in, tokens out and milliseconds.
async fn totals(rig: &Rig) -> [u64; 5] {
    let days = usage(rig).await.days.into_iter();
    sum(days.map(|day| [day.calls, day.fallbacks, day.input_tokens, day.output_tokens, day.latency_ms]))
}

fn parts(used: &ModelUse) -> [u64; 5] {
    let fell_back = u32::from(used.fallback() != Fallback::Unspecified);
    [1, fell_back, used.input_tokens, used.output_tokens, used.latency_ms].map(u64::from)
}

fn sum(rows: impl Iterator<Item = [u64; 5]>) -> [u64; 5] {
    rows.fold([0; 5], |total, row| std::array::from_fn(|column| total[column] + row[column]))
}

async fn the_accounts_are_the_sum_of_every_call(layout: Layout) {
    let model =
        Model::start(|call| if call.prompt == "feedback" { says("Great job!") } else { good::model(call) }).await;
    let mut rig = Rig::new(&model, layout).await;
    let turns = turns(&PRACTICE.play(&rig.client()).await).await;
    let in_events = sum(turns.iter().flat_map(|turn| &turn.model_uses).map(parts));
    assert_eq!(totals(&rig).await, in_events);
    let [calls, fallbacks, ..] = in_events;
    assert!(0 < fallbacks && fallbacks < calls, "{in_events:?}");

    // The bank and a second opinion are charged too, though no turn records them.
    rig.client().publish_file(LESSON.0, LESSON.1).await;
    rig.bank().until(BankState::Ready).await;
    EXAM.play(&rig.client()).await.assessment().await;
    assert_eq!((model.calls_of("check_key").len(), model.calls_of("second_opinion").len()), (6, 1));
    let ([calls, _, input, output, _], made) = (totals(&rig).await, model.calls().len() as u64);
    assert_eq!((calls, input + output), (made, made * TOKENS_A_CALL));
}

async fn a_tenant_over_its_budget_causes_no_call(layout: Layout) {
    let (model, tenants) = (Model::start(good::model).await, NamedTempFile::new().unwrap());
    std::fs::write(&tenants, format!("default:\n  tokens_per_day: {}\n", 3 * TOKENS_A_CALL)).unwrap();
    let args = [UNHURRIED, ["--tenants", tenants.path().to_str().unwrap()]].concat();
    let mut rig = Rig::with(&model, layout, Api::OpenAi, &args).await;

    let mut fallbacks = Vec::new();
    for script in [PRACTICE, TEACH_ME, EXAM] {
        let learner = script.play(&rig.client()).await;
        assert!(matches!(
            learner.assessment().await.second_opinion(),
            SecondOpinion::Unspecified | SecondOpinion::Absent
        ));
        fallbacks.extend(turns(&learner).await.iter().flat_map(|turn| &turn.model_uses).map(ModelUse::fallback));
    }
    assert!(rig.bank().until(BankState::Waiting).await.waiting_for.contains("budget"));
    assert_eq!(model.calls().len(), 3, "{:#?}", model.calls());
    assert_eq!(fallbacks.drain(..3).as_slice(), [Fallback::Unspecified; 3]);
    fallbacks.dedup();
    assert_eq!(fallbacks, [Fallback::OverBudget]);
    assert_eq!(usage(&rig).await.tokens_per_day, Some(3 * TOKENS_A_CALL));
}

#[tokio::test]
async fn meno_usage_prints_the_days_totals() {
    let model = Model::start(good::model).await;
    let mut rig = Rig::new(&model, EMBEDDED).await;
    assert_eq!(rig.command(&["usage"]).await.trim(), "No language model has been asked anything.");
    start(&rig.client(), PRACTICE.source).await.say("55").await;
    let printed = rig.command(&["usage"]).await;
    let cells = printed.lines().last().unwrap().split_whitespace().filter_map(|cell| cell.parse::<u32>().ok());
    assert_eq!(cells.take(4).collect::<Vec<_>>(), [1, 0, INPUT_TOKENS, OUTPUT_TOKENS], "{printed}");
}
