//! The dashboard, the alerts and their page, against the metrics that the source records. `make lint` tests the rules.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use super::{Yaml, documents, names_in, output_of, read, read_all, tool};

/// The names given to one of the `metrics` macros.
fn recorded(kind: &str) -> BTreeSet<String> {
    let source = ["cli/src", "services", "shared"].map(|folder| read_all(folder, ".rs")).concat();
    let call = format!("{kind}!(");
    let arguments = source.split(&call).skip(1).filter_map(|rest| rest.trim_start().strip_prefix('"'));
    arguments.map(|rest| rest.split('"').next().unwrap().to_owned()).collect()
}

fn alerts() -> Vec<Value> {
    let file = documents(&read("deploy/monitoring/alerts.yaml")).remove(0);
    file["groups"].items().iter().flat_map(|group| group["rules"].items()).cloned().collect()
}

fn dashboard_queries() -> Vec<String> {
    let dashboard: Value = serde_json::from_str(&read("deploy/monitoring/dashboard.json")).unwrap();
    let targets = dashboard["panels"].items().iter().flat_map(|panel| panel["targets"].items());
    targets.map(|target| target["expr"].text().replace("$__rate_interval", "1m")).collect()
}

#[test]
fn every_metric_that_is_drawn_or_alerted_on_is_recorded() {
    let mut series = &recorded("counter") | &recorded("gauge");
    for histogram in recorded("histogram") {
        series.extend(["bucket", "count", "sum"].map(|part| format!("{histogram}_{part}")));
    }
    let rules = alerts().into_iter().map(|alert| alert["expr"].text().to_owned());
    let queries = rules.chain(dashboard_queries()).collect::<Vec<_>>().join("\n");
    let unknown: BTreeSet<_> = names_in(&queries, "meno_").filter(|&name| !series.contains(name)).collect();
    assert!(unknown.is_empty(), "nothing records {unknown:?}");
}

#[test]
fn every_query_of_the_dashboard_is_valid() {
    let record = |(index, query)| json!({ "record": format!("query_{index}"), "expr": query });
    let rules: Vec<_> = dashboard_queries().into_iter().enumerate().map(record).collect();
    assert!(!rules.is_empty());
    let file = NamedTempFile::new().unwrap();
    serde_json::to_writer(&file, &json!({ "groups": [{ "name": "dashboard", "rules": rules }] })).unwrap();
    output_of(tool("promtool").args(["check", "rules"]).arg(file.path()));
}

#[test]
fn every_alert_has_a_test_that_fires_it() {
    let file = documents(&read("deploy/monitoring/alerts.test.yaml")).remove(0);
    let checks = file["tests"].items().iter().flat_map(|test| test["alert_rule_test"].items());
    let fired: Vec<_> = checks.filter(|check| !check["exp_alerts"].items().is_empty()).collect();
    for alert in alerts() {
        assert!(fired.iter().any(|check| check["alertname"] == alert["alert"]), "{}", alert["alert"]);
    }
}

#[test]
fn the_operations_page_has_a_row_for_every_metric_and_alert() {
    let page = read("docs/operations.md");
    let metrics = ["counter", "gauge", "histogram"].into_iter().flat_map(recorded);
    let names = metrics.chain(alerts().into_iter().map(|alert| alert["alert"].text().to_owned()));
    let missing: Vec<_> = names.filter(|name| !page.contains(&format!("\n| `{name}`"))).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
