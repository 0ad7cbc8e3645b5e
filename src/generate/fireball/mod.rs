//! Generated and curated fireball cases.

mod case_builder;
mod shapes;
mod suite;

use super::family::{Curated, Shape, Shaped, SuiteGroup};
use super::range_list::RangeList;
use crate::puzzle::Dimensions;
use crate::puzzle::fireball::Fireball;
use crate::rng::CaseRng;

impl Shaped for Fireball {
    const LEAST_MAX_VALUE: u64 = 1;
    const SHAPES: &'static [Shape<Self>] = shapes::SHAPES;

    fn draw_dimensions(choices: &[RangeList], number: u64, rng: &mut CaseRng) -> Dimensions {
        shapes::draw_dimensions(choices, number, rng)
    }
}

impl Curated for Fireball {
    const GROUPS: &'static [SuiteGroup<Self>] = suite::GROUPS;

    fn probe(rng: &mut CaseRng) -> Self {
        suite::probe(rng)
    }
}
