//! The vector kernel: it sorts puzzles into groups that share a vector.
//!
//! One tornado is a serial chain, so the gain is across puzzles. A [group](super::group) takes as
//! long as its largest puzzle, however few lanes are filled. So puzzles are sorted by size, and one
//! with too few others near its size is solved alone. It is exact for every supported puzzle.

use std::cmp::Reverse;
use std::time::Instant;

use super::formulas::{Formula, NarrowDirect, NarrowStaged, WideDirect, WideStaged};
use super::group::{GroupWalk, Member};
use super::{lone, scalar};
use crate::puzzle::tornado::instance::{Cells, Tornado};
use crate::puzzle::{Kernel, Solution, nanoseconds_since};
use crate::simd::{Backend, Element};

/// About how many puzzles can be solved alone in the time of one group of their size. The figure
/// for Arm comes from counts of instructions, as its vector takes four registers.
pub(super) const BREAK_EVEN: usize = if cfg!(target_arch = "aarch64") { 7 } else { 3 };

pub fn solve(puzzles: &[&Tornado], backend: Backend) -> Vec<Solution> {
    let mut narrow = Queue::default();
    let mut wide = Queue::default();
    let mut largest_first: Vec<usize> = (0..puzzles.len()).collect();
    largest_first.sort_by_key(|&index| Reverse(puzzles[index].size()));
    for index in largest_first {
        let size = puzzles[index].size();
        match puzzles[index].cells() {
            Cells::Narrow(cells) => narrow.push(index, Member { size, cells }),
            Cells::Wide(cells) => wide.push(index, Member { size, cells }),
        }
    }

    let mut solutions = vec![Solution::default(); puzzles.len()];
    narrow.solve::<NarrowDirect, NarrowStaged>(puzzles, backend, &mut solutions);
    wide.solve::<WideDirect, WideStaged>(puzzles, backend, &mut solutions);
    solutions
}

/// The puzzles of one cell width, the largest first.
#[derive(Default)]
struct Queue<'a, T> {
    members: Vec<Member<'a, T>>,
    /// Where each member stands among all the puzzles.
    indexes: Vec<usize>,
}

impl<'a, T: Element> Queue<'a, T> {
    fn push(&mut self, index: usize, member: Member<'a, T>) {
        self.members.push(member);
        self.indexes.push(index);
    }

    /// A group takes the formula `Fast` if all its cells allow that, and else `Full`.
    fn solve<Fast: Formula<Cell = T>, Full: Formula<Cell = T>>(
        &self,
        puzzles: &[&Tornado],
        backend: Backend,
        solutions: &mut [Solution],
    ) {
        let mut waiting = 0..self.members.len();
        while !waiting.is_empty() {
            let small_count = smallest_to_include(&self.members[waiting.clone()]);
            let largest = waiting.start..waiting.end.min(waiting.start + T::LANES - small_count);
            let smallest = waiting.end - small_count..waiting.end;
            let chosen = || largest.clone().chain(smallest.clone());
            let members: &[Member<'a, T>] =
                &chosen().map(|at| self.members[at]).collect::<Vec<_>>();
            let indexes: &[usize] = &chosen().map(|at| self.indexes[at]).collect::<Vec<_>>();
            let cell_counts: Vec<usize> = members.iter().map(|member| member.size.pow(2)).collect();
            let fills_enough_lanes =
                cell_counts.iter().sum::<usize>() >= BREAK_EVEN * cell_counts[0];
            // The compiler makes poor vectors of a group in plain arrays: even a full one is slower.
            if !fills_enough_lanes || backend.is_portable() {
                solutions[indexes[0]] = solve_alone(puzzles[indexes[0]], backend);
                waiting.start += 1;
                continue;
            }

            let start = Instant::now();
            let answers = if indexes.iter().all(|&at| puzzles[at].ceiling() <= Fast::MAX_CELL) {
                backend.run(GroupWalk::<Fast>(members))
            } else {
                backend.run(GroupWalk::<Full>(members))
            };
            let times = share_time(nanoseconds_since(start), &cell_counts);
            for ((&index, answer), nanoseconds) in indexes.iter().zip(answers).zip(times) {
                let lanes = members.len();
                solutions[index] = Solution { answer, kernel: Kernel::Simd, lanes, nanoseconds };
            }
            waiting = largest.end..smallest.start;
        }
    }
}

/// How many of the smallest puzzles to put in the next group, beside the largest.
///
/// Otherwise the smallest puzzles would fill the last vector, where sizes differ most and lanes are
/// idle longest. Their shares of its time would make small puzzles look slow. Each one that is
/// moved forward pushes a larger puzzle into the following group and makes that slower, so only as
/// many are moved as cost little.
pub(super) fn smallest_to_include<T: Element>(largest_first: &[Member<'_, T>]) -> usize {
    const MOST: usize = 8;
    /// The group after may grow by this part of the next group's time.
    const COST_PART: usize = 10;
    if largest_first.len() <= T::LANES {
        return 0;
    }
    let cells = |at: usize| largest_first[at].size.pow(2);
    let is_cheap =
        |&count: &usize| cells(T::LANES - count) - cells(T::LANES) <= cells(0) / COST_PART;
    (1..=MOST).take_while(is_cheap).count()
}

fn solve_alone(tornado: &Tornado, backend: Backend) -> Solution {
    match tornado.cells() {
        Cells::Narrow(cells) if tornado.ceiling() <= lone::MAX_CELL => {
            Solution::alone(Kernel::Simd, || lone::solve(tornado.size(), cells, backend))
        }
        _ => Solution::alone(Kernel::Scalar, || scalar::solve(tornado)),
    }
}

/// Shares out a group's time in proportion to its puzzles' cells.
///
/// It rounds the running total and not each share, so that the shares add up to the time exactly.
pub(super) fn share_time(nanoseconds: u64, cell_counts: &[usize]) -> impl Iterator<Item = u64> {
    let all_cells: usize = cell_counts.iter().sum();
    let mut cells_so_far = 0;
    let mut given = 0;
    cell_counts.iter().map(move |cells| {
        cells_so_far += cells;
        let due = (u128::from(nanoseconds) * cells_so_far as u128 / all_cells as u128) as u64;
        let share = due - given;
        given = due;
        share
    })
}
