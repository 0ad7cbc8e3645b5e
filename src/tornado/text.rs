//! The numbers in a tornado's text, and their limits.

use super::Tornado;
use crate::rules::{Bound, Breach, Field, OFFICIAL_MAX_VALUE, SUPPORTED_MAX_VALUE};

pub const SIZE: Field =
    Field { name: "N", official: 3..=499, supported: 3..=4_999, must_be_odd: true };
pub const CELL: Field = Field::new("a cell", 0..=OFFICIAL_MAX_VALUE, 0..=SUPPORTED_MAX_VALUE);

pub const BOUNDS: &[Bound<Tornado>] = &[
    Bound { name: "N = 3", is_reached_by: |tornado| tornado.size() == 3 },
    Bound { name: "N = 499", is_reached_by: |tornado| tornado.size() == 499 },
    Bound {
        name: "a cell = 0, besides the centre",
        is_reached_by: |tornado| tornado.grid().iter().filter(|&&sand| sand == 0).count() > 1,
    },
    Bound { name: "a cell = 1000", is_reached_by: |tornado| tornado.grid().contains(&1_000) },
];

pub fn breach(tornado: &Tornado) -> Option<Breach> {
    let (middle, sand) = (tornado.size() / 2, tornado.centre());
    (sand != 0).then(|| Breach {
        line: 1 + middle,
        number: middle,
        rule: format!("the centre is {sand}, expected 0"),
    })
}
