//! Baekjoon 20057: a tornado spirals out from the centre, and scatters each cell's sand.

mod cells;
pub mod format;
mod instance;
mod kernel;
pub mod reference;
mod rows;
mod spiral;
#[cfg(test)]
mod tests;
mod unwind;

pub use self::cells::{Cells, NARROW_MAX_CELL};
pub use self::instance::Tornado;
pub use self::rows::for_each_strip;
