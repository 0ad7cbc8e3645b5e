//! Gives each answer file to its input.
//!
//! The answers to `in/case_in.txt` are in a file that differs from it in the extension (`.ans` or
//! `.out`), in a word of its name (`case_out`), in a word of a folder above it (`out/`), or in
//! several of these, and in any letter case. A file that fits two inputs goes to the likelier.

use std::borrow::Cow;
use std::collections::HashMap;
use std::iter::once;
use std::path::MAIN_SEPARATOR_STR;

use super::path_bytes::{
    self, has_answer_extension, has_input_extension, is_separator_byte, lower_case, prefix_of,
    split_extension, split_folder, without_gzip,
};
use super::skipped::Reason;
use super::swapped_words::{Swaps, TO_ANSWERS, TO_INPUTS};
use super::walk::{File, Role, Walk};

/// Settles the role of every answer file, and adds it to its inputs.
pub fn pair(walk: &mut Walk) {
    let input_folders = add_related_folders(walk);
    let owners = owners_of_answers(&walk.files, &input_folders);
    let files = &mut walk.files;
    // First take every answer file out of the inputs. Otherwise one answer file could be given to
    // another as its answers.
    for (answers, _) in &owners {
        let file = &mut files[*answers];
        if file.input.was_found && file.role != Role::Nearby {
            file.role = Role::Skipped(Reason::AnswersToNothing);
        }
    }
    for (answers, owners) in owners {
        let is_input = |owner: &&usize| files[**owner].role == Role::Input;
        let inputs: Vec<usize> = owners.iter().filter(is_input).copied().collect();
        let is_left_out = owners.iter().any(|&owner| {
            matches!(files[owner].role, Role::Skipped(Reason::Excluded | Reason::NotIncluded))
        });
        match &mut files[answers].role {
            role @ Role::Skipped(_) if !inputs.is_empty() => *role = Role::Answers,
            Role::Skipped(reason) if is_left_out => *reason = Reason::AnswersToLeftOut,
            _ => {}
        }
        for &input in &inputs {
            let answer_file = files[answers].input.clone();
            let input = &mut files[input].input;
            input.has_own_answers &= inputs.len() == 1;
            // One file may have been reached by two paths.
            if !input.answer_files.iter().any(|known| is_same_file(&known.path, &answer_file.path))
            {
                // Nearly every input has only one, and a first `push` would make room for four.
                input.answer_files.reserve_exact(1);
                input.answer_files.push(answer_file);
                input.answer_files.sort_by(|a, b| a.path.cmp(&b.path));
            }
        }
    }
}

fn is_same_file(first: &[u8], second: &[u8]) -> bool {
    let [(first_folder, first), (second_folder, second)] = [first, second].map(split_folder);
    first == second
        && path_bytes::real_prefix(first_folder) == path_bytes::real_prefix(second_folder)
}

/// Adds the folders whose names pair with those of the batch, such as `out/` for `in/` and the
/// reverse. Returns, for each folder, the folders whose inputs its files may answer, likeliest
/// first.
fn add_related_folders(walk: &mut Walk) -> Vec<Vec<usize>> {
    let mut subfolders = HashMap::new();
    let mut related = |walk: &mut Walk, folder: usize, swaps: &Swaps| {
        let mut found = Vec::new();
        for (above, name, below) in cuts_around_folders(walk, folder) {
            for swapped in swaps.names_for(&name) {
                let beside: &Vec<Vec<u8>> = subfolders.entry(above.clone()).or_insert_with(|| {
                    let listing = walk.list(&above).into_iter().flatten();
                    let folders = listing.filter(|(_, content)| content.is_folder());
                    let mut paths: Vec<Vec<u8>> = folders.map(|(path, _)| path).collect();
                    paths.sort();
                    paths
                });
                for path in beside {
                    if lower_case(split_folder(path).1) == lower_case(&swapped) {
                        let prefix = [&prefix_of(path), &below[..]].concat();
                        found.extend(walk.add_folder_nearby(&prefix));
                    }
                }
            }
        }
        found
    };
    let in_batch = 0..walk.folders.len();
    let answer_folders: Vec<_> =
        in_batch.map(|folder| related(walk, folder, &TO_ANSWERS)).collect();
    let all = 0..walk.folders.len();
    let mut input_folders: Vec<_> = all.map(|folder| related(walk, folder, &TO_INPUTS)).collect();
    // With symbolic links, swapping `out` back to `in` may lead to a different folder, so each pair
    // found in the forward direction is added too.
    for (folder, answer_folders) in answer_folders.into_iter().enumerate() {
        answer_folders.into_iter().for_each(|answers| input_folders[answers].push(folder));
    }
    input_folders.resize(walk.folders.len(), Vec::new());
    input_folders
}

/// Splits the folder's path around each of its components: `a/in/b/` gives (`a/`, `in`, `b/`) and
/// so on. It does so for the path as typed, and then for the real path, reached through `..`.
fn cuts_around_folders(walk: &Walk, folder: usize) -> Vec<(Vec<u8>, Vec<u8>, Vec<u8>)> {
    let cuts = |prefix: &[u8]| {
        let mut cuts = Vec::new();
        let mut end = prefix.len();
        while end > 0 {
            let (above, name) = split_folder(&prefix[..end - 1]);
            cuts.push((above.to_vec(), name.to_vec(), prefix[end..].to_vec()));
            end = above.len();
        }
        cuts
    };
    let folder = &walk.folders[folder];
    let is_here = matches!(folder.prefix[..], [b'.', last] if is_separator_byte(last));
    let mut upward = if is_here { Vec::new() } else { folder.prefix.clone() };
    let mut all = cuts(&folder.prefix);
    for (_, name, below) in cuts(&folder.real_prefix) {
        upward.extend(["..", MAIN_SEPARATOR_STR].concat().bytes());
        all.push((upward.clone(), name, below));
    }
    all
}

fn stem_and_extension(file: &File) -> (&[u8], &[u8]) {
    split_extension(without_gzip(split_folder(&file.input.path).1))
}

/// Each answer file's index, and those of the files that it answers, inputs or not.
fn owners_of_answers(files: &[File], input_folders: &[Vec<usize>]) -> Vec<(usize, Vec<usize>)> {
    let may_hold_answers = |(_, file): &(usize, &File)| {
        let (stem, extension) = stem_and_extension(file);
        let is_read = matches!(
            file.role,
            Role::Input | Role::Nearby | Role::Skipped(Reason::OtherName | Reason::NotIncluded)
        );
        let has_word =
            || !input_folders[file.folder].is_empty() || !TO_INPUTS.names_for(stem).is_empty();
        // A `.in` file is an input even if its name has a word for answers, as in `ball_out.in`.
        let is_input = extension.eq_ignore_ascii_case(b".in");
        is_read && !is_input && (has_answer_extension(extension) || has_word())
    };
    let candidates: Vec<(usize, &File)> =
        files.iter().enumerate().filter(may_hold_answers).collect();
    let mut by_stem = Stems { files, indexes: HashMap::with_capacity(candidates.len()) };
    for (index, file) in files.iter().enumerate().filter(|_| !candidates.is_empty()) {
        let (stem, extension) = stem_and_extension(file);
        if !has_answer_extension(extension) {
            by_stem.indexes.entry((file.folder, lower_case(stem))).or_default().push(index);
        }
    }
    let with_owners = |(index, file): (usize, &File)| {
        let owners = by_stem.owners_of(file, &input_folders[file.folder]);
        let is_answers = owners.is_some() || has_answer_extension(stem_and_extension(file).1);
        is_answers.then(|| (index, owners.unwrap_or_default()))
    };
    candidates.into_iter().filter_map(with_owners).collect()
}

struct Stems<'a> {
    files: &'a [File],
    /// By their folder, and their stem in lower case.
    indexes: HashMap<(usize, Cow<'a, [u8]>), Vec<usize>>,
}

impl Stems<'_> {
    fn owners_of(&self, answers: &File, input_folders: &[usize]) -> Option<Vec<usize>> {
        let (stem, extension) = stem_and_extension(answers);
        let with_stem = |folder: usize, other_stem: &[u8]| {
            if has_answer_extension(extension) {
                // The second is for `a.in.out`.
                let (inner_stem, inner_extension) = split_extension(other_stem);
                self.find(folder, other_stem, |file| may_own(file, extension))
                    .or_else(|| self.find(folder, inner_stem, of_extension(inner_extension)))
            } else {
                let is_itself = folder == answers.folder && other_stem == stem;
                self.find(folder, other_stem, of_extension(extension)).filter(|_| !is_itself)
            }
        };
        once(answers.folder).chain(input_folders.iter().copied()).find_map(|folder| {
            with_stem(folder, stem).or_else(|| {
                TO_INPUTS.names_for(stem).iter().find_map(|swapped| with_stem(folder, swapped))
            })
        })
    }

    /// The files with this stem that `fit`: those in just this letter case, or else in any.
    fn find(&self, folder: usize, stem: &[u8], fit: impl Fn(&File) -> bool) -> Option<Vec<usize>> {
        let indexes: &HashMap<(usize, Cow<'_, [u8]>), _> = &self.indexes;
        let mut found: Vec<usize> = indexes.get(&(folder, lower_case(stem)))?.clone();
        found.retain(|&index| fit(&self.files[index]));
        let is_exact = |index: &usize| stem_and_extension(&self.files[*index]).0 == stem;
        if found.iter().any(is_exact) {
            found.retain(is_exact);
        }
        (!found.is_empty()).then_some(found)
    }
}

/// Accepts a file with this extension if it is an input or is named like one. So `output.py` is not
/// taken for the answers to `input.py`.
fn of_extension(wanted: &[u8]) -> impl Fn(&File) -> bool {
    move |file| {
        let (_, extension) = stem_and_extension(file);
        let is_case = file.role == Role::Input || has_input_extension(extension);
        is_case && extension.eq_ignore_ascii_case(wanted)
    }
}

/// Whether `file` can be the input of a `.ans` or `.out` file with its stem. If the user named a
/// file with an unusual extension, such as `a.dat`, an `a.out` beside it is probably a compiled
/// program and is not paired.
fn may_own(file: &File, answer_extension: &[u8]) -> bool {
    let (stem, extension) = stem_and_extension(file);
    let is_case = file.input.was_found
        || answer_extension.eq_ignore_ascii_case(b".ans")
        || !TO_ANSWERS.names_for(stem).is_empty();
    has_input_extension(extension) || file.role == Role::Input && is_case
}
