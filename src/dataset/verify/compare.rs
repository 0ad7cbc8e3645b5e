//! Holds one case's files and row to the case as it was made again.

use std::io;
use std::path::Path;

use super::listed::{ListedCase, folder_of};
use super::tree::Tree;
use crate::dataset::files::answer_text;
use crate::dataset::manifest::{ManifestRow, SolvedCase};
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
        let of_row = compare_row(case, puzzle, answer)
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
            match error.kind() {
                io::ErrorKind::NotFound => "missing".into(),
                _ => format!("cannot be read: {error}"),
            }
        }
    };
    Some(format!("{}: {cause}", tree.shown(path)))
}

fn compare_row(case: &ListedCase, puzzle: &Puzzle, answer: u64) -> Option<String> {
    let row = &case.row;
    let solved =
        SolvedCase { group: &row.group, origin: &case.origin, number: case.number, puzzle, answer };
    let right = ManifestRow::of(&solved, row.layout);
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
    ];
    let (column, _) = columns.into_iter().find(|&(_, agrees)| !agrees)?;
    Some(format!("changed: the {column} of {} is not what its command makes", row.case))
}
