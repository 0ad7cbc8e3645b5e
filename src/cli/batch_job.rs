//! What `run` and `solve` share: the pipeline, with its rows going to the reports and the screen.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use anyhow::Result;
use clap::ValueEnum;

use super::batch_progress::{Advance, BatchProgress};
use super::console;
use super::interrupt::{self, Rescuable};
use crate::batch::{Case, Pipeline, Source, Status, items_without_cases, threads_at_work};
use crate::report::answers::{self, AnswerRow};
use crate::report::folder::{ANSWERS, PAGE, Reports};
use crate::report::rows;
use crate::report::run_info::RunInfo;
use crate::report::summary::{Sample, Summary};
use crate::report::timings::{self, TimingRow};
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
    /// Whether it writes answer files, besides any reports.
    pub writes_answers: bool,
    /// What the progress bar counts.
    pub unit: &'static str,
    pub quiet: bool,
    /// Whether the summary will be shown.
    pub is_summarised: bool,
}

/// Some consecutive cases, ready to be written.
struct Digest {
    advance: Advance,
    /// The items that loaded as no case.
    skipped: Vec<u64>,
    printed: Vec<u8>,
    answers: Vec<u8>,
    timings: Vec<u8>,
    problems: Vec<String>,
    samples: Vec<Sample>,
}

impl BatchJob<'_> {
    /// `on_solved` sees some consecutive cases, on any thread. `check` may still turn the job down
    /// before it replaces any report. Returns the summary, and its text.
    pub fn run(
        &self,
        source: &impl Source,
        on_solved: impl Fn(&[Case]) -> Result<()> + Sync,
        check: impl FnOnce(&mut Summary) -> Result<()>,
    ) -> Result<(Summary, String)> {
        let start = Instant::now();
        // It grows if an input turns out to hold work for more threads.
        let threads = Arc::new(AtomicUsize::new(self.pipeline.threads));
        let run_info = {
            let threads = Arc::clone(&threads);
            move || RunInfo::of_this_process(threads.load(Relaxed), start.elapsed())
        };
        let reports = self.folder.map(|folder| self.start_reports(folder, run_info.clone()));
        let reports = reports.transpose()?;
        if source.items() > 1 {
            interrupt::on_interrupt(|| ());
        }
        // A reader that stops early, as `head` does, ends the job only if nothing else comes of it.
        let prints_only = reports.is_none() && !self.writes_answers;
        let print = |text: &[u8]| {
            if prints_only { console::print_or_stop(text) } else { console::print(text) }
        };
        if self.format == Some(Format::Csv) {
            console::print(rows::header::<AnswerRow<'_>>()?)?;
        }

        let mut progress =
            BatchProgress::new(source.items(), self.unit, self.quiet, || source.first_length());
        let mut summary = Summary::new(self.is_summarised);
        let digest =
            |items, cases: &[Case]| on_solved(cases).and_then(|()| self.digest(items, cases));
        self.pipeline.run(source, digest, |digest| {
            threads.fetch_max(threads_at_work(), Relaxed);
            if let Some(reports) = &reports {
                reports.update(|reports| {
                    reports.append(&digest.answers, &digest.timings, digest.samples.len() as u64)
                })?;
            }
            let printed = if digest.printed.is_empty() { Ok(()) } else { print(&digest.printed) };
            digest.problems.iter().for_each(console::problem);
            digest.samples.into_iter().for_each(|sample| summary.add(sample));
            summary.skipped_files += digest.skipped.len() as u64;
            let skipped =
                digest.skipped.into_iter().filter_map(|item| source.name_of_skipped(item));
            skipped.for_each(|name| summary.name_skipped(name));
            progress.advance(digest.advance);
            printed
        })?;
        drop(progress);
        check(&mut summary)?;

        let mut text = if self.is_summarised {
            summary.render(start.elapsed(), threads.load(Relaxed))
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
        Ok((summary, text))
    }

    /// Reports of which an interrupt keeps the finished rows.
    fn start_reports(
        &self,
        folder: &Path,
        run_info: impl FnOnce() -> RunInfo + Send + 'static,
    ) -> Result<Rescuable<Reports>> {
        let rescue = move |reports: Reports| {
            let (rows, path) = reports.commit_partial(run_info())?;
            Ok(format!(
                "Kept {} in {}; earlier reports are unchanged.",
                counted(grouped(rows), "finished row"),
                printable::path(&path)
            ))
        };
        Rescuable::new(|| Reports::create(folder, self.html), rescue)
    }

    fn digest(&self, items: Range<u64>, cases: &[Case]) -> Result<Digest> {
        let answer_rows = || cases.iter().map(AnswerRow::of);
        let mut answers = Vec::new();
        let mut timings = Vec::new();
        if self.folder.is_some() {
            answers = answers::to_csv(answer_rows());
            timings = timings::to_csv(cases.iter().filter_map(TimingRow::of));
        }
        let printed = match self.format {
            Some(Format::Plain) => bare_answers(cases),
            Some(Format::Csv) if self.folder.is_some() => answers.clone(),
            Some(Format::Csv) => answers::to_csv(answer_rows()),
            Some(Format::Json) => rows::to_json_lines(answer_rows())?,
            None => Vec::new(),
        };
        let problems =
            cases.iter().filter(|case| case.status != Status::Ok).map(Case::complaint).collect();
        Ok(Digest {
            advance: Advance::of(&items, cases),
            skipped: items_without_cases(items, cases),
            printed,
            answers,
            timings,
            problems,
            samples: cases.iter().map(Sample::of).collect(),
        })
    }
}

fn bare_answers(cases: &[Case]) -> Vec<u8> {
    let mut text = Vec::new();
    for answer in cases.iter().filter_map(Case::answer) {
        text.extend_from_slice(itoa::Buffer::new().format(answer).as_bytes());
        text.push(b'\n');
    }
    text
}
