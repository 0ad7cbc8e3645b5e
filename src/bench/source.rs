//! Where workloads come from: a recipe, or the user's own files.

use std::fs;
use std::rc::Rc;

use anyhow::Result;

use super::batch_size::{BatchSize, LEAST_FOOTPRINT};
use super::in_process::parse;
use super::workers::WorkerState;
use super::workload::{Oracle, Workload};
use crate::batch::{Files, Input, Loader, Source, Status};
use crate::generate::Recipe;
use crate::puzzle::{Puzzle, PuzzleKind};

/// Describes workloads without loading their puzzles, so a long list of these takes little memory.
pub struct WorkloadSource {
    pub puzzles: PuzzleSource,
    pub batch_size: BatchSize,
    /// The settings that vary between this run's sources, such as `("batch", 4)`.
    pub settings: Vec<(&'static str, u64)>,
}

#[derive(Clone)]
pub enum PuzzleSource {
    Recipe(Recipe),
    /// The puzzles of each of these kinds are a workload.
    Files {
        name: String,
        files: Rc<Files>,
        kinds: Vec<PuzzleKind>,
    },
}

impl WorkloadSource {
    pub fn most_workloads(&self) -> u64 {
        match &self.puzzles {
            PuzzleSource::Recipe(_) => 1,
            PuzzleSource::Files { kinds, .. } => kinds.len() as u64,
        }
    }

    /// Makes or reads its puzzles. Each fault in the user's files goes to `complain`.
    pub fn load(
        &self,
        most_threads: usize,
        oracle: Oracle,
        complain: impl FnMut(String),
    ) -> Result<Vec<Workload>> {
        let mut workloads = match &self.puzzles {
            PuzzleSource::Recipe(recipe) => {
                vec![Workload::generated(recipe, self.batch_size, most_threads, oracle)?]
            }
            PuzzleSource::Files { name, files, kinds } => {
                workloads_from_files(name, files, kinds, self.batch_size, oracle, complain)
            }
        };
        workloads
            .iter_mut()
            .for_each(|workload| workload.label.settings.clone_from(&self.settings));
        Ok(workloads)
    }
}

/// A workload named `path` for each of `kinds` that the files hold. Each fault goes to `complain`.
fn workloads_from_files(
    path: &str,
    files: &Files,
    kinds: &[PuzzleKind],
    batch_size: BatchSize,
    oracle: Oracle,
    mut complain: impl FnMut(String),
) -> Vec<Workload> {
    let mut puzzles: Vec<(Puzzle, Option<Vec<u8>>)> = Vec::new();
    let mut loader = Loader::default();
    let mut state = WorkerState::default();
    let mut footprint = 0;
    let mut is_cut_short = false;
    'reading: for (item, input) in (0..).zip(&files.inputs) {
        let first = puzzles.len();
        for case in files.unsolved(item, &mut loader) {
            is_cut_short = footprint > batch_size.room_for_files();
            if is_cut_short {
                break 'reading;
            }
            if case.status != Status::Ok {
                complain(case.complaint());
            }
            let Some(puzzle) = case.puzzle else { continue };
            footprint += puzzle.footprint().max(LEAST_FOOTPRINT);
            puzzles.push((puzzle, None));
        }
        if let [(only_puzzle, text)] = &mut puzzles[first..] {
            *text = own_text(input, only_puzzle, &mut state);
        }
    }
    let of_kind = |&kind: &PuzzleKind| {
        let found: Vec<_> = puzzles.extract_if(.., |(puzzle, _)| puzzle.kind() == kind).collect();
        if found.is_empty() {
            return None;
        }
        let mut workload = Workload::from_files(kind, path.into(), found, batch_size, oracle);
        workload.label.is_cut_short = is_cut_short;
        Some(workload)
    };
    kinds.iter().filter_map(of_kind).collect()
}

/// The bytes of a plain file that holds just this puzzle, so that parsing is timed on the text as
/// the user saved it. A pipe cannot be read twice, and an archive's bytes are not the text.
fn own_text(input: &Input, puzzle: &Puzzle, state: &mut WorkerState) -> Option<Vec<u8>> {
    let bytes = fs::read(input.path().filter(|path| path.is_file())?).ok()?;
    state.built.clear();
    parse(&bytes, state).ok()?;
    state.built.contains(puzzle).then_some(bytes)
}
