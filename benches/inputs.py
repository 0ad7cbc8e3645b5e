"""The puzzles that are raced on, and the yardsticks that say what their answers are."""

import csv
import io
import subprocess
from dataclasses import dataclass
from pathlib import Path

from race import Entrant, output_of

PEERS = Path(__file__).resolve().parent / "peers"


@dataclass(frozen=True)
class Recipe:
    puzzle: str
    flags: str
    count: int

    def arguments(self) -> list[str]:
        """What `shark gen` and `shark run` take."""
        return [self.puzzle, *self.flags.split(), "--count", str(self.count)]


@dataclass
class Dataset:
    """A folder with one clean file for each puzzle, and nothing else that shark would read."""

    folder: Path
    files: list[str]
    yardstick: Entrant
    answers: list[str]

    def is_answered_by(self, printed: bytes) -> bool:
        """Shark prints CSV for several inputs, and bare answers for one."""
        text = printed.decode()
        if text.startswith("case,"):
            return [row["answer"] for row in csv.DictReader(io.StringIO(text))] == self.answers
        return text.split() == self.answers

    def texts(self) -> list[bytes]:
        return [Path(file).read_bytes() for file in self.files]


class Inputs:
    """Makes each dataset once, in the current folder."""

    def __init__(self, shark: str, yardsticks: Path) -> None:
        self.shark = shark
        self.yardsticks = yardsticks
        self.datasets: dict[Recipe, Dataset] = {}
        self.folders = 0

    def new_folder(self) -> Path:
        self.folders += 1
        folder = Path(f"set-{self.folders}")
        folder.mkdir()
        return folder

    def yardstick(self, puzzle: str) -> str:
        program = self.yardsticks / f"peer-{puzzle}"
        last_change = max(source.stat().st_mtime for source in PEERS.iterdir())
        if not program.exists() or program.stat().st_mtime < last_change:
            self.yardsticks.mkdir(parents=True, exist_ok=True)
            flags = ["-O3", "-march=native", "-static"]
            subprocess.run(["g++", *flags, "-o", program, PEERS / f"{puzzle}.cpp"], check=True)
        return str(program)

    def with_answers(self, recipe: Recipe) -> Path:
        """A folder as `shark gen` leaves it."""
        folder = self.new_folder()
        output_of(self.shark, "gen", *recipe.arguments(), "-q", "--out", folder)
        return folder

    def dataset(self, recipe: Recipe) -> Dataset:
        if recipe not in self.datasets:
            folder = self.with_answers(recipe)
            # Stored answers would be more files to read, for shark alone.
            for answer in folder.glob("*.ans"):
                answer.unlink()
            files = sorted(map(str, folder.glob("*.in")))
            yardstick = Entrant("yardstick", [self.yardstick(recipe.puzzle), *files])
            answers = output_of(*yardstick.command).decode().split()
            if len(answers) != recipe.count:
                raise SystemExit(f"{recipe} gave {len(answers)} puzzles")
            self.datasets[recipe] = Dataset(folder, files, yardstick, answers)
        return self.datasets[recipe]

    def saved(self, texts: list[bytes]) -> list[str]:
        """Writes each text to a file of its own."""
        folder = self.new_folder()
        paths = [folder / f"{number:06}.in" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text)
        return list(map(str, paths))
