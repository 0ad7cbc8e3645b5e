//! Decides whether a dataset may go into a folder, and what it replaces there.
//!
//! A file is `gen`'s own if a manifest in the folder lists it, or if it is byte for byte what
//! would be written now, as after a killed run. Nothing else is ever replaced or removed.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{case_paths, case_texts};
use crate::batch::{Generated, Shard};
use crate::generate::{Recipe, case_name};
use crate::kernel::Workspace;
use crate::report::manifest::{self, ManifestRow};
use crate::report::staged;
use crate::{printable, puzzle};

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

pub fn claim_folder(
    folder: &Path,
    cases: &Generated,
    shard: Option<Shard>,
    force: bool,
) -> Result<Claimed> {
    let recipe = &cases.recipes[0];
    let content = content_of(folder, recipe, shard)?;
    if let Some(example) = content.first().filter(|_| !force) {
        let (folder, example) = (printable::path(folder), printable::path(example));
        bail!(
            "{folder} is not empty: it holds {example}; choose another folder, or add --force to replace what gen wrote there"
        );
    }
    let mut claimed = Claimed::default();
    let mut listed = BTreeSet::new();
    for (path, its_shard) in
        content.iter().filter_map(|path| Some((path, manifest::shard_of(name_of(path))?)))
    {
        let rows = match manifest::read(path) {
            Err(error) if its_shard == shard => return Err(error),
            Err(_) => continue,
            Ok(rows) => rows,
        };
        let (ours, others): (Vec<_>, Vec<_>) =
            rows.into_iter().partition(|row| row.puzzle == recipe.kind().name());
        listed.extend(ours.iter().flat_map(|row| case_paths(folder, &row.case)));
        if its_shard == shard || others.is_empty() {
            claimed.replaced.push(path.clone());
            claimed.kept_rows.extend(others);
        }
    }
    for path in content {
        if listed.contains(&path) {
            claimed.replaced.push(path);
        } else if let Some(number) =
            case_number(&path, recipe).filter(|&number| cases.numbers.contains(number))
        {
            refuse_unless_identical(&path, folder, recipe, number)?;
        }
    }
    Ok(claimed)
}

/// The folder's entries, without those of the same dataset's other shards.
fn content_of(folder: &Path, recipe: &Recipe, shard: Option<Shard>) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot list {}", printable::path(folder)))?;
    let entries = entries.flatten().filter(|entry| !staged::is_staging_name(&entry.file_name()));
    let mut content: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    content.sort();
    let Some(shard) = shard else { return Ok(content) };

    let is_sibling_manifest = |path: &Path| {
        let is_sibling = |other: Shard| other.parts == shard.parts && other.part != shard.part;
        let is_of_this_dataset = |rows: Vec<ManifestRow>| {
            rows.last().is_none_or(|row| row.command == manifest::command(recipe, row.number))
        };
        manifest::shard_of(name_of(path)).flatten().is_some_and(is_sibling)
            && manifest::read(path).is_ok_and(is_of_this_dataset)
    };
    content.retain(|path| !is_sibling_manifest(path));
    // A sibling that is still running has no manifest yet, so its files are known by their names.
    if content
        .iter()
        .all(|path| manifest::shard_of(name_of(path)).is_none_or(|other| other == Some(shard)))
    {
        content.retain(|path| case_number(path, recipe).is_none_or(|number| shard.holds(number)));
    }
    Ok(content)
}

fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// The case that a file is named after.
fn case_number(path: &Path, recipe: &Recipe) -> Option<u64> {
    let (stem, _) = name_of(path).rsplit_once('.')?;
    let number = stem.rsplit_once('-')?.1.parse().ok()?;
    case_paths(path.parent()?, &case_name(recipe.kind(), number))
        .iter()
        .any(|named| named == path)
        .then_some(number)
}

fn refuse_unless_identical(path: &Path, folder: &Path, recipe: &Recipe, number: u64) -> Result<()> {
    let made = recipe.make(number, &mut Workspace::default());
    let mut files = case_paths(folder, &case_name(recipe.kind(), number))
        .into_iter()
        .zip(case_texts(&made, puzzle::answer(&made)));
    if !files.any(|(named, text)| {
        named == path
            && path.is_file()
            && fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
    }) {
        bail!(
            "{} is in the way, and no manifest says that gen wrote it; move it, or choose another folder",
            printable::path(path)
        );
    }
    Ok(())
}
