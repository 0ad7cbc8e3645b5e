//! `manifest.csv`: a row for each case of a dataset, with all that it takes to make it again.

use std::collections::HashMap;
use std::io::Read;

use anyhow::{Result, ensure};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::layout::Layout;
use super::origin::Origin;
use super::suite;
use crate::batch::{Input, Shard};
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
    /// Empty outside a spec. Older manifests lack this column, or the next three.
    #[serde(default)]
    pub group: String,
    /// The file that a spec took the case from. Such a case has no seed and no command.
    #[serde(default)]
    pub source: String,
    /// Of the input.
    #[serde(default)]
    pub checksum: Option<u32>,
    #[serde(default, serialize_with = "true_or_empty", deserialize_with = "is_true")]
    pub sample: bool,
}

fn true_or_empty<S: Serializer>(value: &bool, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(if *value { "true" } else { "" })
}

/// A spreadsheet makes it `TRUE`.
fn is_true<'a, D: Deserializer<'a>>(deserializer: D) -> Result<bool, D::Error> {
    Ok(String::deserialize(deserializer)?.eq_ignore_ascii_case("true"))
}

impl ManifestRow {
    /// The columns that do not depend on the dataset around the case.
    pub fn of(origin: Option<&Origin>, number: u64, puzzle: &Puzzle, answer: u64) -> Self {
        let Dimensions { n, m, k } = puzzle.dimensions();
        let puzzle = puzzle.kind().to_string();
        let command = origin.map(|origin| origin.command(number)).unwrap_or_default();
        let mut row = Self { puzzle, n, m, k, answer, number, command, ..Self::default() };
        match origin.map(|origin| origin.for_case(number)) {
            Some(Origin::Random(recipe)) => {
                (row.seed, row.shape) = (Some(recipe.seed), recipe.shape().into())
            }
            Some(Origin::Suite(kind)) => row.shape = suite::case(kind, number).family.into(),
            Some(Origin::Files(_, cases)) => {
                row.source.clone_from(&cases[number as usize - 1].source)
            }
            None => {}
        }
        row
    }

    /// Its input file and its answer file.
    pub fn paths(&self) -> [String; 2] {
        self.layout.case_paths(&self.group, &self.case, self.sample)
    }

    pub fn is_curated(&self) -> bool {
        self.seed.is_none() && !self.command.is_empty()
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

/// Gives `each` every line's number, and its row or what is wrong with it. Returns whether it has
/// just the columns of some release.
pub fn read(file: impl Read, mut each: impl FnMut(u64, Result<ManifestRow>)) -> Result<bool> {
    let mut reader = csv::ReaderBuilder::new().flexible(true).from_reader(file);
    let header = reader.byte_headers()?.clone();
    rows::refuse_semicolons(&header)?;
    ensure!(header.iter().any(|column| column == b"command"), "it has other columns");
    for record in reader.byte_records() {
        let record = record?;
        let line = record.position().map_or(0, csv::Position::line);
        each(line, parse_row(&record, &header));
    }
    let columns = header.iter().collect::<Vec<_>>().join(&b',');
    Ok(rows::header::<ManifestRow>()?.starts_with(&columns))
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

/// By the name of each listed input that has a group. `tables` are the CSV files near the inputs.
pub fn groups_by_input(tables: &[Input]) -> HashMap<String, String> {
    let mut groups = HashMap::new();
    for table in tables {
        let name = table.name();
        let (folder, file_name) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
        let Some(Ok(file)) = ManifestName::parse(file_name).map(|_| table.open()) else { continue };
        // Errors are ignored: the groups only label a summary, and `verify` reports a faulty
        // manifest.
        let _ = read(file, |_, row| {
            if let Some(row) = row.ok().filter(|row| !row.group.is_empty()) {
                let [input, _] = row.paths();
                groups.insert(format!("{folder}{input}"), row.group);
            }
        });
    }
    groups
}
