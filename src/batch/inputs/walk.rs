//! Gathers every file of the paths that the user named, with the role that its name gives it.

use std::collections::{HashMap, HashSet};
use std::path::MAIN_SEPARATOR;
use std::{fs, io};

use super::archive::{self, ArchiveKind, Spool};
use super::content::Content;
use super::input::Input;
use super::path_bytes::{self, is_separator_byte, prefix_of, split_folder};
use super::selection::Selection;
use super::skipped::Reason;
use super::swapped_words;

/// A folder of this size holds thousands of names, and listing it would take several times as long
/// as solving one file. For a single input there, the possible names of its answers are looked up
/// instead.
const LARGE_FOLDER_BYTES: u64 = 128 << 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Input,
    Answers,
    Skipped(Reason),
    /// It is outside the batch, and was listed only because it may be paired with a file inside.
    Nearby,
}

pub struct File {
    pub input: Input,
    pub role: Role,
    /// Its folder's index in [`Walk::folders`].
    pub folder: usize,
}

/// A folder on disk or in an archive, under the first path by which it was reached.
pub struct Folder {
    /// What a name is appended to: a path that ends in a separator, or is empty.
    pub prefix: Vec<u8>,
    /// The same from the root, without links.
    pub real_prefix: Vec<u8>,
    /// Whether its files are among [`Walk::files`].
    is_listed: bool,
}

/// A path, and what is behind it.
type Listed = (Vec<u8>, Content);

#[derive(Default)]
pub struct Walk {
    pub selection: Selection,
    pub files: Vec<File>,
    pub folders: Vec<Folder>,
    pub has_searched: bool,
    /// The archives and folders that cannot be listed in full, each with the cause. They may hide
    /// inputs, so they get a row, as a broken input does.
    pub faults: Vec<Input>,
    pub warnings: Vec<String>,
    folder_by_real_prefix: HashMap<Vec<u8>, usize>,
    /// What each folder of an open archive holds, by the folder's prefix.
    in_archives: HashMap<Vec<u8>, Vec<Listed>>,
    spool: Spool,
    /// The folder that is being searched, and those above it.
    open_folders: Vec<usize>,
    /// The real prefixes of the folders that `--exclude` names.
    excluded_folders: Vec<Vec<u8>>,
}

impl Walk {
    /// Adds the paths. The error is the index of the first that leads nowhere.
    pub fn add_named(&mut self, paths: &[Vec<u8>]) -> Result<(), usize> {
        // A listing says what each file is, which saves asking the system about them one by one.
        let mut listed: HashMap<Vec<u8>, Content> = HashMap::new();
        let mut beside_named = HashMap::new();
        let mut folders_to_search = Vec::new();
        for (index, path) in paths.iter().enumerate() {
            let known = listed.get(path).cloned();
            let content = known.or_else(|| self.look_up(path)).ok_or(index)?;
            match (ArchiveKind::of(path), content) {
                (_, Content::Folder | Content::LinkedFolder) => folders_to_search.push(path),
                (Some(_), Content::Member(_)) => self.add_fault(path, archive::Fault::Nested),
                (Some(format), Content::File | Content::LinkedFile | Content::Stream) => {
                    self.open_archive(path, format);
                    folders_to_search.push(path);
                }
                (_, content) => {
                    let prefix = split_folder(path).0;
                    let (folder, _) = beside_named.entry(prefix).or_insert_with(|| {
                        let beside = self.list_beside(path, &content, paths.len() == 1);
                        listed.extend(beside.iter().filter(|_| paths.len() > 1).cloned());
                        (self.folder_at(prefix, None), beside)
                    });
                    let role = match content {
                        Content::Skipped(reason) => Role::Skipped(reason),
                        _ => Role::Input,
                    };
                    let input = Input::new(path.clone(), content, false);
                    self.files.push(File { input, role, folder: *folder });
                }
            }
        }
        for path in folders_to_search {
            let folder = self.folder_at(&prefix_of(path), None);
            self.search(path, folder, false);
        }
        let mut beside_named: Vec<_> = beside_named.into_iter().collect();
        beside_named.sort_by_key(|(prefix, _)| *prefix);
        for (_, (folder, beside)) in beside_named {
            self.add_nearby(folder, beside);
        }
        Ok(())
    }

    /// What is at `path`. The path may lead into an archive, as reports show it:
    /// `data.zip/deep/a.in`.
    fn look_up(&mut self, path: &[u8]) -> Option<Content> {
        if let Some(content) = path_bytes::to_path(path).ok().and_then(Content::at) {
            return Some(content);
        }
        let ends = (0..path.len()).filter(|&end| is_separator_byte(path[end]));
        let (archive, format) = ends.map(|end| &path[..end]).find_map(|start| {
            let format = ArchiveKind::of(start)?;
            path_bytes::to_path(start).ok()?.is_file().then_some((start, format))
        })?;
        self.open_archive(archive, format);
        if self.in_archives.contains_key(&prefix_of(path)) {
            return Some(Content::Folder);
        }
        let beside = self.in_archives.get(split_folder(path).0)?;
        beside.iter().rfind(|(other, _)| other == path).map(|(_, content)| content.clone())
    }

    /// The files in the folder of a named one.
    fn list_beside(&mut self, path: &[u8], named: &Content, is_alone: bool) -> Vec<Listed> {
        let (prefix, name) = split_folder(path);
        let folder = path_bytes::to_path(if prefix.is_empty() { b"." } else { prefix });
        if is_alone && folder.and_then(fs::metadata).is_ok_and(|it| it.len() > LARGE_FOLDER_BYTES) {
            let exists = |name: Vec<u8>| {
                let path = [prefix, &name].concat();
                Content::at(path_bytes::to_path(&path).ok()?).map(|content| (path, content))
            };
            return swapped_words::related_names(name).into_iter().filter_map(exists).collect();
        }
        match self.list(prefix) {
            Err(error) if !matches!(named, Content::Stream) => {
                let folder = path_bytes::shown(prefix);
                self.warnings.push(format!("no answer file in {folder} is compared: {error}"));
                Vec::new()
            }
            listing => listing.unwrap_or_default(),
        }
    }

    pub fn list(&self, prefix: &[u8]) -> io::Result<Vec<Listed>> {
        if let Some(members) = self.in_archives.get(prefix) {
            return Ok(members.clone());
        }
        let path = path_bytes::to_path(if prefix.is_empty() { b"." } else { prefix })?;
        let listed = |entry: fs::DirEntry| {
            ([prefix, entry.file_name().as_encoded_bytes()].concat(), Content::of_entry(&entry))
        };
        fs::read_dir(path)?.map(|entry| entry.map(listed)).collect()
    }

    /// The folder's index in [`Self::folders`]. Passing its real prefix saves system calls.
    fn folder_at(&mut self, prefix: &[u8], real_prefix: Option<Vec<u8>>) -> usize {
        let real_prefix = real_prefix.unwrap_or_else(|| path_bytes::real_prefix(prefix));
        *self.folder_by_real_prefix.entry(real_prefix.clone()).or_insert_with(|| {
            self.folders.push(Folder { prefix: prefix.into(), real_prefix, is_listed: false });
            self.folders.len() - 1
        })
    }

    /// Adds the files of a folder that may be paired with another, unless it is excluded.
    pub fn add_folder_nearby(&mut self, prefix: &[u8]) -> Option<usize> {
        let folder = self.folder_at(prefix, None);
        let Folder { real_prefix, is_listed, .. } = &self.folders[folder];
        if self.excluded_folders.iter().any(|excluded| real_prefix.starts_with(excluded)) {
            return None;
        }
        if !is_listed {
            self.add_nearby(folder, self.list(prefix).ok()?);
        }
        Some(folder)
    }

    fn add_nearby(&mut self, folder: usize, listing: Vec<Listed>) {
        if std::mem::replace(&mut self.folders[folder].is_listed, true) {
            return;
        }
        for (path, content) in listing {
            if !content.is_folder() && !matches!(content, Content::Stream | Content::Skipped(_)) {
                let input = Input::new(path, content, true);
                self.files.push(File { input, role: Role::Nearby, folder });
            }
        }
    }

    /// Inside an archive that `--include` names, the inputs are also those with the usual names.
    fn search(&mut self, path: &[u8], folder: usize, is_in_included_archive: bool) {
        self.has_searched = true;
        let listing = match self.list(&prefix_of(path)) {
            Ok(listing) => listing,
            Err(error) => {
                return self.add_fault(path, format!("the folder cannot be listed: {error}"));
            }
        };
        self.folders[folder].is_listed = true;
        self.open_folders.push(folder);
        self.files.reserve(listing.len());
        for (path, content) in listing {
            if let Some(role) = self.consider(&path, &content, folder, is_in_included_archive) {
                self.files.push(File { input: Input::new(path, content, true), role, folder });
            }
        }
        self.open_folders.pop();
    }

    /// The role of one entry of a folder. A subfolder or an included archive is searched instead,
    /// and a fault is recorded; those give `None`.
    fn consider(
        &mut self,
        path: &[u8],
        content: &Content,
        folder: usize,
        is_in_included_archive: bool,
    ) -> Option<Role> {
        let name = split_folder(path).1;
        let real_path = || [&self.folders[folder].real_prefix, name].concat();
        let is_excluded = self.selection.excludes(path, real_path);
        let left_out = self.selection.leaves_out(path, real_path, is_in_included_archive);
        let real_prefix = || matches!(content, Content::Folder).then(|| prefix_of(&real_path()));
        let reason = match (content, ArchiveKind::of(name)) {
            // macOS keeps the attributes of a zip's files in `__MACOSX`, under the files' own names.
            _ if name.starts_with(b".") || name == b"__MACOSX" => Reason::Hidden,
            (Content::Skipped(reason), _) => *reason,
            (Content::Folder | Content::LinkedFolder, _) if is_excluded => {
                self.excluded_folders.push(prefix_of(&real_path()));
                Reason::Excluded
            }
            _ if is_excluded => Reason::Excluded,
            (Content::Folder | Content::LinkedFolder, _) => {
                let inner = self.folder_at(&prefix_of(path), real_prefix());
                if !self.open_folders.contains(&inner) {
                    self.search(path, inner, is_in_included_archive);
                    return None;
                }
                Reason::LinkBack
            }
            (Content::Stream, _) => Reason::NotAFile,
            (Content::Member(_), Some(_)) if self.selection.refuses_nested_archives => {
                self.add_fault(path, archive::Fault::Nested);
                return None;
            }
            (_, Some(format)) if left_out.is_none() => {
                self.open_archive(path, format);
                let top = self.folder_at(&prefix_of(path), None);
                self.search(path, top, true);
                return None;
            }
            // An archive in a folder is skipped, as it is often a copy of the files beside it.
            (_, Some(_)) => Reason::Archive,
            (_, None) => return Some(left_out.map_or(Role::Input, Role::Skipped)),
        };
        Some(Role::Skipped(reason))
    }

    /// Lists an archive, once, so that it can be searched as a folder.
    fn open_archive(&mut self, path: &[u8], format: ArchiveKind) {
        let top = prefix_of(path);
        if self.in_archives.contains_key(&top) {
            return;
        }
        let listing = archive::list(path, format, &mut self.spool);
        listing.fault.inspect(|fault| self.add_fault(path, fault));
        self.in_archives.insert(top.clone(), Vec::new());
        // Archives need not list their folders, so each is entered with its first member.
        let mut entered = HashSet::new();
        for (inner_path, member) in listing.members {
            let as_here = |byte| if byte == b'/' { MAIN_SEPARATOR as u8 } else { byte };
            let path: Vec<u8> =
                top.iter().copied().chain(inner_path.into_iter().map(as_here)).collect();
            let mut entry = (path, member.map_or_else(Content::Skipped, Content::Member));
            loop {
                let prefix = split_folder(&entry.0).0.to_vec();
                self.in_archives.entry(prefix.clone()).or_default().push(entry);
                if prefix == top || !entered.insert(prefix.clone()) {
                    break;
                }
                entry = (prefix[..prefix.len() - 1].into(), Content::Folder);
            }
        }
    }

    fn add_fault(&mut self, path: &[u8], cause: impl ToString) {
        self.faults.push(Input::new(path.into(), Content::unreadable(cause), false));
    }
}
