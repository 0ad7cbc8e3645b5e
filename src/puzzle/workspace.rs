//! The memory and the vector back end that puzzles are built with.

use crate::simd::Backend;
use crate::support::arena::Arena;

/// What one thread builds puzzles with.
pub struct Workspace {
    pub backend: Backend,
    pub arena: Arena,
}

impl Workspace {
    /// For puzzles that are built, solved and dropped in batches.
    pub fn reusing() -> Self {
        Self { arena: Arena::reusing(), ..Self::default() }
    }
}

impl Default for Workspace {
    fn default() -> Self {
        Self { backend: Backend::chosen(), arena: Arena::default() }
    }
}
