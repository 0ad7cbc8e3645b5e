"""A right fireball solution, for tests to put mistakes into."""

DOWN = [-1, -1, 0, 1, 1, 1, 0, -1]
RIGHT = [0, 1, 1, 1, 0, -1, -1, -1]

n, count, steps = map(int, input().split())
balls = []
for _ in range(count):
    r, c, m, s, d = map(int, input().split())
    balls.append((r - 1, c - 1, m, s, d))

for _ in range(steps):
    cells: dict[tuple[int, int], list[tuple[int, int, int]]] = {}
    for r, c, m, s, d in balls:
        cell = ((r + DOWN[d] * s) % n, (c + RIGHT[d] * s) % n)
        cells.setdefault(cell, []).append((m, s, d))
    after = []
    for (r, c), met in cells.items():
        if len(met) == 1:
            after.append((r, c, *met[0]))
            continue
        mass = speed = odd = 0
        for m, s, d in met:
            mass += m
            speed += s
            odd += d % 2
        first = 0 if odd in (0, len(met)) else 1
        if mass // 5 > 0:
            for d in range(first, 8, 2):
                after.append((r, c, mass // 5, speed // len(met), d))
    balls = after

print(sum(ball[2] for ball in balls))
