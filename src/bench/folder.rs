//! The files that `shark bench` writes, which replace the earlier ones together or not at all.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::baseline::{BENCH, Baseline, PREVIOUS_BENCH, PREVIOUS_RUN_INFO};
use super::output::{self, OutputFormat};
use super::row::Row;
use crate::report::files::{PAGE, RUN_INFO, is_run_info};
use crate::report::run_info::RunInfo;
use crate::support::output::{
    BOM, Output, OutputFolder, Own, Scope, Staged, commit_together, is_same_file,
};

const REPORTS: [Output<'_>; 3] = [BENCH, RUN_INFO, PAGE];
/// A run that fails writes these instead of the usual reports, if those would overwrite its
/// baseline.
const FAILED: [Output<'_>; 3] = [
    Output { name: "bench.failed.csv", ..BENCH },
    Output { name: "run.failed.json", ..RUN_INFO },
    Output { name: "report.failed.html", ..PAGE },
];

pub struct BenchFolder {
    reports: Vec<Staged>,
    /// Set if the reports would overwrite the baseline. The first list is the baseline's backup,
    /// written if the run passes; the second takes the reports if it fails.
    baseline: Option<(Vec<Staged>, Vec<Staged>)>,
    folder: OutputFolder,
}

impl BenchFolder {
    /// Fails now if a report could not be written later.
    pub fn create(folder: &Path, baseline: Option<&Baseline>) -> Result<Self> {
        let folder = OutputFolder::claim(folder, Scope::Folder)?;
        let stage = |outputs: [Output<'_>; 3]| {
            outputs.iter().map(|&output| folder.stage(output)).collect::<Result<Vec<_>>>()
        };
        let keep = |replaced: &Baseline| {
            let rows =
                folder.stage(Output { name: PREVIOUS_BENCH, ..BENCH })?.with(&replaced.bytes)?;
            // A baseline without a `run.json` gets `null`, so that its backup is not left beside
            // the `run.previous.json` of an older baseline.
            let own = Own::Start(|start| is_run_info(start) || start.trim() == "null");
            let run_info = folder.stage(Output { name: PREVIOUS_RUN_INFO, own })?;
            let run_info = run_info.with(replaced.run_info.as_deref().unwrap_or(b"null\n"))?;
            anyhow::Ok((vec![rows, run_info], stage(FAILED)?))
        };
        let replaced =
            baseline.filter(|old| is_same_file(&old.path, &folder.path.join(BENCH.name)));
        Ok(Self { reports: stage(REPORTS)?, baseline: replaced.map(keep).transpose()?, folder })
    }

    /// Returns the paths of the rows, the run and the page.
    pub fn commit(
        self,
        rows: &[Row],
        run: &RunInfo,
        page: String,
        with_bom: bool,
        has_passed: bool,
    ) -> Result<[PathBuf; 3]> {
        let is_set_apart = self.baseline.is_some() && !has_passed;
        let (mut files, reports) = match self.baseline {
            Some((_, failed)) if is_set_apart => (Vec::new(), failed),
            Some((copies, _)) => (copies, self.reports),
            None => (Vec::new(), self.reports),
        };
        let table =
            [if with_bom { BOM } else { b"" }, &output::render(rows, OutputFormat::Csv)?].concat();
        let texts = [table, run.to_json()?.into(), page.into()];
        for (file, text) in reports.into_iter().zip(texts) {
            files.push(file.with(&text)?);
        }
        commit_together(files)?;
        if !is_set_apart {
            FAILED.into_iter().try_for_each(|output| self.folder.remove_own(output))?;
        }
        Ok(if is_set_apart { FAILED } else { REPORTS }
            .map(|output| self.folder.path.join(output.name)))
    }
}
