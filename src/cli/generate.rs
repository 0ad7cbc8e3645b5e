//! `shark gen`

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use super::Outcome;
use super::console::{self, Progress};
use super::interrupt::Rescuable;
use super::options::{CaseOptions, Globals};
use crate::batch::{Case, Source};
use crate::dataset;
use crate::kernel::Workspace;
use crate::printable::{self, counted, grouped};
use crate::puzzle::PuzzleKind;
use crate::report::manifest::{self, ManifestRow};
use crate::report::rows;
use crate::report::staged::{self, Staged};

const DEFAULT_DATASET_COUNT: u64 = 100;
const EXAMPLES: &str = "\
Examples:
  shark gen tornado -n 5                        Print one puzzle
  shark gen fireball --out data                 100 puzzles, their answers and a manifest
  shark gen tornado -n 9,99,499 --out sizes     Cycle through three sizes
  shark gen fireball --shape wrap -k 1..3       Balls that meet across an edge";

/// Write seeded random puzzles with their answers, or print one
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Gen {
    /// tornado (20057) or fireball (20056)
    puzzle: PuzzleKind,
    /// Write NAME.in, NAME.ans and manifest.csv there, 100 cases by default [default: print 1 case]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Use a folder that is not empty, replacing only what gen wrote there
    #[arg(long, requires = "out")]
    force: bool,
    #[command(flatten)]
    cases: CaseOptions,
}

impl Gen {
    pub fn run(self, globals: &Globals) -> Result<Outcome> {
        match &self.out {
            Some(folder) => self.write(folder, globals)?,
            None => self.print()?,
        }
        Ok(Outcome::AllWell)
    }

    fn print(&self) -> Result<()> {
        let cases = self.cases.cases(Some(self.puzzle), 1)?;
        (0..cases.items()).try_for_each(|item| {
            let (recipe, number) = cases.case(item);
            console::print(recipe.make(number, &mut Workspace::default()).text())
        })
    }

    fn write(&self, folder: &Path, globals: &Globals) -> Result<()> {
        let cases = self.cases.cases(Some(self.puzzle), DEFAULT_DATASET_COUNT)?;
        let pipeline = globals.pipeline(cases.items(), false)?;
        staged::prepare_folder(folder)?;
        let claimed = dataset::claim_folder(folder, &cases, self.cases.shard, self.force)?;
        let manifest_path = folder.join(manifest::file_name(self.cases.shard));
        let rescue = |manifest: Staged| {
            Ok(Some(format!(
                "The finished cases are listed in {}.",
                printable::path(&manifest.commit_partial()?)
            )))
        };
        let manifest = Rescuable::new(|| Staged::create(&manifest_path), rescue)?;
        manifest.update(|manifest| {
            manifest.write(
                &[rows::header::<ManifestRow>()?, rows::to_csv(&claimed.kept_rows)?].concat(),
            )
        })?;
        claimed.clear()?;

        let write_case = |case: &Case| {
            let (puzzle, answer) = case.puzzle.as_ref().zip(case.answer())?;
            let (recipe, number) = cases.case(case.item);
            let row = ManifestRow::describing(&case.name, puzzle, answer).made_by(recipe, number);
            Some(dataset::write_case(folder, &case.name, puzzle, answer).map(|()| row))
        };
        let progress = Progress::new(cases.items(), "cases", globals.quiet);
        let write_cases =
            |_, cases: &[Case]| cases.iter().filter_map(write_case).collect::<Result<Vec<_>>>();
        pipeline.run(&cases, write_cases, |written| {
            progress.advance(written.len() as u64);
            manifest.update(|manifest| manifest.write(&rows::to_csv(written)?))
        })?;
        drop(progress);
        manifest.finish(Staged::commit)?;
        if !globals.quiet {
            let count = counted(grouped(cases.items()), &format!("{} case", self.puzzle));
            console::note(format_args!(
                "Wrote {count} with answers; {} lists them",
                printable::path(&manifest_path)
            ));
        }
        Ok(())
    }
}
