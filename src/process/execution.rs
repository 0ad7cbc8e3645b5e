//! One run of a program: what was recorded, and the verdict and messages that follow from it.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use super::crash;
use super::limits::{Ending, Limits, OUTPUT_LIMIT_MIB, Usage};
use crate::support::printable;

/// How much is shown from each end of a long output. Any answer fits: a `u64` has 20 digits.
const BYTES_SHOWN: usize = 40;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Debug)]
pub struct Execution {
    pub ending: Ending,
    pub wall: Duration,
    pub cpu: Duration,
    /// The time that counts against the limit.
    pub(super) own_time: Duration,
    pub peak_kib: u64,
    /// Whether the program read anything from standard input.
    pub has_read_input: bool,
    limits: Limits,
    /// The output that is compared with the answer: all of it, or its last line.
    judged: Printed,
    /// The last line of the output, if there were several.
    last_line: Option<Printed>,
    error_excerpt: Vec<String>,
}

impl Execution {
    pub(super) fn new(record: &RunRecord, limits: Limits, error_excerpt: Vec<String>) -> Self {
        let output = record.output.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&record.output);
        let output = output.trim_ascii();
        let last_break = memchr::memrchr(b'\n', output);
        Self {
            ending: record.ending,
            wall: record.usage.wall,
            cpu: record.usage.cpu,
            own_time: record.usage.own_time(),
            peak_kib: record.usage.peak_bytes >> 10,
            has_read_input: record.has_read_input,
            limits,
            judged: Printed::of(output),
            last_line: last_break.map(|last_break| Printed::of(&output[last_break + 1..])),
            error_excerpt,
        }
    }

    /// The same run, judged by the last line of its output that is not blank.
    pub fn by_last_line(mut self) -> Self {
        if let Some(last_line) = self.last_line.take() {
            self.judged = last_line;
        }
        self
    }

    pub fn prints_more_than_one_line(&self) -> bool {
        self.last_line.is_some()
    }

    pub fn verdict(&self, expected: u64) -> Verdict {
        match self.ending {
            Ending::Exited(0) if self.answer() == Some(expected) => Verdict::Accepted,
            Ending::Exited(0) => Verdict::WrongAnswer,
            Ending::Exited(_) | Ending::Signalled(_) => Verdict::RuntimeError,
            Ending::OutOfTime => Verdict::TimeLimit,
            Ending::OutOfMemory => Verdict::MemoryLimit,
            Ending::TooMuchOutput => Verdict::OutputLimit,
        }
    }

    /// The output, if it is one number, written as a judge expects it.
    pub fn answer(&self) -> Option<u64> {
        let text = &self.judged.shown;
        text.parse().ok().filter(|answer: &u64| answer.to_string() == *text)
    }

    /// The output on one line, safe to print. A long output loses its middle.
    pub fn got(&self) -> String {
        self.judged.shown.clone()
    }

    /// Why the run failed, such as `killed by SIGSEGV`. Empty if the verdict and the output say it
    /// all.
    pub fn message(&self) -> String {
        match self.ending {
            Ending::Exited(0) if self.judged.shown.is_empty() => "printed nothing".into(),
            Ending::Exited(0) if self.judged.has_several_words => {
                "printed more than the answer".into()
            }
            Ending::Exited(0) => String::new(),
            Ending::Exited(code) => describe_exit(code),
            Ending::Signalled(signal) => describe_signal(signal),
            Ending::OutOfTime => {
                let limit = printable::duration(self.limits.time.as_nanos() as f64);
                format!("still running after {limit}")
            }
            Ending::OutOfMemory => format!("used more than {} MiB", self.limits.memory_bytes >> 20),
            Ending::TooMuchOutput => format!("printed more than {OUTPUT_LIMIT_MIB} MiB"),
        }
    }

    /// A few lines of standard error, safe to print: after a crash, the error's name and the
    /// user's line; otherwise the last ones.
    pub fn error_excerpt(&self) -> &[String] {
        &self.error_excerpt
    }
}

/// Describes an unexpected exit in one line: the code or signal, and an excerpt of standard error.
pub fn describe_crash(status: ExitStatus, errors: &[u8]) -> String {
    #[cfg(unix)]
    let signal = std::os::unix::process::ExitStatusExt::signal(&status);
    #[cfg(not(unix))]
    let signal = None;
    let ending =
        signal.map_or_else(|| describe_exit(status.code().unwrap_or_default()), describe_signal);
    [vec![ending], crash::excerpt(errors)].concat().join("; ")
}

fn describe_exit(code: i32) -> String {
    match windows_crash_name(code) {
        Some(name) => format!("crashed with {name} ({code:#010X})"),
        None => format!("exited with code {code}"),
    }
}

fn describe_signal(signal: i32) -> String {
    match signal_hook::low_level::signal_name(signal) {
        Some(name) => format!("killed by {name}"),
        None => format!("killed by signal {signal}"),
    }
}

/// Windows has no signals: a crash ends a process with one of these codes.
fn windows_crash_name(code: i32) -> Option<&'static str> {
    match code.cast_unsigned() {
        0xC000_0005 => Some("an access violation"),
        0xC000_001D => Some("an illegal instruction"),
        0xC000_0094 => Some("a division by zero"),
        0xC000_00FD => Some("a stack overflow"),
        0xC000_0135 => Some("a missing DLL"),
        0xC000_0374 => Some("a corrupted heap"),
        0xC000_0409 => Some("an abort or an overrun buffer"),
        _ => None,
    }
}

/// A summary of some output, small enough to keep for every run.
#[derive(Clone, Debug)]
struct Printed {
    shown: String,
    has_several_words: bool,
}

impl Printed {
    /// `text` must come from
    /// [`Transcript::push_condensed`](super::streams::Transcript::push_condensed), and be trimmed.
    fn of(text: &[u8]) -> Self {
        let on_one_line = |part: &[u8]| {
            let lines: Vec<String> =
                part.split(|&byte| byte == b'\n').map(printable::escaped).collect();
            lines.join(" ")
        };
        let shown = if text.len() <= 2 * BYTES_SHOWN {
            on_one_line(text)
        } else {
            let start = &text[..character_start(text, BYTES_SHOWN)];
            let end = &text[character_start(text, text.len() - BYTES_SHOWN)..];
            format!("{} … {}", on_one_line(start.trim_ascii()), on_one_line(end.trim_ascii()))
        };
        Self { shown, has_several_words: text.iter().any(u8::is_ascii_whitespace) }
    }
}

/// Steps back from `index` to the start of a UTF-8 character, which is at most three bytes away.
fn character_start(text: &[u8], index: usize) -> usize {
    let continues_a_character = |index: usize| text[index] & 0b1100_0000 == 0b1000_0000;
    (index - 3..=index).rev().find(|&index| !continues_a_character(index)).unwrap_or(index)
}

/// What a `Runner` returns: the measurements and the raw output of one run.
pub struct RunRecord {
    pub ending: Ending,
    pub usage: Usage,
    /// Both ends of standard output, with its white space condensed.
    pub output: Vec<u8>,
    /// Both ends of standard error.
    pub errors: Vec<u8>,
    pub has_read_input: bool,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize, serde::Serialize,
)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RuntimeError => "RE",
            Self::OutputLimit => "OLE",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.code())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::limits::Usage;

    fn printing(output: &str) -> Execution {
        let record = RunRecord {
            ending: Ending::Exited(0),
            usage: Usage::default(),
            output: output.into(),
            errors: Vec::new(),
            has_read_input: true,
        };
        Execution::new(&record, Limits::DEFAULT, Vec::new())
    }

    #[test]
    fn only_a_plainly_written_number_is_an_answer() {
        assert_eq!(printing("\u{feff}10\n").answer(), Some(10));
        for output in ["", "010", "+10", "10.0", "10 10", "10\n10"] {
            assert_eq!(printing(output).answer(), None, "{output:?}");
        }
    }

    #[test]
    fn the_last_line_is_judged_whole() {
        assert_eq!(printing("debug 3\n10\n").by_last_line().answer(), Some(10));
        assert_eq!(printing("3\nanswer 10\n").by_last_line().answer(), None);
    }

    #[test]
    fn a_long_output_shows_its_end_and_cuts_no_character() {
        let got = printing(&("모래모래\n".repeat(99) + "1234")).got();
        assert!(got.starts_with("모래") && got.ends_with("모래 1234"), "{got}");
        assert!(got.contains(" … ") && !got.contains('\\'), "{got}");
    }
}
