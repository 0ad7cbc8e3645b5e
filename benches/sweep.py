#!/usr/bin/env python3
"""Races shark against the yardstick on batches drawn at random, and prints the worst first.

    benches/sweep.py target/release/shark [--seed S] [--jobs J] [--only TEXT]

A job draws a puzzle, a size, a shape, a largest value and a way to deliver the batch. The yardstick
always gets one clean file for each puzzle. Both run on one thread, in turns, best of five. Take a
new seed after every change: a seed that has been tuned to shows nothing. `gen` is timed against
the yardstick's solving only to give it a scale, so it stays out of the summary's first figures.
"""

import argparse
import csv
import math
import random
import shlex
import shutil
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

PEERS = Path(__file__).resolve().parent / "peers"
SHAPES = {
    "tornado": ["uniform", "uniform", "sparse", "rounding", "all-max"],
    "fireball": ["uniform", "uniform", "collide", "wrap", "chain"],
}
WAYS = {
    "files": "{shark} solve data -j 1 -q",
    "one-file": "{shark} solve all.txt -j 1 -q",
    "pipe": "cat all.txt | {shark} solve -j 1 -q",
    "run": "{shark} run {flags} -j 1 -q --out reports",
    "gen": "{shark} gen {flags} -j 1 -q",
}
JOBS = 80
# A batch grows until the yardstick takes this long, so that starting a process does not count.
LEAST_SECONDS = 0.08
# A file with fewer numbers costs mostly its system calls, which compare.py has rows for.
NUMBERS_IN_A_FILE = 8_000


@dataclass
class Job:
    puzzle: str
    flags: str
    way: str


def spread(rng: random.Random, low: int, high: int) -> int:
    """A number between the two, as likely to fall in one power of ten as in another."""
    return round(math.exp(rng.uniform(math.log(low), math.log(high))))


def draw(rng: random.Random) -> Job:
    puzzle = rng.choice(list(SHAPES))
    if puzzle == "tornado":
        n = spread(rng, 45, 2_999) | 1
        sizes = f"-n {n}"
        numbers = n * n
    else:
        n = spread(rng, 10, 200)
        m = spread(rng, n * n // 20, n * n)
        sizes = f"-n {n} -m {m} -k {spread(rng, 10, 1_000)}"
        numbers = 5 * m
    shape = rng.choice(SHAPES[puzzle])
    top = rng.choice([9, 1_000, 1_000, 1_000, 100_000])
    way = rng.choice([way for way in WAYS if way != "files" or numbers >= NUMBERS_IN_A_FILE])
    return Job(
        puzzle,
        f"{puzzle} {sizes} --shape {shape} --max-value {top} --seed {rng.randrange(10**6)}",
        way,
    )


def shell(command: str, folder: Path, output: int = subprocess.PIPE) -> bytes:
    done = subprocess.run(
        command, shell=True, cwd=folder, stdout=output, stderr=subprocess.PIPE, check=False
    )
    if done.returncode:
        raise SystemExit(f"exit {done.returncode} from {command}: {done.stderr.decode()[-200:]}")
    return done.stdout


def seconds(command: str, folder: Path) -> float:
    start = time.perf_counter()
    shell(command, folder, subprocess.DEVNULL)
    return time.perf_counter() - start


def answers(job: Job, command: str, shark: str, folder: Path) -> list[str]:
    """What the timed command gives."""
    lines = (
        shell(f"{command} | {shark} solve -q" if job.way == "gen" else command, folder)
        .decode()
        .splitlines()
    )
    if job.way == "run":
        lines = (folder / "reports/answers.csv").read_text().splitlines()
    return (
        [row["answer"] for row in csv.DictReader(lines)] if job.way in ("files", "run") else lines
    )


def race(job: Job, shark: str, folder: Path) -> tuple[float, str]:
    """The yardstick's time over shark's, and a line that says what ran."""
    theirs = f"./{job.puzzle} data/*.in"
    count = 8
    while True:
        flags = f"{job.flags} --count {count}"
        shutil.rmtree(folder / "data", ignore_errors=True)
        shell(f"{shark} gen {flags} --out data -q && find data -name '*.ans' -delete", folder)
        taken = seconds(theirs, folder)
        if taken >= LEAST_SECONDS:
            break
        count = math.ceil(count * 1.5 * LEAST_SECONDS / taken)
    shell("cat data/*.in > all.txt", folder)
    ours = WAYS[job.way].format(shark=shark, flags=flags)
    if answers(job, ours, shark, folder) != shell(theirs, folder).decode().split():
        raise SystemExit(f"the answers differ: {job.way} {flags}")
    turns = [(seconds(theirs, folder), seconds(ours, folder)) for _ in range(5)]
    return min(turn[0] for turn in turns) / min(turn[1] for turn in turns), f"{job.way:8} {flags}"


def sweep(program: Path, seed: int, count: int = JOBS, only: str = "") -> list[tuple[float, str]]:
    """Each job's race, the worst first."""
    rng = random.Random(seed)
    drawn = [draw(rng) for _ in range(count)]
    jobs = [job for job in drawn if only in f"{job.way} {job.flags}"]
    if not jobs:
        raise SystemExit("no job holds that text")
    shark = shlex.quote(str(program.resolve()))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for puzzle in SHAPES:
            source = shlex.quote(f"{PEERS / puzzle}.cpp")
            shell(f"g++ -O3 -march=native -static -o {puzzle} {source}", folder)
        return sorted(race(job, shark, folder) for job in jobs)


def figures(rows: list[tuple[float, str]]) -> str:
    solving = [ratio for ratio, line in rows if not line.startswith("gen")]
    writing = [ratio for ratio, line in rows if line.startswith("gen")]
    found = []
    if solving:
        found.append(f"worst {solving[0]:.2f}")
        found.append(f"tenth percentile {solving[len(solving) // 10]:.2f}")
        found.append(f"geometric mean {statistics.geometric_mean(solving):.2f}")
    if writing:
        found.append(f"worst gen {writing[0]:.2f}")
    return ", ".join(found)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("shark", type=Path)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--jobs", type=int, default=JOBS)
    parser.add_argument("--only", default="", help="race only jobs whose way or flags hold this")
    options = parser.parse_args()
    rows = sweep(options.shark, options.seed, options.jobs, options.only)
    for ratio, line in rows:
        print(f"{ratio:6.2f}x  {line}")
    print(f"seed {options.seed}: {figures(rows)}")


if __name__ == "__main__":
    main()
