//! What a person wants to know after a batch, gathered in constant memory.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::time::Duration;

use hdrhistogram::Histogram;

use super::input_record::{InputRecord, RowCounter};
use super::run_info::RunInfo;
use crate::batch::{Case, Status};
use crate::puzzle::{Kernel, PuzzleKind};
use crate::simd::Backend;
use crate::support::printable::{counted, duration, grouped, three_digits};

const MOST_SKIPPED_NAMES: usize = 5;

/// What the summary needs of one case.
#[derive(Clone, Copy)]
pub struct Sample {
    item: u64,
    status: Status,
    was_compared: bool,
    /// With the time to load and to solve.
    solved: Option<(PuzzleKind, Kernel, u64, u64)>,
}

impl Sample {
    pub fn of(case: &Case) -> Self {
        let solved = case.puzzle.as_ref().zip(case.solution);
        let solved = solved.map(|(puzzle, solution)| {
            (puzzle.kind(), solution.kernel, case.load_nanoseconds, solution.nanoseconds)
        });
        Self { item: case.item, status: case.status, was_compared: !case.claims.is_empty(), solved }
    }
}

/// Times, to three digits.
pub struct Times(Histogram<u64>);

impl Default for Times {
    fn default() -> Self {
        Self(Histogram::new(3).expect("three digits is a valid precision"))
    }
}

impl Times {
    pub fn record(&mut self, nanoseconds: u64) {
        // It grows as needed, and fails only for times of centuries.
        let _ = self.0.record(nanoseconds);
    }

    pub fn len(&self) -> u64 {
        self.0.len()
    }

    pub fn quantile(&self, quantile: f64) -> f64 {
        self.0.value_at_quantile(quantile) as f64
    }
}

struct PuzzleSummary {
    kind: PuzzleKind,
    kernels: BTreeMap<&'static str, u64>,
    load: Times,
    solve: Times,
}

#[derive(Default)]
pub struct Summary {
    keeps_times: bool,
    puzzles: Vec<PuzzleSummary>,
    cases: u64,
    agreeing: u64,
    mismatched: u64,
    invalid: u64,
    unreadable: u64,
    pub skipped_files: u64,
    /// The first few skipped files that a user might have expected to be read.
    skipped_names: Vec<String>,
    row_counter: RowCounter,
    /// Set for a shard of `solve`, whose `run.json` then records its inputs.
    pub inputs_fingerprint: Option<String>,
}

impl Summary {
    /// Without times, it only counts, and costs a lone puzzle nothing.
    pub fn new(keeps_times: bool) -> Self {
        Self { keeps_times, ..Self::default() }
    }

    pub fn add(&mut self, sample: Sample) {
        self.cases += 1;
        self.row_counter.count_row(sample.item);
        match sample.status {
            Status::Ok => self.agreeing += u64::from(sample.was_compared),
            Status::Mismatch => self.mismatched += 1,
            Status::Invalid => self.invalid += 1,
            Status::Unreadable => self.unreadable += 1,
        }
        let Some((kind, kernel, load, solve)) = sample.solved.filter(|_| self.keeps_times) else {
            return;
        };
        let index =
            self.puzzles.iter().position(|puzzle| puzzle.kind == kind).unwrap_or_else(|| {
                self.puzzles.push(PuzzleSummary {
                    kind,
                    kernels: BTreeMap::new(),
                    load: Times::default(),
                    solve: Times::default(),
                });
                self.puzzles.len() - 1
            });
        let puzzle = &mut self.puzzles[index];
        *puzzle.kernels.entry(kernel.name()).or_default() += 1;
        puzzle.load.record(load);
        puzzle.solve.record(solve);
    }

    /// Names a skipped `.txt` file or archive, if it is among the first. It does not count it.
    pub fn name_skipped(&mut self, name: String) {
        if self.skipped_names.len() < MOST_SKIPPED_NAMES {
            self.skipped_names.push(name);
        }
    }

    /// `run_info` with what `merge` needs to know about the rows.
    pub fn complete(&self, run_info: RunInfo) -> RunInfo {
        let inputs = self.inputs_fingerprint.clone().map(|fingerprint| InputRecord {
            fingerprint,
            rows_per_input: self.row_counter.clone().finish(),
        });
        RunInfo { rows: Some(self.cases), inputs, ..run_info }
    }

    pub fn cases(&self) -> u64 {
        self.cases
    }

    pub fn has_problems(&self) -> bool {
        self.mismatched + self.invalid + self.unreadable > 0
    }

    pub fn render(&self, wall: Duration, threads: usize) -> String {
        let solved: u64 = self.puzzles.iter().map(|puzzle| puzzle.solve.len()).sum();
        let rate = solved as f64 / wall.as_secs_f64();
        let mut text = format!(
            "Solved {} in {} on {}: {} puzzles per second\n",
            counted(grouped(solved), "case"),
            duration(wall.as_nanos() as f64),
            counted(threads, "thread"),
            if rate < 100.0 { three_digits(rate) } else { grouped(rate as u64) },
        );
        if solved > 0 {
            let mut table = super::table::new(
                &["puzzle", "kernel", "cases", "load p50", "solve p50", "p90", "p99", "max"],
                2,
            );
            table.add_rows(self.puzzles.iter().map(PuzzleSummary::cells));
            let _ = write!(text, "\n{}\n\n", table.trim_fmt());
        }
        let tallies = [
            (self.agreeing, "as expected"),
            (self.mismatched, "mismatched"),
            (self.invalid, "invalid"),
            (self.unreadable, "unreadable"),
            (
                self.skipped_files,
                if self.skipped_files == 1 { "file skipped" } else { "files skipped" },
            ),
        ];
        let tallies = tallies
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, what)| format!("{} {what}", grouped(*count)));
        let tallies = tallies.collect::<Vec<_>>().join(", ");
        if tallies.is_empty() { text } else { text + &tallies + &self.skipped_list() + "\n" }
    }

    /// What follows "3 files skipped".
    fn skipped_list(&self) -> String {
        let names = self.skipped_names.join(", ");
        match self.skipped_names.len() as u64 {
            0 => String::new(),
            named if named == self.skipped_files => format!(": {names}"),
            _ => format!(", among them {names}"),
        }
    }
}

impl PuzzleSummary {
    fn cells(&self) -> Vec<String> {
        let kernel = |(&name, &count): (&&str, &u64)| {
            let backend = if name == Kernel::Simd.name() {
                format!(" ({})", Backend::chosen().name())
            } else {
                String::new()
            };
            let share = if self.kernels.len() > 1 {
                format!(" × {}", grouped(count))
            } else {
                String::new()
            };
            format!("{name}{backend}{share}")
        };
        let kernels = self.kernels.iter().map(kernel).collect::<Vec<_>>().join(", ");
        let labels = [
            self.kind.to_string(),
            kernels,
            grouped(self.solve.len()),
            duration(self.load.quantile(0.5)),
        ];
        labels
            .into_iter()
            .chain([0.5, 0.9, 0.99, 1.0].map(|quantile| duration(self.solve.quantile(quantile))))
            .collect()
    }
}
