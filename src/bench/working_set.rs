//! The memory that a row's work goes through, and the caches that it may fit in.

use std::fs;

use super::task::{BenchStage, BenchTask};
use super::workload::{Batch, BenchCase};
use crate::puzzle::tornado::Cells;
use crate::puzzle::{Dimensions, Instance, Kernel};

/// The bytes that the stage reads and writes in one pass, plus an estimate of each thread's scratch
/// memory.
pub fn bytes(task: BenchTask, batch: Batch<'_>) -> u64 {
    let sum = |bytes: fn(&BenchCase) -> u64| batch.cases.iter().map(bytes).sum::<u64>();
    let scratch = batch.cases.iter().map(|case| scratch_bytes(task, case)).max().unwrap_or(0);
    // These stages drop what they have made after each group, and use its memory again.
    let made = |bytes: u64, at_once: usize| {
        bytes * (at_once * batch.threads).min(batch.cases.len()) as u64 / batch.cases.len() as u64
    };
    let (puzzles, lanes) = (sum(puzzle_bytes), batch.cases[0].puzzle.lanes());
    let texts = || sum(|case| case.text_len());
    let data = match task.stage {
        BenchStage::Solve if task.own().is_some() => {
            sum(|case| 4 * numbers(case.puzzle.dimensions()))
        }
        BenchStage::Solve => puzzles,
        BenchStage::Generate => made(puzzles, lanes),
        BenchStage::Write => puzzles + made(texts(), 1),
        BenchStage::Parse | BenchStage::EndToEnd => texts() + made(puzzles, lanes),
    };
    data + scratch * batch.threads as u64
}

fn numbers(Dimensions { n, m, .. }: Dimensions) -> u64 {
    m.map_or(n * n, |balls| 5 * balls)
}

fn puzzle_bytes(case: &BenchCase) -> u64 {
    let bytes = match &case.puzzle.0 {
        Instance::Tornado(tornado) => match tornado.cells() {
            Cells::Narrow(cells) => size_of_val(&cells[..]),
            Cells::Wide(cells) => size_of_val(&cells[..]),
        },
        Instance::Fireball(fireball) => size_of_val(fireball.balls()),
    };
    bytes as u64
}

/// An estimate of the kernel's scratch memory. It is 0 for a user's kernel, whose allocations are
/// unknown.
fn scratch_bytes(task: BenchTask, case: &BenchCase) -> u64 {
    let Some(kernel) = task.kernel() else { return 0 };
    match (case.puzzle.dimensions(), kernel) {
        // A grid of `u64`.
        (Dimensions { n, m: None, .. }, Kernel::Reference) => 8 * n * n,
        // Eight rows, of `u32` or of vectors.
        (Dimensions { n, m: None, .. }, Kernel::Scalar) => 8 * 4 * n,
        (Dimensions { n, m: None, .. }, _) => 8 * 64 * n,
        // Three lists of 40-byte balls.
        (Dimensions { m: Some(m), .. }, Kernel::Reference) => 3 * 40 * m,
        // A grid of sums, and lists of what is on it.
        (Dimensions { n, m: Some(m), .. }, Kernel::Scalar) => 28 * n * n + 64 * m,
        (Dimensions { n, m: Some(m), .. }, _) => 8 * n * n + 24 * m,
    }
}

/// The name and the bytes of each of the first core's caches for data. Only Linux tells them.
pub fn caches() -> Vec<(String, u64)> {
    let cache = |index: u32| {
        let read = |name| {
            fs::read_to_string(format!("/sys/devices/system/cpu/cpu0/cache/index{index}/{name}"))
                .ok()
        };
        let kibibytes: u64 = read("size")?.trim().strip_suffix('K')?.parse().ok()?;
        let name = format!("L{}", read("level")?.trim());
        (read("type")?.trim() != "Instruction").then_some((name, kibibytes << 10))
    };
    (0..8).filter_map(cache).collect()
}
