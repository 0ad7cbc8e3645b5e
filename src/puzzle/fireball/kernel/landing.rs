//! The first half of a crowd's step: adds each ball of a list to the cell where it lands.
//!
//! Each vector of the list goes through three stages:
//!
//! 1. *split*, in vectors: the mass and speed of a meeting's pieces;
//! 2. *aim*, in vectors: the cells where the balls land;
//! 3. *land*, a ball at a time: an addition to each of those cells.
//!
//! Each turn of the loop splits one vector, aims the one before, and lands the one before that. The
//! three do not wait for each other, so the CPU lands balls while the slow divisions run.

use super::packed::{self, Packed};
use super::packed_lanes::{PackedLanes, by_turns};
use super::packed_list::PackedList;
use super::torus::Torus;
use super::vector_torus::VectorTorus;
use crate::simd::{MOST_U32_LANES, U32Lanes, Vectors};

/// A slot for each stage, rounded up to a power of two.
const SLOTS: usize = 4;

/// One vector of a list, on its way through the stages.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Slot<const LIMBS: usize> {
    /// Each lone ball, or the first piece of each meeting.
    balls: [Packed<LIMBS>; MOST_U32_LANES],
    /// The high half of its first word, which tells its direction.
    high: [u32; MOST_U32_LANES],
    /// Its speed, or one that differs by whole laps.
    speeds: [u32; MOST_U32_LANES],
    /// The cell where it lands, and those of the other three pieces.
    cells: [[u32; MOST_U32_LANES]; 4],
}

pub struct Lander<const LIMBS: usize> {
    torus: Torus,
    slots: [Slot<LIMBS>; SLOTS],
}

impl<const LIMBS: usize> Lander<LIMBS> {
    #[inline(always)]
    pub fn new(torus: Torus) -> Self {
        let zeros = [0; MOST_U32_LANES];
        let balls = [[0; LIMBS]; MOST_U32_LANES];
        Self {
            torus,
            slots: [Slot { balls, high: zeros, speeds: zeros, cells: [zeros; 4] }; SLOTS],
        }
    }

    /// Moves the balls of a list, and adds them to `grid`. `BALLS` is how many each entry stands for:
    /// 1 in the list of lone balls, and 4 in the list of meetings.
    #[inline(always)]
    pub fn land<V: Vectors, const BALLS: usize>(
        &mut self,
        vectors: V,
        list: &mut PackedList,
        grid: &mut [Packed<LIMBS>],
    ) {
        let torus = self.torus;
        let vector_torus = VectorTorus::new(vectors, torus);
        let last_cell = grid.len().checked_sub(1).expect("a grid has a cell") as u32;
        let len = list.len;
        let vector_count = len.div_ceil(V::U32_LANES);
        let arrays = list.arrays::<LIMBS>();
        for turn in 0..=vector_count {
            if turn < vector_count {
                let entries = arrays.load(vectors, turn * V::U32_LANES);
                let balls = if BALLS == 4 { entries.first_pieces(vectors) } else { entries };
                self.slots[turn % SLOTS].fill(vectors, torus, balls);
            }
            if let Some(index) = turn.checked_sub(1) {
                let places = arrays.places(vectors, index * V::U32_LANES);
                self.slots[index % SLOTS].aim::<V, BALLS>(vectors, vector_torus, places, last_cell);
            }
            if let Some(index) = turn.checked_sub(2) {
                // SAFETY: the turn before this one aimed the slot, with the grid's last cell.
                unsafe { self.slots[index % SLOTS].land::<BALLS>(V::U32_LANES, grid) };
            }
        }
        // The last vector may not be full.
        if let Some(index) = vector_count.checked_sub(1) {
            // SAFETY: the last turn aimed the slot, with the grid's last cell.
            unsafe { self.slots[index % SLOTS].land::<BALLS>(len - index * V::U32_LANES, grid) };
        }
    }
}

impl<const LIMBS: usize> Slot<LIMBS> {
    #[inline(always)]
    fn fill<V: Vectors>(&mut self, vectors: V, torus: Torus, balls: PackedLanes<V, LIMBS>) {
        balls.store(&mut self.balls);
        balls.high[0].store(&mut self.high);
        balls.short_speed(vectors, torus).store(&mut self.speeds);
    }

    /// No cell comes out above `last_cell`, whatever the slot and the places hold.
    #[inline(always)]
    fn aim<V: Vectors, const BALLS: usize>(
        &mut self,
        vectors: V,
        torus: VectorTorus<V>,
        places: V::U32Lanes,
        last_cell: u32,
    ) {
        let high = vectors.load(&self.high);
        let mut cells = torus.cells_around(places, vectors.load(&self.speeds), high);
        if BALLS == 1 {
            cells[0] = by_turns(high, cells);
        }
        for (turns, aimed) in self.cells[..BALLS].iter_mut().enumerate() {
            cells[turns].min(vectors.splat(last_cell)).store(aimed);
        }
    }

    /// # Safety
    ///
    /// The slot must have been aimed with the same `BALLS`, at least `lanes` lanes, and the index of
    /// the last cell of `grid`.
    #[inline(always)]
    unsafe fn land<const BALLS: usize>(&self, lanes: usize, grid: &mut [Packed<LIMBS>]) {
        for (lane, &ball) in self.balls[..lanes].iter().enumerate() {
            for turns in 0..BALLS {
                // SAFETY: `aim` held this cell to the grid's last.
                let cell = unsafe { grid.get_unchecked_mut(self.cells[turns][lane] as usize) };
                packed::land(cell, ball, turns);
            }
        }
    }
}
