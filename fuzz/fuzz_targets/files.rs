//! The same bytes as each kind of file that can be published.
#![no_main]

use libfuzzer_sys::fuzz_target;
use meno_content::{Catalogue, parse};

fuzz_target!(|source: &[u8]| {
    for file_name in ["a.md", "a.mdx", "a.yaml", "a.json", "a.csv", "a.gift"] {
        if let Err(rejected) = parse(file_name, source, None, &Catalogue::default()) {
            assert!(!rejected.errors.is_empty(), "a refusal gives its reason");
        }
    }
});
