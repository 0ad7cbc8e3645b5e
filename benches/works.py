"""The rows of the comparison: what shark does in each, what it races, and how it is checked."""

import dataclasses
import shlex
import subprocess
import tarfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from inputs import Inputs, Recipe
from race import Contest, Entrant, output_of

TORNADOES = Recipe("tornado", "-n 499", 256)
FEWER_TORNADOES = Recipe("tornado", "-n 499", 128)
ONE_TORNADO = Recipe("tornado", "-n 499", 1)
MIXED_TORNADOES = Recipe("tornado", "-n 3..499", 256)
SMALL_TORNADOES = Recipe("tornado", "-n 3..15", 20_000)
TINY_TORNADOES = Recipe("tornado", "-n 3..5", 1000)
HEAVY_TORNADOES = Recipe("tornado", "-n 499 --max-value 2000", 128)
HEAVIEST_TORNADOES = Recipe("tornado", "-n 499 --max-value 10000000", 128)
FIREBALLS = Recipe("fireball", "-n 50 -m 2500 -k 1000", 256)
ONE_FIREBALL = Recipe("fireball", FIREBALLS.flags, 1)
APART_FIREBALLS = Recipe("fireball", f"{FIREBALLS.flags} --shape never-meet", 256)
HEAVY_FIREBALLS = Recipe("fireball", f"{FIREBALLS.flags} --max-value 100000", 128)
WIDE_FIREBALLS = Recipe("fireball", "-n 100 -k 1000 --shape full", 64)

Setup = Callable[[Inputs, Recipe], Contest]


def solve_files(inputs: Inputs, recipe: Recipe) -> Contest:
    data = inputs.dataset(recipe)
    # One puzzle takes about as long as starting a process, whose time varies widely.
    rounds = 100 if recipe.count == 1 else 5
    arguments = ["solve", *data.files]
    return Contest(recipe.count, data.yardstick, arguments, data.is_answered_by, rounds=rounds)


def solve_instead(inputs: Inputs, recipe: Recipe, paths: list[str]) -> Contest:
    """Shark gets the puzzles in another form, and the yardstick keeps its clean files."""
    return dataclasses.replace(solve_files(inputs, recipe), arguments=["solve", *paths])


def solve_folder(inputs: Inputs, recipe: Recipe) -> Contest:
    return solve_instead(inputs, recipe, [str(inputs.dataset(recipe).folder)])


def solve_folder_with_answers(inputs: Inputs, recipe: Recipe) -> Contest:
    return solve_instead(inputs, recipe, [str(inputs.with_answers(recipe))])


def solve_joined(inputs: Inputs, recipe: Recipe) -> Contest:
    joined = b"".join(inputs.dataset(recipe).texts())
    return solve_instead(inputs, recipe, inputs.saved([joined]))


def solve_labelled(inputs: Inputs, recipe: Recipe) -> Contest:
    data = inputs.dataset(recipe)
    texts = [
        "예제 입력 1\n".encode() + text + f"{answer}\n".encode()
        for text, answer in zip(data.texts(), data.answers, strict=True)
    ]
    return solve_instead(inputs, recipe, inputs.saved(texts))


def solve_crlf(inputs: Inputs, recipe: Recipe) -> Contest:
    texts = [text.replace(b"\n", b" \r\n") for text in inputs.dataset(recipe).texts()]
    return solve_instead(inputs, recipe, inputs.saved(texts))


def solve_zip(inputs: Inputs, recipe: Recipe) -> Contest:
    path = str(inputs.new_folder() / "puzzles.zip")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in inputs.dataset(recipe).files:
            archive.write(file)
    unzip = Entrant("unzip -p", ["unzip", "-p", path])
    return dataclasses.replace(solve_instead(inputs, recipe, [path]), rival=unzip)


def solve_tar_gz(inputs: Inputs, recipe: Recipe) -> Contest:
    path = str(inputs.new_folder() / "puzzles.tar.gz")
    with tarfile.open(path, "w:gz", compresslevel=6, format=tarfile.GNU_FORMAT) as archive:
        for file in inputs.dataset(recipe).files:
            archive.add(file)
    gzip = Entrant("gzip -dc", ["gzip", "-dc", path])
    return dataclasses.replace(solve_instead(inputs, recipe, [path]), rival=gzip)


def check(inputs: Inputs, recipe: Recipe) -> Contest:
    data = inputs.dataset(recipe)
    # Valid files draw no word, so a file with a stray space at its very end shows that it reads.
    [spoiled] = inputs.saved([Path(data.files[0]).read_bytes().rstrip() + b" \n"])

    def is_right(faults: bytes) -> bool:
        refusal = subprocess.run([inputs.shark, "check", spoiled], capture_output=True, check=False)
        return not faults and refusal.returncode == 1

    return Contest(recipe.count, data.yardstick, ["check", *data.files], is_right)


def run(inputs: Inputs, recipe: Recipe) -> Contest:
    data = inputs.dataset(recipe)
    out = Path("out")

    def is_right(_: bytes) -> bool:
        return data.is_answered_by((out / "answers.csv").read_bytes())

    arguments = ["run", *recipe.arguments(), "--out", str(out)]
    return Contest(recipe.count, data.yardstick, arguments, is_right, written=out)


def print_puzzles(inputs: Inputs, recipe: Recipe) -> Contest:
    data = inputs.dataset(recipe)

    def is_right(printed: bytes) -> bool:
        return printed == b"".join(data.texts())

    return Contest(recipe.count, data.yardstick, ["gen", *recipe.arguments()], is_right)


def write_dataset(inputs: Inputs, recipe: Recipe) -> Contest:
    data = inputs.dataset(recipe)
    out = Path("out")

    def is_right(_: bytes) -> bool:
        texts = [path.read_bytes() for path in sorted(out.glob("*.in"))]
        answers = b"".join(path.read_bytes() for path in sorted(out.glob("*.ans")))
        return texts == data.texts() and data.is_answered_by(answers)

    copy = Entrant("cp -r", ["cp", "-r", str(inputs.with_answers(recipe)), str(out)])
    arguments = ["gen", *recipe.arguments(), "--out", str(out)]
    return Contest(recipe.count, copy, arguments, is_right, written=out)


def write_zip(inputs: Inputs, recipe: Recipe) -> Contest:
    data = inputs.dataset(recipe)
    out = Path("out.zip")

    def is_right(_: bytes) -> bool:
        with zipfile.ZipFile(out) as archive:
            names = sorted(name for name in archive.namelist() if name.endswith(".in"))
            return list(map(archive.read, names)) == data.texts()

    rival = Entrant("zip -1", ["zip", "-1", "-qr", str(out), str(inputs.with_answers(recipe))])
    arguments = ["gen", *recipe.arguments(), "--zip", str(out)]
    return Contest(recipe.count, rival, arguments, is_right, written=out)


def merge(inputs: Inputs, recipe: Recipe) -> Contest:
    out = Path("out")
    job = [inputs.shark, "run", *recipe.arguments(), "-q", "-j", "1"]
    whole, *shards = (str(inputs.new_folder()) for _ in range(5))
    output_of(*job, "--out", whole)
    for number, shard in enumerate(shards, 1):
        output_of(*job, "--shard", f"{number}/{len(shards)}", "--out", shard)

    def is_right(_: bytes) -> bool:
        return (out / "answers.csv").read_bytes() == Path(whole, "answers.csv").read_bytes()

    rival = Entrant("the whole job", [*job, "--out", str(out)])
    arguments = ["merge", *shards, "--out", str(out)]
    return Contest(recipe.count, rival, arguments, is_right, written=out, takes_threads=False)


def judge(inputs: Inputs, recipe: Recipe) -> Contest:
    folder = inputs.dataset(recipe).folder
    program = inputs.yardstick(recipe.puzzle)
    out = Path("out")

    def is_right(_: bytes) -> bool:
        return (out / "verdicts.csv").read_text().count(",AC,") == recipe.count

    script = f'for case in {folder}/*.in; do {shlex.quote(program)} < "$case"; done'
    loop = Entrant("a loop in sh", ["sh", "-c", script])
    arguments = ["judge", str(folder), "--out", str(out), "--", program]
    return Contest(recipe.count, loop, arguments, is_right, written=out)


def on_two_threads(setup: Setup) -> Setup:
    def against_one_thread(inputs: Inputs, recipe: Recipe) -> Contest:
        contest = setup(inputs, recipe)
        one_thread = Entrant("one thread", [inputs.shark, *contest.arguments, "-q", "-j", "1"])
        return dataclasses.replace(contest, rival=one_thread, threads=2, rounds=10)

    return against_one_thread


@dataclass
class Work:
    name: str
    title: str
    setup: Setup
    recipe: Recipe
    # The ratio to the rival that shark should reach.
    target: float | None = None


# A table reads best with a line for each row.
# fmt: off
WORKS = [
    Work("tornado-joined", "128 largest tornadoes in one file", solve_joined, FEWER_TORNADOES, 5),
    Work("tornado-labelled", "largest tornadoes with a label and an answer", solve_labelled, FEWER_TORNADOES, 5),
    Work("tornado-check", "check largest tornadoes", check, TORNADOES, 5),
    Work("tornado-2000", "largest tornadoes, cells to 2,000", solve_files, HEAVY_TORNADOES, 3.5),
    Work("tornado-1e7", "largest tornadoes, cells to 10⁷", solve_files, HEAVIEST_TORNADOES, 3),
    Work("tornado-small", "20,000 small tornado files", solve_folder, SMALL_TORNADOES, 1.2),
    Work("fireball-100", "full fireballs, N = 100", solve_files, WIDE_FIREBALLS, 6),
    Work("fireball-1e5", "largest fireballs, values to 10⁵", solve_files, HEAVY_FIREBALLS, 5),
    Work("gen-print", "gen largest tornadoes to standard output", print_puzzles, FEWER_TORNADOES, 5),
    Work("gen-out", "gen --out largest tornadoes", write_dataset, FEWER_TORNADOES, 0.4),
    Work("judge", "judge 1,000 tiny cases", judge, TINY_TORNADOES, 0.5),

    Work("tornado-largest", "largest tornado files", solve_files, TORNADOES, 10),
    Work("tornado-1999", "12 tornado files, N = 1,999", solve_files, Recipe("tornado", "-n 1999", 12), 4.5),
    Work("tornado-mixed", "tornado files of mixed sizes", solve_files, MIXED_TORNADOES),
    Work("tornado-run", "run largest tornadoes", run, TORNADOES),
    Work("tornado-one", "one largest tornado", solve_files, ONE_TORNADO),
    Work("fireball-largest", "largest fireball files", solve_files, FIREBALLS, 20),
    Work("fireball-apart", "largest fireballs that never meet", solve_files, APART_FIREBALLS),
    Work("fireball-run", "run largest fireballs", run, FIREBALLS),
    Work("fireball-one", "one largest fireball", solve_files, ONE_FIREBALL),

    Work("tornado-crlf", "largest tornadoes with CRLF", solve_crlf, FEWER_TORNADOES),
    Work("tornado-small-answers", "20,000 small tornadoes, each with an answer file", solve_folder_with_answers, SMALL_TORNADOES, 0.62),
    Work("zip", "a zip of largest tornadoes", solve_zip, Recipe("tornado", "-n 499", 32), 1),
    Work("tar-gz", "a tar.gz of 5,000 tornadoes, N = 49", solve_tar_gz, Recipe("tornado", "-n 49", 5000), 1.5),
    Work("gen-zip", "gen --zip largest tornadoes", write_zip, Recipe("tornado", "-n 499", 32), 2),
    Work("merge", "merge two million rows", merge, Recipe("tornado", "-n 3..15", 2_000_000), 2),

    Work("threads-tornado", "two threads: largest tornado files", on_two_threads(solve_files), TORNADOES, 1.5),
    Work("threads-fireball", "two threads: largest fireball files", on_two_threads(solve_files), FIREBALLS, 1.5),
    Work("threads-joined", "two threads: 128 tornadoes in one file", on_two_threads(solve_joined), FEWER_TORNADOES, 1.5),
    Work("threads-small", "two threads: 20,000 small files", on_two_threads(solve_folder), SMALL_TORNADOES, 1.5),
]
# fmt: on
