//! The catalogue of mistakes in fireball solutions.
//!
//! Of two theories that give the same outputs, the one with the earlier entries is reported.

use itertools::{Itertools, iproduct};

use super::cases;
use super::merging::{CarriedSums, Divisor, MassRule, ParityRule, ParityTest, SpeedRule};
use super::moving::{DirectionEdit, Wrap, right_step};
use super::unpredictable::{Room, UnpredictableMistake};
use super::variants::{
    ArrivalOrder, Listing, MeetingRule, MovedAtSplit, Revival, RowZero, Variant,
};
use crate::hunt::diagnosis::{Mistake, SpeedTest};
use crate::puzzle::fireball::Fireball;

const BOTH: [bool; 2] = [false, true];

pub const ONE_CELL_AT_A_TIME: SpeedTest<Fireball> = SpeedTest {
    name: "moves-one-cell-at-a-time",
    advice: "the time grows with the speed; move a ball in one go, with a multiplication and %",
    easy: || cases::full_grid_flying_east(1),
    hard: || cases::full_grid_flying_east(999),
};

pub const MISTAKES: &[Mistake<Variant>] = &[
    Mistake {
        name: "speed-reduced-on-input",
        advice: "look for a speed stored modulo N; reduce it only for the move, because a merge \
                 averages the full speeds",
        variants: || vec![Variant::SpeedReduced],
    },
    Mistake {
        name: "parity-of-sum",
        advice: "an even sum of directions does not mean that they are all even or all odd; test \
                 each direction",
        variants: || vec![Variant::Parity(ParityRule::SumIsEven)],
    },
    Mistake {
        name: "negative-wrap",
        advice: "% can leave a negative row or column when a fast ball goes up or left; use \
                 ((x + s * d) % N + N) % N",
        variants: || {
            let ways = [(1, 0), (1, 1), (0, 0), (0, 1), (100, 0)];
            let wraps = ways.map(|(laps, origin)| Wrap::Remainder { laps, origin });
            wraps.into_iter().flat_map(|wrap| [off_grid(wrap), Variant::Wrap(wrap)]).collect()
        },
    },
    Mistake {
        name: "negative-multiple-wraps-to-n",
        advice: "N - (-x % N) is N, not 0, when a negative x is a multiple of N; use \
                 (x % N + N) % N",
        variants: || {
            let [kept, lost] = BOTH.map(|is_lost| Wrap::MultipleGivesN { is_lost });
            vec![Variant::Wrap(lost), off_grid(kept), Variant::Wrap(kept)]
        },
    },
    Mistake {
        name: "wrap-by-absolute-value",
        advice: "abs() mirrors a negative row or column, so that -1 becomes 1 and not N - 1; use \
                 (x % N + N) % N",
        variants: || [0, 1].map(|origin| Variant::Wrap(Wrap::Absolute { origin })).to_vec(),
    },
    Mistake {
        name: "wrap-stops-at-the-edge",
        advice: "a ball that crosses an edge is put on the opposite one, but it must fly on from \
                 there for the rest of its move",
        variants: || vec![Variant::Wrap(Wrap::OppositeEdge)],
    },
    Mistake {
        name: "no-wrap",
        advice: "look for a bounds check that drops a ball; one that crosses an edge comes back in \
                 on the opposite side",
        variants: || vec![Variant::Wrap(Wrap::Never)],
    },
    Mistake {
        name: "speed-divided-by-five",
        advice: "only the mass is divided by 5; the new speed is the sum of the speeds over the \
                 number of balls that met",
        variants: || vec![Variant::Speed(SpeedRule::DividedBy(5))],
    },
    Mistake {
        name: "wrong-mean-speed",
        advice: "add the speeds, divide by the number of balls that met, and round down",
        variants: || {
            let nearest = BOTH.map(|halves_to_even| SpeedRule::RoundedToNearest { halves_to_even });
            let rules = [2, 4, 1].map(SpeedRule::DividedBy).into_iter().chain(nearest);
            rules
                .chain([SpeedRule::RoundedUp, SpeedRule::EachDivided])
                .map(Variant::Speed)
                .collect()
        },
    },
    Mistake {
        name: "row-zero",
        advice: "% N gives 0 to N - 1, but the loops seem to cover 1 to N; subtract 1 from rows \
                 and columns as you read them",
        variants: || {
            let variant =
                |(flies_on, is_counted)| Variant::RowZero(RowZero { flies_on, is_counted });
            iproduct!(BOTH, BOTH).map(variant).collect()
        },
    },
    Mistake {
        name: "grid-one-too-small",
        advice: "only N = 50 fails; an array of 50 has no row 50, so make it 51 or count from 0",
        variants: || vec![Variant::Unpredictable(UnpredictableMistake::GridOneTooSmall)],
    },
    Mistake {
        name: "moved-at-split",
        advice: "leave the four new balls in the cell of the merge; they first move in the next step",
        variants: || {
            let variant =
                |(in_place, one_cell)| Variant::MovedAtSplit(MovedAtSplit { one_cell, in_place });
            iproduct!(BOTH, BOTH).map(variant).collect()
        },
    },
    Mistake {
        name: "lone-ball-splits",
        advice: "check the count that starts a merge: a ball that is alone in its cell stays as it is",
        variants: || vec![Variant::Meeting(MeetingRule::LoneBallSplits)],
    },
    Mistake {
        name: "lone-ball-lost",
        advice: "a ball that is alone in its cell must be carried over into the next step's list",
        variants: || vec![Variant::Meeting(MeetingRule::LoneBallIsLost)],
    },
    Mistake {
        name: "wrong-count-for-a-merge",
        advice: "any two or more balls in a cell merge",
        variants: || {
            [MeetingRule::OnlyCrowdsMerge, MeetingRule::OnlyPairsMerge]
                .map(Variant::Meeting)
                .to_vec()
        },
    },
    Mistake {
        name: "merged-mid-move",
        advice: "move every ball into a fresh grid before any merge; a ball seems to meet one that \
                 is about to leave",
        variants: || {
            let mistake = |(backwards, on_arrival)| UnpredictableMistake::MergedMidMove {
                backwards,
                on_arrival,
            };
            iproduct!(BOTH, BOTH).map(mistake).map(Variant::Unpredictable).collect()
        },
    },
    Mistake {
        name: "massless-balls-kept",
        advice: "remove the new balls when their mass is 0; if kept, they set off later merges and \
                 change their speeds and directions",
        variants: || vec![Variant::MasslessKept],
    },
    Mistake {
        name: "vanished-balls-come-back",
        advice: "when a step leaves no balls, the list from before the merge is used again; take \
                 the new list even if it is empty",
        variants: || [Revival::FlyOn, Revival::AreCounted].map(Variant::Revived).to_vec(),
    },
    Mistake {
        name: "first-two-directions",
        advice: "when three or more balls meet, the parity of every direction counts, not that of \
                 just two",
        variants: two_directions,
    },
    Mistake {
        name: "all-odd-taken-as-mixed",
        advice: "directions that are all odd give 0, 2, 4, 6, just as those that are all even do",
        variants: || vec![Variant::Parity(ParityRule::AllEven)],
    },
    Mistake {
        name: "directions-must-be-equal",
        advice: "compare the directions modulo 2: they need only be all even or all odd, not all \
                 the same",
        variants: || vec![Variant::Parity(ParityRule::AllEqual)],
    },
    Mistake {
        name: "wrong-new-directions",
        advice: "they are 0, 2, 4, 6 if the old ones are all even or all odd, and else 1, 3, 5, 7",
        variants: || {
            let rules =
                [ParityRule::Mixed, ParityRule::AllOdd, ParityRule::Always, ParityRule::Never];
            rules.map(Variant::Parity).to_vec()
        },
    },
    Mistake {
        name: "sums-not-reset",
        advice: "reset what a merge adds up for each cell, not once for the step",
        variants: carried_sums,
    },
    Mistake {
        name: "rows-and-columns-swapped",
        advice: "check the input order against the direction table: r is the row, and direction 0 \
                 lowers it",
        variants: || vec![Variant::Transposed],
    },
    Mistake {
        name: "mass-and-speed-swapped",
        advice: "a ball's line is r c m s d; check the order wherever a ball is read or built",
        variants: || vec![Variant::MassAndSpeedSwapped],
    },
    Mistake {
        name: "wrong-direction-table",
        advice: "direction 0 is up, towards row 1, and the others follow clockwise",
        variants: direction_edits,
    },
    Mistake {
        name: "one-step-short",
        advice: "check the bounds of the main loop: it must move and merge K times",
        variants: || vec![Variant::ExtraSteps(-1)],
    },
    Mistake {
        name: "one-step-too-many",
        advice: "check the bounds of the main loop: it must move and merge K times",
        variants: || vec![Variant::ExtraSteps(1)],
    },
    Mistake {
        name: "room-for-too-few",
        advice: "two balls become four, so their number can pass both M and N²; use a list that \
                 grows, or make room for 4N²",
        variants: || {
            let rooms = [Room::Balls, Room::Cells, Room::LargestGrid];
            let mistake =
                |(room, to_the_end)| UnpredictableMistake::TooLittleRoom { room, to_the_end };
            iproduct!(rooms, [true, false]).map(mistake).map(Variant::Unpredictable).collect()
        },
    },
    Mistake {
        name: "mass-divided-before-adding",
        advice: "add the masses first and divide the sum by 5; dividing each one loses the remainders",
        variants: || vec![Variant::Mass(MassRule::EachDivided)],
    },
    Mistake {
        name: "wrong-mass-divisor",
        advice: "each new ball has the sum of the masses over 5",
        variants: || {
            let divisors = [Divisor::Fixed(4), Divisor::Count, Divisor::Fixed(1)];
            divisors.map(|divisor| Variant::Mass(MassRule::DividedBy(divisor))).to_vec()
        },
    },
];

fn off_grid(wrap: Wrap) -> Variant {
    Variant::Unpredictable(UnpredictableMistake::IndexOffGrid(wrap))
}

fn two_directions() -> Vec<Variant> {
    let rules =
        [ParityRule::FirstTwoAgree, ParityRule::LastTwoAgree, ParityRule::FirstAndLastAgree];
    let variant = |(rule, listing, backwards, starts_by_cell)| {
        Variant::TwoDirections(rule, ArrivalOrder { listing, starts_by_cell, backwards })
    };
    iproduct!(rules, Listing::ALL, BOTH, BOTH).map(variant).collect()
}

fn carried_sums() -> Vec<Variant> {
    let listings = [Listing::ByRow, Listing::ByFirstArrival];
    let parities = [None, Some(ParityTest::OneIsZero), Some(ParityTest::OneIsTheCount)];
    // Whether the mass, the speed and the count are carried.
    let sums = [
        [true, true, false],
        [true, true, true],
        [true, false, false],
        [false, true, false],
        [false, false, true],
        [false, false, false],
    ];
    iproduct!(listings, BOTH, sums, parities)
        .filter(|&(_, _, sums, parities)| sums.contains(&true) || parities.is_some())
        .map(|(listing, includes_lone_balls, [mass, speed, count], parities)| {
            let sums = CarriedSums { mass, speed, count, parities, includes_lone_balls };
            Variant::Carried(sums, listing)
        })
        .collect()
}

fn direction_edits() -> Vec<Variant> {
    let renumbered = iproduct!([false, true], 0..8)
        .filter(|&way| way != (true, 0))
        .map(|(clockwise, first)| DirectionEdit::Renumbered { first, clockwise });
    let single = iproduct!(0..8, -1..=1, -1..=1)
        .filter(|&(direction, down, right)| right_step(direction) != (down, right))
        .map(|(direction, down, right)| DirectionEdit::Goes { direction, step: (down, right) });
    let exchanged =
        (0..8).tuple_combinations().map(|(first, second)| DirectionEdit::Exchanged(first, second));
    renumbered.chain(single).chain(exchanged).map(Variant::Directions).collect()
}
