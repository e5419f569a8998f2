//! `meno examples`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use meno_content::{EXAMPLES, Example};

use crate::output::{say, table};

/// List the built-in examples, or print one to start your own from
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno examples
  meno learn --example why-ice-floats
  meno examples fractions > my-problems.yaml")]
pub struct Examples {
    /// The one to print
    #[arg(value_name = "NAME", value_parser = by_name())]
    example: Option<Example>,
}

pub fn by_name() -> impl TypedValueParser<Value = Example> {
    PossibleValuesParser::new(EXAMPLES.iter().map(Example::id))
        .try_map(|name| Example::named(&name).ok_or("there is no such example"))
}

impl Examples {
    pub fn run(self) -> anyhow::Result<()> {
        if let Some(example) = self.example {
            return say(example.source.trim_end());
        }
        let row = |example: &Example| [example.id(), example.file_name, example.about].map(String::from).into();
        let header: Vec<_> = ["Name", "File", "About"].map(String::from).into();
        table(&std::iter::once(header).chain(EXAMPLES.iter().map(row)).collect::<Vec<_>>()).iter().try_for_each(say)
    }
}
