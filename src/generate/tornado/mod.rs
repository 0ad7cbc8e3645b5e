//! Generated and curated tornado cases.

mod shapes;
mod suite;

use super::family::{Curated, Shape, Shaped, SuiteGroup};
use super::range_list::RangeList;
use crate::puzzle::Dimensions;
use crate::puzzle::tornado::Tornado;
use crate::rng::CaseRng;

impl Shaped for Tornado {
    const LEAST_MAX_VALUE: u64 = 0;
    const SHAPES: &'static [Shape<Self>] = shapes::SHAPES;

    fn draw_dimensions(choices: &[RangeList], number: u64, rng: &mut CaseRng) -> Dimensions {
        shapes::draw_dimensions(choices, number, rng)
    }
}

impl Curated for Tornado {
    const GROUPS: &'static [SuiteGroup<Self>] = suite::GROUPS;

    fn probe(rng: &mut CaseRng) -> Self {
        suite::probe(rng)
    }
}
