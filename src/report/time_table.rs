//! The summary's table: for each puzzle, which kernels solved its cases, and in what times.

use std::collections::BTreeMap;

use hdrhistogram::Histogram;
use itertools::Itertools;

use super::rows;
use crate::batch::Case;
use crate::puzzle::{Kernel, PuzzleKind};
use crate::simd::Backend;
use crate::support::printable::{duration, grouped};

const HEADER: [&str; 8] =
    ["puzzle", "kernel", "cases", "load p50", "solve p50", "p90", "p99", "max"];
const SOLVE_QUANTILES: [f64; 4] = [0.5, 0.9, 0.99, 1.0];

#[derive(Clone, Copy)]
pub struct CaseTimes {
    kind: PuzzleKind,
    kernel: Kernel,
    load_nanoseconds: u64,
    solve_nanoseconds: u64,
}

impl CaseTimes {
    /// `None` unless the case was solved.
    pub fn of(case: &Case) -> Option<Self> {
        let solution = case.solution?;
        Some(Self {
            kind: case.puzzle.as_ref()?.kind(),
            kernel: solution.kernel,
            load_nanoseconds: case.load_nanoseconds,
            solve_nanoseconds: solution.nanoseconds,
        })
    }
}

/// Its rows are in the order in which the puzzles first came.
#[derive(Default)]
pub struct TimeTable(Vec<PuzzleRow>);

impl TimeTable {
    pub fn record(&mut self, times: CaseTimes) {
        let index = self.0.iter().position(|row| row.kind == times.kind).unwrap_or_else(|| {
            self.0.push(PuzzleRow::new(times.kind));
            self.0.len() - 1
        });
        let row = &mut self.0[index];
        *row.cases_by_kernel.entry(times.kernel.name()).or_default() += 1;
        row.load.record(times.load_nanoseconds);
        row.solve.record(times.solve_nanoseconds);
    }

    pub fn cases(&self) -> u64 {
        self.0.iter().map(|row| row.solve.len()).sum()
    }

    pub fn render(&self) -> String {
        let mut table = rows::terminal_table(&HEADER, 2);
        table.add_rows(self.0.iter().map(PuzzleRow::cells));
        table.trim_fmt()
    }
}

struct PuzzleRow {
    kind: PuzzleKind,
    cases_by_kernel: BTreeMap<&'static str, u64>,
    load: TimeHistogram,
    solve: TimeHistogram,
}

impl PuzzleRow {
    fn new(kind: PuzzleKind) -> Self {
        Self {
            kind,
            cases_by_kernel: BTreeMap::new(),
            load: TimeHistogram::default(),
            solve: TimeHistogram::default(),
        }
    }

    fn cells(&self) -> Vec<String> {
        let mut cells = vec![
            self.kind.to_string(),
            self.kernels(),
            grouped(self.solve.len()),
            duration(self.load.quantile(0.5)),
        ];
        cells.extend(SOLVE_QUANTILES.map(|quantile| duration(self.solve.quantile(quantile))));
        cells
    }

    /// Such as "simd (avx2)", or "scalar × 3, simd (avx2) × 97" if several did the work.
    fn kernels(&self) -> String {
        let describe = |(&name, &cases): (&&str, &u64)| {
            let mut text = name.to_string();
            if name == Kernel::Simd.name() {
                text += &format!(" ({})", Backend::chosen().name());
            }
            if self.cases_by_kernel.len() > 1 {
                text += &format!(" × {}", grouped(cases));
            }
            text
        };
        self.cases_by_kernel.iter().map(describe).join(", ")
    }
}

/// Any number of times in nanoseconds, each kept to three digits, in constant memory.
struct TimeHistogram(Histogram<u64>);

impl Default for TimeHistogram {
    fn default() -> Self {
        Self(Histogram::new(3).expect("three digits is a valid precision"))
    }
}

impl TimeHistogram {
    fn record(&mut self, nanoseconds: u64) {
        // It grows as needed, and fails only for times of centuries.
        let _ = self.0.record(nanoseconds);
    }

    fn len(&self) -> u64 {
        self.0.len()
    }

    fn quantile(&self, quantile: f64) -> f64 {
        self.0.value_at_quantile(quantile) as f64
    }
}
