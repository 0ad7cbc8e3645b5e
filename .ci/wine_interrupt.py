"""Under Wine, a run locks its folder, loses the lock when killed, and keeps its rows on Ctrl-C.

Wine turns SIGINT into the console event that Ctrl-C raises, so this is driven from Linux.

Usage: wine_interrupt.py SHARK_EXE
"""

import contextlib
import csv
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

PATIENCE_SECONDS = 120
JOB = ["run", "tornado", "-n", "21", "-j", "1", "-q", "--out", "out"]


def finish_run(shark: list[str], count: int) -> subprocess.CompletedProcess[str]:
    command = [*shark, *JOB, "--count", str(count)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def staged_files_with_rows() -> set[Path]:
    found = set()
    for path in Path("out").glob(".shark-*.tmp"):
        with contextlib.suppress(FileNotFoundError):
            if path.stat().st_size > 1000:
                found.add(path)
    return found


@contextlib.contextmanager
def endless_run(shark: list[str]) -> Iterator[subprocess.Popen[bytes]]:
    """A run that has written some rows. It is killed at the end, if it is still going."""
    left_by_others = staged_files_with_rows()
    with subprocess.Popen([*shark, *JOB, "--count", str(10**12)]) as run:
        try:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not staged_files_with_rows() - left_by_others:
                assert run.poll() is None, "the run ended by itself"
                assert time.monotonic() < deadline, "the run wrote no rows"
                time.sleep(0.01)
            yield run
        finally:
            run.kill()


def read_answers(name: str) -> list[dict[str, str]]:
    with Path("out", name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def main() -> None:
    shark = ["wine", sys.argv[1]]
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        with endless_run(shark):
            second = finish_run(shark, 3)
            assert second.returncode == 2 and "is writing to out" in second.stderr, second
        after_the_kill = finish_run(shark, 3)
        assert after_the_kill.returncode == 0, after_the_kill
        finished = read_answers("answers.csv")

        with endless_run(shark) as run:
            run.send_signal(signal.SIGINT)
            assert run.wait(PATIENCE_SECONDS) == 130, run.returncode
        kept = read_answers("answers.partial.csv")
        assert kept[:3] == finished and kept[-1]["status"] == "ok"
        assert read_answers("answers.csv") == finished

        assert finish_run(shark, 5).returncode == 0
        assert len(read_answers("answers.csv")) == 5
        assert not Path("out/answers.partial.csv").exists()
    print(f"Ctrl-C kept {len(kept)} rows, and the folder's lock held")


if __name__ == "__main__":
    main()
