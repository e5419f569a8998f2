//! Every overlay on a real Kubernetes API server. It has no nodes, so it admits pods and runs none.

use std::fs;
use std::process::Command;

use meno_harness::{Process, eventually, free_port};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::overlay::{Overlay, name_of};
use super::{Yaml, in_repository, output_of, read, tool};

struct ApiServer {
    port: u16,
    _processes: [Process; 2],
    folder: TempDir,
}

impl ApiServer {
    async fn start() -> Self {
        let (folder, port, key) = (TempDir::new().unwrap(), free_port(), rcgen::KeyPair::generate().unwrap());
        for (name, text) in [
            ("accounts.key", key.serialize_pem()),
            ("accounts.pub", key.public_key_pem()),
            ("tokens.csv", "test,admin,1,system:masters\n".into()),
            ("kubeconfig", String::new()),
        ] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let [clients, peers] = [(); 2].map(|()| format!("http://127.0.0.1:{}", free_port()));
        let etcd = Process::spawn(tool("etcd").current_dir(&folder).args([
            "--unsafe-no-fsync",
            &format!("--listen-client-urls={clients}"),
            &format!("--advertise-client-urls={clients}"),
            &format!("--listen-peer-urls={peers}"),
            &format!("--initial-advertise-peer-urls={peers}"),
            &format!("--initial-cluster=default={peers}"),
        ]));
        let api = Process::spawn(tool("kube-apiserver").current_dir(&folder).args([
            &format!("--etcd-servers={clients}"),
            &format!("--secure-port={port}"),
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            "--cert-dir=.",
            "--token-auth-file=tokens.csv",
            "--service-account-key-file=accounts.pub",
            "--service-account-signing-key-file=accounts.key",
            "--service-account-issuer=https://127.0.0.1",
            "--service-cluster-ip-range=10.0.0.0/24",
        ]));
        let server = Self { port, _processes: [etcd, api], folder };
        let is_ready = async || server.kubectl().args(["get", "--raw=/readyz"]).output().unwrap().status.success();
        eventually("the API server is ready", async || is_ready().await.then_some(())).await;
        server
    }

    /// Never of the developer's own cluster.
    fn kubectl(&self) -> Command {
        let mut kubectl = tool("kubectl");
        kubectl.current_dir(&self.folder).env("HOME", self.folder.path());
        kubectl.arg(format!("--server=https://127.0.0.1:{}", self.port));
        kubectl.args(["--kubeconfig=kubeconfig", "--token=test", "--certificate-authority=apiserver.crt"]);
        kubectl
    }

    fn apply(&self, manifests: &str) -> Command {
        fs::write(self.folder.path().join("manifests.yaml"), manifests).unwrap();
        let mut kubectl = self.kubectl();
        kubectl.args(["apply", "--validate=strict", "--warnings-as-errors", "--filename=manifests.yaml"]);
        kubectl
    }
}

/// The pod that a workload's controller would make. The restricted profile is enforced on pods alone.
fn pod_from(workload: &Value) -> Value {
    let mut pod = workload["spec"]["template"].clone();
    (pod["apiVersion"], pod["kind"]) = (json!("v1"), json!("Pod"));
    for field in ["name", "namespace"] {
        pod["metadata"][field] = workload["metadata"][field].clone();
    }
    let claimed = workload["spec"]["volumeClaimTemplates"].items().iter().map(name_of);
    let claimed = claimed.map(|name| json!({ "name": name, "persistentVolumeClaim": { "claimName": name } }));
    pod["spec"]["volumes"] = pod["spec"]["volumes"].items().iter().cloned().chain(claimed).collect();
    pod
}

#[tokio::test]
#[ignore = "make test-k8s"]
async fn every_overlay_is_admitted_under_the_restricted_profile() {
    let server = ApiServer::start().await;
    for overlay in Overlay::every() {
        let created = output_of(&mut server.apply(&overlay.yaml));
        assert_eq!(created.matches(" created\n").count(), overlay.objects.len(), "{created}");
        // As a pipeline does when nothing has changed.
        output_of(&mut server.apply(&overlay.yaml));

        for mut pod in overlay.workloads().map(pod_from) {
            output_of(server.apply(&pod.to_string()).arg("--dry-run=server"));
            pod["spec"]["containers"][0]["securityContext"].take();
            let unconfined = server.apply(&pod.to_string()).arg("--dry-run=server").output().unwrap();
            let refusal = String::from_utf8_lossy(&unconfined.stderr);
            assert!(refusal.contains("forbidden: violates PodSecurity \"restricted"), "{refusal}");
        }
    }
    output_of(&mut server.apply(&read("k8s/overlays/production/secrets.example.yaml")));
}

#[tokio::test]
#[ignore = "make test-k8s"]
async fn a_new_image_applies_once_the_last_job_is_deleted() {
    let (server, overlay) = (ApiServer::start().await, Overlay::build("production"));
    output_of(&mut server.apply(&overlay.yaml));
    output_of(server.kubectl().args(["--namespace=meno", "delete", "job", "meno-migrate", "--ignore-not-found"]));

    let image = overlay.get("Job", "meno-migrate")["spec"]["template"]["spec"]["containers"][0]["image"].text();
    let applied = output_of(&mut server.apply(&overlay.yaml.replace(image, "meno:next")));
    assert!(applied.contains("job.batch/meno-migrate created"), "{applied}");
    assert!(applied.contains("deployment.apps/meno-session configured"), "{applied}");
}

#[tokio::test]
#[ignore = "make test-k8s"]
async fn every_component_is_admitted_under_the_restricted_profile() {
    let server = ApiServer::start().await;
    for folder in in_repository("k8s/components").read_dir().unwrap() {
        let overlay = Overlay::with_component("production", folder.unwrap().file_name().to_str().unwrap());
        output_of(&mut server.apply(&overlay.yaml));
        for pod in overlay.workloads().map(pod_from) {
            output_of(server.apply(&pod.to_string()).arg("--dry-run=server"));
        }
    }
}
