//! Buffers the lines of a text trace.

use std::fmt::Display;
use std::time::{Duration, Instant};

use anyhow::Result;

const BUFFER_BYTES: usize = 64 << 10;
/// Slow steps are passed on as they come, without waiting for a full buffer.
const LONGEST_WAIT: Duration = Duration::from_millis(50);

/// Lines on their way to a reader.
pub struct TraceWriter<'a> {
    buffer: String,
    flushed: Instant,
    print: &'a dyn Fn(&str) -> Result<()>,
}

impl<'a> TraceWriter<'a> {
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

    pub fn flush_if_overdue(&mut self) -> Result<()> {
        if self.flushed.elapsed() > LONGEST_WAIT { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<()> {
        (self.print)(&self.buffer)?;
        self.buffer.clear();
        self.flushed = Instant::now();
        Ok(())
    }
}
