//! The vector kernel for a puzzle that has no others to share lanes with.
//!
//! Within a leg only the sand going ahead is serial. That chain runs through a table, one load a
//! cell, and all the sideways shares are then worked out in vectors. Exact for narrow cells.

use super::scalar::OneByOne;
use super::shares::{NARROW_MAX_SAND, Sand};
use super::walk::{Carry, Scatter, Stretch, walk_alone};
use crate::simd::{Task, Vectors};

/// Shorter stretches do not repay the three passes.
const SHORTEST_STRETCH: usize = 24;
/// A power of two, so that a mask can stand in for a bounds check.
const TABLE_LEN: usize = (NARROW_MAX_SAND as usize + 1).next_power_of_two();

/// For each amount of sand, its remainder and its 5%. The second half only makes indexes safe.
static GOING_AHEAD: [[u16; 2]; 2 * TABLE_LEN] = {
    let mut table = [[0; 2]; 2 * TABLE_LEN];
    let mut sand = 0;
    while sand < TABLE_LEN {
        let one_side = sand / 100 + sand / 50 + sand * 7 / 100 + sand / 10;
        table[sand] = [(sand - 2 * one_side - sand / 20) as u16, (sand / 20) as u16];
        sand += 1;
    }
    table
};

pub struct Lone<'a> {
    pub size: usize,
    pub cells: &'a [u16],
}

impl Task for Lone<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vectors>(self, _: V) -> u64 {
        walk_alone(self.size, &mut LegByLeg { cells: self.cells, sand: vec![0; self.size] })
    }
}

struct LegByLeg<'a> {
    cells: &'a [u16],
    /// What each cell of the stretch holds when it is scattered.
    sand: Vec<u16>,
}

impl Scatter<u16> for LegByLeg<'_> {
    #[inline(always)]
    fn scatter(&mut self, stretch: Stretch<'_, u16>, mut carry: Carry<u16>) -> Carry<u16> {
        let len = stretch.far.len();
        if len < SHORTEST_STRETCH {
            return OneByOne(self.cells).scatter(stretch, carry);
        }
        let (near, far, sand) = (&mut stretch.near[..len + 1], stretch.far, &mut self.sand[..len]);
        for ((sand, cell), near) in
            sand.iter_mut().zip(&self.cells[stretch.visit..]).zip(&near[1..])
        {
            *sand = cell + near;
        }
        let ahead = carry_ahead(sand, carry.ahead);

        let (first, second) = (sand[0].shares(), sand[1].shares());
        near[0] = carry.beside[0] + first.one;
        near[1] = carry.beside[1] + far[0] + first.seven + second.one;
        let (before, beside, after) = (&sand[..len - 2], &sand[1..len - 1], &sand[2..]);
        for (index, (near, far)) in near[2..len].iter_mut().zip(&far[1..len - 1]).enumerate() {
            *near = far
                + before[index].shares().ten
                + beside[index].shares().seven
                + after[index].shares().one;
        }
        let (last, before_last) = (sand[len - 1].shares(), sand[len - 2].shares());
        carry = Carry {
            ahead,
            sideways: 0,
            beside: [far[len - 1] + before_last.ten + last.seven, last.ten],
            scattered: [sand[len - 1], sand[len - 2]],
        };
        for (far, sand) in far.iter_mut().zip(sand) {
            *far = sand.shares().two;
        }
        carry
    }
}

/// Adds to each cell what the two before it send ahead, and returns what goes past the end.
#[inline(never)]
fn carry_ahead(sand: &mut [u16], ahead: [u16; 2]) -> [u16; 2] {
    // The 5% for the next cell, and for the one after it.
    let (mut remainder, mut fives) = (usize::from(ahead[0]), [0, ahead[1]]);
    for cell in sand {
        // Starting the table at what waits in the cell leaves the chain's addition to the load.
        let waiting = *cell + fives[0];
        let from_waiting = &GOING_AHEAD[usize::from(waiting) % TABLE_LEN..][..TABLE_LEN];
        *cell = waiting + remainder as u16;
        let going_ahead = &from_waiting[remainder];
        (remainder, fives) = (usize::from(going_ahead[0]), [fives[1], going_ahead[1]]);
    }
    [remainder as u16 + fives[0], fives[1]]
}
