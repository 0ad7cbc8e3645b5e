//! The reports of `run` and `solve`, which replace the earlier ones together or not at all.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::answers::AnswerRow;
use super::run_info::RunInfo;
use super::timings::TimingRow;
use super::{page, rows};
use crate::support::folder_lock::FolderLock;
use crate::support::printable;
use crate::support::staged::{self, Staged, partial_path};

pub const ANSWERS: &str = "answers.csv";
pub const TIMINGS: &str = "timings.csv";
pub const RUN_INFO: &str = "run.json";
pub const PAGE: &str = "report.html";

pub struct Reports {
    folder: PathBuf,
    answers: Staged,
    timings: Staged,
    run_info: Staged,
    page: Option<Staged>,
    /// What the page is drawn from if a report goes to a device. They are never put in place.
    answers_copy: Option<Staged>,
    timings_copy: Option<Staged>,
    rows: u64,
    /// It comes last, so that it is dropped after the files.
    _lock: FolderLock,
}

impl Reports {
    /// Every file that a run may write or remove in `folder`.
    pub fn paths(folder: &Path) -> Vec<PathBuf> {
        let whole = [ANSWERS, TIMINGS, RUN_INFO].map(|name| folder.join(name));
        whole
            .iter()
            .map(|path| partial_path(path))
            .chain(whole.clone())
            .chain([folder.join(PAGE)])
            .collect()
    }

    pub fn create(folder: &Path, with_page: bool) -> Result<Self> {
        let lock = staged::claim_folder(folder)?;
        let stage = |name: &str| Staged::create(&folder.join(name));
        let answers = stage(ANSWERS)?;
        let timings = stage(TIMINGS)?;
        let copy_of = |report: &Staged, name: &str| {
            (with_page && report.is_stream()).then(|| stage(name)).transpose()
        };
        let mut reports = Self {
            folder: folder.into(),
            answers_copy: copy_of(&answers, "answers.copy.csv")?,
            timings_copy: copy_of(&timings, "timings.copy.csv")?,
            answers,
            timings,
            run_info: stage(RUN_INFO)?,
            page: with_page.then(|| stage(PAGE)).transpose()?,
            rows: 0,
            _lock: lock,
        };
        reports.append(&rows::header::<AnswerRow<'_>>()?, &rows::header::<TimingRow<'_>>()?, 0)?;
        Ok(reports)
    }

    pub fn append(&mut self, answers: &[u8], timings: &[u8], rows: u64) -> Result<()> {
        self.rows += rows;
        self.answers_copy.iter_mut().try_for_each(|copy| copy.write(answers))?;
        self.answers.write(answers)?;
        self.timings_copy.iter_mut().try_for_each(|copy| copy.write(timings))?;
        self.timings.write(timings)
    }

    pub fn commit(mut self, run_info: &RunInfo) -> Result<()> {
        self.run_info.write(run_info.to_json()?.as_bytes())?;
        if let Some(page) = &mut self.page {
            let answers =
                self.answers_copy.as_mut().unwrap_or(&mut self.answers).readable_path()?;
            let timings =
                self.timings_copy.as_mut().unwrap_or(&mut self.timings).readable_path()?;
            page.write(page::timings::render(answers, timings, run_info)?.as_bytes())?;
        }
        let has_page = self.page.is_some();
        staged::commit_together(
            [self.answers, self.timings, self.run_info].into_iter().chain(self.page).collect(),
        )?;
        for name in [ANSWERS, TIMINGS, RUN_INFO] {
            staged::remove_partial(&self.folder.join(name));
        }
        let page = self.folder.join(PAGE);
        // An earlier run's page would pass for this one's.
        if !has_page && page.is_file() {
            fs::remove_file(&page)
                .with_context(|| format!("cannot remove the old {}", printable::path(&page)))?;
        }
        Ok(())
    }

    /// Keeps the rows so far as the `.partial` files. Returns their count, and the answers' path.
    pub fn commit_partial(mut self, run_info: RunInfo) -> Result<(u64, PathBuf)> {
        self.run_info.write(RunInfo { interrupted: true, ..run_info }.to_json()?.as_bytes())?;
        let answers = self.answers.commit_partial()?;
        self.timings.commit_partial()?;
        self.run_info.commit_partial()?;
        Ok((self.rows, answers))
    }
}
