//! The reference solution, with any few things done wrong.

use std::borrow::Cow;
use std::sync::LazyLock;

use super::route::{Route, Stop};
use super::share_orders::ShareOrder;
use super::table::{REMAINDER, Table};
use super::variants::{
    MovedEdges, Overwritten, RemainderRule, Rounding, Skips, StrayWrite, Variant, WrongTest,
};
use crate::hunt::diagnosis::Prediction;
use crate::puzzle::tornado::Tornado;
use crate::puzzle::tornado::reference::{Move, Place};

/// When nothing is rounded, sand is counted in millionths of a grain.
const PARTS_OF_A_GRAIN: i64 = 1_000_000;
/// Wrong percentages can make sand grow without end. Past this, a program overflows in some way.
const MOST_SAND: i64 = 1 << 46;

static RIGHT_TABLE: LazyLock<Table> = LazyLock::new(Table::right);

/// A puzzle in the form that the model reads. It is built once, and shared by many models.
pub struct ModelInput {
    size: i64,
    /// Row after row.
    sand: Vec<i64>,
    right_stops: Vec<Stop>,
}

impl ModelInput {
    pub fn of(tornado: &Tornado) -> Self {
        Self {
            size: tornado.size() as i64,
            sand: tornado.grid().into_iter().map(i64::from).collect(),
            right_stops: Route::default().stops(tornado.size()),
        }
    }

    fn index(&self, (row, column): Place) -> Option<usize> {
        let inside = 0..self.size;
        (inside.contains(&row) && inside.contains(&column))
            .then(|| (row * self.size + column) as usize)
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Model {
    table: Table,
    faults: Faults,
}

/// The default of each field is what the statement says.
#[derive(Clone, Default, PartialEq, Eq)]
struct Faults {
    remainder: Option<RemainderRule>,
    rounding: Option<Rounding>,
    share_order: Option<ShareOrder>,
    overwritten: Option<Overwritten>,
    route: Option<Route>,
    is_transposed: bool,
    loses_remainder_outside: bool,
    loses_far_spills: bool,
    wraps_negative_indices: bool,
    edges: MovedEdges,
    remainder_test: Option<WrongTest>,
}

/// Where an amount of sand ends up.
enum Destination {
    Cell(usize),
    Outside,
    Lost,
    Crash,
}

impl Model {
    pub fn with(variants: impl IntoIterator<Item = Variant>) -> Self {
        let mut table = *RIGHT_TABLE;
        let mut faults = Faults::default();
        for variant in variants {
            match variant {
                Variant::Table(edit) => table.apply(edit),
                Variant::Remainder(rule) => faults.remainder = Some(rule),
                Variant::Rounding(rounding) => faults.rounding = Some(rounding),
                Variant::SharesOfWhatIsLeft(order) => faults.share_order = Some(order),
                Variant::Overwritten(how) => faults.overwritten = Some(how),
                Variant::Walk(walk) => faults.route.get_or_insert_default().apply(walk),
                Variant::Transposed => faults.is_transposed = true,
                Variant::RemainderOutsideLost => faults.loses_remainder_outside = true,
                Variant::FarSpillLost => faults.loses_far_spills = true,
                Variant::NegativeIndexWraps => faults.wraps_negative_indices = true,
                Variant::EdgesMoved(edges) => faults.edges = edges,
                Variant::RemainderTestedElsewhere(test) => faults.remainder_test = Some(test),
            }
        }
        Self { table, faults }
    }

    pub fn predict(&self, input: &ModelInput) -> Prediction {
        let mut grid = self.starting_grid(input);
        let mut outside = 0;
        let writes_zeros = self.faults.overwritten.is_some_and(|how| how.skips == Skips::Nothing);
        for &Stop { source, step } in self.stops(input).iter() {
            let sand = input.index(source).map_or(0, |cell| std::mem::take(&mut grid[cell]));
            if sand.abs() > MOST_SAND {
                return Prediction::Anything;
            }
            if sand == 0 && !writes_zeros && self.faults.remainder_test.is_none() {
                continue;
            }
            let amounts = self.amounts(sand, step, input);
            for (index, entry) in self.table.0[step.heading].iter().enumerate() {
                let amount = if entry.lands { amounts[index] } else { 0 };
                match self.landing(shifted(step.to, entry.offset), index, input) {
                    Destination::Cell(cell) if self.overwrites(index, amount) => {
                        grid[cell] = amount
                    }
                    Destination::Cell(cell) => grid[cell] += amount,
                    Destination::Outside => outside += amount,
                    Destination::Lost => {}
                    Destination::Crash => return Prediction::Crash,
                }
            }
        }
        match self.faults.rounding {
            Some(Rounding::Never) => {
                Prediction::Unrounded(outside as f64 / PARTS_OF_A_GRAIN as f64)
            }
            _ => Prediction::Answer(outside),
        }
    }

    fn starting_grid(&self, input: &ModelInput) -> Vec<i64> {
        let size = input.size as usize;
        let mut grid = input.sand.clone();
        if self.faults.is_transposed {
            let mirror_image = |cell: usize| input.sand[cell % size * size + cell / size];
            grid = (0..size * size).map(mirror_image).collect();
        }
        if self.faults.rounding == Some(Rounding::Never) {
            grid.iter_mut().for_each(|sand| *sand *= PARTS_OF_A_GRAIN);
        }
        grid
    }

    fn stops<'a>(&self, input: &'a ModelInput) -> Cow<'a, [Stop]> {
        match &self.faults.route {
            Some(route) => Cow::Owned(route.stops(input.size as usize)),
            None => Cow::Borrowed(&input.right_stops),
        }
    }

    /// The nine shares of `sand`, and then the remainder.
    fn amounts(&self, sand: i64, step: Move, input: &ModelInput) -> [i64; REMAINDER + 1] {
        let entries = &self.table.0[step.heading];
        let mut amounts = [0; REMAINDER + 1];
        let mut left = sand;
        for turn in 0..REMAINDER {
            let (index, whole) = match &self.faults.share_order {
                Some(order) => (usize::from(order[step.heading][turn]), left),
                None => (turn, sand),
            };
            let entry = entries[index];
            amounts[index] = self.share(whole, entry.percent);
            let is_inside = || input.index(shifted(step.to, entry.offset)).is_some();
            let is_subtracted = match self.faults.remainder {
                Some(RemainderRule::KeepsSpills) => is_inside(),
                Some(RemainderRule::KeepsSharesInside) => !is_inside(),
                _ => entry.is_subtracted,
            };
            left -= if is_subtracted { amounts[index] } else { 0 };
        }
        amounts[REMAINDER] = match self.faults.remainder {
            Some(RemainderRule::FiftyFivePercent) => self.share(sand, 55),
            Some(RemainderRule::After45Percent) => sand - self.share(sand, 45),
            _ => left,
        };
        amounts
    }

    fn share(&self, sand: i64, percent: i64) -> i64 {
        let by_fraction = || sand as f64 * (percent as f64 / 100.0);
        match self.faults.rounding {
            None | Some(Rounding::Never) => sand * percent / 100,
            Some(Rounding::HalfUp) => (sand * percent + 50) / 100,
            Some(Rounding::HalfEven) => ((sand * percent) as f64 / 100.0).round_ties_even() as i64,
            Some(Rounding::FloatHalfUp) => by_fraction().round() as i64,
            Some(Rounding::FloatHalfEven) => by_fraction().round_ties_even() as i64,
        }
    }

    fn landing(&self, place: Place, entry: usize, input: &ModelInput) -> Destination {
        let faults = &self.faults;
        let size = input.size;
        let place = if faults.wraps_negative_indices { from_far_side(place, size) } else { place };
        let wrong_test = faults.remainder_test.filter(|_| entry == REMAINDER);
        let (row, column) = wrong_test.map_or(place, |test| shifted(place, test.offset));
        let [top, left, bottom, right] = faults.edges.0;
        let seems_inside =
            (-top..size + bottom).contains(&row) && (-left..size + right).contains(&column);
        if !seems_inside {
            let is_far = row.min(column) < -1 || row.max(column) > size;
            let is_lost = (faults.loses_remainder_outside && entry == REMAINDER)
                || (faults.loses_far_spills && is_far);
            return if is_lost { Destination::Lost } else { Destination::Outside };
        }
        if let Some(cell) = input.index(place) {
            return Destination::Cell(cell);
        }
        match wrong_test.map_or(StrayWrite::IsLost, |test| test.stray_write) {
            StrayWrite::IsLost => Destination::Lost,
            StrayWrite::Wraps => input
                .index(from_far_side(place, size))
                .map_or(Destination::Crash, Destination::Cell),
            StrayWrite::Crashes => Destination::Crash,
        }
    }

    fn overwrites(&self, entry: usize, amount: i64) -> bool {
        self.faults.overwritten.is_some_and(|how| {
            let applies = if entry == REMAINDER { how.by_remainder } else { how.by_shares };
            applies && (amount > 0 || how.skips != Skips::EmptyShares)
        })
    }
}

fn shifted(place: Place, offset: Place) -> Place {
    (place.0 + offset.0, place.1 + offset.1)
}

/// The cell that Python takes for negative indices.
fn from_far_side((row, column): Place, size: i64) -> Place {
    let wrapped = |index: i64| if index < 0 { index + size } else { index };
    (wrapped(row), wrapped(column))
}
