//! Baekjoon 20057: a tornado spirals out from the centre, and scatters each cell's sand.

mod generate;
mod instance;
mod lone;
mod mistakes;
mod package;
mod quarry;
mod reference;
mod scalar;
mod share_orders;
mod shares;
mod shrink;
mod simd;
mod slips;
mod spiral;
mod suite;
#[cfg(test)]
mod tests;
mod text;
mod trace;
mod walk;

pub use self::instance::Tornado;
use crate::generate::Recipe;
use crate::kernel::{Solution, Workspace};
use crate::rng::Draws;
use crate::rules::{Body, Bound, Breach, Dimensions, Family, Field, Package, Rules, Shape};
use crate::simd::{Backend, SHORT_LANES};

impl Rules for Tornado {
    const NAME: &'static str = "tornado";
    const NUMBER: u32 = 20057;
    const HEADER: &'static [Field] = &[text::SIZE];
    const LEAST_MAX_VALUE: u64 = 0;
    const SHAPES: &'static [Shape<Self>] = generate::SHAPES;
    const FAMILIES: &'static [Family<Self>] = suite::FAMILIES;
    const BOUNDS: &'static [Bound<Self>] = text::BOUNDS;
    const PACKAGE: Package = package::PACKAGE;
    const LANES: usize = SHORT_LANES;
    const WORK_UNIT: &'static str = "cell";
    const BENCH_HEADERS: &'static [&'static [u64]] = &[&[9, 35, 131, 499]];

    fn body(header: &[u64]) -> Body {
        Body { rows: header[0] as usize, width: header[0] as usize }
    }

    #[inline]
    fn column(_: &[u64], _: usize) -> Field {
        text::CELL
    }

    fn from_short_values(
        header: &[u64],
        values: &[u16],
        workspace: &mut Workspace,
    ) -> Option<Self> {
        Some(Self::from_short_grid(header[0] as usize, values, workspace))
    }

    fn from_checked_values(header: &[u64], values: &[u32], workspace: &mut Workspace) -> Self {
        Self::from_grid(header[0] as usize, values, workspace)
    }

    fn breach(&self) -> Option<Breach> {
        text::breach(self)
    }

    fn dimensions(&self) -> Dimensions {
        Dimensions { n: self.size() as u64, m: None, k: None }
    }

    fn values(&self) -> Vec<u32> {
        self.grid()
    }

    fn work(&self) -> u64 {
        self.size().pow(2) as u64
    }

    fn draw_dimensions(recipe: &Recipe, number: u64, draws: &mut Draws) -> Dimensions {
        generate::draw_dimensions(recipe, number, draws)
    }

    fn footprint(dimensions: Dimensions) -> u64 {
        16 * dimensions.n.pow(2)
    }

    fn solve_reference(&self) -> u64 {
        reference::solve(self)
    }

    fn solve_scalar(&self) -> u64 {
        scalar::solve(self)
    }

    fn solve_simd(puzzles: &[&Self], backend: Backend) -> Vec<Solution> {
        simd::solve(puzzles, backend)
    }

    fn simd_pays(_: Backend) -> bool {
        true
    }
}
