//! A replay, and the step that it has reached.

use super::replay::Replay;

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

    /// Goes forward to `target`, leaping over whole periods. `passed` hears of the steps done.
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
