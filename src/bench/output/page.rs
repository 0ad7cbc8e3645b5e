//! The page for `shark bench`.

use maud::html;

use super::charts::{Palette, charts};
use super::findings::{families, findings, gate_summary};
use super::notes::notes;
use super::tables::{Room, tables};
use crate::bench::row::Row;
use crate::puzzle::Kernel;
use crate::report::page::frame;
use crate::report::run_info::RunInfo;

pub fn page(rows: &[Row], run: &RunInfo) -> String {
    let failures = rows.iter().filter(|row| row.figures.is_err()).count();
    let lead = html! {
        @for finding in findings(rows) { p { (finding) } }
        @if let Some(summary) = gate_summary(rows) {
            p.bad[rows.iter().any(Row::is_regression)] { (summary) }
        }
        @if failures > 0 { p.bad { (failures) " of " (rows.len()) " rows failed; the notes say how." } }
    };
    let palette = Palette::of(rows);
    let content = html! {
        @for family in families(rows) {
            h2 { (family[0].workload.kind) ", " (family[0].workload.shape) }
            div.figures { (charts(family, &palette)) }
        }
        @for table in tables(rows, Room::Wide) {
            h2 { (table.title) }
            (table.as_html())
        }
        h2 { "Notes" }
        ul.note {
            @for note in notes(rows) { li { (note) } }
            @if rows.iter().any(|row| row.kernel() == Some(Kernel::Auto)) {
                li { "auto is the kernel that shark picks by itself. The tables name the one that ran." }
            }
            li { "The best sample is the shortest of a row's samples. Every answer was checked while it was timed." }
        }
    };
    frame("shark bench", run, lead, content)
}
