//! `manifest.csv`: a row for each case of a dataset, with all that it takes to make it again.

use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::batch::Shard;
use crate::dataset::Layout;
use crate::puzzle::{Dimensions, Puzzle};
use crate::support::printable;

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct ManifestRow {
    pub case: String,
    pub puzzle: String,
    pub n: u64,
    pub m: Option<u64>,
    pub k: Option<u64>,
    pub answer: u64,
    pub seed: Option<u64>,
    pub number: u64,
    pub shape: String,
    pub layout: Layout,
    /// Prints the case again.
    pub command: String,
}

impl ManifestRow {
    /// The row of a case, but for how it was made.
    pub fn describing(name: &str, puzzle: &Puzzle, answer: u64, layout: Layout) -> Self {
        let Dimensions { n, m, k } = puzzle.dimensions();
        Self {
            case: name.into(),
            puzzle: puzzle.kind().to_string(),
            n,
            m,
            k,
            answer,
            layout,
            ..Self::default()
        }
    }
}

pub fn file_name(shard: Option<Shard>) -> String {
    shard.map_or("manifest.csv".into(), |shard| {
        format!("manifest-{}-of-{}.csv", shard.part, shard.parts)
    })
}

/// If `name` is that of a manifest, whole or partial: its shard.
pub fn shard_of(name: &str) -> Option<Option<Shard>> {
    let middle = name.strip_prefix("manifest")?.strip_suffix(".csv")?;
    match middle.strip_suffix(".partial").unwrap_or(middle) {
        "" => Some(None),
        shard => shard.strip_prefix('-')?.replace("-of-", "/").parse().ok().map(Some),
    }
}

pub fn read(path: &Path) -> Result<Vec<ManifestRow>> {
    let read = || -> Result<Vec<ManifestRow>> {
        let mut reader = csv::Reader::from_path(path)?;
        anyhow::ensure!(
            reader.headers()?.iter().any(|column| column == "command"),
            "it has other columns"
        );
        Ok(reader.deserialize().collect::<Result<_, _>>()?)
    };
    read().with_context(|| format!("{} is not a manifest that gen wrote", printable::path(path)))
}
