"""A row of comparison.csv, and how it stands against its targets."""

import csv
from dataclasses import dataclass, fields
from pathlib import Path

MEBIBYTES_A_THREAD = 64
LEAST_RATIO_TO_RELEASE = 0.9
# The targets are set for AVX-512, whose vectors are twice as wide.
AVX2_SHARE_OF_TARGET = 0.7


@dataclass
class Row:
    work: str
    solver: str
    puzzles: int
    microseconds_each: float
    against: str = ""
    # The time of `against`, over the solver's.
    speed_ratio: float | None = None
    target: float | None = None
    threads: int = 1
    peak_mib: float | None = None
    # The released shark's time, over the solver's. It is printed, and not stored.
    ratio_to_release: float | None = None

    def is_shark_against_yardstick(self) -> bool:
        return self.against == "yardstick" and self.solver.startswith("shark")

    def least_ratio(self) -> float | None:
        if self.target and self.solver.endswith("avx2") and self.threads == 1:
            return self.target * AVX2_SHARE_OF_TARGET
        return self.target

    def shortfalls(self) -> list[str]:
        found = []
        least = self.least_ratio()
        if least and self.speed_ratio is not None and self.speed_ratio < least:
            found.append(f"{self.speed_ratio:.2f}× misses its target of {least:.3g}×")
        if self.ratio_to_release is not None and self.ratio_to_release < LEAST_RATIO_TO_RELEASE:
            found.append(f"has {self.ratio_to_release:.2f}× the release's speed")
        is_official = "N = 1,999" not in self.work
        if is_official and self.peak_mib and self.peak_mib > MEBIBYTES_A_THREAD * self.threads:
            found.append(f"{self.peak_mib:.0f} MiB is over {MEBIBYTES_A_THREAD} MiB a thread")
        return found

    def __str__(self) -> str:
        ratio = "" if self.speed_ratio is None else f"{self.speed_ratio:.2f}×"
        peak = "" if self.peak_mib is None else f"{self.peak_mib:.0f} MiB"
        line = f"  {self.solver:<16}{self.microseconds_each:>10.2f} µs{ratio:>9}{peak:>10}"
        if least := self.least_ratio():
            line += f"  target {least:.3g}×"
        if self.ratio_to_release is not None:
            line += f"  {self.ratio_to_release:.2f}× the release's speed"
        return line.rstrip()


def summary(rows: list[Row]) -> list[str]:
    """Each back end's worst and best race against the yardstick, and then every shortfall."""
    raced = [row for row in rows if row.is_shark_against_yardstick()]
    raced.sort(key=lambda row: row.speed_ratio or 0)
    lines = []
    for solver in sorted({row.solver for row in raced}, reverse=True):
        own = [row for row in raced if row.solver == solver]
        lines.append(f"{solver}, worst: {own[0].speed_ratio:.2f}×, {own[0].work}")
        lines.append(f"{solver}, best: {own[-1].speed_ratio:.2f}×, {own[-1].work}")
    short = [f"SHORT: {row.work}, {row.solver}: {why}" for row in rows for why in row.shortfalls()]
    return lines + (short or ["No row falls short of a target."])


def write_csv(rows: list[Row], path: Path) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        names = [field.name for field in fields(Row) if field.name != "ratio_to_release"]
        writer.writerow(names)
        writer.writerows([getattr(row, name) for name in names] for row in rows)
