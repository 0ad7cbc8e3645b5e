"""Peak memory on inputs that are far too long to hold."""

import itertools
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from inputs import Inputs, Recipe
from race import Entrant, PeakMemory, WrongResultError, checked_run

THREADS = 2


@dataclass
class Streamed:
    puzzles: int
    seconds: float
    peak_mebibytes: float


def endless_pipe(inputs: Inputs) -> Streamed:
    """Stops the generator after 30,000 answers, by when over a gigabyte has passed."""
    wanted = 30_000
    expected = inputs.dataset(Recipe("tornado", "-n 99", 100)).answers
    peak = PeakMemory(Path("peak"))
    generate = [inputs.shark, "gen", *Recipe("tornado", "-n 99", 100_000_000).arguments()]
    solve = [*peak.prefix, inputs.shark, "solve", "-q", "-j", str(THREADS)]
    start = time.perf_counter()
    # Stopping the generator can cut a puzzle short, and both sides would report that.
    quiet = subprocess.DEVNULL
    with (
        subprocess.Popen(generate, stdout=subprocess.PIPE, stderr=quiet) as source,
        subprocess.Popen(solve, stdin=source.stdout, stdout=subprocess.PIPE, stderr=quiet) as sink,
    ):
        assert sink.stdout
        answers = [line.decode().strip() for line in itertools.islice(sink.stdout, wanted)]
        seconds = time.perf_counter() - start
        source.kill()
        sink.stdout.read()
    if len(answers) < wanted or answers[: len(expected)] != expected:
        raise WrongResultError(f"the pipe gives {len(answers)} answers, or wrong ones")
    return Streamed(wanted, seconds, peak.mebibytes())


def ten_million_puzzles(inputs: Inputs) -> Streamed:
    repeats = 10_000
    data = inputs.dataset(Recipe("tornado", "-n 3 --max-value 99", 1000))
    [file] = inputs.saved([b"".join(data.texts()) * repeats])
    expected = "".join(f"{answer}\n" for answer in data.answers).encode() * repeats
    shark = Entrant("shark", [inputs.shark, "solve", "-q", "-j", str(THREADS), file])
    start = time.perf_counter()
    peak = checked_run(shark, lambda printed: printed == expected)
    return Streamed(len(data.answers) * repeats, time.perf_counter() - start, peak)


@dataclass
class Stream:
    name: str
    title: str
    measure: Callable[[Inputs], Streamed]


STREAMS = [
    Stream("memory-pipe", "an endless pipe from gen", endless_pipe),
    Stream("memory-file", "ten million small puzzles in one file", ten_million_puzzles),
]
