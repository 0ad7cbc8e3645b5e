//! From the paths that a user gives to a batch's inputs.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::archive::Format;
use super::content::Content;
use super::folder::Folder;
use super::found::Found;
use super::input::Input;
use super::natural;
use super::neighbours::Neighbours;
use super::path_bytes::{self, is_separator_byte, split_folder};
use super::path_list::PathList;
use super::selection::Selection;
use super::walk::Walk;
use crate::support::printable::{counted, grouped};

/// From this many paths on, their folders are listed. A listing answers every question about a
/// file and its answer files, but for a lone file in a large folder it costs more than asking.
const PATHS_WORTH_A_LISTING: usize = 8;

#[derive(Default)]
pub struct Search {
    pub list: Option<PathList>,
    pub selection: Selection,
}

/// [`Search::find`], with no list and no patterns.
pub fn find(paths: &[PathBuf]) -> Result<Found> {
    Search::default().find(paths)
}

/// The message for a batch in which nothing turned out to be an input.
pub fn no_inputs(skipped: u64) -> String {
    let others = counted(grouped(skipped), "other file");
    let hint = "; --include picks other names, as in --include '*.dat' or --include '*.zip'";
    format!(
        "no inputs found: expected puzzles in files that end in .in or .txt ({others} skipped){}",
        if skipped > 0 { hint } else { "" }
    )
}

impl Search {
    /// `-` means standard input, as does no path at all without a list. Fails if a path does not
    /// exist, or if nothing is found.
    pub fn find(&self, arguments: &[PathBuf]) -> Result<Found> {
        let is_dash = |path: &&PathBuf| path.as_os_str() == "-";
        let standard_inputs = match &self.list {
            None if arguments.is_empty() => 1,
            _ => arguments.iter().filter(is_dash).count(),
        };
        ensure!(
            standard_inputs == 0 || !self.list.as_ref().is_some_and(PathList::is_standard_input),
            "standard input cannot be both an input and the list for --files-from"
        );
        let named = arguments.iter().filter(|path| !is_dash(path));
        let mut paths: Vec<(Vec<u8>, Option<usize>)> =
            named.map(|path| (path_bytes::of(path).into(), None)).collect();
        if let Some(list) = &self.list {
            paths.extend(list.read()?.into_iter().map(|(path, line)| (path, Some(line))));
            ensure!(paths.len() + standard_inputs > 0, "no inputs found: --files-from lists none");
        }

        let is_gzip_tar = |path: &[u8]| Format::of(path) == Some(Format::GzipTar);
        let gzip_tars = paths.iter().filter(|(path, _)| is_gzip_tar(path)).count();
        let mut named = NamedPaths {
            walk: Walk::new(&self.selection, gzip_tars),
            lists_folders: paths.len() >= PATHS_WORTH_A_LISTING,
            neighbours: HashMap::new(),
            folders_to_search: Vec::new(),
        };
        named.walk.inputs.resize(standard_inputs, Input::standard());
        for (path, line) in paths {
            if let Err(NoSuchPath(path)) = named.add(path) {
                let place =
                    self.list.as_ref().zip(line).map(|(list, line)| list.place(line) + ": ");
                let path = path_bytes::shown(&path);
                bail!("{}{path}: no such file or folder", place.unwrap_or_default());
            }
        }
        let found = named.search_folders(self.list.as_ref().map(|list| list.file.clone()));
        ensure!(
            found.has_folder || !self.selection.has_patterns(),
            "--include and --exclude choose among the files of a folder or an archive, and none \
             was given"
        );
        ensure!(!found.inputs.is_empty(), self.nothing_found(found.skipped));
        Ok(found)
    }

    fn nothing_found(&self, skipped: u64) -> String {
        if self.selection.has_patterns() {
            let skipped = counted(grouped(skipped), "file");
            format!("no inputs found: --include and --exclude leave none ({skipped} skipped)")
        } else {
            no_inputs(skipped)
        }
    }
}

struct NoSuchPath(Vec<u8>);

/// Sorts the paths that the user named into inputs and folders to search.
struct NamedPaths<'a> {
    walk: Walk<'a>,
    lists_folders: bool,
    /// By the prefix of the folder.
    neighbours: HashMap<Vec<u8>, Arc<Neighbours>>,
    folders_to_search: Vec<Vec<u8>>,
}

impl NamedPaths<'_> {
    fn add(&mut self, path: Vec<u8>) -> Result<(), NoSuchPath> {
        let Some((content, neighbours)) = self.look_up(&path) else { return Err(NoSuchPath(path)) };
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
    fn search_folders(mut self, list: Option<PathBuf>) -> Found {
        self.folders_to_search.iter().for_each(|path| self.walk.search(path));
        let Walk { mut inputs, skipped, mut skipped_archives, .. } = self.walk;
        natural::sort(&mut inputs, |input| &input.path);
        natural::sort(&mut skipped_archives, |path| path);
        Found {
            inputs,
            skipped,
            skipped_archives: skipped_archives.iter().map(|path| path_bytes::shown(path)).collect(),
            has_folder: !self.folders_to_search.is_empty(),
            list,
        }
    }
}
