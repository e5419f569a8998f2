//! What the manifests must agree on, which an API server does not check.

use std::collections::BTreeSet;

use prost_reflect::DescriptorPool;
use serde_json::{Value, json};

use super::Yaml;
use super::overlay::{Overlay, name_of, pod_of, port_of, selects};

fn selected<'a>(overlay: &'a Overlay, selector: &Value) -> Vec<&'a str> {
    overlay.workloads().filter(|workload| selects(selector, workload)).map(name_of).collect()
}

#[test]
fn every_service_is_headless_and_leads_to_the_port_of_its_namesake() {
    for overlay in Overlay::every() {
        for service in overlay.all("Service") {
            let (name, spec) = (name_of(service), &service["spec"]);
            assert_eq!(spec["clusterIP"], "None", "{name}");
            assert_eq!(selected(&overlay, &json!({ "matchLabels": spec["selector"] })), [name]);
            let workload = overlay.workloads().find(|workload| name_of(workload) == name).unwrap();
            // Nothing stands between a headless service's callers and its pods, to map one port to another.
            for port in spec["ports"].items() {
                assert_eq!(port["port"], port_of(workload, &port["targetPort"]), "{name}");
            }
        }
    }
}

#[test]
fn every_deployment_has_a_service_an_autoscaler_and_a_budget_of_its_own() {
    for overlay in Overlay::every() {
        for kind in ["Deployment", "HorizontalPodAutoscaler", "PodDisruptionBudget"] {
            assert_eq!(overlay.all(kind).count(), 4, "{kind}");
        }
        for deployment in overlay.all("Deployment") {
            let name = name_of(deployment);
            assert!(overlay.find("Service", name).is_some(), "{name}");
            assert_eq!(selected(&overlay, &overlay.get("PodDisruptionBudget", name)["spec"]["selector"]), [name]);
            let target = &overlay.get("HorizontalPodAutoscaler", name)["spec"]["scaleTargetRef"];
            assert_eq!(*target, json!({ "apiVersion": "apps/v1", "kind": "Deployment", "name": name }));
            assert!(deployment["spec"]["replicas"].is_null(), "applying {name} would undo its autoscaler's work");
            let requests = &pod_of(deployment)["containers"][0]["resources"]["requests"];
            assert!(!requests["cpu"].is_null(), "{name} is scaled by the share of this that it uses");
        }
    }
}

#[test]
fn a_pod_is_given_the_time_that_it_takes_to_stop() {
    /// To relay the outbox, close the database, and send the last traces.
    const AFTER_DRAINING: u64 = 10;
    for overlay in Overlay::every() {
        let settings = &overlay.all("ConfigMap").next().unwrap()["data"];
        let drain: u64 = settings["MENO_DRAIN_SECONDS"].text().parse().unwrap();
        for pod in overlay.all("Deployment").map(pod_of) {
            let pause = pod["containers"][0]["lifecycle"]["preStop"]["sleep"]["seconds"].as_u64().unwrap();
            assert!(pause + drain + AFTER_DRAINING <= pod["terminationGracePeriodSeconds"].as_u64().unwrap());
        }
    }
}

#[test]
fn the_job_and_the_services_run_one_image_with_no_service_links() {
    for overlay in Overlay::every() {
        let pods: Vec<_> = overlay.all("Deployment").chain(overlay.all("Job")).map(pod_of).collect();
        let images: BTreeSet<_> = pods.iter().map(|pod| pod["containers"][0]["image"].text()).collect();
        assert!(images.len() == 1 && images.iter().all(|image| image.contains(':')), "{images:?}");
        assert!(pods.iter().all(|pod| pod["enableServiceLinks"] == false));
    }
}

/// `starting` checks that each route leads to the process that serves it.
#[test]
fn the_ingress_routes_every_public_service_and_nothing_else() {
    let descriptors = DescriptorPool::decode(meno_proto::PUBLIC_DESCRIPTORS).unwrap();
    let standard =
        ["grpc.health.v1.Health", "grpc.reflection.v1.ServerReflection", "grpc.reflection.v1alpha.ServerReflection"];
    let mut public: Vec<_> = descriptors.services().map(|service| service.full_name().to_owned()).collect();
    public.extend(standard.map(String::from));
    public.sort();
    assert!(public.iter().all(|service| !service.starts_with("meno.internal.")));

    for overlay in Overlay::every() {
        assert_eq!(overlay.all("Ingress").count(), 1);
        assert!(overlay.get("Ingress", "meno")["spec"]["defaultBackend"].is_null());
        let mut routed: Vec<_> = overlay.routes().map(|(service, _)| service).collect();
        routed.sort_unstable();
        assert_eq!(routed, public);
        for (service, backend) in overlay.routes() {
            let ports = overlay.get("Service", backend["name"].text())["spec"]["ports"].items();
            assert!(ports.iter().any(|port| port["name"] == backend["port"]["name"]), "{service}");
        }
    }
}
