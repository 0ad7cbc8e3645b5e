//! What a person wants to know after a batch, gathered in constant memory.

use std::time::Duration;

use itertools::Itertools;

use super::time_table::{CaseTimes, TimeTable};
use crate::batch::inputs::Skipped;
use crate::batch::{Case, StageTimes, Status};
use crate::support::printable::{counted, duration, grouped, three_digits};

const MOST_SKIPPED_NAMES: usize = 5;
const LEGEND: &str = "\
Times are for one case: load is making or reading it, and the rest are solving.
p50 is the median, and p90 is the time that 90% of the cases stay within.";

/// What the summary needs of one case.
#[derive(Clone, Copy)]
pub struct Sample {
    pub item: u64,
    pub is_last: bool,
    pub answer: Option<u64>,
    status: Status,
    was_compared: bool,
    /// Only a solved case has them.
    times: Option<CaseTimes>,
}

impl Sample {
    pub fn of(case: &Case) -> Self {
        Self {
            item: case.item,
            is_last: case.is_last,
            answer: case.answer(),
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
}

impl Summary {
    /// Without `keeps_times` it only counts cases, which spares a short run the cost of the
    /// histograms.
    pub fn new(keeps_times: bool) -> Self {
        Self { keeps_times, ..Self::default() }
    }

    pub fn add(&mut self, sample: Sample) {
        self.cases += 1;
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

    pub fn cases(&self) -> u64 {
        self.cases
    }

    pub fn has_problems(&self) -> bool {
        self.mismatched + self.invalid + self.unreadable > 0
    }

    pub fn render(
        &self,
        wall: Duration,
        threads: usize,
        stages: StageTimes,
        skipped: &[Skipped],
    ) -> String {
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
            text += &format!("{}\n\n{}\n\n{LEGEND}\n", time_split(stages), self.times.render());
        }
        let counts = self.counts(skipped.len() as u64);
        if !counts.is_empty() {
            text += &format!("{counts}{}\n", skipped_list(skipped));
        }
        text
    }

    /// Such as "9 as expected, 1 invalid". What never happened is left out.
    fn counts(&self, skipped_files: u64) -> String {
        let skipped = if skipped_files == 1 { "file skipped" } else { "files skipped" };
        let counts = [
            (self.agreeing, "as expected"),
            (self.mismatched, "mismatched"),
            (self.invalid, "invalid"),
            (self.unreadable, "unreadable"),
            (skipped_files, skipped),
        ];
        let happened = counts.into_iter().filter(|&(count, _)| count > 0);
        happened.map(|(count, what)| format!("{} {what}", grouped(count))).join(", ")
    }
}

/// Such as "Time spent: 48% generating, 50% solving, 2% writing".
fn time_split(stages: StageTimes) -> String {
    let total = stages.named().iter().map(|&(_, time)| time as f64).sum::<f64>();
    let spent = stages.named().into_iter().filter(|&(_, time)| time > 0);
    format!(
        "Time spent: {}",
        spent
            .map(|(stage, time)| format!("{:.0}% {stage}", 100.0 * time as f64 / total))
            .join(", ")
    )
}

/// What follows "3 files skipped": the first few that a user might have expected to be read.
fn skipped_list(skipped: &[Skipped]) -> String {
    let notable = skipped.iter().filter(|file| file.is_notable()).take(MOST_SKIPPED_NAMES);
    let names = notable.map(|file| file.path.as_str()).collect_vec();
    match names.len() {
        0 => String::new(),
        named if named == skipped.len() => format!(": {}", names.join(", ")),
        _ => format!(", among them {}", names.join(", ")),
    }
}
