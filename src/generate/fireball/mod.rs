//! Generated and curated fireball cases.

mod case_builder;
mod shapes;
mod suite;

use super::range_list::RangeList;
use super::shape::{Shape, Shaped};
use super::suite::{Curated, SuiteGroup};
use crate::puzzle::Dimensions;
use crate::puzzle::fireball::Fireball;
use crate::rng::CaseRng;

impl Shaped for Fireball {
    const LEAST_MAX_VALUE: u64 = 1;
    const SHAPES: &'static [Shape<Self>] = shapes::SHAPES;

    fn draw_dimensions(choices: &[RangeList], number: u64, draws: &mut CaseRng) -> Dimensions {
        shapes::draw_dimensions(choices, number, draws)
    }
}

impl Curated for Fireball {
    const GROUPS: &'static [SuiteGroup<Self>] = suite::GROUPS;

    fn probe(draws: &mut CaseRng) -> Self {
        suite::probe(draws)
    }
}
