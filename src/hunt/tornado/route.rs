//! The tornado's walk, as a loop in which any part can be wrong.

use std::iter;

use crate::puzzle::tornado::reference::{HEADINGS, Move, Place};

/// A cell that is emptied, and the move whose pattern scatters its sand.
#[derive(Clone, Copy)]
pub struct Stop {
    pub source: Place,
    pub step: Move,
}

/// The default of each field is what the statement says.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Route {
    /// The starting cell's offset from the centre.
    start: Place,
    turning: Turning,
    legs: Legs,
    ending: Ending,
    early_stop: Option<EarlyStop>,
    skipped: Option<Skipped>,
    lag: Option<Lag>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WrongWalk {
    Start(Place, Ending),
    Turning(Turning, Ending),
    Legs(Legs, Ending),
    StopsEarly(EarlyStop),
    Skips(Skipped),
    Lags(Lag),
}

/// The order of the headings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turning {
    pub first_heading: usize,
    pub is_clockwise: bool,
    /// Whether each leg still scatters as it would in the right spiral, whichever way it goes.
    pub keeps_patterns: bool,
}

/// The legs start at `first_length`, and grow by `growth` after every `period` of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Legs {
    pub first_length: usize,
    pub growth: usize,
    pub period: usize,
    /// How many legs have the first length.
    pub first_period: usize,
}

/// A program's test for the end. They all agree on the right spiral, but not on a wrong one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    OffTheGrid,
    TopLeftOrOffTheGrid,
    /// After N² − 1 moves.
    ByCount,
}

/// The walk has only as many moves as the right one makes up to `landmark`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EarlyStop {
    pub landmark: Landmark,
    pub scatters_there: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landmark {
    /// The first cell on the edge of the grid, just below the top-left corner.
    Edge,
    BottomLeft,
    BottomRight,
    TopRight,
    TopLeft,
}

/// The cells of each leg that are not scattered. Some programs end the last leg at the top-left
/// corner. In the others its end lies off the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skipped {
    First,
    AllButTheFirst,
    Last { corner_ends_a_leg: bool },
    AllButTheLast { corner_ends_a_leg: bool },
}

/// The sand is taken from the cell that the tornado leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lag {
    pub moves_pattern: bool,
    pub leaves_the_grid: bool,
}

/// A move, with its place in its leg.
#[derive(Clone, Copy)]
struct Stride {
    step: Move,
    leg: usize,
    is_first: bool,
    is_last: bool,
}

impl Route {
    pub fn apply(&mut self, wrong_walk: WrongWalk) {
        match wrong_walk {
            WrongWalk::Start(start, ending) => (self.start, self.ending) = (start, ending),
            WrongWalk::Turning(turning, ending) => (self.turning, self.ending) = (turning, ending),
            WrongWalk::Legs(legs, ending) => (self.legs, self.ending) = (legs, ending),
            WrongWalk::StopsEarly(stop) => self.early_stop = Some(stop),
            WrongWalk::Skips(skipped) => self.skipped = Some(skipped),
            WrongWalk::Lags(lag) => self.lag = Some(lag),
        }
    }

    pub fn stops(&self, size: usize) -> Vec<Stop> {
        let most_moves = self.early_stop.map_or(usize::MAX, |stop| stop.moves(size));
        let mut strides = self.ending.cut(self.endless_spiral(size), size);
        strides.truncate(most_moves);
        if let (Some(Lag { leaves_the_grid: true, .. }), Some(&last)) = (self.lag, strides.last()) {
            let step = Move { to: last.step.offset(1, 0), ..last.step };
            strides.push(Stride { step, ..last });
        }
        strides.retain(|stride| !self.skipped.is_some_and(|skipped| skipped.includes(stride)));
        strides.iter().map(|stride| self.stop(stride)).collect()
    }

    fn endless_spiral(&self, size: usize) -> impl Iterator<Item = Stride> {
        let middle = size as i64 / 2;
        let mut place = (middle + self.start.0, middle + self.start.1);
        let moves_of = |leg| iter::repeat(leg).zip(0..self.legs.length(leg));
        (0..).flat_map(moves_of).map(move |(leg, moved)| {
            let heading = self.turning.heading(leg);
            place = Move { to: place, heading }.offset(1, 0);
            Stride {
                step: Move { to: place, heading },
                leg,
                is_first: moved == 0,
                is_last: moved + 1 == self.legs.length(leg),
            }
        })
    }

    fn stop(&self, &Stride { step, leg, .. }: &Stride) -> Stop {
        let source = if self.lag.is_some() { step.offset(-1, 0) } else { step.to };
        let to = if self.lag.is_some_and(|lag| lag.moves_pattern) { source } else { step.to };
        let heading = if self.turning.keeps_patterns { leg % HEADINGS.len() } else { step.heading };
        Stop { source, step: Move { to, heading } }
    }
}

impl Turning {
    /// The index in [`HEADINGS`], which turn anticlockwise, so three turns make one clockwise.
    pub fn heading(self, leg: usize) -> usize {
        let turns = if self.is_clockwise { 3 * leg } else { leg };
        (self.first_heading + turns) % HEADINGS.len()
    }
}

impl Default for Legs {
    fn default() -> Self {
        Self { first_length: 1, growth: 1, period: 2, first_period: 2 }
    }
}

impl Legs {
    pub fn length(self, leg: usize) -> usize {
        let increases = (leg + 1).saturating_sub(self.first_period).div_ceil(self.period);
        self.first_length + self.growth * increases
    }
}

impl Ending {
    /// The legs grow without end, so every spiral leaves the grid at last.
    fn cut(self, spiral: impl Iterator<Item = Stride>, size: usize) -> Vec<Stride> {
        let inside = 0..size as i64;
        let mut strides = Vec::new();
        for stride in spiral {
            let (row, column) = stride.step.to;
            let is_too_far = match self {
                Self::OffTheGrid | Self::TopLeftOrOffTheGrid => {
                    !inside.contains(&row) || !inside.contains(&column)
                }
                Self::ByCount => strides.len() == size * size - 1,
            };
            if is_too_far {
                break;
            }
            strides.push(stride);
            if self == Self::TopLeftOrOffTheGrid && (row, column) == (0, 0) {
                break;
            }
        }
        strides
    }
}

impl EarlyStop {
    fn moves(self, size: usize) -> usize {
        let side = size - 1;
        let moves_after_it = match self.landmark {
            Landmark::Edge => 4 * side - 1,
            Landmark::BottomLeft => 3 * side,
            Landmark::BottomRight => 2 * side,
            Landmark::TopRight => side,
            Landmark::TopLeft => 0,
        };
        size * size - 1 - moves_after_it - usize::from(!self.scatters_there)
    }
}

impl Skipped {
    fn includes(self, stride: &Stride) -> bool {
        let is_last =
            |corner_ends_a_leg| stride.is_last || (corner_ends_a_leg && stride.step.to == (0, 0));
        match self {
            Self::First => stride.is_first,
            Self::AllButTheFirst => !stride.is_first,
            Self::Last { corner_ends_a_leg } => is_last(corner_ends_a_leg),
            Self::AllButTheLast { corner_ends_a_leg } => !is_last(corner_ends_a_leg),
        }
    }
}
