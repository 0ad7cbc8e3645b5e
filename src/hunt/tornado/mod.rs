//! The tornado as a hunt sees it.

mod cases;
mod facts;
mod mistakes;
mod model;
mod route;
mod share_orders;
mod shrink;
mod table;
mod theories;
mod variants;
mod wording;
mod wrong_walks;

use self::model::{Model, ModelInput};
use self::variants::Variant;
use crate::hunt::condition::{Facts, Measurable};
use crate::hunt::diagnosis::{Diagnosable, Mistake, Modelled, Prediction, SpeedTest, Theory};
use crate::hunt::huntable::{Huntable, Tactic};
use crate::hunt::trials::{TimeBudget, Trial};
use crate::puzzle::tornado::Tornado;
use crate::rng::CaseRng;

impl Huntable for Tornado {
    const CUTS: &'static [Tactic<Self>] = shrink::CUTS;
    const SIMPLIFICATIONS: &'static [Tactic<Self>] = shrink::SIMPLIFICATIONS;

    fn size_key(&self) -> [u64; 4] {
        shrink::size_key(self)
    }

    fn fits_on_paper(&self) -> bool {
        shrink::fits_on_paper(self)
    }

    fn effort(&self) -> u64 {
        10 * self.size().pow(2) as u64
    }

    fn varied(rng: &mut CaseRng) -> Self {
        cases::varied(rng)
    }

    fn relative(&self, rng: &mut CaseRng) -> Self {
        cases::relative(self, rng)
    }
}

impl Modelled for Tornado {
    type MistakeVariant = Variant;

    const MISTAKES: &'static [Mistake<Variant>] = mistakes::MISTAKES;

    fn predict(&self, variants: &[Variant]) -> Prediction {
        Model::with(variants.iter().copied()).predict(&ModelInput::of(self))
    }

    fn detail(variant: Variant) -> Option<String> {
        wording::detail(variant)
    }
}

impl Diagnosable for Tornado {
    const SPEED_TEST: Option<SpeedTest<Self>> = None;

    fn opening_questions() -> Vec<Self> {
        cases::opening_questions()
    }

    fn theories(evidence: &[Trial<Self>], budget: TimeBudget) -> Vec<Theory<Self>> {
        theories::that_fit(evidence, budget)
    }
}

impl Measurable for Tornado {
    fn facts(&self) -> Facts {
        facts::of(self)
    }
}
