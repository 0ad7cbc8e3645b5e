//! Decides whether a dataset may go into a folder, and what it replaces there.
//!
//! A file is `gen`'s own if a manifest in the folder lists it, or if it is byte for byte what
//! would be written now, as after a killed run. Nothing else is ever replaced or removed.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

use super::{Dataset, Layout, TextFile};
use crate::batch::Shard;
use crate::dataset::manifest::{self, ManifestRow};
use crate::puzzle;
use crate::support::printable;

/// What an earlier `gen` left in the folder.
#[derive(Default)]
pub struct Claimed {
    /// Rows of the manifest to be replaced that are about another puzzle, whose files stay.
    pub kept_rows: Vec<ManifestRow>,
    /// The manifests of the dataset that is replaced, and then its other files.
    replaced: Vec<PathBuf>,
}

impl Claimed {
    /// Removes the earlier dataset, so that no manifest ever lists files with other contents.
    pub fn clear(&self) -> Result<()> {
        for path in self.replaced.iter().filter(|path| path.symlink_metadata().is_ok()) {
            fs::remove_file(path)
                .with_context(|| format!("cannot replace {}", printable::path(path)))?;
        }
        Ok(())
    }
}

impl Dataset<'_> {
    /// Changes nothing.
    pub fn claim_folder(&self, force: bool) -> Result<Claimed> {
        let support_files = self.support_files()?;
        let content = self.without_other_shards(self.content()?, &support_files);
        if let Some(example) = content.first().filter(|_| !force) {
            let (folder, example) = (printable::path(self.folder), printable::path(example));
            bail!(
                "{folder} is not empty: it holds {example}; choose another folder, or add --force to replace what gen wrote there"
            );
        }
        let (mut claimed, listed) = self.read_manifests(&content)?;
        for path in content {
            if listed.contains(&path) {
                claimed.replaced.push(path);
            } else if self.text_for(&path, &support_files).is_some_and(|text| !holds(&path, &text))
            {
                let path = printable::path(&path);
                bail!(
                    "{path} is in the way, and is not as gen wrote it; move it, or choose another folder"
                );
            }
        }
        Ok(claimed)
    }

    /// What the folder holds. Only the folders that a layout makes are looked into.
    fn content(&self) -> Result<Vec<PathBuf>> {
        let mut content = Vec::new();
        for entry in fs::read_dir(self.folder)
            .with_context(|| format!("cannot list {}", printable::path(self.folder)))?
            .flatten()
        {
            if Layout::FOLDERS.iter().any(|&folder| entry.file_name() == folder) {
                let files = WalkDir::new(entry.path())
                    .max_depth(2)
                    .into_iter()
                    .flatten()
                    .filter(|file| !file.path().is_dir());
                content.extend(files.map(walkdir::DirEntry::into_path));
            } else {
                content.push(entry.path());
            }
        }
        content.retain(|path| {
            !path.file_name().is_some_and(crate::support::staging_file::is_staging_name)
        });
        content.sort();
        Ok(content)
    }

    fn without_other_shards(
        &self,
        mut content: Vec<PathBuf>,
        support_files: &[TextFile],
    ) -> Vec<PathBuf> {
        let Some(shard) = self.shard else { return content };
        let is_sibling = |other: Shard| other.parts == shard.parts && other.part != shard.part;
        let is_of_this_dataset = |rows: Vec<ManifestRow>| {
            rows.last().is_none_or(|row| {
                row.command == self.cases.command(row.number) && row.layout == self.layout
            })
        };
        content.retain(|path| {
            !(self.manifest_shard(path).flatten().is_some_and(is_sibling)
                && manifest::read(path).is_ok_and(is_of_this_dataset))
        });
        // A sibling that is still running has no manifest yet, so its files are known by their names.
        if content
            .iter()
            .all(|path| self.manifest_shard(path).is_none_or(|other| other == Some(shard)))
        {
            content.retain(|path| self.case_of(path).is_none_or(|(_, number)| shard.holds(number)));
            content.retain(|path| {
                !support_files.iter().any(|(support, text)| support == path && holds(path, text))
            });
        }
        content
    }

    /// The manifests to replace, and the files of this puzzle that any manifest lists.
    fn read_manifests(&self, content: &[PathBuf]) -> Result<(Claimed, BTreeSet<PathBuf>)> {
        let (mut claimed, mut listed) = (Claimed::default(), BTreeSet::new());
        for (path, shard) in
            content.iter().filter_map(|path| Some((path, self.manifest_shard(path)?)))
        {
            let rows = match manifest::read(path) {
                Ok(rows) => rows,
                Err(error) if shard == self.shard => return Err(error),
                Err(_) => continue,
            };
            let (ours, others): (Vec<_>, Vec<_>) =
                rows.into_iter().partition(|row| row.puzzle == self.cases.kind().name());
            listed
                .extend(ours.iter().flat_map(|row| row.layout.case_paths(self.folder, &row.case)));
            if shard == self.shard || others.is_empty() {
                claimed.replaced.push(path.clone());
                claimed.kept_rows.extend(others);
            }
        }
        Ok((claimed, listed))
    }

    /// If `path` is one of this folder's manifests: its shard.
    fn manifest_shard(&self, path: &Path) -> Option<Option<Shard>> {
        manifest::shard_of(path.strip_prefix(self.folder).ok()?.to_str()?)
    }

    /// The name and number of the case whose file `path` would be, in any shard.
    fn case_of<'p>(&self, path: &'p Path) -> Option<(&'p str, u64)> {
        let name = path.file_stem()?.to_str()?;
        let number = self.cases.number_named(name)?;
        self.layout
            .case_paths(self.folder, name)
            .iter()
            .any(|named| named == path)
            .then_some((name, number))
    }

    /// What this run will write to `path`, if anything.
    fn text_for(&self, path: &Path, support_files: &[TextFile]) -> Option<String> {
        let case_files = self
            .case_of(path)
            .filter(|&(_, number)| self.cases.numbers().contains(number))
            .map(|(name, number)| {
                let made = self.cases.make(number);
                self.case_files(name, &made, puzzle::answer(&made))
            });
        support_files
            .iter()
            .chain(case_files.iter().flatten())
            .find(|(named, _)| named == path)
            .map(|(_, text)| text.clone())
    }
}

fn holds(path: &Path, text: &str) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() == text.len() as u64)
        && fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
}
