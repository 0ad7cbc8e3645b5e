//! `manifest.csv`: a row for each case of a dataset, with all that it takes to make it again.

use std::io::Read;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::layout::Layout;
use super::origin::Origin;
use super::suite;
use crate::batch::Shard;
use crate::puzzle::{Dimensions, Puzzle};
use crate::report::rows;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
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
    /// Empty outside a spec. Older manifests lack the column.
    #[serde(default)]
    pub group: String,
}

/// A case that has been made and solved, and where it belongs.
pub struct SolvedCase<'a> {
    pub group: &'a str,
    pub origin: &'a Origin,
    pub number: u64,
    pub puzzle: &'a Puzzle,
    pub answer: u64,
}

impl ManifestRow {
    pub fn of(case: &SolvedCase<'_>, layout: Layout) -> Self {
        let SolvedCase { group, origin, number, puzzle, answer } = *case;
        let Dimensions { n, m, k } = puzzle.dimensions();
        let (seed, shape) = match origin.for_case(number) {
            Origin::Random(recipe) => (Some(recipe.seed), recipe.shape()),
            Origin::Suite(kind) => (None, suite::case(kind, number).family),
        };
        Self {
            case: origin.name(group, number),
            puzzle: puzzle.kind().to_string(),
            n,
            m,
            k,
            answer,
            seed,
            number,
            shape: shape.into(),
            layout,
            command: origin.command(number),
            group: group.into(),
        }
    }

    /// Its input file and its answer file.
    pub fn paths(&self) -> [String; 2] {
        self.layout.case_paths(&self.group, &self.case)
    }

    pub fn is_curated(&self) -> bool {
        self.seed.is_none()
    }
}

/// What a manifest's file name tells.
#[derive(Clone, Copy)]
pub struct ManifestName {
    pub shard: Option<Shard>,
    /// An interrupted `gen` of the first release left it.
    pub is_partial: bool,
}

impl ManifestName {
    pub fn parse(name: &str) -> Option<Self> {
        let middle = name.strip_prefix("manifest")?.strip_suffix(".csv")?;
        let is_partial = middle.ends_with(".partial");
        let shard = match middle.strip_suffix(".partial").unwrap_or(middle) {
            "" => None,
            shard => Some(shard.strip_prefix('-')?.replace("-of-", "/").parse().ok()?),
        };
        Some(Self { shard, is_partial })
    }
}

pub fn file_name(shard: Option<Shard>) -> String {
    shard.map_or("manifest.csv".into(), |shard| {
        format!("manifest-{}-of-{}.csv", shard.part, shard.parts)
    })
}

/// The header, and then these rows.
pub fn text(first_rows: &[ManifestRow]) -> Result<String> {
    let bytes = [rows::header::<ManifestRow>()?, rows::to_csv(first_rows)?].concat();
    Ok(String::from_utf8(bytes)?)
}

/// Gives `each` every line's number, and its row or what is wrong with it.
pub fn read(file: impl Read, mut each: impl FnMut(u64, Result<ManifestRow>)) -> Result<()> {
    let mut reader = csv::ReaderBuilder::new().flexible(true).from_reader(file);
    let header = reader.byte_headers()?.clone();
    ensure!(header.iter().any(|column| column == b"command"), "it has other columns");
    for record in reader.byte_records() {
        let record = record?;
        let line = record.position().map_or(0, csv::Position::line);
        each(line, parse_row(&record, &header));
    }
    Ok(())
}

fn parse_row(record: &csv::ByteRecord, header: &csv::ByteRecord) -> Result<ManifestRow> {
    let found = record.len();
    ensure!(found == header.len(), "the row has {found} fields, expected {}", header.len());
    record.deserialize(Some(header)).map_err(|error| match error.kind() {
        csv::ErrorKind::Deserialize { err, .. } => {
            let column = err.field().and_then(|index| header.get(index as usize));
            let column = String::from_utf8_lossy(column.unwrap_or(b"the row"));
            anyhow::anyhow!("{column}: {}", err.kind())
        }
        _ => error.into(),
    })
}
