//! `shark gen`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, Args};

use super::Outcome;
use super::common_flags::BatchFlags;
use super::console;
use super::interrupt::Rescuable;
use super::options::CaseOptions;
use super::progress::Progress;
use crate::batch::{Pipeline, Source};
use crate::dataset::{self, CaseGroup, Dataset, FolderWriter, Layout, Origin, Tally, spec};
use crate::puzzle::PuzzleKind;
use crate::support::output::{OutputFolder, Own, Staged, refuse_to_overwrite};
use crate::support::printable::{self, counted, grouped};

/// The flags that describe random cases.
const RANDOM_FLAGS: [&str; 7] = ["count", "seed", "size", "balls", "steps", "max_value", "shape"];
const EXAMPLES: &str = "\
Examples:
  shark gen tornado -n 5                           Print one puzzle
  shark gen fireball -o data                       100 puzzles, their answers and a manifest
  shark gen tornado -n 9,99,499 --zip sizes.zip    Cycle through three sizes, into one zip
  shark gen fireball --suite --layout oj -o oj     The curated cases, for `oj test`
  shark gen --spec spec.toml --layout icpc -o p1   A problem package with the spec's groups";

#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("output").args(["out", "zip"]))]
pub struct Gen {
    /// tornado (20057) or fireball (20056)
    #[arg(required_unless_present = "spec")]
    puzzle: Option<PuzzleKind>,
    /// Write a dataset there, of 100 cases by default [default: print 1 case]
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write the dataset as one zip
    #[arg(long, value_name = "FILE")]
    zip: Option<PathBuf>,
    /// Take the cases from a TOML file with a [[group]] for each kind
    #[arg(long, value_name = "FILE", requires = "output")]
    #[arg(conflicts_with_all = RANDOM_FLAGS, conflicts_with_all = ["puzzle", "suite", "case"])]
    spec: Option<PathBuf>,
    /// How to arrange the dataset [default: plain]
    #[arg(long, requires = "output")]
    layout: Option<Layout>,
    /// Replace the zip, or what gen wrote in a folder that is not empty; edits are kept
    #[arg(long, requires = "output")]
    force: bool,
    /// The curated cases that catch wrong solutions, instead of random ones
    #[arg(long, conflicts_with_all = RANDOM_FLAGS)]
    suite: bool,
    #[command(flatten)]
    cases: CaseOptions,
    #[command(flatten)]
    flags: BatchFlags,
}

impl Gen {
    pub fn run(self) -> Result<Outcome> {
        let Some(output) = self.out.as_ref().or(self.zip.as_ref()) else {
            return self.print();
        };
        let dataset = self.dataset()?;
        let pipeline = self.flags.pipeline(false)?;
        let progress = Progress::new(dataset.items(), "cases", self.flags.quiet.is_set);
        let (warnings, tally) = match self.zip {
            Some(_) => (self.write_zip(output, &dataset, pipeline, &progress)?, None),
            None => self.write_folder(output, &dataset, pipeline, &progress)?,
        };
        drop(progress);

        warnings.iter().for_each(console::warning);
        if let Some(folder) = &self.out {
            warn_of_folder_name(folder, dataset.layout);
        }
        if !self.flags.quiet.is_set {
            let noun = dataset.only_kind().map_or("case".into(), |kind| format!("{kind} case"));
            let groups = if dataset.is_from_spec() {
                format!(" in {}", counted(dataset.groups().len(), "group"))
            } else {
                String::new()
            };
            console::note(format_args!(
                "Wrote {}{groups} with answers, listed in {}",
                counted(grouped(dataset.items()), &noun),
                printable::path(&output.join(dataset.manifest_name()))
            ));
            if let Some(Tally { unchanged, changed, added, removed }) = tally {
                let [unchanged, changed, added, removed] =
                    [unchanged, changed, added, removed].map(grouped);
                console::note(format_args!(
                    "Cases: {unchanged} unchanged, {changed} changed, {added} added, {removed} removed"
                ));
            }
        }
        Ok(Outcome::AllWell)
    }

    fn print(&self) -> Result<Outcome> {
        if !self.flags.kernel.kernel.is_empty() {
            console::warning("--kernel has no effect without --out or --zip, as nothing is solved");
        }
        let group = self.group_from_flags(1)?;
        let threads = self.flags.threads.chosen()?;
        dataset::stream_inputs(&group, threads, |text| console::print_or_stop(text))?;
        Ok(Outcome::AllWell)
    }

    fn dataset(&self) -> Result<Dataset> {
        let layout = self.layout.unwrap_or_default();
        if let Some(path) = &self.spec {
            let spec = spec::read(path, layout, self.cases.shard)?;
            spec.warnings.iter().for_each(console::warning);
            return Ok(spec.dataset);
        }
        let group = self.group_from_flags(dataset::DEFAULT_COUNT)?;
        ensure!(
            layout != Layout::Icpc
                || !matches!(&group.origin, Origin::Random(recipe) if !recipe.is_official()),
            "--layout icpc needs sizes and values within the official limits"
        );
        Ok(Dataset::new(vec![group], layout, self.cases.shard))
    }

    fn group_from_flags(&self, default_count: u64) -> Result<CaseGroup> {
        let kind = self.puzzle.context("name a puzzle: tornado or fireball")?;
        let origin = if self.suite {
            Origin::Suite(kind)
        } else {
            Origin::Random(self.cases.recipe.recipe(kind)?)
        };
        if let (Some(count), Some(wanted)) = (origin.count(), &self.cases.case) {
            ensure!(*wanted.end() <= count, "--case: the {kind} suite has {count} cases");
        }
        let numbers = self.cases.numbers(origin.count().unwrap_or(default_count));
        Ok(CaseGroup { name: String::new(), origin, numbers, is_sample: false })
    }

    fn write_folder(
        &self,
        folder: &Path,
        dataset: &Dataset,
        pipeline: Pipeline,
        progress: &Progress,
    ) -> Result<(Vec<String>, Option<Tally>)> {
        let unchanged = format!("{} is as it was.", printable::path(folder));
        let mut plan = None;
        let open = || {
            let (writer, first_plan) = FolderWriter::open(folder, dataset, self.force)?;
            plan = Some(first_plan);
            Ok(writer)
        };
        let writer = Rescuable::new(open, |_| Ok(unchanged))?;
        let plan = plan.context("the folder was not read")?;
        let mut written = dataset::write_cases(folder, dataset, &plan, pipeline, |count| {
            progress.advance(count)
        })?;
        writer.finish(|writer| writer.commit(dataset, pipeline, &mut written))?;
        Ok((written.warnings, self.force.then_some(written.tally)))
    }

    fn write_zip(
        &self,
        path: &Path,
        dataset: &Dataset,
        pipeline: Pipeline,
        progress: &Progress,
    ) -> Result<Vec<String>> {
        let on_made = |count| progress.advance(count);
        if path == Path::new("-") {
            return dataset::write_zip(
                dataset,
                pipeline,
                |bytes| console::print_or_stop(bytes),
                on_made,
            );
        }
        refuse_to_overwrite(&[path.into()], &self.spec)?;
        let name = printable::path(path);
        let create = || {
            OutputFolder::stage_alone(path, if self.force { Own::Anything } else { Own::Nothing })
        };
        let file = Rescuable::new(create, move |_| Ok(format!("{name} was not written.")))?;
        let write = |bytes: &[u8]| file.update(|file| file.write(bytes));
        let warnings = dataset::write_zip(dataset, pipeline, write, on_made)?;
        file.finish(Staged::commit)?;
        Ok(warnings)
    }
}

fn warn_of_folder_name(folder: &Path, layout: Layout) {
    if folder.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
        let name = printable::path(folder);
        console::warning(format_args!(
            "{name} is a folder; for a zip, use --zip in place of --out"
        ));
    } else if layout == Layout::Icpc && !is_package_name(folder) {
        console::warning(
            "a problem package's folder must be named with lower-case letters and digits only; rename it",
        );
    }
}

fn is_package_name(folder: &Path) -> bool {
    let whole_path = folder.canonicalize().unwrap_or_default();
    let name = whole_path.file_name().unwrap_or_default().as_encoded_bytes();
    name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}
