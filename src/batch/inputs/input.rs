//! One thing to read puzzles or answers from: a file, an archive's member, or standard input.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::advice;
use super::answer_names::{answer_names, has_input_extension};
use super::content::Content;
use super::neighbours::Neighbours;
use super::path_bytes::{self, ends_with_any, split_folder, without_gzip};
use crate::text;

#[derive(Clone)]
pub struct Input {
    /// Empty for standard input, which therefore sorts first.
    pub(super) path: Vec<u8>,
    pub(super) content: Content,
    /// Where its answers may be, if it can have any.
    pub(super) neighbours: Option<Arc<Neighbours>>,
    /// Whether it was found in a folder or an archive, and not named by the user.
    pub(super) was_found: bool,
}

impl Input {
    /// An input that has no answer files.
    pub(super) fn alone(path: Vec<u8>, content: Content) -> Self {
        Self { path, content, neighbours: None, was_found: false }
    }

    pub fn standard() -> Self {
        Self::alone(Vec::new(), Content::StandardInput)
    }

    pub fn is_standard(&self) -> bool {
        matches!(self.content, Content::StandardInput)
    }

    /// As reports and messages show it: safe for a terminal and a spreadsheet.
    pub fn name(&self) -> String {
        if self.is_standard() { "stdin".into() } else { path_bytes::shown(&self.path) }
    }

    /// Its bytes, expanded if they are compressed. Inputs may be opened in any order, on any thread.
    pub fn open(&self) -> io::Result<Box<dyn Read + Send>> {
        self.content.open(&self.path)
    }

    /// How many bytes [`Self::open`] gives, if it is a plain file.
    pub fn length(&self) -> Option<u64> {
        let is_plain = matches!(self.content, Content::File | Content::LinkedFile)
            && !path_bytes::is_gzip(&self.path);
        Some(self.path().filter(|_| is_plain)?.metadata().ok()?.len())
    }

    /// Whether a read may have to wait for a writer, as at a pipe or a keyboard.
    pub fn may_wait(&self) -> bool {
        matches!(self.content, Content::StandardInput | Content::Stream)
    }

    /// Its path, unless it is standard input or inside an archive.
    pub fn path(&self) -> Option<&Path> {
        match self.content {
            Content::StandardInput | Content::Member(_) => None,
            _ => path_bytes::to_path(&self.path).ok(),
        }
    }

    /// The file that must not be overwritten while this is an input: itself, its archive, or
    /// whatever standard input is redirected from.
    pub fn path_on_disk(&self) -> &Path {
        match &self.content {
            Content::Member(member) => member.archive(),
            _ => self.path().unwrap_or(Path::new("/dev/stdin")),
        }
    }

    /// Whether to pass over it, as over a `README.txt`. This reads it, so it is asked only of an
    /// input that gave no puzzle.
    pub fn is_other_text(&self) -> bool {
        let may_be = self.was_found && ends_with_any(without_gzip(&self.path), &[".txt"]);
        may_be && self.open().and_then(text::is_other_text).unwrap_or(false)
    }

    /// `complaint`, about an input that gave no puzzle, with advice if the input is something else.
    pub fn with_advice(&self, complaint: String) -> String {
        let argument = if self.is_standard() { "-".into() } else { self.name() };
        match self.start().and_then(|start| advice::for_start(&start, &argument)) {
            Some(advice) => format!("{complaint}; {advice}"),
            None => complaint,
        }
    }

    /// Its first bytes, if they can be had again.
    fn start(&self) -> Option<Vec<u8>> {
        match self.content {
            Content::StandardInput => Some(advice::start_of_standard_input()),
            Content::File | Content::LinkedFile => {
                let mut start = Vec::new();
                self.open().ok()?.take(advice::START_BYTES as u64).read_to_end(&mut start).ok()?;
                Some(start)
            }
            _ => None,
        }
    }

    /// The files that exist and hold its stored answers.
    pub fn answer_files(&self) -> Vec<Input> {
        let Some(neighbours) = self.neighbours.as_ref().filter(|_| self.has_a_case_name()) else {
            return Vec::new();
        };
        let files = neighbours.answer_files(self.file_name());
        files.into_iter().map(|(path, content)| Self::alone(path, content)).collect()
    }

    pub(super) fn file_name(&self) -> &[u8] {
        split_folder(&self.path).1
    }

    /// A named file may be anything, and the `a.out` beside an `a.dat` need not be its answers.
    pub(super) fn has_a_case_name(&self) -> bool {
        let name = without_gzip(self.file_name());
        self.was_found || has_input_extension(name) || !answer_names(name).is_empty()
    }
}
