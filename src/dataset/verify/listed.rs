//! The cases that the manifests in a tree list, and the files that none of them accounts for.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::tree::Tree;
use crate::batch::Shard;
use crate::dataset::layout::Layout;
use crate::dataset::manifest::{self, ManifestName, ManifestRow};
use crate::dataset::origin::Origin;
use crate::dataset::{group, icpc};
use crate::puzzle::PuzzleKind;
use crate::support::printable::counted;

/// A row that says how to make its case again, or has its checksum.
pub struct ListedCase {
    /// Its index in [`Listed::manifests`].
    pub manifest: usize,
    pub line: u64,
    pub row: ManifestRow,
    /// With the case's number there. A case from a file has none.
    pub origin: Option<(Origin, u64)>,
}

#[derive(Default)]
pub struct Listed {
    pub manifests: Vec<PathBuf>,
    pub cases: Vec<ListedCase>,
    /// The built-in samples that problem packages must hold, with their text.
    pub samples: BTreeMap<PathBuf, String>,
    /// The files of every row, sound or not.
    files: HashSet<PathBuf>,
    /// For each folder and each number of parts, the shards whose manifests are there.
    shards: BTreeMap<(PathBuf, u64), BTreeSet<u64>>,
}

/// The folder that a manifest's paths start from.
pub fn folder_of(manifest: &Path) -> &Path {
    manifest.parent().unwrap_or(manifest)
}

impl Listed {
    /// `problems` gets a line for each manifest and each row that cannot be used.
    pub fn read(tree: &Tree, problems: &mut Vec<String>) -> Self {
        let mut listed = Self::default();
        for path in tree.paths() {
            let file_name = path.file_name().and_then(|name| name.to_str());
            let Some(name) = file_name.and_then(ManifestName::parse) else { continue };
            let shown = tree.shown(path);
            if name.is_partial {
                problems.push(format!("{shown}: the gen that wrote it was interrupted"));
            }
            if let Some(Shard { part, parts }) = name.shard {
                listed.shards.entry((folder_of(path).into(), parts)).or_default().insert(part);
            }
            listed.manifests.push(path.into());
            let read = tree.open_file(path).map_err(Into::into).and_then(|file| {
                manifest::read(file, |line, row| {
                    let fault = row.and_then(|row| listed.add(line, row)).err();
                    problems.extend(fault.map(|fault| format!("{shown}:{line}: {fault:#}")));
                })
            });
            if let Err(fault) = read {
                problems.push(format!("{shown}: not a manifest that gen wrote: {fault:#}"));
            }
        }
        listed.add_samples(tree);
        listed
    }

    /// Adds a row of the latest manifest.
    fn add(&mut self, line: u64, row: ManifestRow) -> Result<()> {
        let manifest = self.manifests.len() - 1;
        let folder = folder_of(&self.manifests[manifest]);
        let [input, answer] = row.paths().map(|path| folder.join(path));
        self.files.insert(answer);
        ensure!(self.files.insert(input), "{} is listed twice", row.case);

        if !row.group.is_empty() {
            group::check_name(&row.group).context("group")?;
        }
        let is_from_file = row.command.is_empty() && row.checksum.is_some();
        let origin = (!is_from_file).then(|| Origin::from_command(&row.command)).transpose();
        let origin = origin
            .with_context(|| format!("the command of {} is not one that gen writes", row.case))?;
        if let Some((origin, number)) = origin.as_ref().filter(|_| row.layout != Layout::Numbered) {
            let name = origin.name(&row.group, *number);
            ensure!(row.case == name, "the case is {}, but its command makes {name}", row.case);
        }
        self.cases.push(ListedCase { manifest, line, row, origin });
        Ok(())
    }

    /// Notes the built-in sample files that each problem package must hold. They are optional if
    /// the package lists samples of its own, or if a shard is absent and might list them.
    fn add_samples(&mut self, tree: &Tree) {
        let mut packages = HashMap::<_, bool>::new();
        for ListedCase { row, manifest, .. } in &self.cases {
            if let (Layout::Icpc, Ok(kind)) = (row.layout, row.puzzle.parse::<PuzzleKind>()) {
                let package = (folder_of(&self.manifests[*manifest]), kind);
                *packages.entry(package).or_default() |= row.sample;
            }
        }
        for ((folder, kind), has_own_samples) in packages {
            let is_partial = |((its_folder, parts), held): (&(PathBuf, u64), &BTreeSet<u64>)| {
                its_folder == folder && (held.len() as u64) < *parts
            };
            let may_have_own = has_own_samples || self.shards.iter().any(is_partial);
            let samples = icpc::sample_files(kind).map(|(path, text)| (folder.join(path), text));
            let is_due = |(path, _): &(PathBuf, String)| !may_have_own || tree.holds(path);
            self.samples.extend(samples.into_iter().filter(is_due));
        }
    }

    /// The files that a solver or a judge would take for part of a case, but that no row lists.
    pub fn unlisted_files<'a>(&self, tree: &'a Tree) -> impl Iterator<Item = &'a Path> {
        let is_listed = |path: &Path| self.files.contains(path) || self.samples.contains_key(path);
        tree.paths().filter(move |path| !is_listed(path) && looks_like_a_case(tree, path))
    }

    /// A line for each folder that holds only some of a dataset's shards. That is no fault, as each
    /// shard may have a folder of its own, so the shards are counted over the whole tree too.
    pub fn absent_shards(&self, tree: &Tree) -> Vec<String> {
        let is_somewhere = |parts: u64, part: u64| {
            self.shards
                .iter()
                .any(|((_, its_parts), held)| *its_parts == parts && held.contains(&part))
        };
        let describe = |((folder, parts), held): (&(PathBuf, u64), &BTreeSet<u64>)| {
            let absent = (1..=*parts).find(|&part| !is_somewhere(*parts, part))?;
            let manifest =
                folder.join(manifest::file_name(Some(Shard { part: absent, parts: *parts })));
            let held = counted(held.len(), "shard");
            Some(format!(
                "there is no {}, so only {held} of {parts} could be verified",
                tree.shown(&manifest)
            ))
        };
        self.shards.iter().filter_map(describe).collect()
    }
}

fn looks_like_a_case(tree: &Tree, path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    if name.ends_with(".txt") {
        // A `.txt` file may be a note, so it counts only if its first line is all numbers.
        let mut start = Vec::new();
        let _ = tree.read_start(path, 64, &mut start);
        let first_line =
            start.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or_default();
        let is_numeric = |byte: &u8| byte.is_ascii_digit() || byte.is_ascii_whitespace();
        return !first_line.is_empty() && first_line.iter().all(is_numeric);
    }
    // `a.out` is what a compiler calls a program.
    name != "a.out" && [".in", ".ans", ".out", ".in.gz"].iter().any(|ending| name.ends_with(ending))
}
