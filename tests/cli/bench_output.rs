//! What `bench` says of its rows.

use serde_json::Value;

use crate::sandbox::{Sandbox, TORNADO, columns, rows};

const KERNELS: &str = "bench tornado -n 5,21 --stage solve -j 1 --time 0.001";

#[test]
fn the_finding_comes_last_and_every_line_fits_80_columns() {
    let sandbox = Sandbox::new();
    let bench = "bench fireball -n 4,9 -k 5 -j 1,2 --kernel scalar,auto --time 0.001";
    sandbox.shark(&format!("{bench} --out old")).exits(0);
    let run = sandbox.shark(&format!("{bench} --baseline old --threshold 1e9")).exits(0);
    let finding = run.stdout.rsplit("\n\n").next().unwrap().replace("\n  ", " ");
    assert!(finding.contains(" as fast as ") && finding.contains("at N = 9"), "{finding}");
    for line in run.stdout.lines() {
        assert!(line.chars().count() <= 80, "{line}");
    }
    run.prints("speed-up").prints("efficiency").prints("ball-steps/s");
}

#[test]
fn a_row_names_the_kernel_that_really_ran() {
    let sandbox = Sandbox::new();
    let run = sandbox
        .shark("bench tornado -n 9 --stage solve --kernel auto,scalar -j 1 --time 0.001 --out out");
    run.exits(0).prints("auto→simd");
    let rows = sandbox.rows("out/bench.csv");
    assert_eq!(columns(&rows, "kernel solved_by"), ["auto simd", "scalar scalar"]);
}

#[test]
fn csv_and_json_hold_the_rows_and_nothing_else() {
    let sandbox = Sandbox::new();
    let csv = sandbox.shark(&format!("{KERNELS} --format csv --out out")).exits(0).stdout;
    assert_eq!(csv, sandbox.read("out/bench.csv"));

    let json = sandbox.shark(&format!("{KERNELS} --format json --seed 4")).exits(0).stdout;
    let lines: Vec<Value> = json.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.len(), rows(&csv).len());
    let last = lines.last().unwrap();
    assert_eq!((&last["n"], &last["m"], &last["seed"]), (&21.into(), &Value::Null, &4.into()));
    assert!(last["median_ns"].as_u64().unwrap() > 0);
}

#[test]
fn markdown_has_a_line_for_each_row_and_keeps_a_path_as_text() {
    let sandbox = Sandbox::new();
    sandbox.write("[a]_b_/a.in", TORNADO);
    let run =
        sandbox.shark("bench --inputs [a]_b_ --stage solve -j 1 --time 0.001 --format markdown");
    let text = run.exits(0).stdout;
    let table: Vec<&str> = text.lines().filter(|line| line.starts_with('|')).collect();
    assert_eq!(table.len(), 2 + 3, "{text}");
    assert!(table[2].starts_with(r"| \[a\]\_b\_, N = 3 | solve | reference |"), "{text}");
    assert!(table.iter().all(|line| line.split('|').count() == table[0].split('|').count()));
}

#[test]
fn each_back_end_gets_the_rows_that_it_affects() {
    let sandbox = Sandbox::new();
    let refusal = sandbox.shark("bench --simd mmx").exits(2).stderr;
    let names = refusal.split("can run ").nth(1).unwrap().lines().next().unwrap();
    let names: Vec<&str> = names.split(", ").collect();
    let flags = "-n 5 --stage solve --kernel scalar,simd -j 1 --time 0.001 --out out";
    sandbox.shark(&format!("bench tornado {flags} --simd {}", names.join(","))).exits(0);
    let mut expected = vec![format!("scalar {}", names[0])];
    expected.extend(names.iter().map(|name| format!("simd {name}")));
    assert_eq!(columns(&sandbox.rows("out/bench.csv"), "kernel simd"), expected);
}

#[test]
fn a_faulty_file_is_named_and_the_others_are_measured() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/a.in", TORNADO.replace('\n', "\r\n"));
    sandbox.write("mine/b.in", "3\n0 0 0\n0 0\n0 0 0\n");
    let run = sandbox.shark("bench --inputs mine --stage parse -j 1 --time 0.001 --out out");
    run.exits(1).says("b.in:3");
    assert_eq!(columns(&sandbox.rows("out/bench.csv"), "status batch"), ["ok 1"]);
}

#[cfg(unix)]
#[test]
fn a_race_on_tiny_puzzles_says_what_a_process_costs_to_start() {
    let sandbox = Sandbox::new();
    let against = format!("--against 'mine=\"{}\" solve'", crate::sandbox::SHARK);
    let flags = "-n 3 --stage end-to-end -j 1 --time 0.001 --out out";
    sandbox.shark(&format!("bench tornado {flags} {against}")).exits(0).prints("Starting mine");
    let rows = sandbox.rows("out/bench.csv");
    assert_eq!(rows[0]["start_ns"], "");
    assert!(rows[1]["start_ns"].parse::<u64>().unwrap() > 0);
}

#[cfg(unix)]
#[test]
fn beside_csv_a_failure_is_explained_on_standard_error() {
    let bench = format!("{KERNELS} --against 'mine=echo -1' --format csv");
    let run = Sandbox::new().shark(&bench).exits(1).says("got \"-1\"");
    assert_eq!(rows(&run.stdout).last().unwrap()["status"], "WA");
}

#[test]
#[ignore = "needs g++"]
fn a_source_file_is_built_and_raced() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", TORNADO);
    sandbox.write("ten.cpp", "#include <cstdio>\nint main() { std::puts(\"10\"); }\n");
    sandbox.write("broken.cpp", "int main( {\n");
    let bench = "bench --inputs a.in --stage end-to-end -j 1 --time 0.001 --out out --against";
    sandbox.shark(&format!("{bench} mine=ten.cpp")).exits(0);
    assert_eq!(columns(&sandbox.rows("out/bench.csv"), "kernel status"), ["auto ok", "mine ok"]);
    sandbox.shark(&format!("{bench} mine=broken.cpp")).exits(2).says("broken.cpp:1");
}

#[test]
#[ignore = "needs Valgrind, or the CPU's counters"]
fn counts_are_for_one_puzzle_without_the_set_up() {
    let sandbox = Sandbox::new();
    let instructions = |flags: &str| -> f64 {
        let bench = "bench tornado --stage solve --kernel scalar -j 1 --time 0.001 --counters";
        let run = sandbox.shark(&format!("{bench} {flags} --out out")).exits(0);
        run.prints("instructions").prints("a cell");
        let row = &sandbox.rows("out/bench.csv")[0];
        assert_eq!(row["cycles"].is_empty(), row["counted_by"] == "valgrind");
        row["instructions"].parse().unwrap()
    };
    let usual = instructions("-n 31 --batch 8");
    // Set-up would count for more in a smaller batch, and for less in a larger puzzle.
    assert!((instructions("-n 31 --batch 2") / usual - 1.0).abs() < 0.1);
    assert!((instructions("-n 63 --batch 8") / usual / 4.13 - 1.0).abs() < 0.2);
}

#[test]
#[ignore = "needs Valgrind, or the CPU's counters"]
fn every_stage_can_be_counted() {
    let sandbox = Sandbox::new();
    sandbox.shark("bench tornado -n 9 --kernel simd -j 1 --time 0.001 --counters -o out").exits(0);
    let rows = sandbox.rows("out/bench.csv");
    assert!(rows.len() == 5 && rows.iter().all(|row| !row["instructions"].is_empty()));
}

#[test]
fn counters_are_either_given_or_explained() {
    let sandbox = Sandbox::new();
    let mut bench = sandbox.command(&format!("{KERNELS} --counters --out out"));
    let run = crate::sandbox::Finished::from(bench.env("PATH", "").output().unwrap());
    if run.code == Some(0) {
        assert_eq!(sandbox.rows("out/bench.csv")[0]["counted_by"], "cpu");
    } else {
        run.exits(2).says("install the package valgrind");
    }
}
