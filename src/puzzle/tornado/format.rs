//! The numbers in a tornado's text, and their limits.

use super::Tornado;
use crate::puzzle::{
    Body, Bound, Dimensions, Field, OFFICIAL_MAX_VALUE, PuzzleFormat, RuleViolation,
    SUPPORTED_MAX_VALUE, Workspace,
};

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

impl PuzzleFormat for Tornado {
    const HEADER: &'static [Field] = &[SIZE];
    const BOUNDS: &'static [Bound<Self>] = BOUNDS;

    fn body(header: &[u64]) -> Body {
        Body { rows: header[0] as usize, width: header[0] as usize }
    }

    #[inline]
    fn column(_: &[u64], _: usize) -> Field {
        CELL
    }

    fn from_short_values(header: &[u64], values: &[u16], workspace: &mut Workspace) -> Self {
        Self::from_short_grid(header[0] as usize, values, workspace)
    }

    fn from_values(header: &[u64], values: &[u32], workspace: &mut Workspace) -> Self {
        Self::from_grid(header[0] as usize, values, workspace)
    }

    fn violation(header: &[u64], values: &[u16]) -> Option<RuleViolation> {
        let middle = header[0] as usize / 2;
        let sand = values[values.len() / 2];
        (sand != 0).then(|| RuleViolation {
            line: 1 + middle,
            number: middle,
            rule: format!("the centre is {sand}, expected 0"),
        })
    }

    fn dimensions(&self) -> Dimensions {
        Dimensions { n: self.size() as u64, m: None, k: None }
    }
}
