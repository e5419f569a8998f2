//! Keeps the judge's outputs on disk, since computing them is nearly all of a fit's time.

use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::Result;
use serde::{Serialize, de::DeserializeOwned};

/// Each line is what was asked and what was found, in JSON, with a tab between them.
pub struct Store {
    file: File,
    known: HashMap<String, String>,
}

impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        let mut file = File::options().read(true).append(true).create(true).open(path)?;
        let mut text = String::new();
        file.read_to_string(&mut text)?;
        let known = text.lines().filter_map(|line| line.split_once('\t'));
        Ok(Self { file, known: known.map(|(asked, found)| (asked.into(), found.into())).collect() })
    }

    /// None unless all are known.
    pub fn get<Found: DeserializeOwned>(&self, asked: &[impl Serialize]) -> Option<Vec<Found>> {
        asked.iter().map(|it| serde_json::from_str(self.known.get(&serde_json::to_string(it).ok()?)?).ok()).collect()
    }

    pub fn put(&mut self, asked: &[impl Serialize], found: &[impl Serialize]) -> Result<()> {
        for (asked, found) in asked.iter().zip(found) {
            let (asked, found) = (serde_json::to_string(asked)?, serde_json::to_string(found)?);
            self.file.write_all(format!("{asked}\t{found}\n").as_bytes())?;
            self.known.insert(asked, found);
        }
        Ok(())
    }
}
