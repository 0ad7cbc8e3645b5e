//! A set of puzzles to measure on, with their texts and right answers.

use anyhow::{Result, ensure};
use rayon::prelude::*;

use crate::generate::Recipe;
use crate::puzzle::{Kernel, Puzzle, PuzzleKind, Workspace};

/// A batch of the default size is cut down to about this much memory.
const DEFAULT_FOOTPRINT: u64 = 2 << 30;
/// A batch that was asked for is refused past this.
const MOST_FOOTPRINT: u64 = 16 << 30;
/// What holding even the smallest puzzle takes.
const LEAST_FOOTPRINT: u64 = 1 << 10;
/// Past this, the reference kernel would take longer than the measuring, and `scalar` stands in.
const MOST_FOOTPRINT_FOR_REFERENCE: u64 = 16 << 20;
/// With fewer, the branch predictor learns the puzzles by heart.
const LEAST_PUZZLES_PER_THREAD: usize = 16;

/// How many puzzles a sample works through.
#[derive(Clone, Copy)]
pub enum Batch {
    /// Enough for every lane of every thread, or all of the user's own.
    Full,
    Of(usize),
}

impl Batch {
    fn len(self, kind: PuzzleKind, threads: usize) -> usize {
        match self {
            Self::Full => kind.lanes().max(LEAST_PUZZLES_PER_THREAD) * threads,
            Self::Of(len) => len,
        }
    }
}

pub struct Specimen {
    pub puzzle: Puzzle,
    pub text: Vec<u8>,
    pub answer: u64,
    /// In the puzzle's own unit.
    pub work: u64,
}

impl Specimen {
    fn new(puzzle: Puzzle, text: Vec<u8>, oracle: Kernel) -> Self {
        let kernel = if puzzle.footprint() <= MOST_FOOTPRINT_FOR_REFERENCE {
            oracle
        } else {
            Kernel::Scalar
        };
        Self { answer: crate::solve_with(&puzzle, kernel), work: puzzle.work(), puzzle, text }
    }
}

pub struct Subject {
    pub kind: PuzzleKind,
    /// The shape's name, or the path of the user's files.
    pub shape: String,
    /// `N`, `M` and `K`: each a number, a range, or empty.
    pub dimensions: [String; 3],
    /// Specimen `i` is its case `i + 1`.
    pub recipe: Option<Recipe>,
    pub specimens: Vec<Specimen>,
}

impl Subject {
    /// `oracle` gives the right answers.
    pub fn generated(
        recipe: Recipe,
        batch: Batch,
        most_threads: usize,
        oracle: Kernel,
    ) -> Result<Self> {
        let wanted = batch.len(recipe.kind(), most_threads);
        let budget = if matches!(batch, Batch::Full) { DEFAULT_FOOTPRINT } else { MOST_FOOTPRINT };
        let mut footprint = 0;
        let fits = |&number: &u64| {
            footprint += recipe.plan(number).footprint().max(LEAST_FOOTPRINT);
            footprint <= budget
        };
        let len = (1..=wanted as u64).take_while(fits).count().max(1);
        ensure!(
            len == wanted || matches!(batch, Batch::Full),
            "--batch: only {len} puzzles of this size fit in {} GiB",
            budget >> 30
        );

        let make = |index: usize| {
            let puzzle = recipe.make(index as u64 + 1, &mut Workspace::default());
            let text = puzzle.text().into_bytes();
            Specimen::new(puzzle, text, oracle)
        };
        let specimens: Vec<Specimen> = (0..len).into_par_iter().map(make).collect();
        let mut dimensions = spans(&specimens);
        // What was asked for labels a range better than the few values drawn, and never changes.
        for (label, choice) in
            dimensions.iter_mut().zip(recipe.choices()).filter(|(_, choice)| choice.has_range())
        {
            *label = choice.to_string();
        }
        Ok(Self {
            kind: recipe.kind(),
            shape: recipe.shape().into(),
            dimensions,
            recipe: Some(recipe),
            specimens,
        })
    }

    /// From puzzles of one kind, each with the text that it was read from.
    pub fn from_files(
        kind: PuzzleKind,
        path: String,
        puzzles: Vec<(Puzzle, Vec<u8>)>,
        oracle: Kernel,
    ) -> Self {
        let specimens: Vec<Specimen> = puzzles
            .into_par_iter()
            .map(|(puzzle, text)| Specimen::new(puzzle, text, oracle))
            .collect();
        Self { kind, shape: path, dimensions: spans(&specimens), recipe: None, specimens }
    }

    /// The specimens of a row.
    pub fn batch(&self, batch: Batch, threads: usize) -> &[Specimen] {
        match (batch, &self.recipe) {
            (Batch::Full, None) => &self.specimens,
            _ => &self.specimens[..batch.len(self.kind, threads).min(self.specimens.len())],
        }
    }
}

fn spans(specimens: &[Specimen]) -> [String; 3] {
    [0, 1, 2].map(|place| {
        let values = specimens
            .iter()
            .filter_map(|specimen| specimen.puzzle.dimensions().header().get(place).copied());
        match (values.clone().min(), values.max()) {
            (Some(least), Some(most)) if least < most => format!("{least}..{most}"),
            (least, _) => least.map(|value| value.to_string()).unwrap_or_default(),
        }
    })
}

/// For each number in the header, the values that are measured by default, in rising order.
pub fn default_headers(kind: PuzzleKind) -> &'static [&'static [u64]] {
    match kind {
        PuzzleKind::Tornado => &[&[9, 35, 131, 499]],
        PuzzleKind::Fireball => &[&[6, 12, 25, 50], &[1_000_000], &[1_000]],
    }
}
