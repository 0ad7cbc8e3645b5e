"""A tornado solution that makes the mistakes that its argument names, as in a+b."""

import math
import sys

MISTAKES = set(sys.argv[1].split("+")) if len(sys.argv) > 1 else set()

# Going west: rows down, columns right, and the fraction that lands there.
WEST = [
    (-2, 0, 0.02),
    (-1, -1, 0.10),
    (-1, 0, 0.07),
    (-1, 1, 0.01),
    (0, -2, 0.05),
    (1, -1, 0.10),
    (1, 0, 0.07),
    (1, 1, 0.01),
    (2, 0, 0.02),
]


def pattern(down: int, right: int) -> list[tuple[int, int, float]]:
    """The shares for a move by (down, right)."""
    if "pattern-not-turned" in MISTAKES and right == 1:
        return WEST
    shares = WEST
    if "two-and-seven-exchanged" in MISTAKES:
        shares = [(r, c, {0.02: 0.07, 0.07: 0.02}.get(f, f)) for r, c, f in WEST]
    if "one-offset-wrong" in MISTAKES and down == -1:
        shares = [*WEST[:-1], (1, 0, 0.02)]
    return [(-c * down + r * right, -c * right + r * down, f) for r, c, f in shares]


def walk(n: int) -> list[tuple[int, int]]:
    """The heading of each move."""
    turn = -1 if "spiral-mirrored" in MISTAKES else 1
    headings = [(0, -1), (turn, 0), (0, 1), (-turn, 0)]
    moves = [headings[leg % 4] for leg in range(2 * n - 2) for _ in range(leg // 2 + 1)]
    if "last-leg-missing" not in MISTAKES:
        moves += [headings[0]] * (n - 1)
    return moves[:-1] if "last-cell-missing" in MISTAKES else moves


def share_of(sand: int, left: int, fraction: float) -> int:
    if "shares-of-what-is-left" in MISTAKES:
        return int(left * fraction)
    if "shares-rounded-to-nearest" in MISTAKES:
        return round(sand * fraction)
    if "shares-rounded-up" in MISTAKES and sand >= 20:
        return math.ceil(sand * fraction)
    return int(sand * fraction)


def solve(grid: list[list[int]]) -> int:
    n = len(grid)
    row = column = n // 2
    outside = 0

    def drop(r: int, c: int, amount: int) -> int:
        """Puts sand down, and returns how much of it counts as outside."""
        lowest = -n if "negative-index-wraps" in MISTAKES else 0
        if lowest <= r < n and lowest <= c < n:
            grid[r][c] = amount + (0 if "sand-overwritten" in MISTAKES else grid[r][c])
            return 0
        is_far = not (-1 <= r <= n and -1 <= c <= n)
        return 0 if is_far and "far-spill-lost" in MISTAKES else amount

    for down, right in walk(n):
        r, c = row, column
        row, column = row + down, column + right
        if "scatters-the-cell-left" not in MISTAKES:
            r, c = row, column
        sand = left = grid[r][c]
        grid[r][c] = 0
        for share_down, share_right, fraction in pattern(down, right):
            share = share_of(sand, left, fraction)
            left -= share
            outside += drop(r + share_down, c + share_right, share)
        if "remainder-is-55-percent" in MISTAKES:
            left = int(sand * 0.55)
        if "remainder-after-45-percent" in MISTAKES:
            left = sand - sand * 45 // 100
        spilled = drop(r + down, c + right, left)
        if "remainder-outside-lost" not in MISTAKES:
            outside += spilled
    return outside


def main() -> None:
    n = int(input())
    grid = [list(map(int, input().split())) for _ in range(n)]
    if "room-for-99-rows" in MISTAKES:
        grid = [row[:99] for row in grid[:99]]
    print(solve(grid))


main()
