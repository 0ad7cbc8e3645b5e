//! What the timings page needs of a job's reports, in memory that does not grow with the cases.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use hdrhistogram::Histogram;
use serde::Deserialize;

use crate::report::timings::TimingRow;

const SLOWEST_NAMED: usize = 10;
/// Of the faulty cases, and of the skipped files.
pub const MOST_LISTED: usize = 1_000;
/// Sizes within about 20% of each other share a point on the chart, so that each median comes from
/// enough cases.
const BAND_WIDTH: f64 = 1.2;
pub const STAGES: [&str; 2] = ["load", "solve"];

/// A histogram that keeps values to two significant digits.
pub struct Distribution(Histogram<u64>);

impl Default for Distribution {
    fn default() -> Self {
        Self(Histogram::new(2).expect("two digits is a valid precision"))
    }
}

impl Distribution {
    fn record(&mut self, value: u64) {
        // It grows as needed, and fails only for times of centuries.
        let _ = self.0.record(value);
    }

    pub fn quantile(&self, quantile: f64) -> f64 {
        self.0.median_equivalent(self.0.value_at_quantile(quantile)) as f64
    }
}

/// The cases whose `N`, `M` or `K` lies in one narrow band.
#[derive(Default)]
pub struct Band {
    pub size: Distribution,
    /// For each of [`STAGES`].
    pub times: [Distribution; 2],
}

pub struct SlowCase {
    pub name: String,
    pub header: [Option<u64>; 3],
    pub kernel: String,
    pub nanoseconds: [u64; 2],
}

#[derive(Default)]
pub struct KernelTotals {
    pub cases: u64,
    pub lanes: u64,
    pub nanoseconds: [f64; 2],
}

/// One puzzle's rows of `timings.csv`.
#[derive(Default)]
pub struct PuzzleTimings {
    /// For each of `N`, `M` and `K`, its bands in rising order.
    pub bands: [BTreeMap<u32, Band>; 3],
    pub by_kernel: BTreeMap<String, KernelTotals>,
    pub times: [Distribution; 2],
    /// The slowest first, by loading and solving together.
    pub slowest: Vec<SlowCase>,
}

impl PuzzleTimings {
    fn add(&mut self, row: &TimingRow<'_>) {
        let header = [Some(row.n), row.m, row.k];
        let nanoseconds = [row.load_ns, row.solve_ns];
        let record = |times: &mut [Distribution; 2]| {
            times.iter_mut().zip(nanoseconds).for_each(|(times, time)| times.record(time));
        };
        record(&mut self.times);
        for (bands, size) in self.bands.iter_mut().zip(header) {
            let Some(size) = size else { continue };
            let band = bands.entry((size as f64 + 1.0).log(BAND_WIDTH) as u32).or_default();
            band.size.record(size);
            record(&mut band.times);
        }

        let totals = self.by_kernel.entry(row.kernel.into()).or_default();
        totals.cases += 1;
        totals.lanes += row.lanes as u64;
        totals.nanoseconds[0] += row.load_ns as f64;
        totals.nanoseconds[1] += row.solve_ns as f64;

        let total = |[load, solve]: [u64; 2]| load.saturating_add(solve);
        let rank =
            self.slowest.partition_point(|case| total(case.nanoseconds) >= total(nanoseconds));
        if rank < SLOWEST_NAMED {
            let case =
                SlowCase { name: row.case.into(), header, kernel: row.kernel.into(), nanoseconds };
            self.slowest.insert(rank, case);
            self.slowest.truncate(SLOWEST_NAMED);
        }
    }
}

/// By the puzzle's name.
pub fn read_timings(path: &Path) -> Result<BTreeMap<String, PuzzleTimings>> {
    let mut puzzles: BTreeMap<String, PuzzleTimings> = BTreeMap::new();
    let mut reader = csv::Reader::from_path(path)?;
    let header = reader.headers()?.clone();
    let mut record = csv::StringRecord::new();
    while reader.read_record(&mut record)? {
        let row: TimingRow<'_> = record.deserialize(Some(&header))?;
        puzzles.entry(row.puzzle.into()).or_default().add(&row);
    }
    Ok(puzzles)
}

/// The columns of `answers.csv` that tell how a case came out.
#[derive(Deserialize)]
pub struct CaseOutcome {
    pub case: String,
    pub status: String,
    pub message: String,
}

#[derive(Default)]
pub struct CaseOutcomes {
    by_status: BTreeMap<String, u64>,
    pub first_faulty: Vec<CaseOutcome>,
}

impl CaseOutcomes {
    pub fn read(answers: &Path) -> Result<Self> {
        let mut outcomes = Self::default();
        for row in csv::Reader::from_path(answers)?.deserialize() {
            let row: CaseOutcome = row?;
            *outcomes.by_status.entry(row.status.clone()).or_default() += 1;
            if row.status != "ok" && outcomes.first_faulty.len() < MOST_LISTED {
                outcomes.first_faulty.push(row);
            }
        }
        Ok(outcomes)
    }

    pub fn count(&self, status: &str) -> u64 {
        self.by_status.get(status).copied().unwrap_or(0)
    }

    pub fn total(&self) -> u64 {
        self.by_status.values().sum()
    }
}
