//! A dataset's folder: what may be replaced there, and replacing it all or not at all.
//!
//! Start with `writer.rs`. It reads the folder (`earlier.rs`), decides what becomes of each file
//! (`plan.rs`, `edits.rs`), makes the new ones in a hidden folder (`staging_area.rs`), and swaps
//! them in (`swap.rs`).

mod earlier;
mod edits;
mod plan;
mod staging_area;
mod swap;
mod writer;

pub use self::staging_area::has_unfinished_swap;
pub use self::writer::{FolderWriter, Tally, write_cases};
