#!/usr/bin/env python3
"""Counts how often `shark bench --vs` finds a known change, and how often it makes one up.

Each example kernel is paired with a copy of itself that does a given share more work: after every so
many calls, the copy solves one puzzle twice.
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
WRAPPERS = {
    "tornado": """
#define solve_tornado once
#include "{example}"
#undef solve_tornado
static volatile double extra = {extra}, owed;
extern "C" uint64_t solve_tornado(uint32_t n, const uint32_t *cells) {{
  uint64_t (*volatile solve)(uint32_t, const uint32_t *) = once, answer = 0;
  for (owed = owed + 1 + extra; owed >= 1; owed = owed - 1) answer = solve(n, cells);
  return answer;
}}
""",
    "fireball": """
static mut OWED: [f64; 2] = [{extra}, 0.5];
#[unsafe(no_mangle)]
pub unsafe extern "C" fn solve_fireball(n: u32, m: u32, k: u64, balls: *const u32) -> u64 {{
    let ([extra, owed], mut answer) = (unsafe {{ &mut *std::hint::black_box(&raw mut OWED) }}, 0);
    *owed += 1.0 + *extra;
    while *owed >= 1.0 {{
        answer = unsafe {{ std::hint::black_box(once as unsafe extern "C" fn(_, _, _, _) -> _)(n, m, k, balls) }};
        *owed -= 1.0;
    }}
    answer
}}
""",
}


def kernel(puzzle: str, extra: float, path: Path) -> Path:
    if puzzle == "tornado":
        text = WRAPPERS[puzzle].format(example=EXAMPLES / "tornado.cpp", extra=extra)
    else:
        example = (EXAMPLES / "fireball.rs").read_text().replace("solve_fireball", "once")
        text = example + WRAPPERS[puzzle].format(extra=extra)
    path = path.with_suffix(".cpp" if puzzle == "tornado" else ".rs")
    path.write_text(text)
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
