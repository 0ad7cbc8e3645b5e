//! Wrong ways to work out the mass, speed and directions of the balls that a merge makes.

use crate::puzzle::fireball::reference::Flying;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Divisor {
    Count,
    Fixed(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MassRule {
    EachDivided,
    DividedBy(Divisor),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpeedRule {
    DividedBy(u64),
    EachDivided,
    RoundedUp,
    RoundedToNearest { halves_to_even: bool },
}

/// When the new directions are 0, 2, 4 and 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParityRule {
    SumIsEven,
    AllEqual,
    AllEven,
    AllOdd,
    Mixed,
    Always,
    Never,
    FirstTwoAgree,
    LastTwoAgree,
    FirstAndLastAgree,
}

/// The sums that are reset once a step, and so still hold the cells that came before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CarriedSums {
    pub mass: bool,
    pub speed: bool,
    pub count: bool,
    pub parities: Option<ParityTest>,
    /// A ball that is alone in its cell is added to them too.
    pub includes_lone_balls: bool,
}

/// How the counts of odd and even directions are used. Both ways are right for a single cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParityTest {
    OneIsZero,
    OneIsTheCount,
}

/// The totals over some balls.
#[derive(Clone, Copy, Default)]
pub struct Sums {
    mass: u64,
    speed: u64,
    count: u64,
    odd: u64,
    even: u64,
}

/// What the four new balls have in common.
pub struct Merged {
    pub mass: u64,
    pub speed: u64,
    pub has_even_directions: bool,
}

/// In each field, the default is what the statement says.
#[derive(Clone, Copy, Default)]
pub struct MergeRules {
    pub mass: Option<MassRule>,
    pub speed: Option<SpeedRule>,
    pub parity: Option<ParityRule>,
    pub carried: CarriedSums,
}

impl MergeRules {
    /// Adds a cell's balls to `sums`, after resetting those that are not carried.
    pub fn add_cell(&self, sums: &mut Sums, met: &[Flying]) {
        let kept = |is_carried: bool, sum: u64| if is_carried { sum } else { 0 };
        let carried = self.carried;
        let count = met.len() as u64;
        let odd = met.iter().filter(|ball| ball.direction % 2 == 1).count() as u64;
        *sums = Sums {
            mass: kept(carried.mass, sums.mass) + met.iter().map(|ball| ball.mass).sum::<u64>(),
            speed: kept(carried.speed, sums.speed) + met.iter().map(|ball| ball.speed).sum::<u64>(),
            count: kept(carried.count, sums.count) + count,
            odd: kept(carried.parities.is_some(), sums.odd) + odd,
            even: kept(carried.parities.is_some(), sums.even) + count - odd,
        };
    }

    /// `met` has been added to `sums`.
    pub fn merge(&self, sums: Sums, met: &[Flying]) -> Merged {
        let mass = match self.mass {
            None => sums.mass / 5,
            Some(MassRule::EachDivided) => met.iter().map(|ball| ball.mass / 5).sum(),
            Some(MassRule::DividedBy(Divisor::Count)) => sums.mass / sums.count,
            Some(MassRule::DividedBy(Divisor::Fixed(divisor))) => sums.mass / divisor,
        };
        let mean = sums.speed as f64 / sums.count as f64;
        let speed = match self.speed {
            None => sums.speed / sums.count,
            Some(SpeedRule::DividedBy(divisor)) => sums.speed / divisor,
            Some(SpeedRule::EachDivided) => met.iter().map(|ball| ball.speed / sums.count).sum(),
            Some(SpeedRule::RoundedUp) => sums.speed.div_ceil(sums.count),
            Some(SpeedRule::RoundedToNearest { halves_to_even: true }) => {
                mean.round_ties_even() as u64
            }
            Some(SpeedRule::RoundedToNearest { halves_to_even: false }) => mean.round() as u64,
        };
        Merged { mass, speed, has_even_directions: self.gives_even_directions(sums, met) }
    }

    fn gives_even_directions(&self, sums: Sums, met: &[Flying]) -> bool {
        let (all_even, all_odd) = match self.carried.parities {
            Some(ParityTest::OneIsTheCount) => (sums.even == sums.count, sums.odd == sums.count),
            _ => (sums.odd == 0, sums.even == 0),
        };
        let last = met.len() - 1;
        let agree =
            |first: usize, second: usize| met[first].direction % 2 == met[second].direction % 2;
        match self.parity {
            None => all_even || all_odd,
            Some(ParityRule::SumIsEven) => sums.odd.is_multiple_of(2),
            Some(ParityRule::AllEqual) => met.iter().all(|ball| ball.direction == met[0].direction),
            Some(ParityRule::AllEven) => all_even,
            Some(ParityRule::AllOdd) => all_odd,
            Some(ParityRule::Mixed) => !all_even && !all_odd,
            Some(ParityRule::Always) => true,
            Some(ParityRule::Never) => false,
            Some(ParityRule::FirstTwoAgree) => agree(0, last.min(1)),
            Some(ParityRule::LastTwoAgree) => agree(last.saturating_sub(1), last),
            Some(ParityRule::FirstAndLastAgree) => agree(0, last),
        }
    }
}
