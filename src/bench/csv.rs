//! `bench.csv`, written and read back as a baseline, and the same rows as a table.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::bench::baseline::Comparison;
use crate::bench::{Measurement, Row, Stage, Statistics};
use crate::report::table;
use crate::support::printable::{self, duration, three_digits};

pub const BENCH: &str = "bench.csv";
pub const OUTSIDE_NOTE: &str = "An outside program: its times include process start and parsing.";

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct BenchRow {
    puzzle: String,
    shape: String,
    n: String,
    m: String,
    k: String,
    stage: Stage,
    kernel: String,
    threads: usize,
    samples: usize,
    min_ns: Option<Nanoseconds>,
    median_ns: Option<Nanoseconds>,
    mean_ns: Option<Nanoseconds>,
    stddev_ns: Option<Nanoseconds>,
    status: String,
    batch: usize,
}

/// Written as a whole number, like every other time in the reports.
#[derive(Clone, Copy, Debug, Deserialize)]
struct Nanoseconds(f64);

impl Serialize for Nanoseconds {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.0.round() as u64)
    }
}

impl BenchRow {
    /// Without figures.
    pub fn naming(row: &Row<'_>) -> Self {
        let ([n, m, k], shape) = (row.subject.dimensions.clone(), row.subject.shape.clone());
        let (puzzle, kernel) = (row.subject.kind.to_string(), printable::csv_text(row.kernel));
        Self {
            puzzle,
            shape,
            n,
            m,
            k,
            stage: row.stage,
            kernel,
            threads: row.threads,
            batch: row.batch(),
            ..Self::default()
        }
    }

    pub fn of(Finding { row, measurement, .. }: &Finding<'_>) -> Self {
        match measurement {
            Ok(figures) => {
                let [min_ns, median_ns, mean_ns, stddev_ns] =
                    [figures.min, figures.median, figures.mean, figures.stddev]
                        .map(|time| Some(Nanoseconds(time)));
                Self {
                    samples: figures.samples,
                    min_ns,
                    median_ns,
                    mean_ns,
                    stddev_ns,
                    status: "ok".into(),
                    ..Self::naming(row)
                }
            }
            Err(failure) => Self { status: failure.verdict.code().into(), ..Self::naming(row) },
        }
    }

    pub fn measures_the_same_as(&self, other: &Self) -> bool {
        fn key(row: &BenchRow) -> impl PartialEq {
            (
                [&row.puzzle, &row.shape, &row.n, &row.m, &row.k, &row.kernel],
                row.stage,
                row.threads,
                row.batch,
            )
        }
        key(self) == key(other)
    }

    pub fn statistics(&self) -> Option<Statistics> {
        let (min, median, mean, stddev) =
            (self.min_ns?.0, self.median_ns?.0, self.mean_ns?.0, self.stddev_ns?.0);
        (min > 0.0 && median > 0.0).then_some(Statistics {
            samples: self.samples.max(1),
            min,
            median,
            mean,
            stddev,
        })
    }
}

/// The rows of a baseline. `bytes` are the file's.
pub fn read(path: &Path, bytes: &[u8]) -> Result<Vec<BenchRow>> {
    let read = || {
        let rows: Vec<BenchRow> =
            csv::Reader::from_reader(bytes).deserialize().collect::<Result<_, _>>()?;
        ensure!(!rows.is_empty(), "it has no rows");
        Ok(rows)
    };
    read().with_context(|| format!("{} is not a bench.csv", printable::path(path)))
}

/// A row, and all that is known about it.
pub struct Finding<'a> {
    pub row: Row<'a>,
    pub measurement: Measurement,
    pub comparison: Option<Comparison>,
}

impl Finding<'_> {
    pub fn median(&self) -> Option<f64> {
        self.measurement.as_ref().ok().map(|figures| figures.median)
    }

    pub fn is_regression(&self) -> bool {
        self.comparison.is_some_and(|comparison| comparison.is_regression)
    }

    /// Such as `tornado, uniform, N = 499`.
    pub fn subject_title(&self) -> String {
        let subject = self.row.subject;
        let dimensions = subject
            .kind
            .header()
            .iter()
            .zip(&subject.dimensions)
            .map(|(field, value)| format!(", {} = {value}", field.name));
        format!("{}, {}{}", subject.kind, subject.shape, dimensions.collect::<String>())
    }

    /// The kernel's name, marked if it is an outside program's.
    pub fn kernel_label(&self) -> String {
        printable::escaped(self.row.kernel.as_bytes()) + if self.row.is_outside { " *" } else { "" }
    }

    /// The median, its noise, and the time for each unit of work; or the verdict.
    pub fn figures(&self) -> [String; 3] {
        match &self.measurement {
            Ok(figures) => {
                let per_unit = if self.row.work > 0.0 {
                    three_digits(figures.median / self.row.work)
                } else {
                    String::new()
                };
                [duration(figures.median), format!("±{:.0}%", 100.0 * figures.noise()), per_unit]
            }
            Err(failure) => [failure.verdict.to_string(), String::new(), String::new()],
        }
    }

    /// The ratio to the baseline, or why the row failed.
    pub fn remark(&self) -> String {
        match (&self.measurement, self.comparison) {
            (Err(failure), _) => failure.message.clone(),
            (_, Some(Comparison { ratio, uncertainty, is_regression })) => {
                format!(
                    "{ratio:.2} ± {uncertainty:.2} × baseline{}",
                    if is_regression { "  REGRESSION" } else { "" }
                )
            }
            _ => String::new(),
        }
    }
}

/// The findings of each subject in turn.
pub fn by_subject<'f, 'a>(findings: &'f [Finding<'a>]) -> impl Iterator<Item = &'f [Finding<'a>]> {
    findings.chunk_by(|a, b| std::ptr::eq(a.row.subject, b.row.subject))
}

pub fn to_tables(findings: &[Finding<'_>]) -> String {
    let to_table = |findings: &[Finding<'_>]| {
        let per_unit = format!("ns/{}", findings[0].row.subject.kind.work_unit());
        let mut table =
            table::new(&["stage", "kernel", "threads", "median", "noise", &per_unit, ""], 2);
        if let Some(remarks) = table.column_mut(6) {
            remarks.set_cell_alignment(comfy_table::CellAlignment::Left);
        }
        for finding in findings {
            let labels = [
                finding.row.stage.name().into(),
                finding.kernel_label(),
                finding.row.threads.to_string(),
            ];
            table.add_row(labels.into_iter().chain(finding.figures()).chain([finding.remark()]));
        }
        format!("{}\n{}\n\n", findings[0].subject_title(), table.trim_fmt())
    };
    let note = if findings.iter().any(|finding| finding.row.is_outside) {
        format!("* {OUTSIDE_NOTE}\n")
    } else {
        String::new()
    };
    by_subject(findings).map(to_table).collect::<String>() + "Times are for one puzzle.\n" + &note
}
