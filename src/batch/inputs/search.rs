//! From the paths that a user gives to a batch's inputs.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::found::Found;
use super::named_paths::NamedPaths;
use super::path_bytes;
use super::path_list::{ListedPath, PathList, is_dash};
use super::selection::Selection;
use crate::support::printable::{self, counted, grouped};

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
        self.refuse_two_uses_of_standard_input(arguments)?;
        let found = self.gather(arguments, self.list.as_ref())?;
        self.refuse_idle_patterns(found.has_folder)?;
        Ok(found)
    }

    /// The inputs of each argument, and then those of the list, each with the name that it had.
    pub fn find_separately(&self, arguments: &[PathBuf]) -> Result<Vec<(String, Found)>> {
        self.refuse_two_uses_of_standard_input(arguments)?;
        let mut all = Vec::new();
        for path in arguments {
            all.push((printable::path(path), self.gather(std::slice::from_ref(path), None)?));
        }
        if let Some(list) = &self.list {
            all.push((list.name(), self.gather(&[], Some(list))?));
        }
        self.refuse_idle_patterns(all.iter().any(|(_, found)| found.has_folder))?;
        Ok(all)
    }

    fn gather(&self, arguments: &[PathBuf], list: Option<&PathList>) -> Result<Found> {
        let listed = list.map(PathList::read).transpose()?.unwrap_or_default();
        let has_no_path = arguments.is_empty() && listed.is_empty();
        ensure!(!has_no_path || list.is_none(), "no inputs found: --files-from lists none");

        let typed = arguments.iter().filter(|path| !is_dash(path)).map(|path| path_bytes::of(path));
        let every_path = typed.clone().chain(listed.iter().map(|entry| &entry.path[..]));
        let mut named = NamedPaths::new(&self.selection, every_path);
        let dashes = arguments.iter().filter(|path| is_dash(path)).count();
        named.add_standard_input(if has_no_path { 1 } else { dashes });
        for path in typed {
            named.add(path.into())?;
        }
        if let Some(list) = list {
            for ListedPath { path, line } in listed {
                named.add(path).with_context(|| list.place(line))?;
            }
        }
        let found = Found { list: list.map(|list| list.file.clone()), ..named.search_folders() };
        ensure!(!found.inputs.is_empty(), self.nothing_found(found.skipped));
        Ok(found)
    }

    fn refuse_two_uses_of_standard_input(&self, arguments: &[PathBuf]) -> Result<()> {
        let is_the_list = self.list.as_ref().is_some_and(|list| is_dash(&list.file));
        ensure!(
            !is_the_list || !arguments.iter().any(|path| is_dash(path)),
            "standard input cannot be both an input and the list for --files-from"
        );
        Ok(())
    }

    fn refuse_idle_patterns(&self, has_folder: bool) -> Result<()> {
        ensure!(
            has_folder || !self.selection.has_patterns(),
            "--include and --exclude choose among the files of a folder or an archive, and none \
             was given"
        );
        Ok(())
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
