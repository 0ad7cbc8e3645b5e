//! The fireball as a hunt sees it.

mod cases;
mod facts;
mod merging;
mod mistakes;
mod model;
mod moving;
mod shrink;
mod theories;
mod unpredictable;
mod variants;
mod wording;

use self::model::Model;
use self::variants::Variant;
use crate::hunt::condition::{Facts, Measurable};
use crate::hunt::diagnosis::{Diagnosable, Mistake, Modelled, Prediction, SpeedTest, Theory};
use crate::hunt::huntable::{Huntable, Tactic};
use crate::hunt::trials::{TimeBudget, Trial};
use crate::puzzle::fireball::Fireball;
use crate::rng::CaseRng;

impl Huntable for Fireball {
    const CUTS: &'static [Tactic<Self>] = shrink::CUTS;
    const SIMPLIFICATIONS: &'static [Tactic<Self>] = shrink::SIMPLIFICATIONS;

    fn size_key(&self) -> [u64; 4] {
        shrink::size_key(self)
    }

    fn fits_on_paper(&self) -> bool {
        shrink::fits_on_paper(self)
    }

    fn effort(&self) -> u64 {
        self.steps() * (u64::from(self.size()).pow(2) + 4 * self.balls().len() as u64)
    }

    fn varied(rng: &mut CaseRng) -> Self {
        cases::varied(rng)
    }

    fn relative(&self, rng: &mut CaseRng) -> Self {
        cases::relative(self, rng)
    }
}

impl Modelled for Fireball {
    type MistakeVariant = Variant;

    const MISTAKES: &'static [Mistake<Variant>] = mistakes::MISTAKES;

    fn predict(&self, variants: &[Variant]) -> Prediction {
        Model::with(variants).predict(self)
    }

    fn detail(variant: Variant) -> Option<String> {
        wording::detail(variant)
    }
}

impl Diagnosable for Fireball {
    const SPEED_TEST: Option<SpeedTest<Self>> = Some(mistakes::ONE_CELL_AT_A_TIME);

    fn opening_questions() -> Vec<Self> {
        cases::opening_questions()
    }

    fn theories(evidence: &[Trial<Self>], budget: TimeBudget) -> Vec<Theory<Self>> {
        theories::that_fit(evidence, budget)
    }
}

impl Measurable for Fireball {
    fn facts(&self) -> Facts {
        facts::of(self)
    }
}
