//! Decides whether a dataset may go into a folder, and what becomes of each file there.
//!
//! A file is `gen`'s own only if it is what `gen` writes under that name. Nothing else is removed.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::Path;

use anyhow::{Result, bail};

use super::earlier::{self, Earlier, Listing};
use super::edits::holds;
use crate::dataset::description::Dataset;
use crate::dataset::files::answer_text;
use crate::dataset::layout::{Layout, TextFile, folders_above};
use crate::dataset::manifest::ManifestRow;
use crate::dataset::{icpc, suite};
use crate::puzzle::{self, PuzzleKind, Workspace};
use crate::support::printable;

/// What must happen in a folder, besides adding the cases and their manifest.
pub struct Plan {
    pub earlier: Earlier,
    pub listing: Listing,
    /// Files of `gen`'s own that no row lists, and that go.
    pub removed: Vec<String>,
    /// Files of the user's that no row lists, and that are moved to make room.
    pub moved: Vec<String>,
    /// Support files that were edited, and stay as they are.
    pub left: Vec<String>,
    /// Support files that are new or differ, and other manifests that lose some of their rows.
    pub written: Vec<TextFile>,
}

impl Plan {
    /// Changes nothing in the folder, apart from removing abandoned temporary files. Without
    /// `force`, it fails unless the folder is empty or holds only this dataset's other shards.
    pub fn make(folder: &Path, dataset: &Dataset, force: bool) -> Result<Self> {
        let mut earlier = Earlier::read(folder, dataset)?;
        if let Some(other) =
            earlier.kept_packages.iter().next().filter(|_| dataset.layout == Layout::Icpc)
        {
            bail!(
                "the {other} package in {} is in the way; choose another folder",
                printable::path(folder)
            );
        }
        let support = SupportFiles::new(folder, dataset, &earlier);
        let manifests = earlier.replaced_manifests.iter().map(|(name, _)| name.clone());
        let listed: HashSet<String> =
            earlier.replaced_rows.iter().flat_map(ManifestRow::paths).chain(manifests).collect();
        let case_folders = dataset.case_folders();
        let support_paths = support.own.iter().map(|(path, _)| path).chain(support.wanted.keys());
        let mut entered = case_folders.clone();
        entered.extend(
            listed
                .iter()
                .chain(support_paths)
                .flat_map(|path| folders_above(path))
                .collect::<BTreeSet<_>>()
                .into_iter()
                .map(String::from),
        );
        let mut listing = earlier::list(folder, &entered)?;
        listing.retain(|path, _| !earlier.files_of_other_shards.contains(path));

        let written = std::mem::take(&mut earlier.shortened_manifests);
        let (removed, moved, left) = Default::default();
        let mut plan = Self { earlier, listing, removed, moved, left, written };
        let is_unchanged = |path: &String, text: &String| {
            plan.listing.get(path).is_some_and(|file_type| file_type.is_file())
                && std::fs::read(folder.join(path)).is_ok_and(|old| old == text.as_bytes())
        };
        let (unchanged, wanted): (Vec<TextFile>, Vec<TextFile>) =
            support.wanted.into_iter().partition(|(path, text)| is_unchanged(path, text));
        // Every shard writes the same support files, so those of the first are not in the way.
        if force || dataset.shard.is_some() {
            unchanged.iter().for_each(|(path, _)| _ = plan.listing.remove(path));
        }
        if !force {
            plan.refuse_any_content(folder)?;
        }

        for (path, file_type) in &plan.listing {
            let full_path = || folder.join(path);
            let is_in_the_way = if listed.contains(path) {
                file_type.is_dir()
            } else if let Some(text) = case_text_at(dataset, path) {
                // An interrupted `gen` of the first release left cases that no manifest lists.
                plan.removed.push(path.clone());
                !holds(&full_path(), &text)
            } else if support.own.iter().any(|(own, text)| own == path && holds(&full_path(), text))
            {
                plan.removed.push(path.clone());
                false
            } else if case_folders.contains(path)
                || icpc::is_sample(path) && support.own.iter().any(|(own, _)| own == path)
            {
                plan.moved.push(path.clone());
                case_folders.contains(path) && !file_type.is_symlink()
            } else {
                false
            };
            if is_in_the_way {
                let path = printable::path(&full_path());
                bail!(
                    "{path} is in the way, and is not as gen wrote it; move it, or choose another folder"
                );
            }
        }
        for (path, text) in wanted {
            let stays = |name: &str| {
                let is_going = |going: &Vec<String>| going.iter().any(|other| other == name);
                plan.listing.contains_key(name)
                    && !is_going(&plan.removed)
                    && !is_going(&plan.moved)
            };
            if stays(&path) || folders_above(&path).any(stays) {
                plan.left.push(path);
            } else {
                plan.written.push((path, text));
            }
        }
        Ok(plan)
    }

    fn refuse_any_content(&self, folder: &Path) -> Result<()> {
        let manifests = self.earlier.replaced_manifests.iter().map(|(name, _)| name);
        let Some(example) = manifests.chain(self.listing.keys()).next() else { return Ok(()) };
        let is_shard = example.starts_with("manifest-");
        bail!(
            "{} is not empty: it holds {}{}; \
             choose another folder, or add --force to replace what gen wrote there",
            printable::path(folder),
            printable::path(&folder.join(example)),
            if is_shard { ", which is not another shard of this dataset" } else { "" },
        )
    }
}

/// What this shard of the dataset has at `path`, if that is a case's input or answer.
fn case_text_at(dataset: &Dataset, path: &str) -> Option<String> {
    let (group, number) =
        dataset.case_at(path).filter(|(group, number)| group.numbers.contains(*number))?;
    let made = group.origin.make(number, &mut Workspace::default());
    Some(if path.ends_with(".in") { made.to_string() } else { answer_text(puzzle::answer(&made)) })
}

/// The files that no manifest lists: a suite's README, and the rest of a problem package.
struct SupportFiles {
    /// Those that the folder is to hold.
    wanted: BTreeMap<String, String>,
    /// What `gen` may have written earlier. A file with exactly this text may be replaced or
    /// removed.
    own: Vec<TextFile>,
}

impl SupportFiles {
    fn new(folder: &Path, dataset: &Dataset, earlier: &Earlier) -> Self {
        let mut files =
            Self { wanted: dataset.support_files().into_iter().collect(), own: Vec::new() };
        for &kind in PuzzleKind::ALL {
            let is_rewritten = dataset.layout == Layout::Icpc && dataset.only_kind() == Some(kind);
            let goes = is_rewritten || earlier.replaced_packages.contains(kind.name());
            if goes && !earlier.kept_packages.contains(kind.name()) {
                files.own.extend(icpc::support_files_of_any_release(kind));
            }
        }
        files.merge_readme(folder, dataset, earlier);
        files
    }

    /// If the README is one that `gen` wrote, its sections on suites that stay in the folder are
    /// kept, and the others are dropped.
    fn merge_readme(&mut self, folder: &Path, dataset: &Dataset, earlier: &Earlier) {
        let path = folder.join(suite::README_PATH);
        let Some(Ok(old_text)) = path.is_file().then(|| fs::read_to_string(path)) else { return };
        let old_text = old_text.replace('\r', "");
        let Some(old_sections) = suite::readme_sections(&old_text) else { return };
        let section = |&kind: &PuzzleKind| {
            if dataset.readme_kind() == Some(kind) {
                return Some(suite::readme_section(kind));
            }
            let (_, old) = old_sections.iter().find(|(its_kind, _)| *its_kind == kind)?;
            earlier.kept_suites.contains(kind.name()).then(|| old.to_string())
        };
        let sections: Vec<String> = PuzzleKind::ALL.iter().filter_map(section).collect();
        if !sections.is_empty() {
            self.wanted.insert(suite::README_PATH.into(), sections.join("\n"));
        }
        self.own.push((suite::README_PATH.into(), old_text));
    }
}
