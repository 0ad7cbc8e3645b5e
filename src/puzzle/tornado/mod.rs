//! Baekjoon 20057: a tornado spirals out from the centre, and scatters each cell's sand.

pub mod format;
mod instance;
mod kernel;
pub mod reference;
mod rows;
mod spiral;
#[cfg(test)]
mod tests;
mod unwind;

pub use self::instance::{Cells, NARROW_MAX_CELL, Tornado};
pub use self::rows::for_each_strip;
