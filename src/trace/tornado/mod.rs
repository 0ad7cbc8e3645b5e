//! The reference kernel a move at a time, for `shark trace`.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use serde_json::json;

use crate::puzzle::tornado::Tornado;
use crate::puzzle::tornado::reference::{self, Grid, HEADINGS, Move, Place, SHARES};
use crate::trace::recording::Recording;
use crate::trace::replay::{Recorder, Replay, Traceable};
use crate::trace::writer::TraceWriter;

const HEADING_NAMES: [&str; 4] = ["west", "south", "east", "north"];
const PAGE_MAX_SIZE: usize = 999;

impl Traceable for Tornado {
    fn replay(&self) -> impl Replay {
        let moves = Box::new(reference::moves(self.size()));
        TornadoReplay { grid: Grid::new(self), moves, latest: None }
    }
}

struct TornadoReplay {
    grid: Grid,
    moves: Box<dyn Iterator<Item = Move>>,
    /// With the sand that it scattered.
    latest: Option<(Move, u64)>,
}

impl TornadoReplay {
    fn describe(&self, (row, column): Place) -> String {
        let inside = 0..self.grid.size as i64;
        if inside.contains(&row) && inside.contains(&column) {
            format!("({}, {})", row + 1, column + 1)
        } else {
            "outside".into()
        }
    }
}

/// `7%` for each of a move's landings, and `rest` for the last.
fn share_labels() -> impl Iterator<Item = String> {
    SHARES.iter().map(|(_, _, percent)| format!("{percent}%")).chain(["rest".into()])
}

impl Replay for TornadoReplay {
    const TOTAL: &'static str = "outside";
    type Recorder = MoveRecorder;

    fn last_step(&self) -> u64 {
        self.grid.sand.len() as u64 - 1
    }

    fn advance(&mut self) {
        self.latest = self.moves.next().map(|step| (step, self.grid.scatter(step)));
    }

    fn period(&self) -> Option<u64> {
        None
    }

    fn total(&self) -> u64 {
        self.grid.outside
    }

    fn write_state(&self, writer: &mut TraceWriter<'_>) -> Result<()> {
        self.grid.sand.chunks(self.grid.size).try_for_each(|row| writer.row(row))
    }

    fn explain(&self, writer: &mut TraceWriter<'_>) -> Result<()> {
        let Some((step, sand)) = self.latest else { return Ok(()) };
        let heading = HEADING_NAMES[step.heading];
        let to = self.describe(step.to);
        writer.comment(format_args!("{heading} to {to}, which holds {sand}"))?;
        for (label, (place, share)) in share_labels().zip(step.landings(sand)) {
            if share > 0 {
                writer.comment(format_args!("  {label} = {share} to {}", self.describe(place)))?;
            }
        }
        Ok(())
    }
}

/// The recording holds the grid, and then for each move its heading and an index for its amount of
/// sand. An amount always splits into the same ten shares, so they are recorded only the first
/// time.
struct MoveRecorder {
    scatterings: HashMap<u64, u64>,
}

impl Recorder<TornadoReplay> for MoveRecorder {
    const SCRIPT: &'static str = concat!(
        include_str!("state.js"),
        include_str!("drawing.js"),
        include_str!("explain.js"),
        include_str!("scene.js")
    );
    const MAX_STEPS: u64 = PAGE_MAX_SIZE.pow(2) as u64;

    fn start(replay: &TornadoReplay, recording: &mut Recording) -> Result<Self> {
        let size = replay.grid.size;
        ensure!(size <= PAGE_MAX_SIZE, "N is {size}, and a page holds up to {PAGE_MAX_SIZE}");
        let heading = |heading: usize| {
            let offsets = Move { to: (0, 0), heading }.landings(0).map(|(place, _)| place);
            json!({ "name": HEADING_NAMES[heading], "step": HEADINGS[heading], "offsets": offsets })
        };
        let centre = (size as i64 / 2, size as i64 / 2);
        recording.state("size", size);
        recording.state("start", json!(replay.latest.map_or(centre, |(step, _)| step.to)));
        recording.state("headings", (0..HEADINGS.len()).map(heading).collect::<Vec<_>>());
        recording.state("labels", share_labels().collect::<Vec<_>>());
        recording.push(replay.grid.sand.iter().copied());
        Ok(Self { scatterings: HashMap::new() })
    }

    fn record_step(&mut self, replay: &TornadoReplay, recording: &mut Recording) {
        let Some((step, sand)) = replay.latest else { return };
        let known = self.scatterings.len() as u64;
        let scattering = *self.scatterings.entry(sand).or_insert(known);
        recording.push([scattering * HEADINGS.len() as u64 + step.heading as u64]);
        if scattering == known {
            recording.push([sand]);
            recording.push(step.landings(sand).map(|(_, share)| share));
        }
    }
}
