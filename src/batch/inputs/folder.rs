//! What each folder holds, on disk or in an archive.

use std::collections::HashMap;
use std::fs;
use std::io;
use std::path::MAIN_SEPARATOR;
use std::sync::Arc;

use super::archive::Contents;
use super::content::Content;
use super::path_bytes::{self, is_separator_byte, split_folder};

type Entries = HashMap<Box<[u8]>, Content>;

pub struct Folder {
    /// What a name is appended to: a path that ends in a separator, or is empty.
    pub prefix: Vec<u8>,
    /// `None` if it was not listed, so that the system is asked about each name.
    entries: Option<Entries>,
    /// The bytes in which its names end. An input's answers are looked for under six endings, and
    /// this rules out most of them before a name is put together.
    last_bytes: [bool; 256],
}

impl Folder {
    pub fn unlisted(prefix: &[u8]) -> Arc<Self> {
        Arc::new(Self { prefix: prefix.into(), entries: None, last_bytes: [true; 256] })
    }

    fn listed(prefix: Vec<u8>, entries: Entries) -> Arc<Self> {
        let mut last_bytes = [false; 256];
        for &byte in entries.keys().filter_map(|name| name.last()) {
            last_bytes[usize::from(byte)] = true;
        }
        Arc::new(Self { prefix, entries: Some(entries), last_bytes })
    }

    pub fn is_listed(&self) -> bool {
        self.entries.is_some()
    }

    /// In no particular order.
    pub fn entries(&self) -> impl Iterator<Item = (&[u8], &Content)> {
        self.entries.iter().flatten().map(|(name, content)| (&**name, content))
    }

    pub fn path_of(&self, name: &[u8]) -> Vec<u8> {
        [&self.prefix, name].concat()
    }

    pub fn may_hold_a_name_ending_in(&self, byte: u8) -> bool {
        self.last_bytes[usize::from(byte)]
    }

    pub fn find(&self, name: &[u8]) -> Option<Content> {
        match &self.entries {
            Some(entries) => entries.get(name).cloned(),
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
            None => Ok(self.add(prefix.into(), read_entries(prefix)?)),
        }
    }

    fn add(&mut self, prefix: Vec<u8>, entries: Entries) -> Arc<Folder> {
        let folder = Folder::listed(prefix.clone(), entries);
        self.0.insert(prefix, folder.clone());
        folder
    }

    /// Makes the archive at `path` a folder. Returns how many of its members are hidden by a
    /// later member, or a folder, of the same name.
    pub fn add_archive(&mut self, path: &[u8], members: Contents) -> u64 {
        let root = prefix_of(path);
        let mut tree: HashMap<Vec<u8>, Entries> = HashMap::from([(root.clone(), Entries::new())]);
        let mut hidden = 0;
        let as_on_this_system = |byte| if byte == b'/' { MAIN_SEPARATOR as u8 } else { byte };
        for (inner_path, member) in members {
            let mut member_path = root.clone();
            member_path.extend(inner_path.into_iter().map(as_on_this_system));
            let (prefix, name) = split_folder(&member_path);
            let entries = tree.entry(prefix.into()).or_default();
            hidden += u64::from(entries.insert(name.into(), Content::Member(member)).is_some());
        }
        // Archives need not list their folders, so each is entered in the one above it here.
        let mut unentered: Vec<Vec<u8>> = tree.keys().cloned().collect();
        while let Some(prefix) = unentered.pop() {
            if prefix.len() > root.len() {
                let (above, name) = split_folder(&prefix[..prefix.len() - 1]);
                let entries = tree.entry(above.into()).or_insert_with(|| {
                    unentered.push(above.into());
                    Entries::new()
                });
                hidden += u64::from(entries.insert(name.into(), Content::Folder).is_some());
            }
        }
        for (prefix, entries) in tree {
            self.add(prefix, entries);
        }
        hidden
    }
}

/// The listing gives each entry's type, so only a link costs a further system call.
fn read_entries(prefix: &[u8]) -> io::Result<Entries> {
    let path = path_bytes::to_path(if prefix.is_empty() { b"." } else { prefix })?;
    let mut entries = Vec::new();
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        let content = match entry.file_type() {
            Ok(file_type) if file_type.is_symlink() => Content::behind_link(&entry.path()),
            Ok(file_type) => Content::of_type(file_type),
            Err(error) => Content::unreadable(error),
        };
        entries.push((entry.file_name().into_encoded_bytes().into(), content));
    }
    // With the count known, the table is made once, and no name is hashed again as it grows.
    Ok(entries.into_iter().collect())
}
