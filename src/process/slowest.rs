//! The slowest of many runs, compared with the official time limit.

use std::time::Duration;

use super::execution::Execution;
use super::program::Program;
use super::source::Language;
use crate::support::printable;

#[derive(Clone, Debug, Default)]
pub struct SlowestRun {
    most_cpu: Option<TimedCase>,
    /// The most time that any run counted against its limit. It includes sleep.
    most_own_time: Duration,
}

#[derive(Clone, Debug)]
struct TimedCase {
    cpu: Duration,
    wall: Duration,
    own_time: Duration,
    /// A limit ended the run, so the case would have taken longer.
    was_stopped: bool,
    name: String,
}

impl SlowestRun {
    /// Keeps the run with the most processor time. Windows counts that in steps of 16 ms, so wall
    /// time breaks ties, and is shown in place of a processor time of zero.
    pub fn note(&mut self, execution: &Execution, case_name: impl FnOnce() -> String) {
        let Execution { cpu, wall, own_time, .. } = *execution;
        self.most_own_time = self.most_own_time.max(own_time);
        if self.most_cpu.as_ref().is_none_or(|slowest| (cpu, wall) > (slowest.cpu, slowest.wall)) {
            let was_stopped = execution.ending.is_by_a_limit();
            self.most_cpu = Some(TimedCase { cpu, wall, own_time, was_stopped, name: case_name() });
        }
    }

    /// Whether some run would have been `TLE` under `--official`. Sanitized runs are not compared.
    pub fn is_past_the_official_limit(&self, program: &Program) -> bool {
        !program.is_sanitized() && self.most_own_time > program.official_limits().time
    }

    /// Such as `12.0 ms of CPU, on a.in; the official limit is 1 s`. Nothing before the first run.
    pub fn describe(&self, program: &Program) -> Option<String> {
        let slowest = self.most_cpu.as_ref()?;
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
        // The remark follows the time that is shown, so both times must be past the limit.
        let is_past = slowest.cpu.min(slowest.own_time) > limit;
        let remark = if is_past { remark(program.language(), program.is_sanitized()) } else { "" };
        Some(format!(
            "{time}, on {}{stopped}; the official limit{whose} is {} s{remark}",
            slowest.name,
            limit.as_secs()
        ))
    }
}

/// What to add about a run that took longer than the official limit.
fn remark(language: Option<Language>, is_sanitized: bool) -> &'static str {
    match language {
        None => ", and more for Java, JavaScript and Python",
        Some(_) if is_sanitized => ", but the sanitizers slow a program down",
        Some(_) => ", so that is too slow",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_program_in_a_known_language_is_called_too_slow() {
        assert!(remark(Some(Language::Python), false).contains("too slow"));
        assert!(!remark(None, false).contains("too slow"));
        assert!(!remark(Some(Language::Cpp), true).contains("too slow"));
    }
}
