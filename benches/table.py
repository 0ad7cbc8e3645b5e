"""A row of comparison.csv, and how it stands against its targets."""

import csv
from dataclasses import astuple, dataclass, fields
from pathlib import Path

MEBIBYTES_A_THREAD = 64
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
    # The released shark's time, over the solver's.
    ratio_to_release: float | None = None

    def remarks(self) -> list[str]:
        remarks = []
        if self.target and self.speed_ratio is not None:
            remarks.append(
                f"target {self.target:g}× {self.outcome(self.speed_ratio / self.target)}"
            )
        if self.ratio_to_release:
            remarks.append(f"{self.ratio_to_release:.2f}× the release's speed")
        if self.peak_mib and self.peak_mib > MEBIBYTES_A_THREAD * self.threads:
            remarks.append(f"OVER {MEBIBYTES_A_THREAD} MiB a thread")
        return remarks

    def outcome(self, share_of_target: float) -> str:
        if share_of_target >= 1:
            return "met"
        is_one_avx2_thread = self.solver.endswith("avx2") and self.threads == 1
        if is_one_avx2_thread and share_of_target >= AVX2_SHARE_OF_TARGET:
            return f"at {share_of_target:.0%}, enough for AVX2"
        return "MISSED"

    def __str__(self) -> str:
        ratio = "" if self.speed_ratio is None else f"{self.speed_ratio:.2f}×"
        peak = "" if self.peak_mib is None else f"{self.peak_mib:.0f} MiB"
        figures = f"{self.microseconds_each:>10.2f} µs{ratio:>9}{peak:>10}"
        return f"  {self.solver:<16}{figures}  {'; '.join(self.remarks())}".rstrip()


def write_csv(rows: list[Row], path: Path) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(field.name for field in fields(Row))
        writer.writerows(map(astuple, rows))
