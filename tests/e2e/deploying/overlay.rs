//! An overlay, as kustomize builds it.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;

use super::container::Container;
use super::{Yaml, documents, in_repository, output_of, tool};

pub struct Overlay {
    pub yaml: String,
    pub objects: Vec<Value>,
}

impl Overlay {
    pub fn build(name: &str) -> Self {
        Self::in_folder(&in_repository("k8s/overlays").join(name))
    }

    pub fn with_component(name: &str, component: &str) -> Self {
        let folder = tempfile::TempDir::new().unwrap();
        // Kustomize takes only relative paths.
        std::os::unix::fs::symlink(in_repository("k8s"), folder.path().join("k8s")).unwrap();
        let own = format!(
            "{{ namespace: meno, resources: [k8s/overlays/{name}], components: [k8s/components/{component}] }}"
        );
        std::fs::write(folder.path().join("kustomization.yaml"), own).unwrap();
        Self::in_folder(folder.path())
    }

    fn in_folder(folder: &std::path::Path) -> Self {
        let yaml = output_of(tool("kustomize").arg("build").arg(folder));
        Self { objects: documents(&yaml), yaml }
    }

    pub fn every() -> Vec<Self> {
        let folders = in_repository("k8s/overlays").read_dir().unwrap();
        folders.map(|folder| Self::build(folder.unwrap().file_name().to_str().unwrap())).collect()
    }

    pub fn all(&self, kind: &str) -> impl Iterator<Item = &Value> {
        self.objects.iter().filter(move |object| object["kind"] == kind)
    }

    pub fn find(&self, kind: &str, name: &str) -> Option<&Value> {
        self.all(kind).find(|object| name_of(object) == name)
    }

    #[track_caller]
    pub fn get(&self, kind: &str, name: &str) -> &Value {
        self.find(kind, name).unwrap_or_else(|| panic!("there is no {kind} named {name}"))
    }

    /// Everything that makes pods.
    pub fn workloads(&self) -> impl Iterator<Item = &Value> {
        self.objects.iter().filter(|object| object["spec"]["template"].is_object())
    }

    /// The ingress's gRPC services, each with its backend.
    pub fn routes(&self) -> impl Iterator<Item = (&str, &Value)> {
        let rules = self.get("Ingress", "meno")["spec"]["rules"].items();
        let paths = rules.iter().flat_map(|rule| rule["http"]["paths"].items());
        paths.map(|path| (path["path"].text().trim_matches('/'), &path["backend"]["service"]))
    }

    /// As the kubelet would put it together.
    pub fn container(&self, workload: &Value) -> Container {
        let (pod, mut container) = (pod_of(workload), Container::of_the_image(name_of(workload)));
        let spec = &pod["containers"][0];
        assert!(spec["command"].is_null(), "the image's entry point is what is tested");
        container.args = spec["args"].items().iter().map(|arg| arg.text().into()).collect();
        for source in spec["envFrom"].items() {
            let (kind, reference) =
                source.get("secretRef").map_or(("ConfigMap", &source["configMapRef"]), |secret| ("Secret", secret));
            if reference["optional"] != true || self.find(kind, reference["name"].text()).is_some() {
                container.variables.extend(contents(self.get(kind, reference["name"].text())));
            }
        }
        for variable in spec["env"].items() {
            container.variables.insert(variable["name"].text().into(), variable["value"].text().into());
        }
        for mount in spec["volumeMounts"].items() {
            let volume = pod["volumes"].items().iter().find(|volume| volume["name"] == mount["name"]).unwrap();
            let files = contents(self.get("Secret", volume["secret"]["secretName"].text()));
            container.files.extend(files.map(|(name, text)| (format!("{}/{name}", mount["mountPath"].text()), text)));
        }
        container
    }
}

pub fn name_of(object: &Value) -> &str {
    object["metadata"]["name"].text()
}

pub fn pod_of(workload: &Value) -> &Value {
    &workload["spec"]["template"]["spec"]
}

/// The number of the container's port that has this name.
#[track_caller]
pub fn port_of(workload: &Value, name: &Value) -> u16 {
    let port = pod_of(workload)["containers"][0]["ports"].items().iter().find(|port| port["name"] == *name);
    let port = port.unwrap_or_else(|| panic!("{} has no port named {name}", name_of(workload)));
    port["containerPort"].as_u64().unwrap().try_into().unwrap()
}

/// Whether a label selector takes in a workload's pods.
pub fn selects(selector: &Value, workload: &Value) -> bool {
    let labels = &workload["spec"]["template"]["metadata"]["labels"];
    let holds = |expression: &Value| {
        assert_eq!(expression["operator"], "In", "the only operator that these tests know");
        expression["values"].items().contains(&labels[expression["key"].text()])
    };
    selector["matchLabels"].entries().all(|(label, value)| labels[label] == *value)
        && selector["matchExpressions"].items().iter().all(holds)
}

fn contents(object: &Value) -> impl Iterator<Item = (String, String)> {
    let decoded = |value: &Value| match object["kind"].text() {
        "Secret" => String::from_utf8(BASE64_STANDARD.decode(value.text().replace('\n', "")).unwrap()).unwrap(),
        _ => value.text().to_owned(),
    };
    let data = object["data"].entries().map(move |(key, value)| (key.clone(), decoded(value)));
    data.chain(object["stringData"].entries().map(|(key, value)| (key.clone(), value.text().to_owned())))
}
