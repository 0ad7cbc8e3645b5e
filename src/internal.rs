//! No part of the API: what the binary, the benchmarks and the fuzz target need. Anything here
//! may change in any release.

#![allow(missing_docs)]

pub use crate::cli::main;
pub use crate::generate::Draws;
pub use crate::scan::assert_parsers_agree;
pub use crate::vector::Backend;
