//! The files that no manifest lists: a suite's README, and the rest of a problem package.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::earlier::Earlier;
use crate::dataset::description::Dataset;
use crate::dataset::layout::{Layout, TextFile};
use crate::dataset::{icpc, readme};
use crate::puzzle::PuzzleKind;

pub struct SupportFiles {
    /// Those that the folder is to hold.
    pub wanted: BTreeMap<String, String>,
    /// Those that may be replaced or removed, if the folder has them with just this text.
    pub own: Vec<TextFile>,
}

impl SupportFiles {
    pub fn new(folder: &Path, dataset: &Dataset, earlier: &Earlier) -> Self {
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
        let old_text = old_text.replace('\r', "");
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
