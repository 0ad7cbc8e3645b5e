//! The text form. Users compare it with their own output, so only its comments may change.

use anyhow::Result;

use super::replay::{Cursor, Replay};
use super::writer::TraceWriter;
use crate::support::printable::counted;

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
    writer: &mut TraceWriter<'_>,
    passed: &impl Fn(u64),
) -> Result<()> {
    loop {
        let step = cursor.step();
        let replay = cursor.replay();
        writer.line(format_args!("step {step} {} {}", R::TOTAL, replay.total()))?;
        if detail.has_arithmetic {
            replay.explain(writer)?;
        }
        if detail.has_state {
            replay.write_state(writer)?;
        }
        if step == last {
            return writer.flush();
        }
        let period = replay.period().filter(|_| detail.folds_repeats && step + 1 < last);
        if let Some(period) = period {
            writer.line(format_args!("repeats every {}", counted(period, "step")))?;
        }
        writer.flush_if_overdue()?;
        cursor.seek(if period.is_some() { last } else { step + 1 }, passed);
    }
}
