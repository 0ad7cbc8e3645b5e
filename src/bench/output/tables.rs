//! The tables: for each puzzle its times, and its counts and comparisons if there are any.

use itertools::Itertools;

use super::grouped_table::{GroupedTable, TableGroup, TableLine};
use super::wording::{compact, ratio, runner_cell, with_unit, workload_title};
use crate::bench::counters::Counts;
use crate::bench::gate::Basis;
use crate::bench::row::{Row, by_workload};
use crate::puzzle::{Kernel, PuzzleKind};
use crate::support::printable::{self, duration, three_digits};

/// A narrow table, for a terminal, leaves out the time for a unit of work, the best sample and the
/// working set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TableWidth {
    Narrow,
    Wide,
}

pub fn tables(rows: &[Row], width: TableWidth) -> Vec<GroupedTable> {
    let of_kind = |&kind: &PuzzleKind| {
        let all = [
            times(kind, rows, width),
            counts(kind, rows),
            comparisons(kind, rows),
            pairings(kind, rows),
        ];
        all.map(GroupedTable::without_blanks)
    };
    PuzzleKind::ALL.iter().flat_map(of_kind).filter(|table| !table.groups.is_empty()).collect()
}

/// A group for each workload of one kind. `lines` gets a row, and all the rows of its workload.
fn groups(
    kind: PuzzleKind,
    rows: &[Row],
    lines: impl Fn(&Row, &[Row]) -> Vec<Vec<String>>,
) -> Vec<TableGroup> {
    let group = |among: &[Row]| {
        let mut group =
            TableGroup { heading: workload_title(&among[0].workload), lines: Vec::new() };
        for row in among {
            let line = |cells| TableLine { cells, is_bad: row.is_bad() };
            group.lines.extend(lines(row, among).into_iter().map(line));
        }
        group
    };
    by_workload(rows).filter(|among| among[0].workload.kind == kind).map(group).collect()
}

fn texts<const N: usize>(names: [&str; N]) -> Vec<String> {
    names.map(String::from).into()
}

fn times(kind: PuzzleKind, rows: &[Row], width: TableWidth) -> GroupedTable {
    let unit = kind.work_unit();
    let throughput = format!("{unit}s/s");
    let mut header = texts([
        "stage",
        "kernel",
        "-j",
        "batch",
        "median",
        "±",
        &throughput,
        "speed-up",
        "efficiency",
    ]);
    if width == TableWidth::Wide {
        header.extend([format!("ns/{unit}"), "best sample".into(), "working set".into()]);
    }
    // Show the batch size if any batch is too small to fill the lanes, as that makes a vector
    // kernel look slow.
    let lacks_lanes = |row: &Row| {
        row.workload.kind == kind
            && row.backend_used().is_some()
            && row.batch < kind.most_lanes() * row.threads
    };
    let shows_batch = rows.iter().any(lacks_lanes);
    let line = |row: &Row, among: &[Row]| {
        let mut cells =
            vec![row.stage().name().into(), runner_cell(row, among), row.threads.to_string()];
        cells.push(if shows_batch { row.batch.to_string() } else { String::new() });
        let unit_time = row.unit_time().filter(|_| row.work > 0.0);
        match &row.figures {
            Err(failure) => cells.push(failure.verdict.to_string()),
            Ok(figures) => cells.extend([
                duration(figures.median),
                format!("{:.0}%", 100.0 * figures.noise()),
                unit_time.map(|time| compact(1e9 / time)).unwrap_or_default(),
                speed_up(row, among).map(|lead| ratio(lead) + "×").unwrap_or_default(),
                efficiency(row, among)
                    .map(|part| format!("{:.0}%", 100.0 * part))
                    .unwrap_or_default(),
                unit_time.map(compact).unwrap_or_default(),
                duration(figures.min),
                row.working_set_bytes.map(|bytes| with_unit(bytes as f64, "B")).unwrap_or_default(),
            ]),
        }
        cells.resize(header.len(), String::new());
        vec![cells]
    };
    GroupedTable { title: kind.to_string(), groups: groups(kind, rows, line), header }
}

/// A row's speed-up over `scalar`, or else over the slowest row with the same stage and threads.
fn speed_up(row: &Row, among: &[Row]) -> Option<f64> {
    let is_rival = |other: &&Row| other.stage() == row.stage() && other.threads == row.threads;
    let rivals = among.iter().filter(is_rival).filter(|other| other.figures.is_ok()).collect_vec();
    let scalar = rivals.iter().find(|rival| rival.kernel() == Some(Kernel::Scalar));
    let slowest = || rivals.iter().filter_map(|rival| rival.unit_time()).reduce(f64::max);
    let base = scalar.map_or_else(slowest, |scalar| scalar.unit_time())?;
    (rivals.len() > 1).then_some(base / row.unit_time()?)
}

/// How much faster a row is than the same on the fewest threads.
pub fn gain_from_threads(row: &Row, among: &[Row]) -> Option<f64> {
    let base = among.iter().find(|other| other.does_the_same_as(row))?;
    Some(base.unit_time()? / row.unit_time()?)
}

fn efficiency(row: &Row, among: &[Row]) -> Option<f64> {
    let more_threads = row.threads as f64 / among[0].threads as f64;
    Some(gain_from_threads(row, among)? / more_threads).filter(|_| more_threads > 1.0)
}

fn counts(kind: PuzzleKind, rows: &[Row]) -> GroupedTable {
    let figures = |counts: Counts| {
        let shown = |count: Option<f64>| count.map(compact).unwrap_or_default();
        let ipc = counts.cycles.map(|cycles| three_digits(counts.instructions / cycles));
        [
            compact(counts.instructions),
            shown(counts.cycles),
            ipc.unwrap_or_default(),
            shown(counts.l1_misses),
            shown(counts.llc_misses),
            shown(counts.branch_misses),
        ]
    };
    let lines = |row: &Row, among: &[Row]| {
        // Rows on more threads only repeat these counts.
        let Some(counts) = row.counts.filter(|_| row.threads == among[0].threads) else {
            return Vec::new();
        };
        let mut for_puzzle = vec![row.stage().name().into(), runner_cell(row, among)];
        for_puzzle.extend(figures(counts));
        let mut for_unit = vec![String::new(), format!("a {}", kind.work_unit())];
        for_unit.extend(figures(counts.times(1.0 / row.work)));
        if row.work > 0.0 { vec![for_puzzle, for_unit] } else { vec![for_puzzle] }
    };
    GroupedTable {
        title: format!("{kind}: counts for a puzzle, and for a {}", kind.work_unit()),
        header: texts(["stage", "kernel", "instructions", "cycles", "IPC", "L1", "LLC", "branch"]),
        groups: groups(kind, rows, lines),
    }
}

fn comparisons(kind: PuzzleKind, rows: &[Row]) -> GroupedTable {
    let line = |row: &Row, among: &[Row]| {
        let Some(comparison) = row.comparison else { return Vec::new() };
        let shown = match comparison.basis {
            Basis::FastestSample => duration,
            Basis::Instructions => compact,
        };
        vec![vec![
            row.stage().name().into(),
            runner_cell(row, among),
            row.threads.to_string(),
            shown(comparison.before),
            shown(comparison.now),
            format!("{:.2} × baseline", comparison.ratio()),
            if comparison.is_regression { "REGRESSION" } else { "ok" }.into(),
        ]]
    };
    GroupedTable {
        title: format!("{kind}: against the baseline"),
        header: texts(["stage", "kernel", "-j", "before", "now", "ratio", "verdict"]),
        groups: groups(kind, rows, line),
    }
}

fn pairings(kind: PuzzleKind, rows: &[Row]) -> GroupedTable {
    let line = |row: &Row, among: &[Row]| {
        let (Some(pairing), Some(ratio)) = (&row.pairing, row.ratio()) else { return Vec::new() };
        let decimals = if ratio.value < 10.0 { 3 } else { 1 };
        vec![vec![
            row.stage().name().into(),
            runner_cell(row, among),
            row.threads.to_string(),
            format!("{:.decimals$}", ratio.value),
            format!("{:.decimals$} to {:.decimals$}", ratio.low, ratio.high),
            if pairing.is_too_slow { "TOO SLOW" } else { ratio.change().name() }.into(),
        ]]
    };
    let other =
        rows.iter().find_map(|row| row.pairing.as_ref()).map_or("", |pairing| &pairing.other);
    GroupedTable {
        title: format!("{kind}: against {}", printable::escaped(other.as_bytes())),
        header: texts(["stage", "kernel", "-j", "ratio", "interval", "change"]),
        groups: groups(kind, rows, line),
    }
}
