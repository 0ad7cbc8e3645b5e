//! All the files in a folder or an archive, inputs or not, for a caller that knows their names.

use std::path::{Path, PathBuf};

use super::archive::Format;
use super::content::Content;
use super::folder::prefix_of;
use super::input::Input;
use super::path_bytes;
use super::selection::Selection;
use super::walk::Walk;
use crate::support::printable;

/// What a search found, by paths from its root. Hidden names, pipes and devices are left out.
#[derive(Default)]
pub struct EveryFile {
    pub files: Vec<(PathBuf, Input)>,
    pub folders: Vec<PathBuf>,
    /// What may hide further files, and why it cannot be read. The root's own path is empty.
    pub faults: Vec<(PathBuf, String)>,
}

impl EveryFile {
    /// Gives nothing if `root` is neither a folder nor named as an archive.
    pub fn under(root: &Path) -> Option<Self> {
        let root_bytes = path_bytes::of(root);
        let selection = Selection::everything();
        let mut walk = Walk::new(&selection, 1);
        if !root.is_dir() {
            walk.open_archive(root_bytes, Format::of(root_bytes)?);
        }
        walk.search(root_bytes);

        let prefix = prefix_of(root_bytes);
        let from_root = |path: &[u8]| {
            PathBuf::from(printable::escaped(path.strip_prefix(&*prefix).unwrap_or_default()))
        };
        let folders = walk.folders.prefixes().filter(|folder| folder.starts_with(&prefix));
        let mut found = Self { folders: folders.map(from_root).collect(), ..Self::default() };
        for input in walk.inputs {
            let path = from_root(&input.path);
            match &input.content {
                Content::Unreadable(cause) => found.faults.push((path, cause.to_string())),
                _ => found.files.push((path, input)),
            }
        }
        found.folders.sort();
        found.faults.sort();
        Some(found)
    }
}
