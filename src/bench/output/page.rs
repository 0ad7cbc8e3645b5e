//! The page for `shark bench`.

use maud::html;

use super::charts::{Palette, charts};
use super::findings::{families, findings};
use super::format::verdicts;
use super::notes::{failures, notes};
use super::tables::{Room, tables};
use crate::bench::row::Row;
use crate::bench::working_set;
use crate::puzzle::Kernel;
use crate::report::page::frame;
use crate::report::run_info::RunInfo;

/// `warnings` are those about the baseline.
pub fn page(rows: &[Row], warnings: &[String], run: &RunInfo) -> String {
    let is_bad = rows.iter().any(Row::is_bad);
    let lead = html! {
        @for failure in failures(rows) { p.bad { (failure) } }
        @for verdict in verdicts(rows) { p.bad[is_bad] { (verdict) } }
        @for warning in warnings { p { "Warning: " (warning) "." } }
        @for finding in findings(rows) { p { (finding) } }
    };
    let caches = working_set::caches();
    let palette = Palette::of(rows);
    let content = html! {
        @for family in families(rows) {
            h2 { (family[0].workload.kind) ", " (family[0].workload.shape) }
            div.figures { (charts(family, &palette, &caches)) }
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
