//! Baekjoon 20057: a tornado spirals out from the centre, and scatters each cell's sand.

pub mod format;
mod instance;
mod kernel;
pub mod reference;
mod spiral;
#[cfg(test)]
mod tests;

pub use self::instance::Tornado;
pub use self::kernel::shares::NARROW_MAX_CELL;
