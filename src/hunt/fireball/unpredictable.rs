//! Slips whose outcome depends on memory layout or on the order of the balls. What can be told is
//! whether a puzzle sets them off.

use std::collections::HashMap;

use super::variants::{Wrap, cell};
use crate::hunt::huntable::Prediction;
use crate::puzzle::fireball::Fireball;
use crate::puzzle::fireball::reference::{self, Flying, total_mass};

/// Balls this heavy lose enough in an extra merge for the answer to show it.
const TELLING_MASS: u64 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazard {
    NegativeIndex(Wrap),
    /// Some programs never store the balls that the last step makes.
    Overflow {
        room: Room,
        to_the_end: bool,
    },
    /// Merging on arrival also takes a meeting of three as two merges.
    MidMove {
        backwards: bool,
        on_arrival: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Room {
    Balls,
    Cells,
    LargestGrid,
}

impl Room {
    fn size(self, puzzle: &Fireball) -> usize {
        match self {
            Self::Balls => puzzle.balls().len(),
            Self::Cells => usize::from(puzzle.size()).pow(2),
            Self::LargestGrid => 50 * 50,
        }
    }
}

impl Hazard {
    pub fn predict(self, puzzle: &Fireball) -> Prediction {
        let size = i64::from(puzzle.size());
        let mut balls = reference::launch(puzzle);
        let (mut may_fail, mut must_fail) = (false, false);
        for done in 0..puzzle.steps() {
            let after = reference::step(&balls, size);
            match self {
                Self::NegativeIndex(wrap) => {
                    must_fail |=
                        balls.iter().any(|&ball| wrap.moved(ball, size) != ball.moved(size));
                }
                Self::Overflow { room, to_the_end } => {
                    must_fail |=
                        (if to_the_end { &after } else { &balls }).len() > room.size(puzzle);
                }
                Self::MidMove { backwards, on_arrival } => {
                    let crowds = if on_arrival { crowds(&balls, size) } else { Vec::new() };
                    let landings = landings_on_others(&balls, size);
                    may_fail |= !crowds.is_empty() || !landings.is_empty();
                    // Only in the first step is the order of the balls known.
                    let is_telling = |&(mover, waiter): &(usize, usize)| {
                        let (lands, waits) = (balls[mover], balls[waiter]);
                        [mover < waiter, cell(&lands) < cell(&waits)] == [!backwards; 2]
                            && waits.moved(size) != waits
                            && lands.mass.min(waits.mass) >= TELLING_MASS
                    };
                    must_fail |= done == 0
                        && (landings.iter().any(is_telling)
                            || crowds.iter().any(|&lightest| lightest >= TELLING_MASS));
                }
            }
            balls = after;
        }
        match total_mass(&balls) {
            1.. if must_fail && matches!(self, Self::Overflow { .. }) => Prediction::Overrun,
            1.. if must_fail => Prediction::Failure,
            _ if must_fail || may_fail => Prediction::Anything,
            answer => Prediction::Answer(answer),
        }
    }
}

/// Each ball that lands where another starts the step, with one such other.
fn landings_on_others(balls: &[Flying], size: i64) -> Vec<(usize, usize)> {
    let mut starts: HashMap<(i64, i64), Vec<usize>> = HashMap::new();
    balls.iter().enumerate().for_each(|(at, ball)| starts.entry(cell(ball)).or_default().push(at));
    let landing = |(mover, ball): (usize, &Flying)| {
        let waiters = starts.get(&cell(&ball.moved(size)))?;
        Some((mover, *waiters.iter().find(|&&waiter| waiter != mover)?))
    };
    balls.iter().enumerate().filter_map(landing).collect()
}

/// The lightest mass in each meeting of three or more.
fn crowds(balls: &[Flying], size: i64) -> Vec<u64> {
    let mut moved: Vec<Flying> = balls.iter().map(|ball| ball.moved(size)).collect();
    let crowds = reference::by_cell(&mut moved).filter(|met| met.len() > 2);
    crowds.filter_map(|met| met.iter().map(|ball| ball.mass).min()).collect()
}
