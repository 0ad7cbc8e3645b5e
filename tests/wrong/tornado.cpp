// A tornado solution that makes the mistakes that its argument names, as in a+b.
// Where it can, it spells them differently from tornado.py.

#include <cmath>
#include <cstdio>
#include <string>

static std::string mistakes;
static bool makes(const std::string &name) {
    return mistakes.find("+" + name + "+") != std::string::npos;
}

// For west, south, east and north: the nine shares, and then the remainder.
static const int DOWN[4][10] = {{-1, 1, -1, 1, -2, 2, -1, 1, 0, 0},
                                {-1, -1, 0, 0, 0, 0, 1, 1, 2, 1},
                                {-1, 1, -1, 1, -2, 2, -1, 1, 0, 0},
                                {1, 1, 0, 0, 0, 0, -1, -1, -2, -1}};
static const int RIGHT[4][10] = {{1, 1, 0, 0, 0, 0, -1, -1, -2, -1},
                                 {-1, 1, -1, 1, -2, 2, -1, 1, 0, 0},
                                 {-1, -1, 0, 0, 0, 0, 1, 1, 2, 1},
                                 {-1, 1, -1, 1, -2, 2, -1, 1, 0, 0}};
static int percent[9] = {1, 1, 7, 7, 2, 2, 10, 10, 5};
static int n, grid[499][499];
static long long outside;

static void scatter(int row, int column, int from_row, int from_column, int heading) {
    static const bool not_turned = makes("pattern-not-turned"), one_wrong = makes("one-offset-wrong"),
                      of_left = makes("shares-of-what-is-left"),
                      nearest = makes("shares-rounded-to-nearest"), up = makes("shares-rounded-up"),
                      is_55 = makes("remainder-is-55-percent"),
                      after_45 = makes("remainder-after-45-percent"),
                      overwrites = makes("sand-overwritten"), far_lost = makes("far-spill-lost"),
                      remainder_lost = makes("remainder-outside-lost"),
                      wraps = makes("negative-index-wraps");
    const int sand = grid[from_row][from_column];
    if (sand == 0) return;
    grid[from_row][from_column] = 0;
    int left = sand;
    for (int i = 0; i < 10; i++) {
        const bool is_remainder = i == 9;
        const int table = not_turned && !is_remainder ? 0 : heading;
        int r = row + DOWN[table][i], c = column + RIGHT[table][i];
        if (one_wrong && heading == 1 && i == 8) r--;
        int share = is_55 ? sand * 55 / 100 : after_45 ? sand - sand * 45 / 100 : left;
        if (!is_remainder) {
            share = (of_left ? left : sand) * percent[i] / 100;
            if (nearest) share = (int)std::lround(sand * (percent[i] / 100.0));
            if (up && sand >= 20) share = (sand * percent[i] + 99) / 100;
        }
        left -= share;
        if (wraps && r < 0) r += n;
        if (wraps && c < 0) c += n;
        if (r >= 0 && r < n && c >= 0 && c < n) {
            grid[r][c] = share + (overwrites && !is_remainder ? 0 : grid[r][c]);
        } else {
            const bool is_far = r < -1 || r > n || c < -1 || c > n;
            if (!(far_lost && is_far) && !(remainder_lost && is_remainder)) outside += share;
        }
    }
}

static void walk() {
    const bool mirrored = makes("spiral-mirrored"), no_last_leg = makes("last-leg-missing"),
               no_last_cell = makes("last-cell-missing"), behind = makes("scatters-the-cell-left");
    int row = n / 2, column = n / 2;
    for (int leg = 0;; leg++) {
        const int heading = mirrored ? (4 - leg % 4) % 4 : leg % 4;
        for (int moved = 0; moved <= leg / 2; moved++) {
            const int old_row = row, old_column = column;
            row += DOWN[heading][9];
            column += RIGHT[heading][9];
            const bool is_last = row == 0 && column == 0;
            if (is_last && no_last_cell) return;
            scatter(row, column, behind ? old_row : row, behind ? old_column : column, heading);
            if (is_last || (no_last_leg && row == 0 && column == n - 1)) return;
        }
    }
}

int main(int count, char **arguments) {
    if (count > 1) mistakes = std::string("+") + arguments[1] + "+";
    if (makes("two-and-seven-exchanged")) percent[2] = percent[3] = 2, percent[4] = percent[5] = 7;
    if (std::scanf("%d", &n) != 1) return 1;
    for (int cell = 0; cell < n * n; cell++)
        if (std::scanf("%d", &grid[cell / n][cell % n]) != 1) return 1;
    if (makes("room-for-99-rows") && n > 99) n = 99;
    walk();
    std::printf("%lld\n", outside);
}
