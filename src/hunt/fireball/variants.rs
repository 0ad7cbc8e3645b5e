//! The reference solution, with one thing done wrong.

use std::collections::BTreeMap;

use super::unpredictable::Hazard;
use crate::hunt::huntable::Prediction;
use crate::puzzle::fireball::DIRECTIONS;
use crate::puzzle::fireball::Fireball;
use crate::puzzle::fireball::reference::{self, Flying, total_mass};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    Exact(Variant),
    Hazard(Hazard),
}

impl Slip {
    pub fn predict(self, puzzle: &Fireball) -> Prediction {
        match self {
            Self::Exact(variant) => {
                variant.solve(puzzle).map_or(Prediction::Anything, Prediction::Answer)
            }
            Self::Hazard(hazard) => hazard.predict(puzzle),
        }
    }
}

/// A slip whose answers can be worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    SpeedReduced,
    ParityOfSum,
    /// Balls keep their negative rows and columns, as keys in a map can.
    Astray(Wrap),
    NoWrap,
    SpeedDividedByFive,
    /// A ball in the last row or column takes no part in merges.
    RowZero {
        flies_on: bool,
        is_counted: bool,
    },
    /// In place, new balls join the merges in cells that the scan has yet to reach.
    MovedAtSplit {
        one_cell: bool,
        in_place: bool,
    },
    LoneBallSplits,
    MasslessKept,
    TwoDirections(Compared, Order),
    Transposed,
    OneStepShort,
    MassDividedFirst,
    DirectionsMustBeEqual,
}

/// `(x + s·d + laps·N) % N` as C computes it, on a grid counted from `origin`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wrap {
    pub laps: i64,
    pub origin: i64,
}

impl Wrap {
    pub fn moved(self, ball: Flying, size: i64) -> Flying {
        let wrapped = |place: i64| match (place + self.origin + self.laps * size) % size {
            0 if self.origin == 1 => size - 1,
            remainder => remainder - self.origin,
        };
        let (row, column) = unwrapped(ball);
        Flying { row: wrapped(row), column: wrapped(column), ..ball }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compared {
    FirstTwo,
    LastTwo,
    FirstAndLast,
}

/// The order in which a program's balls arrive in their cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Order {
    pub listing: Listing,
    /// The balls are read into a grid, not a list.
    pub starts_by_cell: bool,
    /// The list is emptied from its end.
    pub backwards: bool,
}

/// How the balls are listed after a step: cell by cell, or the lone ones before the new ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Listing {
    #[default]
    ByRow,
    ByFirstArrival,
    LoneThenByRow,
    LoneThenByFirstArrival,
    /// Any other way, so that only the first step's order is known.
    Unknown,
}

impl Listing {
    pub const ALL: [Self; 5] = [
        Self::ByRow,
        Self::ByFirstArrival,
        Self::LoneThenByRow,
        Self::LoneThenByFirstArrival,
        Self::Unknown,
    ];
}

pub fn cell(ball: &Flying) -> (i64, i64) {
    (ball.row, ball.column)
}

/// Whether three or more balls with odd and even directions share a cell.
fn has_a_mixed_crowd(mut balls: Vec<Flying>) -> bool {
    let is_mixed =
        |met: &[Flying]| met.iter().any(|ball| (ball.direction + met[0].direction) % 2 == 1);
    reference::by_cell(&mut balls).any(|met| met.len() > 2 && is_mixed(met))
}

fn unwrapped(ball: Flying) -> (i64, i64) {
    let ((down, right), speed) = (DIRECTIONS[ball.direction], ball.speed as i64);
    (ball.row + i64::from(down) * speed, ball.column + i64::from(right) * speed)
}

impl Variant {
    /// Returns nothing if the answer depends on an order that is unknown.
    fn solve(self, puzzle: &Fireball) -> Option<u64> {
        let size = i64::from(puzzle.size());
        let mut balls = reference::launch(puzzle);
        for ball in &mut balls {
            match self {
                Self::SpeedReduced => ball.speed %= size as u64,
                Self::Transposed => std::mem::swap(&mut ball.row, &mut ball.column),
                _ => {}
            }
        }
        if self.order().starts_by_cell {
            balls.sort_by_key(cell);
        }
        let is_in_row_zero = |ball: &Flying| ball.row.max(ball.column) == size - 1;
        for done in u64::from(self == Self::OneStepShort)..puzzle.steps() {
            if done > 0 && matches!(self, Self::RowZero { flies_on: false, .. }) {
                balls.retain(|ball| !is_in_row_zero(ball));
            }
            if self.order().backwards {
                balls.reverse();
            }
            let moved = balls.iter().filter_map(|&ball| self.moved(ball, size));
            let is_overlooked =
                |ball: &Flying| matches!(self, Self::RowZero { .. }) && is_in_row_zero(ball);
            let (overlooked, seen): (Vec<_>, Vec<_>) = moved.partition(is_overlooked);
            let is_in_doubt = self.order().listing == Listing::Unknown && done > 0;
            if is_in_doubt && done + 1 < puzzle.steps() && has_a_mixed_crowd(seen.clone()) {
                return None;
            }
            balls = self.merged(seen, size);
            balls.extend(overlooked);
        }
        if matches!(self, Self::RowZero { is_counted: false, .. }) {
            balls.retain(|ball| !is_in_row_zero(ball));
        }
        Some(total_mass(&balls))
    }

    fn order(self) -> Order {
        if let Self::TwoDirections(_, order) = self { order } else { Order::default() }
    }

    fn moved(self, ball: Flying, size: i64) -> Option<Flying> {
        let moved = ball.moved(size);
        match self {
            Self::Astray(wrap) => Some(wrap.moved(ball, size)),
            Self::NoWrap if unwrapped(ball) != cell(&moved) => None,
            _ => Some(moved),
        }
    }

    fn merged(self, balls: Vec<Flying>, size: i64) -> Vec<Flying> {
        // For each cell, the place in the list of its first ball, and its balls.
        let mut cells: BTreeMap<(i64, i64), (usize, Vec<Flying>)> = BTreeMap::new();
        for (arrival, ball) in balls.into_iter().enumerate() {
            cells.entry(cell(&ball)).or_insert((arrival, Vec::new())).1.push(ball);
        }
        let mut after = Vec::new();
        while let Some((here, (arrival, met))) = cells.pop_first() {
            let is_lone = met.len() == 1 && self != Self::LoneBallSplits;
            let rank = match self.order().listing {
                Listing::ByRow | Listing::Unknown => (false, 0),
                Listing::ByFirstArrival => (false, arrival),
                Listing::LoneThenByRow => (!is_lone, if is_lone { arrival } else { 0 }),
                Listing::LoneThenByFirstArrival => (!is_lone, arrival),
            };
            for ball in if is_lone { met } else { self.split(&met, size) } {
                if matches!(self, Self::MovedAtSplit { in_place: true, .. }) && cell(&ball) > here {
                    cells.entry(cell(&ball)).or_default().1.push(ball);
                } else {
                    after.push((rank, ball));
                }
            }
        }
        after.sort_by_key(|&(rank, _)| rank);
        after.into_iter().map(|(_, ball)| ball).collect()
    }

    fn split(self, met: &[Flying], size: i64) -> Vec<Flying> {
        let mass = match self {
            Self::MassDividedFirst => met.iter().map(|ball| ball.mass / 5).sum(),
            _ => total_mass(met) / 5,
        };
        if mass == 0 && self != Self::MasslessKept {
            return Vec::new();
        }
        let divisor = if self == Self::SpeedDividedByFive { 5 } else { met.len() as u64 };
        let speed = met.iter().map(|ball| ball.speed).sum::<u64>() / divisor;
        let piece = |direction| {
            let piece = Flying { mass, speed, direction, ..met[0] };
            match self {
                Self::MovedAtSplit { one_cell: true, .. } => {
                    Flying { speed, ..Flying { speed: 1, ..piece }.moved(size) }
                }
                Self::MovedAtSplit { .. } => piece.moved(size),
                _ => piece,
            }
        };
        (if self.are_alike(met) { [0, 2, 4, 6] } else { [1, 3, 5, 7] }).map(piece).to_vec()
    }

    fn are_alike(self, met: &[Flying]) -> bool {
        let agree = |a: usize, b: usize| met[a].direction % 2 == met[b].direction % 2;
        let last = met.len() - 1;
        match self {
            Self::ParityOfSum => met.iter().map(|ball| ball.direction).sum::<usize>() % 2 == 0,
            Self::DirectionsMustBeEqual => {
                met.iter().all(|ball| ball.direction == met[0].direction)
            }
            Self::TwoDirections(Compared::FirstTwo, _) => agree(0, 1),
            Self::TwoDirections(Compared::LastTwo, _) => agree(last - 1, last),
            Self::TwoDirections(Compared::FirstAndLast, _) => agree(0, last),
            _ => (0..last).all(|index| agree(index, last)),
        }
    }
}
