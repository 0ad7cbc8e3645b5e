#include <iostream>
#include <utility>
#include <vector>

struct Share {
  int ahead, aside, percent;
};

static const Share SHARES[] = {{2, 0, 5},  {1, 1, 10}, {1, -1, 10}, {0, 1, 7},  {0, -1, 7},
                               {0, 2, 2},  {0, -2, 2}, {-1, 1, 1},  {-1, -1, 1}};

int main() {
  std::ios::sync_with_stdio(false);
  int size;
  std::cin >> size;
  std::vector<long long> sand(size * size);
  for (long long &cell : sand) std::cin >> cell;

  long long outside = 0;
  int row = size / 2, column = size / 2, down = 0, right = -1;
  auto land = [&](int ahead, int aside, long long grains) {
    const int r = row + ahead * down + aside * right, c = column + ahead * right - aside * down;
    (r >= 0 && r < size && c >= 0 && c < size ? sand[r * size + c] : outside) += grains;
  };
  for (int leg = 0; row + column > 0; leg++) {
    for (int move = 0; move <= leg / 2 && row + column > 0; move++) {
      row += down, column += right;
      const long long scattered = std::exchange(sand[row * size + column], 0);
      long long remainder = scattered;
      for (const Share &share : SHARES) {
        land(share.ahead, share.aside, scattered * share.percent / 100);
        remainder -= scattered * share.percent / 100;
      }
      land(1, 0, remainder);
    }
    right = std::exchange(down, -right);
  }
  std::cout << outside << '\n';
}
