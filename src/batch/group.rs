//! When a thread holds enough cases to solve them together.

use crate::puzzle::Puzzle;

/// A group is full once its footprint for each lane passes this and its vectors are full, or at
/// twice this: 32 of the largest official tornadoes, or about 100 of mixed sizes to sort.
const FOOTPRINT: u64 = 2 << 20;
const MOST_CASES: usize = 512;

#[derive(Default)]
pub struct LaneGroup {
    cases: usize,
    footprint: u64,
    /// The lanes that are still empty in the last vector.
    lanes_open: usize,
}

impl LaneGroup {
    /// Counts a case, which has no puzzle if it is a fault.
    pub fn add(&mut self, puzzle: Option<&Puzzle>) {
        self.cases += 1;
        let Some(puzzle) = puzzle else { return };
        let lanes = puzzle.lanes();
        if lanes == 1 {
            self.footprint += puzzle.footprint();
        } else {
            // Larger tornadoes wait for a full vector too. The budget limits their memory.
            self.footprint += puzzle.footprint().min(2 * FOOTPRINT) / lanes as u64;
            self.lanes_open = self.lanes_open.checked_sub(1).unwrap_or(lanes - 1);
        }
    }

    pub fn is_full(&self) -> bool {
        let enough = if self.lanes_open == 0 { FOOTPRINT } else { 2 * FOOTPRINT };
        self.footprint >= enough || self.cases >= MOST_CASES
    }
}
