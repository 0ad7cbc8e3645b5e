#!/usr/bin/env python3
"""Races shark against other solvers, and rewrites results/. docs/performance.md has the method."""

import argparse
import csv
import functools
import io
import json
import os
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import astuple, dataclass, fields
from pathlib import Path

from headline import Bar, bar_chart

ROOT = Path(__file__).resolve().parent.parent
SHARK = str(ROOT / "target/release/shark")
FILES = 256
LARGEST = {"tornado": ["-n", "499"], "fireball": ["-n", "50", "-m", "2500", "-k", "1000"]}

Timer = Callable[[], float]


@dataclass
class Row:
    work: str
    solver: str
    puzzles: int
    microseconds_each: float
    against: str
    speed_ratio: float


def wall(*commands: list[str], backend: str = "") -> float:
    """Seconds until all the commands, started together, have ended."""
    environment = {**os.environ, "SHARK_SIMD": backend}
    silence = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    start = time.perf_counter()
    pids = [
        os.posix_spawn(words[0], words, environment, file_actions=silence) for words in commands
    ]
    statuses = [os.waitpid(pid, 0)[1] for pid in pids]
    seconds = time.perf_counter() - start
    if any(statuses):
        raise SystemExit(f"{shlex.join(commands[0][:3])} failed")
    return seconds


def race(work: str, puzzles: int, timers: dict[str, Timer], rounds: int = 5) -> list[Row]:
    """Alternates the solvers, and keeps each one's best time. The first is the one to beat."""
    times = [[timer() for timer in timers.values()] for _ in range(rounds)]
    best = [min(column) for column in zip(*times, strict=True)]
    rows = [
        Row(
            work,
            name,
            puzzles,
            round(1e6 * seconds / puzzles, 1),
            next(iter(timers)),
            round(best[0] / seconds, 2),
        )
        for name, seconds in zip(timers, best, strict=True)
    ]
    for row in rows:
        print(
            f"{row.work:<44}{row.solver:<26}{row.microseconds_each:>9} µs{row.speed_ratio:>8}×",
            flush=True,
        )
    return rows


def output(*words: str, backend: str = "") -> str:
    environment = {**os.environ, "SHARK_SIMD": backend}
    return subprocess.run(words, env=environment, check=True, capture_output=True, text=True).stdout


class Comparison:
    def __init__(self, yardsticks: dict[str, str], scratch: Path) -> None:
        self.yardsticks, self.scratch = yardsticks, scratch
        output(SHARK, "run", "--count", "1", "--out", str(scratch / "probe"))
        best = json.loads((scratch / "probe/run.json").read_text())["simd"]
        self.backends = [best, "avx2"] if best == "avx512" else [best]

    def generate(self, name: str, puzzle: str, flags: list[str]) -> list[str]:
        output(
            SHARK, "gen", puzzle, *flags, "--count", str(FILES), "--out", str(self.scratch / name)
        )
        # Stored answers would be more files to read, for shark alone.
        for answer in (self.scratch / name).glob("*.ans"):
            answer.unlink()
        return sorted(map(str, (self.scratch / name).glob("*.in")))

    def untidy(self, name: str, files: list[str]) -> list[str]:
        (self.scratch / name).mkdir()
        copies = [self.scratch / name / Path(file).name for file in files]
        for file, copy in zip(files, copies, strict=True):
            copy.write_bytes(Path(file).read_bytes().replace(b"\n", b" \r\n"))
        return list(map(str, copies))

    def against_yardstick(
        self, work: str, puzzle: str, files: list[str], job: list[str] | None = None
    ) -> list[Row]:
        """By default shark solves the files; `job` is another way to the same answers."""
        yardstick = [self.yardsticks[puzzle], *files]
        command = [SHARK, *(job or ["solve", *files]), "-j", "1", "-q"]
        expected = output(*yardstick).split()
        timers: dict[str, Timer] = {"yardstick": functools.partial(wall, yardstick)}
        for backend in self.backends:
            printed = output(*command, backend=backend)
            report = Path(job[-1], "answers.csv").read_text() if job else printed
            answers = [
                row["answer"] for row in csv.DictReader(io.StringIO(report))
            ] or printed.split()
            if answers != expected:
                raise SystemExit(f"{work}: shark ({backend}) and the yardstick disagree")
            timers[f"shark {backend}"] = functools.partial(wall, command, backend=backend)
        if len(files) > 1 and not job:
            timers["shark --kernel scalar"] = functools.partial(
                wall, [*command, "--kernel", "scalar"]
            )
        os.sync()
        return race(work, len(files), timers, rounds=5 if len(files) > 1 else 100)

    def scaling(self, puzzle: str, files: list[str]) -> list[Row]:
        one, two = ([SHARK, "solve", "-q", "-j", threads] for threads in "12")
        timers: dict[str, Timer] = {
            "two processes": functools.partial(wall, one + files * 2, one + files[::-1] * 2),
            "two threads": functools.partial(wall, two + files * 4),
        }
        return race(f"{puzzle}, on two cores", 4 * len(files), timers, rounds=15)

    def everything(self) -> list[Row]:
        rows = []
        for puzzle, flags in LARGEST.items():
            files = self.generate(puzzle, puzzle, flags)
            rows += self.against_yardstick(f"{puzzle}, largest files", puzzle, files)
            untidy = self.untidy(f"{puzzle}-untidy", files)
            rows += self.against_yardstick(f"{puzzle}, largest files with CRLF", puzzle, untidy)
            other, other_flags = {
                "tornado": ("mixed sizes", ["-n", "3..499"]),
                "fireball": ("balls that never meet", [*flags, "--shape", "never-meet"]),
            }[puzzle]
            other_files = self.generate(f"{puzzle}-other", puzzle, other_flags)
            rows += self.against_yardstick(f"{puzzle}, {other}", puzzle, other_files)
            untidy = self.untidy(f"{puzzle}-other-untidy", other_files)
            rows += self.against_yardstick(f"{puzzle}, {other} with CRLF", puzzle, untidy)
            job = ["run", puzzle, *flags, "--count", str(FILES), "--out", str(self.scratch / "run")]
            rows += self.against_yardstick(
                f"{puzzle}, largest, generated by run", puzzle, files, job
            )
            rows += self.against_yardstick(f"{puzzle}, one largest file", puzzle, files[:1])
            rows += self.scaling(puzzle, files)
        return rows


def write_results(rows: list[Row], folder: Path) -> None:
    with (folder / "comparison.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(field.name for field in fields(Row))
        writer.writerows(map(astuple, rows))
    shown = [row for row in rows if row.solver.startswith("shark") and "--" not in row.solver]
    bars = [Bar(row.work, row.solver, row.speed_ratio) for row in shown if "CRLF" not in row.work]
    chart = bar_chart("Times as fast as a tuned C++ solver, on one thread", bars)
    (folder / "comparison.svg").write_text(chart, encoding="utf-8")


def bench(puzzle: str, others: list[str], folder: Path, scratch: Path) -> None:
    """Runs in a scratch folder with links to the other solvers, so reports hold no local path."""
    against = []
    for other in others:
        name, command = other.split("=", 1)
        words = shlex.split(command)
        for index, path in enumerate(map(Path, words)):
            if path.is_file():
                link = scratch / path.name
                link.unlink(missing_ok=True)
                link.symlink_to(path.resolve())
                words[index] = f"./{path.name}"
        against += ["--against", f"{name}={shlex.join(words)}"]
    subprocess.run(
        [SHARK, "bench", puzzle, *against, "--out", f"bench-{puzzle}"], cwd=scratch, check=True
    )
    shutil.copytree(scratch / f"bench-{puzzle}", folder / puzzle, dirs_exist_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for puzzle in LARGEST:
        parser.add_argument(
            f"--{puzzle}", required=True, help="a solver that takes many files as arguments"
        )
        parser.add_argument(
            f"--other-{puzzle}",
            action="append",
            default=[],
            metavar="NAME=COMMAND",
            help="a solver that reads one puzzle from standard input",
        )
    parser.add_argument("--out", type=Path, default=ROOT / "results")
    arguments = parser.parse_args()
    subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    arguments.out.mkdir(parents=True, exist_ok=True)
    yardsticks = {puzzle: os.path.abspath(getattr(arguments, puzzle)) for puzzle in LARGEST}
    with tempfile.TemporaryDirectory() as scratch:
        write_results(Comparison(yardsticks, Path(scratch)).everything(), arguments.out)
    with tempfile.TemporaryDirectory() as scratch:
        for puzzle, yardstick in yardsticks.items():
            others = [f"yardstick={shlex.quote(yardstick)}", *getattr(arguments, f"other_{puzzle}")]
            bench(puzzle, others, arguments.out, Path(scratch))


if __name__ == "__main__":
    main()
