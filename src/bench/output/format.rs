//! What standard output gets.

use anyhow::Result;
use itertools::Itertools;

use super::findings::{findings, gate_findings};
use super::grouped_table::{markdown_text, wrapped};
use super::notes::{failures, notes};
use super::pairings::pairing_findings;
use super::tables::{TableWidth, tables};
use crate::bench::csv_row::CsvRow;
use crate::bench::row::Row;
use crate::report::rows;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum OutputFormat {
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

/// Renders the rows. The `table` format leaves out the findings, which [`conclusion`] gives.
pub fn render(rows: &[Row], format: OutputFormat) -> Result<Vec<u8>> {
    let data = rows.iter().map(CsvRow::of);
    Ok(match format {
        OutputFormat::Table => for_terminal(rows).into_bytes(),
        OutputFormat::Markdown => as_markdown(rows).into_bytes(),
        OutputFormat::Csv => [rows::header::<CsvRow>()?, rows::to_csv(data)?].concat(),
        OutputFormat::Json => rows::to_json_lines(data)?,
    })
}

/// What the baseline and `--vs` say.
pub fn verdicts(rows: &[Row]) -> Vec<String> {
    [gate_findings(rows), pairing_findings(rows)].concat()
}

/// All that was found, with what matters most last.
fn all_findings(rows: &[Row]) -> Vec<String> {
    let is_paired = rows.iter().any(|row| row.ratio().is_some());
    [if is_paired { Vec::new() } else { findings(rows) }, verdicts(rows), failures(rows)].concat()
}

pub fn conclusion(rows: &[Row]) -> String {
    format!("\n{}", lines(all_findings(rows)))
}

fn lines(sentences: Vec<String>) -> String {
    sentences.iter().map(|text| wrapped(text)).join("")
}

fn for_terminal(rows: &[Row]) -> String {
    let tables = tables(rows, TableWidth::Narrow);
    tables.iter().map(|table| table.for_terminal()).chain([lines(notes(rows))]).join("\n")
}

fn as_markdown(rows: &[Row]) -> String {
    let paragraph = |text: String| markdown_text(&text) + "\n";
    let mut parts = all_findings(rows).into_iter().map(paragraph).collect_vec();
    parts.extend(tables(rows, TableWidth::Wide).iter().map(|table| table.as_markdown()));
    parts.push(notes(rows).into_iter().map(|note| format!("- {}", paragraph(note))).collect());
    parts.join("\n")
}
