//! The [walk](super::walk) for up to 32 puzzles at once, one to a lane.
//!
//! All of them follow the same spiral, so a smaller one's answer is read off as the walk leaves
//! its grid. Each puzzle's cells lie in their own memory; a transpose turns eight cells of every
//! puzzle into eight vectors with a cell of each:
//!
//! ```text
//!   puzzle a   a1 a2 a3 …            [a1 b1 c1 …]   first move
//!   puzzle b   b1 b2 b3 …    ───►    [a2 b2 c2 …]   second move
//!   puzzle c   c1 c2 c3 …            [a3 b3 c3 …]   third move
//! ```

use std::marker::PhantomData;

use super::formulas::Formula;
use super::shares::{Sand, Shares};
use super::walk::{Carry, Scatter, Stretch, Walk};
use crate::simd::{Element, FixedLanes, Streams, Task, Vectors};

/// How far ahead of the walk each lane's memory is asked for: four cache lines.
const PREFETCH_BYTES: usize = 256;

/// A puzzle in a lane.
#[derive(Clone, Copy)]
pub struct Member<'a, T> {
    pub size: usize,
    /// In spiral order, with their padding.
    pub cells: &'a [T],
}

/// Puzzles that fit one vector and whose cells `F` allows, the largest first. It gives their answers.
pub struct GroupWalk<'a, F: Formula>(pub &'a [Member<'a, F::Cell>]);

impl<F: Formula> Task for GroupWalk<'_, F> {
    type Output = Vec<u64>;

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) -> Vec<u64> {
        let mut answers = vec![0; self.0.len()];
        let zero = SandLanes::<F, _>::new(F::Cell::zero(vectors));
        let mut walk = Walk::new(self.0[0].size, zero);
        let mut unfinished = self.0;
        while let Some(smallest) = unfinished.last() {
            // A lane without a puzzle follows the largest, whose cells are there to the end.
            let streams = Streams::new(unfinished.len(), |lane| unfinished[lane].cells);
            walk.advance_to(smallest.size, &mut SideBySide { vectors, streams });

            let larger = unfinished.partition_point(|member| member.size > smallest.size);
            let finished = &mut answers[larger..unfinished.len()];
            let (rows, carried) = walk.spill();
            add_lanes(rows, larger, finished);
            add_lanes(&carried, larger, finished);
            unfinished = &unfinished[..larger];
        }
        answers
    }
}

/// Adds the sand in lane `first_lane + i` of all the `slots` to `totals[i]`.
#[inline(always)]
fn add_lanes<F: Formula, L: FixedLanes<F::Cell>>(
    slots: &[SandLanes<F, L>],
    first_lane: usize,
    totals: &mut [u64],
) {
    // A slot is a cache line. This many stay in the first-level cache from one lane to the next.
    for slots in slots.chunks(256) {
        for (lane, total) in (first_lane..).zip(totals.iter_mut()) {
            let sand_in_lane = slots.iter().map(|slot| slot.lanes.as_slice()[lane].into());
            *total += sand_in_lane.map(u64::from).sum::<u64>();
        }
    }
}

/// An amount of sand in each lane of `L`, whose shares come from the formula `F`.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct SandLanes<F, L> {
    lanes: L,
    formula: PhantomData<F>,
}

impl<F, L> SandLanes<F, L> {
    #[inline(always)]
    fn new(lanes: L) -> Self {
        Self { lanes, formula: PhantomData }
    }
}

impl<F: Formula, L: FixedLanes<F::Cell>> Sand for SandLanes<F, L> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self::new(self.lanes.add(other.lanes))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self::new(self.lanes.sub(other.lanes))
    }

    #[inline(always)]
    fn shares(self, start: Self) -> Shares<Self> {
        let Shares { one, two, five, seven, ten } = F::shares(self.lanes, start.lanes);
        Shares {
            one: Self::new(one),
            two: Self::new(two),
            five: Self::new(five),
            seven: Self::new(seven),
            ten: Self::new(ten),
        }
    }
}

/// The cells of every puzzle in the group.
struct SideBySide<'a, V, T> {
    vectors: V,
    streams: Streams<'a, T>,
}

impl<V: Vectors, T: Element> SideBySide<'_, V, T> {
    /// A vector for each of the eight cells from `visit` on.
    #[inline(always)]
    fn eight_cells(&self, visit: usize) -> [T::Lanes<V>; 8] {
        // The CPU cannot follow so many streams by itself. A cache line holds as many cells as a
        // vector has lanes, so asking for eight lanes in turn asks for each line once.
        let first_lane = visit % T::LANES / 8 * 8;
        self.streams.prefetch(first_lane, visit + PREFETCH_BYTES / size_of::<T>());
        T::transpose(self.vectors, &self.streams, visit)
    }
}

impl<V: Vectors, T: Element, F: Formula<Cell = T>> Scatter<SandLanes<F, T::Lanes<V>>>
    for SideBySide<'_, V, T>
{
    #[inline(always)]
    fn scatter(
        &mut self,
        stretch: Stretch<'_, SandLanes<F, T::Lanes<V>>>,
        mut carry: Carry<SandLanes<F, T::Lanes<V>>>,
    ) -> Carry<SandLanes<F, T::Lanes<V>>> {
        let Stretch { visit, near, far } = stretch;
        let (eights, tail) = far.as_chunks_mut::<8>();
        let mut done = 0;
        for far in eights {
            let cells = self.eight_cells(visit + done);
            let near = &mut near[done..done + 9];
            for index in 0..8 {
                let cell = SandLanes::new(cells[index]);
                near[index] = carry.scatter(cell, near[index + 1], &mut far[index]);
            }
            done += 8;
        }
        // This reads past the stretch, at worst into the padding, and uses only what it needs.
        let cells = self.eight_cells(visit + done);
        let near = &mut near[done..];
        for (index, (&cell, far)) in cells.iter().zip(tail).enumerate() {
            near[index] = carry.scatter(SandLanes::new(cell), near[index + 1], far);
        }
        carry
    }
}
