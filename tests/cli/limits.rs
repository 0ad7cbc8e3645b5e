//! What a program is charged for, with programs in C and C++ that use a known amount.

use std::process::Command;

use crate::sandbox::{Finished, SHARK, Sandbox, TORNADO, columns};
use crate::sources::judge;

const HEADERS: &str = "#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
";

/// Right, but it takes 2.5 billion small steps over a full grid at speed 999.
const ONE_CELL_AT_A_TIME: &str = r#"#include <cstdio>
#include <vector>
struct Ball { int row, column, mass, speed, direction; };
const int DOWN[] = {-1, -1, 0, 1, 1, 1, 0, -1}, RIGHT[] = {0, 1, 1, 1, 0, -1, -1, -1};
int main() {
    int n, m, k;
    scanf("%d %d %d", &n, &m, &k);
    std::vector<Ball> balls(m);
    for (Ball& b : balls) scanf("%d %d %d %d %d", &b.row, &b.column, &b.mass, &b.speed, &b.direction);
    while (k--) {
        std::vector<std::vector<Ball>> cells(n * n);
        for (Ball b : balls) {
            for (int moved = 0; moved < b.speed; moved++) {
                b.row = (b.row + DOWN[b.direction] + n) % n;
                b.column = (b.column + RIGHT[b.direction] + n) % n;
            }
            cells[b.row % n * n + b.column % n].push_back(b);
        }
        balls.clear();
        for (auto& cell : cells) {
            int count = cell.size(), mass = 0, speed = 0, odd = 0;
            for (Ball& b : cell) mass += b.mass, speed += b.speed, odd += b.direction % 2;
            if (count == 1) balls.push_back(cell[0]);
            for (int i = 0; count > 1 && mass >= 5 && i < 4; i++)
                balls.push_back({cell[0].row, cell[0].column, mass / 5, speed / count, 2 * i + (odd % count != 0)});
        }
    }
    long long total = 0;
    for (Ball& b : balls) total += b.mass;
    printf("%lld\n", total);
}"#;

#[test]
#[ignore = "needs g++"]
fn the_official_limit_catches_a_program_that_moves_balls_one_cell_at_a_time() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.cpp", ONE_CELL_AT_A_TIME);
    sandbox.shark("gen fireball -n 5 -m 12 -k 9 --count 3 --out small").exits(0);
    let fastest = concat!(env!("CARGO_MANIFEST_DIR"), "/datasets/fireball/fireball-fastest-001.in");
    sandbox
        .shark(&format!("judge small '{fastest}' --official -- mine.cpp"))
        .exits(1)
        .prints("3 AC, 1 TLE")
        .prints("still running after 1.00 s")
        .prints("where it was stopped; the official limit is 1 s");
}

#[test]
#[ignore = "needs gcc"]
fn threads_start_under_a_memory_limit_that_is_larger_than_the_machine() {
    let main = r#"void* work(void* unused) { puts("10"); return 0; }
        int main(void) { pthread_t thread; return pthread_create(&thread, 0, work, 0) || pthread_join(thread, 0); }"#;
    for limit in [32_768, 4_000_000] {
        judge("mine.c", [HEADERS, main].concat(), &format!("--memory-limit {limit}")).exits(0);
    }
}

#[test]
#[ignore = "needs gcc"]
fn pages_that_forks_share_count_once_and_their_own_pages_add_up() {
    let with = |in_each_child: &str| {
        format!(
            "{HEADERS} enum {{ HELD = 30 << 20 }}; char* volatile held;
            int main(void) {{
                memset(held = malloc(HELD), 1, HELD);
                for (int i = 0; i < 4; i++) if (!fork()) {{ {in_each_child}; return 0; }}
                while (wait(0) > 0) {{}}
                puts(\"10\");
            }}"
        )
    };
    judge("mine.c", with("usleep(200000)"), "--memory-limit 50").exits(0);
    judge("mine.c", with("memset(held, 2, HELD); pause()"), "--memory-limit 100").prints("1 MLE");
}

#[test]
#[ignore = "needs gcc and taskset"]
fn waiting_for_a_core_is_not_the_programs_time() {
    let sandbox = Sandbox::new();
    (1..=12).for_each(|case| sandbox.write(format!("cases/{case}.in"), TORNADO));
    let main = r#"int main(void) { while (clock() < CLOCKS_PER_SEC / 7) {} puts("10"); }"#;
    sandbox.write("mine.c", [HEADERS, main].concat());
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let allowed = status.split("Cpus_allowed_list:").nth(1).unwrap().trim_start();
    let one_core: String = allowed.chars().take_while(char::is_ascii_digit).collect();

    let mut command = Command::new("taskset");
    command.args(["-c", &one_core, SHARK]).current_dir(sandbox.path("."));
    command.args("judge cases -j 12 --time-limit 0.7 --out out -- mine.c".split(' '));
    Finished::from(command.output().unwrap()).exits(0);
    let walls = columns(&sandbox.rows("out/verdicts.csv"), "wall_ns");
    assert!(walls.iter().any(|wall| wall.parse::<u64>().unwrap() > 700_000_000), "{walls:?}");
}
