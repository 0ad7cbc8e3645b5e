//! The text form. Users compare it with their own output, so only its comments may change.

use std::fmt::Display;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Cursor, Replay};
use crate::support::printable::counted;

const BUFFER_BYTES: usize = 64 << 10;
/// Slow steps are passed on as they come, without waiting for a full buffer.
const LONGEST_WAIT: Duration = Duration::from_millis(50);

/// Lines on their way to a reader.
pub struct Lines<'a> {
    buffer: String,
    flushed: Instant,
    print: &'a dyn Fn(&str) -> Result<()>,
}

impl<'a> Lines<'a> {
    pub fn new(print: &'a dyn Fn(&str) -> Result<()>) -> Self {
        Self { buffer: String::new(), flushed: Instant::now(), print }
    }

    pub fn line(&mut self, text: impl Display) -> Result<()> {
        self.buffer.push_str(&text.to_string());
        self.end_line()
    }

    pub fn comment(&mut self, text: impl Display) -> Result<()> {
        self.line(format_args!("# {text}"))
    }

    pub fn row(&mut self, numbers: &[u64]) -> Result<()> {
        let mut digits = itoa::Buffer::new();
        for (index, &number) in numbers.iter().enumerate() {
            if index > 0 {
                self.buffer.push(' ');
            }
            self.buffer.push_str(digits.format(number));
        }
        self.end_line()
    }

    fn end_line(&mut self) -> Result<()> {
        self.buffer.push('\n');
        if self.buffer.len() >= BUFFER_BYTES { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<()> {
        (self.print)(&self.buffer)?;
        self.buffer.clear();
        self.flushed = Instant::now();
        Ok(())
    }
}

/// What the text says of each step.
#[derive(Clone, Copy)]
pub struct Detail {
    pub has_state: bool,
    pub has_arithmetic: bool,
    /// Leave out the steps that only repeat earlier ones.
    pub folds_repeats: bool,
}

/// Writes the cursor's step, and those after it up to `last`.
pub fn write<R: Replay>(
    cursor: &mut Cursor<R>,
    last: u64,
    detail: Detail,
    lines: &mut Lines<'_>,
    passed: &impl Fn(u64),
) -> Result<()> {
    loop {
        let (step, replay) = (cursor.step(), cursor.replay());
        lines.line(format_args!("step {step} {} {}", R::TOTAL, replay.total()))?;
        if detail.has_arithmetic {
            replay.explain(lines)?;
        }
        if detail.has_state {
            replay.write_state(lines)?;
        }
        if step == last {
            return lines.flush();
        }
        let period = replay.period().filter(|_| detail.folds_repeats && step + 1 < last);
        if let Some(period) = period {
            lines.line(format_args!("repeats every {}", counted(period, "step")))?;
        }
        if lines.flushed.elapsed() > LONGEST_WAIT {
            lines.flush()?;
        }
        cursor.seek(if period.is_some() { last } else { step + 1 }, passed);
    }
}
