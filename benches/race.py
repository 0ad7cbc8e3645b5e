"""Runs whole processes against each other, after checking what they give."""

import os
import random
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

Words = list[str]


class WrongResultError(Exception):
    """A program failed, or did not give what was expected."""


@dataclass
class Entrant:
    name: str
    command: Words
    backend: str = ""

    def environment(self) -> dict[str, str]:
        others = {name: value for name, value in os.environ.items() if name != "SHARK_SIMD"}
        return {**others, "SHARK_SIMD": self.backend} if self.backend else others


@dataclass
class Contest:
    """One piece of work, as shark and as its rival do it."""

    puzzles: int
    rival: Entrant
    arguments: Words
    # Takes shark's standard output.
    is_right: Callable[[bytes], bool]
    # A file or folder that the commands write, which is removed before each of them starts.
    written: Path | None = None
    threads: int = 1
    takes_threads: bool = True
    rounds: int = 5

    def clear(self) -> None:
        if self.written and self.written.is_dir():
            shutil.rmtree(self.written)
        elif self.written:
            self.written.unlink(missing_ok=True)


def output_of(*words: str | Path) -> bytes:
    return subprocess.run(words, check=True, stdout=subprocess.PIPE).stdout


class PeakMemory:
    """Measures through GNU time, because Linux would count this script's memory to its children."""

    def __init__(self, report: Path) -> None:
        self.report = report
        self.prefix = ["time", "--quiet", "--format=%M", f"--output={report}"]

    def mebibytes(self) -> float:
        return round(int(self.report.read_text()) / 1024, 1)


def checked_run(entrant: Entrant, is_right: Callable[[bytes], bool]) -> float:
    """Runs the entrant once, and returns its peak memory in MiB."""
    with tempfile.NamedTemporaryFile() as report:
        peak = PeakMemory(Path(report.name))
        command = peak.prefix + entrant.command
        run = subprocess.run(command, env=entrant.environment(), capture_output=True, check=False)
        if run.returncode != 0:
            cause = run.stderr.decode(errors="replace")[:200].strip()
            raise WrongResultError(f"{entrant.name} exits with {run.returncode}: {cause}")
        if not is_right(run.stdout):
            raise WrongResultError(f"{entrant.name} gives a wrong result")
        return peak.mebibytes()


def wall_seconds(entrant: Entrant) -> float:
    program = shutil.which(entrant.command[0]) or entrant.command[0]
    environment = entrant.environment()
    silence = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    start = time.perf_counter()
    process = os.posix_spawn(program, entrant.command, environment, file_actions=silence)
    _, status = os.waitpid(process, 0)
    seconds = time.perf_counter() - start
    if status != 0:
        raise WrongResultError(f"{shlex.join(entrant.command[:3])} failed while it was timed")
    return seconds


def best_seconds(contest: Contest, entrants: list[Entrant]) -> dict[str, float]:
    """The entrants take turns, so that a busy spell of the machine favours none of them."""
    # Inputs that are still being written to disk would slow the first turns.
    os.sync()
    times: dict[str, list[float]] = {entrant.name: [] for entrant in entrants}
    # What ran just before is still in the caches, so the order changes from round to round.
    draws = random.Random(0)
    for _ in range(contest.rounds):
        for entrant in draws.sample(entrants, len(entrants)):
            contest.clear()
            times[entrant.name].append(wall_seconds(entrant))
    return {name: min(seconds) for name, seconds in times.items()}
