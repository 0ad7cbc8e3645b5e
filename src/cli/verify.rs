//! `shark verify`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::Outcome;
use super::common_flags::BatchFlags;
use super::console;
use super::progress::Progress;
use crate::batch::Source;
use crate::dataset::verify::Verifier;
use crate::support::printable::{self, counted, grouped};

const EXAMPLES: &str = "\
Each case is made again from its row of the manifest, and compared with the stored files.

Examples:
  shark verify data                     Name every missing, changed or stray case
  shark verify contest.zip              The same, without unpacking
  shark verify data --kernel reference  Take the answers from the plainest solver";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Verify {
    /// Folders, zips and tars that hold datasets, at any depth
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    flags: BatchFlags,
}

impl Verify {
    pub fn run(self) -> Result<Outcome> {
        let verifiers: Vec<Verifier> =
            self.paths.iter().map(|path| Verifier::open(path)).collect::<Result<_>>()?;
        let cases = verifiers.iter().map(Verifier::items).sum();
        let progress = Progress::new(cases, "cases", self.flags.quiet.is_set);
        let mut problems = 0;
        for verifier in &verifiers {
            verifier.run(self.flags.pipeline(false)?, |count, lines| {
                progress.advance(count);
                problems += lines.len() as u64;
                // A line may quote a manifest, which anyone can have written.
                lines.iter().for_each(|line| console::problem(printable::escaped(line.as_bytes())));
            })?;
            verifier.warnings().iter().for_each(console::warning);
        }
        drop(progress);

        if !self.flags.quiet.is_set {
            let manifests: usize = verifiers.iter().map(Verifier::manifests).sum();
            let finding = match problems {
                0 => "all as listed".into(),
                _ => counted(grouped(problems), "problem"),
            };
            console::note(format_args!(
                "Verified {} against {}: {finding}",
                counted(grouped(cases), "case"),
                counted(manifests, "manifest")
            ));
        }
        Ok(Outcome::from_problems(problems > 0))
    }
}
