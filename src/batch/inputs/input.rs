//! One thing to read puzzles or answers from: a file, an archive's member, or standard input.

use std::io::{self, Read};
use std::path::Path;

use super::content::Content;
use super::path_bytes::{self, ends_with_any, without_gzip};
use super::skipped::{Reason, Skipped};
use crate::text;

#[derive(Clone)]
pub struct Input {
    /// Empty for standard input, which therefore sorts first.
    pub(super) path: Vec<u8>,
    pub(super) content: Content,
    /// Whether it was found in a folder or an archive, and not named by the user.
    pub(super) was_found: bool,
    /// Whether no other input shares its answer files.
    pub(super) has_own_answers: bool,
    pub answer_files: Vec<Input>,
}

impl Input {
    pub(super) fn new(path: Vec<u8>, content: Content, was_found: bool) -> Self {
        Self { path, content, was_found, has_own_answers: true, answer_files: Vec::new() }
    }

    pub fn is_standard(&self) -> bool {
        matches!(self.content, Content::StandardInput)
    }

    /// Whether it may never end, as a pipe or a keyboard.
    pub fn is_stream(&self) -> bool {
        matches!(self.content, Content::StandardInput | Content::Stream)
    }

    pub fn was_named(&self) -> bool {
        !self.was_found
    }

    /// As reports and messages show it: safe for a terminal and a spreadsheet.
    pub fn name(&self) -> String {
        if self.is_standard() { "stdin".into() } else { path_bytes::shown(&self.path) }
    }

    /// Its bytes, expanded if they are compressed. Inputs may be opened in any order, on any thread.
    pub fn open(&self) -> io::Result<Box<dyn Read + Send>> {
        self.content.open(&self.path, false)
    }

    /// The same, but a pipe says when its writer pauses, so that answers need not wait for it.
    pub fn open_pausing(&self) -> io::Result<Box<dyn Read + Send>> {
        self.content.open(&self.path, true)
    }

    /// The length of the file or the member, unless it is a pipe or cannot be read.
    pub fn stored_length(&self) -> Option<u64> {
        match &self.content {
            Content::Member(member) => Some(member.length),
            Content::File | Content::LinkedFile => Some(self.path()?.metadata().ok()?.len()),
            _ => None,
        }
    }

    /// How many bytes [`Self::open`] gives, if that is known.
    pub fn length(&self) -> Option<u64> {
        self.stored_length().filter(|_| !path_bytes::is_gzip(&self.path))
    }

    /// Its path, unless it is standard input or inside an archive.
    pub fn path(&self) -> Option<&Path> {
        match self.content {
            Content::StandardInput | Content::Member(_) => None,
            _ => path_bytes::to_path(&self.path).ok(),
        }
    }

    /// Whether it is prose, such as a `README.txt`, and should be skipped. This reads the file
    /// again, so it is asked only of an input that gave no puzzle.
    pub fn is_other_text(&self) -> bool {
        let may_be = self.was_found && ends_with_any(without_gzip(&self.path), &[".txt"]);
        may_be && self.open().and_then(text::is_other_text).unwrap_or(false)
    }

    /// The files that are skipped if it [is other text](Self::is_other_text).
    pub fn as_skipped(&self) -> impl Iterator<Item = Skipped> {
        let answer_files = self.answer_files.iter().filter(|_| self.has_own_answers);
        let answers = answer_files.map(|file| (file, Reason::AnswersToNothing));
        let all = [(self, Reason::NoPuzzle)].into_iter().chain(answers);
        all.map(|(file, reason)| Skipped { path: file.name(), reason })
    }
}
