//! No part of the API: what the binary and the fuzz target need. It may change in any release.

#[cfg(feature = "cli")]
pub use crate::cli::main;
pub use crate::text::assert_readers_agree;
