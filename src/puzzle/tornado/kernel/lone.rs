//! The vector kernel for a puzzle that has no others to share lanes with.
//!
//! Within a leg only the sand going ahead is serial. So a stretch takes three passes:
//!
//! 1. In vectors, add to each cell what waits in its near slot.
//! 2. One cell after another, add what the two cells before it send ahead. That comes from a
//!    table, so the serial chain is one load for each cell.
//! 3. Now that each cell's sand is known, work out all the outward shares in vectors.
//!
//! The vector passes are plain loops, which the compiler turns into the back end's vectors. It is
//! exact for cells up to [`MAX_CELL`].

use super::scalar::OneByOne;
use super::shares::{Sand, Shares, most_sand};
use super::walk::{Carry, Scatter, Scattered, Stretch, walk_alone};
use crate::simd::Backend;

/// With larger cells, the table would outgrow a first-level cache of 32 KiB.
pub const MAX_CELL: u32 = 1_600;
/// Shorter stretches do not repay the three passes.
const SHORTEST_STRETCH: usize = 24;
/// A power of two, so that a mask can stand in for a bounds check.
const TABLE_LEN: usize = (most_sand(MAX_CELL) as usize + 1).next_power_of_two();
// The 7% of a `u16` starts by multiplying by 7.
const _: () = assert!(7 * most_sand(MAX_CELL) <= u16::MAX as u64);

/// The two shares of an amount of sand that stay on the leg. For 100 grains they are 55 and 5.
#[derive(Clone, Copy)]
struct GoingAhead {
    remainder: u16,
    five: u16,
}

/// Indexed by the sand. The second half is never read: it lets the compiler see that the sum of
/// two indexes below [`TABLE_LEN`] is in bounds.
static GOING_AHEAD: [GoingAhead; 2 * TABLE_LEN] = {
    let mut table = [GoingAhead { remainder: 0, five: 0 }; 2 * TABLE_LEN];
    let mut sand = 0;
    while sand < TABLE_LEN {
        let one_side = sand / 100 + sand / 50 + sand * 7 / 100 + sand / 10;
        let five = sand / 20;
        let remainder = sand - 2 * one_side - five;
        table[sand] = GoingAhead { remainder: remainder as u16, five: five as u16 };
        sand += 1;
    }
    table
};

pub fn solve(size: usize, cells: &[u16], backend: Backend) -> u64 {
    backend.vectorise(
        #[inline(always)]
        || walk_alone(size, &mut InPasses { cells, sand: vec![0; size] }),
    )
}

struct InPasses<'a> {
    cells: &'a [u16],
    /// What each cell of the stretch holds when it is scattered.
    sand: Vec<u16>,
}

impl Scatter<u16> for InPasses<'_> {
    #[inline(always)]
    fn scatter(&mut self, stretch: Stretch<'_, u16>, carry: Carry<u16>) -> Carry<u16> {
        let len = stretch.far.len();
        if len < SHORTEST_STRETCH {
            return OneByOne(self.cells).scatter(stretch, carry);
        }
        let cells = &self.cells[stretch.visit..][..len];
        let near = &mut stretch.near[..len + 1];
        let sand = &mut self.sand[..len];

        for ((sand, cell), near) in sand.iter_mut().zip(cells).zip(&near[1..]) {
            *sand = cell + near;
        }
        let ahead = send_ahead(sand, carry.ahead);
        let beside = send_outward(sand, near, stretch.far, carry.beside);

        let scattered = |index: usize| Scattered { sand: sand[index], start: cells[index] };
        Carry { ahead, sideways: 0, beside, scattered: [scattered(len - 1), scattered(len - 2)] }
    }
}

/// Adds to each cell what the two before it send ahead. `ahead` is what comes to the first two
/// cells, and the result is what goes to the two after the last.
///
/// It is kept out of line so that the chain has the registers to itself.
#[inline(never)]
fn send_ahead(sand: &mut [u16], ahead: [u16; 2]) -> [u16; 2] {
    let mut remainder = usize::from(ahead[0]);
    let mut five_for_this = 0;
    let mut five_for_next = ahead[1];
    for cell in sand {
        // This much is known early. Starting the table there leaves the addition of the remainder,
        // which is known last, to the load's address.
        let waiting = *cell + five_for_this;
        let table = &GOING_AHEAD[usize::from(waiting) % TABLE_LEN..][..TABLE_LEN];
        *cell = waiting + remainder as u16;
        let going_ahead = &table[remainder];
        remainder = usize::from(going_ahead.remainder);
        five_for_this = five_for_next;
        five_for_next = going_ahead.five;
    }
    [remainder as u16 + five_for_this, five_for_next]
}

/// Fills the two rows from each cell's `sand`. `beside` and the result are [`Carry::beside`] before
/// and after the stretch.
///
/// The near slot of a cell gets its far slot, 10% of the cell before, 7% of the cell itself and 1%
/// of the cell after. The slots at both ends lack some of those, and are done apart.
#[inline(always)]
fn send_outward(sand: &[u16], near: &mut [u16], far: &mut [u16], beside: [u16; 2]) -> [u16; 2] {
    let last = sand.len() - 1;
    near[0] = beside[0] + shares(sand[0]).one;
    near[1] = beside[1] + far[0] + shares(sand[0]).seven + shares(sand[1]).one;

    let before = &sand[..last - 1];
    let own = &sand[1..last];
    let after = &sand[2..];
    for (index, (near, far)) in near[2..last + 1].iter_mut().zip(&far[1..last]).enumerate() {
        *near =
            far + shares(before[index]).ten + shares(own[index]).seven + shares(after[index]).one;
    }

    let beside_last = far[last] + shares(sand[last - 1]).ten + shares(sand[last]).seven;
    for (far, &sand) in far.iter_mut().zip(sand) {
        *far = shares(sand).two;
    }
    [beside_last, shares(sand[last]).ten]
}

/// A `u16` here never outgrows its width, so what its cell began with does not matter.
#[inline(always)]
fn shares(sand: u16) -> Shares<u16> {
    sand.shares(0)
}
