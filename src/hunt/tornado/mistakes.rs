//! The catalogue of mistakes in tornado solutions.
//!
//! Of two theories that give the same outputs, the one with the earlier entries is reported.

use itertools::iproduct;

use super::share_orders;
use super::table::{self, TableEdit};
use super::variants::{
    EarlyStop, MovedEdges, Overwritten, RemainderRule, Rounding, Skips, StrayWrite, Variant, Walk,
    WrongTest,
};
use crate::hunt::diagnosis::Mistake;

pub const MISTAKES: &[Mistake<Variant>] = &[
    Mistake {
        name: "remainder-is-55-percent",
        advice: "the cell ahead seems to get 55% of the sand; give it the sand minus the nine \
                 rounded shares, which is often more",
        variants: || vec![Variant::Remainder(RemainderRule::FiftyFivePercent)],
    },
    Mistake {
        name: "sand-overwritten",
        advice: "look for = where += belongs: sand that lands on a cell joins what is there",
        variants: || {
            let parts = [(true, true), (true, false), (false, true)];
            let skips = [Skips::Nothing, Skips::EmptyCells, Skips::EmptyShares];
            let variant = |((by_shares, by_remainder), skips)| {
                Variant::Overwritten(Overwritten { by_shares, by_remainder, skips })
            };
            iproduct!(parts, skips).map(variant).collect()
        },
    },
    Mistake {
        name: "last-leg-missing",
        advice: "check how the walk ends: from the top-right corner it must still go west along \
                 the whole top row",
        variants: || vec![Variant::StopsEarly(EarlyStop::BeforeLastLeg)],
    },
    Mistake {
        name: "last-cell-missing",
        advice: "check when the loop stops: the top-left corner's sand is scattered too, so test \
                 for the end after scattering",
        variants: || vec![Variant::StopsEarly(EarlyStop::BeforeLastCell)],
    },
    Mistake {
        name: "spiral-mirrored",
        advice: "check the order of the headings: after west comes south, where the row grows",
        variants: || {
            let variant = |(turns_pattern, stops_top_left)| {
                Variant::Walk(Walk::Mirrored { stops_top_left, turns_pattern })
            };
            iproduct!([true, false], [false, true]).map(variant).collect()
        },
    },
    Mistake {
        name: "pattern-not-turned",
        advice: "the picture must turn with the tornado",
        variants: || edits(table::unturned_patterns()),
    },
    Mistake {
        name: "remainder-outside-lost",
        advice: "check the cell ahead: when it is off the grid, the remainder must be added to the \
                 answer like any share",
        variants: || vec![Variant::RemainderOutsideLost],
    },
    Mistake {
        name: "shares-of-what-is-left",
        advice: "the amount seems to shrink between shares; take all nine from the sand that the \
                 cell held when the tornado arrived",
        variants: || {
            share_orders::plausible().into_iter().map(Variant::SharesOfWhatIsLeft).collect()
        },
    },
    Mistake {
        name: "shares-rounded-to-nearest",
        advice: "look for round() or + 0.5: every share drops its fraction",
        variants: || {
            let ways = [
                Rounding::HalfUp,
                Rounding::HalfEven,
                Rounding::FloatHalfUp,
                Rounding::FloatHalfEven,
            ];
            ways.map(Variant::Rounding).to_vec()
        },
    },
    Mistake {
        name: "nothing-rounded",
        advice: "the shares keep their fractions; round each of the nine down as you work it out",
        variants: || vec![Variant::Rounding(Rounding::Never)],
    },
    Mistake {
        name: "far-spill-lost",
        advice: "check the test for outside, or the width of the padding: the 2% and 5% shares can \
                 land two cells past the edge",
        variants: || vec![Variant::FarSpillLost],
    },
    Mistake {
        name: "scatters-the-cell-left",
        advice: "move first and then scatter: the sand comes from the cell that the tornado \
                 enters, not the one it leaves",
        variants: || {
            let variant = |(moves_pattern, leaves_the_grid)| {
                Variant::Walk(Walk::ScattersTheCellLeft { moves_pattern, leaves_the_grid })
            };
            iproduct!([true, false], [false, true]).map(variant).collect()
        },
    },
    Mistake {
        name: "remainder-after-45-percent",
        advice: "the remainder seems to be the sand minus 45% of it; subtract the nine shares \
                 themselves, each rounded down on its own",
        variants: || vec![Variant::Remainder(RemainderRule::After45Percent)],
    },
    Mistake {
        name: "remainder-keeps-some-shares",
        advice: "subtract every share, on both branches of the test for outside",
        variants: || {
            let rules = [RemainderRule::KeepsSpills, RemainderRule::KeepsSharesInside];
            rules.map(Variant::Remainder).to_vec()
        },
    },
    Mistake {
        name: "negative-index-wraps",
        advice: "test for rows and columns below 0: Python reads index -1 as the far side of the \
                 grid and raises no IndexError",
        variants: || vec![Variant::NegativeIndexWraps],
    },
    Mistake {
        name: "grid-transposed",
        advice: "rows and columns are exchanged between reading the grid and walking it; the first \
                 move goes left along a line of the input",
        variants: || vec![Variant::Transposed],
    },
    Mistake {
        name: "edge-off-by-one",
        advice: "check < and <= in the test for outside against where your rows start, at 0 or 1",
        variants: || {
            let sides = [0b0011, 0b1100, 0b1111, 0b0001, 0b0010, 0b0100, 0b1000];
            let moved = |(sides, by): (i64, i64)| [0, 1, 2, 3].map(|side| by * (sides >> side & 1));
            // A grid that is counted from 0 and tested from 1, or the reverse.
            let shifted = [[-1, -1, 1, 1], [1, 1, -1, -1]];
            let edges = iproduct!(sides, [-1, 1]).map(moved).chain(shifted);
            edges.map(|edges| Variant::EdgesMoved(MovedEdges(edges))).collect()
        },
    },
    Mistake {
        name: "remainder-tested-on-another-cell",
        advice: "test the same row and column that you write to",
        variants: || {
            let writes = [StrayWrite::IsLost, StrayWrite::Wraps, StrayWrite::Crashes];
            let offsets =
                iproduct!((-2..=2).rev(), (-2..=2).rev()).filter(|&offset| offset != (0, 0));
            let variant = |(stray_write, offset)| {
                Variant::RemainderTestedElsewhere(WrongTest { offset, stray_write })
            };
            iproduct!(writes, offsets).map(variant).collect()
        },
    },
    Mistake {
        name: "pattern-turned-wrongly",
        advice: "check which offsets go with which heading, and which way the picture is turned",
        variants: || edits(table::wrongly_turned_patterns()),
    },
    Mistake {
        name: "remainder-misplaced",
        advice: "check its offsets",
        variants: || edits(table::misplaced_remainders()),
    },
    Mistake {
        name: "share-misplaced",
        advice: "check those offsets in your table",
        variants: || edits(table::misplaced_shares()),
    },
    Mistake {
        name: "wrong-percentage",
        advice: "check that entry of your table",
        variants: || edits(table::wrong_percentages()),
    },
    Mistake {
        name: "percentages-exchanged",
        advice: "check that the percentages are listed in the same order as the offsets",
        variants: || edits(table::exchanged_percentages()),
    },
    Mistake {
        name: "share-not-subtracted",
        advice: "the remainder is the sand minus all nine shares",
        variants: || edits(table::unsubtracted_shares()),
    },
    Mistake {
        name: "share-lost",
        advice: "it must be added to a cell or to the answer",
        variants: || edits(table::lost_shares()),
    },
];

fn edits(edits: Vec<TableEdit>) -> Vec<Variant> {
    edits.into_iter().map(Variant::Table).collect()
}
