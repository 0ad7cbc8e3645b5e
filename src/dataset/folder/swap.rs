//! Puts a finished dataset in the place of the old one, in a way that can be undone at any point.
//!
//! Thousands of files cannot change in one system call. So the steps are first written to a
//! journal, and old files are set aside rather than removed. After an error the steps are undone at
//! once, and after a kill by the next `gen`. Removing the journal is what makes the change final.

use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::dataset::origin::checksum_of;
use crate::support::output::{cannot_write, close, folder_of};
use crate::support::printable;

/// The folders and the file that a swap has in its writer's own folder.
pub const NEW_FILES: &str = "new";
const OLD_FILES: &str = "old";
pub const JOURNAL: &str = "journal";
/// The subfolder of a dataset to which a user's edited files are moved.
pub const EDITED: &str = ".shark-edited";

/// Each names a path within the dataset.
#[derive(Deserialize, Serialize)]
pub enum Step {
    MakeFolder(String),
    /// Moves out an old file of `gen`'s own, which is removed at the end.
    SetAside(String),
    /// Moves a user's file to the second path, under [`EDITED`].
    Keep(String, String),
    /// Moves in a new file, which has this checksum, to a name that is free.
    Install(String, u32),
    /// Removes an old folder, unless it still holds something.
    RemoveFolder(String),
    /// The last two are found only in journals of version 0.1.0.
    MoveIn(String),
    WriteThrough(String),
}

impl Step {
    pub fn path(&self) -> &str {
        let (Self::MakeFolder(path)
        | Self::SetAside(path)
        | Self::Keep(path, _)
        | Self::Install(path, _)
        | Self::MoveIn(path)
        | Self::WriteThrough(path)
        | Self::RemoveFolder(path)) = self;
        path
    }
}

pub struct Swap<'a> {
    /// The dataset's folder.
    pub folder: &'a Path,
    /// The writer's own folder, which holds the new files.
    pub staging: &'a Path,
}

/// The paths of one step's file: in the dataset, among the staged files, and when set aside.
struct StepPaths {
    live: PathBuf,
    new: PathBuf,
    old: PathBuf,
}

impl Swap<'_> {
    /// Takes all the steps, or none.
    pub fn run(&self, steps: &[Step]) -> Result<()> {
        self.begin(steps)?;
        let mut numbered = steps.iter().enumerate();
        let outcome =
            numbered.try_for_each(|(index, step)| self.take(index, step)).and_then(|()| self.end());
        match outcome {
            Ok(()) => Ok(()),
            Err(error) => match self.undo(steps) {
                Ok(()) => Err(error),
                Err(second) => Err(second.context(format!(
                    "{error:#}; the next gen will put back the old dataset, as this one failed to"
                ))),
            },
        }
    }

    /// Undoes a swap that was cut short, if there is one.
    pub fn recover(&self) -> Result<()> {
        let path = self.staging.join(JOURNAL);
        if !path.exists() {
            return Ok(());
        }
        let recover = || {
            let steps: Vec<Step> = serde_json::from_reader(BufReader::new(File::open(&path)?))?;
            let stays_inside = |step: &Step| {
                let other = if let Step::Keep(_, kept) = step { kept } else { "" };
                let mut parts =
                    Path::new(step.path()).components().chain(Path::new(other).components());
                parts.all(|part| matches!(part, Component::Normal(_)))
            };
            ensure!(steps.iter().all(stays_inside), "it names a file outside the dataset");
            self.undo(&steps)
        };
        recover().with_context(|| format!("cannot undo the steps in {}", printable::path(&path)))
    }

    fn paths(&self, index: usize, step: &Step) -> StepPaths {
        StepPaths {
            live: self.folder.join(step.path()),
            new: self.staging.join(NEW_FILES).join(step.path()),
            old: self.staging.join(OLD_FILES).join(index.to_string()),
        }
    }

    /// Writes the journal, and gets it onto the disk with the new files. The dataset is not yet touched.
    fn begin(&self, steps: &[Step]) -> Result<()> {
        let journal = self.staging.join(JOURNAL);
        let draft = journal.with_extension("draft");
        let write = || {
            fs::create_dir_all(self.staging.join(OLD_FILES))?;
            let mut file = File::create(&draft)?;
            file.write_all(&serde_json::to_vec(steps)?)?;
            if steps.iter().any(|step| matches!(step, Step::SetAside(_))) {
                self.sync_new_files(steps, &file)?;
            }
            close(file)?;
            fs::rename(&draft, &journal)
        };
        write().map_err(cannot_write(&journal))
    }

    fn sync_new_files(&self, steps: &[Step], journal: &File) -> io::Result<()> {
        let installed = steps.iter().filter(|step| matches!(step, Step::Install(..)));
        // For many files, one wait for the whole disk is far shorter than one for each.
        #[cfg(target_os = "linux")]
        if installed.clone().count() > 16 {
            return Ok(rustix::fs::syncfs(journal)?);
        }
        for step in installed {
            let path = self.paths(0, step).new;
            File::options().read(true).write(cfg!(windows)).open(path)?.sync_data()?;
        }
        journal.sync_data()
    }

    fn end(&self) -> Result<()> {
        let journal = self.staging.join(JOURNAL);
        fs::remove_file(&journal).map_err(cannot_write(&journal))
    }

    fn take(&self, index: usize, step: &Step) -> Result<()> {
        let StepPaths { live, new, old } = self.paths(index, step);
        match step {
            Step::MakeFolder(_) => fs::create_dir_all(&live).map_err(cannot_write(&live)),
            Step::SetAside(_) => fs::rename(&live, old).map_err(cannot_write(&live)),
            Step::Keep(_, kept) => self.keep(&live, kept),
            Step::Install(..) => fs::rename(new, &live).map_err(cannot_write(&live)),
            Step::RemoveFolder(_) => {
                // Windows would remove a link to a folder, whatever that holds.
                if !live.is_symlink() {
                    let _ = fs::remove_dir(live);
                }
                Ok(())
            }
            Step::MoveIn(_) | Step::WriteThrough(_) => Ok(()),
        }
    }

    fn keep(&self, file: &Path, kept: &str) -> Result<()> {
        let kept = self.folder.join(kept);
        let moved = fs::create_dir_all(folder_of(&kept)).and_then(|()| fs::rename(file, &kept));
        moved.map_err(cannot_write(&kept))
    }

    /// Undoes the steps in reverse. Whether a step was taken is worked out from the files, so an
    /// undo that is interrupted can be run again. A file that a user has saved since is moved to
    /// [`EDITED`].
    fn undo(&self, steps: &[Step]) -> Result<()> {
        for (index, step) in steps.iter().enumerate().rev() {
            let StepPaths { live, new, old } = self.paths(index, step);
            let keep = |file: &Path| self.keep(file, &free_name(self.folder, step.path()));
            let put_back = |from: &Path| {
                if exists(&live) {
                    keep(&live)?;
                }
                fs::rename(from, &live).map_err(cannot_write(&live))
            };
            match step {
                Step::MakeFolder(_) => drop(fs::remove_dir(&live)),
                Step::RemoveFolder(_) => fs::create_dir_all(&live).map_err(cannot_write(&live))?,
                Step::SetAside(_) if exists(&old) => put_back(&old)?,
                Step::Keep(_, kept) if exists(&self.folder.join(kept)) => {
                    put_back(&self.folder.join(kept))?
                }
                // If the staged file exists, this step was never taken or has been undone. Where
                // the file cannot be moved back, an empty one is left there to record the undo.
                Step::Install(..) | Step::MoveIn(_) if !exists(&new) => {
                    let is_new = |checksum| {
                        live.is_file()
                            && fs::read(&live).is_ok_and(|bytes| checksum_of(&bytes) == checksum)
                    };
                    match step {
                        &Step::Install(_, checksum) if is_new(checksum) => fs::rename(&live, &new),
                        _ if exists(&live) => keep(&live).map(|()| fs::write(&new, ""))?,
                        _ => fs::write(&new, ""),
                    }
                    .map_err(cannot_write(&live))?;
                }
                Step::WriteThrough(_) if exists(&old) => keep(&old)?,
                _ => {}
            }
        }
        self.end()
    }
}

fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// A path under [`EDITED`] that nothing has yet: `a.in`, or else `a.1.in`, `a.2.in` and so on.
pub fn free_name(folder: &Path, path: &str) -> String {
    let (stem, extension) = path.split_at(path.rfind('.').unwrap_or(path.len()));
    let numbered = (1..).map(|number: u64| format!("{EDITED}/{stem}.{number}{extension}"));
    let mut names = [format!("{EDITED}/{path}")].into_iter().chain(numbered);
    names.find(|name| !exists(&folder.join(name))).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    fn texts(folder: &Path) -> BTreeMap<PathBuf, String> {
        let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
        entries
            .map(|entry| {
                (entry.path().into(), fs::read_to_string(entry.path()).unwrap_or_default())
            })
            .collect()
    }

    /// A dataset of the files `gone/dropped` and `replaced`, and the steps to one of `replaced` and
    /// `group/added`.
    fn set_up(swap: &Swap<'_>) -> Vec<Step> {
        let new = swap.staging.join(NEW_FILES);
        fs::create_dir_all(new.join("group")).unwrap();
        fs::create_dir(swap.folder.join("gone")).unwrap();
        for name in ["gone/dropped", "replaced"] {
            fs::write(swap.folder.join(name), "old").unwrap();
        }
        for name in ["replaced", "group/added"] {
            fs::write(new.join(name), "new").unwrap();
        }
        vec![
            Step::SetAside("gone/dropped".into()),
            Step::SetAside("replaced".into()),
            Step::MakeFolder("group".into()),
            Step::Install("replaced".into(), checksum_of(b"new")),
            Step::Install("group/added".into(), checksum_of(b"new")),
            Step::RemoveFolder("gone".into()),
        ]
    }

    #[test]
    fn a_swap_that_is_cut_short_after_any_step_is_undone_even_twice() {
        for taken in 0..=6 {
            let [folder, staging] = [(); 2].map(|()| tempfile::tempdir().unwrap());
            let swap = Swap { folder: folder.path(), staging: staging.path() };
            let steps = set_up(&swap);
            let before = texts(swap.folder);
            swap.begin(&steps).unwrap();
            (0..taken).for_each(|index| swap.take(index, &steps[index]).unwrap());
            let journal = fs::read(swap.staging.join(JOURNAL)).unwrap();
            for _ in 0..2 {
                fs::write(swap.staging.join(JOURNAL), &journal).unwrap();
                swap.recover().unwrap();
                assert_eq!(texts(swap.folder), before, "after {taken} steps");
            }
        }
    }

    #[test]
    fn what_a_user_saves_after_a_swap_is_cut_short_is_kept() {
        for (taken, name) in [(2, "replaced"), (4, "replaced"), (5, "group/added")] {
            let [folder, staging] = [(); 2].map(|()| tempfile::tempdir().unwrap());
            let swap = Swap { folder: folder.path(), staging: staging.path() };
            let steps = set_up(&swap);
            swap.begin(&steps).unwrap();
            (0..taken).for_each(|index| swap.take(index, &steps[index]).unwrap());
            fs::write(swap.folder.join(name), "mine").unwrap();
            swap.recover().unwrap();
            let found = texts(swap.folder);
            assert_eq!(found[&swap.folder.join(EDITED).join(name)], "mine");
            assert_eq!(found[&swap.folder.join("replaced")], "old");
        }
    }

    #[test]
    fn a_step_that_fails_undoes_those_before_it() {
        let [folder, staging] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let swap = Swap { folder: folder.path(), staging: staging.path() };
        let mut steps = set_up(&swap);
        steps.push(Step::SetAside("never-written".into()));
        let before = texts(swap.folder);
        assert!(swap.run(&steps).unwrap_err().to_string().contains("never-written"));
        assert_eq!(texts(swap.folder), before);
    }
}
