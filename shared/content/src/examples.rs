//! The examples that are built in, so that Meno can be tried with no file.

#[derive(Debug, Clone, Copy)]
pub struct Example {
    pub about: &'static str,
    pub file_name: &'static str,
    pub source: &'static str,
}

macro_rules! examples {
    ($($folder:literal / $file:literal: $about:literal),+ $(,)?) => {
        &[$(Example {
            about: $about,
            file_name: $file,
            source: include_str!(concat!("../../../examples/", $folder, "/", $file)),
        }),+]
    };
}

pub const EXAMPLES: &[Example] = examples![
    "lessons" / "why-ice-floats.md": "A lesson on why ice floats",
    "lessons" / "how-dns-works.mdx": "A lesson on how DNS works",
    "problems" / "fractions.yaml": "Problems on fractions, with steps",
    "problems" / "linear-equations.csv": "Linear equations, from a spreadsheet",
    "objectives" / "food-chains.yaml": "An exam on food chains",
    "objectives" / "price-controls.yaml": "An exam on price controls",
];

impl Example {
    pub fn named(id: &str) -> Option<Self> {
        EXAMPLES.iter().find(|example| example.id() == id).copied()
    }

    pub fn id(&self) -> &'static str {
        self.file_name.split_once('.').map_or(self.file_name, |(stem, _)| stem)
    }
}
