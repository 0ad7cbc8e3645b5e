//! What a counter found.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CountedBy {
    Cpu,
    Valgrind,
}

/// What a counter cannot count is left out.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Counts {
    pub counted_by: CountedBy,
    pub instructions: f64,
    pub cycles: Option<f64>,
    /// In the first-level data cache.
    pub l1_misses: Option<f64>,
    /// In the last-level cache.
    pub llc_misses: Option<f64>,
    pub branch_misses: Option<f64>,
}

impl Counts {
    pub fn times(self, factor: f64) -> Self {
        let scaled = |count: Option<f64>| count.map(|count| count * factor);
        Self {
            counted_by: self.counted_by,
            instructions: self.instructions * factor,
            cycles: scaled(self.cycles),
            l1_misses: scaled(self.l1_misses),
            llc_misses: scaled(self.llc_misses),
            branch_misses: scaled(self.branch_misses),
        }
    }
}
