//! Each overlay's job and services, started with the arguments and variables in their manifests.

use meno_harness::{Client, Process};
use serde_json::{Value, json};
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;

use super::overlay::{Overlay, name_of, pod_of, port_of};
use super::stage::{Stage, assert_stops_cleanly, learn_and_be_graded};
use super::{Yaml, documents, names_in, output_of, read, read_all};

#[tokio::test]
async fn the_development_overlay_teaches_and_grades() {
    rehearse(&Overlay::build("development"), ["meno-postgres", "meno-nats"]).await;
}

#[tokio::test]
async fn the_production_overlay_teaches_and_grades_with_the_secrets_that_it_asks_for() {
    let values = json!({
        "MENO_AUTH_SECRET": "a secret for people's tokens",
        "MENO_SERVICE_SECRET": "a secret for services' tokens",
        "MENO_DATABASE_URL": "postgres://meno:password@database:5432/meno",
        "MENO_NATS_URL": "nats://bus:4222",
        "MENO_LLM_KEY": "key",
        "tenants.yaml": "north: { ask_me: Ask Me }",
    });
    let mut overlay = Overlay::build("production");
    assert_eq!(overlay.all("Secret").count(), 0, "production's secrets are not in the repository");
    for mut secret in documents(&read("k8s/overlays/production/secrets.example.yaml")) {
        for (key, value) in secret["stringData"].as_object_mut().unwrap() {
            *value = values[key].clone();
        }
        overlay.objects.push(secret);
    }
    rehearse(&overlay, ["database", "bus"]).await;
}

/// Meno would take no notice of a misspelt one.
#[test]
fn every_variable_that_a_deployment_names_is_one_that_meno_reads() {
    let help = output_of(std::process::Command::new(meno_harness::built("meno")).args(["serve", "--help"]));
    let agents = read("k8s/components/livekit/kustomization.yaml");
    let menos = [read_all("k8s", ".yaml").replace(&agents, ""), read("deploy/compose.yaml"), read("deploy/Dockerfile")];
    for (named, known) in [(menos.concat(), help), (agents, read("integrations/livekit/src/meno_livekit/settings.py"))]
    {
        for variable in names_in(&named, "MENO_") {
            assert!(names_in(&known, "MENO_").any(|known| known == variable), "{variable}");
        }
    }
}

async fn rehearse(overlay: &Overlay, stores: [&str; 2]) {
    let addresses = overlay.all("Deployment").flat_map(|deployment| {
        let ports = pod_of(deployment)["containers"][0]["ports"].items();
        ports.iter().map(|port| address(deployment, &port["name"]))
    });
    let stage = Stage::new(stores, &[], addresses).await;
    let command = |workload: &Value| stage.command(&overlay.container(workload));

    for name in ["meno-session", "meno-generation", "meno-assessment"] {
        let mut early = Process::spawn(&mut command(overlay.get("Deployment", name)));
        assert!(!early.exit().await.success() && early.output().contains("meno migrate"), "{name} waits for the job");
    }
    output_of(&mut command(overlay.get("Job", "meno-migrate")));
    let mut pods: Vec<_> =
        overlay.all("Deployment").map(|deployment| (deployment, Process::spawn(&mut command(deployment)))).collect();
    for (deployment, process) in &mut pods {
        for probe in ["startupProbe", "readinessProbe", "livenessProbe"] {
            let get = &pod_of(deployment)["containers"][0][probe]["httpGet"];
            stage.probe(process, &address(deployment, &get["port"]), get["path"].text()).await;
        }
        stage.assert_needs_a_token(&address(deployment, &json!("grpc"))).await;
    }

    let through_the_ingress = |service: &str| {
        let (_, backend) = overlay.routes().find(|&(routed, _)| routed == service).unwrap();
        let deployment = overlay.get("Deployment", backend["name"].text());
        stage.client(&overlay.container(deployment), &address(deployment, &backend["port"]["name"]))
    };
    let assessment = through_the_ingress("meno.v1.AssessmentService").assessment;
    learn_and_be_graded(&Client { assessment, ..through_the_ingress("meno.v1.SessionService") }).await;
    stage.nats.published(|all| all.iter().any(|event| event.subject.contains(".grade_released."))).await;

    for (service, _) in overlay.routes().filter(|(service, _)| service.starts_with("meno.")) {
        let mut health = HealthClient::new(through_the_ingress(service).channel);
        let status = health.check(HealthCheckRequest { service: service.into() }).await;
        let status = status.ok().map(|response| response.get_ref().status());
        assert_eq!(status, Some(ServingStatus::Serving), "{service} is routed to what serves it");
    }
    for (_, process) in &mut pods {
        assert_stops_cleanly(process).await;
    }
}

fn address(deployment: &Value, port: &Value) -> String {
    format!("{}:{}", name_of(deployment), port_of(deployment, port))
}
