//! Writes a dataset into a folder, all or nothing.
//!
//! [`FolderWriter::open`] claims the folder, [`write_cases`] fills a hidden one inside it, and
//! [`FolderWriter::commit`] swaps the new files for the old. Until then the old dataset is untouched.

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::edits::{self, Likeness};
use super::plan::Plan;
use super::staging_area::{self, StagingArea};
use super::swap::{NEW_FILES, Step, Swap, free_name};
use crate::batch::Pipeline;
use crate::dataset::description::Dataset;
use crate::dataset::files::{self, NewFile};
use crate::dataset::layout::folders_above;
use crate::dataset::manifest::{self, ManifestRow};
use crate::support::locking::Spares;
use crate::support::output::{cannot_write, close, inherit_access, without_interruption};
use crate::support::printable;

/// What became of the cases that the folder held.
#[derive(Default)]
pub struct Tally {
    pub unchanged: u64,
    pub changed: u64,
    pub added: u64,
    pub removed: u64,
}

/// A dataset's new files, which are ready to be swapped in.
#[derive(Default)]
pub struct Written {
    /// Each staged file's path and checksum.
    staged: Vec<(String, u32)>,
    /// The files that the folder already holds, and that stay in place.
    in_place: HashSet<String>,
    manifest: Vec<u8>,
    pub tally: Tally,
    pub warnings: Vec<String>,
}

/// A claim on a folder. Dropping it leaves the folder as it was.
pub struct FolderWriter {
    area: StagingArea,
    force: bool,
}

/// Writes a new file in a writer's hidden folder. An error names the file as the user knows it.
fn stage(folder: &Path, new_files: &Path, file: NewFile<'_>) -> Result<(String, u32)> {
    let write = || {
        let mut staged = File::create(new_files.join(&file.path))?;
        staged.write_all(file.bytes)?;
        close(staged)
    };
    // An interrupt removes the new files, and no more may appear while it does.
    without_interruption(write).map_err(|error| cannot_write(&folder.join(&file.path))(error))?;
    Ok((file.path, file.checksum))
}

fn new_files_of(folder: &Path, dataset: &Dataset) -> PathBuf {
    staging_area::path_for(folder, dataset.shard).join(NEW_FILES)
}

impl FolderWriter {
    /// Fails now if the dataset could not be put in place later.
    pub fn open(folder: &Path, dataset: &Dataset, force: bool) -> Result<(Self, Plan)> {
        let (area, _turn) = StagingArea::open(folder, dataset)?;
        let plan = Plan::make(folder, dataset, force)?;
        for inner in dataset.case_folders().into_iter().chain([String::new()]) {
            let path = new_files_of(folder, dataset).join(inner);
            fs::create_dir_all(&path).map_err(cannot_write(&path))?;
        }
        Ok((Self { area, force }, plan))
    }

    /// Puts the dataset in place, and adds what it did to the tally and the warnings.
    pub fn commit(
        self,
        dataset: &Dataset,
        pipeline: Pipeline,
        written: &mut Written,
    ) -> Result<()> {
        let folder = &self.area.folder.path;
        let _turn = self.area.take_turn()?;
        // Other shards, or the user, may have changed the folder since it was opened.
        let plan = Plan::make(folder, dataset, self.force)?;
        let mut steps = removal_steps(folder, &plan, dataset, pipeline, written)?;

        let new_files = new_files_of(folder, dataset);
        let rows =
            [manifest::text(&plan.earlier.kept_rows)?.as_bytes(), &written.manifest].concat();
        let others = plan.written.iter().map(|(path, text)| (path.clone(), text.as_bytes()));
        // The manifest is installed last, so that it never lists files that are not yet in place.
        for (path, bytes) in others.chain([(dataset.manifest_name(), &rows[..])]) {
            let holder = new_files.join(folders_above(&path).last().unwrap_or_default());
            fs::create_dir_all(&holder).map_err(cannot_write(&holder))?;
            written.staged.push(stage(folder, &new_files, NewFile::new(path, bytes))?);
        }
        let arriving = written.staged.iter().map(|(path, _)| path).chain(&written.in_place);
        let needed: BTreeSet<&str> = arriving.flat_map(|path| folders_above(path)).collect();
        let left_folders = steps.iter().flat_map(|step| folders_above(step.path()));
        let unneeded: BTreeSet<String> =
            left_folders.filter(|inner| !needed.contains(inner)).map(String::from).collect();
        let is_missing = |inner: &&&str| {
            !folder.join(inner).is_dir() || plan.moved.iter().any(|link| inner.starts_with(link))
        };
        steps.extend(needed.iter().filter(is_missing).map(|&inner| Step::MakeFolder(inner.into())));
        for (path, checksum) in std::mem::take(&mut written.staged) {
            if plan.listing.get(&path).is_some_and(|file_type| file_type.is_file()) {
                inherit_access(&new_files.join(&path), &folder.join(&path));
            }
            steps.push(Step::Install(path, checksum));
        }
        // Innermost first, since a folder is empty only once its subfolders are gone.
        steps.extend(unneeded.into_iter().rev().map(Step::RemoveFolder));
        Swap { folder, staging: &self.area.path }.run(&steps)
    }
}

/// The steps that take the old files out, manifests first.
fn removal_steps(
    folder: &Path,
    plan: &Plan,
    dataset: &Dataset,
    pipeline: Pipeline,
    written: &mut Written,
) -> Result<Vec<Step>> {
    let rows = &plan.earlier.replaced_rows;
    let is_going =
        |path: &String| plan.listing.contains_key(path) && !written.in_place.contains(path);
    let going = rows.iter().filter(|row| row.paths().iter().any(is_going));
    let edited = edits::rows_to_keep(folder, &plan.listing, going, dataset, pipeline)?;
    // An edited case that has no source file and is not in the new dataset may have been added by
    // hand, with its row. The old manifest is then kept too.
    let has_own_rows = edited
        .iter()
        .all(|row| !row.source.is_empty() || dataset.case_at(&row.paths()[0]).is_some());

    let mut steps = Vec::new();
    let mut seen = HashSet::new();
    let shown = |path: &str| printable::path(&folder.join(path));
    let mut add = |path: String, is_own: bool| {
        if !is_going(&path) || !seen.insert(path.clone()) {
            return;
        }
        if is_own {
            steps.push(Step::SetAside(path));
        } else {
            let kept = free_name(folder, &path);
            written.warnings.push(format!(
                "{} was edited or cannot be made again; it is now {}",
                shown(&path),
                shown(&kept)
            ));
            steps.push(Step::Keep(path, kept));
        }
    };
    for (name, is_own) in &plan.earlier.replaced_manifests {
        add(name.clone(), *is_own && has_own_rows);
    }
    edited
        .iter()
        .flat_map(|row| row.paths())
        .chain(plan.moved.clone())
        .for_each(|path| add(path, false));
    rows.iter()
        .flat_map(ManifestRow::paths)
        .chain(plan.removed.clone())
        .for_each(|path| add(path, true));

    let left = |path: &String| format!("{} was edited, and is kept as it is", shown(path));
    written.warnings.extend(plan.left.iter().map(left));
    let is_dropped = |row: &&ManifestRow| dataset.case_at(&row.paths()[0]).is_none();
    written.tally.removed = rows.iter().filter(is_dropped).count() as u64;
    Ok(steps)
}

/// What became of one new file.
struct Stored {
    /// How it compares with the old file of its name, if there is one.
    old: Option<Likeness>,
    path: String,
    /// Absent if the old file stays in its place.
    checksum: Option<u32>,
}

/// Makes the cases for an open [`FolderWriter`]. `on_made` gets each count of further cases.
pub fn write_cases(
    folder: &Path,
    dataset: &Dataset,
    plan: &Plan,
    pipeline: Pipeline,
    on_made: impl Fn(u64) + Sync,
) -> Result<Written> {
    let new_files = new_files_of(folder, dataset);
    let buffers = Spares::<Vec<u8>>::default();
    let store = |file: NewFile<'_>| {
        let old = plan.listing.get(&file.path).map(|file_type| {
            let mut buffer = buffers.take().unwrap_or_default();
            let compare = || edits::compare(&folder.join(&file.path), file.bytes, &mut buffer);
            let likeness = file_type.is_file().then(compare).unwrap_or(Likeness::Different);
            buffers.put_back(buffer);
            likeness
        });
        // An identical old file can stay in place, but not for a shard: the first shard to finish
        // removes the whole old dataset.
        if old == Some(Likeness::Same) && dataset.shard.is_none() {
            return Ok(Stored { old, path: file.path, checksum: None });
        }
        let (path, checksum) = stage(folder, &new_files, file)?;
        Ok(Stored { old, path, checksum: Some(checksum) })
    };
    let mut written = Written::default();
    let warnings = files::make_all(dataset, pipeline, store, |made| {
        on_made(made.stored.len() as u64);
        written.manifest.extend(made.rows);
        for files in made.stored {
            let is_same = |old| old > Some(Likeness::Different);
            *match files.each_ref().map(|file| file.old) {
                [None, None] => &mut written.tally.added,
                [input, answer] if is_same(input) && is_same(answer) => {
                    &mut written.tally.unchanged
                }
                _ => &mut written.tally.changed,
            } += 1;
            for Stored { path, checksum, .. } in files {
                match checksum {
                    Some(checksum) => written.staged.push((path, checksum)),
                    None => _ = written.in_place.insert(path),
                }
            }
        }
        Ok(())
    })?;
    Ok(Written { warnings, ..written })
}
