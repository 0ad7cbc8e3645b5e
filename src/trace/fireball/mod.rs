//! The reference kernel a step at a time, for `shark trace`.

use anyhow::{Result, ensure};
use serde_json::json;

use crate::puzzle::fireball::DIRECTIONS;
use crate::puzzle::fireball::Fireball;
use crate::puzzle::fireball::format::OFFICIAL_MAX_STEPS;
use crate::puzzle::fireball::reference::{self, Flying, total_mass};
use crate::support::printable::grouped;
use crate::trace::recording::Recording;
use crate::trace::replay::{Recorder, Replay, Traceable};
use crate::trace::writer::TraceWriter;

const PAGE_MAX_BALLS: usize = 50_000;

impl Traceable for Fireball {
    fn replay(&self) -> impl Replay {
        let mut balls = reference::launch(self);
        balls.sort_unstable();
        let size = self.size().into();
        let last_step = self.steps();
        FireballReplay { size, last_step, balls, before: Vec::new(), quiet_steps: 0 }
    }
}

struct FireballReplay {
    size: i64,
    last_step: u64,
    /// Sorted, as the reference kernel leaves them.
    balls: Vec<Flying>,
    /// The balls before the latest step.
    before: Vec<Flying>,
    /// Steps since the last merge.
    quiet_steps: u64,
}

fn total_speed(balls: &[Flying]) -> u64 {
    balls.iter().map(|ball| ball.speed).sum()
}

fn joined(balls: &[Flying], separator: &str, value: fn(&Flying) -> u64) -> String {
    balls.iter().map(|ball| value(ball).to_string()).collect::<Vec<_>>().join(separator)
}

fn explain_merge(met: &[Flying], writer: &mut TraceWriter<'_>) -> Result<()> {
    let count = met.len();
    let pieces = reference::split(met);
    let directions = |balls| joined(balls, " ", |ball| ball.direction as u64);
    let row = met[0].row + 1;
    let column = met[0].column + 1;
    writer.comment(format_args!("{count} balls meet in ({row}, {column})"))?;
    let masses = joined(met, " + ", |ball| ball.mass);
    let Some(piece) = pieces.first() else {
        return writer.comment(format_args!("  mass ({masses}) / 5 = 0, so they vanish"));
    };
    let speeds = joined(met, " + ", |ball| ball.speed);
    writer.comment(format_args!("  mass ({masses}) / 5 = {}", piece.mass))?;
    writer.comment(format_args!("  speed ({speeds}) / {count} = {}", piece.speed))?;
    writer.comment(format_args!("  directions {} become {}", directions(met), directions(&pieces)))
}

impl Replay for FireballReplay {
    const TOTAL: &'static str = "mass";
    type Recorder = MergeRecorder;

    fn last_step(&self) -> u64 {
        self.last_step
    }

    fn advance(&mut self) {
        let after = reference::step(&self.balls, self.size);
        self.before = std::mem::replace(&mut self.balls, after);
        // Every merge loses mass.
        let is_quiet = total_mass(&self.balls) == total_mass(&self.before);
        self.quiet_steps = if is_quiet { self.quiet_steps + 1 } else { 0 };
    }

    /// After `N` steps without a merge, every ball is back where it was. Like the reference
    /// kernel, the trace of an official puzzle makes no use of that.
    fn period(&self) -> Option<u64> {
        let lap = self.size as u64;
        (self.last_step > OFFICIAL_MAX_STEPS && self.quiet_steps >= lap).then_some(lap)
    }

    fn total(&self) -> u64 {
        total_mass(&self.balls)
    }

    fn write_state(&self, writer: &mut TraceWriter<'_>) -> Result<()> {
        self.balls.iter().try_for_each(|ball| writer.row(&numbers(ball)))
    }

    fn explain(&self, writer: &mut TraceWriter<'_>) -> Result<()> {
        let mut moved: Vec<Flying> = self.before.iter().map(|ball| ball.moved(self.size)).collect();
        reference::by_cell(&mut moved)
            .filter(|met| met.len() > 1)
            .try_for_each(|met| explain_merge(met, writer))
    }
}

/// `r c m s d`, as in a puzzle's text.
fn numbers(ball: &Flying) -> [u64; 5] {
    [ball.row as u64 + 1, ball.column as u64 + 1, ball.mass, ball.speed, ball.direction as u64]
}

/// The recording holds the balls, and then each step's merges, ended by 0. A merge is its number of
/// balls, which they are, their total mass and speed, and their pieces. Balls are numbered as they
/// appear, and one that only flies on takes no room.
struct MergeRecorder {
    numbered: Vec<(Flying, u64)>,
    appeared: u64,
}

impl MergeRecorder {
    fn admit(&mut self, balls: &[Flying]) {
        self.numbered.extend(balls.iter().copied().zip(self.appeared..));
        self.appeared += balls.len() as u64;
    }

    fn record_merge(&mut self, numbered: &[(Flying, u64)], recording: &mut Recording) {
        let (met, ball_numbers): (Vec<Flying>, Vec<u64>) = numbered.iter().copied().unzip();
        let pieces = reference::split(&met);
        recording.push([met.len() as u64]);
        // Counted back from the newest ball, which keeps them short.
        recording.push(ball_numbers.into_iter().map(|number| self.appeared - number));
        let direction_bits = pieces.iter().map(|piece| 1 << piece.direction).sum();
        recording.push([total_mass(&met), total_speed(&met), direction_bits]);
        recording.push(pieces.first().into_iter().flat_map(|piece| [piece.mass, piece.speed]));
        self.admit(&pieces);
    }
}

impl Recorder<FireballReplay> for MergeRecorder {
    const SCRIPT: &'static str = concat!(
        include_str!("state.js"),
        include_str!("drawing.js"),
        include_str!("explain.js"),
        include_str!("scene.js")
    );
    const MAX_STEPS: u64 = 10_000;

    fn start(replay: &FireballReplay, recording: &mut Recording) -> Result<Self> {
        ensure!(
            replay.balls.len() <= PAGE_MAX_BALLS,
            "it has {} balls, and a page holds up to {}",
            grouped(replay.balls.len() as u64),
            grouped(PAGE_MAX_BALLS as u64)
        );
        recording.state("size", replay.size);
        recording.state("directions", json!(DIRECTIONS));
        recording.push([replay.balls.len() as u64]);
        recording.push(replay.balls.iter().flat_map(numbers));
        let mut recorder = Self { numbered: Vec::new(), appeared: 0 };
        recorder.admit(&replay.balls);
        Ok(recorder)
    }

    fn record_step(&mut self, replay: &FireballReplay, recording: &mut Recording) {
        let mut moved = std::mem::take(&mut self.numbered);
        moved.iter_mut().for_each(|(ball, _)| *ball = ball.moved(replay.size));
        moved.sort_unstable();
        for in_cell in moved.chunk_by(|(a, _), (b, _)| (a.row, a.column) == (b.row, b.column)) {
            match in_cell {
                [alone] => self.numbered.push(*alone),
                met => self.record_merge(met, recording),
            }
        }
        recording.push([0]);
        debug_assert!(self.numbered.iter().map(|(ball, _)| ball).eq(&replay.balls));
    }
}
