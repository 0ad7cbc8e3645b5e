//! The files that `shark bench` reads and writes.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::bench::csv::{self as bench_csv, BENCH, BenchRow, Finding};
use crate::bench::page;
use crate::bench::{Row, Statistics};
use crate::cli::console;
use crate::cli::interrupt::Rescuable;
use crate::report::folder::{PAGE, RUN_INFO};
use crate::report::rows;
use crate::report::run_info::{RunInfo, cpu_name};
use crate::simd::Backend;
use crate::support::printable;
use crate::support::staged::{self, Staged};

const PREVIOUS_BENCH: &str = "bench.previous.csv";
const PREVIOUS_RUN_INFO: &str = "run.previous.json";

pub struct Baseline {
    path: PathBuf,
    rows: Vec<BenchRow>,
    bytes: Vec<u8>,
    /// The `run.json` beside it.
    run_info: Option<Vec<u8>>,
}

impl Baseline {
    /// Warns if it came from another machine.
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = fs::read(path)
            .with_context(|| format!("cannot read the baseline {}", printable::path(path)))?;
        let rows = bench_csv::read(path, &bytes)?;
        let run_info = fs::read(path.with_file_name(if path.ends_with(PREVIOUS_BENCH) {
            PREVIOUS_RUN_INFO
        } else {
            RUN_INFO
        }))
        .ok();
        let (cpu, simd) = (cpu_name(), Backend::chosen().name());
        match run_info.as_deref().and_then(|bytes| serde_json::from_slice::<RunInfo>(bytes).ok()) {
            Some(run) if (run.cpu.as_str(), run.simd.as_str()) == (cpu.as_str(), simd) => {}
            Some(run) => console::warning(format_args!(
                "the baseline came from another CPU or back end: {}, {}; this is {cpu}, {simd}",
                run.cpu, run.simd
            )),
            None => console::warning(
                "there is no run.json beside the baseline to say which machine it came from",
            ),
        }
        Ok(Self { path: path.into(), rows, bytes, run_info })
    }

    pub fn figures_for(&self, row: &Row<'_>) -> Option<Statistics> {
        let wanted = BenchRow::naming(row);
        self.rows.iter().find(|row| row.measures_the_same_as(&wanted))?.statistics()
    }
}

pub struct Output {
    /// Any copies of the baseline, then the rows, the run and the page.
    files: Rescuable<Vec<Staged>>,
    page: PathBuf,
}

impl Output {
    pub fn create(folder: &Path, baseline: Option<&Baseline>, inputs: &[PathBuf]) -> Result<Self> {
        let reports = [BENCH, RUN_INFO, PAGE].map(|name| folder.join(name));
        staged::refuse_to_overwrite(&reports, inputs)?;
        staged::prepare_folder(folder)?;
        let replaced = baseline.filter(|baseline| {
            staged::refuse_to_overwrite(&reports[..1], [&baseline.path]).is_err()
        });
        staged::refuse_to_overwrite(&reports[1..], baseline.map(|baseline| &baseline.path))?;
        let copies = replaced.into_iter().flat_map(|baseline| {
            [
                (PREVIOUS_BENCH, Some(&baseline.bytes)),
                (PREVIOUS_RUN_INFO, baseline.run_info.as_ref()),
            ]
        });
        let stage_copy = |(name, bytes): (&str, Option<&Vec<u8>>)| {
            Some(Staged::holding(&folder.join(name), bytes?))
        };
        let create = || {
            copies
                .filter_map(stage_copy)
                .chain(reports.iter().map(|path| Staged::create(path)))
                .collect()
        };
        let files = Rescuable::new(create, |_| {
            Ok("No row was finished; earlier reports are unchanged.".into())
        })?;
        Ok(Self { files, page: folder.join(PAGE) })
    }

    /// Returns the page's path.
    pub fn commit(self, findings: &[Finding<'_>], run: &RunInfo) -> Result<PathBuf> {
        let rows = [rows::header::<BenchRow>()?, rows::to_csv(findings.iter().map(BenchRow::of))?]
            .concat();
        let texts = [rows, run.to_json()?.into_bytes(), page::render(findings, run).into_bytes()];
        self.files.finish(|mut files| {
            files
                .iter_mut()
                .rev()
                .zip(texts.iter().rev())
                .try_for_each(|(file, text)| file.write(text))?;
            staged::commit_together(files)
        })?;
        Ok(self.page)
    }
}
