//! Where a batch's time goes.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// Nanoseconds, summed over the threads. A thread's waits for another are left out.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct StageTimes {
    /// Listing folders and archives, which for a tar.gz includes expanding it.
    pub find: u64,
    /// Opening, reading and expanding inputs and their answer files, with any wait for a pipe.
    pub read: u64,
    pub parse: u64,
    pub generate: u64,
    pub solve: u64,
    /// Making the rows, and printing and storing them.
    pub write: u64,
}

impl StageTimes {
    pub fn add(&mut self, other: Self) {
        self.find += other.find;
        self.read += other.read;
        self.parse += other.parse;
        self.generate += other.generate;
        self.solve += other.solve;
        self.write += other.write;
    }

    pub fn named(self) -> [(&'static str, u64); 6] {
        let Self { find, read, parse, generate, solve, write } = self;
        [
            ("finding", find),
            ("reading", read),
            ("parsing", parse),
            ("generating", generate),
            ("solving", solve),
            ("writing", write),
        ]
    }
}

/// Times one stage after another, with one look at the clock for each.
pub struct Laps(Instant);

impl Laps {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn leave_out(&mut self, wait: Duration) {
        self.0 += wait;
    }

    /// The nanoseconds since the last lap.
    pub fn lap(&mut self) -> u64 {
        let last = std::mem::replace(&mut self.0, Instant::now());
        (self.0 - last).as_nanos() as u64
    }
}
