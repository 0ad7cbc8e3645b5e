// A tornado kernel to start from: the statement, on a grid with a margin of two cells.
//
//   shark bench tornado -n 499 --kernel examples/kernels/tornado.cpp --vs scalar
#include <algorithm>
#include <cstdint>
#include <vector>

// Each thread has a copy of the library, so static memory is safe.
static std::vector<uint64_t> grid;

// `cells` holds the sand, row after row.
extern "C" uint64_t solve_tornado(uint32_t n, const uint32_t *cells) {
  const long size = n, width = size + 4;
  grid.assign(width * width, 0);
  uint64_t spilled = 0;
  for (long row = 0; row < size; row++) {
    for (long column = 0; column < size; column++) {
      spilled += grid[(row + 2) * width + column + 2] = cells[row * size + column];
    }
  }

  long at = width * width / 2, ahead = -1, left = width;
  for (long leg = 0; leg <= 2 * size - 2; leg++) {
    for (long moves = std::min(leg / 2 + 1, size - 1); moves > 0; moves--) {
      at += ahead;
      const uint64_t sand = grid[at];
      uint64_t remainder = sand;
      auto send = [&](long offset, uint64_t percent) {
        grid[at + offset] += sand * percent / 100;
        remainder -= sand * percent / 100;
      };
      send(2 * ahead, 5);
      for (const long side : {left, -left}) {
        send(side - ahead, 1);
        send(side, 7);
        send(2 * side, 2);
        send(side + ahead, 10);
      }
      grid[at + ahead] += remainder;
      grid[at] = 0;
    }
    const long behind = -ahead;
    ahead = left;
    left = behind;
  }

  // What is no longer on the grid has spilled.
  for (long row = 2; row < size + 2; row++) {
    for (long column = 2; column < size + 2; column++) spilled -= grid[row * width + column];
  }
  return spilled;
}
