//! The files of a folder or an archive that are neither inputs nor their answers.

use itertools::Itertools;

use super::natural;
use super::path_bytes::{has_answer_extension, without_gzip};
use crate::support::printable::{counted, grouped};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Reason {
    #[error("hidden")]
    Hidden,
    #[error("excluded by --exclude")]
    Excluded,
    #[error("does not end in .in or .txt")]
    OtherName,
    #[error("does not match --include")]
    NotIncluded,
    #[error("an archive, which is read only if it is named or included")]
    Archive,
    #[error("a pipe or a device")]
    NotAFile,
    #[error("a link to a folder above it")]
    LinkBack,
    #[error("a later member of the archive has the same name")]
    Replaced,
    #[error("this command's own standard output")]
    OwnOutput,
    #[error("holds no puzzle")]
    NoPuzzle,
    #[error("an answer file that belongs to no input")]
    AnswersToNothing,
    #[error("an answer file whose input is left out")]
    AnswersToLeftOut,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Skipped {
    /// As reports show it.
    pub path: String,
    pub reason: Reason,
}

impl Skipped {
    /// Whether a user might have expected it to be read.
    pub fn is_notable(&self) -> bool {
        matches!(self.reason, Reason::NoPuzzle | Reason::Archive)
    }

    /// Sorts by the shown path alone, so that `merge` can put its rows in the same order.
    pub fn sort(all: &mut Vec<Self>) {
        natural::sort(all, |file| file.path.as_bytes());
        all.dedup();
    }

    /// Warnings about answer files that will not be compared. Those that `--include` or `--exclude`
    /// left out share one line.
    pub fn warnings(all: &[Self]) -> Vec<String> {
        const MOST_NAMED: usize = 10;
        let mut warnings = Vec::new();
        let mut left_out = Vec::new();
        for Self { path, reason } in all {
            let is_answers = has_answer_extension(without_gzip(path.as_bytes()));
            match reason {
                Reason::AnswersToLeftOut => left_out.push(path),
                Reason::Excluded if is_answers => left_out.push(path),
                Reason::NotAFile if !is_answers => {}
                Reason::AnswersToNothing | Reason::NotAFile => {
                    warnings.push(format!("{path} is not compared: it is {reason}"));
                }
                _ => {}
            }
        }
        if !left_out.is_empty() {
            warnings.push(format!(
                "{} left out, or with an input that is, and so not compared: {}{}",
                counted(grouped(left_out.len() as u64), "answer file"),
                left_out.iter().take(MOST_NAMED).join(", "),
                if left_out.len() > MOST_NAMED { ", …" } else { "" },
            ));
        }
        warnings
    }
}
