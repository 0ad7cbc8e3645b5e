//! A puzzle of either kind, and solving a mix of them.

use std::fmt::Debug;

use super::fireball::Fireball;
use super::format::{Dimensions, PuzzleFormat, Workspace};
use super::kernel::{Kernel, Solution, Solvable};
use super::kind::PuzzleKind;
use super::tornado::Tornado;
use crate::simd::Backend;

/// One puzzle, always within the supported limits. It displays as its official text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle(pub(crate) Instance);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Instance {
    Tornado(Tornado),
    Fireball(Fireball),
}

impl Puzzle {
    /// The same as [`Self::from_values`], from 16-bit values.
    pub(crate) fn from_short_values(
        kind: PuzzleKind,
        header: &[u64],
        values: &[u16],
        workspace: &mut Workspace,
    ) -> Self {
        match kind {
            PuzzleKind::Tornado => {
                Tornado::from_short_values(header, values, workspace).into_puzzle()
            }
            PuzzleKind::Fireball => {
                Fireball::from_short_values(header, values, workspace).into_puzzle()
            }
        }
    }

    /// From a supported header and a whole body of supported values.
    pub(crate) fn from_values(
        kind: PuzzleKind,
        header: &[u64],
        values: &[u32],
        workspace: &mut Workspace,
    ) -> Self {
        match kind {
            PuzzleKind::Tornado => Tornado::from_values(header, values, workspace).into_puzzle(),
            PuzzleKind::Fireball => Fireball::from_values(header, values, workspace).into_puzzle(),
        }
    }

    /// Which puzzle this is.
    pub fn kind(&self) -> PuzzleKind {
        match &self.0 {
            Instance::Tornado(_) => PuzzleKind::Tornado,
            Instance::Fireball(_) => PuzzleKind::Fireball,
        }
    }

    pub(crate) fn dimensions(&self) -> Dimensions {
        match &self.0 {
            Instance::Tornado(tornado) => tornado.dimensions(),
            Instance::Fireball(fireball) => fireball.dimensions(),
        }
    }

    pub(crate) fn work(&self) -> u64 {
        match &self.0 {
            Instance::Tornado(tornado) => tornado.work(),
            Instance::Fireball(fireball) => fireball.work(),
        }
    }

    /// The names of the official bounds that it reaches.
    pub(crate) fn bounds_reached(&self) -> Vec<&'static str> {
        match &self.0 {
            Instance::Tornado(tornado) => bounds_reached_by(tornado),
            Instance::Fireball(fireball) => bounds_reached_by(fireball),
        }
    }

    /// How many puzzles like it the vector kernel solves at once.
    pub(crate) fn lanes(&self) -> usize {
        match &self.0 {
            Instance::Tornado(tornado) => tornado.cells().lanes(),
            Instance::Fireball(_) => Fireball::MOST_LANES,
        }
    }

    pub(crate) fn footprint(&self) -> u64 {
        self.kind().footprint(self.dimensions())
    }
}

fn bounds_reached_by<P: PuzzleFormat>(instance: &P) -> Vec<&'static str> {
    let reached = P::BOUNDS.iter().filter(|bound| (bound.is_reached_by)(instance));
    reached.map(|bound| bound.name).collect()
}

/// Links a puzzle's own type with [`Puzzle`], for code that is written once for both.
pub trait PuzzleType: PuzzleFormat + Clone + Debug + PartialEq + Send + Sync {
    const KIND: PuzzleKind;
    fn into_puzzle(self) -> Puzzle;
    fn inside(puzzle: &Puzzle) -> Option<&Self>;
}

impl PuzzleType for Tornado {
    const KIND: PuzzleKind = PuzzleKind::Tornado;

    fn into_puzzle(self) -> Puzzle {
        Puzzle(Instance::Tornado(self))
    }

    fn inside(puzzle: &Puzzle) -> Option<&Self> {
        match &puzzle.0 {
            Instance::Tornado(tornado) => Some(tornado),
            Instance::Fireball(_) => None,
        }
    }
}

impl PuzzleType for Fireball {
    const KIND: PuzzleKind = PuzzleKind::Fireball;

    fn into_puzzle(self) -> Puzzle {
        Puzzle(Instance::Fireball(self))
    }

    fn inside(puzzle: &Puzzle) -> Option<&Self> {
        match &puzzle.0 {
            Instance::Fireball(fireball) => Some(fireball),
            Instance::Tornado(_) => None,
        }
    }
}

/// Solves puzzles of any kinds on this thread, together where that is faster.
pub fn solve_together(puzzles: &[&Puzzle], kernel: Kernel, backend: Backend) -> Vec<Solution> {
    let mut solutions = vec![Solution::default(); puzzles.len()];
    solve_kind::<Tornado>(puzzles, kernel, backend, &mut solutions);
    solve_kind::<Fireball>(puzzles, kernel, backend, &mut solutions);
    solutions
}

/// One puzzle's answer, from the fastest kernel.
pub fn answer(puzzle: &Puzzle) -> u64 {
    solve_together(&[puzzle], Kernel::Auto, Backend::chosen())[0].answer
}

/// Solves the puzzles of type `P`, and writes each solution at its puzzle's index.
fn solve_kind<P: PuzzleType + Solvable>(
    puzzles: &[&Puzzle],
    kernel: Kernel,
    backend: Backend,
    solutions: &mut [Solution],
) {
    let of_kind =
        puzzles.iter().zip(solutions).filter_map(|(puzzle, slot)| Some((P::inside(puzzle)?, slot)));
    let (instances, slots): (Vec<&P>, Vec<&mut Solution>) = of_kind.unzip();
    let each_alone = |kernel: Kernel, solve: fn(&P) -> u64| {
        instances.iter().map(|instance| Solution::alone(kernel, || solve(instance))).collect()
    };
    let found: Vec<Solution> = match kernel {
        Kernel::Reference => each_alone(kernel, P::solve_reference),
        Kernel::Auto if P::simd_pays(backend) => P::solve_simd(&instances, backend),
        Kernel::Simd => P::solve_simd(&instances, backend),
        Kernel::Auto | Kernel::Scalar => each_alone(Kernel::Scalar, P::solve_scalar),
    };
    for (slot, solution) in slots.into_iter().zip(found) {
        *slot = solution;
    }
}
