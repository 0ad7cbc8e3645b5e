//! What `run` and `solve` share: the pipeline, with its rows going to the reports and the screen.

use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::ValueEnum;

use super::batch_progress::{Advance, BatchProgress};
use super::console;
use super::interrupt::{self, Rescuable};
use crate::batch::inputs::Skipped;
use crate::batch::{Case, Laps, Pipeline, Source, StageTimes, Status, items_without_cases};
use crate::report::answers::{self, AnswerRow};
use crate::report::files::{ANSWERS, PAGE};
use crate::report::folder::{ReportChoice, Reports};
use crate::report::input_record::{InputRecord, SkippedRow};
use crate::report::job::JobRecord;
use crate::report::rows;
use crate::report::run_info::RunInfo;
use crate::report::summary::{Sample, Summary};
use crate::report::timings::{self, TimingRow};
use crate::support::output::BOM;
use crate::support::printable::{self, counted, grouped};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum RowFormat {
    /// A bare answer on each line
    Plain,
    /// The answers report
    Csv,
    /// JSON Lines, with the report's fields
    Json,
}

#[derive(Clone, Copy)]
pub struct BatchJob<'a> {
    pub pipeline: Pipeline,
    pub reports: Option<ReportChoice<'a>>,
    /// How to print the rows, if at all.
    pub format: Option<RowFormat>,
    pub prints_bom: bool,
    /// Whether it writes answer files, besides any reports.
    pub writes_answers: bool,
    /// What the progress bar counts.
    pub unit: &'static str,
    pub quiet: bool,
    /// Whether the summary will be shown.
    pub is_summarised: bool,
    /// The time already spent on finding the inputs.
    pub finding: Duration,
}

/// Some consecutive cases, ready to be written.
struct Prepared {
    advance: Advance,
    items_without_cases: Vec<u64>,
    printed: Vec<u8>,
    answers: Vec<u8>,
    timings: Vec<u8>,
    problems: Vec<String>,
    samples: Vec<Sample>,
}

/// A job whose cases are all solved, and whose reports are not yet in place.
pub struct SolvedJob<'a> {
    pub summary: Summary,
    pub items_without_cases: Vec<u64>,
    job: BatchJob<'a>,
    reports: Option<Rescuable<Reports>>,
    start: Instant,
    threads: usize,
    times: StageTimes,
}

impl<'a> BatchJob<'a> {
    /// `on_row` sees each row, in order.
    pub fn run(
        self,
        source: &impl Source,
        mut on_row: impl FnMut(&Sample) -> Result<()> + Send,
    ) -> Result<SolvedJob<'a>> {
        let start = Instant::now() - self.finding;
        let reports = self.reports.map(|choice| self.start_reports(choice, start)).transpose()?;
        // Registering any clean-up makes an interrupt wait for the answer file that is being
        // written.
        if self.writes_answers {
            interrupt::on_interrupt(|| ());
        }
        // A reader that stops early, as `head` does, ends the job only if the job writes no files.
        let prints_only = reports.is_none() && !self.writes_answers;
        let print = |text: &[u8]| {
            if prints_only { console::print_or_stop(text) } else { console::print(text) }
        };
        if self.format == Some(RowFormat::Csv) {
            console::print([if self.prints_bom { BOM } else { b"" }, &ANSWERS.header()].concat())?;
        }

        let mut progress =
            BatchProgress::new(source.items(), self.unit, self.quiet, || source.first_length());
        let mut summary = Summary::new(self.is_summarised);
        let mut items_without_cases = Vec::new();
        let prepare = |items, cases: &[Case]| self.prepare(items, cases);
        let mut write = 0;
        let (threads, mut times) = self.pipeline.run(source, prepare, |rows| {
            let mut laps = Laps::start();
            if let Some(reports) = &reports {
                let count = rows.samples.len() as u64;
                reports.update(|reports| reports.append(&rows.answers, &rows.timings, count))?;
            }
            let printed = if rows.printed.is_empty() { Ok(()) } else { print(&rows.printed) };
            rows.problems.iter().for_each(console::problem);
            for sample in rows.samples {
                on_row(&sample)?;
                summary.add(sample);
            }
            items_without_cases.extend(rows.items_without_cases);
            progress.advance(rows.advance);
            write += laps.lap();
            printed
        })?;
        times.add(StageTimes {
            find: self.finding.as_nanos() as u64,
            write,
            ..StageTimes::default()
        });
        let threads = summary.cases().clamp(1, threads as u64) as usize;
        Ok(SolvedJob { summary, items_without_cases, job: self, reports, start, threads, times })
    }

    /// Opens the reports, so that an interrupt saves the rows that are finished.
    fn start_reports(
        &self,
        choice: ReportChoice<'_>,
        start: Instant,
    ) -> Result<Rescuable<Reports>> {
        let threads = self.pipeline.threads;
        let rescue = move |reports: Reports| {
            let run_info = RunInfo::of_this_process(threads.count(), start.elapsed());
            let (rows, path) = reports.commit_partial(run_info)?;
            let rows = counted(grouped(rows), "finished row");
            Ok(format!("Kept {rows} in {}; earlier reports are unchanged.", printable::path(&path)))
        };
        Rescuable::new(|| Reports::create(choice), rescue)
    }

    fn prepare(&self, items: Range<u64>, cases: &[Case]) -> Result<Prepared> {
        let answer_rows = || cases.iter().map(AnswerRow::of);
        let mut answers = Vec::new();
        let mut timings = Vec::new();
        if self.reports.is_some() {
            answers = answers::to_csv(answer_rows());
            timings = timings::to_csv(cases.iter().filter_map(TimingRow::of));
        }
        let printed = match self.format {
            Some(RowFormat::Plain) => bare_answers(cases),
            Some(RowFormat::Csv) if self.reports.is_some() => answers.clone(),
            Some(RowFormat::Csv) => answers::to_csv(answer_rows()),
            Some(RowFormat::Json) => rows::to_json_lines(answer_rows())?,
            None => Vec::new(),
        };
        let problems =
            cases.iter().filter(|case| case.status != Status::Ok).map(Case::complaint).collect();
        Ok(Prepared {
            advance: Advance::of(&items, cases),
            items_without_cases: items_without_cases(items, cases),
            printed,
            answers,
            timings,
            problems,
            samples: cases.iter().map(Sample::of).collect(),
        })
    }
}

impl SolvedJob<'_> {
    /// Puts the reports in place. Returns the summary's text, if it is to be shown.
    pub fn finish(
        self,
        job: JobRecord,
        inputs: Option<InputRecord>,
        skipped: &[Skipped],
    ) -> Result<Option<String>> {
        let wall = self.start.elapsed();
        let mut text = self
            .job
            .is_summarised
            .then(|| self.summary.render(wall, self.threads, self.times, skipped));
        let Some((reports, choice)) = self.reports.zip(self.job.reports) else { return Ok(text) };
        let run = RunInfo {
            job: Some(job),
            inputs,
            stages_ns: Some(self.times),
            ..RunInfo::of_this_process(self.threads, wall)
        };
        let skipped: Vec<SkippedRow> = skipped.iter().map(SkippedRow::of).collect();
        reports.finish(|reports| reports.commit(run, &skipped))?;
        if let Some(text) = &mut text {
            let shown = |name| printable::path(&choice.folder.join(name));
            let others =
                if choice.with_skipped { "timings.csv, skipped.csv" } else { "timings.csv" };
            *text += &format!(
                "Reports: {}, with {others} and run.json beside it\n",
                shown(ANSWERS.name)
            );
            if choice.with_page {
                *text += &format!("Page: {}\n", shown(PAGE.name));
            }
        }
        Ok(text)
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
