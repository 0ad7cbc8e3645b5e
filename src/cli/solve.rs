//! `shark solve`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use super::batch_job::{BatchJob, Format};
use super::globals::Globals;
use super::input_options::InputOptions;
use super::options::DEFAULT_REPORT_FOLDER;
use super::{Outcome, console};
use crate::batch::inputs::{self, AnswerWriter};
use crate::batch::{Case, Files, Input, Shard, Source, WholeAnswers};
use crate::puzzle::PuzzleKind;
use crate::report::folder::Reports;
use crate::report::input_record;
use crate::report::summary::Summary;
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
    format: Option<Format>,
    /// Also write answers.csv, timings.csv and run.json there
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Also write report.html, with charts of the timings; --out defaults to results/latest then
    #[arg(long)]
    html: bool,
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
}

impl Solve {
    pub fn run(mut self, globals: &Globals) -> Result<Outcome> {
        self.out = self.out.or(self.html.then(|| DEFAULT_REPORT_FOLDER.into()));
        let mut found = self.inputs.find(&self.paths)?;
        let is_one_input = !found.has_folder && found.inputs.len() == 1;
        if let Some(folder) = &self.out {
            found.refuse_to_overwrite(&Reports::paths(folder))?;
        }
        let answer_writer = self.write_answers.then(|| AnswerWriter::new(&found.inputs));
        let fingerprint = self.shard.map(|_| input_record::fingerprint(&found.inputs));
        found.keep_shard(self.shard.unwrap_or(Shard::WHOLE));
        if let Some(writer) = &answer_writer {
            writer.try_folders(&found.inputs)?;
        }
        let reads_standard_input = found.inputs.first().is_some_and(Input::is_standard);
        if reads_standard_input && !globals.quiet && io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            console::note(format_args!(
                "Reading a puzzle from the keyboard. Paste it, and end with {end}."
            ));
        }

        let files = Files { inputs: found.inputs, forced: self.puzzle };
        let job = BatchJob {
            pipeline: globals.pipeline(files.items(), self.verify)?,
            folder: self.out.as_deref(),
            html: self.html,
            format: self.format.or_else(|| self.default_format(is_one_input)),
            writes_answers: self.write_answers,
            unit: "files",
            quiet: globals.quiet,
            is_summarised: !globals.quiet && (!is_one_input || self.out.is_some()),
        };
        let whole_answers = WholeAnswers::default();
        let write_answers = |cases: &[Case]| {
            let Some(writer) = &answer_writer else { return Ok(()) };
            for cases in cases.chunk_by(|a, b| a.item == b.item) {
                if let Some(answers) = whole_answers.add(cases) {
                    writer.write(&files.inputs[cases[0].item as usize], &answers)?;
                }
            }
            Ok(())
        };
        let check = |summary: &mut Summary| {
            summary.inputs_fingerprint = fingerprint;
            summary.skipped_files += found.skipped;
            found.skipped_archives.into_iter().for_each(|name| summary.name_skipped(name));
            ensure!(
                summary.cases() > 0 || self.shard.is_some(),
                inputs::no_inputs(summary.skipped_files)
            );
            Ok(())
        };
        let (summary, text) = job.run(&files, write_answers, check)?;
        if job.is_summarised {
            console::summary(text.trim_end());
        }
        if let Some(writer) = answer_writer {
            writer.warnings().into_iter().for_each(console::warning);
            if !globals.quiet {
                let files = counted(grouped(writer.written()), "answer file");
                console::summary(format_args!("Wrote {files}"));
            }
        }
        Ok(Outcome::from_problems(summary.has_problems()))
    }

    /// Rows that go to a report would only push the summary and the faults off a terminal's screen.
    fn default_format(&self, is_one_input: bool) -> Option<Format> {
        if self.out.is_some() && io::stdout().is_terminal() {
            None
        } else if is_one_input {
            Some(Format::Plain)
        } else {
            Some(Format::Csv)
        }
    }
}
