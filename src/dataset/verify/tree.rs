//! The files under a folder or in an archive, by their paths from its top.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::batch::inputs::{EveryFile, Input};
use crate::dataset::folder::has_unfinished_swap;
use crate::support::printable;

pub struct Tree {
    root: PathBuf,
    files: BTreeMap<PathBuf, Input>,
}

impl Tree {
    /// `problems` gets a line for each part that cannot be listed or trusted.
    pub fn open(root: &Path, problems: &mut Vec<String>) -> Result<Self> {
        let name = printable::path(root);
        root.metadata().with_context(|| format!("cannot read {name}"))?;
        let EveryFile { files, folders, faults } = EveryFile::under(root)
            .with_context(|| format!("{name}: expected a dataset's folder, a zip or a tar"))?;
        if let Some((_, cause)) = faults.first().filter(|_| files.is_empty()) {
            bail!("cannot read {name}: {cause}");
        }
        let tree = Self { root: root.into(), files: files.into_iter().collect() };
        for (path, cause) in faults {
            problems.push(format!("{}: cannot be read: {cause}", tree.shown(&path)));
        }
        for folder in folders.iter().filter(|folder| has_unfinished_swap(&root.join(folder))) {
            problems.push(format!(
                "{}: gen has not finished replacing this dataset; \
                 if it was killed, the next gen there restores the old one",
                tree.shown(folder)
            ));
        }
        Ok(tree)
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.keys().map(PathBuf::as_path)
    }

    pub fn holds(&self, path: &Path) -> bool {
        self.files.contains_key(path)
    }

    /// A path as messages show it: `data.zip/small/a.in`.
    pub fn shown(&self, path: &Path) -> String {
        printable::path(&self.root.join(path))
    }

    pub fn open_file(&self, path: &Path) -> io::Result<impl Read> {
        self.files.get(path).ok_or(io::ErrorKind::NotFound)?.open()
    }

    /// Reads no more than the first `limit` bytes into `bytes`.
    pub fn read_start(&self, path: &Path, limit: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
        bytes.clear();
        bytes.reserve(limit);
        self.open_file(path)?.take(limit as u64).read_to_end(bytes).map(drop)
    }
}
