#include <iostream>
#include <vector>

struct Ball {
  int row, column, mass, speed, direction;
};

struct Landing {
  int count = 0, odd = 0, mass = 0, speed = 0, direction = 0;
};

static const int DOWN[] = {-1, -1, 0, 1, 1, 1, 0, -1}, RIGHT[] = {0, 1, 1, 1, 0, -1, -1, -1};

int main() {
  int size, count, steps;
  std::cin >> size >> count >> steps;
  std::vector<Ball> balls(count);
  for (Ball &ball : balls) {
    std::cin >> ball.row >> ball.column >> ball.mass >> ball.speed >> ball.direction;
    ball.row--, ball.column--;
  }

  auto wrap = [&](int coordinate) { return (coordinate % size + size) % size; };
  while (steps-- > 0) {
    std::vector<Landing> cells(size * size);
    for (const Ball &ball : balls) {
      const int row = wrap(ball.row + DOWN[ball.direction] * ball.speed);
      Landing &cell = cells[row * size + wrap(ball.column + RIGHT[ball.direction] * ball.speed)];
      cell.count++, cell.odd += ball.direction % 2, cell.direction = ball.direction;
      cell.mass += ball.mass, cell.speed += ball.speed;
    }
    balls.clear();
    for (int index = 0; index < size * size; index++) {
      const Landing &cell = cells[index];
      const int row = index / size, column = index % size;
      if (cell.count == 1) balls.push_back({row, column, cell.mass, cell.speed, cell.direction});
      if (cell.count < 2 || cell.mass < 5) continue;
      const bool is_mixed = cell.odd > 0 && cell.odd < cell.count;
      for (int direction = is_mixed; direction < 8; direction += 2) {
        balls.push_back({row, column, cell.mass / 5, cell.speed / cell.count, direction});
      }
    }
  }

  long long total = 0;
  for (const Ball &ball : balls) total += ball.mass;
  std::cout << total << '\n';
}
