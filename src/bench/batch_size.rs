//! How many different puzzles a sample works through.
//!
//! The number follows from the puzzles' sizes and never from the clock, so that two runs measure
//! the same puzzles. A puzzle's footprint, the memory that it takes, stands in for its cost.

use anyhow::{Result, ensure};

use crate::puzzle::{Dimensions, PuzzleKind};

/// Without `--batch`, a batch is cut down to this much memory.
const DEFAULT_FOOTPRINT: u64 = 2 << 30;
/// The limit instead for puzzles that are solved one to a lane. It fits 64 tornadoes of `N` =
/// 2,049, whose cells and texts take 1.6 GB.
const LANES_FOOTPRINT: u64 = 64 * 16 * 2_049 * 2_049;
/// A `--batch` that needs more memory than this is refused.
const MOST_FOOTPRINT: u64 = 16 << 30;
/// What holding even the smallest puzzle takes.
pub const LEAST_FOOTPRINT: u64 = 1 << 10;
/// With fewer puzzles, the branch predictor memorises their branches and the times are too low.
const LEAST_PUZZLES_PER_THREAD: usize = 16;
/// A thread's share may cost this many full batches of the largest official fireball.
const OFFICIAL_BATCHES_PER_THREAD: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BatchSize {
    /// Like `Full`, but with fewer fireballs where they are so large that a pass would take long.
    Budgeted,
    /// Enough for every lane of every thread, or all of the user's own.
    Full,
    Exactly(usize),
}

impl BatchSize {
    /// How much memory the user's own puzzles may take, before the rest are left unread.
    pub fn room_for_files(self) -> u64 {
        if self == Self::Budgeted { DEFAULT_FOOTPRINT } else { MOST_FOOTPRINT }
    }

    /// How many generated puzzles to take for `threads` threads. `footprints` gives the memory of
    /// each puzzle that the recipe would make, in order and without end.
    pub fn of_generated(
        self,
        kind: PuzzleKind,
        threads: usize,
        footprints: impl Iterator<Item = u64> + Clone,
    ) -> Result<usize> {
        if let Self::Exactly(wanted) = self {
            let len = fitting(footprints.take(wanted), MOST_FOOTPRINT).max(1);
            ensure!(
                len == wanted,
                "--batch: only {len} puzzles of this size fit in {} GiB",
                MOST_FOOTPRINT >> 30
            );
            return Ok(len);
        }
        let wanted = footprints.take(puzzles_per_thread(kind) * threads);
        let len = match self {
            // With empty lanes, a vector kernel would seem to slow down as the puzzles grow.
            Self::Budgeted if kind.most_lanes() > 1 => fitting(wanted, LANES_FOOTPRINT),
            Self::Budgeted => {
                let budget = OFFICIAL_BATCHES_PER_THREAD * official_batch(kind) * threads as u64;
                fitting(wanted.clone(), DEFAULT_FOOTPRINT).min(fitting(wanted, budget).max(threads))
            }
            _ => fitting(wanted, DEFAULT_FOOTPRINT),
        };
        Ok(len.max(1))
    }
}

fn puzzles_per_thread(kind: PuzzleKind) -> usize {
    kind.most_lanes().max(LEAST_PUZZLES_PER_THREAD)
}

/// The footprint of one thread's full batch of the largest official puzzle. The reference kernel
/// takes a good part of a second over that, so it is given no more.
pub fn official_batch(kind: PuzzleKind) -> u64 {
    let largest = |index: usize| kind.header().get(index).map(|field| *field.official.end());
    let dimensions = Dimensions { n: largest(0).unwrap_or(0), m: largest(1), k: largest(2) };
    kind.footprint(dimensions) * puzzles_per_thread(kind) as u64
}

/// How many of the first puzzles fit in `budget` together.
pub fn fitting(footprints: impl Iterator<Item = u64>, budget: u64) -> usize {
    let mut total = 0;
    let fits = |footprint: &u64| {
        total += LEAST_FOOTPRINT.max(*footprint);
        total <= budget
    };
    footprints.take_while(fits).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn len(size: BatchSize, kind: PuzzleKind, n: u64, threads: usize) -> usize {
        let footprint = kind.footprint(Dimensions { n, m: Some(n * n), k: Some(1_000) });
        size.of_generated(kind, threads, std::iter::repeat(footprint)).unwrap()
    }

    #[test]
    fn official_puzzles_get_a_full_batch() {
        assert_eq!(len(BatchSize::Budgeted, PuzzleKind::Tornado, 499, 2), 64);
        assert_eq!(len(BatchSize::Budgeted, PuzzleKind::Tornado, 2_049, 2), 64);
        assert_eq!(len(BatchSize::Budgeted, PuzzleKind::Fireball, 50, 2), 32);
    }

    #[test]
    fn larger_puzzles_are_fewer_but_each_thread_gets_one() {
        assert_eq!(len(BatchSize::Budgeted, PuzzleKind::Fireball, 200, 1), 4);
        assert_eq!(len(BatchSize::Budgeted, PuzzleKind::Fireball, 1_000, 2), 2);
        assert_eq!(len(BatchSize::Full, PuzzleKind::Fireball, 200, 1), 16);
        assert_eq!(len(BatchSize::Exactly(7), PuzzleKind::Fireball, 200, 1), 7);
    }
}
