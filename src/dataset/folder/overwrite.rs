//! Decides whether a dataset may go into a folder, and what it replaces there.
//!
//! A file is `gen`'s own if a manifest in the folder lists it, or if it is byte for byte what `gen`
//! writes under that name. Nothing else is ever replaced or removed.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Result, bail};

use super::earlier::Earlier;
use super::listing::{self, Listing};
use super::support_files::SupportFiles;
use crate::dataset::description::Dataset;
use crate::dataset::files::answer_text;
use crate::dataset::layout::{TextFile, folders_above};
use crate::dataset::manifest::{ManifestName, ManifestRow};
use crate::puzzle::{self, Workspace};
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

/// Changes nothing but litter. Without `force`, the folder may hold only other shards.
pub fn plan(folder: &Path, dataset: &Dataset, force: bool) -> Result<Changes> {
    let earlier = Earlier::read(folder, dataset)?;
    let mut support = SupportFiles::new(folder, dataset, &earlier);
    let needed_folders = dataset.folders();
    let mut entered = &needed_folders | &earlier.folders;
    entered.extend(support.own.iter().flat_map(|(path, _)| folders_above(path)).map(String::from));

    let mut content: Listing = listing::list(folder, &entered)?;
    content.retain(|path, _| !earlier.files_of_other_shards.contains(path));
    // Every shard writes the same support files, so those of the first are not in the way.
    if force || dataset.shard.is_some() {
        support.wanted.retain(|path, text| {
            let is_unchanged = holds(&folder.join(path), text);
            if is_unchanged {
                content.remove(path);
            }
            !is_unchanged
        });
    }
    if !force && let Some(example) = content.keys().next() {
        bail!(
            "{} is not empty: it holds {}; \
             choose another folder, or add --force to replace what gen wrote there",
            printable::path(folder),
            printable::path(&folder.join(example))
        );
    }

    let names = Names { folder, dataset, earlier: &earlier, support: &support, needed_folders };
    let mut removed = Vec::new();
    for (path, file_type) in content {
        match names.standing_of(&path, file_type) {
            Standing::Own => removed.push((path, file_type)),
            Standing::Unrelated => {}
            Standing::InTheWay => bail!(
                "{} is in the way, and is not as gen wrote it; move it, or choose another folder",
                printable::path(&folder.join(path))
            ),
        }
    }
    removed.sort_by_key(|(path, _)| ManifestName::parse(path).is_none());
    let written = support.wanted.into_iter().chain(earlier.shortened_manifests).collect();
    Ok(Changes { removed, written, kept_rows: earlier.kept_rows })
}

/// What something in the folder is to the new dataset.
enum Standing {
    /// `gen` wrote it, and it goes.
    Own,
    /// It is the user's, and the dataset needs its name.
    InTheWay,
    /// It is the user's, and it stays.
    Unrelated,
}

/// The names in a folder that were `gen`'s, and those that it needs.
struct Names<'a> {
    folder: &'a Path,
    dataset: &'a Dataset,
    earlier: &'a Earlier,
    support: &'a SupportFiles,
    needed_folders: BTreeSet<String>,
}

impl Names<'_> {
    fn standing_of(&self, path: &str, file_type: fs::FileType) -> Standing {
        if self.earlier.replaced_files.contains(path) {
            return if file_type.is_dir() { Standing::InTheWay } else { Standing::Own };
        }
        let place = self.folder.join(path);
        // An interrupted `gen` of the first release left cases that no manifest lists.
        if let Some(text) = case_text_at(self.dataset, path) {
            return if holds(&place, &text) { Standing::Own } else { Standing::InTheWay };
        }
        if self.support.own.iter().any(|(own, text)| own == path && holds(&place, text)) {
            Standing::Own
        } else if self.support.wanted.contains_key(path) || self.needed_folders.contains(path) {
            Standing::InTheWay
        } else {
            Standing::Unrelated
        }
    }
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
