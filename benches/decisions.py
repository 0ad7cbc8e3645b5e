#!/usr/bin/env python3
"""Counts how often `shark bench --vs` finds a known change, and how often it makes one up.

Each example kernel is paired with a copy of itself that does a given share more work: on further cells,
or in further steps, whose results it drops.
"""

import argparse
import collections
import csv
import io
import subprocess
import tempfile
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent.parent / "examples/kernels"
SIZES = {"tornado": "99", "fireball": "25"}
# Both sides are the same code, and differ only in the number that is filled in.
TORNADO = """
#define solve_tornado once
#include "tornado.cpp"
#undef solve_tornado
static volatile double extra = EXTRA, cells_owed;
extern "C" uint64_t solve_tornado(uint32_t n, const uint32_t *cells) {
  uint64_t (*volatile solve)(uint32_t, const uint32_t *) = once;
  for (cells_owed = cells_owed + extra * n * n; cells_owed >= 441; cells_owed = cells_owed - 441)
    solve(21, cells);
  return solve(n, cells);
}
"""
FIREBALL_STEP = """
    static mut OWED: [f64; 2] = [EXTRA, 0.5];
    let [extra, steps_owed] = unsafe { &mut *std::hint::black_box(&raw mut OWED) };
    *steps_owed += *extra;
    if *steps_owed >= 1.0 {
        *steps_owed -= 1.0;
        step(&mut balls.clone(), &mut grid, n.into());
    }
"""


def kernel(puzzle: str, extra: float, path: Path) -> Path:
    if puzzle == "tornado":
        text = TORNADO.replace("tornado.cpp", str(EXAMPLES / "tornado.cpp"))
    else:
        loop = "for _ in 0..k {"
        text = (EXAMPLES / "fireball.rs").read_text().replace(loop, loop + FIREBALL_STEP)
    path = path.with_suffix(".cpp" if puzzle == "tornado" else ".rs")
    path.write_text(text.replace("EXTRA", str(extra)))
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shark")
    parser.add_argument("puzzle", choices=SIZES)
    parser.add_argument("percent", type=float, help="how much more work; 0 pairs two copies")
    parser.add_argument("--runs", type=int, default=50)
    options = parser.parse_args()
    verdicts: collections.Counter[str] = collections.Counter()
    with tempfile.TemporaryDirectory() as folder:
        more = kernel(options.puzzle, options.percent / 100, Path(folder, "more"))
        usual = kernel(options.puzzle, 0.0, Path(folder, "usual"))
        command = [options.shark, "bench", options.puzzle, "-n", SIZES[options.puzzle], "-q"]
        command += ["--kernel", more, "--vs", usual, "--time", "1", "--format", "csv", "-o", folder]
        for _ in range(options.runs):
            printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
            [row] = csv.DictReader(io.StringIO(printed))
            print(row["change"], row["ratio_low"], row["ratio"], row["ratio_high"], flush=True)
            verdicts[row["change"]] += 1
    print(dict(verdicts))


if __name__ == "__main__":
    main()
