//! What each puzzle provides so that it can be traced, and a cursor that steps through it.

use anyhow::Result;

use super::recording::Recording;
use super::writer::TraceWriter;

pub trait Traceable {
    /// The puzzle before its first step.
    fn replay(&self) -> impl Replay;
}

/// The reference kernel, paused between two steps.
pub trait Replay: Sized {
    /// One word for the running total, which is the answer after the last step.
    const TOTAL: &'static str;
    type Recorder: Recorder<Self>;

    fn last_step(&self) -> u64;
    fn advance(&mut self);
    /// After how many steps the state comes round again, once it has been seen to.
    fn period(&self) -> Option<u64>;
    fn total(&self) -> u64;
    /// The state, as rows of numbers in an order that depends on nothing else.
    fn write_state(&self, writer: &mut TraceWriter<'_>) -> Result<()>;
    /// The arithmetic of the latest step, as comments.
    fn explain(&self, writer: &mut TraceWriter<'_>) -> Result<()>;
}

/// Puts what the reference kernel computes in a recording, for the puzzle's script to play.
pub trait Recorder<R>: Sized {
    /// Defines `createScene`, which `player.js` describes.
    const SCRIPT: &'static str;
    /// The most steps that one page holds.
    const MAX_STEPS: u64;

    /// Records the state in which the page opens, unless it is too large for a page.
    fn start(replay: &R, recording: &mut Recording) -> Result<Self>;
    /// Records the step that `replay` has just made.
    fn record_step(&mut self, replay: &R, recording: &mut Recording);
}

/// A replay, and the step that it has reached.
pub struct Cursor<R> {
    replay: R,
    step: u64,
}

impl<R: Replay> Cursor<R> {
    pub fn new(replay: R) -> Self {
        Self { replay, step: 0 }
    }

    pub fn replay(&self) -> &R {
        &self.replay
    }

    pub fn step(&self) -> u64 {
        self.step
    }

    /// Goes forward to `target`, and skips whole periods once the state repeats. `passed` is called
    /// with each number of steps made or skipped.
    pub fn seek(&mut self, target: u64, passed: &impl Fn(u64)) {
        while self.step < target {
            let leap =
                self.replay.period().map_or(0, |period| (target - self.step - 1) / period * period);
            self.replay.advance();
            self.step += leap + 1;
            passed(leap + 1);
        }
    }

    /// The answer, if the last step is done.
    pub fn answer(&self) -> Option<u64> {
        (self.step == self.replay.last_step()).then(|| self.replay.total())
    }
}
