//! Which inputs there are, in which order, and which answer files belong to them.

pub mod discover;
mod input;
mod natural;
pub mod sidecar;

pub use self::input::{Input, is_absent};
