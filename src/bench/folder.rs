//! The files that `shark bench` writes, which replace the earlier ones together or not at all.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::baseline::{BENCH, Baseline, PREVIOUS_BENCH, PREVIOUS_RUN_INFO};
use super::output::{self, Format};
use super::row::Row;
use crate::report::folder::{PAGE, RUN_INFO};
use crate::report::run_info::RunInfo;
use crate::support::folder_lock::FolderLock;
use crate::support::paths::{is_same_file, refuse_to_overwrite};
use crate::support::staged::{self, Staged};

pub struct BenchFolder {
    rows: Staged,
    run_info: Staged,
    page: Staged,
    /// Of a baseline that this run replaces.
    copies: Vec<Staged>,
    _lock: FolderLock,
}

impl BenchFolder {
    /// Fails now if a report could not be written later, or would replace one of `inputs`.
    pub fn create(folder: &Path, baseline: Option<&Baseline>, inputs: &[PathBuf]) -> Result<Self> {
        let [rows, run_info, page] = [BENCH, RUN_INFO, PAGE].map(|name| folder.join(name));
        refuse_to_overwrite(&[rows.clone(), run_info.clone(), page.clone()], inputs)?;
        refuse_to_overwrite(&[run_info.clone(), page.clone()], baseline.map(|old| &old.path))?;
        let lock = staged::claim_folder(folder)?;
        let mut copies = Vec::new();
        if let Some(replaced) = baseline.filter(|old| is_same_file(&old.path, &rows)) {
            copies.push(Staged::holding(&folder.join(PREVIOUS_BENCH), &replaced.bytes)?);
            // Even without one, the copy must not be left beside that of an older baseline.
            let its_run_info = replaced.run_info.as_deref().unwrap_or(b"null\n");
            copies.push(Staged::holding(&folder.join(PREVIOUS_RUN_INFO), its_run_info)?);
        }
        Ok(Self {
            rows: Staged::create(&rows)?,
            run_info: Staged::create(&run_info)?,
            page: Staged::create(&page)?,
            copies,
            _lock: lock,
        })
    }

    pub fn commit(mut self, rows: &[Row], run: &RunInfo) -> Result<()> {
        self.rows.write(&output::render(rows, Format::Csv)?)?;
        self.run_info.write(run.to_json()?.as_bytes())?;
        self.page.write(output::page(rows, run).as_bytes())?;
        self.copies.extend([self.rows, self.run_info, self.page]);
        staged::commit_together(self.copies)
    }
}
