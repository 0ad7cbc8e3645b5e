//! Gathers the inputs in folders and archives, at every depth.

use std::sync::Arc;

use super::archive::{self, Format};
use super::content::Content;
use super::folder::{Folders, prefix_of};
use super::input::Input;
use super::neighbours::Neighbours;
use super::path_bytes;
use super::selection::Selection;

pub struct Walk<'a> {
    selection: &'a Selection,
    /// How many tar.gz archives share the memory that speeds up reading them.
    gzip_tars: usize,
    pub folders: Folders,
    pub inputs: Vec<Input>,
    /// Files that are neither inputs nor their answers.
    pub skipped: u64,
    /// The paths of the archives among those.
    pub skipped_archives: Vec<Vec<u8>>,
    /// The prefixes of the folder that is being searched and of those above it.
    open_folders: Vec<Vec<u8>>,
}

impl<'a> Walk<'a> {
    pub fn new(selection: &'a Selection, gzip_tars: usize) -> Self {
        Self {
            selection,
            gzip_tars,
            folders: Folders::default(),
            inputs: Vec::new(),
            skipped: 0,
            skipped_archives: Vec::new(),
            open_folders: Vec::new(),
        }
    }

    /// Lists an archive, once, so that it can be searched as a folder. A fault in it gets a row.
    pub fn open_archive(&mut self, path: &[u8], format: Format) {
        if self.folders.known(&prefix_of(path)).is_some() {
            return;
        }
        let listing = archive::list(path, format, self.gzip_tars);
        self.skipped += listing.skipped + self.folders.add_archive(path, listing.members);
        if let Some(fault) = listing.fault {
            self.add_unreadable(path.into(), fault);
        }
    }

    pub fn search(&mut self, path: &[u8]) {
        self.search_with(path, self.selection);
    }

    fn search_with(&mut self, path: &[u8], selection: &Selection) {
        let folder = match self.folders.list(&prefix_of(path)) {
            Ok(folder) => folder,
            // It may hide inputs, so it gets a row, as a broken input does.
            Err(error) => {
                let cause = format!("the folder cannot be listed: {error}");
                return self.add_unreadable(path.into(), cause);
            }
        };
        let neighbours = Arc::new(Neighbours::of(folder.clone(), &mut self.folders));
        self.open_folders.push(folder.prefix.clone());
        for (name, content) in folder.entries() {
            if content.is_folder() {
                self.consider_folder(name, content, &neighbours, selection);
            } else {
                self.consider_file(name, content, &neighbours, selection);
            }
        }
        self.open_folders.pop();
    }

    fn consider_folder(
        &mut self,
        name: &[u8],
        content: &Content,
        neighbours: &Neighbours,
        selection: &Selection,
    ) {
        let path = neighbours.folder().path_of(name);
        // macOS keeps the attributes of a zip's files in `__MACOSX`, under the files' own names.
        if is_hidden(name) || name == b"__MACOSX" || selection.excludes(&path) {
            return;
        }
        if matches!(content, Content::LinkedFolder) && self.leads_back(&path) {
            self.skipped += 1;
        } else {
            self.search_with(&path, selection);
        }
    }

    fn consider_file(
        &mut self,
        name: &[u8],
        content: &Content,
        neighbours: &Arc<Neighbours>,
        selection: &Selection,
    ) {
        if is_hidden(name) || matches!(content, Content::Stream) {
            self.skipped += 1;
            return;
        }
        if selection.takes_everything {
            let path = neighbours.folder().path_of(name);
            return self.inputs.push(Input::alone(path, content.clone()));
        }
        if neighbours.is_answer_file(name) {
            return;
        }
        let path = neighbours.folder().path_of(name);
        match Format::of(name) {
            _ if selection.excludes(&path) => self.skipped += 1,
            Some(_) if matches!(content, Content::Member(_)) => self.add_nested_archive(path),
            Some(format) if selection.includes(&path) => {
                self.open_archive(&path, format);
                self.search_with(&path, &selection.inside_included_archive());
            }
            // An archive in a folder is often a copy of the files beside it.
            Some(_) => {
                self.skipped += 1;
                self.skipped_archives.push(path);
            }
            None if selection.includes(&path) => self.inputs.push(Input {
                path,
                content: content.clone(),
                neighbours: Some(neighbours.clone()),
                was_found: true,
            }),
            None => self.skipped += 1,
        }
    }

    pub fn add_nested_archive(&mut self, path: Vec<u8>) {
        self.add_unreadable(path, archive::Fault::Nested);
    }

    fn add_unreadable(&mut self, path: Vec<u8>, cause: impl ToString) {
        self.inputs.push(Input::alone(path, Content::unreadable(cause)));
    }

    /// Whether a link leads to a folder above it, whose files are found there.
    fn leads_back(&self, link: &[u8]) -> bool {
        let real_path = |path: &[u8]| path_bytes::to_path(path).ok()?.canonicalize().ok();
        let target = real_path(link);
        target.is_some() && self.open_folders.iter().any(|folder| real_path(folder) == target)
    }
}

fn is_hidden(name: &[u8]) -> bool {
    name.starts_with(b".")
}
