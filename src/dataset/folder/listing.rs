//! What a dataset's folder holds before anything is changed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, FileType};
use std::path::Path;

use anyhow::{Context, Result};

use crate::dataset::manifest::{self, ManifestName, ManifestRow};
use crate::support::{printable, staging_file};

/// The entries of a folder, by their paths within it. A link has its own type, not its target's.
pub type Listing = BTreeMap<String, FileType>;

/// Lists `folder`. The folders named in `entered` are listed in turn and are no entries themselves;
/// any other is one entry. The staging files that killed runs left in them are removed on the way.
pub fn list(folder: &Path, entered: &BTreeSet<String>) -> Result<Listing> {
    let mut listing = Listing::new();
    let mut prefixes = vec![String::new()];
    while let Some(prefix) = prefixes.pop() {
        let place = folder.join(&prefix);
        let cannot_list = || format!("cannot list {}", printable::path(&place));
        let mut has_litter = false;
        for entry in fs::read_dir(&place).with_context(cannot_list)? {
            let entry = entry.with_context(cannot_list)?;
            let path = format!("{prefix}{}", entry.file_name().display());
            if staging_file::is_staging_name(&entry.file_name()) {
                has_litter |= entry.path().is_file();
            } else if entered.contains(&path) && entry.path().is_dir() {
                prefixes.push(path + "/");
            } else {
                listing.insert(path, entry.file_type().with_context(cannot_list)?);
            }
        }
        if has_litter {
            staging_file::clear_abandoned(&place);
        }
    }
    Ok(listing)
}

pub struct OldManifest {
    pub file_name: String,
    pub name: ManifestName,
    pub rows: Vec<ManifestRow>,
}

/// The manifests in `folder`. A file that only has the name of one is passed over as the user's
/// own, unless it is the `wanted` name, which is about to be written.
pub fn manifests(folder: &Path, wanted: &str) -> Result<Vec<OldManifest>> {
    let mut manifests = Vec::new();
    for file_name in list(folder, &BTreeSet::new())?.into_keys() {
        let Some(name) = ManifestName::parse(&file_name) else { continue };
        let path = folder.join(&file_name);
        match rows_of(&path) {
            Ok(rows) => manifests.push(OldManifest { file_name, name, rows }),
            Err(error) if file_name == wanted => {
                let path = printable::path(&path);
                return Err(error.context(format!("{path} is not a manifest that gen wrote")));
            }
            Err(_) => {}
        }
    }
    Ok(manifests)
}

fn rows_of(path: &Path) -> Result<Vec<ManifestRow>> {
    // A device, or a link to a file that is yet to be written, lists nothing.
    if !path.is_file() && !path.is_dir() {
        return Ok(Vec::new());
    }
    let mut rows = Vec::new();
    manifest::read(File::open(path)?, |line, row| {
        rows.push(row.with_context(|| format!("line {line}")));
    })?;
    rows.into_iter().collect()
}
