//! The tornado as a hunt sees it.

use super::slips::Slip;
use super::{Tornado, mistakes, shrink, suite};
use crate::hunt::quarry::{Mistake, Prediction, Quarry, Tactic};
use crate::rng::Draws;

impl Quarry for Tornado {
    type Slip = Slip;

    const MISTAKES: &'static [Mistake<Slip>] = mistakes::MISTAKES;
    const CUTS: &'static [Tactic<Self>] = shrink::CUTS;
    const SIMPLIFICATIONS: &'static [Tactic<Self>] = shrink::SIMPLIFICATIONS;

    fn predict(&self, slip: Slip) -> Prediction {
        Prediction::Answer(slip.solve(self))
    }

    fn probe(draws: &mut Draws) -> Self {
        suite::probe(draws)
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
