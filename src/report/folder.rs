//! The reports of `run`, `solve` and `merge`, which replace the earlier ones together or not at all.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::files::{ANSWERS, PAGE, RUN_INFO, SKIPPED, TIMINGS};
use super::input_record::SkippedRow;
use super::run_info::RunInfo;
use super::{page, rows};
use crate::support::output::{self, Output, OutputFolder, Own, Scope, Staged, partial_name};

/// The reports that an interrupt saves under `.partial` names.
const GROWING: [Output<'_>; 3] = [ANSWERS, TIMINGS, RUN_INFO];

/// Which reports a job writes, and where.
#[derive(Clone, Copy)]
pub struct ReportChoice<'a> {
    pub folder: &'a Path,
    pub with_page: bool,
    pub with_skipped: bool,
    pub with_bom: bool,
}

/// A CSV report, and a copy for the page to be drawn from if the report goes to a device.
struct CsvReport {
    file: Staged,
    copy: Option<Staged>,
}

impl CsvReport {
    fn start(folder: &OutputFolder, output: Output<'_>, choice: ReportChoice<'_>) -> Result<Self> {
        let mut file = folder.stage_with_partial(output)?;
        file.start_table(&output.header(), choice.with_bom)?;
        let never_in_place = Output { name: ".copy", own: Own::Anything };
        let copy = || folder.stage(never_in_place)?.with(&output.header());
        Ok(Self { copy: (choice.with_page && file.is_stream()).then(copy).transpose()?, file })
    }

    fn write(&mut self, rows: &[u8]) -> Result<()> {
        self.copy.iter_mut().chain([&mut self.file]).try_for_each(|file| file.write(rows))
    }

    fn readable_path(&mut self) -> Result<&Path> {
        self.copy.as_mut().unwrap_or(&mut self.file).readable_path()
    }
}

pub struct Reports {
    answers: CsvReport,
    timings: CsvReport,
    skipped: Option<Staged>,
    run_info: Staged,
    page: Option<Staged>,
    rows: u64,
    /// The last field, so that the folder stays locked until the files have been dropped.
    folder: OutputFolder,
}

impl Reports {
    pub fn create(choice: ReportChoice<'_>) -> Result<Self> {
        let folder = OutputFolder::claim(choice.folder, Scope::Folder)?;
        let mut reports = Self {
            answers: CsvReport::start(&folder, ANSWERS, choice)?,
            timings: CsvReport::start(&folder, TIMINGS, choice)?,
            skipped: choice.with_skipped.then(|| folder.stage(SKIPPED)).transpose()?,
            run_info: folder.stage_with_partial(RUN_INFO)?,
            page: choice.with_page.then(|| folder.stage(PAGE)).transpose()?,
            rows: 0,
            folder,
        };
        if let Some(file) = &mut reports.skipped {
            file.start_table(&SKIPPED.header(), choice.with_bom)?;
        }
        Ok(reports)
    }

    pub fn append(&mut self, answers: &[u8], timings: &[u8], rows: u64) -> Result<()> {
        self.rows += rows;
        self.answers.write(answers)?;
        self.timings.write(timings)
    }

    /// Finishes the reports and puts them in place. Their row counts and checksums go in
    /// `run.json`.
    pub fn commit(mut self, mut run: RunInfo, skipped: &[SkippedRow]) -> Result<()> {
        run.rows = Some(self.rows);
        run.reports.insert(ANSWERS.name.into(), self.answers.file.checksum());
        run.reports.insert(TIMINGS.name.into(), self.timings.file.checksum());
        if let Some(file) = &mut self.skipped {
            file.write(&rows::to_csv(skipped)?)?;
            run.skipped = Some(skipped.len() as u64);
            run.reports.insert(SKIPPED.name.into(), file.checksum());
        }
        self.run_info.write(run.to_json()?.as_bytes())?;
        if let Some(page) = &mut self.page {
            let (answers, timings) = (self.answers.readable_path()?, self.timings.readable_path()?);
            page.write(page::timings::render(answers, timings, skipped, &run)?.as_bytes())?;
        }
        let unwritten = [(SKIPPED, self.skipped.is_none()), (PAGE, self.page.is_none())];
        let others = self.skipped.into_iter().chain(self.page).chain([self.run_info]);
        let tables = [self.answers.file, self.timings.file];
        output::commit_together(tables.into_iter().chain(others).collect())?;
        for output in GROWING {
            self.folder.remove_own(Output { name: &partial_name(output.name), ..output })?;
        }
        let mut stale = unwritten.into_iter().filter(|(_, is_stale)| *is_stale);
        stale.try_for_each(|(output, _)| self.folder.remove_own(output))
    }

    /// Keeps the rows so far as the `.partial` files. Returns their count, and the answers' path.
    pub fn commit_partial(mut self, run_info: RunInfo) -> Result<(u64, PathBuf)> {
        self.run_info.write(RunInfo { interrupted: true, ..run_info }.to_json()?.as_bytes())?;
        let answers = self.answers.file.commit_as(&partial_name(ANSWERS.name))?;
        self.timings.file.commit_as(&partial_name(TIMINGS.name))?;
        self.run_info.commit_as(&partial_name(RUN_INFO.name))?;
        Ok((self.rows, answers))
    }
}
