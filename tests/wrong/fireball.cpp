// A fireball solution that makes the mistakes that its argument names, as in a+b.
// Where it can, it spells them differently from fireball.py.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

static std::string mistakes;
static bool makes(const std::string &name) {
    return mistakes.find("+" + name + "+") != std::string::npos;
}

struct Ball {
    int row, column, mass, speed, direction;
};
using Balls = std::vector<Ball>;

static const int DOWN[8] = {-1, -1, 0, 1, 1, 1, 0, -1}, RIGHT[8] = {0, 1, 1, 1, 0, -1, -1, -1};
static int n;

static int wrap(int place) {
    static const bool negative = makes("negative-wrap"), absolute = makes("wrap-by-absolute-value"),
                      none = makes("no-wrap");
    if (negative) return (place + n) % n;
    if (absolute) return std::abs(place) % n;
    return none ? place : (place % n + n) % n;
}

static Ball moved(Ball ball, int distance) {
    ball.row = wrap(ball.row + DOWN[ball.direction] * distance);
    ball.column = wrap(ball.column + RIGHT[ball.direction] * distance);
    return ball;
}

static Balls split(const Balls &met) {
    static const bool by_sum = makes("parity-of-sum"), by_two = makes("first-two-directions"),
                      by_equal = makes("directions-must-be-equal"),
                      even_only = makes("all-odd-taken-as-mixed"),
                      each = makes("mass-divided-before-adding"), keeps = makes("massless-balls-kept"),
                      by_five = makes("speed-divided-by-five"), up = makes("speed-rounded-up"),
                      moves = makes("moved-at-split");
    const int count = met.size();
    int mass = 0, speed = 0, odd = 0, equal = 0;
    for (const Ball &ball : met) {
        mass += each ? ball.mass / 5 * 5 : ball.mass;
        speed += ball.speed;
        odd += ball.direction % 2;
        equal += ball.direction == met[0].direction;
    }
    bool alike = odd == 0 || (odd == count && !even_only);
    if (by_sum) alike = odd % 2 == 0;
    if (by_two) alike = met[0].direction % 2 == met[1].direction % 2;
    if (by_equal) alike = equal == count;
    speed = (speed + (up ? count - 1 : 0)) / (by_five ? 5 : count);
    Balls pieces;
    for (int direction = !alike; direction < 8 && (mass >= 5 || keeps); direction += 2) {
        const Ball piece{met[0].row, met[0].column, mass / 5, speed, direction};
        pieces.push_back(moves ? moved(piece, 1) : piece);
    }
    return pieces;
}

static Balls step(const Balls &balls) {
    static const bool drops = makes("no-wrap"), lone_splits = makes("lone-ball-splits"),
                      from_one = makes("row-zero"), cramped = makes("room-for-too-few");
    std::vector<std::vector<Balls>> grid(n, std::vector<Balls>(n));
    for (Ball ball : balls) {
        ball = moved(ball, ball.speed);
        const bool is_outside = std::min(ball.row, ball.column) < 0 || std::max(ball.row, ball.column) >= n;
        if (!(drops && is_outside)) grid[ball.row][ball.column].push_back(ball);
    }
    Balls after(cramped ? n * n : 4 * n * n);
    size_t count = 0;
    for (int row = from_one; row < n; row++)
        for (int column = from_one; column < n; column++) {
            const Balls &met = grid[row][column];
            if (met.empty()) continue;
            for (const Ball &ball : met.size() > 1 || lone_splits ? split(met) : met) after.at(count++) = ball;
        }
    after.resize(count);
    return after;
}

// Moves the balls in grid order, and merges each at once with whatever is where it lands.
static Balls step_merging_on_arrival(const Balls &balls) {
    std::vector<Balls> waiting(n * n), arrived(n * n);
    for (const Ball &ball : balls) waiting[ball.row * n + ball.column].push_back(ball);
    for (Balls &leaving : waiting)
        while (!leaving.empty()) {
            const Ball ball = moved(leaving.back(), leaving.back().speed);
            leaving.pop_back();
            const int cell = ball.row * n + ball.column;
            Balls &here = arrived[cell];
            here.push_back(ball);
            here.insert(here.end(), waiting[cell].begin(), waiting[cell].end());
            waiting[cell].clear();
            if (here.size() > 1) here = split(here);
        }
    Balls after;
    for (const Balls &here : arrived) after.insert(after.end(), here.begin(), here.end());
    return after;
}

int main(int given, char **arguments) {
    if (given > 1) mistakes = std::string("+") + arguments[1] + "+";
    int count, steps;
    if (std::scanf("%d %d %d", &n, &count, &steps) != 3) return 1;
    Balls balls(count);
    for (Ball &ball : balls) {
        if (std::scanf("%d %d %d %d %d", &ball.row, &ball.column, &ball.mass, &ball.speed, &ball.direction) != 5)
            return 1;
        if (!makes("row-zero")) ball.row--, ball.column--;
        if (makes("speed-reduced-on-input")) ball.speed %= n;
        if (makes("rows-and-columns-swapped")) std::swap(ball.row, ball.column);
    }
    if (makes("at-most-100-steps")) steps = std::min(steps, 100);
    for (int done = makes("one-step-short"); done < steps; done++)
        balls = makes("merged-mid-move") ? step_merging_on_arrival(balls) : step(balls);
    long long total = 0;
    for (const Ball &ball : balls) total += ball.mass;
    std::printf("%lld\n", total);
}
