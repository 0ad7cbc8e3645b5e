// A right tornado solution, for tests to put mistakes into.

#include <iostream>
using namespace std;

// West, south, east, north.
const int dr[4] = {0, 1, 0, -1}, dc[4] = {-1, 0, 1, 0};
// Cells ahead, cells to the side, and percentage.
const int shares[9][3] = {{-1, 1, 1}, {-1, -1, 1}, {0, 1, 7},   {0, -1, 7}, {0, 2, 2},
                          {0, -2, 2}, {1, 1, 10},  {1, -1, 10}, {2, 0, 5}};
int n;
int grid[500][500];
long long answer;

void drop(int r, int c, int amount) {
    if (r < 0 || r >= n || c < 0 || c >= n) answer += amount;
    else grid[r][c] += amount;
}

void scatter(int r, int c, int d) {
    int sand = grid[r][c];
    int left = sand;
    grid[r][c] = 0;
    int side = (d + 1) % 4;
    for (auto &s : shares) {
        int share = sand * s[2] / 100;
        left -= share;
        drop(r + s[0] * dr[d] + s[1] * dr[side], c + s[0] * dc[d] + s[1] * dc[side], share);
    }
    drop(r + dr[d], c + dc[d], left);
}

int main() {
    cin >> n;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) cin >> grid[r][c];
    int r = n / 2, c = n / 2;
    for (int leg = 0; r > 0 || c > 0; leg++)
        for (int moved = 0; moved <= leg / 2 && (r > 0 || c > 0); moved++) {
            r += dr[leg % 4];
            c += dc[leg % 4];
            scatter(r, c, leg % 4);
        }
    cout << answer << "\n";
}
