//! From the paths that a user gives to a batch's inputs.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use super::archive::ArchiveKind;
use super::content::Content;
use super::input::Input;
use super::path_list::{PathList, is_dash};
use super::selection::Selection;
use super::skipped::{Reason, Skipped};
use super::walk::{File, Role, Walk};
use super::{natural, pairing, path_bytes};
use crate::batch::shard::Shard;
use crate::support::printable::{self, counted, grouped};

#[derive(Default)]
pub struct Search {
    pub list: Option<PathList>,
    pub selection: Selection,
}

/// What a search found.
pub struct Found {
    /// In natural order.
    pub inputs: Vec<Input>,
    pub skipped: Vec<Skipped>,
    /// The CSV files that were skipped or lie beside the inputs. One may be a dataset's manifest.
    pub tables: Vec<Input>,
    /// Warnings that are shown even with `--quiet`, in addition to [`Skipped::warnings`].
    pub warnings: Vec<String>,
    /// Whether a folder or an archive was searched.
    pub has_folder: bool,
}

impl Found {
    pub fn keep_shard(&mut self, shard: Shard) {
        let mut numbers = 1..;
        self.inputs.retain(|_| numbers.next().is_some_and(|number| shard.holds(number)));
    }
}

/// The message for a batch in which nothing turned out to be an input.
pub fn no_inputs(skipped: usize) -> String {
    let others = counted(grouped(skipped as u64), "other file");
    let hint = "; --include picks other names, as in --include '*.dat' or --include '*.zip'";
    format!(
        "no inputs found: expected puzzles in files that end in .in or .txt ({others} skipped){}",
        if skipped > 0 { hint } else { "" }
    )
}

impl Search {
    /// `-` means standard input, as does no path at all without a list. Fails if a path does not
    /// exist, or if nothing is found.
    pub fn find(mut self, arguments: &[PathBuf]) -> Result<Found> {
        self.refuse_two_uses_of_standard_input(arguments)?;
        let list = self.list.take();
        let mut found = self.gather(arguments, list.as_ref())?;
        found.warnings.extend(self.unmatched_patterns(found.has_folder)?);
        Ok(found)
    }

    /// The inputs of each argument, and then those of the list, each with the name that it had.
    pub fn find_separately(mut self, arguments: &[PathBuf]) -> Result<Vec<(String, Found)>> {
        self.refuse_two_uses_of_standard_input(arguments)?;
        let mut all = Vec::new();
        for path in arguments {
            all.push((printable::path(path), self.gather(std::slice::from_ref(path), None)?));
        }
        if let Some(list) = self.list.take() {
            all.push((list.name(), self.gather(&[], Some(&list))?));
        }
        let warnings = self.unmatched_patterns(all.iter().any(|(_, found)| found.has_folder))?;
        all.iter_mut().take(1).for_each(|(_, first)| first.warnings.extend(warnings.clone()));
        Ok(all)
    }

    fn gather(&mut self, arguments: &[PathBuf], list: Option<&PathList>) -> Result<Found> {
        let typed = arguments.iter().filter(|path| !is_dash(path));
        let mut paths: Vec<Vec<u8>> = typed.map(|path| path_bytes::of(path).into()).collect();
        let typed = paths.len();
        let listed = list.map(PathList::read).transpose()?.unwrap_or_default();
        let (lines, listed): (Vec<usize>, Vec<Vec<u8>>) = listed.into_iter().unzip();
        let has_no_path = arguments.is_empty() && listed.is_empty();
        ensure!(!has_no_path || list.is_none(), "no inputs found: --files-from lists none");
        paths.extend(listed);
        paths.iter_mut().for_each(|path| path_bytes::use_main_separator(path));

        let mut walk = Walk::default();
        walk.selection = std::mem::take(&mut self.selection);
        walk.add_named(&paths).map_err(|index| {
            let missing = anyhow!("{}: no such file or folder", path_bytes::shown(&paths[index]));
            match list.zip(index.checked_sub(typed)) {
                Some((list, index)) => missing.context(format!("{}:{}", list.name(), lines[index])),
                None => missing,
            }
        })?;
        pairing::pair(&mut walk);
        self.selection = walk.selection;

        let mut inputs = walk.faults;
        let dashes = if has_no_path { 1 } else { arguments.len() - typed };
        inputs.extend(vec![Input::new(Vec::new(), Content::StandardInput, false); dashes]);
        inputs.reserve(walk.files.len());
        let mut skipped = Vec::new();
        let mut tables = Vec::new();
        for File { input, role, .. } in walk.files {
            if input.path.ends_with(b".csv") && !input.is_stream() {
                tables.push(input.clone());
            }
            match role {
                Role::Input => inputs.push(input),
                Role::Skipped(reason) => skipped.push(Skipped { path: input.name(), reason }),
                Role::Answers | Role::Nearby => {}
            }
        }
        natural::sort(&mut inputs, |input| &input.path);
        Skipped::sort(&mut skipped);
        ensure!(!inputs.is_empty(), self.nothing_found(&skipped));
        Ok(Found {
            inputs,
            skipped,
            tables,
            warnings: walk.warnings,
            has_folder: walk.has_searched,
        })
    }

    fn refuse_two_uses_of_standard_input(&self, arguments: &[PathBuf]) -> Result<()> {
        let is_the_list = self.list.as_ref().is_some_and(|list| is_dash(&list.file));
        ensure!(
            !is_the_list || !arguments.iter().any(|path| is_dash(path)),
            "standard input cannot be both an input and the list for --files-from"
        );
        Ok(())
    }

    /// A warning for each pattern that matched nothing. It fails if there are patterns but no
    /// folder or archive to apply them to.
    fn unmatched_patterns(&self, has_folder: bool) -> Result<Vec<String>> {
        ensure!(
            has_folder || !self.selection.has_patterns(),
            "--include and --exclude choose among the files of a folder or an archive, and none \
             was given"
        );
        Ok(self.selection.unmatched().collect())
    }

    fn nothing_found(&self, skipped: &[Skipped]) -> String {
        if let [Skipped { path, reason: reason @ Reason::OwnOutput }] = skipped {
            format!("no inputs found: {path} is {reason}")
        } else if self.selection.has_patterns() {
            let skipped = counted(grouped(skipped.len() as u64), "file");
            let unmatched: String =
                self.selection.unmatched().map(|line| format!("; {line}")).collect();
            format!(
                "no inputs found: --include and --exclude leave none ({skipped} skipped){unmatched}"
            )
        } else {
            no_inputs(skipped.len())
        }
    }
}

/// All the files in a folder or an archive, inputs or not, by their paths from its top. Hidden
/// names, pipes and devices are left out.
pub struct EveryFile {
    pub files: Vec<(PathBuf, Input)>,
    pub folders: Vec<PathBuf>,
    /// The folders and archives that could not be listed, and why. The top's own path is empty.
    pub faults: Vec<(PathBuf, String)>,
}

impl EveryFile {
    /// Gives nothing if `top` is neither a folder nor named as an archive.
    pub fn under(top: &Path) -> Option<Self> {
        let mut path = path_bytes::of(top).to_vec();
        path_bytes::use_main_separator(&mut path);
        if !top.is_dir() {
            ArchiveKind::of(&path)?;
        }
        let prefix = path_bytes::prefix_of(&path);
        let mut walk = Walk::default();
        walk.selection.refuses_nested_archives = false;
        walk.add_named(&[path]).ok()?;

        let from_top = |path: &[u8]| {
            PathBuf::from(printable::escaped(path.strip_prefix(&*prefix).unwrap_or_default()))
        };
        let is_file = |file: &File| {
            matches!(file.role, Role::Input | Role::Skipped(Reason::OtherName | Reason::Archive))
        };
        let files = walk.files.into_iter().filter(is_file);
        let fault = |input: &Input| Some((from_top(&input.path), input.open().err()?.to_string()));
        let mut found = Self {
            files: files.map(|file| (from_top(&file.input.path), file.input)).collect(),
            folders: walk.folders.iter().map(|folder| from_top(&folder.prefix)).collect(),
            faults: walk.faults.iter().filter_map(fault).collect(),
        };
        found.folders.sort();
        found.faults.sort();
        Some(found)
    }
}
