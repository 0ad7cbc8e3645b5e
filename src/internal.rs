//! No part of the API: what the binary and the fuzz target need. It may change in any release.

pub use crate::cli::main;
pub use crate::text::assert_parsers_agree;
