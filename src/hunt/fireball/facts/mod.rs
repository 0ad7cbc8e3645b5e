//! What can be said of a fireball and its right solution.

mod flight;
mod history;
mod input;
mod meeting;
mod replay;
mod step;

use self::replay::Replay;
use crate::hunt::condition::Facts;
use crate::puzzle::fireball::Fireball;

pub fn of(puzzle: &Fireball) -> Facts {
    let replay = Replay::of(puzzle);
    let mut of_the_whole = input::facts(puzzle);
    of_the_whole.extend(replay.facts());
    Facts { of_the_whole, records: replay.records() }
}
