"""A right tornado solution, for tests to put mistakes into."""

# West, south, east, north.
MOVES = [(0, -1), (1, 0), (0, 1), (-1, 0)]
PERCENTS = [1, 1, 7, 7, 2, 2, 10, 10, 5]
ROWS = [
    [-1, 1, -1, 1, -2, 2, -1, 1, 0],
    [-1, -1, 0, 0, 0, 0, 1, 1, 2],
    [1, -1, 1, -1, 2, -2, 1, -1, 0],
    [1, 1, 0, 0, 0, 0, -1, -1, -2],
]
COLUMNS = [
    [1, 1, 0, 0, 0, 0, -1, -1, -2],
    [-1, 1, -1, 1, -2, 2, -1, 1, 0],
    [-1, -1, 0, 0, 0, 0, 1, 1, 2],
    [1, -1, 1, -1, 2, -2, 1, -1, 0],
]

n = int(input())
grid = [list(map(int, input().split())) for _ in range(n)]


def inside(row: int, column: int) -> bool:
    return 0 <= row < n and 0 <= column < n


def scatter(row: int, column: int, heading: int) -> int:
    sand = left = grid[row][column]
    grid[row][column] = 0
    spilled = 0
    for i in range(9):
        r = row + ROWS[heading][i]
        c = column + COLUMNS[heading][i]
        share = sand * PERCENTS[i] // 100
        left -= share
        if inside(r, c):
            grid[r][c] += share
        else:
            spilled += share
    ahead_row = row + MOVES[heading][0]
    ahead_column = column + MOVES[heading][1]
    if inside(ahead_row, ahead_column):
        grid[ahead_row][ahead_column] += left
    else:
        spilled += left
    return spilled


def walk() -> int:
    row = column = n // 2
    answer = 0
    for leg in range(2 * n - 1):
        heading = leg % 4
        for _ in range(min(leg // 2 + 1, n - 1)):
            row += MOVES[heading][0]
            column += MOVES[heading][1]
            answer += scatter(row, column, heading)
    return answer


print(walk())
