//! A set of puzzles to measure on, with their texts and right answers.

use std::fmt;
use std::sync::OnceLock;

use anyhow::Result;
use itertools::{Itertools, MinMaxResult};
use rayon::prelude::*;

use super::batch_size::{BatchSize, fitting, official_batch};
use crate::generate::Recipe;
use crate::puzzle::{Kernel, Puzzle, PuzzleKind, Workspace, solve_together};
use crate::simd::Backend;
use crate::text;

/// Where the right answers come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Oracle {
    /// The reference kernel for as many puzzles as it can do quickly, and then the scalar one.
    Reference,
    /// The scalar kernel alone, as the reference would crowd a profile.
    Scalar,
}

pub struct BenchCase {
    pub puzzle: Puzzle,
    pub answer: u64,
    /// In cells or ball-steps. It is computed on first use, because for a fireball that takes a
    /// whole simulation.
    work: OnceLock<u64>,
    text_len: OnceLock<u64>,
    /// Made when a row first needs it, as it is larger than the puzzle.
    text: OnceLock<Vec<u8>>,
}

impl BenchCase {
    /// `own_text` is the text that the puzzle was read from. Without it, the puzzle is written in
    /// the official format when a text is needed.
    pub fn new(puzzle: Puzzle, own_text: Option<Vec<u8>>, answer: u64) -> Self {
        let text = own_text.map(OnceLock::from).unwrap_or_default();
        Self { work: OnceLock::new(), text_len: OnceLock::new(), puzzle, answer, text }
    }

    pub fn text(&self) -> &[u8] {
        self.text.get_or_init(|| self.official_text())
    }

    /// The length of the text. If the text has not been made yet, it is written, measured and
    /// dropped.
    pub fn text_len(&self) -> u64 {
        let len = || self.text.get().map_or_else(|| self.official_text().len(), Vec::len);
        *self.text_len.get_or_init(|| len() as u64)
    }

    fn official_text(&self) -> Vec<u8> {
        let mut text = Vec::new();
        text::write(&self.puzzle, &mut text);
        text.shrink_to_fit();
        text
    }
}

/// What a row works through, and on how many threads.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    /// The recipe of which these are the first cases, unless they are the user's.
    pub recipe: Option<&'a Recipe>,
    pub cases: &'a [BenchCase],
    pub threads: usize,
}

/// The cells or ball-steps of one of these puzzles, on average.
pub fn mean_work(cases: &[BenchCase]) -> f64 {
    cases.iter().map(|case| *case.work.get_or_init(|| case.puzzle.work()) as f64).sum::<f64>()
        / cases.len() as f64
}

pub fn footprints(cases: &[BenchCase]) -> impl Iterator<Item = u64> + Clone {
    cases.iter().map(|case| case.puzzle.footprint())
}

/// Says which puzzles a row was measured on. The arrays are for `N`, `M` and `K`.
#[derive(Clone, Debug, PartialEq)]
pub struct WorkloadLabel {
    pub kind: PuzzleKind,
    /// The shape's name, or the path of the user's files.
    pub shape: String,
    /// Each a number, a range, or empty.
    pub dimensions: [String; 3],
    /// As they were asked for, before `M` was capped at `N²`. Empty for files.
    asked: [String; 3],
    means: [f64; 3],
    /// The settings that vary between this run's workloads, such as `("batch", 4)`.
    pub settings: Vec<(&'static str, u64)>,
    pub seed: Option<u64>,
    pub max_value: Option<u64>,
    /// The CRC-32 of the texts, which shows whether the user's files have changed since a baseline.
    pub checksum: Option<u32>,
    /// Whether even its first puzzle would take the reference kernel too long.
    pub is_past_reference: bool,
    /// Whether the user's files hold more puzzles than there was room for.
    pub is_cut_short: bool,
}

impl WorkloadLabel {
    fn of(kind: PuzzleKind, shape: String, cases: &[BenchCase]) -> Self {
        let values = |index: usize| {
            cases
                .iter()
                .filter_map(move |case| case.puzzle.dimensions().header().get(index).copied())
        };
        let span = |index: usize| match values(index).minmax() {
            MinMaxResult::MinMax(least, most) if least < most => format!("{least}..{most}"),
            MinMaxResult::MinMax(only, _) | MinMaxResult::OneElement(only) => only.to_string(),
            MinMaxResult::NoElements => String::new(),
        };
        let mean =
            |index| values(index).map(|value| value as f64).sum::<f64>() / cases.len() as f64;
        Self {
            kind,
            shape,
            dimensions: std::array::from_fn(span),
            asked: Default::default(),
            means: std::array::from_fn(mean),
            settings: Vec::new(),
            seed: None,
            max_value: None,
            checksum: None,
            is_past_reference: fitting(footprints(cases), official_batch(kind)) == 0,
            is_cut_short: false,
        }
    }

    pub fn names_the_same_as(&self, other: &Self) -> bool {
        (self.kind, &self.shape, self.size()) == (other.kind, &other.shape, other.size())
    }

    /// Such as `N = 50, M = 2500, K = 1000`.
    pub fn size(&self) -> String {
        self.axes().iter().join(", ")
    }

    /// Each number of the header, and then the settings.
    pub fn axes(&self) -> Vec<Axis> {
        let header = self.kind.header().iter().enumerate().map(|(index, field)| Axis {
            name: field.name,
            asked: self.asked[index].clone(),
            measured: self.dimensions[index].clone(),
            mean: self.means[index],
        });
        let settings = self.settings.iter().map(|&(name, value)| Axis {
            name,
            asked: value.to_string(),
            measured: value.to_string(),
            mean: value as f64,
        });
        header.chain(settings).collect()
    }
}

/// A number in which workloads may differ. It displays as `N = 50`.
pub struct Axis {
    pub name: &'static str,
    pub asked: String,
    pub measured: String,
    pub mean: f64,
}

impl fmt::Display for Axis {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} = {}", self.name, self.measured)
    }
}

pub struct Workload {
    pub label: WorkloadLabel,
    pub batch_size: BatchSize,
    /// The recipe whose case `i + 1` is `cases[i]`, or `None` for the user's files.
    pub recipe: Option<Recipe>,
    /// Never empty.
    pub cases: Vec<BenchCase>,
}

impl Workload {
    pub fn generated(
        recipe: &Recipe,
        batch_size: BatchSize,
        most_threads: usize,
        oracle: Oracle,
    ) -> Result<Self> {
        let len =
            batch_size.of_generated(recipe.kind(), most_threads, planned_footprints(recipe))?;
        let make = |index: usize| (recipe.make(index as u64 + 1, &mut Workspace::default()), None);
        let puzzles = (0..len).into_par_iter().map(make).collect();
        let cases = answered(recipe.kind(), puzzles, oracle);
        let mut label = WorkloadLabel::of(recipe.kind(), recipe.shape().into(), &cases);
        label.seed = Some(recipe.seed);
        label.max_value = Some(recipe.max_value());
        for (index, choice) in recipe.choices().iter().enumerate() {
            label.asked[index] = choice.to_string();
            // What was asked for labels a range better than the few values that were drawn.
            if choice.has_range() {
                label.dimensions[index] = choice.to_string();
            }
        }
        Ok(Self { label, batch_size, recipe: Some(recipe.clone()), cases })
    }

    /// From puzzles of one kind, some with the text that they were read from.
    pub fn from_files(
        kind: PuzzleKind,
        path: String,
        puzzles: Vec<(Puzzle, Option<Vec<u8>>)>,
        batch_size: BatchSize,
        oracle: Oracle,
    ) -> Self {
        let cases = answered(kind, puzzles, oracle);
        let mut checksum = flate2::Crc::new();
        cases.iter().for_each(|case| checksum.update(case.text()));
        let mut label = WorkloadLabel::of(kind, path, &cases);
        label.checksum = Some(checksum.sum());
        Self { label, batch_size, recipe: None, cases }
    }

    /// The cases of a row with so many threads.
    pub fn batch(&self, threads: usize) -> Result<Batch<'_>> {
        let len = match (&self.recipe, self.batch_size) {
            (Some(recipe), size) => {
                size.of_generated(self.label.kind, threads, planned_footprints(recipe))?
            }
            (None, BatchSize::Exactly(len)) => len,
            (None, _) => self.cases.len(),
        };
        Ok(Batch {
            recipe: self.recipe.as_ref(),
            cases: &self.cases[..len.min(self.cases.len())],
            threads,
        })
    }
}

fn planned_footprints(recipe: &Recipe) -> impl Iterator<Item = u64> + Clone {
    (1..).map(|number| recipe.plan(number).footprint())
}

fn answered(
    kind: PuzzleKind,
    puzzles: Vec<(Puzzle, Option<Vec<u8>>)>,
    oracle: Oracle,
) -> Vec<BenchCase> {
    let footprints = puzzles.iter().map(|(puzzle, _)| puzzle.footprint());
    let by_reference = match oracle {
        Oracle::Reference => fitting(footprints, official_batch(kind)),
        Oracle::Scalar => 0,
    };
    let answer = |(index, (puzzle, own_text))| {
        let kernel = if index < by_reference { Kernel::Reference } else { Kernel::Scalar };
        let answer = solve_together(&[&puzzle], kernel, Backend::chosen())[0].answer;
        BenchCase::new(puzzle, own_text, answer)
    };
    puzzles.into_par_iter().enumerate().map(answer).collect()
}
