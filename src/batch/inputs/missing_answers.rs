//! `--write-answers`: gives an answer file to each input that has none.

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::content::Content;
use super::input::Input;
use super::path_bytes::{
    self, INPUT_EXTENSIONS, has_input_extension, split_extension, split_folder, without_gzip,
};
use crate::support::output::write_missing_file;
use crate::support::printable::{counted, grouped};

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

pub struct AnswerWriter {
    /// The answer files that two of the batch's inputs would both be given.
    contested: HashSet<Vec<u8>>,
    /// The answers collected so far for the current input. `None` if it will get no file.
    text: Option<Vec<u8>>,
    pub written: u64,
    passed_over: Vec<(Obstacle, String)>,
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
        Self { contested, text: Some(Vec::new()), written: 0, passed_over: Vec::new() }
    }

    /// Fails now if the answers to `inputs` could not be written later.
    pub fn try_folders(&self, inputs: &[Input]) -> Result<()> {
        let lacking = inputs.iter().filter(|input| input.answer_files.is_empty());
        let mut tried = HashSet::new();
        for input in lacking {
            let folder = split_folder(&input.path).0;
            if !tried.contains(folder)
                && let Ok(target) = self.target(input)
                && target.symlink_metadata().is_err()
            {
                write_missing_file(&target, None)?;
                tried.insert(folder);
            }
        }
        Ok(())
    }

    /// Takes the rows of a batch in order. After an input's last row it writes the answer file,
    /// unless the input already has one or some row has no answer.
    pub fn add_row(&mut self, input: &Input, answer: Option<u64>, is_last: bool) -> Result<()> {
        match self.text.as_mut().zip(answer).filter(|_| input.answer_files.is_empty()) {
            Some((text, answer)) => writeln!(text, "{answer}")?,
            None => self.text = None,
        }
        let Some(text) = is_last.then(|| self.text.replace(Vec::new())).flatten() else {
            return Ok(());
        };
        match self.target(input) {
            Ok(target) => self.written += u64::from(write_missing_file(&target, Some(&text))?),
            Err(obstacle) => self.passed_over.push((obstacle, input.name())),
        }
        Ok(())
    }

    /// A line for each reason that left inputs without an answer file.
    pub fn warnings(&mut self) -> Vec<String> {
        self.passed_over.sort_by_key(|(obstacle, _)| *obstacle);
        let warning = |group: &[(Obstacle, String)]| {
            let (obstacle, first) = &group[0];
            let others = match group.len() as u64 - 1 {
                0 => String::new(),
                others => format!(" and {}", counted(grouped(others), "other input")),
            };
            format!("no answer file for {first}{others}: {}", obstacle.explanation())
        };
        self.passed_over.chunk_by(|a, b| a.0 == b.0).map(warning).collect()
    }

    fn target(&self, input: &Input) -> Result<PathBuf, Obstacle> {
        if matches!(input.content, Content::Member(_)) {
            return Err(Obstacle::InArchive);
        }
        if !input.was_found && !has_input_extension(without_gzip(&input.path)) {
            return Err(Obstacle::NoPlace);
        }
        let target = answer_path(&input.path);
        if self.contested.contains(&target) || shares_its_stem(input) {
            return Err(Obstacle::SharedName);
        }
        path_bytes::to_path(&target).map(PathBuf::from).map_err(|_| Obstacle::NoPlace)
    }
}

fn answer_path(input: &[u8]) -> Vec<u8> {
    let (folder, name) = split_folder(input);
    let (stem, _) = split_extension(without_gzip(name));
    [folder, stem, b".ans"].concat()
}

/// Whether `a.txt` lies beside `a.in`, even if only one is in this batch: a later batch would
/// compare both with `a.ans`.
fn shares_its_stem(input: &Input) -> bool {
    let (stem, extension) = split_extension(without_gzip(&input.path));
    let others =
        INPUT_EXTENSIONS.iter().filter(|other| !extension.eq_ignore_ascii_case(other.as_bytes()));
    let mut spellings =
        others.flat_map(|&other| [other.into(), other.to_uppercase(), format!("{other}.gz")]);
    spellings.any(|ending| {
        path_bytes::to_path(&[stem, ending.as_bytes()].concat()).is_ok_and(|path| path.is_file())
    })
}
