//! `shark bench`

mod flags;
mod measure;
mod sources;

pub use self::flags::Bench;
