//! What standard output gets.

use anyhow::Result;
use itertools::Itertools;

use super::findings::{findings, gate_summary};
use super::grouped_table::{markdown_text, wrapped};
use super::notes::notes;
use super::tables::{Room, tables};
use crate::bench::csv_row::CsvRow;
use crate::bench::row::Row;
use crate::report::rows;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Findings and tables, for a terminal
    #[default]
    Table,
    /// The same, to paste into a document
    Markdown,
    /// The rows of bench.csv
    Csv,
    /// JSON Lines, with the fields of bench.csv
    Json,
}

impl Format {
    /// Whether it is for a program to read, and so holds nothing but rows.
    pub fn is_data(self) -> bool {
        matches!(self, Self::Csv | Self::Json)
    }
}

pub fn render(rows: &[Row], format: Format) -> Result<Vec<u8>> {
    let data = rows.iter().map(CsvRow::of);
    Ok(match format {
        Format::Table => for_terminal(rows).into_bytes(),
        Format::Markdown => as_markdown(rows).into_bytes(),
        Format::Csv => [rows::header::<CsvRow>()?, rows::to_csv(data)?].concat(),
        Format::Json => rows::to_json_lines(data)?,
    })
}

fn for_terminal(rows: &[Row]) -> String {
    let lines = |sentences: Vec<String>| sentences.iter().map(|text| wrapped(text)).join("");
    let mut parts = vec![lines(findings(rows))];
    parts.extend(tables(rows, Room::Narrow).iter().map(|table| table.for_terminal()));
    parts.push(lines(notes(rows)));
    parts.extend(gate_summary(rows).as_deref().map(wrapped));
    parts.iter().filter(|part| !part.is_empty()).join("\n")
}

fn as_markdown(rows: &[Row]) -> String {
    let paragraph = |text: String| markdown_text(&text) + "\n";
    let mut parts = findings(rows).into_iter().map(paragraph).collect_vec();
    parts.extend(tables(rows, Room::Wide).iter().map(|table| table.as_markdown()));
    parts.push(notes(rows).into_iter().map(|note| format!("- {}", paragraph(note))).collect());
    parts.extend(gate_summary(rows).map(paragraph));
    parts.join("\n")
}
