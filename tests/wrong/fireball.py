"""A fireball solution that makes the mistakes that its argument names, as in a+b."""

import math
import sys

MISTAKES = set(sys.argv[1].split("+")) if len(sys.argv) > 1 else set()
STEPS = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]

# Row and column from 0, mass, speed, direction.
Ball = tuple[int, int, int, int, int]
Cell = tuple[int, int]


def wrap(place: int, n: int) -> int:
    if "negative-wrap" in MISTAKES:
        return int(math.fmod(place + n, n))
    if "wrap-by-absolute-value" in MISTAKES:
        return abs(place) % n
    return place if "no-wrap" in MISTAKES else place % n


def moved(ball: Ball, n: int) -> Ball:
    row, column, mass, speed, direction = ball
    down, right = STEPS[direction]
    row, column = wrap(row + down * speed, n), wrap(column + right * speed, n)
    return row, column, mass, speed, direction


def are_alike(directions: list[int]) -> bool:
    if "parity-of-sum" in MISTAKES:
        return sum(directions) % 2 == 0
    if "first-two-directions" in MISTAKES:
        directions = directions[:2]
    if "directions-must-be-equal" in MISTAKES:
        return len(set(directions)) == 1
    if "all-odd-taken-as-mixed" in MISTAKES:
        return all(direction % 2 == 0 for direction in directions)
    return len({direction % 2 for direction in directions}) == 1


def split(cell: Cell, met: list[Ball], n: int) -> list[Ball]:
    mass = sum(ball[2] for ball in met) // 5
    if "mass-divided-before-adding" in MISTAKES:
        mass = sum(ball[2] // 5 for ball in met)
    if mass == 0 and "massless-balls-kept" not in MISTAKES:
        return []
    divisor = 5 if "speed-divided-by-five" in MISTAKES else len(met)
    speed = sum(ball[3] for ball in met) // divisor
    if "speed-rounded-up" in MISTAKES:
        speed = math.ceil(sum(ball[3] for ball in met) / divisor)
    first = 0 if are_alike([ball[4] for ball in met]) else 1
    pieces = [(*cell, mass, speed, direction) for direction in range(first, 8, 2)]
    if "moved-at-split" in MISTAKES:
        return [moved(piece, n) for piece in pieces]
    return pieces


def gather(balls: list[Ball], n: int) -> dict[Cell, list[Ball]]:
    """Moves the balls, and lists those that end in each cell."""
    cells: dict[Cell, list[Ball]] = {}
    for ball in balls:
        if "merged-mid-move" in MISTAKES and ball[:2] in cells:
            cells[ball[:2]].append(ball)
            continue
        ball = moved(ball, n)
        if "no-wrap" in MISTAKES and not (0 <= ball[0] < n and 0 <= ball[1] < n):
            continue
        if "row-zero" in MISTAKES and 0 in ((ball[0] + 1) % n, (ball[1] + 1) % n):
            continue
        cells.setdefault(ball[:2], []).append(ball)
    return cells


def read_ball(n: int) -> Ball:
    row, column, mass, speed, direction = map(int, input().split())
    if "speed-reduced-on-input" in MISTAKES:
        speed %= n
    if "rows-and-columns-swapped" in MISTAKES:
        row, column = column, row
    return row - 1, column - 1, mass, speed, direction


def main() -> None:
    n, count, steps = map(int, input().split())
    balls = [read_ball(n) for _ in range(count)]
    if "at-most-100-steps" in MISTAKES:
        steps = min(steps, 100)
    for _ in range(1 if "one-step-short" in MISTAKES else 0, steps):
        cells, balls = gather(balls, n), []
        for cell, met in cells.items():
            is_lone = len(met) == 1 and "lone-ball-splits" not in MISTAKES
            balls += met if is_lone else split(cell, met, n)
        if "room-for-too-few" in MISTAKES:
            balls = balls[:count]
    print(sum(ball[2] for ball in balls))


main()
