//! Writes a dataset into a folder, all or nothing.
//!
//! [`FolderWriter::open`] claims the folder, [`write_cases`] fills a hidden one inside it, and
//! [`FolderWriter::commit`] swaps the new files for the old. Until then the old dataset is untouched.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::overwrite::{self, Changes};
use super::staging_area::{self, StagingArea};
use super::swap::{NEW_FILES, Step, Swap};
use crate::batch::{Pipeline, Source};
use crate::dataset::description::Dataset;
use crate::dataset::duplicates::Duplicates;
use crate::dataset::layout::folders_above;
use crate::dataset::{files, manifest};
use crate::support::staged::{cannot_write, without_interruption};
use crate::support::staging_file;

/// The files of a dataset that is on its way to `folder`.
struct NewFiles<'a> {
    folder: &'a Path,
    root: PathBuf,
}

impl<'a> NewFiles<'a> {
    fn of(folder: &'a Path, dataset: &Dataset) -> Self {
        Self { folder, root: staging_area::path_for(folder, dataset.shard).join(NEW_FILES) }
    }

    /// Adds to a file, which it creates if need be. An error names the file as the user knows it.
    fn append(&self, path: &str, bytes: &[u8]) -> Result<()> {
        let file = File::options().append(true).create(true).open(self.root.join(path));
        file.and_then(|mut file| file.write_all(bytes))
            .map_err(|error| cannot_write(&self.folder.join(path))(error))
    }
}

/// A claim on a folder. Dropping it leaves the folder as it was.
pub struct FolderWriter {
    area: StagingArea,
    force: bool,
}

impl FolderWriter {
    /// Fails now if the dataset could not be put in place later.
    pub fn open(folder: &Path, dataset: &Dataset, force: bool) -> Result<Self> {
        let area = StagingArea::open(folder, dataset.shard, dataset.identity())?;
        let turn = area.take_turn()?;
        let changes = overwrite::plan(folder, dataset, force)?;
        drop(turn);

        let new_files = NewFiles::of(folder, dataset);
        fs::create_dir(&new_files.root).map_err(cannot_write(&new_files.root))?;
        for inner in dataset.folders() {
            fs::create_dir(new_files.root.join(&inner))
                .map_err(cannot_write(&folder.join(inner)))?;
        }
        new_files
            .append(&dataset.manifest_name(), manifest::text(&changes.kept_rows)?.as_bytes())?;
        Ok(Self { area, force })
    }

    /// Puts the dataset in place, after [`write_cases`].
    pub fn commit(self, dataset: &Dataset) -> Result<()> {
        let folder = &self.area.folder;
        let _turn = self.area.take_turn()?;
        // Other shards, or the user, may have changed the folder since it was opened.
        let changes = overwrite::plan(folder, dataset, self.force)?;
        let new_files = NewFiles::of(folder, dataset);
        for (path, text) in &changes.written {
            new_files.append(path, text.as_bytes())?;
        }
        Swap { folder, staging: &self.area.path }.run(&steps(dataset, &changes, &new_files))
    }
}

/// Makes the cases for an open [`FolderWriter`]. `on_made` gets each count of further cases.
pub fn write_cases(
    folder: &Path,
    dataset: &Dataset,
    pipeline: Pipeline,
    on_made: impl Fn(u64) + Sync,
) -> Result<Duplicates> {
    let new_files = NewFiles::of(folder, dataset);
    let manifest_name = dataset.manifest_name();
    // An interrupt removes the new files, and no more may appear while it does.
    let store = |path: &str, bytes: &[u8]| without_interruption(|| new_files.append(path, bytes));
    files::make_all(dataset, pipeline, store, |made| {
        on_made(made.cases());
        store(&manifest_name, &made.rows)
    })
}

/// Old manifests leave first and the new one comes last, so that none ever lists files with other
/// contents. A new file that takes an old one's name is given its mode here.
fn steps(dataset: &Dataset, changes: &Changes, new_files: &NewFiles<'_>) -> Vec<Step> {
    let folder = new_files.folder;
    let mut old_types: HashMap<&str, fs::FileType> =
        changes.removed.iter().map(|(path, file_type)| (path.as_str(), *file_type)).collect();
    let new_paths = (0..dataset.items())
        .flat_map(|item| dataset.paths_of(item))
        .chain(changes.written.iter().map(|(path, _)| path.clone()))
        .chain([dataset.manifest_name()]);
    let arrivals: Vec<Step> = new_paths
        .map(|path| match old_types.get(path.as_str()) {
            None => Step::MoveIn(path),
            Some(old) if old.is_file() => {
                if let Ok(replaced) = fs::metadata(folder.join(&path)) {
                    staging_file::inherit_access(&new_files.root.join(&path), &replaced);
                }
                Step::MoveIn(path)
            }
            Some(_) => {
                // A link or a device stays where it is.
                old_types.remove(path.as_str());
                Step::WriteThrough(path)
            }
        })
        .collect();

    let leaving = changes.removed.iter().filter(|(path, _)| old_types.contains_key(path.as_str()));
    let needed_folders = dataset.folders();
    let missing_folders = needed_folders.iter().filter(|inner| !folder.join(inner).is_dir());
    let unneeded_folders: BTreeSet<&str> = (changes.removed.iter())
        .flat_map(|(path, _)| folders_above(path))
        .filter(|inner| !needed_folders.contains(*inner))
        .collect();
    leaving
        .map(|(path, _)| Step::SetAside(path.clone()))
        .chain(missing_folders.cloned().map(Step::MakeFolder))
        .chain(arrivals)
        // Innermost first, or none that holds another would be empty.
        .chain(unneeded_folders.into_iter().rev().map(|inner| Step::RemoveFolder(inner.into())))
        .collect()
}
