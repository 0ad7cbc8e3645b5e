//! Decides whether a dataset may go into a folder, and what it replaces there.
//!
//! A file is `gen`'s own if a manifest in the folder lists it, or if it is byte for byte what `gen`
//! writes under that name. Nothing else is ever replaced or removed.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::Path;

use anyhow::{Result, bail};

use super::listing::{self, Listing, OldManifest};
use crate::dataset::description::Dataset;
use crate::dataset::files::answer_text;
use crate::dataset::layout::{Layout, TextFile, folders_above};
use crate::dataset::manifest::{self, ManifestName, ManifestRow};
use crate::dataset::{icpc, readme};
use crate::puzzle::{self, PuzzleKind, Workspace};
use crate::support::printable;

/// What must happen in a folder, besides adding the cases and their manifest.
pub struct Changes {
    /// The old files that go, whether or not a new one takes the name. Manifests come first.
    pub removed: Vec<(String, fs::FileType)>,
    /// Support files that are new or differ, and other manifests that lose some of their rows.
    pub written: Vec<TextFile>,
    /// The rows of the replaced manifest that are about another puzzle, whose files stay.
    pub kept_rows: Vec<ManifestRow>,
}

/// What the old manifests say, sorted by what becomes of it.
#[derive(Default)]
struct Earlier {
    /// The manifests to replace or remove, and the files of their replaced rows.
    replaced: HashSet<String>,
    /// The same for the other shards of this dataset, which stay.
    of_other_shards: HashSet<String>,
    /// The folders that any of those files are in.
    folders: BTreeSet<String>,
    /// The puzzles whose curated cases stay.
    kept_suites: HashSet<String>,
    /// The puzzles whose problem package stays, and those whose package goes.
    kept_packages: HashSet<String>,
    replaced_packages: HashSet<String>,
    shortened_manifests: Vec<TextFile>,
    kept_rows: Vec<ManifestRow>,
}

impl Earlier {
    fn add(&mut self, old: OldManifest, dataset: &Dataset) -> Result<()> {
        let (ours, others): (Vec<_>, Vec<_>) =
            old.rows.into_iter().partition(|row| dataset.replaces(row));
        let is_other_shard = dataset.shard.zip(old.name.shard).is_some_and(|(own, other)| {
            own.parts == other.parts && own.part != other.part && !old.name.is_partial
        }) && ours.iter().all(|row| dataset.describes(row));

        let curated = others.iter().filter(|row| row.is_curated());
        self.kept_suites.extend(curated.map(|row| row.puzzle.clone()));
        self.kept_packages.extend(packaged_puzzles(&others));
        self.replaced_packages.extend(packaged_puzzles(&ours));
        let files = if is_other_shard { &mut self.of_other_shards } else { &mut self.replaced };
        for path in ours.iter().flat_map(ManifestRow::paths) {
            self.folders.extend(folders_above(&path).map(String::from));
            files.insert(path);
        }
        if others.is_empty() {
            files.insert(old.file_name);
        } else if old.name.shard == dataset.shard {
            files.insert(old.file_name);
            self.kept_rows.extend(others);
        } else if !ours.is_empty() && !is_other_shard {
            files.insert(old.file_name.clone());
            self.shortened_manifests.push((old.file_name, manifest::text(&others)?));
        }
        Ok(())
    }
}

fn packaged_puzzles(rows: &[ManifestRow]) -> impl Iterator<Item = String> {
    rows.iter().filter(|row| row.layout == Layout::Icpc).map(|row| row.puzzle.clone())
}

/// Changes nothing but litter. Without `force`, the folder may hold only other shards.
pub fn plan(folder: &Path, dataset: &Dataset, force: bool) -> Result<Changes> {
    let mut earlier = Earlier::default();
    for old in listing::manifests(folder, &dataset.manifest_name())? {
        earlier.add(old, dataset)?;
    }
    let mut support = SupportFiles::new(folder, dataset, &earlier);
    let needed_folders = folders_for(dataset);
    let mut entered = &needed_folders | &earlier.folders;
    entered.extend(support.own.iter().flat_map(|(path, _)| folders_above(path)).map(String::from));

    let mut content: Listing = listing::list(folder, &entered)?;
    content.retain(|path, _| !earlier.of_other_shards.contains(path));
    // Every shard writes the same support files, so those of the first are not in the way.
    let may_stay = force || dataset.shard.is_some();
    support.wanted.retain(|path, text| {
        let is_there_already = may_stay && holds(&folder.join(path), text);
        !(is_there_already && content.remove(path).is_some())
    });
    if let Some(example) = content.keys().next().filter(|_| !force) {
        bail!(
            "{} is not empty: it holds {}; choose another folder, or add --force to replace what gen wrote there",
            printable::path(folder),
            printable::path(&folder.join(example))
        );
    }

    let mut removed = Vec::new();
    for (path, file_type) in content {
        let place = folder.join(&path);
        let is_listed = earlier.replaced.contains(&path);
        let case_text = if is_listed { None } else { case_text_at(dataset, &path) };
        let is_own = is_listed
            || case_text.as_ref().is_some_and(|text| holds(&place, text))
            || support.own.iter().any(|(own, text)| *own == path && holds(&place, text));
        if is_own && !file_type.is_dir() {
            removed.push((path, file_type));
        } else if is_own
            || case_text.is_some()
            || support.wanted.contains_key(&path)
            || needed_folders.contains(&path)
        {
            bail!(
                "{} is in the way, and is not as gen wrote it; move it, or choose another folder",
                printable::path(&place)
            );
        }
    }
    removed.sort_by_key(|(path, _)| ManifestName::parse(path).is_none());
    let written = support.wanted.into_iter().chain(earlier.shortened_manifests).collect();
    Ok(Changes { removed, written, kept_rows: earlier.kept_rows })
}

/// The README and the files of a problem package.
struct SupportFiles {
    /// Those that the folder is to hold.
    wanted: BTreeMap<String, String>,
    /// Those that may be replaced or removed, if the folder has them with just this text.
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

    /// A README of `gen`'s own keeps the section on a suite that stays, and loses any other.
    fn merge_readme(&mut self, folder: &Path, dataset: &Dataset, earlier: &Earlier) {
        let path = folder.join(readme::PATH);
        let Some(Ok(old_text)) = path.is_file().then(|| fs::read_to_string(path)) else { return };
        let Some(old_sections) = readme::sections_of(&old_text) else { return };
        let section = |&kind: &PuzzleKind| {
            if dataset.readme_kind() == Some(kind) {
                return Some(readme::section(kind));
            }
            let (_, old) = old_sections.iter().find(|(its_kind, _)| *its_kind == kind)?;
            earlier.kept_suites.contains(kind.name()).then(|| old.to_string())
        };
        let sections: Vec<String> = PuzzleKind::ALL.iter().filter_map(section).collect();
        if !sections.is_empty() {
            self.wanted.insert(readme::PATH.into(), sections.join("\n"));
        }
        self.own.push((readme::PATH.into(), old_text));
    }
}

/// The folders that the dataset's files are in.
pub fn folders_for(dataset: &Dataset) -> BTreeSet<String> {
    let a_case_of_each_group =
        dataset.groups().iter().flat_map(|group| dataset.layout.case_paths(&group.name, "any"));
    let support_paths = dataset.support_files().into_iter().map(|(path, _)| path);
    let paths: Vec<String> = a_case_of_each_group.chain(support_paths).collect();
    paths.iter().flat_map(|path| folders_above(path)).map(String::from).collect()
}

/// What the dataset has at `path`, if that is a case's input or answer.
fn case_text_at(dataset: &Dataset, path: &str) -> Option<String> {
    let (group, number) = dataset.case_at(path)?;
    let made = group.origin.make(number, &mut Workspace::default());
    Some(if path.ends_with(".in") { made.to_string() } else { answer_text(puzzle::answer(&made)) })
}

fn holds(path: &Path, text: &str) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() == text.len() as u64)
        && fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
}
