//! The page for `run --html` and `solve --html`, made from their `timings.csv`.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use maud::{Markup, html};

use super::chart::{Plot, Series, chart};
use super::{figure, page, shares_bar};
use crate::report::run_info::RunInfo;
use crate::report::summary::Times;
use crate::report::timings::TimingRow;
use crate::support::printable::{counted, duration, grouped};

const STAGES: [&str; 2] = ["load", "solve"];
const QUANTILES: [(&str, f64); 6] =
    [("min", 0.0), ("p10", 0.1), ("p50", 0.5), ("p90", 0.9), ("p99", 0.99), ("max", 1.0)];

#[derive(Clone, Copy, Default)]
struct Sums {
    cases: u64,
    lanes: u64,
    /// For each of [`STAGES`].
    nanoseconds: [f64; 2],
}

impl Sums {
    fn add(&mut self, row: &TimingRow<'_>) {
        self.cases += 1;
        self.lanes += row.lanes as u64;
        self.nanoseconds[0] += row.load_ns as f64;
        self.nanoseconds[1] += row.solve_ns as f64;
    }
}

/// One puzzle's rows, in memory that does not grow with their number.
#[derive(Default)]
struct Gathered {
    by_size: BTreeMap<u64, Sums>,
    by_kernel: BTreeMap<String, Sums>,
    times: [Times; 2],
}

pub fn render(timings: &Path, run: &RunInfo) -> Result<String> {
    let mut puzzles: BTreeMap<String, Gathered> = BTreeMap::new();
    let mut reader = csv::Reader::from_path(timings)?;
    let mut record = csv::StringRecord::new();
    while reader.read_record(&mut record)? {
        let row: TimingRow<'_> = record.deserialize(None)?;
        let gathered = puzzles.entry(row.puzzle.into()).or_default();
        gathered.by_size.entry(row.n).or_default().add(&row);
        gathered.by_kernel.entry(row.kernel.into()).or_default().add(&row);
        gathered.times[0].record(row.load_ns);
        gathered.times[1].record(row.solve_ns);
    }
    let content = html! {
        p.note { "Each case was timed once, while the batch ran. Loading is generating, or reading and parsing. Cases that were solved together share their time evenly." }
        @if puzzles.is_empty() { p { "No case was solved." } }
        @for (puzzle, gathered) in &puzzles { (section(puzzle, gathered)) }
    };
    Ok(page("shark timings", run, content))
}

fn section(puzzle: &str, gathered: &Gathered) -> Markup {
    let means = |per: fn(f64) -> f64| {
        let line = |(stage, name): (usize, &str)| {
            let point = |(&size, sums): (&u64, &Sums)| {
                (size as f64, sums.nanoseconds[stage] / sums.cases as f64 / per(size as f64))
            };
            Series {
                name: name.into(),
                colour: stage,
                points: gathered.by_size.iter().map(point).collect(),
            }
        };
        STAGES.into_iter().enumerate().map(line).collect::<Vec<_>>()
    };
    let stage_bars = html! {
        @for (kernel, sums) in &gathered.by_kernel {
            @let lanes = sums.lanes as f64 / sums.cases as f64;
            @let sharing = if lanes > 1.0 { format!(", {lanes:.1} to a vector on average") } else { String::new() };
            @let label = format!("{kernel}: {}{sharing}", counted(grouped(sums.cases), "case"));
            (shares_bar(&label, &[(STAGES[0], sums.nanoseconds[0]), (STAGES[1], sums.nanoseconds[1])]))
        }
    };
    let spread = html! {
        div.scroll { table {
            tr { th {} @for (name, _) in QUANTILES { th { (name) } } }
            @for (stage, times) in STAGES.iter().zip(&gathered.times) {
                tr { td.text { (stage) } @for (_, quantile) in QUANTILES { td { (duration(times.quantile(quantile))) } } }
            }
        } }
    };
    html! {
        h2 { (puzzle) }
        div.figures {
            (figure("Time against size", "The mean for each size, on log axes, with the growth that fits best.", chart(Plot::Time, &means(|_| 1.0))))
            (figure("Time for each cell", "The same, divided by N².", chart(Plot::UnitTime, &means(|size| size * size))))
            (figure("Where the time goes", "Summed over all cases and threads, for each kernel that did any.", stage_bars))
            (figure("Spread", "Over all cases, of every size.", spread))
        }
    }
}
