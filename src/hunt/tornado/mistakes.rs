//! The catalogue of mistakes in tornado solutions.
//!
//! Of two theories that give the same outputs, the one with the earlier entries is reported.

use itertools::iproduct;

use super::route::WrongWalk;
use super::share_orders;
use super::table::{self, TableEdit};
use super::variants::{
    MovedEdges, Overwritten, RemainderRule, Rounding, Skips, StrayWrite, Variant, WrongTest,
};
use super::wrong_walks::{self, LAST_CELL_MISSING, LAST_LEG_MISSING};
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
        variants: || vec![Variant::Walk(WrongWalk::StopsEarly(LAST_LEG_MISSING))],
    },
    Mistake {
        name: "last-cell-missing",
        advice: "check when the loop stops: the top-left corner's sand is scattered too, so test \
                 for the end after scattering",
        variants: || vec![Variant::Walk(WrongWalk::StopsEarly(LAST_CELL_MISSING))],
    },
    Mistake {
        name: "spiral-mirrored",
        advice: "check the order of the headings: after west comes south, where the row grows",
        variants: || walks(wrong_walks::mirrored()),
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
        advice: "move, scatter and only then turn: the sand comes from the cell that the tornado \
                 enters, not the one it leaves, and follows the heading that it enters with",
        variants: || walks(wrong_walks::lags()),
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
        name: "walk-ends-early",
        advice: "check when the loop stops: it must go on until both the row and the column are \
                 the first",
        variants: || walks(wrong_walks::other_early_stops()),
    },
    Mistake {
        name: "walk-starts-off-centre",
        advice: "the centre is N / 2 if your rows start at 0, and N / 2 + 1 if they start at 1",
        variants: || walks(wrong_walks::starts()),
    },
    Mistake {
        name: "wrong-first-heading",
        advice: "the order is west, south, east, north",
        variants: || walks(wrong_walks::other_first_headings()),
    },
    Mistake {
        name: "wrong-leg-lengths",
        advice: "they are 1, 1, 2, 2, 3, 3, …, so add one after every second turn",
        variants: || walks(wrong_walks::leg_lengths()),
    },
    Mistake {
        name: "cells-not-scattered",
        advice: "scatter after every single move, inside the innermost loop",
        variants: || walks(wrong_walks::skipped_cells()),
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

fn walks(walks: Vec<WrongWalk>) -> Vec<Variant> {
    walks.into_iter().map(Variant::Walk).collect()
}

fn edits(edits: Vec<TableEdit>) -> Vec<Variant> {
    edits.into_iter().map(Variant::Table).collect()
}
