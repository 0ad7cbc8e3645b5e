//! `shark solve`

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Args;

use super::batch_job::{BatchJob, RowFormat};
use super::common_flags::BatchFlags;
use super::input_options::{self, InputOptions};
use super::options::DEFAULT_REPORT_FOLDER;
use super::{Outcome, console};
use crate::batch::inputs::{self, AnswerWriter, Skipped};
use crate::batch::{Files, Input, Shard};
use crate::puzzle::PuzzleKind;
use crate::report::folder::ReportChoice;
use crate::report::input_record::{self, InputRecord, RowCounter};
use crate::report::job::{InputsRecord, JobCases, JobRecord};
use crate::report::merge::ReleasedCommand;
use crate::support::printable::{counted, grouped};

const EXAMPLES: &str = "\
Examples:
  shark solve input.txt                Print the bare answer
  shark solve data                     Solve a folder, and compare any stored answers
  shark solve data --out results/data  Also write the reports
  shark solve tests.zip                Read an archive as a folder
  shark solve --files-from list.txt    Take the paths from a list
  shark solve data --write-answers     Add the missing .ans files";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// Files, and folders or archives to search for .in and .txt files [default: standard input]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Read every input as this puzzle
    #[arg(long)]
    puzzle: Option<PuzzleKind>,
    /// How to print the answers [default: plain for one input, else csv]
    #[arg(long)]
    format: Option<RowFormat>,
    /// Also write answers.csv, timings.csv, skipped.csv and run.json there
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Also write report.html, with charts of the timings; --out defaults to results/latest then
    #[arg(long)]
    html: bool,
    /// Start the CSV reports with a byte-order mark, which Excel needs for Korean names
    #[arg(long)]
    bom: bool,
    /// Write NAME.ans beside each NAME.in or NAME.txt that has no answer file
    #[arg(long)]
    write_answers: bool,
    /// Also solve each case with the reference kernel, and compare
    #[arg(long)]
    verify: bool,
    /// Only files I, I + T, I + 2T, …, to split a job between machines
    #[arg(long, value_name = "I/T")]
    shard: Option<Shard>,
    #[command(flatten)]
    inputs: InputOptions,
    #[command(flatten)]
    flags: BatchFlags,
}

impl Solve {
    pub fn run(mut self) -> Result<Outcome> {
        self.out = self.out.or(self.html.then(|| DEFAULT_REPORT_FOLDER.into()));
        let start = Instant::now();
        let mut found = self.inputs.find(&self.paths)?;
        let is_one_input = !found.has_folder && found.inputs.len() == 1;
        let mut answer_writer = self.write_answers.then(|| AnswerWriter::new(&found.inputs));
        // Only `shark merge` needs the inputs' record and fingerprint, and reading every file's
        // size is slow.
        let is_merged = self.shard.is_some() && self.out.is_some();
        let job = self.job(is_merged.then(|| InputsRecord::of(&found.inputs)));
        let fingerprint = is_merged.then(|| input_record::fingerprint(&found.inputs));
        found.keep_shard(self.shard.unwrap_or(Shard::WHOLE));
        if let Some(writer) = &answer_writer {
            writer.try_folders(&found.inputs)?;
        }
        let reads_standard_input = found.inputs.first().is_some_and(Input::is_standard);
        if reads_standard_input && !self.flags.quiet.is_set && io::stdin().is_terminal() {
            console::ask_for_a_puzzle();
        }

        let files = Files { inputs: found.inputs, forced: self.puzzle };
        let choice = |folder| ReportChoice {
            folder,
            with_page: self.html,
            with_skipped: true,
            with_bom: self.bom,
        };
        let batch = BatchJob {
            pipeline: self.flags.pipeline(self.verify)?,
            reports: self.out.as_deref().map(choice),
            format: self.format.or_else(|| self.default_format(is_one_input)),
            prints_bom: self.bom,
            writes_answers: self.write_answers,
            unit: "files",
            finding: start.elapsed(),
            quiet: self.flags.quiet.is_set,
            is_summarised: !self.flags.quiet.is_set && (!is_one_input || self.out.is_some()),
        };
        if self.bom && self.out.is_none() && batch.format != Some(RowFormat::Csv) {
            console::warning("--bom has no effect without a CSV report");
        }
        let mut rows = RowCounter::default();
        let solved = batch.run(&files, |row| {
            rows.count_row(row.item);
            let input = &files.inputs[row.item as usize];
            answer_writer
                .iter_mut()
                .try_for_each(|writer| writer.add_row(input, row.answer, row.is_last))
        })?;

        let mut skipped = found.skipped;
        for &item in &solved.items_without_cases {
            input_options::skip(&files.inputs[item as usize], &mut skipped);
        }
        Skipped::sort(&mut skipped);
        let has_cases = solved.summary.cases() > 0 || self.shard.is_some();
        ensure!(has_cases, inputs::no_inputs(skipped.len()));
        let outcome = Outcome::from_problems(solved.summary.has_problems());
        let record = fingerprint
            .map(|fingerprint| InputRecord { fingerprint, rows_per_input: rows.finish() });
        if let Some(summary) = solved.finish(job, record, &skipped)? {
            console::summary(summary.trim_end());
        }
        if let Some(mut writer) = answer_writer {
            writer.warnings().into_iter().for_each(console::warning);
            if !self.flags.quiet.is_set {
                let files = counted(grouped(writer.written), "answer file");
                console::summary(format_args!("Wrote {files}"));
            }
        }
        // Freeing each input's name would take a fiftieth of the time of a batch of small files.
        std::mem::forget(files);
        Ok(outcome)
    }

    fn job(&self, inputs: Option<InputsRecord>) -> JobRecord {
        let cases = JobCases::Solve { puzzle: self.puzzle, inputs };
        JobRecord { cases, verify: self.verify, shard: self.shard }
    }

    pub fn as_released(&self) -> ReleasedCommand {
        let mut paths: Vec<String> =
            self.paths.iter().map(|path| path.display().to_string()).collect();
        paths.sort();
        let has_list = self.inputs.files_from.is_some();
        ReleasedCommand {
            job: self.job(None),
            paths,
            input_flags: format!("{:?}", self.inputs),
            has_list,
        }
    }

    /// The format without `--format`. With `--out`, a terminal gets no rows, as they would scroll
    /// the summary and the errors off the screen.
    fn default_format(&self, is_one_input: bool) -> Option<RowFormat> {
        if self.out.is_some() && io::stdout().is_terminal() {
            None
        } else if is_one_input {
            Some(RowFormat::Plain)
        } else {
            Some(RowFormat::Csv)
        }
    }
}
