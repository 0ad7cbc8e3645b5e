//! The [walk](super::walk) for 32 puzzles at once, one to a lane.
//!
//! One tornado is a serial chain, so the gain is across puzzles. They are sorted by size and
//! walk the same spiral; a smaller one's answer is read off as the walk leaves its grid. Lanes
//! are 16 or 32 bits wide, as [`super::shares`] allows. Larger cells go to the scalar kernel.

use std::cmp::Reverse;
use std::time::Instant;

use super::lone::Lone;
use super::scalar;
use super::shares::{NarrowLanes, Sand, WIDE_MAX_CELL, WideLanes};
use super::walk::{Carry, Scatter, Stretch, Walk};
use crate::puzzle::tornado::instance::{Cells, Tornado};
use crate::puzzle::{Kernel, Solution, nanoseconds_since};
use crate::simd::{Backend, Streams, Task, U16_LANES, U16Lanes, Vectors};

/// How far ahead of the walk, in cells, each lane's memory is asked for.
const PREFETCH_DISTANCE: usize = 128;

/// A puzzle waiting for a lane.
struct Entry<'a, T> {
    index: usize,
    size: usize,
    cells: &'a [T],
}

pub fn solve(puzzles: &[&Tornado], backend: Backend) -> Vec<Solution> {
    let mut solutions = vec![Solution::default(); puzzles.len()];
    let by_scalar =
        |index: usize| Solution::alone(Kernel::Scalar, || scalar::solve(puzzles[index]));
    let (mut narrow, mut wide) = (Vec::new(), Vec::new());
    for (index, tornado) in puzzles.iter().enumerate() {
        let size = tornado.size();
        match tornado.cells() {
            Cells::Narrow(cells) => narrow.push(Entry { index, size, cells }),
            Cells::Wide(cells) if cells.iter().all(|&sand| sand <= WIDE_MAX_CELL) => {
                wide.push(Entry { index, size, cells })
            }
            Cells::Wide(_) => solutions[index] = by_scalar(index),
        }
    }
    solve_in_groups(&mut narrow, backend, &mut solutions, |&Entry { size, cells, .. }| {
        Solution::alone(Kernel::Simd, || backend.run(Lone { size, cells }))
    });
    solve_in_groups(&mut wide, backend, &mut solutions, |entry| by_scalar(entry.index));
    solutions
}

fn solve_in_groups<T: Lane>(
    entries: &mut [Entry<'_, T>],
    backend: Backend,
    solutions: &mut [Solution],
    solve_alone: impl Fn(&Entry<'_, T>) -> Solution,
) {
    entries.sort_by_key(|entry| Reverse(entry.size));
    let mut rest = &entries[..];
    while let Some(largest) = rest.first() {
        let group = &rest[..rest.len().min(U16_LANES)];
        let cells: usize = group.iter().map(|entry| entry.size.pow(2)).sum();
        if cells < T::BREAK_EVEN * largest.size.pow(2) {
            solutions[largest.index] = solve_alone(largest);
            rest = &rest[1..];
            continue;
        }
        let start = Instant::now();
        let answers = backend.run(Group(group));
        let (lanes, nanoseconds) = (group.len(), nanoseconds_since(start) / group.len() as u64);
        for (entry, answer) in group.iter().zip(answers) {
            solutions[entry.index] = Solution { answer, kernel: Kernel::Simd, lanes, nanoseconds };
        }
        rest = &rest[lanes..];
    }
}

/// A cell's type, and the lanes that go with it.
trait Lane: Copy + Into<u64> {
    type Lanes<V: Vectors>: Sand;
    /// How many lone puzzles take as long as a group of that size.
    const BREAK_EVEN: usize;

    fn zero<V: Vectors>(vectors: V) -> Self::Lanes<V>;
    fn eight_cells<V: Vectors>(
        vectors: V,
        streams: &Streams<'_, Self>,
        visit: usize,
    ) -> [Self::Lanes<V>; 8];
    fn to_array<V: Vectors>(lanes: Self::Lanes<V>) -> [Self; U16_LANES];
}

impl Lane for u16 {
    type Lanes<V: Vectors> = NarrowLanes<V::U16Lanes>;
    const BREAK_EVEN: usize = 3;

    #[inline(always)]
    fn zero<V: Vectors>(vectors: V) -> Self::Lanes<V> {
        NarrowLanes(vectors.zero_shorts())
    }

    #[inline(always)]
    fn eight_cells<V: Vectors>(
        vectors: V,
        streams: &Streams<'_, u16>,
        visit: usize,
    ) -> [Self::Lanes<V>; 8] {
        // Four calls cover one cache line of every lane.
        streams.prefetch(visit / 8 % 4 * 8, visit + PREFETCH_DISTANCE);
        let [a, b, c, d, e, f, g, h] = vectors.transpose(streams, visit);
        let lanes = NarrowLanes;
        [lanes(a), lanes(b), lanes(c), lanes(d), lanes(e), lanes(f), lanes(g), lanes(h)]
    }

    #[inline(always)]
    fn to_array<V: Vectors>(lanes: Self::Lanes<V>) -> [u16; U16_LANES] {
        lanes.0.to_array()
    }
}

impl Lane for u32 {
    type Lanes<V: Vectors> = WideLanes;
    const BREAK_EVEN: usize = 8;

    #[inline(always)]
    fn zero<V: Vectors>(_: V) -> WideLanes {
        WideLanes([0; U16_LANES])
    }

    #[inline(always)]
    fn eight_cells<V: Vectors>(
        vectors: V,
        streams: &Streams<'_, u32>,
        visit: usize,
    ) -> [WideLanes; 8] {
        let mut cells = [Self::zero(vectors); 8];
        for lane in 0..U16_LANES {
            for (cell, &sand) in cells.iter_mut().zip(streams.eight(lane, visit)) {
                cell.0[lane] = sand;
            }
        }
        cells
    }

    #[inline(always)]
    fn to_array<V: Vectors>(lanes: WideLanes) -> [u32; U16_LANES] {
        lanes.0
    }
}

/// Up to [`U16_LANES`] puzzles, the largest first.
struct Group<'a, T>(&'a [Entry<'a, T>]);

impl<T: Lane> Task for Group<'_, T> {
    type Output = [u64; U16_LANES];

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) -> Self::Output {
        let mut answers = [0; U16_LANES];
        let mut walk = Walk::new(self.0[0].size, T::zero(vectors));
        let mut unfinished = self.0;
        while let Some(smallest) = unfinished.last() {
            // A lane without a puzzle follows the largest, whose cells are there to the end.
            let mut cells = [self.0[0].cells; U16_LANES];
            for (lane, entry) in cells.iter_mut().zip(unfinished) {
                *lane = entry.cells;
            }
            walk.advance_to(
                smallest.size,
                &mut SideBySide { vectors, streams: Streams::new(cells) },
            );

            let mut outside = [0; U16_LANES];
            let (rows, carried) = walk.spill();
            // A slot holds less than a cell can, so several add up before they are widened.
            for slots in rows.chunks(8).chain([&carried[..]]) {
                let mut sum = T::zero(vectors);
                for &slot in slots {
                    sum = sum.plus(slot);
                }
                for (total, sand) in outside.iter_mut().zip(&T::to_array::<V>(sum)) {
                    *total += (*sand).into();
                }
            }
            let larger = unfinished.partition_point(|entry| entry.size > smallest.size);
            answers[larger..unfinished.len()].copy_from_slice(&outside[larger..unfinished.len()]);
            unfinished = &unfinished[..larger];
        }
        answers
    }
}

struct SideBySide<'a, V, T> {
    vectors: V,
    streams: Streams<'a, T>,
}

impl<V: Vectors, T: Lane> Scatter<T::Lanes<V>> for SideBySide<'_, V, T> {
    #[inline(always)]
    fn scatter(
        &mut self,
        stretch: Stretch<'_, T::Lanes<V>>,
        mut carry: Carry<T::Lanes<V>>,
    ) -> Carry<T::Lanes<V>> {
        let Stretch { visit, near, far } = stretch;
        let (eights, tail) = far.as_chunks_mut::<8>();
        let mut done = 0;
        for far in eights {
            let (cells, near) = (
                T::eight_cells(self.vectors, &self.streams, visit + done),
                &mut near[done..done + 9],
            );
            for index in 0..8 {
                near[index] = carry.scatter(cells[index].plus(near[index + 1]), &mut far[index]);
            }
            done += 8;
        }
        let (cells, near) =
            (T::eight_cells(self.vectors, &self.streams, visit + done), &mut near[done..]);
        for (index, (cell, far)) in cells.iter().zip(tail).enumerate() {
            near[index] = carry.scatter(cell.plus(near[index + 1]), far);
        }
        carry
    }
}
