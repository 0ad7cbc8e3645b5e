//! The order of a batch's cases.

/// A place before or between cases. An item is what a source numbers, such as a file, and it may
/// hold any number of cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub item: u64,
    /// How many of that item's cases come before it.
    pub case: u64,
}

impl Place {
    pub fn start_of(item: u64) -> Self {
        Self { item, case: 0 }
    }
}
