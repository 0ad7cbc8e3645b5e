//! The slowest of many runs, to hold against the official limit.

use std::time::Duration;

use super::execution::Execution;
use super::program::Program;
use crate::support::printable;

#[derive(Clone, Debug, Default)]
pub struct SlowestRun(Option<TimedCase>);

#[derive(Clone, Debug)]
struct TimedCase {
    cpu: Duration,
    wall: Duration,
    /// A limit ended the run, so the case would have taken longer.
    was_stopped: bool,
    name: String,
}

impl SlowestRun {
    /// Keeps the run with the most processor time. Windows counts that in steps of 16 ms, so the
    /// clock breaks ties, and stands in for a time of zero.
    pub fn note(&mut self, execution: &Execution, case_name: impl FnOnce() -> String) {
        let Execution { cpu, wall, .. } = *execution;
        if self.0.as_ref().is_none_or(|slowest| (cpu, wall) > (slowest.cpu, slowest.wall)) {
            let was_stopped = execution.ending.is_by_a_limit();
            self.0 = Some(TimedCase { cpu, wall, was_stopped, name: case_name() });
        }
    }

    /// Such as `12.0 ms of CPU, on a.in; the official limit is 1 s`. Nothing before the first run.
    pub fn describe(&self, program: &Program) -> Option<String> {
        let slowest = self.0.as_ref()?;
        let limit = program.official_limits().time;
        let shown = |time: Duration| printable::duration(time.as_nanos() as f64);
        let time = if slowest.cpu.is_zero() {
            format!("{} by the clock", shown(slowest.wall))
        } else {
            format!("{} of CPU", shown(slowest.cpu))
        };
        let whose = match program.language().filter(|language| language.has_allowance()) {
            Some(language) => format!(" for {language}"),
            None => String::new(),
        };
        let stopped = if slowest.was_stopped { ", where it was stopped" } else { "" };
        let remark = if slowest.cpu <= limit {
            ""
        } else if program.is_sanitized() {
            ", but the sanitizers slow a program down"
        } else {
            ", so that is too slow"
        };
        Some(format!(
            "{time}, on {}{stopped}; the official limit{whose} is {} s{remark}",
            slowest.name,
            limit.as_secs()
        ))
    }
}
