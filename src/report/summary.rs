//! What a person wants to know after a batch, gathered in constant memory.

use std::time::Duration;

use itertools::Itertools;

use super::input_record::{InputRecord, RowCounter};
use super::run_info::RunInfo;
use super::time_table::{CaseTimes, TimeTable};
use crate::batch::{Case, Status};
use crate::support::printable::{counted, duration, grouped, three_digits};

const MOST_SKIPPED_NAMES: usize = 5;

/// What the summary needs of one case.
#[derive(Clone, Copy)]
pub struct Sample {
    item: u64,
    status: Status,
    was_compared: bool,
    /// Only a solved case has them.
    times: Option<CaseTimes>,
}

impl Sample {
    pub fn of(case: &Case) -> Self {
        Self {
            item: case.item,
            status: case.status,
            was_compared: !case.expected_answers.is_empty(),
            times: CaseTimes::of(case),
        }
    }
}

#[derive(Default)]
pub struct Summary {
    keeps_times: bool,
    times: TimeTable,
    cases: u64,
    /// The cases that had a stored answer, and agreed with it.
    agreeing: u64,
    mismatched: u64,
    invalid: u64,
    unreadable: u64,
    pub skipped_files: u64,
    /// The first few skipped files that a user might have expected to be read.
    skipped_names: Vec<String>,
    row_counter: RowCounter,
    /// Set for a shard of `solve`, whose `run.json` then records its inputs.
    pub inputs_fingerprint: Option<String>,
}

impl Summary {
    /// Without times, it only counts, and costs a lone puzzle nothing.
    pub fn new(keeps_times: bool) -> Self {
        Self { keeps_times, ..Self::default() }
    }

    pub fn add(&mut self, sample: Sample) {
        self.cases += 1;
        self.row_counter.count_row(sample.item);
        match sample.status {
            Status::Ok => self.agreeing += u64::from(sample.was_compared),
            Status::Mismatch => self.mismatched += 1,
            Status::Invalid => self.invalid += 1,
            Status::Unreadable => self.unreadable += 1,
        }
        if self.keeps_times
            && let Some(times) = sample.times
        {
            self.times.record(times);
        }
    }

    /// Names a skipped `.txt` file or archive, if it is among the first. It does not count it.
    pub fn name_skipped(&mut self, name: String) {
        if self.skipped_names.len() < MOST_SKIPPED_NAMES {
            self.skipped_names.push(name);
        }
    }

    /// `run_info` with what `merge` needs to know about the rows.
    pub fn complete(&self, run_info: RunInfo) -> RunInfo {
        let inputs = self.inputs_fingerprint.clone().map(|fingerprint| InputRecord {
            fingerprint,
            rows_per_input: self.row_counter.clone().finish(),
        });
        RunInfo { rows: Some(self.cases), inputs, ..run_info }
    }

    pub fn cases(&self) -> u64 {
        self.cases
    }

    pub fn has_problems(&self) -> bool {
        self.mismatched + self.invalid + self.unreadable > 0
    }

    pub fn render(&self, wall: Duration, threads: usize) -> String {
        let solved = self.times.cases();
        let rate = solved as f64 / wall.as_secs_f64();
        let mut text = format!(
            "Solved {} in {} on {}: {} puzzles per second\n",
            counted(grouped(solved), "case"),
            duration(wall.as_nanos() as f64),
            counted(threads, "thread"),
            if rate < 100.0 { three_digits(rate) } else { grouped(rate as u64) },
        );
        if solved > 0 {
            text += &format!("\n{}\n\n", self.times.render());
        }
        let counts = self.counts();
        if !counts.is_empty() {
            text += &format!("{counts}{}\n", self.skipped_list());
        }
        text
    }

    /// Such as "9 as expected, 1 invalid". What never happened is left out.
    fn counts(&self) -> String {
        let skipped = if self.skipped_files == 1 { "file skipped" } else { "files skipped" };
        let counts = [
            (self.agreeing, "as expected"),
            (self.mismatched, "mismatched"),
            (self.invalid, "invalid"),
            (self.unreadable, "unreadable"),
            (self.skipped_files, skipped),
        ];
        let happened = counts.into_iter().filter(|&(count, _)| count > 0);
        happened.map(|(count, what)| format!("{} {what}", grouped(count))).join(", ")
    }

    /// What follows "3 files skipped".
    fn skipped_list(&self) -> String {
        let names = self.skipped_names.join(", ");
        match self.skipped_names.len() as u64 {
            0 => String::new(),
            named if named == self.skipped_files => format!(": {names}"),
            _ => format!(", among them {names}"),
        }
    }
}
