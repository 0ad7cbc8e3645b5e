//! What `shark bench` measures on: each combination of the flags' lists, or the user's files.

use anyhow::{Result, ensure};

use super::Bench;
use crate::batch::discover;
use crate::bench::{Batch, Subject, default_headers};
use crate::cli::console;
use crate::generate::RangeList;
use crate::puzzle::{Kernel, Puzzle, PuzzleKind, Workspace};
use crate::support::printable;
use crate::text::{self, Document};

/// The kernel that gives the right answers. The reference would crowd a profile.
fn oracle(bench: &Bench) -> Kernel {
    if bench.profile.is_some() { Kernel::Scalar } else { Kernel::Reference }
}

pub fn generated(bench: &Bench, batch: Batch, most_threads: usize) -> Result<Vec<Subject>> {
    let options = &bench.recipe;
    let shapes: Vec<Option<&str>> =
        options.shape.as_ref().map_or(vec![None], |shapes| shapes.split(',').map(Some).collect());
    let mut recipes = Vec::new();
    for kind in options.kinds(bench.puzzle)? {
        let defaults = default_headers(kind);
        let items = |place: usize| -> Vec<Option<RangeList>> {
            let all = defaults.get(place).copied().unwrap_or_default();
            let wanted =
                if bench.profile.is_some() { &all[all.len().saturating_sub(1)..] } else { all };
            match options.choices()[place] {
                Some(choice) => choice.items().into_iter().map(Some).collect(),
                None if wanted.is_empty() => vec![None],
                None => wanted.iter().map(|&value| Some((value..=value).into())).collect(),
            }
        };
        for &shape in &shapes {
            for size in items(0) {
                for count in items(1) {
                    for steps in items(2) {
                        recipes.push(options.recipe_with(
                            kind,
                            [&size, &count, &steps].map(Option::as_ref),
                            shape,
                        )?);
                    }
                }
            }
        }
    }
    let mut subjects: Vec<Subject> = Vec::new();
    for recipe in recipes {
        let subject = Subject::generated(recipe, batch, most_threads, oracle(bench))?;
        // The cap on `M` can make two combinations the same.
        if !subjects.iter().any(|other| {
            (other.kind, &other.shape, &other.dimensions)
                == (subject.kind, &subject.shape, &subject.dimensions)
        }) {
            subjects.push(subject);
        }
    }
    Ok(subjects)
}

/// A subject for each path and each kind of puzzle under it, and whether any file was faulty.
pub fn from_files(bench: &Bench) -> Result<(Vec<Subject>, bool)> {
    let (paths, only) = (&bench.inputs, bench.puzzle);
    let (mut subjects, mut has_faults) = (Vec::new(), false);
    let mut complain = |message: String| {
        has_faults = true;
        console::note(message);
    };
    for path in paths {
        let mut puzzles: Vec<(Puzzle, Vec<u8>)> = Vec::new();
        for input in discover::find(std::slice::from_ref(path))?.inputs {
            let text = match input.open().and_then(text::read_limited) {
                Ok(text) => text,
                Err(error) => {
                    complain(format!("{}: {error}", input.name()));
                    continue;
                }
            };
            let Document { mut entries, fault, holds_no_puzzle } =
                text::read_forgiving(&text, None, &mut Workspace::default());
            if fault.is_none() && entries.len() == 1 {
                puzzles.push((entries.remove(0).puzzle, text));
            }
            // Puzzles that share a file are parsed from their official text instead.
            puzzles.extend(entries.into_iter().map(|entry| {
                let text = entry.puzzle.text().into_bytes();
                (entry.puzzle, text)
            }));
            if let Some(fault) = fault.filter(|_| !(holds_no_puzzle && input.may_be_other_text())) {
                complain(fault.in_file(&input.name()));
            }
        }
        for &kind in PuzzleKind::ALL.iter().filter(|&&kind| only.is_none_or(|only| only == kind)) {
            let of_kind: Vec<_> =
                puzzles.extract_if(.., |(puzzle, _)| puzzle.kind() == kind).collect();
            if !of_kind.is_empty() {
                subjects.push(Subject::from_files(
                    kind,
                    printable::path(path),
                    of_kind,
                    oracle(bench),
                ));
            }
        }
    }
    ensure!(
        !subjects.is_empty(),
        "no inputs found: --inputs holds no {} to measure on",
        only.map_or("puzzle", PuzzleKind::name)
    );
    Ok((subjects, has_faults))
}
