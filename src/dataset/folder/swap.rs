//! Puts a finished dataset in the place of the old one, in a way that can be undone at any point.
//!
//! Thousands of files cannot change in one system call. So the steps are first written to a
//! journal, and old files are set aside rather than removed. After an error the steps are undone at
//! once, and after a kill by the next `gen`. Removing the journal is what makes the change final.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::support::paths::Destination;
use crate::support::staged::{Staged, cannot_write};
use crate::support::{printable, staging_file};

/// The folders and the file that a swap has in its writer's own folder.
pub const NEW_FILES: &str = "new";
pub const OLD_FILES: &str = "old";
pub const JOURNAL: &str = "journal";

/// Each names a path within the dataset.
#[derive(Deserialize, Serialize)]
pub enum Step {
    MakeFolder(String),
    /// Moves an old file out.
    SetAside(String),
    /// Moves a new file in, to a name that is free.
    MoveIn(String),
    /// Writes a new file's bytes through a link, or to a device.
    WriteThrough(String),
    /// Removes an old folder, unless it still holds something.
    RemoveFolder(String),
}

impl Step {
    fn path(&self) -> &str {
        let (Self::MakeFolder(path)
        | Self::SetAside(path)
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

/// The places that one step is about.
struct Places {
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
                Path::new(step.path()).components().all(|part| matches!(part, Component::Normal(_)))
            };
            ensure!(steps.iter().all(stays_inside), "it names a file outside the dataset");
            self.undo(&steps)
        };
        recover().with_context(|| format!("cannot undo the steps in {}", printable::path(&path)))
    }

    fn places(&self, index: usize, step: &Step) -> Places {
        Places {
            live: self.folder.join(step.path()),
            new: self.staging.join(NEW_FILES).join(step.path()),
            old: self.staging.join(OLD_FILES).join(index.to_string()),
        }
    }

    /// Copies what is behind the links, and writes the journal. The dataset is not yet touched.
    fn begin(&self, steps: &[Step]) -> Result<()> {
        let journal = self.staging.join(JOURNAL);
        let write = || {
            fs::create_dir_all(self.staging.join(OLD_FILES))?;
            for (index, step) in steps.iter().enumerate() {
                let Step::WriteThrough(_) = step else { continue };
                let Places { live, old, .. } = self.places(index, step);
                if live.is_file() {
                    fs::copy(live, old)?;
                }
            }
            let (file, draft) = staging_file::create_beside(&journal)?;
            let mut file = BufWriter::new(file);
            serde_json::to_writer(&mut file, steps)?;
            file.flush()?;
            drop(file);
            Ok(draft.persist(&journal)?)
        };
        write().map_err(cannot_write(&journal))
    }

    fn end(&self) -> Result<()> {
        let journal = self.staging.join(JOURNAL);
        fs::remove_file(&journal).map_err(cannot_write(&journal))
    }

    fn take(&self, index: usize, step: &Step) -> Result<()> {
        let Places { live, new, old } = self.places(index, step);
        match step {
            Step::MakeFolder(_) => fs::create_dir_all(&live).map_err(cannot_write(&live)),
            Step::SetAside(_) => move_file(&live, &old, &live),
            Step::MoveIn(_) => move_file(&new, &live, &live),
            Step::WriteThrough(_) => copy_file(&new, &live),
            Step::RemoveFolder(_) => {
                // Windows would remove a link to a folder, whatever that holds.
                if !live.is_symlink() {
                    let _ = fs::remove_dir(live);
                }
                Ok(())
            }
        }
    }

    /// Each step tells from the files whether it is in effect, so an undo can itself be cut short
    /// and run again.
    fn undo(&self, steps: &[Step]) -> Result<()> {
        let exists = |path: &Path| path.symlink_metadata().is_ok();
        for (index, step) in steps.iter().enumerate().rev() {
            let Places { live, new, old } = self.places(index, step);
            match step {
                Step::MakeFolder(_) => drop(fs::remove_dir(live)),
                Step::RemoveFolder(_) => fs::create_dir_all(&live).map_err(cannot_write(&live))?,
                Step::SetAside(_) if exists(&old) => move_file(&old, &live, &live)?,
                Step::MoveIn(_) if !exists(&new) && exists(&live) => move_file(&live, &new, &live)?,
                Step::WriteThrough(_) if exists(&old) => copy_file(&old, &live)?,
                // The link led nowhere, or to a device.
                Step::WriteThrough(_) => {
                    if let Ok(Destination::File(end)) = Destination::of(&live) {
                        let _ = fs::remove_file(end);
                    }
                }
                Step::SetAside(_) | Step::MoveIn(_) => {}
            }
        }
        self.end()
    }
}

/// An error names `shown`, which is the one of the two paths that the user knows.
fn move_file(from: &Path, to: &Path, shown: &Path) -> Result<()> {
    match fs::rename(from, to) {
        // A folder in the dataset may be a link to another disk.
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
            copy_file(from, to)?;
            fs::metadata(from).iter().for_each(|source| staging_file::inherit_access(to, source));
            fs::remove_file(from).map_err(cannot_write(shown))
        }
        moved => moved.map_err(cannot_write(shown)),
    }
}

fn copy_file(from: &Path, to: &Path) -> Result<()> {
    Staged::holding(to, &fs::read(from).map_err(cannot_write(to))?)?.commit()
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
            Step::MoveIn("replaced".into()),
            Step::MoveIn("group/added".into()),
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
    fn a_step_that_fails_undoes_those_before_it() {
        let [folder, staging] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let swap = Swap { folder: folder.path(), staging: staging.path() };
        let mut steps = set_up(&swap);
        steps.push(Step::MoveIn("never-written".into()));
        let before = texts(swap.folder);
        assert!(swap.run(&steps).unwrap_err().to_string().contains("never-written"));
        assert_eq!(texts(swap.folder), before);
    }
}
