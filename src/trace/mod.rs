//! A puzzle being solved by the reference kernel, step by step: as text, or as a page.

mod fireball;
pub mod page;
mod recording;
mod replay;
mod steps;
pub mod text;
mod tornado;
mod writer;

pub use self::replay::{Cursor, Replay, Traceable};
pub use self::steps::Steps;
pub use self::writer::TraceWriter;
