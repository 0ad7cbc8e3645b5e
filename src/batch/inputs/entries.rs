//! The names in one folder, and what is behind each.
//!
//! They are sorted, and lie in memory in that order. Inputs are read in nearly the same order, so
//! the search for each one's answers goes through memory that the last search left in the cache. A
//! hash table would miss the cache three times for each input.

use std::{fs, io};

use itertools::Itertools;

use super::content::Content;
use super::name_list::NameList;
use super::path_bytes;

/// Entries in the order that they came.
#[derive(Default)]
pub struct UnsortedEntries {
    names: NameList,
    contents: Vec<Content>,
}

impl UnsortedEntries {
    pub fn push(&mut self, name: &[u8], content: Content) {
        self.names.push(name);
        self.contents.push(content);
    }

    pub fn len(&self) -> usize {
        self.contents.len()
    }
}

pub struct Entries {
    names: NameList,
    contents: Vec<Content>,
    /// The bytes in which the names end. An input's answers are looked for under six endings, and
    /// this rules out most of them before a name is put together.
    last_bytes: [bool; 256],
}

impl Entries {
    /// The listing gives each entry's type, so only a link costs a further system call.
    pub fn read(folder: &[u8]) -> io::Result<Self> {
        let path = path_bytes::to_path(if folder.is_empty() { b"." } else { folder })?;
        let mut entries = UnsortedEntries::default();
        for entry in fs::read_dir(path)? {
            let entry = entry?;
            let content = match entry.file_type() {
                Ok(file_type) if file_type.is_symlink() => Content::behind_link(&entry.path()),
                Ok(file_type) => Content::of_type(file_type),
                Err(error) => Content::unreadable(error),
            };
            entries.push(entry.file_name().as_encoded_bytes(), content);
        }
        Ok(Self::sort(&entries))
    }

    /// Of the entries that have one name, the last is kept.
    pub fn sort(unsorted: &UnsortedEntries) -> Self {
        let name = |index| unsorted.names.get(index);
        let keep_later = |a, b| if name(a) == name(b) { Ok(b) } else { Err((a, b)) };
        let mut entries = Self {
            names: NameList::default(),
            contents: Vec::with_capacity(unsorted.len()),
            last_bytes: [false; 256],
        };
        for index in unsorted.names.sorted_indices().coalesce(keep_later) {
            entries.names.push(name(index));
            entries.contents.push(unsorted.contents[index].clone());
            if let Some(&byte) = name(index).last() {
                entries.last_bytes[usize::from(byte)] = true;
            }
        }
        entries
    }

    pub fn len(&self) -> usize {
        self.contents.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[u8], &Content)> {
        self.contents.iter().enumerate().map(|(index, content)| (self.names.get(index), content))
    }

    pub fn has_a_name_ending_in(&self, byte: u8) -> bool {
        self.last_bytes[usize::from(byte)]
    }

    pub fn find(&self, name: &[u8]) -> Option<&Content> {
        Some(&self.contents[self.names.search_sorted(name)?])
    }
}
