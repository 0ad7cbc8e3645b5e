//! The numbers in a fireball's text, and their limits.

use std::array::from_fn;
use std::num::{Saturating, Wrapping};
use std::ops::{BitOr, Sub};

use super::instance::{Ball, Fireball};
use crate::puzzle::{
    Body, Bound, Dimensions, Field, OFFICIAL_MAX_VALUE, PuzzleFormat, RuleViolation,
    SUPPORTED_MAX_VALUE, Workspace,
};
use crate::simd::Element;

pub const OFFICIAL_MIN_SIZE: u16 = 4;
pub const OFFICIAL_MAX_SIZE: u16 = 50;
pub const OFFICIAL_MAX_STEPS: u64 = 1_000;
pub const WIDTH: usize = 5;
pub const SIZE: Field =
    Field::new("N", OFFICIAL_MIN_SIZE as u64..=OFFICIAL_MAX_SIZE as u64, 1..=1_000);
pub const BALL_COUNT: Field = Field::new("M", 0..=2_500, 0..=1_000_000);
pub const STEPS: Field = Field::new("K", 1..=OFFICIAL_MAX_STEPS, 0..=1_000_000_000_000_000_000);
pub const HEADER: [Field; 3] = [SIZE, BALL_COUNT, STEPS];
pub const MASS: Field = Field::new("the mass", 1..=OFFICIAL_MAX_VALUE, 1..=SUPPORTED_MAX_VALUE);
pub const SPEED: Field = Field::new("the speed", 1..=OFFICIAL_MAX_VALUE, 0..=SUPPORTED_MAX_VALUE);
pub const DIRECTION: Field = Field::new("the direction", 0..=7, 0..=7);

pub const BOUNDS: &[Bound<Fireball>] = &[
    Bound { name: "N = 4", is_reached_by: |puzzle| puzzle.size() == 4 },
    Bound { name: "N = 50", is_reached_by: |puzzle| puzzle.size() == 50 },
    Bound { name: "M = 0", is_reached_by: |puzzle| puzzle.balls().is_empty() },
    Bound {
        name: "M = N²",
        is_reached_by: |puzzle| puzzle.balls().len() == usize::from(puzzle.size()).pow(2),
    },
    Bound { name: "M = 2500", is_reached_by: |puzzle| puzzle.balls().len() == 2_500 },
    Bound { name: "K = 1", is_reached_by: |puzzle| puzzle.steps() == 1 },
    Bound { name: "K = 1000", is_reached_by: |puzzle| puzzle.steps() == 1_000 },
    Bound { name: "r = 1", is_reached_by: |puzzle| any(puzzle, |ball| ball.row == 0) },
    Bound {
        name: "r = N",
        is_reached_by: |puzzle| any(puzzle, |ball| ball.row + 1 == puzzle.size()),
    },
    Bound { name: "c = 1", is_reached_by: |puzzle| any(puzzle, |ball| ball.column == 0) },
    Bound {
        name: "c = N",
        is_reached_by: |puzzle| any(puzzle, |ball| ball.column + 1 == puzzle.size()),
    },
    Bound { name: "m = 1", is_reached_by: |puzzle| any(puzzle, |ball| ball.mass == 1) },
    Bound { name: "m = 1000", is_reached_by: |puzzle| any(puzzle, |ball| ball.mass == 1_000) },
    Bound { name: "s = 1", is_reached_by: |puzzle| any(puzzle, |ball| ball.speed == 1) },
    Bound { name: "s = 1000", is_reached_by: |puzzle| any(puzzle, |ball| ball.speed == 1_000) },
    Bound { name: "d = 0", is_reached_by: |puzzle| any(puzzle, |ball| ball.direction == 0) },
    Bound { name: "d = 7", is_reached_by: |puzzle| any(puzzle, |ball| ball.direction == 7) },
];

fn any(puzzle: &Fireball, test: impl Fn(&Ball) -> bool) -> bool {
    puzzle.balls().iter().any(test)
}

#[inline]
pub fn column(size: u64, column: usize) -> Field {
    match column {
        0 => Field::new("the ball's row", 1..=size, 1..=size),
        1 => Field::new("the ball's column", 1..=size, 1..=size),
        2 => MASS,
        3 => SPEED,
        _ => DIRECTION,
    }
}

/// Whether every value is within the limits of its column.
///
/// Eight rows are a whole number of vectors, so they are compared at once with eight copies of the
/// limits. A value below its least one wraps to a huge one, so one comparison checks both ends.
pub fn are_supported<T: Element + BitOr<Output = T>>(size: u64, values: &[T]) -> bool
where
    Wrapping<T>: Sub<Output = Wrapping<T>>,
    Saturating<T>: Sub<Output = Saturating<T>>,
{
    const BLOCK: usize = 8 * WIDTH;
    let limits: [_; WIDTH] = from_fn(|index| column(size, index).supported);
    let least: [T; BLOCK] = from_fn(|index| T::truncate(*limits[index % WIDTH].start() as u32));
    let spans: [T; BLOCK] = from_fn(|index| {
        let most = (*limits[index % WIDTH].end()).min((1 << T::BITS) - 1);
        T::truncate(most as u32 - least[index].into())
    });
    let excess = |block: &[T]| {
        let bounded = block.iter().zip(&least).zip(&spans);
        bounded.fold(T::zeroed(), |excess, ((&value, &least), &span)| {
            let above_least = (Wrapping(value) - Wrapping(least)).0;
            excess | (Saturating(above_least) - Saturating(span)).0
        })
    };
    let (blocks, rest) = values.as_chunks::<BLOCK>();
    blocks.iter().fold(excess(rest), |found, block| found | excess(block)) == T::zeroed()
}

pub fn read<T: Copy + Into<u32>>(header: &[u64], values: &[T]) -> Fireball {
    let ball = |row: &[T; WIDTH]| {
        let [row, column, mass, speed, direction] = row.map(Into::into);
        Ball {
            row: row as u16 - 1,
            column: column as u16 - 1,
            mass,
            speed,
            direction: direction as u8,
        }
    };
    Fireball::new(header[0] as u16, header[2], values.as_chunks().0.iter().map(ball).collect())
}

pub fn row(ball: &Ball) -> [u32; WIDTH] {
    [
        u32::from(ball.row) + 1,
        u32::from(ball.column) + 1,
        ball.mass,
        ball.speed,
        ball.direction.into(),
    ]
}

fn violation(puzzle: &Fireball) -> Option<RuleViolation> {
    let count = puzzle.balls().len();
    let cells = usize::from(puzzle.size()).pow(2);
    if count > cells {
        return Some(RuleViolation {
            line: 0,
            number: 1,
            rule: format!("M is {count}, expected at most N² = {cells}"),
        });
    }
    let index = puzzle.first_to_share_a_cell()?;
    let [row, column, ..] = row(&puzzle.balls()[index]);
    let rule = format!(
        "a second ball starts at ({row}, {column}), expected every ball in a cell of its own"
    );
    Some(RuleViolation { line: 1 + index, number: 0, rule })
}

impl PuzzleFormat for Fireball {
    const HEADER: &'static [Field] = &HEADER;
    const BOUNDS: &'static [Bound<Self>] = BOUNDS;

    fn body(header: &[u64]) -> Body {
        Body { rows: header[1] as usize, width: WIDTH }
    }

    #[inline]
    fn column(header: &[u64], column: usize) -> Field {
        self::column(header[0], column)
    }

    fn from_short_values(header: &[u64], values: &[u16], _: &mut Workspace) -> Self {
        read(header, values)
    }

    fn from_values(header: &[u64], values: &[u32], _: &mut Workspace) -> Self {
        read(header, values)
    }

    fn violation(header: &[u64], values: &[u16]) -> Option<RuleViolation> {
        violation(&read(header, values))
    }

    fn dimensions(&self) -> Dimensions {
        Dimensions {
            n: self.size().into(),
            m: Some(self.balls().len() as u64),
            k: Some(self.steps()),
        }
    }
}
