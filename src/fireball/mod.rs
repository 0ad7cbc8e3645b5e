//! Baekjoon 20056: fireballs move on a wrapping grid, and those that meet merge and split.
//!
//! Every ball is back where it was after `N` steps. So once `N` steps pass without a merge, none
//! ever happens, and the fast kernels stop. Each merge loses mass, so that moment always comes.

mod generate;
mod hazards;
mod instance;
mod mistakes;
mod package;
mod packed;
mod quarry;
mod reference;
mod scalar;
mod scene;
mod shrink;
mod simd;
mod slips;
mod suite;
#[cfg(test)]
mod tests;
mod text;
mod trace;

pub use self::instance::{Ball, Fireball};
use crate::generate::Recipe;
use crate::kernel::{Solution, Workspace};
use crate::rng::Draws;
use crate::rules::{Body, Bound, Breach, Dimensions, Family, Field, Package, Rules, Shape};
use crate::simd::Backend;

impl Rules for Fireball {
    const NAME: &'static str = "fireball";
    const NUMBER: u32 = 20056;
    const HEADER: &'static [Field] = &text::HEADER;
    const LEAST_MAX_VALUE: u64 = 1;
    const SHAPES: &'static [Shape<Self>] = generate::SHAPES;
    const FAMILIES: &'static [Family<Self>] = suite::FAMILIES;
    const BOUNDS: &'static [Bound<Self>] = text::BOUNDS;
    const PACKAGE: Package = package::PACKAGE;
    const LANES: usize = 1;
    const WORK_UNIT: &'static str = "ball-step";
    const BENCH_HEADERS: &'static [&'static [u64]] = &[&[6, 12, 25, 50], &[1_000_000], &[1_000]];

    fn body(header: &[u64]) -> Body {
        Body { rows: header[1] as usize, width: text::WIDTH }
    }

    #[inline]
    fn column(header: &[u64], column: usize) -> Field {
        text::column(header[0], column)
    }

    fn from_short_values(header: &[u64], values: &[u16], _: &mut Workspace) -> Option<Self> {
        text::are_supported(header[0], values).then(|| text::read(header, values))
    }

    fn from_checked_values(header: &[u64], values: &[u32], _: &mut Workspace) -> Self {
        text::read(header, values)
    }

    fn breach(&self) -> Option<Breach> {
        text::breach(self)
    }

    fn dimensions(&self) -> Dimensions {
        Dimensions {
            n: self.size().into(),
            m: Some(self.balls().len() as u64),
            k: Some(self.steps()),
        }
    }

    fn values(&self) -> Vec<u32> {
        self.balls().iter().flat_map(text::row).collect()
    }

    fn work(&self) -> u64 {
        scalar::simulate(self).ball_steps
    }

    fn draw_dimensions(recipe: &Recipe, number: u64, draws: &mut Draws) -> Dimensions {
        generate::draw_dimensions(recipe, number, draws)
    }

    fn footprint(dimensions: Dimensions) -> u64 {
        // Each cell can come to hold a split, and no step makes more than twice its balls.
        let (cells, balls) = (dimensions.n.pow(2), dimensions.m.unwrap_or(0));
        48 * cells + 320 * balls
    }

    fn solve_reference(&self) -> u64 {
        reference::solve(self)
    }

    fn solve_scalar(&self) -> u64 {
        scalar::simulate(self).mass
    }

    fn solve_simd(puzzles: &[&Self], backend: Backend) -> Vec<Solution> {
        puzzles.iter().map(|puzzle| simd::solve(puzzle, backend)).collect()
    }

    fn simd_pays(backend: Backend) -> bool {
        !backend.is_portable()
    }
}
