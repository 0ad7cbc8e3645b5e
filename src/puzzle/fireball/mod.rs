//! Baekjoon 20056: fireballs move on a wrapping grid, and those that meet merge and split.
//!
//! Every ball is back where it was after `N` steps. So once `N` steps pass without a merge, none
//! ever happens, and the fast kernels stop. Each merge loses mass, so that moment always comes.

pub mod format;
mod instance;
mod kernel;
mod progress;
pub mod reference;
#[cfg(test)]
mod tests;

pub use self::instance::{Ball, DIRECTIONS, Fireball, flown};
pub use self::kernel::final_balls;
pub use self::progress::{LongSolve, long_solves};
