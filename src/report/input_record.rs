//! What `solve` records about its inputs: the files that it skipped, and for a shard, which input
//! each row came from, so that `merge` need not guess that from names.

use flate2::Crc;
use serde::{Deserialize, Serialize};

use crate::batch::Input;
use crate::batch::inputs::Skipped;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct InputRecord {
    /// The same in every shard of a job.
    pub fingerprint: String,
    pub rows_per_input: RowsPerInput,
}

/// The number of a whole job's inputs, and a checksum of their names.
pub fn fingerprint(inputs: &[Input]) -> String {
    let mut checksum = Crc::new();
    for input in inputs {
        checksum.update(input.name().as_bytes());
        checksum.update(b"\n");
    }
    format!("{}-{:08x}", inputs.len(), checksum.sum())
}

/// How many rows each input gave: none if it was skipped, several if it held several puzzles.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(transparent)]
pub struct RowsPerInput(Vec<Stretch>);

/// Consecutive inputs that gave the same number of rows.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
struct Stretch {
    inputs: u64,
    rows_each: u64,
}

impl RowsPerInput {
    /// For each row in turn, the number of its input, from 0.
    pub fn input_of_each_row(&self) -> impl Iterator<Item = u64> {
        let with_first_input = self.0.iter().scan(0_u64, |next, stretch| {
            let first = *next;
            *next = first.saturating_add(stretch.inputs);
            Some((first..*next, stretch.rows_each))
        });
        with_first_input
            .filter(|(_, rows)| *rows > 0)
            .flat_map(|(inputs, rows)| inputs.flat_map(move |input| (0..rows).map(move |_| input)))
    }

    fn push(&mut self, stretch: Stretch) {
        match self.0.last_mut() {
            _ if stretch.inputs == 0 => {}
            Some(last) if last.rows_each == stretch.rows_each => last.inputs += stretch.inputs,
            _ => self.0.push(stretch),
        }
    }
}

/// Builds a [`RowsPerInput`] as the rows go by.
#[derive(Clone, Default)]
pub struct RowCounter {
    finished: RowsPerInput,
    input: u64,
    /// Those of `input` so far.
    rows: u64,
}

impl RowCounter {
    /// Rows come in the order of their inputs.
    pub fn count_row(&mut self, input: u64) {
        if input > self.input {
            self.finished.push(Stretch { inputs: 1, rows_each: self.rows });
            self.finished.push(Stretch { inputs: input - self.input - 1, rows_each: 0 });
            self.input = input;
            self.rows = 0;
        }
        self.rows += 1;
    }

    pub fn finish(mut self) -> RowsPerInput {
        self.finished.push(Stretch { inputs: 1, rows_each: self.rows });
        self.finished
    }
}

/// `skipped.csv`: a row for each file that is neither an input nor an input's answers.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub struct SkippedRow {
    pub path: String,
    pub reason: String,
}

impl SkippedRow {
    pub fn of(file: &Skipped) -> Self {
        Self { path: file.path.clone(), reason: file.reason.to_string() }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]

        #[test]
        fn the_record_gives_back_the_input_of_each_row(
            mut inputs in prop::collection::vec(0..12_u64, 0..20)
        ) {
            inputs.sort();
            let mut counter = RowCounter::default();
            inputs.iter().for_each(|&input| counter.count_row(input));
            prop_assert_eq!(counter.finish().input_of_each_row().collect::<Vec<_>>(), inputs);
        }
    }
}
