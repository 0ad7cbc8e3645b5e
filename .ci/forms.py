"""Holds the shark on PATH to the official samples and the input forms in a folder."""

import csv
import io
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

Row = dict[str, str]
Run = subprocess.CompletedProcess[str]


def solve(path: str, folder: Path) -> Run:
    command = ["shark", "solve", path]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)


def count_wrong_samples(samples: Path) -> int:
    rows = csv.DictReader(io.StringIO(solve(".", samples).stdout))
    found = {samples / row["case"]: row["answer"] for row in rows}
    inputs = list(samples.glob("*/*.in"))
    if not inputs:
        raise SystemExit(f"{samples} holds no samples")
    wrong = 0
    for path in inputs:
        official = path.with_suffix(".ans").read_text().strip()
        if found.get(path) != official:
            print(f"{path}: expected {official}, got {found.get(path)}")
            wrong += 1
    print(f"{len(inputs) - wrong} of {len(inputs)} official samples match")
    return wrong


def count_refused_programs(shared: Path) -> int:
    """A sample that is followed by a program must give its answer, and nothing else."""
    programs = [*(shared / "published").iterdir(), *(shared / "peers").iterdir()]
    refused = 0
    for sample in shared.glob("samples/*/*.in"):
        for program in programs:
            text = sample.read_bytes() + program.read_bytes()
            run = subprocess.run(["shark", "solve"], input=text, capture_output=True, check=False)
            if (
                run.returncode
                or run.stdout.split() != sample.with_suffix(".ans").read_bytes().split()
            ):
                print(f"{sample} and {program}: {run.stderr.decode()}")
                refused += 1
    print(f"{refused} samples are refused for one of {len(programs)} programs after them")
    return refused


def gives_exactly(row: Row, run: Run) -> bool:
    """The row gives the exit code, the answers, and the line that a refusal must name."""
    names_the_line = not row["line"] or f"{row['file']}:{row['line']}:" in run.stderr
    return (
        run.returncode == int(row["exit"])
        and run.stdout.split() == row["answers"].split()
        and names_the_line
    )


def drops_no_puzzle(row: Row, run: Run) -> bool:
    """Every puzzle is answered, or the row allows a refusal that follows only right answers."""
    expected = row["answers"].split()
    printed = run.stdout.split()
    if run.returncode == 0:
        return printed == expected
    names_a_line = re.search(re.escape(row["file"]) + r":\d+:", run.stderr) is not None
    return (
        row["rule"] == "read-or-refuse"
        and run.returncode == 1
        and printed == expected[: len(printed)]
        and names_a_line
    )


def count_broken_forms(forms: Path, holds: Callable[[Row, Run], bool]) -> int:
    with (forms / "expected.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    if not rows:
        raise SystemExit(f"{forms} lists no forms")
    broken = 0
    for row in rows:
        run = solve(row["file"], forms)
        if not holds(row, run):
            print(f"expected {row}")
            print(f"  got exit {run.returncode}, {run.stdout.split()}, {run.stderr.strip()!r}")
            broken += 1
    print(f"{len(rows) - broken} of {len(rows)} rows of {forms.name} hold")
    return broken


def main() -> None:
    shared = Path(sys.argv[1])
    faults = count_wrong_samples(shared / "samples")
    faults += count_broken_forms(shared / "forms", gives_exactly)
    faults += count_broken_forms(shared / "more-forms", drops_no_puzzle)
    faults += count_refused_programs(shared)
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
