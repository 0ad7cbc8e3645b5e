//! `timings.csv`: a row for each solved case.

use serde::{Deserialize, Serialize};

use crate::batch::Case;
use crate::puzzle::Dimensions;

#[derive(Default, Deserialize, Serialize)]
pub struct TimingRow<'a> {
    pub case: &'a str,
    pub puzzle: &'a str,
    pub n: u64,
    pub m: Option<u64>,
    pub k: Option<u64>,
    pub kernel: &'a str,
    pub lanes: usize,
    pub load_ns: u64,
    pub solve_ns: u64,
}

impl<'a> TimingRow<'a> {
    pub fn of(case: &'a Case) -> Option<Self> {
        let puzzle = case.puzzle.as_ref()?;
        let solution = case.solution?;
        let Dimensions { n, m, k } = puzzle.dimensions();
        Some(Self {
            case: &case.name,
            puzzle: puzzle.kind().name(),
            n,
            m,
            k,
            kernel: solution.kernel.name(),
            lanes: solution.lanes,
            load_ns: case.load_nanoseconds,
            solve_ns: solution.nanoseconds,
        })
    }
}
