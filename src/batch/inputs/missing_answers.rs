//! `--write-answers`: gives an answer file to each input that has none.

use std::collections::HashSet;
use std::fmt::Write;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;

use super::answer_names::{INPUT_EXTENSIONS, has_input_extension};
use super::content::Content;
use super::input::Input;
use super::natural;
use super::path_bytes::{self, split_extension, without_gzip};
use crate::support::locking::lock;
use crate::support::printable::{counted, grouped};
use crate::support::staged;

/// Why an input that lacks an answer file gets none.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Obstacle {
    InArchive,
    SharedName,
    NoPlace,
}

impl Obstacle {
    fn explanation(self) -> &'static str {
        match self {
            Self::InArchive => "an archive is never changed",
            Self::SharedName => "another input differs only in its extension, and would share it",
            Self::NoPlace => "answers are kept only beside a file that ends in .in or .txt",
        }
    }
}

/// May be used from several threads at once.
pub struct AnswerWriter {
    /// The answer files that two of the batch's inputs would both be given.
    contested: HashSet<Vec<u8>>,
    written: AtomicU64,
    passed_over: Mutex<Vec<(Obstacle, String)>>,
}

impl AnswerWriter {
    /// `inputs` are those of the whole job, also of its other shards.
    pub fn new(inputs: &[Input]) -> Self {
        let mut paths: Vec<&[u8]> = inputs.iter().map(|input| &input.path[..]).collect();
        // A file that is named twice is still one input.
        paths.dedup();
        let mut seen = HashSet::new();
        let targets = paths.into_iter().map(answer_path);
        let contested = targets.filter(|target| !seen.insert(target.clone())).collect();
        Self { contested, written: AtomicU64::new(0), passed_over: Mutex::default() }
    }

    /// Fails now if the answers to `inputs` could not be written later.
    pub fn try_folders(&self, inputs: &[Input]) -> Result<()> {
        let lacking = inputs.iter().filter(|input| input.answer_files().is_empty());
        let mut targets: Vec<PathBuf> = lacking
            .filter_map(|input| self.target(input).ok())
            .filter(|target| target.symlink_metadata().is_err())
            .collect();
        targets.dedup_by(|a, b| a.parent() == b.parent());
        targets.iter().try_for_each(|target| staged::try_writing(target))
    }

    /// Writes `answers`, those of every puzzle in `input`, unless it has an answer file.
    pub fn write(&self, input: &Input, answers: &[u64]) -> Result<()> {
        if answers.is_empty() || !input.answer_files().is_empty() {
            return Ok(());
        }
        match self.target(input) {
            Ok(target) => {
                let mut text = String::new();
                answers.iter().try_for_each(|answer| writeln!(text, "{answer}"))?;
                let has_written = staged::write_missing_file(&target, text.as_bytes())?;
                self.written.fetch_add(has_written.into(), Relaxed);
            }
            Err(obstacle) => lock(&self.passed_over).push((obstacle, input.name())),
        }
        Ok(())
    }

    pub fn written(&self) -> u64 {
        self.written.load(Relaxed)
    }

    /// A line for each reason that left inputs without an answer file.
    pub fn warnings(&self) -> Vec<String> {
        let mut passed_over = lock(&self.passed_over);
        passed_over
            .sort_by_cached_key(|(obstacle, name)| (*obstacle, natural::key(name.as_bytes())));
        let warning = |group: &[(Obstacle, String)]| {
            let (obstacle, first) = &group[0];
            let others = match group.len() as u64 - 1 {
                0 => String::new(),
                others => format!(" and {}", counted(grouped(others), "other input")),
            };
            format!("no answer file for {first}{others}: {}", obstacle.explanation())
        };
        passed_over.chunk_by(|a, b| a.0 == b.0).map(warning).collect()
    }

    fn target(&self, input: &Input) -> Result<PathBuf, Obstacle> {
        if matches!(input.content, Content::Member(_)) {
            return Err(Obstacle::InArchive);
        }
        if !input.was_found && !has_input_extension(without_gzip(&input.path)) {
            return Err(Obstacle::NoPlace);
        }
        let target = answer_path(&input.path);
        if self.contested.contains(&target) || has_namesake(input) {
            return Err(Obstacle::SharedName);
        }
        path_bytes::to_path(&target).map(PathBuf::from).map_err(|_| Obstacle::NoPlace)
    }
}

fn answer_path(input: &[u8]) -> Vec<u8> {
    let (folder, name) = path_bytes::split_folder(input);
    let (stem, _) = split_extension(without_gzip(name));
    [folder, stem, b".ans"].concat()
}

/// Whether `a.txt` lies beside `a.in`, even if only one is in this batch: a later batch would
/// compare both with `a.ans`.
fn has_namesake(input: &Input) -> bool {
    let Some(neighbours) = &input.neighbours else { return false };
    let (stem, extension) = split_extension(without_gzip(input.file_name()));
    INPUT_EXTENSIONS
        .map(str::as_bytes)
        .into_iter()
        .filter(|other| !other.eq_ignore_ascii_case(extension))
        .any(|other| super::neighbours::find_file(neighbours.folder(), stem, other).is_some())
}
