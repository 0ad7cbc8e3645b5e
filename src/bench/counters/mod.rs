//! Counting instructions and misses: by the CPU where the system allows it, and else by Valgrind.

mod counter;
#[cfg(target_os = "linux")]
pub(super) mod cpu;
mod valgrind;

use serde::{Deserialize, Serialize};

pub use self::counter::Counter;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CountedBy {
    Cpu,
    Valgrind,
}

/// Event counts. An event that the counter does not support is `None`.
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
