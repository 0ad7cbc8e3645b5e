//! The tornado as a hunt sees it.

mod mistakes;
mod share_orders;
mod shrink;
mod variants;

use self::variants::Slip;
use crate::hunt::huntable::{Huntable, Mistake, Prediction, Tactic};
use crate::puzzle::tornado::Tornado;

impl Huntable for Tornado {
    type Slip = Slip;

    const MISTAKES: &'static [Mistake<Slip>] = mistakes::MISTAKES;
    const CUTS: &'static [Tactic<Self>] = shrink::CUTS;
    const SIMPLIFICATIONS: &'static [Tactic<Self>] = shrink::SIMPLIFICATIONS;

    fn predict(&self, slip: Slip) -> Prediction {
        Prediction::Answer(slip.solve(self))
    }

    fn bulk(&self) -> [u64; 4] {
        shrink::bulk(self)
    }

    fn fits_on_paper(&self) -> bool {
        shrink::fits_on_paper(self)
    }

    fn effort(&self) -> u64 {
        10 * self.size().pow(2) as u64
    }
}
