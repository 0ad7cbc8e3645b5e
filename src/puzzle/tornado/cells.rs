//! How a tornado's cells are stored: in spiral order, and in 16 bits where that is enough.

use crate::simd::Element;
use crate::support::arena::Piece;

/// The largest cell that is stored in 16 bits. Sand gathers as it is scattered, and with larger
/// cells it could outgrow a 16-bit lane; `kernel/formulas.rs` checks that.
pub const NARROW_MAX_CELL: u32 = 9_000;
/// Zeros after the last cell, so that a vector load of eight cells may run past it.
pub const PADDING: usize = 8;

/// Cells in spiral order, from the centre, and then [`PADDING`].
#[derive(Clone)]
pub enum Cells {
    /// No cell is above [`NARROW_MAX_CELL`].
    Narrow(Piece<u16>),
    Wide(Piece<u32>),
}

impl Cells {
    /// How many tornadoes with such cells share a vector.
    pub fn lanes(&self) -> usize {
        match self {
            Self::Narrow(_) => u16::LANES,
            Self::Wide(_) => u32::LANES,
        }
    }
}
