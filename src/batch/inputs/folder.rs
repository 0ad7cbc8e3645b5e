//! What each folder holds, on disk or in an archive.

use std::collections::HashMap;
use std::io;
use std::path::MAIN_SEPARATOR;
use std::sync::Arc;

use super::archive::Contents;
use super::content::Content;
use super::entries::{Entries, UnsortedEntries};
use super::path_bytes::{self, is_separator_byte, split_folder};

pub struct Folder {
    /// What a name is appended to: a path that ends in a separator, or is empty.
    pub prefix: Vec<u8>,
    /// `None` if it was not listed, so that the system is asked about each name.
    entries: Option<Entries>,
}

impl Folder {
    pub fn unlisted(prefix: &[u8]) -> Arc<Self> {
        Arc::new(Self { prefix: prefix.into(), entries: None })
    }

    pub fn is_listed(&self) -> bool {
        self.entries.is_some()
    }

    pub fn entries(&self) -> impl Iterator<Item = (&[u8], &Content)> {
        self.entries.iter().flat_map(Entries::iter)
    }

    pub fn path_of(&self, name: &[u8]) -> Vec<u8> {
        [&self.prefix, name].concat()
    }

    pub fn may_hold_a_name_ending_in(&self, byte: u8) -> bool {
        self.entries.as_ref().is_none_or(|entries| entries.has_a_name_ending_in(byte))
    }

    pub fn find(&self, name: &[u8]) -> Option<Content> {
        match &self.entries {
            Some(entries) => entries.find(name).cloned(),
            None => Content::at(path_bytes::to_path(&self.path_of(name)).ok()?),
        }
    }
}

/// The [`Folder::prefix`] of the folder or archive at `path`.
pub fn prefix_of(path: &[u8]) -> Vec<u8> {
    let mut prefix = path.to_vec();
    if !path.last().copied().is_some_and(is_separator_byte) {
        prefix.push(MAIN_SEPARATOR as u8);
    }
    prefix
}

/// Every folder that a search has listed, by its prefix, so that none is listed twice.
#[derive(Default)]
pub struct Folders(HashMap<Vec<u8>, Arc<Folder>>);

impl Folders {
    pub fn known(&self, prefix: &[u8]) -> Option<Arc<Folder>> {
        self.0.get(prefix).cloned()
    }

    pub fn prefixes(&self) -> impl Iterator<Item = &[u8]> {
        self.0.keys().map(Vec::as_slice)
    }

    pub fn list(&mut self, prefix: &[u8]) -> io::Result<Arc<Folder>> {
        match self.known(prefix) {
            Some(folder) => Ok(folder),
            None => Ok(self.add(prefix.into(), Entries::read(prefix)?)),
        }
    }

    fn add(&mut self, prefix: Vec<u8>, entries: Entries) -> Arc<Folder> {
        let folder = Arc::new(Folder { prefix: prefix.clone(), entries: Some(entries) });
        self.0.insert(prefix, folder.clone());
        folder
    }

    /// Makes the archive at `path` a folder. Returns how many of its members are hidden by a
    /// later member, or a folder, of the same name.
    pub fn add_archive(&mut self, path: &[u8], members: Contents) -> u64 {
        let mut hidden = 0;
        for (prefix, unsorted) in tree_of(&prefix_of(path), members) {
            let entries = Entries::sort(&unsorted);
            hidden += unsorted.len() - entries.len();
            self.add(prefix, entries);
        }
        hidden as u64
    }
}

/// The entries of each folder in an archive, by the folder's prefix. `root` is the archive's own.
fn tree_of(root: &[u8], members: Contents) -> HashMap<Vec<u8>, UnsortedEntries> {
    let mut tree = HashMap::from([(root.to_vec(), UnsortedEntries::default())]);
    let as_on_this_system = |byte| if byte == b'/' { MAIN_SEPARATOR as u8 } else { byte };
    for (inner_path, member) in members {
        let mut path = root.to_vec();
        path.extend(inner_path.into_iter().map(as_on_this_system));
        let (prefix, name) = split_folder(&path);
        tree.entry(prefix.into()).or_default().push(name, Content::Member(member));
    }
    // Archives need not list their folders, so each is entered in the one above it here.
    let mut unentered: Vec<Vec<u8>> = tree.keys().cloned().collect();
    while let Some(prefix) = unentered.pop() {
        if prefix.len() > root.len() {
            let (above, name) = split_folder(&prefix[..prefix.len() - 1]);
            let entries = tree.entry(above.into()).or_insert_with(|| {
                unentered.push(above.into());
                UnsortedEntries::default()
            });
            entries.push(name, Content::Folder);
        }
    }
    tree
}
