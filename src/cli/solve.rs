//! `shark solve`

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Result, ensure};
use clap::Args;

use super::batch_job::{BatchJob, Format};
use super::options::{DEFAULT_REPORT_FOLDER, Globals};
use super::{Outcome, console};
use crate::batch::{Case, Files, Input, Shard, Source, discover, sidecar};
use crate::puzzle::PuzzleKind;
use crate::report::folder::Reports;
use crate::report::summary::Summary;
use crate::support::printable::{counted, grouped};
use crate::support::staged;

const EXAMPLES: &str = "\
Examples:
  shark solve < input.txt              Print the bare answer
  shark solve data                     Solve a folder, and compare any stored answers
  shark solve data --out results/data  Also write the reports
  shark solve data --write-answers     Add the missing .ans files";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// Files, and folders to search for .in and .txt files [default: standard input]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Read every input as this puzzle
    #[arg(long)]
    puzzle: Option<PuzzleKind>,
    /// How to print the answers [default: plain for one input, else csv]
    #[arg(long)]
    format: Option<Format>,
    /// Also write answers.csv, timings.csv and run.json there
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Also write report.html, with charts of the timings; --out defaults to results/latest then
    #[arg(long)]
    html: bool,
    /// Write NAME.ans beside each NAME.in or NAME.txt that has none
    #[arg(long)]
    write_answers: bool,
    /// Also solve each case with the reference kernel, and compare
    #[arg(long)]
    verify: bool,
    /// Only files I, I + T, I + 2T, …, to split a job between machines
    #[arg(long, value_name = "I/T")]
    shard: Option<Shard>,
}

impl Solve {
    pub fn run(mut self, globals: &Globals) -> Result<Outcome> {
        self.out = self.out.or(self.html.then(|| DEFAULT_REPORT_FOLDER.into()));
        let mut found = discover::find(&self.paths)?;
        let is_one_input = !found.has_folder && found.inputs.len() == 1;
        found.keep_shard(self.shard.unwrap_or(Shard::WHOLE));
        let files = Files { inputs: found.inputs, forced: self.puzzle };
        self.try_outputs(&files)?;
        if self.paths.is_empty() && !globals.quiet && std::io::stdin().is_terminal() {
            console::note("Reading a puzzle from the keyboard. Paste it, and end with Ctrl-D.");
        }

        let job = BatchJob {
            pipeline: globals.pipeline(files.items(), self.verify)?,
            folder: self.out.as_deref(),
            html: self.html,
            format: Some(self.format.unwrap_or(if is_one_input {
                Format::Plain
            } else {
                Format::Csv
            })),
            unit: "files",
            quiet: globals.quiet,
            is_summarised: !globals.quiet && (!is_one_input || self.out.is_some()),
        };
        let written = AtomicU64::new(0);
        let write_answers = |cases: &[Case]| {
            for cases in cases.chunk_by(|a, b| a.item == b.item).filter(|_| self.write_answers) {
                written.fetch_add(
                    write_answers(&files.inputs[cases[0].item as usize], cases)?.into(),
                    Relaxed,
                );
            }
            Ok(())
        };
        let check = |summary: &mut Summary| {
            summary.skipped_files += found.skipped;
            ensure!(
                summary.cases() > 0 || self.shard.is_some(),
                discover::no_inputs(summary.skipped_files)
            );
            Ok(())
        };
        let (summary, text) = job.run(&files, write_answers, check)?;
        if job.is_summarised {
            console::note(text.trim_end());
        }
        if self.write_answers && !globals.quiet {
            console::note(format_args!(
                "Wrote {}",
                counted(grouped(written.into_inner()), "answer file")
            ));
        }
        Ok(Outcome::from_problems(summary.has_problems()))
    }

    fn try_outputs(&self, files: &Files) -> Result<()> {
        if let Some(folder) = &self.out {
            staged::refuse_to_overwrite(
                &Reports::paths(folder),
                files.inputs.iter().map(Input::path_on_disk),
            )?;
        }
        if self.write_answers {
            let answer_paths =
                files.inputs.iter().filter_map(|input| sidecar::answer_path(input.path()?));
            let mut missing: Vec<PathBuf> =
                answer_paths.filter(|path| path.symlink_metadata().is_err()).collect();
            missing.dedup_by(|a, b| a.parent() == b.parent());
            missing.iter().try_for_each(|path| staged::try_writing(path))?;
        }
        Ok(())
    }
}

/// Writes an input's answers if they are missing, and every puzzle in it has one.
fn write_answers(input: &Input, cases: &[Case]) -> Result<bool> {
    let text: Option<String> =
        cases.iter().map(|case| Some(format!("{}\n", case.answer()?))).collect();
    match (input.path().and_then(sidecar::answer_path), text) {
        (Some(path), Some(text)) => staged::write_missing_file(&path, text.as_bytes()),
        _ => Ok(false),
    }
}
