//! Pairs inputs with their answer files.
//!
//! The answers to `in/case_in.txt` are in a file that differs from it in the extension (`.ans` or
//! `.out`), in a word of its name (`case_out`), in a word of its folder's name (`out/`), or in
//! several of these. Where that would fit two inputs, the file goes to the one most like it.

use std::iter::once;
use std::sync::Arc;

use super::answer_names::{
    ANSWER_EXTENSIONS, INPUT_EXTENSIONS, answer_names, has_answer_extension, input_names,
};
use super::content::{Content, is_absent};
use super::folder::{Folder, Folders, prefix_of};
use super::path_bytes::{split_extension, split_folder, without_gzip};

/// A file's path and content.
pub type FoundFile = (Vec<u8>, Content);

/// The folders that may hold answers to the inputs of one folder, which is the first of them.
pub struct Neighbours(Vec<AnswerFolder>);

struct AnswerFolder {
    folder: Arc<Folder>,
    /// Other folders whose inputs it may answer, as `out/` does those of `in/`.
    input_folders: Vec<Arc<Folder>>,
}

impl Neighbours {
    pub fn of(folder: Arc<Folder>, folders: &mut Folders) -> Self {
        let others = renamed_folders(&folder, answer_names, folders);
        let with_inputs = |folder: Arc<Folder>| AnswerFolder {
            input_folders: renamed_folders(&folder, input_names, folders),
            folder,
        };
        Self(once(folder).chain(others).map(with_inputs).collect())
    }

    pub fn folder(&self) -> &Folder {
        &self.0[0].folder
    }

    /// Whether the folder's file `name` holds answers, and so is no input.
    pub fn is_answer_file(&self, name: &[u8]) -> bool {
        let (stem, extension) = split_extension(without_gzip(name));
        has_answer_extension(extension)
            || may_hold_answers(extension) && self.0[0].input_answered_by(stem, extension).is_some()
    }

    /// A quick test, by the last letters of `.ans`, `.out` and `.gz`.
    fn may_hold_answer_extensions(&self) -> bool {
        let holds_any = |place: &AnswerFolder| {
            b"sStTz".iter().any(|&last| place.folder.may_hold_a_name_ending_in(last))
        };
        self.0.iter().any(holds_any)
    }

    /// The answer files of the folder's file `name`.
    pub fn answer_files(&self, name: &[u8]) -> Vec<FoundFile> {
        let (stem, extension) = split_extension(without_gzip(name));
        if extension == b".in" && !self.may_hold_answer_extensions() {
            return Vec::new();
        }
        let other_stems = answer_names(stem);
        let own_folder = self.folder();
        let mut files = Vec::new();
        for place in &self.0 {
            for answer_stem in once(stem).chain(other_stems.iter().map(Vec::as_slice)) {
                let is_beside = place.folder.prefix == own_folder.prefix && answer_stem == stem;
                let same_extension =
                    (!is_beside && may_hold_answers(extension)).then_some(extension);
                let extensions = ANSWER_EXTENSIONS.map(str::as_bytes).into_iter();
                for answer_extension in extensions.chain(same_extension) {
                    let is_for_this_input = |_: &FoundFile| {
                        is_beside
                            || place
                                .input_answered_by(answer_stem, answer_extension)
                                .is_none_or(|input| input == own_folder.path_of(stem))
                    };
                    let file = find_file(&place.folder, answer_stem, answer_extension);
                    files.extend(file.filter(is_for_this_input));
                }
            }
        }
        files
    }
}

impl AnswerFolder {
    /// The input that is most like this folder's answer file, as a path without its extension.
    fn input_answered_by(&self, stem: &[u8], extension: &[u8]) -> Option<Vec<u8>> {
        let is_told_by_extension = has_answer_extension(extension);
        let holds_input = |folder: &Folder, stem: &[u8]| {
            let exists = |extension: &[u8]| find_file(folder, stem, extension).is_some();
            if is_told_by_extension {
                INPUT_EXTENSIONS.iter().any(|extension| exists(extension.as_bytes()))
            } else {
                exists(extension)
            }
        };
        let other_stems = input_names(stem);
        let stems = once(stem).chain(other_stems.iter().map(Vec::as_slice));
        once(&self.folder)
            .chain(&self.input_folders)
            .flat_map(|folder| stems.clone().map(move |stem| (folder, stem)))
            // With the same folder, stem and extension, the file would be its own input.
            .skip(usize::from(!is_told_by_extension))
            .find(|(folder, stem)| holds_input(folder, stem))
            .map(|(folder, stem)| folder.path_of(stem))
    }
}

/// Whether a word in the name can make it an answer file. `ball_out.in` is an input all the same.
fn may_hold_answers(extension: &[u8]) -> bool {
    !extension.eq_ignore_ascii_case(b".in") && !has_answer_extension(extension)
}

/// Finds the file with its extension as given or in capitals, and with or without `.gz`.
pub fn find_file(folder: &Folder, stem: &[u8], extension: &[u8]) -> Option<FoundFile> {
    let spellings = [(false, ""), (true, ""), (false, ".gz")];
    spellings.into_iter().find_map(|(in_capitals, suffix)| {
        let spelled = |&byte: &u8| if in_capitals { byte.to_ascii_uppercase() } else { byte };
        let ending = extension.iter().map(spelled).chain(suffix.bytes());
        if ending.clone().next_back().is_some_and(|last| !folder.may_hold_a_name_ending_in(last)) {
            return None;
        }
        let length = folder.prefix.len() + stem.len() + extension.len() + suffix.len();
        let mut path = Vec::with_capacity(length);
        path.extend(&folder.prefix);
        path.extend(stem);
        path.extend(ending);
        let content = folder.find(&path[folder.prefix.len()..]).filter(Content::is_file)?;
        Some((path, content))
    })
}

/// The folders beside `folder` with the names that `rename` makes of its name.
fn renamed_folders(
    folder: &Folder,
    rename: fn(&[u8]) -> Vec<Vec<u8>>,
    folders: &mut Folders,
) -> Vec<Arc<Folder>> {
    let Some((_separator, path)) = folder.prefix.split_last() else { return Vec::new() };
    let (above, name) = split_folder(path);
    let open = |name: Vec<u8>| {
        let prefix = prefix_of(&[above, &name].concat());
        match folder.is_listed().then(|| folders.list(&prefix)) {
            Some(Ok(listed)) => Some(listed),
            Some(Err(error)) if is_absent(&error) => None,
            // A folder that cannot be listed may still let its files be opened.
            _ => Some(Folder::unlisted(&prefix)),
        }
    };
    rename(name).into_iter().filter_map(open).collect()
}
