//! The [walk](super::walk) in plain integers, one cell after another.
//!
//! It reads the cells straight through and writes two small rows, where a grid would take ten
//! scattered updates a move. It is exact for every supported puzzle.

use super::shares::{Sand, U32_MAX_CELL};
use super::walk::{Carry, Scatter, Stretch, walk_alone};
use crate::puzzle::tornado::instance::{Cells, Tornado};

pub fn solve(tornado: &Tornado) -> u64 {
    let size = tornado.size();
    match tornado.cells() {
        Cells::Narrow(cells) => walk_alone::<u32>(size, &mut OneByOne(cells)),
        Cells::Wide(cells) if tornado.ceiling() <= U32_MAX_CELL => {
            walk_alone::<u32>(size, &mut OneByOne(cells))
        }
        Cells::Wide(cells) => walk_alone::<u64>(size, &mut OneByOne(cells)),
    }
}

/// A puzzle's cells, in spiral order.
pub struct OneByOne<'a, T>(pub &'a [T]);

impl<T: Copy, S: Sand + From<T>> Scatter<S> for OneByOne<'_, T> {
    #[inline(always)]
    fn scatter(&mut self, stretch: Stretch<'_, S>, mut carry: Carry<S>) -> Carry<S> {
        let Stretch { visit, near, far } = stretch;
        // Cutting the slices to one length here spares the loop its bounds checks.
        let cells = &self.0[visit..][..far.len()];
        let near = &mut near[..far.len() + 1];
        for (index, (&cell, far)) in cells.iter().zip(far).enumerate() {
            near[index] = carry.scatter(S::from(cell), near[index + 1], far);
        }
        carry
    }
}
