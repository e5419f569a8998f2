//! What the network policies let through. They are read here, since no pod runs.

use serde_json::{Value, json};

use super::Yaml;
use super::overlay::{Overlay, name_of, pod_of, selects};

/// Whether a workload's policies let it take (`Ingress`) or make (`Egress`) a connection with a peer on a port.
fn allows(overlay: &Overlay, workload: &Value, direction: &str, port: u16, is_peer: impl Fn(&Value) -> bool) -> bool {
    let applies = |spec: &&Value| {
        selects(&spec["podSelector"], workload) && spec["policyTypes"].items().contains(&json!(direction))
    };
    let policies: Vec<_> = overlay.all("NetworkPolicy").map(|policy| &policy["spec"]).filter(applies).collect();
    let matches = |rule: &Value| {
        let (peers, ports) = (rule[if direction == "Ingress" { "from" } else { "to" }].items(), rule["ports"].items());
        (peers.is_empty() || peers.iter().any(&is_peer))
            && (ports.is_empty() || ports.iter().any(|allowed| allowed["port"] == port))
    };
    policies.is_empty() || policies.iter().flat_map(|spec| spec[direction.to_lowercase()].items()).any(matches)
}

pub fn connects(overlay: &Overlay, from: &Value, to: &Value, port: u16) -> bool {
    let is = |peer: &Value, workload| peer.get("podSelector").is_some_and(|selector| selects(selector, workload));
    allows(overlay, from, "Egress", port, |peer| is(peer, to))
        && allows(overlay, to, "Ingress", port, |peer| is(peer, from))
}

#[test]
fn a_pod_reaches_the_services_that_its_arguments_name_and_no_others() {
    for overlay in Overlay::every() {
        for (from, to) in overlay.workloads().flat_map(|from| overlay.all("Deployment").map(move |to| (from, to))) {
            let url = format!("=http://{}:50051", name_of(to));
            let calls = pod_of(from)["containers"][0]["args"].items().iter().any(|arg| arg.text().ends_with(&url));
            assert_eq!(connects(&overlay, from, to, 50051), calls, "{} to {}", name_of(from), name_of(to));
        }
    }
}

#[test]
fn only_the_pods_that_use_a_store_reach_it() {
    let overlay = Overlay::build("development");
    let reaching = |store, port| {
        let store = overlay.get("StatefulSet", store);
        let mut names: Vec<_> =
            overlay.workloads().filter(|from| connects(&overlay, from, store, port)).map(name_of).collect();
        names.sort_unstable();
        names
    };
    assert_eq!(reaching("meno-postgres", 5432), ["meno-assessment", "meno-generation", "meno-migrate", "meno-session"]);
    assert_eq!(reaching("meno-nats", 4222), ["meno-assessment", "meno-generation", "meno-session"]);
}

#[test]
fn other_namespaces_get_only_what_their_label_is_for() {
    const ALL: &[&str] = &["meno-assessment", "meno-generation", "meno-session", "meno-verification"];
    let cases: [(_, _, _, &[&str]); 9] = [
        ("Ingress", json!({ "meno/callers": "allowed" }), 50051, ALL),
        ("Ingress", json!({ "meno/callers": "allowed" }), 9090, &[]),
        ("Ingress", json!({ "meno/monitoring": "allowed" }), 9090, ALL),
        ("Ingress", json!({ "meno/monitoring": "allowed" }), 50051, &[]),
        ("Ingress", json!({ "kubernetes.io/metadata.name": "default" }), 50051, &[]),
        ("Egress", json!({ "kubernetes.io/metadata.name": "kube-system" }), 53, ALL),
        ("Egress", json!({ "meno/monitoring": "allowed" }), 4317, ALL),
        ("Egress", json!({ "meno/models": "allowed" }), 8080, &["meno-generation", "meno-verification"]),
        ("Egress", json!({ "meno/speech": "allowed" }), 8000, &["meno-session"]),
    ];
    for overlay in Overlay::every() {
        for (direction, labels, port, expected) in &cases {
            let is_peer = |peer: &Value| peer["namespaceSelector"]["matchLabels"] == *labels;
            let allowed = overlay.all("Deployment").filter(|pod| allows(&overlay, pod, direction, *port, is_peer));
            assert_eq!(allowed.map(name_of).collect::<Vec<_>>(), *expected, "{direction} {labels} {port}");
        }
    }
}

#[test]
fn every_selector_of_a_policy_selects_something() {
    for overlay in Overlay::every() {
        for policy in overlay.all("NetworkPolicy") {
            let spec = &policy["spec"];
            let rules = spec["ingress"].items().iter().chain(spec["egress"].items());
            let peers = rules.flat_map(|rule| rule["from"].items().iter().chain(rule["to"].items()));
            let selectors = peers.chain([spec]).filter_map(|peer| peer.get("podSelector"));
            // Each value of a list is tried alone, or one that is right would hide one that is misspelt.
            let listed = spec["podSelector"]["matchExpressions"].items().iter().flat_map(|list| {
                list["values"].items().iter().map(|value| json!({ "matchLabels": { list["key"].text(): value } }))
            });
            for selector in selectors.cloned().chain(listed) {
                let is_real = overlay.workloads().any(|workload| selects(&selector, workload));
                assert!(is_real, "{selector} in {}", name_of(policy));
            }
        }
    }
}
