//! The files under a folder or in a zip, as one thing to read.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::dataset::folder::has_unfinished_swap;
use crate::support::printable;
use crate::support::spares::Spares;

type Archive = ZipArchive<BufReader<File>>;

enum Entry {
    File,
    /// By its index in the zip.
    Member(usize),
    /// A pipe or a device, which is never opened.
    Special,
}

pub struct Tree {
    root: PathBuf,
    /// By their paths from the root. Hidden files and folders are left out.
    entries: BTreeMap<PathBuf, Entry>,
    /// Each thread reads a zip through a handle of its own.
    archives: Spares<Archive>,
}

fn is_hidden(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

fn open_zip(path: &Path) -> io::Result<Archive> {
    Ok(ZipArchive::new(BufReader::new(File::open(path)?))?)
}

impl Tree {
    /// `problems` gets a line for each folder inside that cannot be trusted or listed.
    pub fn open(root: &Path, problems: &mut Vec<String>) -> Result<Self> {
        let name = printable::path(root);
        let metadata = root.metadata().with_context(|| format!("cannot read {name}"))?;
        let mut tree =
            Self { root: root.into(), entries: BTreeMap::new(), archives: Spares::default() };
        if metadata.is_dir() {
            tree.list_folder(problems);
        } else {
            let expected = format!("{name}: expected a dataset's folder or a zip");
            ensure!(metadata.is_file(), expected);
            tree.list_zip().context(expected)?;
        }
        Ok(tree)
    }

    fn list_folder(&mut self, problems: &mut Vec<String>) {
        let walk = WalkDir::new(&self.root).follow_links(true).into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.file_name()))
        {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {
                    if has_unfinished_swap(entry.path()) {
                        problems.push(format!(
                            "{}: gen has not finished replacing this dataset; \
                             if it was killed, the next gen there restores the old one",
                            printable::path(entry.path())
                        ));
                    }
                }
                Ok(entry) => {
                    let kind =
                        if entry.file_type().is_file() { Entry::File } else { Entry::Special };
                    let path = entry.path().strip_prefix(&self.root).unwrap_or(entry.path());
                    self.entries.insert(path.into(), kind);
                }
                // A link that leads nowhere, or back to a folder above, hides no file.
                Err(error) => {
                    let cause =
                        error.io_error().filter(|cause| cause.kind() != io::ErrorKind::NotFound);
                    let path = printable::path(error.path().unwrap_or(&self.root));
                    problems.extend(cause.map(|cause| format!("{path}: cannot be read: {cause}")));
                }
            }
        }
    }

    fn list_zip(&mut self) -> Result<()> {
        let archive = open_zip(&self.root)?;
        for (index, name) in archive.file_names().enumerate() {
            // Some Windows tools write their own separator.
            let name = name?.replace('\\', "/");
            let parts = Path::new(&name).components();
            let path: PathBuf = parts.filter(|part| matches!(part, Component::Normal(_))).collect();
            if !name.ends_with('/') && !path.iter().any(is_hidden) {
                self.entries.insert(path, Entry::Member(index));
            }
        }
        self.archives.put_back(archive);
        Ok(())
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.entries.keys().map(PathBuf::as_path)
    }

    /// A path as messages show it: `data.zip/small/a.in`.
    pub fn shown(&self, path: &Path) -> String {
        printable::path(&self.root.join(path))
    }

    /// Gives `read` the file's bytes.
    pub fn with_file<T>(
        &self,
        path: &Path,
        read: impl FnOnce(&mut dyn Read) -> T,
    ) -> io::Result<T> {
        match self.entries.get(path) {
            None => Err(io::ErrorKind::NotFound.into()),
            Some(Entry::Special) => Err(io::Error::other("it is not a regular file")),
            Some(Entry::File) => Ok(read(&mut File::open(self.root.join(path))?)),
            Some(Entry::Member(index)) => {
                let mut archive = self.archives.take().map_or_else(|| open_zip(&self.root), Ok)?;
                let outcome = archive.by_index(*index).map(|mut member| read(&mut member));
                self.archives.put_back(archive);
                Ok(outcome?)
            }
        }
    }

    /// Reads no more than the first `limit` bytes into `bytes`.
    pub fn read_start(&self, path: &Path, limit: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
        bytes.clear();
        bytes.reserve(limit);
        self.with_file(path, |file| file.take(limit as u64).read_to_end(bytes))?.map(drop)
    }
}
