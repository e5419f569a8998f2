//! The console's component.

use meno_harness::Process;

use super::network::connects;
use super::overlay::{Overlay, name_of};
use super::stage::{Stage, assert_stops_cleanly};

#[tokio::test]
async fn the_console_starts_with_no_secret_and_reaches_only_the_services_that_it_calls() {
    let overlay = Overlay::with_component("development", "console");
    let console = overlay.get("Deployment", "meno-console");
    let reached =
        overlay.workloads().filter(|to| [50051, 5432, 4222].iter().any(|&port| connects(&overlay, console, to, port)));
    assert_eq!(reached.map(name_of).collect::<Vec<_>>(), ["meno-assessment", "meno-generation", "meno-session"]);

    let container = overlay.container(console);
    assert!(container.variables.keys().all(|name| !name.contains("SECRET")));
    let addresses =
        overlay.all("Deployment").flat_map(|pod| [50051, 9090].map(|port| format!("{}:{port}", name_of(pod))));
    let stage = Stage::new(["meno-postgres", "meno-nats"], &[], addresses).await;
    let mut process = Process::spawn(&mut stage.command(&container));
    stage.probe(&mut process, "meno-console:9090", "/readyz").await;
    stage.probe(&mut process, "meno-console:50051", "/assets/any/base.css").await;
    assert_stops_cleanly(&mut process).await;
}
