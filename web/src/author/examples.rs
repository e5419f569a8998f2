//! The examples that a first visit is offered.

use meno_content::id_from_file_name;
use meno_proto::v1::PublishContentRequest;
use meno_runtime::Reason;

use crate::page::{Page, done};
use crate::visitor::Staff;

pub struct Example {
    pub about: &'static str,
    path: &'static str,
    source: &'static [u8],
}

macro_rules! examples {
    ($($path:literal: $about:literal),+ $(,)?) => {
        &[$(Example { about: $about, path: $path, source: include_bytes!(concat!("../../../examples/", $path)) }),+]
    };
}

pub const EXAMPLES: &[Example] = examples![
    "lessons/why-ice-floats.md": "A lesson on why ice floats",
    "lessons/how-dns-works.mdx": "A lesson on how DNS works",
    "problems/fractions.yaml": "Problems on fractions, with steps",
    "problems/linear-equations.csv": "Linear equations, from a spreadsheet",
    "objectives/food-chains.yaml": "An exam on food chains",
    "objectives/price-controls.yaml": "An exam on price controls",
];

/// An id that is already in use is left alone, since it may be someone's own work.
pub async fn publish(Staff(visitor): Staff) -> Page {
    for Example { path, source, .. } in EXAMPLES {
        let content_id = id_from_file_name(path);
        match visitor.api.newest(&content_id).await {
            Err(status) if Reason::ContentNotFound.caused(&status) => {
                let file_name = path.rsplit('/').next().unwrap_or(path).into();
                let request =
                    PublishContentRequest { content_id, file_name, source: source.to_vec(), ..Default::default() };
                visitor.api.library().publish_content(request).await?;
            }
            found => drop(found?),
        }
    }
    Ok(done("/", "examples"))
}
