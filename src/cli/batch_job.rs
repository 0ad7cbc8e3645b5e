//! What `run` and `solve` share: the pipeline, with its rows going to the reports and the screen.

use std::ops::Range;
use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use clap::ValueEnum;

use super::console::{self, ClosedPipe, Progress};
use super::interrupt::{self, Rescuable};
use crate::batch::{Case, Pipeline, Source, Status};
use crate::report::answers::AnswerRow;
use crate::report::folder::{ANSWERS, PAGE, Reports};
use crate::report::rows;
use crate::report::run_info::RunInfo;
use crate::report::summary::{Sample, Summary};
use crate::report::timings::TimingRow;
use crate::support::printable::{self, counted, grouped};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// A bare answer on each line
    Plain,
    /// The answers report
    Csv,
    /// JSON Lines, with the report's fields
    Json,
}

pub struct BatchJob<'a> {
    pub pipeline: Pipeline,
    pub folder: Option<&'a Path>,
    /// Whether the reports include a page.
    pub html: bool,
    /// How to print the rows, if at all.
    pub format: Option<Format>,
    /// What the progress bar counts.
    pub unit: &'static str,
    pub quiet: bool,
    /// Whether the summary will be shown.
    pub is_summarised: bool,
}

/// Some consecutive items, ready to be written.
struct Digest {
    items: u64,
    skipped: u64,
    printed: Vec<u8>,
    answers: Vec<u8>,
    timings: Vec<u8>,
    problems: Vec<String>,
    samples: Vec<Sample>,
}

impl BatchJob<'_> {
    /// `on_solved` sees the cases of some whole items, on any thread. `check` may still turn the
    /// job down before it replaces any report. Returns the summary, and its text.
    pub fn run(
        &self,
        source: &impl Source,
        on_solved: impl Fn(&[Case]) -> Result<()> + Sync,
        check: impl FnOnce(&mut Summary) -> Result<()>,
    ) -> Result<(Summary, String)> {
        let (start, threads) = (Instant::now(), self.pipeline.threads);
        let run_info = move || RunInfo::of_this_process(threads, start.elapsed());
        let rescue = move |reports: Reports| {
            let (rows, path) = reports.commit_partial(run_info())?;
            Ok(format!(
                "Kept {} in {}; earlier reports are unchanged.",
                counted(grouped(rows), "finished row"),
                printable::path(&path)
            ))
        };
        let reports = self
            .folder
            .map(|folder| Rescuable::new(|| Reports::create(folder, self.html), rescue))
            .transpose()?;
        if source.items() > 1 {
            interrupt::on_interrupt(|| ());
        }
        // A reader that stops early, as `head` does, must not cost the reports.
        let mut closed_pipe = None;
        let mut print = |text: &[u8]| match console::print(text) {
            Err(error) if error.is::<ClosedPipe>() && reports.is_some() => {
                closed_pipe = Some(error);
                Ok(())
            }
            printed => printed,
        };
        if self.format == Some(Format::Csv) {
            print(&rows::header::<AnswerRow<'_>>()?)?;
        }

        let progress = Progress::new(source.items(), self.unit, self.quiet);
        let mut summary = Summary::new(self.is_summarised);
        let digest =
            |items, cases: &[Case]| on_solved(cases).and_then(|()| self.digest(items, cases));
        self.pipeline.run(source, digest, |digest| {
            if let Some(reports) = &reports {
                reports.update(|reports| {
                    reports.append(&digest.answers, &digest.timings, digest.samples.len() as u64)
                })?;
            }
            if !digest.printed.is_empty() {
                print(&digest.printed)?;
            }
            digest.problems.iter().for_each(console::note);
            digest.samples.into_iter().for_each(|sample| summary.add(sample));
            summary.skipped_files += digest.skipped;
            progress.advance(digest.items);
            Ok(())
        })?;
        drop(progress);
        check(&mut summary)?;

        let mut text = if self.is_summarised {
            summary.render(start.elapsed(), threads)
        } else {
            String::new()
        };
        if let (Some(reports), Some(folder)) = (reports, self.folder) {
            reports.finish(|reports| reports.commit(&summary.complete(run_info())))?;
            text += &format!(
                "Reports: {}, with timings.csv and run.json beside it\n",
                printable::path(&folder.join(ANSWERS))
            );
            if self.html {
                text += &format!("Page: {}\n", printable::path(&folder.join(PAGE)));
            }
        }
        closed_pipe.map_or(Ok((summary, text)), Err)
    }

    fn digest(&self, items: Range<u64>, cases: &[Case]) -> Result<Digest> {
        let answer_rows = || cases.iter().map(AnswerRow::of);
        let (answers, timings) = match self.folder {
            Some(_) => (
                rows::to_csv(answer_rows())?,
                rows::to_csv(cases.iter().filter_map(TimingRow::of))?,
            ),
            None => Default::default(),
        };
        let printed = match self.format {
            Some(Format::Plain) => cases
                .iter()
                .filter_map(Case::answer)
                .flat_map(|answer| format!("{answer}\n").into_bytes())
                .collect(),
            Some(Format::Csv) => rows::to_csv(answer_rows())?,
            Some(Format::Json) => rows::to_json_lines(answer_rows())?,
            None => Vec::new(),
        };
        let problems =
            cases.iter().filter(|case| case.status != Status::Ok).map(Case::complaint).collect();
        let items = items.end - items.start;
        let skipped = items - cases.chunk_by(|a, b| a.item == b.item).count() as u64;
        Ok(Digest {
            items,
            skipped,
            printed,
            answers,
            timings,
            problems,
            samples: cases.iter().map(Sample::of).collect(),
        })
    }
}
