// A right fireball solution, for tests to put mistakes into.

#include <cstdio>
#include <vector>
using namespace std;

struct Ball {
    int r, c, m, s, d;
};
const int dr[8] = {-1, -1, 0, 1, 1, 1, 0, -1}, dc[8] = {0, 1, 1, 1, 0, -1, -1, -1};
int n, count, steps;
vector<Ball> balls;
vector<Ball> grid[51][51];

int wrap(int x) { return (x % n + n) % n; }

void fly(Ball &b) {
    b.r = wrap(b.r + dr[b.d] * b.s);
    b.c = wrap(b.c + dc[b.d] * b.s);
}

void step() {
    for (Ball &b : balls) {
        fly(b);
        grid[b.r][b.c].push_back(b);
    }
    vector<Ball> after;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            vector<Ball> met;
            met.swap(grid[r][c]);
            int size = met.size();
            if (size == 1) after.push_back(met[0]);
            if (size < 2) continue;
            int mass = 0, speed = 0;
            int odd = 0;
            for (Ball &b : met) mass += b.m, speed += b.s, odd += b.d % 2;
            if (mass / 5 == 0) continue;
            bool alike = odd == 0 || odd == size;
            for (int d = !alike; d < 8; d += 2) after.push_back({r, c, mass / 5, speed / size, d});
        }
    balls = after;
}

int main() {
    scanf("%d %d %d", &n, &count, &steps);
    balls.resize(count);
    for (Ball &b : balls) {
        scanf("%d %d %d %d %d", &b.r, &b.c, &b.m, &b.s, &b.d);
        b.r--, b.c--;
    }
    for (int k = 0; k < steps; k++) step();
    int total = 0;
    for (Ball &b : balls) total += b.m;
    printf("%d\n", total);
}
