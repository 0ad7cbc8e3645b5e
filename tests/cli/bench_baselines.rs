//! Which rows `bench --baseline` compares. No test here depends on how fast the machine is.

use crate::sandbox::{Sandbox, TORNADO, columns};

const SOLVE: &str = "bench tornado --stage solve --kernel simd -j 1 --time 0.001";
/// A threshold that no slowdown reaches.
const LENIENT: &str = "--threshold 1e9";

fn with_released_baseline() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("old/bench.csv", include_str!("stored/first-release/baseline/bench.csv"));
    sandbox.write("old/run.json", include_str!("stored/first-release/baseline/run.json"));
    sandbox
}

#[test]
fn a_released_baseline_is_of_the_puzzles_that_its_command_names() {
    let sandbox = with_released_baseline();
    let bench = format!("bench tornado -n 9 -j 1 --time 0.001 --baseline old {LENIENT}");
    sandbox.shark(&format!("{bench} --seed 3 --max-value 500")).exits(0).prints("among the 6 rows");
    sandbox.shark(&bench).exits(2).says("seed 3, not 0").says("max_value 500, not 1000");
}

#[test]
fn a_released_baseline_without_its_command_is_of_the_default_puzzles() {
    let sandbox = with_released_baseline();
    std::fs::remove_file(sandbox.path("old/run.json")).unwrap();
    let bench = format!("{SOLVE} -n 9 --baseline old {LENIENT}");
    sandbox.shark(&bench).exits(0).prints("among the 1 row").says("assuming --seed 0");
    sandbox.shark(&format!("{bench} --seed 3")).exits(2).says("seed 0, not 3");
}

#[test]
fn rows_of_other_puzzles_are_not_compared() {
    let sandbox = Sandbox::new();
    sandbox.shark(&format!("{SOLVE} -n 5 --out old")).exits(0);
    let against_old =
        |flags: &str| sandbox.shark(&format!("{SOLVE} {flags} --baseline old {LENIENT}"));
    against_old("-n 5,7").exits(0).prints("among the 1 row").says("1 row could not be compared");
    for (flags, difference) in [
        ("-n 7", "n 5, not 7"),
        ("-n 5 --seed 1", "seed 0, not 1"),
        ("-n 5 --max-value 9", "max_value 1000, not 9"),
        ("-n 5 --shape sparse", "shape uniform, not sparse"),
        ("-n 5 --batch 3", "batch 32, not 3"),
    ] {
        against_old(flags).exits(2).says("no row can be compared").says(difference);
    }
}

#[test]
fn files_that_have_changed_are_not_compared() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/a.in", TORNADO);
    sandbox.shark(&format!("{SOLVE} --inputs mine --out old")).exits(0);
    let again = format!("{SOLVE} --inputs mine --baseline old {LENIENT}");
    sandbox.shark(&again).exits(0).prints("among the 1 row");
    sandbox.write("mine/a.in", TORNADO.replace("10", "99"));
    sandbox.shark(&again).exits(2).says("checksum");
}

#[test]
fn back_ends_must_match_only_where_a_side_has_several() {
    let sandbox = Sandbox::new();
    sandbox.shark(&format!("{SOLVE} -n 5 --simd portable --out old")).exits(0);
    let portable = sandbox.read("old/bench.csv");
    let other = portable.replace(",portable,", ",other,");
    let again = format!("{SOLVE} -n 5 --simd portable --baseline old {LENIENT}");

    sandbox.write("old/bench.csv", &other);
    sandbox.shark(&again).exits(0).prints("among the 1 row").says("another CPU or back end");

    let third = other.lines().nth(1).unwrap().replace(",other,", ",third,");
    sandbox.write("old/bench.csv", format!("{other}{third}\n"));
    sandbox.shark(&again).exits(2).says("simd other, not portable");
}

#[test]
fn a_wide_spread_in_the_baseline_excuses_no_slowdown() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "old.csv",
        "puzzle,shape,n,m,k,stage,kernel,threads,samples,min_ns,median_ns,mean_ns,stddev_ns,status,batch\n\
         tornado,uniform,99,,,solve,simd,1,3,1,900000000,900000000,900000000,ok,32\n",
    );
    sandbox
        .shark(&format!("{SOLVE} -n 99 --baseline old.csv --out new"))
        .exits(1)
        .prints("1 regression among")
        .says("few and scattered samples");
    assert_eq!(columns(&sandbox.rows("new/bench.csv"), "regression"), ["true"]);
}

#[test]
fn every_stage_of_generated_and_own_puzzles_can_be_measured_again() {
    let sandbox = Sandbox::new();
    sandbox.shark("gen tornado -n 21 --count 3 --out mine").exits(0);
    for puzzles in ["fireball -n 9..12 -k 9 --shape wrap --seed 5", "--inputs mine"] {
        let bench = format!("bench {puzzles} --kernel simd -j 2 --time 0.001 --out out");
        sandbox.shark(&bench).exits(0);
        let mut impossible = String::new();
        for (index, line) in sandbox.read("out/bench.csv").lines().enumerate() {
            let mut fields: Vec<&str> = line.split(',').collect();
            fields[9] = if index == 0 { "min_ns" } else { "0.01" };
            impossible += &(fields.join(",") + "\n");
        }
        sandbox.write("out/bench.csv", impossible);
        sandbox.shark(&format!("{bench} --baseline out")).exits(1);
        for row in sandbox.rows("out/bench.failed.csv") {
            assert_eq!([&row["status"], &row["regression"]], ["ok", "true"]);
            // Three samples at first, and at least three in each of three more attempts.
            assert!(row["samples"].parse::<u32>().unwrap() >= 12, "{row:?}");
        }
    }
}

#[test]
fn a_baseline_that_a_spreadsheet_has_saved_still_opens() {
    let sandbox = Sandbox::new();
    let gate = format!("{SOLVE} -n 5 --out out --baseline out {LENIENT}");
    sandbox.shark(&format!("{SOLVE} -n 5 --out out")).exits(0);
    sandbox.shark(&gate).exits(0);
    let saved = sandbox.read("out/bench.csv").replace(",false\n", ",FALSE\r\n");
    sandbox.write("out/bench.csv", format!("\u{feff}{saved}\r\n"));
    sandbox.shark(&gate).exits(0).prints("among the 1 row");
}

#[test]
fn flags_that_have_nothing_to_act_on_draw_warnings() {
    Sandbox::new()
        .shark(&format!("{SOLVE} -n 5 --threshold 5 --time-limit 1"))
        .exits(0)
        .says("--threshold has no effect without --baseline")
        .says("--time-limit has no effect without --against");
}

#[test]
#[ignore = "needs Valgrind, or the CPU's counters"]
fn counted_rows_are_held_to_their_instructions() {
    let sandbox = Sandbox::new();
    let counted = format!("{SOLVE} -n 21 --counters");
    sandbox.shark(&format!("{counted} --out old")).exits(0);
    let text = sandbox.read("old/bench.csv");
    let row = &sandbox.rows("old/bench.csv")[0];
    let gate = format!("{counted} --baseline old --threshold 2");

    // A baseline that took no time at all would fail any comparison of times.
    let fastest = format!(",{},{},", row["samples"], row["min_ns"]);
    sandbox.write("old/bench.csv", text.replacen(&fastest, ",9,1,", 1));
    sandbox.shark(&gate).exits(0).prints("0 regressions").prints("by their instructions");

    let instructions: f64 = row["instructions"].parse().unwrap();
    let with_count = |count: f64| format!(",{},{count:.0},", row["counted_by"]);
    let fewer = text.replace(&with_count(instructions), &with_count(instructions / 1.05));
    sandbox.write("old/bench.csv", fewer);
    sandbox.shark(&gate).exits(1).prints("REGRESSION");
}
