//! The compose file's Meno, started with its arguments and variables.

use meno_harness::Process;
use serde_json::Value;

use super::container::Container;
use super::stage::{Stage, assert_stops_cleanly, learn_and_be_graded};
use super::{Yaml, documents, output_of, read};

/// The file's services, where only the variables that it insists on are set.
fn services() -> Value {
    let file = read("deploy/compose.yaml");
    let mut parts = file.split("${");
    let start = parts.next().unwrap().to_owned();
    let filled = parts.fold(start, |filled, part| {
        let (variable, rest) = part.split_once('}').unwrap();
        let value = match variable.split_once(":-") {
            Some((_, default)) => default.to_owned(),
            None => format!("the-value-of-{}", variable.split_once(":?").unwrap().0),
        };
        filled + &value + rest
    });
    documents(&filled).remove(0)["services"].take()
}

fn container(services: &Value, name: &str) -> Container {
    let (service, mut container) = (&services[name], Container::of_the_image(name));
    container.args = service["command"].items().iter().map(|arg| arg.text().into()).collect();
    let variables = service["environment"].entries();
    container.variables.extend(variables.map(|(name, value)| (name.clone(), value.as_str().unwrap_or("").into())));
    for volume in service["volumes"].items() {
        let parts: Vec<_> = volume.text().split(':').collect();
        container.files.insert(parts[1].into(), read(&format!("deploy/{}", parts[0])));
    }
    container
}

#[tokio::test]
async fn the_compose_file_teaches_and_grades() {
    let services = services();
    let auth = services["nats"]["command"].items().iter().map(Yaml::text).find(|arg| arg.starts_with("--auth"));
    let ports = services["meno"]["ports"].items().iter().map(|port| port.text().rsplit(':').next().unwrap());
    let stage = Stage::new(["postgres", "nats"], &[auth.unwrap()], ports.map(|port| format!("meno:{port}"))).await;

    output_of(&mut stage.command(&container(&services, "migrate")));
    let mut meno = container(&services, "meno");
    let mut process = Process::spawn(&mut stage.command(&meno));
    stage.probe(&mut process, "meno:9090", "/readyz").await;
    stage.assert_needs_a_token("meno:50051").await;
    learn_and_be_graded(&stage.client(&meno, "meno:50051")).await;
    assert_stops_cleanly(&mut process).await;

    // Grades come without NATS too, so this is what shows that its token is taken.
    meno.args = vec!["doctor".into()];
    assert!(output_of(&mut stage.command(&meno)).contains("with JetStream on"));
}

#[test]
fn the_compose_file_opens_ports_on_loopback_only() {
    let services = services();
    let ports: Vec<_> = services.entries().flat_map(|(_, service)| service["ports"].items()).collect();
    assert!(!ports.is_empty() && ports.iter().all(|port| port.text().starts_with("127.0.0.1:")), "{ports:?}");
}
