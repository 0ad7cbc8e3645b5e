//! An earlier `bench.csv`, and which of its rows a new row may be compared with.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::batch_size::BatchSize;
use super::csv_row::CsvRow;
use super::gate::{Allowance, Basis};
use super::row::Row;
use crate::puzzle::OFFICIAL_MAX_VALUE;
use crate::report::files::RUN_INFO;
use crate::report::rows;
use crate::report::run_info::{RunInfo, cpu_name};
use crate::simd::Backend;
use crate::support::output::{Output, Own};
use crate::support::printable::{self, counted};

pub const BENCH: Output<'_> = Output { name: "bench.csv", own: Own::Start(has_own_header) };
pub const PREVIOUS_BENCH: &str = "bench.previous.csv";
pub const PREVIOUS_RUN_INFO: &str = "run.previous.json";

const MOST_NAMED: usize = 4;

pub struct Baseline {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// The bytes of its own `run.json`.
    pub run_info: Option<Vec<u8>>,
    /// What the user should know before trusting a comparison.
    pub warnings: Vec<String>,
    rows: Vec<CsvRow>,
    /// Whether it is from the first release, whose rows named no seed, values or back end.
    is_first_format: bool,
    /// Whether a row is compared only with one of the same back end.
    matches_backends: bool,
    threshold: f64,
}

impl Baseline {
    /// `path` is the file or its folder, `backends` are this run's, and `threshold` is 0.1 for 10%.
    pub fn read(path: &Path, backends: &[Backend], threshold: f64) -> Result<Self> {
        let path = if path.is_dir() { path.join(BENCH.name) } else { path.into() };
        let name = printable::path(&path);
        let bytes = fs::read(&path).with_context(|| format!("cannot read the baseline {name}"))?;
        let mut rows = parse(&bytes).with_context(|| format!("{name} is not a bench.csv"))?;
        let run_info = own_run_info(&path).and_then(|path| fs::read(path).ok());
        let run: Option<RunInfo> =
            run_info.as_deref().and_then(|bytes| RunInfo::from_json(bytes).ok());

        let mut warnings = Vec::new();
        let is_first_format = rows.iter().all(|row| row.seed.is_none() && row.checksum.is_none());
        if is_first_format {
            warnings.extend(add_missing_columns(&mut rows, run.as_ref()));
        } else if run.is_none() {
            warnings.push("the baseline has no run.json to say which machine it came from".into());
        }
        let theirs = rows.iter().filter_map(|row| row.simd.as_deref()).unique().collect_vec();
        let ours = backends.iter().map(|backend| backend.name()).collect_vec();
        let matches_backends = theirs.len() > 1 || ours.len() > 1;
        let is_other_backend = !matches_backends && !theirs.is_empty() && theirs != ours;
        let their_cpu = run.map(|run| run.cpu);
        if is_other_backend || their_cpu.as_ref().is_some_and(|cpu| *cpu != cpu_name()) {
            warnings.push(format!(
                "the baseline came from another CPU or back end: {}, {}; this is {}, {}",
                their_cpu.as_deref().unwrap_or("an unknown CPU"),
                theirs.join(","),
                cpu_name(),
                ours.join(",")
            ));
        }
        Ok(Self {
            path,
            bytes,
            run_info,
            warnings,
            rows,
            is_first_format,
            matches_backends,
            threshold,
        })
    }

    /// The default batch that its rows were measured with.
    pub fn default_batch_size(&self) -> BatchSize {
        if self.is_first_format { BatchSize::Full } else { BatchSize::Budgeted }
    }

    /// The baseline's figure and threshold for `row`, if it measured the same work on the same
    /// puzzles.
    pub fn allowance(&self, row: &Row) -> Option<Allowance> {
        let before = self.matching(row)?;
        let is_counted_alike =
            row.counts.is_some_and(|now| before.counted_by == Some(now.counted_by));
        let (basis, figure) = match before.instructions.filter(|_| is_counted_alike) {
            Some(instructions) => (Basis::Instructions, instructions.0),
            None => (Basis::FastestSample, before.min_ns?.0),
        };
        (figure > 0.0).then_some(Allowance { basis, before: figure, threshold: self.threshold })
    }

    /// Warnings about rows that only one side has, and about noisy baseline times. Fails if rows
    /// were timed but none could be compared.
    pub fn caveats(&self, rows: &[Row]) -> Result<Vec<String>> {
        let timed = rows.iter().filter(|row| row.figures.is_ok());
        let (compared, unmatched): (Vec<&Row>, Vec<&Row>) =
            timed.partition(|row| row.comparison.is_some());
        let mut caveats = Vec::new();
        if let Some(first) = unmatched.first() {
            let reason = self.why_unmatched(first);
            ensure!(!compared.is_empty(), "no row can be compared with the baseline: {reason}");
            let count = counted(unmatched.len(), "row");
            caveats.push(format!("{count} could not be compared; for the first, {reason}"));
        }
        let is_measured = |old: &&CsvRow| {
            rows.iter().any(|row| self.differences(old, &CsvRow::of(row), row).is_empty())
        };
        let left_out = self.rows.iter().filter(|old| !is_measured(old)).collect_vec();
        if !left_out.is_empty() {
            let names = left_out.iter().take(MOST_NAMED).map(|old| old.name()).join("; ");
            let more = if left_out.len() > MOST_NAMED { "; and more" } else { "" };
            caveats.push(format!(
                "this run lacks {} of the baseline: {names}{more}",
                counted(left_out.len(), "row")
            ));
        }
        let doubtful = compared.iter().filter(|row| self.is_held_to_a_noisy_time(row)).count();
        if doubtful > 0 {
            caveats.push(format!(
                "the baseline has few and scattered samples for {}, which could hide a slowdown; \
                 make it again with a longer --time",
                counted(doubtful, "row")
            ));
        }
        Ok(caveats)
    }

    fn is_held_to_a_noisy_time(&self, row: &Row) -> bool {
        let is_timed = row.comparison.is_some_and(|both| both.basis == Basis::FastestSample);
        is_timed && self.matching(row).is_some_and(is_noisy)
    }

    fn matching(&self, row: &Row) -> Option<&CsvRow> {
        let now = CsvRow::of(row);
        self.rows.iter().find(|old| self.differences(old, &now, row).is_empty())
    }

    fn why_unmatched(&self, row: &Row) -> String {
        let now = CsvRow::of(row);
        let all = self.rows.iter().map(|old| self.differences(old, &now, row));
        match all.min_by_key(Vec::len).filter(|nearest| !nearest.is_empty()) {
            Some(nearest) => format!("the baseline's nearest row has {}", nearest.join("; ")),
            None => "the baseline's row has no time".into(),
        }
    }

    /// The columns in which `old` differs from `row`, such as `seed 1, not 0`. `now` is `row` in
    /// CSV form.
    fn differences(&self, old: &CsvRow, now: &CsvRow, row: &Row) -> Vec<String> {
        let mut differences = Vec::new();
        let mut compare = |column: &str, old: &str, now: &str| {
            if old != now {
                let [old, now] = [old, now].map(|text| if text.is_empty() { "none" } else { text });
                differences.push(format!("{column} {old}, not {now}"));
            }
        };
        compare("puzzle", &old.puzzle, &now.puzzle);
        compare("shape", &old.shape, &now.shape);
        compare("n", &old.n, &now.n);
        compare("m", &old.m, &now.m);
        compare("k", &old.k, &now.k);
        compare("stage", old.stage.name(), now.stage.name());
        compare("kernel", &old.kernel, &now.kernel);
        compare("threads", &old.threads.to_string(), &now.threads.to_string());
        compare("batch", &old.batch.to_string(), &now.batch.to_string());
        // Files have no seed, and the first format has no checksum.
        if now.checksum.is_none() {
            compare("seed", &old.seed.iter().join(""), &now.seed.iter().join(""));
            compare("max_value", &old.max_value.iter().join(""), &now.max_value.iter().join(""));
        } else if !self.is_first_format {
            compare("checksum", &old.checksum.iter().join(""), &now.checksum.iter().join(""));
        }
        if let Some(backend) = row.backend_used().filter(|_| self.matches_backends) {
            compare("simd", old.simd.as_deref().unwrap_or_default(), backend);
        }
        differences
    }
}

/// Gives rows of the first format the seed, values and back end of their run. Returns a warning if
/// those had to be assumed.
fn add_missing_columns(rows: &mut [CsvRow], run: Option<&RunInfo>) -> Option<String> {
    let recorded = run.and_then(|run| RecordedFlags::of(&run.command));
    let flags = recorded.as_ref().unwrap_or(&RecordedFlags::DEFAULT);
    for row in rows {
        row.seed = Some(flags.seed);
        row.max_value = Some(flags.max_value);
        row.simd = run.map(|run| run.simd.clone());
    }
    recorded.is_none().then(|| {
        format!(
            "the baseline has no run.json of its own to say which puzzles it measured; \
             assuming --seed 0 and --max-value {OFFICIAL_MAX_VALUE}"
        )
    })
}

/// Whether even the row's fastest sample may well have been slowed by something else.
fn is_noisy(row: &CsvRow) -> bool {
    const FEW_SAMPLES: usize = 10;
    const WIDE_SPREAD: f64 = 1.5;
    let times = row.min_ns.zip(row.median_ns);
    row.samples < FEW_SAMPLES && times.is_some_and(|(min, median)| median.0 > WIDE_SPREAD * min.0)
}

/// Whether a file starts with the header of a `bench.csv`: all the columns, or the first 15 or 30,
/// which is what earlier releases write.
fn has_own_header(start: &str) -> bool {
    let header =
        String::from_utf8(rows::header::<CsvRow>().unwrap_or_default()).unwrap_or_default();
    let is_of = |columns: usize| {
        start.lines().next() == Some(&header.trim_end().split(',').take(columns).join(","))
    };
    [15, 30, usize::MAX].into_iter().any(is_of)
}

fn parse(bytes: &[u8]) -> Result<Vec<CsvRow>> {
    let mut reader = csv::Reader::from_reader(bytes);
    rows::refuse_semicolons(reader.byte_headers()?)?;
    let rows: Vec<CsvRow> = reader.deserialize().try_collect()?;
    ensure!(!rows.is_empty(), "it has no rows");
    Ok(rows)
}

/// The path of the `run.json` that describes a baseline. A renamed baseline has none, because the
/// `run.json` beside it may belong to a later run.
fn own_run_info(baseline: &Path) -> Option<PathBuf> {
    let name = match baseline.file_name()?.to_str()? {
        name if name == BENCH.name => RUN_INFO.name,
        PREVIOUS_BENCH => PREVIOUS_RUN_INFO,
        _ => return None,
    };
    Some(baseline.with_file_name(name))
}

/// The seed and largest value of a baseline from the first release, which records them only in the
/// command line in its `run.json`.
#[derive(Debug, PartialEq)]
struct RecordedFlags {
    seed: u64,
    max_value: u64,
}

impl RecordedFlags {
    const DEFAULT: Self = Self { seed: 0, max_value: OFFICIAL_MAX_VALUE };

    /// From a `shark bench` command, which is only read and never run.
    fn of(command: &str) -> Option<Self> {
        let words = shlex::split(command)?;
        // Only flags such as `-j 2` can come before the subcommand.
        let subcommands = ["bench", "run", "solve", "judge"];
        let subcommand = words.iter().find(|word| subcommands.contains(&word.as_str()))?;
        if subcommand != "bench" {
            return None;
        }
        let value = |flag: &str, default: u64| {
            let joined = words.iter().find_map(|word| word.strip_prefix(flag)?.strip_prefix('='));
            let apart = words.iter().skip_while(|word| *word != flag).nth(1).map(String::as_str);
            joined.or(apart).map_or(Some(default), |text| text.parse().ok())
        };
        Some(Self {
            seed: value("--seed", Self::DEFAULT.seed)?,
            max_value: value("--max-value", Self::DEFAULT.max_value)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_tells_the_seed_and_the_values() {
        let both =
            RecordedFlags::of("shark -j 1 bench --seed 7 --max-value=50 --against 'a=b --seed 1'");
        assert_eq!(both, Some(RecordedFlags { seed: 7, max_value: 50 }));
        assert_eq!(RecordedFlags::of("shark bench tornado"), Some(RecordedFlags::DEFAULT));
        assert_eq!(RecordedFlags::of("shark run --seed 7 --out bench"), None);
        assert_eq!(RecordedFlags::of(""), None);
    }
}
