//! Compares one case's files and manifest row with the case as generated again.

use std::io::{self, Read};
use std::path::Path;

use super::listed::{ListedCase, folder_of};
use super::tree::Tree;
use crate::dataset::files::answer_text;
use crate::dataset::manifest::ManifestRow;
use crate::dataset::origin::checksum_of;
use crate::puzzle::Puzzle;
use crate::support::printable;
use crate::text;

/// This much of a file is read past its right length, to tell what it holds instead.
const EXTRA_BYTES: usize = 64;

/// One thread's buffers.
#[derive(Default)]
pub struct Comparer {
    expected: Vec<u8>,
    found: Vec<u8>,
}

impl Comparer {
    /// A line for each thing that is wrong with the case.
    pub fn problems(
        &mut self,
        tree: &Tree,
        manifest: &Path,
        case: &ListedCase,
        puzzle: &Puzzle,
        answer: u64,
    ) -> Vec<String> {
        let [input_path, answer_path] = case.row.paths().map(|path| folder_of(manifest).join(path));
        self.expected.clear();
        text::write(puzzle, &mut self.expected);
        let of_input = compare_file(tree, &input_path, &self.expected, &mut self.found);
        let of_answer = self.compare_answer(tree, &answer_path, answer);
        let of_row = compare_row(case, puzzle, answer, checksum_of(&self.expected))
            .map(|cause| format!("{}:{}: {cause}", tree.shown(manifest), case.line));
        [of_input, of_answer, of_row].into_iter().flatten().collect()
    }

    fn compare_answer(&mut self, tree: &Tree, path: &Path, answer: u64) -> Option<String> {
        let problem = compare_file(tree, path, answer_text(answer).as_bytes(), &mut self.found)?;
        let stored = self.found.trim_ascii();
        if stored.is_empty() || stored == answer.to_string().as_bytes() {
            return Some(problem);
        }
        let stored = printable::excerpt(stored);
        Some(format!("{}: wrong answer: it holds {stored}, expected {answer}", tree.shown(path)))
    }
}

/// The puzzle of a row that has a checksum in place of a command, or what is wrong with its file.
pub fn read_listed(tree: &Tree, manifest: &Path, row: &ManifestRow) -> Result<Puzzle, String> {
    /// More than the largest puzzle's text.
    const MOST_BYTES: u64 = 300 << 20;
    let path = folder_of(manifest).join(&row.paths()[0]);
    let mut text = Vec::new();
    let cause =
        match tree.open_file(&path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut text)) {
            Err(error) => unreadable(&error),
            Ok(_) if row.checksum != Some(checksum_of(&text)) => {
                let hint = if text.contains(&b'\r') { ", and its lines end in CR" } else { "" };
                format!("changed: it does not match its checksum{hint}")
            }
            Ok(_) => match crate::api::parse(&text) {
                Ok(puzzle) => return Ok(puzzle),
                Err(fault) => format!("changed: {fault}"),
            },
        };
    Err(format!("{}: {cause}", tree.shown(&path)))
}

fn unreadable(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "missing".into(),
        _ => format!("cannot be read: {error}"),
    }
}

/// Says how the file differs from `expected`, if it does. `found` is left holding what was read.
pub fn compare_file(
    tree: &Tree,
    path: &Path,
    expected: &[u8],
    found: &mut Vec<u8>,
) -> Option<String> {
    let cause = match tree.read_start(path, expected.len() + EXTRA_BYTES, found) {
        Ok(()) if found == expected => return None,
        Ok(()) => {
            let same = found.iter().zip(expected).take_while(|(a, b)| a == b).count();
            let line = 1 + expected[..same].iter().filter(|&&byte| byte == b'\n').count();
            let hint = if found.get(same) == Some(&b'\r') { ", which ends in CR" } else { "" };
            format!("changed: it first differs on line {line}{hint}")
        }
        Err(error) => {
            found.clear();
            unreadable(&error)
        }
    };
    Some(format!("{}: {cause}", tree.shown(path)))
}

fn compare_row(case: &ListedCase, puzzle: &Puzzle, answer: u64, checksum: u32) -> Option<String> {
    let row = &case.row;
    let right = match &case.origin {
        Some((origin, number)) => ManifestRow::of(Some(origin), *number, puzzle, answer),
        None => ManifestRow::of(None, row.number, puzzle, answer),
    };
    if row.answer != answer {
        return Some(format!(
            "wrong answer: {} is listed with {}, expected {answer}",
            row.case, row.answer
        ));
    }
    // The command is not compared: it is what the case was made from.
    let columns = [
        ("puzzle", row.puzzle == right.puzzle),
        ("n", row.n == right.n),
        ("m", row.m == right.m),
        ("k", row.k == right.k),
        ("seed", row.seed == right.seed),
        ("number", row.number == right.number),
        ("shape", row.shape == right.shape),
        ("checksum", row.checksum.is_none_or(|listed| listed == checksum)),
    ];
    let (column, _) = columns.into_iter().find(|&(_, agrees)| !agrees)?;
    Some(format!("changed: the {column} of {} is not that of the case", row.case))
}
