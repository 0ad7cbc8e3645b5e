//! Mistakes whose outcome depends on memory layout or on the order of the balls. The model cannot
//! predict their output, only whether a step triggers them.

use std::collections::HashMap;

use super::moving::{Cell, Wrap, cell, right_step, unwrapped};
use crate::hunt::diagnosis::Prediction;
use crate::puzzle::fireball::Fireball;
use crate::puzzle::fireball::format::OFFICIAL_MAX_SIZE;
use crate::puzzle::fireball::reference::{self, Flying};

/// Balls this heavy lose enough in an extra merge for the answer to show it.
const TELLING_MASS: u64 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnpredictableMistake {
    /// This wrap gives an index outside the array.
    IndexOffGrid(Wrap),
    /// The array has 50 rows and columns, but they are counted from 1.
    GridOneTooSmall,
    /// The list of balls has too little room. `to_the_end` is false for a program that never stores
    /// the balls that the last step makes.
    TooLittleRoom { room: Room, to_the_end: bool },
    /// A ball merges with one that has yet to move. With `on_arrival`, a meeting of three also
    /// becomes two merges.
    MergedMidMove { backwards: bool, on_arrival: bool },
}

/// How many places there are for balls: M, N² or 2,500.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Room {
    Balls,
    Cells,
    LargestGrid,
}

pub struct Step<'a> {
    pub puzzle: &'a Fireball,
    pub is_first: bool,
    pub before: &'a [Flying],
    pub after: &'a [Flying],
}

/// What a step may do to the run, the least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Risk {
    None,
    MayFail,
    Overruns,
    Fails,
}

impl Risk {
    /// `unharmed` is the answer if the mistake has no effect.
    pub fn prediction(self, unharmed: i64) -> Prediction {
        match self {
            Self::None => Prediction::Answer(unharmed),
            // When every ball is gone, a wrong run too is likely to end on 0.
            _ if unharmed == 0 => Prediction::Anything,
            Self::MayFail => Prediction::Anything,
            Self::Overruns => Prediction::Overrun { unharmed },
            Self::Fails => Prediction::Failure { unharmed },
        }
    }

    fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::None }
    }
}

impl UnpredictableMistake {
    pub fn risk(self, step: &Step<'_>) -> Risk {
        let size = i64::from(step.puzzle.size());
        match self {
            Self::IndexOffGrid(wrap) => {
                let strays = |ball: &Flying| {
                    let far = unwrapped(ball, right_step(ball.direction));
                    wrap.landing(far, size) != Wrap::Right.landing(far, size)
                };
                // One past the end is often another row, or room to spare.
                let is_just_past = matches!(wrap, Wrap::MultipleGivesN { .. });
                let risk = if is_just_past { Risk::Overruns } else { Risk::Fails };
                risk.when(step.before.iter().any(strays))
            }
            Self::GridOneTooSmall => {
                let mut balls = step.before.iter().chain(step.after);
                let uses_last_row = balls.any(|ball| ball.row == size - 1);
                let risk = if uses_last_row { Risk::Overruns } else { Risk::MayFail };
                risk.when(step.puzzle.size() == OFFICIAL_MAX_SIZE)
            }
            Self::TooLittleRoom { room, to_the_end } => {
                let stored = if to_the_end { step.after } else { step.before };
                Risk::Overruns.when(stored.len() > room.places(step.puzzle))
            }
            Self::MergedMidMove { backwards, on_arrival } => {
                mid_move_risk(step, backwards, on_arrival)
            }
        }
    }
}

impl Room {
    fn places(self, puzzle: &Fireball) -> usize {
        match self {
            Self::Balls => puzzle.balls().len(),
            Self::Cells => usize::from(puzzle.size()).pow(2),
            Self::LargestGrid => usize::from(OFFICIAL_MAX_SIZE).pow(2),
        }
    }
}

fn mid_move_risk(step: &Step<'_>, backwards: bool, on_arrival: bool) -> Risk {
    let size = i64::from(step.puzzle.size());
    let balls = step.before;
    let landings = landings_on_others(balls, size);
    let crowds = if on_arrival { lightest_of_each_crowd(balls, size) } else { Vec::new() };

    // The ball that lands must move before the one that waits, in the list and on the grid alike.
    let must_show = |&(lander, waiter): &(usize, usize)| {
        let is_first_in_list = lander < waiter;
        let is_first_on_grid = cell(&balls[lander]) < cell(&balls[waiter]);
        let moves_first = is_first_in_list != backwards && is_first_on_grid != backwards;
        let would_have_left = balls[waiter].moved(size) != balls[waiter];
        moves_first && would_have_left && balls[lander].mass.min(balls[waiter].mass) >= TELLING_MASS
    };
    let shows = landings.iter().any(must_show) || crowds.iter().any(|&mass| mass >= TELLING_MASS);
    // Only in the first step is the order of the balls known.
    if step.is_first && shows {
        return Risk::Fails;
    }
    Risk::MayFail.when(!landings.is_empty() || !crowds.is_empty())
}

/// The index of each ball that lands where another starts the step, and of one such other.
fn landings_on_others(balls: &[Flying], size: i64) -> Vec<(usize, usize)> {
    let mut starts: HashMap<Cell, Vec<usize>> = HashMap::new();
    for (index, ball) in balls.iter().enumerate() {
        starts.entry(cell(ball)).or_default().push(index);
    }
    let landing = |(lander, ball): (usize, &Flying)| {
        let waiters = starts.get(&cell(&ball.moved(size)))?;
        Some((lander, *waiters.iter().find(|&&waiter| waiter != lander)?))
    };
    balls.iter().enumerate().filter_map(landing).collect()
}

/// The lightest mass in each meeting of three or more.
fn lightest_of_each_crowd(balls: &[Flying], size: i64) -> Vec<u64> {
    let mut moved: Vec<Flying> = balls.iter().map(|ball| ball.moved(size)).collect();
    let crowds = reference::by_cell(&mut moved).filter(|met| met.len() > 2);
    crowds.filter_map(|met| met.iter().map(|ball| ball.mass).min()).collect()
}
