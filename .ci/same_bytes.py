"""Holds a shark for another system to the bytes that the shark on PATH gives, times aside.

Usage: same_bytes.py RUNNER BINARY
"""

import csv
import difflib
import io
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

SPEC = """\
seed = 7

[[group]]
name = "small"
puzzle = "tornado"
count = 4
n = "3..9"
shape = ["uniform", "sparse"]

[[group]]
name = "crowded"
puzzle = "fireball"
count = 4
n = 6
"""
TORNADO = "3\n0 0 0\n10 0 0\n0 0 0\n"
GIVEN_FILES = {
    "spec.toml": SPEC.encode(),
    "untidy/utf-16.txt": TORNADO.replace("\n", "\r\n").encode("utf-16"),
    "untidy/예제.txt": f"예제 입력 1\n{TORNADO}10\n예제 입력 2\n{TORNADO}".encode(),
    "untidy/short-row.in": b"3\n1 2 3\n4 5\n7 8 9\n",
    "untidy/wrong-answer.in": f"{TORNADO}11\n".encode(),
}

# Each command with its exit code. They run in order, in one folder.
COMMANDS = [
    ("run --count 6 -q --out run", 0),
    ("run tornado -n 3..49 --count 40 --verify -q --out verified", 0),
    ("run tornado -n 3..99 --max-value 1000000000 --count 40 -q --out wide-tornadoes", 0),
    ("run fireball -n 60..70 -k 50 --max-value 100000 --count 8 -q --out wide-fireballs", 0),
    ("run --count 9 --shard 1/2 -q --out shard-1", 0),
    ("run --count 9 --shard 2/2 -q --out shard-2", 0),
    ("merge shard-2 shard-1 -q --out merged", 0),
    ("gen tornado -n 3..61 --count 5 --seed 7", 0),
    ("gen tornado -n 3..99 --count 20 -q --out data", 0),
    ("gen fireball --count 10 -q --out data --force", 0),
    ("gen tornado -n 3..99 --count 12 --seed 1 -q --out data --force", 0),
    ("gen fireball --suite --layout oj -q --out oj", 0),
    ("gen tornado -n 3..9 --count 3 --layout icpc -q --out icpc", 0),
    ("gen --spec spec.toml -q --out groups", 0),
    ("gen --spec spec.toml -q --zip groups.zip", 0),
    ("solve data oj groups.zip -q --out solved", 0),
    ("solve data --format json -q", 0),
    ("solve untidy -q", 1),
    ("check data --coverage", 0),
    ("check untidy -q", 1),
    ("verify data oj icpc groups groups.zip -q", 0),
    ("bench tornado -n 9 -j 1 --time 0.001 -q --format csv --out bench", 0),
    ("trace groups/small/{first}", 0),
    ("trace groups/crowded/{first}", 0),
    ("trace groups/small/{first} -q --html tornado.html", 0),
    ("trace groups/crowded/{first} -q --html fireball.html", 0),
]

# These depend on the clock, or on the machine and its vector back end.
MEASURED_IN_BENCH = re.compile(r".*_ns|samples|simd")
# A case's kernel depends on how many others its thread happened to take with it.
MEASURED_IN_TIMINGS = re.compile(r".*_ns|kernel|lanes")
MACHINE_FIELDS = {"command", "cpu", "os", "simd", "threads", "wall_ns", "stages_ns"}
MACHINE_FIELDS |= {"date", "rustc", "commit"}


def without_measurements(table: str, measured: re.Pattern[str]) -> str:
    rows = csv.DictReader(io.StringIO(table, newline=""))
    kept = [name for name in rows.fieldnames or [] if not measured.fullmatch(name)]
    lines = [rows.fieldnames, *([row[name] for name in kept] for row in rows)]
    return "".join(f"{line}\n" for line in lines) + f"{table.count(chr(13))} carriage returns\n"


def comparable(name: str, content: bytes) -> str:
    # Latin-1 keeps every byte, also of an archive.
    text = content.decode("latin-1")
    if name.endswith("run.json"):
        fields = json.loads(text)
        # Its length and checksum follow from the times in it.
        fields.get("reports", {}).pop("timings.csv", None)
        return str({key: None if key in MACHINE_FIELDS else fields[key] for key in fields})
    if name.endswith("timings.csv"):
        return without_measurements(text, MEASURED_IN_TIMINGS)
    if name.endswith("bench.csv") or name.startswith("stdout of bench"):
        return without_measurements(text, MEASURED_IN_BENCH)
    if name == "bench/report.html":
        return "a page of times"
    return text


def first_case(word: str, folder: Path) -> str:
    """Puts the name of a folder's first case in place of `{first}`."""
    if not word.endswith("{first}"):
        return word
    return word.format(first=min((folder / word).parent.glob("*.in")).name)


def outputs_of(shark: list[str], folder: Path) -> dict[str, bytes]:
    """What the commands print, and every file that they leave."""
    for name, content in GIVEN_FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    outputs = {}
    for line, exit_code in COMMANDS:
        words = [*shark, *(first_case(word, folder) for word in line.split())]
        run = subprocess.run(words, cwd=folder, capture_output=True, check=False)
        if run.returncode != exit_code:
            raise SystemExit(f"{' '.join(words)}: exit {run.returncode}\n{run.stderr.decode()}")
        outputs[f"stdout of {line}"] = run.stdout
        outputs[f"stderr of {line}"] = run.stderr
    for path in folder.rglob("*"):
        if path.is_file():
            outputs[str(path.relative_to(folder))] = path.read_bytes()
    return outputs


def differences(ours: dict[str, bytes], theirs: dict[str, bytes]) -> list[str]:
    found = [f"{name}: on one system only" for name in sorted(ours.keys() ^ theirs.keys())]
    for name in sorted(ours.keys() & theirs.keys()):
        here = comparable(name, ours[name]).splitlines(keepends=True)
        there = comparable(name, theirs[name]).splitlines(keepends=True)
        if here != there:
            changes = list(difflib.unified_diff(here, there, n=0))[2:8]
            found.append("\n  ".join([f"{name}:", *(repr(line[:200]) for line in changes)]))
    return found


def main() -> None:
    runner, binary = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        ours = outputs_of(["shark"], Path(scratch, "here"))
        theirs = outputs_of([runner, binary], Path(scratch, "there"))
    if found := differences(ours, theirs):
        raise SystemExit("\n".join(found))
    print(f"{len(COMMANDS)} commands give the same {len(ours)} outputs under {runner}")


if __name__ == "__main__":
    main()
