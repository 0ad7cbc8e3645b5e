//! The reference solution, with one thing done wrong.

use super::share_orders::ShareOrder;
use crate::puzzle::tornado::Tornado;
use crate::puzzle::tornado::reference::{self, Grid, Move, Place, SHARES};

/// Where the remainder comes among a move's landings.
const REMAINDER: usize = SHARES.len();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    RemainderIs55Percent,
    RemainderAfter45Percent,
    RemainderOutsideLost,
    Overwritten(Overwritten),
    LastLegMissing,
    LastCellMissing,
    Mirrored(Wanderer),
    NotTurned { headings: [bool; 4], turns_remainder: bool },
    SharesOfWhatIsLeft(ShareOrder),
    Rounded(Rounding),
    FarSpillLost,
    NegativeIndexWraps,
    ScattersTheCellLeft { moves_pattern: bool, leaves_the_grid: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overwritten {
    pub by_shares: bool,
    pub by_remainder: bool,
    pub skips_empty_cells: bool,
    pub skips_empty_shares: bool,
}

/// A tornado that turns the wrong way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wanderer {
    pub stops_top_left: bool,
    pub turns_pattern: bool,
}

/// Exact halves go up or to the even side, and in floating point they may not be exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    HalfUp,
    HalfEven,
    FloatHalfUp,
    FloatHalfEven,
}

impl Rounding {
    pub const ALL: [Self; 4] =
        [Self::HalfUp, Self::HalfEven, Self::FloatHalfUp, Self::FloatHalfEven];

    fn share(self, sand: u64, percent: u64) -> u64 {
        let by_fraction = sand as f64 * (percent as f64 / 100.0);
        match self {
            Self::HalfUp => (sand * percent + 50) / 100,
            Self::HalfEven => ((sand * percent) as f64 / 100.0).round_ties_even() as u64,
            Self::FloatHalfUp => by_fraction.round() as u64,
            Self::FloatHalfEven => by_fraction.round_ties_even() as u64,
        }
    }
}

impl Slip {
    pub fn solve(self, tornado: &Tornado) -> u64 {
        let mut grid = Grid::new(tornado);
        for (source, step) in self.walk(tornado.size()) {
            let sand = grid.cell(source).map_or(0, std::mem::take);
            if sand > 0 || matches!(self, Self::Overwritten(how) if !how.skips_empty_cells) {
                for (index, (place, share)) in self.landings(step, sand).into_iter().enumerate() {
                    self.land(&mut grid, place, share, index == REMAINDER);
                }
            }
        }
        grid.outside
    }

    /// Each cell that is emptied, and the move whose pattern scatters its sand.
    fn walk(self, size: usize) -> Vec<(Place, Move)> {
        let mut moves: Vec<Move> = reference::moves(size).collect();
        match self {
            Self::LastLegMissing => moves.truncate(size * size - size),
            Self::LastCellMissing => moves.truncate(size * size - 2),
            Self::Mirrored(Wanderer { stops_top_left, turns_pattern }) => {
                for step in &mut moves {
                    step.to.0 = size as i64 - 1 - step.to.0;
                    step.heading =
                        if turns_pattern { (4 - step.heading) % 4 } else { step.heading };
                }
                let end = moves.iter().position(|step| stops_top_left && step.to == (0, 0));
                moves.truncate(end.map_or(moves.len(), |end| end + 1));
            }
            Self::ScattersTheCellLeft { moves_pattern, leaves_the_grid } => {
                moves.extend(leaves_the_grid.then_some(Move { to: (0, -1), heading: 0 }));
                let from_behind = |step: Move| {
                    let left = step.offset(-1, 0);
                    (left, if moves_pattern { Move { to: left, ..step } } else { step })
                };
                return moves.into_iter().map(from_behind).collect();
            }
            _ => {}
        }
        moves.into_iter().map(|step| (step.to, step)).collect()
    }

    fn landings(self, step: Move, sand: u64) -> [(Place, u64); 10] {
        let mut landings = step.landings(sand);
        match self {
            Self::RemainderIs55Percent => landings[REMAINDER].1 = sand * 55 / 100,
            Self::RemainderAfter45Percent => landings[REMAINDER].1 = sand - sand * 45 / 100,
            Self::NotTurned { headings, turns_remainder } if headings[step.heading] => {
                let remainder = landings[REMAINDER];
                landings = Move { heading: 0, ..step }.landings(sand);
                if turns_remainder {
                    landings[REMAINDER] = remainder;
                }
            }
            Self::SharesOfWhatIsLeft(order) => {
                let mut left = sand;
                for index in order[step.heading].map(usize::from) {
                    landings[index].1 = left * SHARES[index].2 / 100;
                    left -= landings[index].1;
                }
                landings[REMAINDER].1 = left;
            }
            Self::Rounded(rounding) => {
                let shares = SHARES.map(|(_, _, percent)| rounding.share(sand, percent));
                landings.iter_mut().zip(shares).for_each(|(landing, share)| landing.1 = share);
                landings[REMAINDER].1 = sand - shares.iter().sum::<u64>();
            }
            _ => {}
        }
        landings
    }

    fn land(self, grid: &mut Grid, mut place: Place, share: u64, is_remainder: bool) {
        let size = grid.size as i64;
        if self == Self::NegativeIndexWraps {
            let wrapped = |index: i64| if index < 0 { index + size } else { index };
            place = (wrapped(place.0), wrapped(place.1));
        }
        let is_far = place.0.min(place.1) < -1 || place.0.max(place.1) > size;
        match (grid.cell(place), self) {
            (Some(cell), Self::Overwritten(how))
                if (if is_remainder { how.by_remainder } else { how.by_shares })
                    && (share > 0 || !how.skips_empty_shares) =>
            {
                *cell = share;
            }
            (Some(cell), _) => *cell += share,
            (None, Self::RemainderOutsideLost) if is_remainder => {}
            (None, Self::FarSpillLost) if is_far => {}
            (None, _) => grid.outside += share,
        }
    }
}
