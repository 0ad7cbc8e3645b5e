//! The ways in which a loop that walks the spiral goes wrong, the most usual first.

use itertools::iproduct;

use super::route::{EarlyStop, Ending, Lag, Landmark, Legs, Skipped, Turning, WrongWalk};

pub const LAST_LEG_MISSING: EarlyStop =
    EarlyStop { landmark: Landmark::TopRight, scatters_there: true };
pub const LAST_CELL_MISSING: EarlyStop =
    EarlyStop { landmark: Landmark::TopLeft, scatters_there: false };

const ENDINGS: [Ending; 3] = [Ending::OffTheGrid, Ending::TopLeftOrOffTheGrid, Ending::ByCount];

pub fn other_early_stops() -> Vec<WrongWalk> {
    let landmarks =
        [Landmark::Edge, Landmark::BottomLeft, Landmark::BottomRight, Landmark::TopRight];
    let stops = iproduct!(landmarks, [true, false])
        .map(|(landmark, scatters_there)| EarlyStop { landmark, scatters_there });
    stops.filter(|&stop| stop != LAST_LEG_MISSING).map(WrongWalk::StopsEarly).collect()
}

/// The first two come of counting the rows from 1 in one place, and from 0 in another.
pub fn starts() -> Vec<WrongWalk> {
    let offsets = [(1, 1), (-1, -1), (0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1)];
    iproduct!(offsets, ENDINGS).map(|(offset, ending)| WrongWalk::Start(offset, ending)).collect()
}

pub fn mirrored() -> Vec<WrongWalk> {
    turnings(&[0], &[true])
}

pub fn other_first_headings() -> Vec<WrongWalk> {
    turnings(&[2, 1, 3], &[false, true])
}

fn turnings(first_headings: &[usize], senses: &[bool]) -> Vec<WrongWalk> {
    let walk = |(&first_heading, &is_clockwise, keeps_patterns, ending)| {
        WrongWalk::Turning(Turning { first_heading, is_clockwise, keeps_patterns }, ending)
    };
    iproduct!(first_headings, senses, [false, true], ENDINGS).map(walk).collect()
}

pub fn leg_lengths() -> Vec<WrongWalk> {
    let right = Legs::default();
    let rules = [
        Legs { period: 1, first_period: 1, ..right },
        Legs { first_period: 1, ..right },
        Legs { first_length: 2, ..right },
        Legs { period: 4, first_period: 4, ..right },
        Legs { first_period: 3, ..right },
        Legs { first_period: 4, ..right },
        Legs { period: 4, ..right },
        Legs { period: 1, ..right },
        Legs { period: 3, first_period: 3, ..right },
        Legs { growth: 2, ..right },
        Legs { growth: 2, period: 4, first_period: 4, ..right },
    ];
    iproduct!(rules, ENDINGS).map(|(legs, ending)| WrongWalk::Legs(legs, ending)).collect()
}

pub fn skipped_cells() -> Vec<WrongWalk> {
    let skips = [
        Skipped::AllButTheLast { corner_ends_a_leg: true },
        Skipped::AllButTheLast { corner_ends_a_leg: false },
        Skipped::Last { corner_ends_a_leg: true },
        Skipped::Last { corner_ends_a_leg: false },
        Skipped::AllButTheFirst,
        Skipped::First,
    ];
    skips.map(WrongWalk::Skips).to_vec()
}

pub fn lags() -> Vec<WrongWalk> {
    let walk =
        |(moves_pattern, leaves_the_grid)| WrongWalk::Lags(Lag { moves_pattern, leaves_the_grid });
    iproduct!([true, false], [false, true]).map(walk).collect()
}
