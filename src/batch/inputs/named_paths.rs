//! Sorts the paths that the user named into inputs, and folders to search.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::archive::Format;
use super::content::Content;
use super::folder::Folder;
use super::found::Found;
use super::input::Input;
use super::natural;
use super::neighbours::Neighbours;
use super::path_bytes::{self, is_separator_byte, split_folder};
use super::selection::Selection;
use super::walk::Walk;

/// From this many paths on, their folders are listed. A listing answers every question about a
/// file and its answer files, but for a lone file in a large folder it costs more than asking.
const PATHS_WORTH_A_LISTING: usize = 8;

pub struct NamedPaths<'a> {
    walk: Walk<'a>,
    lists_folders: bool,
    /// By the prefix of the folder.
    neighbours: HashMap<Vec<u8>, Arc<Neighbours>>,
    folders_to_search: Vec<Vec<u8>>,
}

impl<'a> NamedPaths<'a> {
    /// `paths` are those that will be added.
    pub fn new<'p>(
        selection: &'a Selection,
        paths: impl Iterator<Item = &'p [u8]> + Clone,
    ) -> Self {
        let is_gzip_tar = |path: &&[u8]| Format::of(path) == Some(Format::GzipTar);
        Self {
            walk: Walk::new(selection, paths.clone().filter(is_gzip_tar).count()),
            lists_folders: paths.count() >= PATHS_WORTH_A_LISTING,
            neighbours: HashMap::new(),
            folders_to_search: Vec::new(),
        }
    }

    pub fn add_standard_input(&mut self, times: usize) {
        self.walk.inputs.extend(std::iter::repeat_n(Input::standard(), times));
    }

    pub fn add(&mut self, path: Vec<u8>) -> Result<()> {
        let path = path_bytes::with_main_separators(path);
        let Some((content, neighbours)) = self.look_up(&path) else {
            bail!("{}: no such file or folder", path_bytes::shown(&path))
        };
        match (Format::of(&path), &content) {
            (_, Content::Folder | Content::LinkedFolder) => self.folders_to_search.push(path),
            (Some(_), Content::Member(_)) => self.walk.add_nested_archive(path),
            (Some(format), Content::File | Content::LinkedFile | Content::Stream) => {
                self.walk.open_archive(&path, format);
                self.folders_to_search.push(path);
            }
            _ => {
                let neighbours = Some(neighbours);
                self.walk.inputs.push(Input { path, content, neighbours, was_found: false });
            }
        }
        Ok(())
    }

    fn look_up(&mut self, path: &[u8]) -> Option<(Content, Arc<Neighbours>)> {
        let (prefix, name) = split_folder(path);
        if let Some(neighbours) = self.listed_neighbours(prefix)
            && let Some(content) = neighbours.folder().find(name)
        {
            return Some((content, neighbours));
        }
        // A listing lacks `..`, and a name that is typed in another letter case.
        let unlisted = Folder::unlisted(prefix);
        if let Some(content) = unlisted.find(name) {
            return Some((content, Arc::new(Neighbours::of(unlisted, &mut self.walk.folders))));
        }
        self.open_archive_around(path)?;
        let neighbours = self.listed_neighbours(prefix)?;
        let content =
            if name.is_empty() { Content::Folder } else { neighbours.folder().find(name)? };
        Some((content, neighbours))
    }

    fn listed_neighbours(&mut self, prefix: &[u8]) -> Option<Arc<Neighbours>> {
        if let Some(neighbours) = self.neighbours.get(prefix) {
            return Some(neighbours.clone());
        }
        let folders = &mut self.walk.folders;
        let folder =
            if self.lists_folders { folders.list(prefix).ok() } else { folders.known(prefix) };
        let neighbours = Arc::new(Neighbours::of(folder?, folders));
        self.neighbours.insert(prefix.into(), neighbours.clone());
        Some(neighbours)
    }

    /// Lets a case be named as its row names it: `data.zip/deep/a.in`.
    fn open_archive_around(&mut self, path: &[u8]) -> Option<()> {
        let ends = (0..path.len()).filter(|&end| is_separator_byte(path[end]));
        let (archive, format) = ends.map(|end| &path[..end]).find_map(|start| {
            let format = Format::of(start)?;
            path_bytes::to_path(start).ok()?.is_file().then_some((start, format))
        })?;
        self.walk.open_archive(archive, format);
        Some(())
    }

    /// Comes after all archives are open, so that the order of the paths changes no pairing.
    pub fn search_folders(mut self) -> Found {
        self.folders_to_search.iter().for_each(|path| self.walk.search(path));
        let Walk { mut inputs, skipped, mut skipped_archives, .. } = self.walk;
        natural::sort(&mut inputs, |input| &input.path);
        natural::sort(&mut skipped_archives, |path| path);
        Found {
            inputs,
            skipped,
            skipped_archives: skipped_archives.iter().map(|path| path_bytes::shown(path)).collect(),
            has_folder: !self.folders_to_search.is_empty(),
            list: None,
        }
    }
}
