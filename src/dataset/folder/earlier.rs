//! What the manifests already in a folder list, sorted by what a new dataset does to it.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use anyhow::Result;

use super::listing::{self, OldManifest};
use crate::dataset::description::Dataset;
use crate::dataset::layout::{Layout, TextFile, folders_above};
use crate::dataset::manifest::{self, ManifestRow};

#[derive(Default)]
pub struct Earlier {
    /// The manifests to replace or remove, and the files of their replaced rows.
    pub replaced_files: HashSet<String>,
    /// The manifests and cases of the new dataset's other shards, which stay.
    pub files_of_other_shards: HashSet<String>,
    /// The folders that any of those files are in.
    pub folders: BTreeSet<String>,
    /// The puzzles whose curated cases stay.
    pub kept_suites: HashSet<String>,
    /// The puzzles whose problem package stays.
    pub kept_packages: HashSet<String>,
    /// The puzzles whose problem package goes.
    pub replaced_packages: HashSet<String>,
    /// The rows that stay, of the manifest whose name the new one takes.
    pub kept_rows: Vec<ManifestRow>,
    /// Any other manifest that loses some of its rows, with the text that it is left with.
    pub shortened_manifests: Vec<TextFile>,
}

impl Earlier {
    pub fn read(folder: &Path, dataset: &Dataset) -> Result<Self> {
        let mut earlier = Self::default();
        for old in listing::manifests(folder, &dataset.manifest_name())? {
            earlier.add(old, dataset)?;
        }
        Ok(earlier)
    }

    fn add(&mut self, old: OldManifest, dataset: &Dataset) -> Result<()> {
        let is_other_shard = is_other_shard(&old, dataset);
        let (replaced, kept): (Vec<_>, Vec<_>) =
            old.rows.into_iter().partition(|row| dataset.replaces(row));

        let curated = kept.iter().filter(|row| row.is_curated());
        self.kept_suites.extend(curated.map(|row| row.puzzle.clone()));
        self.kept_packages.extend(packaged_puzzles(&kept));
        self.replaced_packages.extend(packaged_puzzles(&replaced));

        let files =
            if is_other_shard { &mut self.files_of_other_shards } else { &mut self.replaced_files };
        for path in replaced.iter().flat_map(ManifestRow::paths) {
            self.folders.extend(folders_above(&path).map(String::from));
            files.insert(path);
        }
        if kept.is_empty() {
            files.insert(old.file_name);
        } else if old.name.shard == dataset.shard {
            files.insert(old.file_name);
            self.kept_rows.extend(kept);
        } else if !replaced.is_empty() && !is_other_shard {
            files.insert(old.file_name.clone());
            self.shortened_manifests.push((old.file_name, manifest::text(&kept)?));
        }
        Ok(())
    }
}

/// Whether another shard of this very dataset wrote the manifest, and finished.
fn is_other_shard(old: &OldManifest, dataset: &Dataset) -> bool {
    let Some((own, other)) = dataset.shard.zip(old.name.shard) else { return false };
    let mut rows = old.rows.iter().filter(|row| dataset.replaces(row));
    own.parts == other.parts
        && own.part != other.part
        && !old.name.is_partial
        && rows.all(|row| dataset.describes(row))
}

fn packaged_puzzles(rows: &[ManifestRow]) -> impl Iterator<Item = String> {
    rows.iter().filter(|row| row.layout == Layout::Icpc).map(|row| row.puzzle.clone())
}
