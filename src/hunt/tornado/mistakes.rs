//! The catalogue of mistakes in tornado solutions.

use super::share_orders;
use super::variants::{Overwritten, Rounding, Slip, Wanderer};
use crate::hunt::huntable::Mistake;

pub const MISTAKES: &[Mistake<Slip>] = &[
    Mistake {
        name: "remainder-is-55-percent",
        advice: "the cell ahead seems to get 55% of the sand; give it the sand minus the nine \
                 rounded shares, which is often more",
        slips: || vec![Slip::RemainderIs55Percent],
    },
    Mistake {
        name: "sand-overwritten",
        advice: "look for = where += belongs: sand that lands on a cell joins what is there",
        slips: || {
            let parts = [(true, true), (true, false), (false, true)];
            let skips = [(false, false), (true, false), (true, true)];
            let slip = |(by_shares, by_remainder), (skips_empty_cells, skips_empty_shares)| {
                let how =
                    Overwritten { by_shares, by_remainder, skips_empty_cells, skips_empty_shares };
                Slip::Overwritten(how)
            };
            parts.into_iter().flat_map(|part| skips.map(|skip| slip(part, skip))).collect()
        },
    },
    Mistake {
        name: "last-leg-missing",
        advice: "check how the walk ends: from the top-right corner it must still go west along \
                 the whole top row",
        slips: || vec![Slip::LastLegMissing],
    },
    Mistake {
        name: "last-cell-missing",
        advice: "check when the loop stops: the top-left corner's sand is scattered too, so test \
                 for the end after scattering",
        slips: || vec![Slip::LastCellMissing],
    },
    Mistake {
        name: "spiral-mirrored",
        advice: "check the order of the headings: after west comes south, where the row grows",
        slips: || {
            let ways = [(false, true), (true, true), (false, false), (true, false)];
            let slip = |(stops_top_left, turns_pattern)| {
                Slip::Mirrored(Wanderer { stops_top_left, turns_pattern })
            };
            ways.map(slip).to_vec()
        },
    },
    Mistake {
        name: "pattern-not-turned",
        advice: "check the offsets for south, east and north: at least one heading scatters as if \
                 it were going west",
        slips: || {
            let slips = |bits: u8| {
                let headings = [false, bits & 1 != 0, bits & 2 != 0, bits & 4 != 0];
                [false, true].map(|turns_remainder| Slip::NotTurned { headings, turns_remainder })
            };
            (1..8).rev().flat_map(slips).collect()
        },
    },
    Mistake {
        name: "remainder-outside-lost",
        advice: "check the cell ahead: when it is off the grid, the remainder must be added to the \
                 answer like any share",
        slips: || vec![Slip::RemainderOutsideLost],
    },
    Mistake {
        name: "shares-of-what-is-left",
        advice: "the amount seems to shrink between shares; take all nine from the sand that the \
                 cell held when the tornado arrived",
        slips: || share_orders::plausible().into_iter().map(Slip::SharesOfWhatIsLeft).collect(),
    },
    Mistake {
        name: "shares-rounded-to-nearest",
        advice: "look for round() or + 0.5: every share drops its fraction",
        slips: || Rounding::ALL.map(Slip::Rounded).to_vec(),
    },
    Mistake {
        name: "far-spill-lost",
        advice: "check the test for outside, or the width of the padding: the 2% and 5% shares can \
                 land two cells past the edge",
        slips: || vec![Slip::FarSpillLost],
    },
    Mistake {
        name: "scatters-the-cell-left",
        advice: "move first and then scatter: the sand comes from the cell that the tornado \
                 enters, not the one it leaves",
        slips: || {
            let ways = [(true, false), (true, true), (false, false), (false, true)];
            let slip = |(moves_pattern, leaves_the_grid)| Slip::ScattersTheCellLeft {
                moves_pattern,
                leaves_the_grid,
            };
            ways.map(slip).to_vec()
        },
    },
    Mistake {
        name: "remainder-after-45-percent",
        advice: "the remainder seems to be the sand minus 45% of it; subtract the nine shares \
                 themselves, each rounded down on its own",
        slips: || vec![Slip::RemainderAfter45Percent],
    },
    Mistake {
        name: "negative-index-wraps",
        advice: "test for rows and columns below 0: Python reads index -1 as the far side of the \
                 grid and raises no IndexError",
        slips: || vec![Slip::NegativeIndexWraps],
    },
];
