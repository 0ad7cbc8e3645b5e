//! `shark bench`

mod flags;
mod kernels;
mod measure;
mod sources;

pub use self::flags::Bench;
