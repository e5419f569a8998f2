//! What a container of Meno's image is started with.

use std::collections::BTreeMap;

use super::read;

#[derive(Default)]
pub struct Container {
    /// The name by which others reach it.
    pub host: String,
    pub args: Vec<String>,
    pub variables: BTreeMap<String, String>,
    /// What is mounted in it, by path.
    pub files: BTreeMap<String, String>,
}

impl Container {
    /// With the variables that the image's last stage sets.
    pub fn of_the_image(host: &str) -> Self {
        let dockerfile = read("deploy/Dockerfile");
        let (_, image) = dockerfile.rsplit_once("\nFROM ").unwrap();
        let settings = image.lines().filter_map(|line| line.strip_prefix("ENV ")?.split_once('='));
        let variables = settings.map(|(name, value)| (name.into(), value.into())).collect();
        Self { host: host.into(), variables, ..Self::default() }
    }
}
