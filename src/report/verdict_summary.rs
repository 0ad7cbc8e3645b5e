//! What `judge` shows: its first failures, the counts, and what to try next.

use std::collections::BTreeMap;
use std::time::Duration;

use itertools::Itertools;

use super::rows;
use super::verdicts::{JudgedCase, JudgedRun};
use crate::process::{Program, SlowestRun, Verdict};
use crate::support::printable::{self, counted, grouped};

const FAILURES_SHOWN: u64 = 5;

#[derive(Default)]
struct GroupResult {
    /// How many groups came before it.
    order: usize,
    verdicts: BTreeMap<Verdict, u64>,
    slowest: Duration,
}

pub struct VerdictSummary<'a> {
    program: &'a Program,
    verdicts: BTreeMap<Verdict, u64>,
    /// By the name of each group or folder.
    groups: BTreeMap<String, GroupResult>,
    failures: u64,
    /// The failures that `--last-line` would accept.
    right_on_last_line: u64,
    has_read_any_input: bool,
    faulty_inputs: u64,
    pub skipped_files: u64,
    slowest: SlowestRun,
    peak_kib: u64,
}

impl<'a> VerdictSummary<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self {
            program,
            verdicts: BTreeMap::new(),
            groups: BTreeMap::new(),
            failures: 0,
            right_on_last_line: 0,
            has_read_any_input: false,
            faulty_inputs: 0,
            skipped_files: 0,
            slowest: SlowestRun::default(),
            peak_kib: 0,
        }
    }

    /// Counts a case. If it is among the first failures, returns the text that shows it.
    pub fn add(&mut self, case: &JudgedCase, group: &str) -> Option<String> {
        self.faulty_inputs += u64::from(case.input_problem.is_some());
        let run = case.run.as_ref()?;
        let execution = &run.execution;
        *self.verdicts.entry(run.verdict()).or_default() += 1;
        let order = self.groups.len();
        let group =
            self.groups.entry(group.into()).or_insert(GroupResult { order, ..Default::default() });
        *group.verdicts.entry(run.verdict()).or_default() += 1;
        // Windows counts processor time in steps of 16 ms.
        let time = if execution.cpu.is_zero() { execution.wall } else { execution.cpu };
        group.slowest = group.slowest.max(time);
        self.slowest.note(execution, || case.name.clone());
        self.peak_kib = self.peak_kib.max(execution.peak_kib);
        self.has_read_any_input |= execution.has_read_input;
        if run.verdict() == Verdict::Accepted {
            return None;
        }
        self.failures += 1;
        let last_line_verdict = execution.clone().by_last_line().verdict(run.expected);
        self.right_on_last_line += u64::from(last_line_verdict == Verdict::Accepted);
        (self.failures <= FAILURES_SHOWN).then(|| describe_failure(&case.name, run))
    }

    pub fn is_empty(&self) -> bool {
        self.verdicts.is_empty() && self.faulty_inputs == 0
    }

    pub fn has_problems(&self) -> bool {
        self.failures + self.faulty_inputs > 0
    }

    pub fn render(&self) -> String {
        let cases = counted(grouped(self.verdicts.values().sum()), "case");
        let mut lines = vec![format!("Judged {cases}: {}", self.counts().join(", "))];
        lines.extend((self.groups.len() > 1).then(|| self.group_table()));
        if let Some(slowest) = self.slowest.describe(self.program) {
            lines.push(format!("Slowest: {slowest}."));
            lines.push(self.most_memory());
        }
        if self.failures > FAILURES_SHOWN {
            lines.push(format!("The first {FAILURES_SHOWN} failures are shown."));
        }
        if self.failures > 0 {
            lines.push(self.advice());
        }
        lines.join("\n") + "\n"
    }

    fn group_table(&self) -> String {
        let mut table = rows::terminal_table(&["group", "verdicts", "slowest"], 2);
        for (name, group) in self.groups.iter().sorted_by_key(|(_, group)| group.order) {
            let slowest = printable::duration(group.slowest.as_nanos() as f64);
            table.add_row([
                printable::escaped(name.as_bytes()),
                counts_of(&group.verdicts).join(", "),
                slowest,
            ]);
        }
        format!("\n{}\n", table.trim_fmt())
    }

    fn counts(&self) -> Vec<String> {
        let mut counts = counts_of(&self.verdicts);
        if self.faulty_inputs > 0 {
            counts.push(counted(self.faulty_inputs, "faulty input"));
        }
        if self.skipped_files > 0 {
            counts.push(counted(self.skipped_files, "file") + " skipped");
        }
        counts
    }

    fn most_memory(&self) -> String {
        let peak_mib = printable::three_digits(self.peak_kib as f64 / 1024.0);
        let limit_mib = self.program.official_limits().memory_bytes >> 20;
        format!("Most memory: {peak_mib} MiB; the official limit is {limit_mib} MiB.")
    }

    /// The one next step that is most likely to help.
    fn advice(&self) -> String {
        let has = |verdict| self.verdicts.contains_key(&verdict);
        let has_ended_by_itself = has(Verdict::WrongAnswer) || has(Verdict::RuntimeError);
        if self.right_on_last_line > 0 {
            let failures = counted(grouped(self.right_on_last_line), "failure");
            format!("In {failures} the last line is right. --last-line judges only that line.")
        } else if has_ended_by_itself && !self.has_read_any_input {
            "The program ended without reading standard input, which is where the puzzle is.".into()
        } else if has(Verdict::RuntimeError) && self.program.could_be_sanitized() {
            "--sanitize can name the line of a crash.".into()
        } else {
            "`shark hunt` looks for a small input that fails, and for the mistake.".into()
        }
    }
}

fn counts_of(verdicts: &BTreeMap<Verdict, u64>) -> Vec<String> {
    verdicts.iter().map(|(verdict, &count)| format!("{} {verdict}", grouped(count))).collect()
}

fn describe_failure(name: &str, run: &JudgedRun) -> String {
    let execution = &run.execution;
    let facts = [
        ("expected", run.expected.to_string()),
        ("got", execution.got()),
        ("program", execution.message()),
    ];
    let errors = execution.error_excerpt().iter().map(|line| ("stderr", line.clone()));
    let details: String = (facts.into_iter().chain(errors))
        .filter(|(_, text)| !text.is_empty())
        .map(|(label, text)| format!("    {label:<8}  {text}\n"))
        .collect();
    format!("{:<3} {name}\n{details}\n", run.verdict())
}
