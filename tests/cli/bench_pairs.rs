//! `bench --vs`, and kernels of one's own.

use crate::sandbox::{Row, SHARK, Sandbox};

const QUICK: &str = "--time 0.001 --out out";

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

#[test]
fn a_row_is_paired_with_a_kernel_and_the_verdict_comes_last() {
    let sandbox = Sandbox::new();
    // The reference kernel is over ten times slower, so no noise can change the verdict.
    let bench = format!("bench tornado -n 9,21 --kernel reference --vs simd {QUICK}");
    let printed =
        sandbox.shark(&bench).exits(0).prints("2 rows against simd: 0 faster, 2 slower").stdout;
    let last = printed.lines().last().unwrap();
    assert!(last.starts_with("reference is ") && last.contains(" slower than simd ("), "{last}");
    for row in sandbox.rows("out/bench.csv") {
        assert_eq!([&row["stage"], &row["threads"], &row["vs"]], ["solve", "1", "simd"]);
        assert!(["ratio_low", "ratio", "ratio_high"].map(|name| number(&row, name)).is_sorted());
    }
    sandbox.shark(&format!("{bench} --threshold 10")).exits(1).prints("2 past --threshold");
}

#[test]
fn another_shark_is_paired_and_another_program_is_refused() {
    let sandbox = Sandbox::new();
    let bench =
        format!("bench fireball -n 5 -k 9 --stage parse,solve --kernel scalar {QUICK} --vs");
    sandbox.shark(&format!("{bench} '{SHARK}'")).exits(0).prints("2 rows against");
    assert!(sandbox.rows("out/bench.csv").iter().all(|row| number(row, "ratio") > 0.0));
    sandbox.shark(&format!("{bench} simdd")).exits(2).says("simdd is not a kernel's name");
    #[cfg(unix)]
    sandbox.shark(&format!("{bench} true")).exits(2).says("not a shark that can be paired");
}

#[cfg(target_os = "linux")]
mod own_kernels {
    use super::*;
    use crate::sandbox::{TORNADO, columns};

    const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/kernels");

    #[test]
    #[ignore = "needs g++ and rustc"]
    fn the_example_kernels_are_right_on_every_thread_and_hold_to_a_baseline() {
        let sandbox = Sandbox::new();
        let kernels = format!("--kernel '{EXAMPLES}/tornado.cpp,{EXAMPLES}/fireball.rs'");
        let bench = format!("bench --inputs data {kernels} -j 1,2 {QUICK}");
        for puzzle in ["tornado", "fireball"] {
            sandbox
                .shark(&format!(
                    "gen {puzzle} -n 9 --max-value 1000000000 --count 8 -o data/{puzzle}"
                ))
                .exits(0);
        }
        sandbox.shark(&format!("{bench} --vs scalar")).exits(0);
        assert_eq!(
            columns(&sandbox.rows("out/bench.csv"), "kernel threads status vs"),
            [
                "tornado.cpp 1 ok scalar",
                "tornado.cpp 2 ok scalar",
                "fireball.rs 1 ok scalar",
                "fireball.rs 2 ok scalar"
            ]
        );
        sandbox.shark(&format!("{bench} --baseline out --threshold 1e9")).exits(0).prints("4 rows");
    }

    #[test]
    #[ignore = "needs g++, and Valgrind or the CPU's counters"]
    fn a_kernel_of_ones_own_is_counted_and_profiled() {
        let sandbox = Sandbox::new();
        let bench = format!("bench tornado -n 21 -j 1 --kernel '{EXAMPLES}/tornado.cpp'");
        sandbox.shark(&format!("{bench} --counters {QUICK}")).exits(0);
        let for_a_cell = number(&sandbox.rows("out/bench.csv")[0], "instructions") / 441.0;
        assert!((20.0..400.0).contains(&for_a_cell), "{for_a_cell}");
        sandbox.shark(&format!("{bench} --profile 0.01")).exits(0).prints("tornado.cpp");
    }

    #[test]
    #[ignore = "needs gcc"]
    fn a_wrong_crashing_or_hanging_kernel_gets_a_verdict_and_the_others_their_times() {
        let sandbox = Sandbox::new();
        sandbox.write("a.in", TORNADO);
        let kernels = [
            ("wrong.c", "return 11;", "WA"),
            ("crashes.c", "return *(volatile int *)8;", "RE"),
            ("aborts.c", "fputs(\"no sand\\n\", stderr); abort();", "RE"),
            ("exits.c", "exit(0);", "RE"),
            ("prints.c", "puts(\"7\"); printf(\"8\"); fflush(stdout); return 10;", "ok"),
        ];
        let write = |name: &str, body: &str| {
            let start = "#include <stdint.h>\n#include <stdio.h>\n#include <stdlib.h>\n";
            let function = "uint64_t solve_tornado(uint32_t n, const uint32_t *cells)";
            sandbox.write(name, format!("{start}{function} {{ {body} }}\n"));
        };
        kernels.iter().for_each(|(name, body, _)| write(name, body));
        let names = kernels.map(|(name, ..)| name).join(",");
        let bench = format!("bench --inputs a.in -j 1 {QUICK} --kernel");
        let run = sandbox.shark(&format!("{bench} {names}")).exits(1);
        run.prints("expected 10, got 11").prints("SIGABRT").prints("no sand");
        let statuses = kernels.map(|(.., status)| status);
        assert_eq!(columns(&sandbox.rows("out/bench.csv"), "status"), statuses);

        write("hangs.c", "for (volatile int ever = 1; ever;) {} return 0;");
        sandbox.shark(&format!("{bench} hangs.c --time-limit 0.2")).exits(1).prints("TLE");
        sandbox.shark(&format!("{bench} simd --vs wrong.c")).exits(1).prints("WA: solve wrong.c");
        sandbox.write("program.c", "int main(void) { return 0; }\n");
        sandbox.shark(&format!("{bench} program.c")).exits(2).says("defines no solve_tornado");
    }
}
