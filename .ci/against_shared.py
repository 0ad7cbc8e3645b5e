"""Holds the shark on PATH to the official samples, the input forms and published solutions."""

import csv
import subprocess
import sys
import tempfile
from pathlib import Path

SHAPES = {
    "tornado": ["uniform", "all-zero", "all-max", "sparse", "border", "rounding"],
    "fireball": ["uniform", "empty", "full", "all-max", "collide", "wrap", "never-meet", "chain"],
}


def shark(*arguments: str | Path) -> None:
    subprocess.run(["shark", *arguments], check=True)


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def check_samples(shared: Path, report: Path) -> None:
    rows = read_rows(report)
    assert len(rows) == len(list(shared.glob("samples/*/*.in"))) > 0
    for row in rows:
        official = Path(row["case"]).with_suffix(".ans").read_text().strip()
        assert row["answer"] == official, row
    print(f"{len(rows)} official samples match")


def check_forms(forms: Path) -> None:
    rows = read_rows(forms / "expected.csv")
    assert rows
    for row in rows:
        command = ["shark", "solve", row["file"]]
        run = subprocess.run(command, cwd=forms, capture_output=True, text=True, check=False)
        assert run.returncode == int(row["exit"]), (row, run)
        assert run.stdout.split() == row["answers"].split(), (row, run)
        assert not row["line"] or f"{row['file']}:{row['line']}:" in run.stderr, (row, run)
    print(f"{len(rows)} input forms hold")


def check_published(published: Path, scratch: Path) -> None:
    """Over 1,000 cases of each puzzle: mostly small, since Python is slow, and some of any size."""
    subprocess.run(
        ["g++", "-O2", "-o", scratch / "tornado-cpp", published / "tornado.cpp"], check=True
    )
    small = {"tornado": ["-n", "3..61"], "fireball": ["-n", "4..16", "-k", "1..4,1..40,1..200"]}
    for puzzle, shapes in SHAPES.items():
        for shape in shapes:
            folder = scratch / puzzle / shape
            flags = ["gen", puzzle, "-q", "--shape", shape]
            shark(
                *flags,
                *small[puzzle],
                "--count",
                str(1020 // len(shapes)),
                "--out",
                folder / "small",
            )
            shark(*flags, "--seed", "1", "--count", "3", "--out", folder / "any")
        program = [sys.executable, str(published / f"{puzzle}.py")]
        shark(
            "judge",
            scratch / puzzle,
            Path("datasets", puzzle),
            "--time-limit",
            "300",
            "--",
            *program,
        )
        shark("hunt", puzzle, "--out", scratch / "hunt", "--", *program)
    shark("judge", scratch / "tornado", "datasets/tornado", "--", scratch / "tornado-cpp")
    shark("hunt", "tornado", "--out", scratch / "hunt", "--", scratch / "tornado-cpp")


def main() -> None:
    shared, samples_report = map(Path, sys.argv[1:])
    check_samples(shared, samples_report)
    check_forms(shared / "forms")
    with tempfile.TemporaryDirectory() as scratch:
        check_published(shared / "published", Path(scratch))


if __name__ == "__main__":
    main()
