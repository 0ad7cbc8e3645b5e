//! A row of `bench.csv`, which is also a line of `--format json`.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::counters::CountedBy;
use super::paired::{Ratio, SpeedChange};
use super::row::Row;
use super::task::BenchStage;
use crate::support::printable;

/// Times and counts are for one puzzle. A baseline from the first release ends at `batch`.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct CsvRow {
    pub puzzle: String,
    pub shape: String,
    #[serde(serialize_with = "number_or_range")]
    pub n: String,
    #[serde(serialize_with = "number_or_range")]
    pub m: String,
    #[serde(serialize_with = "number_or_range")]
    pub k: String,
    pub stage: BenchStage,
    pub kernel: String,
    pub threads: usize,
    pub samples: usize,
    pub min_ns: Option<Rounded>,
    pub median_ns: Option<Rounded>,
    pub mean_ns: Option<Rounded>,
    pub stddev_ns: Option<Rounded>,
    pub status: String,
    pub batch: usize,
    pub simd: Option<String>,
    pub seed: Option<u64>,
    pub max_value: Option<u64>,
    pub counted_by: Option<CountedBy>,
    pub instructions: Option<Rounded>,
    pub cycles: Option<Rounded>,
    pub l1_misses: Option<Rounded>,
    pub llc_misses: Option<Rounded>,
    pub branch_misses: Option<Rounded>,
    pub solved_by: Option<String>,
    pub work: Option<Rounded>,
    pub checksum: Option<u32>,
    pub start_ns: Option<Rounded>,
    // A baseline's own comparison is not needed, and a spreadsheet may have made it `FALSE`.
    #[serde(skip_deserializing)]
    pub baseline_ratio: Option<f64>,
    #[serde(skip_deserializing)]
    pub regression: Option<bool>,
    #[serde(skip_deserializing)]
    pub vs: Option<String>,
    #[serde(skip_deserializing)]
    pub ratio: Option<f64>,
    #[serde(skip_deserializing)]
    pub ratio_low: Option<f64>,
    #[serde(skip_deserializing)]
    pub ratio_high: Option<f64>,
    #[serde(skip_deserializing)]
    pub change: Option<SpeedChange>,
    #[serde(skip_deserializing)]
    pub working_set_bytes: Option<u64>,
}

/// Written as a whole number, like every other time in the reports.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Rounded(pub f64);

impl Serialize for Rounded {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.0.round() as u64)
    }
}

/// Lets JSON have `499` and `null`, and a string only for a range such as `3..499`.
fn number_or_range<S: serde::Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    match text.parse() {
        Ok(number) => serializer.serialize_u64(number),
        Err(_) if text.is_empty() => serializer.serialize_none(),
        Err(_) => serializer.serialize_str(text),
    }
}

impl CsvRow {
    /// Such as `tornado 499 solve simd -j 1`.
    pub fn name(&self) -> String {
        let words = [&self.puzzle, &self.n, &self.m, &self.k, self.stage.name(), &self.kernel];
        let words = words.iter().filter(|word| !word.is_empty()).join(" ");
        format!("{} -j {}", printable::escaped(words.as_bytes()), self.threads)
    }

    pub fn of(row: &Row) -> Self {
        let [n, m, k] = row.workload.dimensions.clone();
        let figures = row.figures.as_ref().ok();
        let status = row.figures.as_ref().map_or_else(|failure| failure.verdict.code(), |_| "ok");
        let rounded = |ratio: f64| (ratio * 1e5).round() / 1e5;
        let solved_by = row.kernels_used.iter().join("+");
        Self {
            puzzle: row.workload.kind.to_string(),
            shape: row.workload.shape.clone(),
            n,
            m,
            k,
            stage: row.stage(),
            kernel: printable::csv_text(row.solver_name()),
            threads: row.threads,
            samples: figures.map_or(0, |figures| figures.samples),
            min_ns: figures.map(|figures| Rounded(figures.min)),
            median_ns: figures.map(|figures| Rounded(figures.median)),
            mean_ns: figures.map(|figures| Rounded(figures.mean)),
            stddev_ns: figures.map(|figures| Rounded(figures.stddev)),
            status: status.into(),
            batch: row.batch,
            simd: row.task().map(|task| task.backend.name().into()),
            seed: row.workload.seed,
            max_value: row.workload.max_value,
            counted_by: row.counts.map(|counts| counts.counted_by),
            instructions: row.counts.map(|counts| Rounded(counts.instructions)),
            cycles: row.counts.and_then(|counts| counts.cycles).map(Rounded),
            l1_misses: row.counts.and_then(|counts| counts.l1_misses).map(Rounded),
            llc_misses: row.counts.and_then(|counts| counts.llc_misses).map(Rounded),
            branch_misses: row.counts.and_then(|counts| counts.branch_misses).map(Rounded),
            solved_by: Some(solved_by).filter(|names| !names.is_empty()),
            work: Some(Rounded(row.work)),
            checksum: row.workload.checksum,
            start_ns: row.start_cost.map(Rounded),
            baseline_ratio: row.comparison.map(|both| rounded(both.ratio())),
            regression: row.comparison.map(|both| both.is_regression),
            vs: row.pairing.as_ref().map(|pairing| printable::csv_text(&pairing.other)),
            ratio: row.ratio().map(|ratio| rounded(ratio.value)),
            ratio_low: row.ratio().map(|ratio| rounded(ratio.low)),
            ratio_high: row.ratio().map(|ratio| rounded(ratio.high)),
            change: row.ratio().map(Ratio::change),
            working_set_bytes: row.working_set_bytes,
        }
    }
}
