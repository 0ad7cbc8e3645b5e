//! The fireball as a hunt sees it.

mod mistakes;
mod shrink;
mod unpredictable;
mod variants;

use self::variants::Slip;
use crate::hunt::huntable::{Huntable, Mistake, Prediction, Tactic};
use crate::puzzle::fireball::Fireball;

impl Huntable for Fireball {
    type Slip = Slip;

    const MISTAKES: &'static [Mistake<Slip>] = mistakes::MISTAKES;
    const CUTS: &'static [Tactic<Self>] = shrink::CUTS;
    const SIMPLIFICATIONS: &'static [Tactic<Self>] = shrink::SIMPLIFICATIONS;

    fn predict(&self, slip: Slip) -> Prediction {
        slip.predict(self)
    }

    fn bulk(&self) -> [u64; 4] {
        shrink::bulk(self)
    }

    fn fits_on_paper(&self) -> bool {
        shrink::fits_on_paper(self)
    }

    fn effort(&self) -> u64 {
        self.steps() * (u64::from(self.size()).pow(2) + 4 * self.balls().len() as u64)
    }
}
