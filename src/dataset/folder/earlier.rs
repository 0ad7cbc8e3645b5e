//! Reads what a folder holds already, and sorts it by whether the new dataset replaces it.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::{self, File, FileType};
use std::path::Path;

use anyhow::{Context, Result};

use super::swap::EDITED;
use crate::dataset::description::Dataset;
use crate::dataset::layout::{Layout, TextFile};
use crate::dataset::manifest::{self, ManifestName, ManifestRow};
use crate::support::output::{clear_abandoned, is_temporary_name};
use crate::support::printable;

/// The entries of a folder, by their paths within it. A link is listed as a link, not as its
/// target.
pub type Listing = BTreeMap<String, FileType>;

/// Lists `folder`, and descends only into the subfolders in `entered`. Any other subfolder is
/// listed as one entry. Temporary files that killed runs left in the subfolders are removed.
pub fn list(folder: &Path, entered: &BTreeSet<String>) -> Result<Listing> {
    let mut listing = Vec::new();
    let mut prefixes = vec![String::new()];
    while let Some(prefix) = prefixes.pop() {
        let full_path = folder.join(&prefix);
        let cannot_list = || format!("cannot list {}", printable::path(&full_path));
        let mut has_temporary_files = false;
        for entry in fs::read_dir(&full_path).with_context(cannot_list)? {
            let entry = entry.with_context(cannot_list)?;
            let (name, file_type) =
                (entry.file_name(), entry.file_type().with_context(cannot_list)?);
            let path = format!("{prefix}{}", name.display());
            if is_temporary_name(&name) {
                has_temporary_files |= !prefix.is_empty();
            } else if entered.contains(&path) && file_type.is_dir() {
                prefixes.push(path + "/");
            } else if path != EDITED {
                listing.push((path, file_type));
            }
        }
        if has_temporary_files {
            clear_abandoned(&full_path);
        }
    }
    Ok(listing.into_iter().collect())
}

/// What the manifests in a folder list.
#[derive(Default)]
pub struct Earlier {
    /// The manifests to replace or remove, each with whether it is as `gen` wrote it.
    pub replaced_manifests: Vec<(String, bool)>,
    pub replaced_rows: Vec<ManifestRow>,
    /// The manifests and cases of the new dataset's other shards, which stay.
    pub files_of_other_shards: HashSet<String>,
    /// The puzzles whose curated cases stay.
    pub kept_suites: HashSet<String>,
    /// The puzzles whose problem package stays.
    pub kept_packages: HashSet<String>,
    /// The puzzles whose problem package goes.
    pub replaced_packages: HashSet<String>,
    /// The rows to carry over from the manifest that the new one overwrites.
    pub kept_rows: Vec<ManifestRow>,
    /// Any other manifest that loses some of its rows, with the text that it is left with.
    pub shortened_manifests: Vec<TextFile>,
}

impl Earlier {
    /// Reads every manifest in the folder. A file that is named like one but cannot be read as one
    /// is left alone as the user's, unless the new manifest needs its name, which is an error.
    pub fn read(folder: &Path, dataset: &Dataset) -> Result<Self> {
        let mut earlier = Self::default();
        let cannot_list = || format!("cannot list {}", printable::path(folder));
        let entries = fs::read_dir(folder).with_context(cannot_list)?.flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let manifests = names.filter_map(|name| Some((name.clone(), ManifestName::parse(&name)?)));
        for (file_name, name) in manifests.collect::<BTreeMap<_, _>>() {
            let path = folder.join(&file_name);
            match rows_of(&path) {
                Ok((rows, is_own)) => earlier.add(file_name, name, rows, is_own, dataset)?,
                Err(error) if file_name == dataset.manifest_name() => {
                    let path = printable::path(&path);
                    return Err(error.context(format!("{path} is not a manifest that gen wrote")));
                }
                Err(_) => {}
            }
        }
        Ok(earlier)
    }

    fn add(
        &mut self,
        file_name: String,
        name: ManifestName,
        rows: Vec<ManifestRow>,
        is_own: bool,
        dataset: &Dataset,
    ) -> Result<()> {
        let (replaced, kept): (Vec<_>, Vec<_>) =
            rows.into_iter().partition(|row| dataset.replaces(row));
        let curated = kept.iter().filter(|row| row.is_curated());
        self.kept_suites.extend(curated.map(|row| row.puzzle.clone()));
        self.kept_packages.extend(packaged_puzzles(&kept));
        self.replaced_packages.extend(packaged_puzzles(&replaced));

        let is_other_shard = dataset.shard.zip(name.shard).is_some_and(|(own, other)| {
            let is_sibling = own.parts == other.parts && own.part != other.part;
            is_sibling && !name.is_partial && dataset.has_shard(other, &replaced)
        });
        if is_other_shard {
            self.files_of_other_shards.extend(replaced.iter().flat_map(ManifestRow::paths));
            self.files_of_other_shards.extend(kept.is_empty().then_some(file_name));
            return Ok(());
        }
        if name.shard == dataset.shard {
            self.kept_rows.extend(kept);
        } else if !kept.is_empty() {
            if replaced.is_empty() {
                return Ok(());
            }
            self.shortened_manifests.push((file_name.clone(), manifest::text(&kept)?));
        }
        self.replaced_manifests.push((file_name, is_own));
        self.replaced_rows.extend(replaced);
        Ok(())
    }
}

/// A manifest's rows, and whether it is a regular file with only the columns that `gen` writes.
fn rows_of(path: &Path) -> Result<(Vec<ManifestRow>, bool)> {
    // A device, or a link that leads nowhere, lists nothing.
    if !path.is_file() && !path.is_dir() {
        return Ok((Vec::new(), false));
    }
    let mut rows = Vec::new();
    let has_own_columns = manifest::read(File::open(path)?, |line, row| {
        rows.push(row.with_context(|| format!("line {line}")));
    })?;
    Ok((rows.into_iter().collect::<Result<_>>()?, has_own_columns && !path.is_symlink()))
}

fn packaged_puzzles(rows: &[ManifestRow]) -> impl Iterator<Item = String> {
    rows.iter().filter(|row| row.layout == Layout::Icpc).map(|row| row.puzzle.clone())
}
