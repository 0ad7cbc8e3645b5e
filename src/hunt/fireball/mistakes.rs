//! The catalogue of mistakes in fireball solutions.

use super::unpredictable::{Hazard, Room};
use super::variants::{Compared, Listing, Order, Slip, Variant, Wrap};
use crate::hunt::huntable::Mistake;

pub const MISTAKES: &[Mistake<Slip>] = &[
    Mistake {
        name: "speed-reduced-on-input",
        advice: "look for a speed stored modulo N; reduce it only for the move, because a merge \
                 averages the full speeds",
        slips: || exact([Variant::SpeedReduced]),
    },
    Mistake {
        name: "parity-of-sum",
        advice: "an even sum of directions does not mean that they are all even or all odd; test \
                 each direction",
        slips: || exact([Variant::ParityOfSum]),
    },
    Mistake {
        name: "negative-wrap",
        advice: "% can leave a negative row or column when a fast ball goes up or left; use \
                 ((x + s * d) % N + N) % N",
        slips: || {
            let ways = [(1, 0), (1, 1), (0, 0), (0, 1), (100, 0)];
            let slips = |(laps, origin)| {
                let wrap = Wrap { laps, origin };
                [Slip::Hazard(Hazard::NegativeIndex(wrap)), Slip::Exact(Variant::Astray(wrap))]
            };
            ways.into_iter().flat_map(slips).collect()
        },
    },
    Mistake {
        name: "no-wrap",
        advice: "look for a bounds check that drops a ball; one that crosses an edge comes back in \
                 on the opposite side",
        slips: || exact([Variant::NoWrap]),
    },
    Mistake {
        name: "speed-divided-by-five",
        advice: "only the mass is divided by 5; the new speed is the sum of the speeds over the \
                 number of balls that met",
        slips: || exact([Variant::SpeedDividedByFive]),
    },
    Mistake {
        name: "row-zero",
        advice: "% N gives 0 to N - 1, but the loops seem to cover 1 to N; subtract 1 from rows \
                 and columns as you read them",
        slips: || {
            let ways = [(false, false), (false, true), (true, true), (true, false)];
            exact(ways.map(|(flies_on, is_counted)| Variant::RowZero { flies_on, is_counted }))
        },
    },
    Mistake {
        name: "moved-at-split",
        advice: "leave the four new balls in the cell of the merge; they first move in the next step",
        slips: || {
            let ways = [(false, false), (true, false), (false, true), (true, true)];
            exact(ways.map(|(one_cell, in_place)| Variant::MovedAtSplit { one_cell, in_place }))
        },
    },
    Mistake {
        name: "lone-ball-splits",
        advice: "check the count that starts a merge: a ball that is alone in its cell stays as it is",
        slips: || exact([Variant::LoneBallSplits]),
    },
    Mistake {
        name: "merged-mid-move",
        advice: "move every ball into a fresh grid before any merge; a ball seems to meet one that \
                 is about to leave",
        slips: || {
            let ways = [(false, false), (false, true), (true, false), (true, true)];
            let hazard = |(backwards, on_arrival)| Hazard::MidMove { backwards, on_arrival };
            ways.map(hazard).map(Slip::Hazard).to_vec()
        },
    },
    Mistake {
        name: "massless-balls-kept",
        advice: "remove the new balls when their mass is 0; if kept, they set off later merges and \
                 change their speeds and directions",
        slips: || exact([Variant::MasslessKept]),
    },
    Mistake {
        name: "first-two-directions",
        advice: "when three or more balls meet, the parity of every direction counts, not that of \
                 just two",
        slips: || {
            let mut slips = Vec::new();
            for compared in [Compared::FirstTwo, Compared::LastTwo, Compared::FirstAndLast] {
                for listing in Listing::ALL {
                    let ways = [(false, false), (true, false), (false, true), (true, true)];
                    slips.extend(exact(ways.map(|(starts_by_cell, backwards)| {
                        Variant::TwoDirections(
                            compared,
                            Order { listing, starts_by_cell, backwards },
                        )
                    })));
                }
            }
            slips
        },
    },
    Mistake {
        name: "rows-and-columns-swapped",
        advice: "check the input order against the direction table: r is the row, and direction 0 \
                 lowers it",
        slips: || exact([Variant::Transposed]),
    },
    Mistake {
        name: "one-step-short",
        advice: "check the bounds of the main loop: it must move and merge K times",
        slips: || exact([Variant::OneStepShort]),
    },
    Mistake {
        name: "room-for-too-few",
        advice: "two balls become four, so their number can pass both M and N²; use a list that \
                 grows, or make room for 4N²",
        slips: || {
            let slips =
                |room| [true, false].map(|to_the_end| Hazard::Overflow { room, to_the_end });
            let rooms = [Room::Balls, Room::Cells, Room::LargestGrid];
            rooms.into_iter().flat_map(slips).map(Slip::Hazard).collect()
        },
    },
    Mistake {
        name: "mass-divided-before-adding",
        advice: "add the masses first and divide the sum by 5; dividing each one loses the remainders",
        slips: || exact([Variant::MassDividedFirst]),
    },
    Mistake {
        name: "directions-must-be-equal",
        advice: "compare the directions modulo 2: they need only be all even or all odd, not all \
                 the same",
        slips: || exact([Variant::DirectionsMustBeEqual]),
    },
];

fn exact(variants: impl IntoIterator<Item = Variant>) -> Vec<Slip> {
    variants.into_iter().map(Slip::Exact).collect()
}
