//! The reference solution, with any few things done wrong.

use std::collections::BTreeMap;

use super::merging::{MergeRules, Sums};
use super::moving::{Cell, Wrap, cell, right_step, unwrapped};
use super::unpredictable::{Risk, Step, UnpredictableMistake};
use super::variants::{
    ArrivalOrder, Listing, MeetingRule, MovedAtSplit, Revival, RowZero, Variant,
};
use crate::hunt::diagnosis::Prediction;
use crate::puzzle::fireball::Fireball;
use crate::puzzle::fireball::reference::{self, Flying, total_mass};

/// Wrong merges can make masses and speeds grow without end. Past this, a program may overflow.
const MOST_VALUE: u64 = i32::MAX as u64 / 2_500;

/// The default of each field but `steps` is what the statement says.
#[derive(Default)]
pub struct Model {
    /// The row and column offsets of each direction.
    steps: [Cell; 8],
    reduces_speeds: bool,
    is_transposed: bool,
    swaps_mass_and_speed: bool,
    extra_steps: i64,
    wrap: Wrap,
    row_zero: Option<RowZero>,
    meeting: Option<MeetingRule>,
    merge_rules: MergeRules,
    order: ArrivalOrder,
    keeps_massless: bool,
    moved_at_split: Option<MovedAtSplit>,
    revival: Option<Revival>,
    unpredictable: Option<UnpredictableMistake>,
}

/// The balls in one cell, and the place in the list of the first to arrive.
#[derive(Default)]
struct BallsInCell {
    first_arrival: usize,
    balls: Vec<Flying>,
}

impl Model {
    pub fn with(variants: &[Variant]) -> Self {
        let mut model = Self { steps: std::array::from_fn(right_step), ..Self::default() };
        for &variant in variants {
            match variant {
                Variant::SpeedReduced => model.reduces_speeds = true,
                Variant::Transposed => model.is_transposed = true,
                Variant::MassAndSpeedSwapped => model.swaps_mass_and_speed = true,
                Variant::ExtraSteps(steps) => model.extra_steps = steps,
                Variant::Wrap(wrap) => model.wrap = wrap,
                Variant::Directions(edit) => edit.apply(&mut model.steps),
                Variant::RowZero(how) => model.row_zero = Some(how),
                Variant::Meeting(rule) => model.meeting = Some(rule),
                Variant::Mass(rule) => model.merge_rules.mass = Some(rule),
                Variant::Speed(rule) => model.merge_rules.speed = Some(rule),
                Variant::Parity(rule) => model.merge_rules.parity = Some(rule),
                Variant::TwoDirections(rule, order) => {
                    model.merge_rules.parity = Some(rule);
                    model.order = order;
                }
                Variant::Carried(sums, listing) => {
                    model.merge_rules.carried = sums;
                    model.order.listing = listing;
                }
                Variant::MasslessKept => model.keeps_massless = true,
                Variant::MovedAtSplit(how) => model.moved_at_split = Some(how),
                Variant::Revived(revival) => model.revival = Some(revival),
                Variant::Unpredictable(mistake) => model.unpredictable = Some(mistake),
            }
        }
        model
    }

    pub fn predict(&self, puzzle: &Fireball) -> Prediction {
        let size = i64::from(puzzle.size());
        let steps = puzzle.steps().saturating_add_signed(self.extra_steps);
        let mut balls = self.read(puzzle);
        let mut risk = Risk::None;
        for done in 0..steps {
            if done > 0 && self.row_zero.is_some_and(|how| !how.flies_on) {
                balls.retain(|ball| !is_in_row_zero(ball, size));
            }
            if self.order.backwards {
                balls.reverse();
            }
            let moved: Vec<Flying> =
                balls.iter().filter_map(|&ball| self.moved(ball, size)).collect();
            // The directions that the last step gives do not reach the answer.
            let needs_the_order = done > 0 && done + 1 < steps;
            if self.order.listing == Listing::Unknown
                && needs_the_order
                && has_a_mixed_crowd(&moved)
            {
                return Prediction::Anything;
            }
            let after = self.merged(&moved, size);
            if after.iter().any(|ball| ball.mass.max(ball.speed) > MOST_VALUE) {
                return Prediction::Anything;
            }
            if let Some(mistake) = self.unpredictable {
                let step = Step { puzzle, is_first: done == 0, before: &balls, after: &after };
                risk = risk.max(mistake.risk(&step));
            }
            balls = match self.revival.filter(|_| after.is_empty()) {
                None => after,
                Some(Revival::FlyOn) => moved,
                Some(Revival::AreCounted) => break,
            };
        }
        if self.row_zero.is_some_and(|how| !how.is_counted) {
            balls.retain(|ball| !is_in_row_zero(ball, size));
        }
        risk.prediction(total_mass(&balls) as i64)
    }

    fn read(&self, puzzle: &Fireball) -> Vec<Flying> {
        let mut balls = reference::launch(puzzle);
        for ball in &mut balls {
            if self.swaps_mass_and_speed {
                std::mem::swap(&mut ball.mass, &mut ball.speed);
            }
            if self.reduces_speeds {
                ball.speed %= u64::from(puzzle.size());
            }
            if self.is_transposed {
                std::mem::swap(&mut ball.row, &mut ball.column);
            }
        }
        if self.order.starts_by_cell {
            balls.sort_by_key(cell);
        }
        balls
    }

    /// Returns nothing if the ball is lost.
    fn moved(&self, ball: Flying, size: i64) -> Option<Flying> {
        let (row, column) =
            self.wrap.landing(unwrapped(&ball, self.steps[ball.direction]), size)?;
        Some(Flying { row, column, ..ball })
    }

    fn merged(&self, moved: &[Flying], size: i64) -> Vec<Flying> {
        let mut cells = self.gathered(moved);
        let mut sums = Sums::default();
        // Each ball that is left, with a key that sorts it into the program's list.
        let mut after = Vec::new();
        while let Some(((_, here), in_cell)) = cells.pop_first() {
            let BallsInCell { first_arrival, balls: met } = in_cell;
            let merges = self.merges(&met, size);
            if merges || self.merge_rules.carried.includes_lone_balls {
                self.merge_rules.add_cell(&mut sums, &met);
            }
            let key = match self.order.listing {
                Listing::LoneThenByRow if merges => (true, 0),
                Listing::LoneThenByRow | Listing::LoneThenByFirstArrival => (merges, first_arrival),
                _ => (false, 0),
            };
            let left = match self.meeting {
                _ if merges => self.split(sums, &met, size),
                Some(MeetingRule::LoneBallIsLost) => Vec::new(),
                _ => met,
            };
            let is_in_place = self.moved_at_split.is_some_and(|how| how.in_place);
            for ball in left {
                if is_in_place && cell(&ball) > here {
                    cells.entry((0, cell(&ball))).or_default().balls.push(ball);
                } else {
                    after.push((key, ball));
                }
            }
        }
        after.sort_by_key(|&(key, _)| key);
        after.into_iter().map(|(_, ball)| ball).collect()
    }

    /// The keys sort the cells in the order in which the program looks at them.
    fn gathered(&self, moved: &[Flying]) -> BTreeMap<(usize, Cell), BallsInCell> {
        let mut cells: BTreeMap<(usize, Cell), BallsInCell> = BTreeMap::new();
        for (first_arrival, ball) in moved.iter().enumerate() {
            let empty = BallsInCell { first_arrival, balls: Vec::new() };
            cells.entry((0, cell(ball))).or_insert(empty).balls.push(*ball);
        }
        // Balls that are moved in place need a scan by rows.
        let is_by_arrival = self.moved_at_split.is_none()
            && matches!(
                self.order.listing,
                Listing::ByFirstArrival | Listing::LoneThenByFirstArrival
            );
        if !is_by_arrival {
            return cells;
        }
        let by_arrival = |((_, cell), met): (_, BallsInCell)| ((met.first_arrival, cell), met);
        cells.into_iter().map(by_arrival).collect()
    }

    fn merges(&self, met: &[Flying], size: i64) -> bool {
        let is_overlooked = self.row_zero.is_some() && is_in_row_zero(&met[0], size);
        let are_enough = match self.meeting {
            None | Some(MeetingRule::LoneBallIsLost) => met.len() >= 2,
            Some(MeetingRule::LoneBallSplits) => true,
            Some(MeetingRule::OnlyPairsMerge) => met.len() == 2,
            Some(MeetingRule::OnlyCrowdsMerge) => met.len() > 2,
        };
        are_enough && !is_overlooked
    }

    fn split(&self, sums: Sums, met: &[Flying], size: i64) -> Vec<Flying> {
        let merged = self.merge_rules.merge(sums, met);
        if merged.mass == 0 && !self.keeps_massless {
            return Vec::new();
        }
        let piece = |direction| {
            let piece = Flying { mass: merged.mass, speed: merged.speed, direction, ..met[0] };
            let Some(how) = self.moved_at_split else { return Some(piece) };
            let speed = if how.one_cell { 1 } else { piece.speed };
            let moved = self.moved(Flying { speed, ..piece }, size)?;
            Some(Flying { speed: piece.speed, ..moved })
        };
        let directions = if merged.has_even_directions { [0, 2, 4, 6] } else { [1, 3, 5, 7] };
        directions.into_iter().filter_map(piece).collect()
    }
}

/// Row N and column N are row and column 0 to a program that counts from 1 and takes `% N`.
fn is_in_row_zero(ball: &Flying, size: i64) -> bool {
    ball.row.max(ball.column) == size - 1
}

/// Whether three or more balls with odd and even directions share a cell.
fn has_a_mixed_crowd(balls: &[Flying]) -> bool {
    let is_mixed =
        |met: &[Flying]| met.iter().any(|ball| ball.direction % 2 != met[0].direction % 2);
    reference::by_cell(&mut balls.to_vec()).any(|met| met.len() > 2 && is_mixed(met))
}
