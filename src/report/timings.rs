//! `timings.csv`: a row for each solved case.

use serde::{Deserialize, Serialize};

use super::rows::CsvText;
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

/// Rows without a header.
pub fn to_csv<'a>(rows: impl IntoIterator<Item = TimingRow<'a>>) -> Vec<u8> {
    let mut csv = CsvText::default();
    for TimingRow { case, puzzle, n, m, k, kernel, lanes, load_ns, solve_ns } in rows {
        csv.text(case);
        csv.text(puzzle);
        csv.number(n);
        csv.number(m);
        csv.number(k);
        csv.text(kernel);
        csv.number(lanes as u64);
        csv.number(load_ns);
        csv.number(solve_ns);
        csv.end_row();
    }
    csv.into_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::rows;

    #[test]
    fn rows_are_those_that_serde_writes_under_its_header() {
        let row = |m: Option<u64>| TimingRow {
            case: "a,\"b\".in",
            puzzle: "fireball",
            n: 1,
            m,
            k: m.map(|m| m + 1),
            kernel: "simd",
            lanes: 4,
            load_ns: 5,
            solve_ns: u64::MAX,
        };
        let both = || [Some(2), None].map(row);
        assert_eq!(
            rows::header::<TimingRow<'_>>().unwrap(),
            crate::report::files::TIMINGS.header()
        );
        assert_eq!(to_csv(both()), rows::to_csv(both()).unwrap());
    }
}
