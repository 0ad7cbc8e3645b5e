//! `shark gen`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use super::Outcome;
use super::console::{self, Progress};
use super::interrupt::Rescuable;
use super::options::{CaseOptions, Globals};
use crate::batch::{Case, Source};
use crate::dataset::manifest::ManifestRow;
use crate::dataset::{Cases, Dataset, Layout, Suite};
use crate::puzzle::PuzzleKind;
use crate::report::rows;
use crate::support::folder_lock::{FolderLock, Sharing};
use crate::support::printable::{self, counted, grouped};
use crate::support::staged::Staged;

const DEFAULT_DATASET_COUNT: u64 = 100;
const EXAMPLES: &str = "\
Examples:
  shark gen tornado -n 5                           Print one puzzle
  shark gen fireball --out data                    100 puzzles, their answers and a manifest
  shark gen tornado -n 9,99,499 --out sizes        Cycle through three sizes
  shark gen fireball --suite --layout oj --out oj  The curated cases, for `oj test`";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Gen {
    /// tornado (20057) or fireball (20056)
    puzzle: PuzzleKind,
    /// Write a dataset there, of 100 cases by default [default: print 1 case]
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How to arrange the dataset [default: plain]
    #[arg(long, requires = "out")]
    layout: Option<Layout>,
    /// Use a folder that is not empty, replacing only what gen wrote there
    #[arg(long, requires = "out")]
    force: bool,
    /// The curated cases that catch wrong solutions, instead of random ones
    #[arg(long, conflicts_with_all = ["count", "seed", "size", "balls", "steps", "max_value", "shape"])]
    suite: bool,
    #[command(flatten)]
    cases: CaseOptions,
}

impl Gen {
    pub fn run(self, globals: &Globals) -> Result<Outcome> {
        let cases = self.choose_cases()?;
        match &self.out {
            Some(folder) => self.write(folder, &cases, globals)?,
            None => (0..cases.items()).try_for_each(|item| {
                console::print_or_stop(cases.make(cases.numbers().get(item)).text())
            })?,
        }
        Ok(Outcome::AllWell)
    }

    fn choose_cases(&self) -> Result<Cases> {
        if self.suite {
            let suite = Suite::new(self.puzzle, |count| self.cases.numbers(count));
            let count = suite.cases.len() as u64;
            ensure!(
                self.cases.case.as_ref().is_none_or(|range| *range.end() <= count),
                "--case: the {} suite has {count} cases",
                self.puzzle
            );
            return Ok(Cases::Suite(suite));
        }
        let generated = self
            .cases
            .cases(Some(self.puzzle), if self.out.is_some() { DEFAULT_DATASET_COUNT } else { 1 })?;
        let is_official = generated.recipes[0].is_official();
        ensure!(
            is_official || self.layout != Some(Layout::Icpc),
            "--layout icpc needs sizes and values within the official limits"
        );
        Ok(Cases::Random(generated))
    }

    fn write(&self, folder: &Path, cases: &Cases, globals: &Globals) -> Result<()> {
        let dataset = Dataset {
            folder,
            layout: self.layout.unwrap_or_default(),
            cases,
            shard: self.cases.shard,
        };
        let pipeline = globals.pipeline(cases.items(), false)?;
        let sharing = self.cases.shard.map_or(Sharing::Alone, |_| Sharing::WithShards);
        let _lock = FolderLock::acquire(folder, sharing)?;
        let claimed = dataset.claim_folder(self.force)?;
        let manifest = Rescuable::csv::<ManifestRow>(&dataset.manifest_path())?;
        manifest.update(|manifest| manifest.write(&rows::to_csv(&claimed.kept_rows)?))?;
        claimed.clear()?;
        dataset.write_support_files()?;

        let progress = Progress::new(cases.items(), "cases", globals.quiet);
        let write_case = |case: &Case| {
            Some(dataset.write_case(case.item, &case.name, case.puzzle.as_ref()?, case.answer()?))
        };
        let write_cases =
            |_, cases: &[Case]| cases.iter().filter_map(write_case).collect::<Result<Vec<_>>>();
        pipeline.run(cases, write_cases, |written| {
            progress.advance(written.len() as u64);
            manifest.update(|manifest| manifest.write(&rows::to_csv(written)?))
        })?;
        drop(progress);
        manifest.finish(Staged::commit)?;

        if dataset.layout == Layout::Icpc && !is_package_name(folder) {
            console::warning(
                "a problem package's folder must be named with lower-case letters and digits only; rename it",
            );
        }
        if !globals.quiet {
            let count = counted(grouped(cases.items()), &format!("{} case", self.puzzle));
            console::note(format_args!(
                "Wrote {count} with answers, listed in {}",
                printable::path(&dataset.manifest_path())
            ));
        }
        Ok(())
    }
}

fn is_package_name(folder: &Path) -> bool {
    let name = folder
        .canonicalize()
        .ok()
        .and_then(|folder| Some(folder.file_name()?.to_owned()))
        .unwrap_or_default();
    name.as_encoded_bytes().iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}
