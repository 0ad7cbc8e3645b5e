#!/usr/bin/env python3
"""Races shark against tuned C++ solvers and system tools, and rewrites results/.

It needs Linux, g++, zip, unzip and GNU time, and about 3 GB in the temporary folder.
docs/performance.md has the method.
"""

import argparse
import contextlib
import fnmatch
import json
import random
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from headline import Bar, bar_chart
from inputs import Inputs
from race import Contest, Entrant, WrongResultError, best_seconds, checked_run, output_of
from streams import STREAMS, THREADS, Stream
from sweep import figures, sweep
from table import Row, summary, write_csv
from works import WORKS, Work

ROOT = Path(__file__).resolve().parent.parent
PUZZLES = ["tornado", "fireball"]
ALL_ROWS: list[Work | Stream] = [*WORKS, *STREAMS]
RELEASE = "released shark"
# From a working set that fits the first cache to one that fits none.
GROWING_SIZES = {"tornado": ["-n", "5..2049x2"], "fireball": ["-n", "4..512x2", "-k", "20"]}


class Comparison:
    def __init__(self, inputs: Inputs, released: str | None) -> None:
        self.inputs = inputs
        self.released = released
        output_of(inputs.shark, "run", "--count", "1", "--out", "probe")
        chosen = json.loads(Path("probe/run.json").read_text())["simd"]
        self.backends = [chosen, "avx2"] if chosen == "avx512" else [chosen]

    def measure(self, row: Work | Stream) -> list[Row]:
        return self.race(row) if isinstance(row, Work) else [self.stream(row)]

    def race(self, work: Work) -> list[Row]:
        contest = work.setup(self.inputs, work.recipe)
        entrants, peaks = self.checked_entrants(contest)
        seconds = best_seconds(contest, [contest.rival, *entrants])
        rows = []
        for name, best in seconds.items():
            row = Row(work.title, name, contest.puzzles, round(1e6 * best / contest.puzzles, 2))
            row.against = contest.rival.name
            row.speed_ratio = round(seconds[contest.rival.name] / best, 2)
            if name in peaks:
                row.target = work.target
                row.threads = contest.threads
                row.peak_mib = peaks[name]
                # The release ran on the best back end, so only that one compares with it.
                if RELEASE in seconds and name == entrants[0].name:
                    row.ratio_to_release = round(seconds[RELEASE] / best, 2)
            rows.append(row)
        return rows

    def checked_entrants(self, contest: Contest) -> tuple[list[Entrant], dict[str, float]]:
        """The sharks that give the right result, and the peak memory of those under test."""
        threads = ["-j", str(contest.threads)] if contest.takes_threads else []
        command, *rest = contest.arguments
        arguments = [command, "-q", *threads, *rest]
        # On several threads the rival is shark itself, so no other shark can be compared with it.
        has_company = contest.threads == 1
        entrants = []
        peaks = {}
        for backend in self.backends if has_company else self.backends[:1]:
            entrant = Entrant(f"shark {backend}", [self.inputs.shark, *arguments], backend)
            contest.clear()
            peaks[entrant.name] = checked_run(entrant, contest.is_right)
            entrants.append(entrant)
        if self.released and has_company:
            entrant = Entrant(RELEASE, [self.released, *arguments], self.backends[0])
            contest.clear()
            try:
                checked_run(entrant, contest.is_right)
                entrants.append(entrant)
            except WrongResultError as error:
                print(f"  not raced: {error}")
        return entrants, peaks

    def stream(self, stream: Stream) -> Row:
        streamed = stream.measure(self.inputs)
        each = round(1e6 * streamed.seconds / streamed.puzzles, 2)
        row = Row(stream.title, f"shark {self.backends[0]}", streamed.puzzles, each)
        row.threads = THREADS
        row.peak_mib = streamed.peak_mebibytes
        return row


def write_sweep(shark: str, path: Path) -> str:
    """Sweeps with a new seed, and returns the figures."""
    seed = random.randrange(10**6)
    print(f"sweep: batches drawn at random from seed {seed}", flush=True)
    rows = sweep(Path(shark), seed)
    lines = [f"{seed},{ratio:.2f},{','.join(line.split(maxsplit=1))}\n" for ratio, line in rows]
    path.write_text("".join(["seed,speed_ratio,way,flags\n", *lines]), encoding="utf-8")
    print(f"  {figures(rows)}")
    return figures(rows)


def headline_chart(rows: list[Row], swept: str) -> str:
    """The races against the yardstick, the worst first."""
    raced = [row for row in rows if row.is_shark_against_yardstick()]
    bars = [Bar(row.work, row.solver, row.speed_ratio or 0) for row in raced]
    chosen = [bar for bar in bars if bar.series == bars[0].series]
    chosen.sort(key=lambda bar: bar.ratio)
    subtitle = f"Below are fixed rows. On batches drawn at random: {swept}."
    others = [bar for bar in bars if bar not in chosen]
    title = "Times as fast as a tuned C++ solver, on one thread"
    return bar_chart(title, subtitle, chosen + others)


def with_links_here(command: str, origin: Path) -> str:
    """Links the files that a command names into this folder, so reports hold no local path."""
    words = shlex.split(command)
    for index, word in enumerate(words):
        path = origin / word
        if path.is_file():
            Path(path.name).unlink(missing_ok=True)
            Path(path.name).symlink_to(path)
            words[index] = f"./{path.name}"
    return shlex.join(words)


def write_bench_report(
    inputs: Inputs, puzzle: str, others: list[str], origin: Path, out: Path
) -> None:
    command = [inputs.shark, "bench", puzzle]
    for other in [f"yardstick={shlex.quote(inputs.yardstick(puzzle))}", *others]:
        name, _, words = other.partition("=")
        command += ["--against", f"{name}={with_links_here(words, origin)}"]
    subprocess.run([*command, "--out", f"bench-{puzzle}"], check=True)
    shutil.copytree(f"bench-{puzzle}", out / puzzle, dirs_exist_ok=True)


def write_cache_report(shark: str, puzzle: str, out: Path) -> None:
    name = f"{puzzle}-caches"
    flags = ["--stage", "solve", "--kernel", "reference,scalar,simd", "-j", "1", "--out", name]
    subprocess.run([shark, "bench", puzzle, *GROWING_SIZES[puzzle], *flags], check=True)
    shutil.copytree(name, out / name, dirs_exist_ok=True)


def existing_file(text: str) -> str:
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"{text} is not a file")
    return str(Path(text).resolve())


def rows_named(pattern: str) -> list[Work | Stream]:
    rows = [row for row in ALL_ROWS if fnmatch.fnmatch(row.name, pattern)]
    if not rows:
        raise argparse.ArgumentTypeError(f"no row is named {pattern}; --help lists them")
    return rows


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="rows:\n" + "\n".join(f"  {row.name:<24}{row.title}" for row in ALL_ROWS),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "rows",
        nargs="*",
        type=rows_named,
        metavar="ROW",
        help="measure only these rows, and write nothing; a name may hold *",
    )
    parser.add_argument("--shark", type=existing_file, help="use this binary, and build none")
    parser.add_argument("--released", type=existing_file, help="an earlier shark to race as well")
    parser.add_argument("--out", type=Path, help="where the results go [default: results]")
    for puzzle in PUZZLES:
        parser.add_argument(
            f"--other-{puzzle}",
            action="append",
            default=[],
            metavar="NAME=COMMAND",
            help="a solver for the bench report, which reads one puzzle from standard input",
        )
    arguments = parser.parse_args()
    if arguments.rows and (arguments.out or arguments.other_tornado or arguments.other_fireball):
        parser.error("results are only written when every row is measured")
    for tool in ["g++", "zip", "unzip", "time"]:
        if not shutil.which(tool):
            parser.error(f"{tool} is not installed")
    return arguments


def built_shark() -> str:
    target = ROOT / "target"
    command = ["cargo", "build", "--release", "--locked", "--target-dir", str(target)]
    subprocess.run(command, cwd=ROOT, check=True)
    return str(target / "release/shark")


def measure_all(comparison: Comparison, wanted: list[Work | Stream]) -> list[Row]:
    rows = []
    failed = []
    for row in wanted:
        print(f"{row.name}: {row.title}", flush=True)
        try:
            measured = comparison.measure(row)
        except WrongResultError as error:
            print(f"  FAILED: {error}")
            failed.append(row.name)
        else:
            print(*measured, sep="\n")
            rows += measured
    print("", *summary(rows), sep="\n")
    if failed:
        raise SystemExit(f"nothing was written, as these rows failed: {', '.join(failed)}")
    return rows


def main() -> None:
    arguments = parse_arguments()
    origin = Path.cwd()
    out = origin / (arguments.out or ROOT / "results")
    inputs = Inputs(arguments.shark or built_shark(), ROOT / "target/peers")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        comparison = Comparison(inputs, arguments.released)
        if arguments.rows:
            measure_all(comparison, [row for rows in arguments.rows for row in rows])
            return
        out.mkdir(parents=True, exist_ok=True)
        rows = measure_all(comparison, ALL_ROWS)
        write_csv([row for row in rows if row.solver != RELEASE], out / "comparison.csv")
        swept = write_sweep(inputs.shark, out / "sweep.csv")
        (out / "comparison.svg").write_text(headline_chart(rows, swept), encoding="utf-8")
        for puzzle in PUZZLES:
            write_bench_report(inputs, puzzle, getattr(arguments, f"other_{puzzle}"), origin, out)
            write_cache_report(inputs.shark, puzzle, out)


if __name__ == "__main__":
    main()
