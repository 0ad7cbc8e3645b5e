//! How one run of a program went.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::support::printable;

/// The most that a program may print to standard output.
pub const OUTPUT_LIMIT_MIB: usize = 16;
const ERROR_LINES_SHOWN: usize = 6;
const LONGEST_ERROR_LINE: usize = 200;

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Limits {
    /// By the clock on the wall.
    pub time: Duration,
    /// Resident memory, over all of the program's processes.
    pub memory_bytes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Execution {
    pub ending: Ending,
    /// The first tokens of standard output, with one space between them.
    pub tokens: Vec<u8>,
    /// The last bytes of standard error.
    pub error_end: Vec<u8>,
    pub wall: Duration,
    pub cpu: Duration,
    pub peak_kib: u64,
    pub limits: Limits,
}

impl Execution {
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
        let text = std::str::from_utf8(&self.tokens).ok()?;
        text.parse().ok().filter(|answer: &u64| answer.to_string() == text)
    }

    /// The start of the output, safe to print.
    pub fn got(&self) -> String {
        printable::excerpt(&self.tokens)
    }

    /// What the verdict and the output leave unsaid. It may be empty.
    pub fn message(&self) -> String {
        match self.ending {
            Ending::Exited(0) if self.tokens.is_empty() => "printed nothing".into(),
            Ending::Exited(0) if self.tokens.contains(&b' ') => {
                "printed more than the answer".into()
            }
            Ending::Exited(0) => String::new(),
            Ending::Exited(code) => format!("exited with code {code}"),
            Ending::Signalled(signal) => match signal_hook::low_level::signal_name(signal) {
                Some(name) => format!("killed by {name}"),
                None => format!("killed by signal {signal}"),
            },
            Ending::OutOfTime => format!(
                "still running after {}",
                printable::duration(self.limits.time.as_nanos() as f64)
            ),
            Ending::OutOfMemory => format!("used more than {} MiB", self.limits.memory_bytes >> 20),
            Ending::TooMuchOutput => format!("printed more than {OUTPUT_LIMIT_MIB} MiB"),
        }
    }

    /// The last lines of standard error, safe to print.
    pub fn error_tail(&self) -> Vec<String> {
        let lines = self
            .error_end
            .split(|&byte| byte == b'\n')
            .map(<[u8]>::trim_ascii_end)
            .filter(|line| !line.is_empty());
        let shown = |line: &[u8]| {
            printable::escaped(&line[..line.len().min(LONGEST_ERROR_LINE)]).replace(r"\x09", "    ")
        };
        let mut tail: Vec<String> = lines.rev().take(ERROR_LINES_SHOWN).map(shown).collect();
        tail.reverse();
        tail
    }
}
