//! Joining the reports of shards.

use std::fs;

use proptest::prelude::*;

use crate::sandbox::{FIREBALL, Sandbox, TORNADO, columns, seeded};

/// Runs `job` whole into `whole`, and in shards into `1`, `2`, ….
fn run_in_shards(sandbox: &Sandbox, job: &str, shards: u64) {
    sandbox.shark(&format!("{job} --out whole"));
    for part in 1..=shards {
        // These flags change no row, so each shard may have its own.
        sandbox.shark(&format!("-j {part} {job} --out={part} --shard {part}/{shards}"));
    }
}

#[track_caller]
fn assert_equals_whole(sandbox: &Sandbox, folder: &str) {
    assert_eq!(sandbox.read(&format!("{folder}/answers.csv")), sandbox.read("whole/answers.csv"));
    let timed = |folder: &str| columns(&sandbox.rows(&format!("{folder}/timings.csv")), "case n");
    assert_eq!(timed(folder), timed("whole"));
}

/// Leaves in a shard's `run.json` only what a release wrote there. The first `also` had no
/// `rows` and no `inputs`.
fn make_released(sandbox: &Sandbox, folder: &str, also: &[&str]) {
    let path = format!("{folder}/run.json");
    let mut run: serde_json::Map<_, _> = serde_json::from_str(&sandbox.read(&path)).unwrap();
    for field in ["job", "reports", "skipped"].iter().chain(also) {
        run.remove(*field);
    }
    sandbox.write(path, serde_json::to_string(&run).unwrap());
}

#[test]
fn merged_shards_of_a_run_equal_the_whole() {
    let sandbox = Sandbox::new();
    run_in_shards(&sandbox, "run --count 7", 3);
    sandbox.shark("merge 3 1 2 --out all --html").exits(0).says("3 shards").says("14 rows");
    assert_equals_whole(&sandbox, "all");
    assert!(sandbox.read("all/report.html").contains("fireball"));

    run_in_shards(&sandbox, "run tornado -n 3 --count 2500", 2);
    sandbox.shark("merge 1 2 --out all").exits(0);
    assert_equals_whole(&sandbox, "all");

    run_in_shards(&sandbox, "run fireball -n 4 --case 5", 3);
    sandbox.shark("merge 1 2 3 --out all").exits(0).says("1 row");
    assert_equals_whole(&sandbox, "all");
}

fn write_odd_inputs(sandbox: &Sandbox) {
    let names = ["input.txt", "input copy.txt", "input10.txt", "input2.txt", "02.in", "2.in"];
    let more_names = ["a/9.in", "a b/1.in", "a,b.in", "it's#2.in", "예제.in", "x\u{202e}.in"];
    for name in names.into_iter().chain(more_names) {
        sandbox.write(format!("d/{name}"), TORNADO);
    }
    sandbox.write("d/README.txt", "Read this\n");
    sandbox.write("d/bad.in", "3\n1 2\n");
    sandbox.write("d/many.in", FIREBALL.repeat(12));
    sandbox.write("d/many.in (1).in", format!("{TORNADO}{TORNADO}3\n1 2 3\n"));
    sandbox.write("=1.in", TORNADO);
    sandbox.write("5.in", TORNADO);
}

#[test]
fn merged_shards_of_solve_equal_the_whole_also_from_the_first_release() {
    let sandbox = Sandbox::new();
    write_odd_inputs(&sandbox);
    run_in_shards(&sandbox, "solve d =1.in 5.in d/many.in \"d/it's#2.in\" d/x\u{202e}.in", 3);
    sandbox.shark("merge 2 3 1 --out all").exits(1).says("2 not ok");
    assert_equals_whole(&sandbox, "all");
    assert_eq!(sandbox.read("all/skipped.csv"), sandbox.read("whole/skipped.csv"));

    make_released(&sandbox, "1", &[]);
    sandbox
        .shark("merge 2 3 1 --out all")
        .exits(2)
        .says("only one of it and 2 is from version 0.1.0");
    ["2", "3"].iter().for_each(|folder| make_released(&sandbox, folder, &[]));
    for first_release in [None, Some("1"), Some("2"), Some("3")] {
        first_release.inspect(|folder| make_released(&sandbox, folder, &["rows", "inputs"]));
        sandbox.shark("merge 2 3 1 --out all").exits(1).says("2 not ok");
        assert_equals_whole(&sandbox, "all");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn shards_with_a_file_swapped_cut_or_replaced_give_the_whole_or_nothing(
        is_run: bool,
        shards in 2..4_u64,
        files in prop::sample::subsequence(&["answers.csv", "timings.csv", "skipped.csv", "run.json"][..], 1..=4),
        damage in 0..4,
        kept: prop::sample::Index,
    ) {
        let sandbox = Sandbox::new();
        for (folder, puzzle) in [("d", TORNADO), ("other/d", FIREBALL)] {
            (1..8).for_each(|number| sandbox.write(format!("{folder}/{number}.in"), puzzle.repeat(number % 3)));
            sandbox.write(format!("{folder}/notes.txt"), "Notes\n");
        }
        let job = if is_run { "run -q --count 4" } else { "solve -q d" };
        run_in_shards(&sandbox, job, shards);
        let foreign = format!("{job} {} --shard 2/{shards} --out 2", if is_run { "--seed 1" } else { "" });
        sandbox.command(&foreign).current_dir(sandbox.path("other")).output().unwrap();
        for file in files.into_iter().filter(|file| sandbox.path("1").join(file).exists()) {
            let [first, second, foreign] = ["1", "2", "other/2"].map(|folder| sandbox.read(&format!("{folder}/{file}")));
            let lines: Vec<&str> = second.split_inclusive('\n').collect();
            let damaged = match damage {
                0 => first,
                1 => foreign,
                2 => lines[..kept.index(lines.len())].concat(),
                _ => {
                    sandbox.write(format!("1/{file}"), &second);
                    first
                }
            };
            sandbox.write(format!("2/{file}"), damaged);
        }
        let folders = if shards == 2 { "1 2" } else { "1 2 3" };
        if sandbox.shark(&format!("merge {folders} --out all")).code == Some(2) {
            prop_assert!(!sandbox.path("all").exists());
        } else {
            assert_equals_whole(&sandbox, "all");
            let skipped = |folder: &str| fs::read(sandbox.path(folder).join("skipped.csv")).ok();
            prop_assert_eq!(skipped("all"), skipped("whole"));
        }
    }
}

#[test]
fn a_released_shard_that_was_copied_over_another_is_refused() {
    let sandbox = Sandbox::new();
    (1..=4).for_each(|number| sandbox.write(format!("d/{number}.in"), TORNADO));
    for (job, cause) in
        [("run tornado --count 4", "did not write"), ("solve d", "d/1.in comes twice")]
    {
        run_in_shards(&sandbox, job, 2);
        for file in ["answers.csv", "timings.csv"] {
            sandbox.write(format!("2/{file}"), sandbox.read(&format!("1/{file}")));
        }
        assert_refused(&sandbox, "1 2", "2/answers.csv: is not the report");
        ["1", "2"].iter().for_each(|folder| make_released(&sandbox, folder, &[]));
        assert_refused(&sandbox, "1 2", cause);
    }
}

#[test]
fn shards_are_compared_by_values_and_not_by_how_they_were_typed() {
    let sandbox = Sandbox::new();
    sandbox.shark("run tornado -n 3 --count 1k --shard 1/2 --out 1").exits(0);
    sandbox.shark("run 20057 --size 3..3 --count 1000 --shard 2/2 --out 2").exits(0);
    sandbox.shark("merge 1 2 --out all").exits(0).says("1,000 rows");

    ["a", "b"].iter().for_each(|name| sandbox.write(format!("data/{name}.in"), TORNADO));
    let path = if cfg!(windows) { r"'.\data\'" } else { "./data/" };
    sandbox.shark(&format!("solve {path} --shard 1/2 --out 1")).exits(0);
    sandbox.shark("solve ./data --shard 2/2 --out 2").exits(0);
    sandbox.shark("merge 1 2 --out all").exits(0).says("2 rows");
    sandbox.write("data/a.in", FIREBALL);
    sandbox.shark("solve ./data --shard 2/2 --out 2").exits(0);
    sandbox.shark("merge 1 2 --out all").exits(2).says("or other sizes");
}

#[test]
fn shards_that_the_first_release_wrote_merge_into_its_whole_report() {
    let sandbox = Sandbox::new();
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/stored/first-release");
    for job in ["run", "solve"] {
        let shards = format!("'{stored}/{job}-2-of-2' '{stored}/{job}-1-of-2'");
        sandbox.shark(&format!("merge {shards} --out all")).exits(0);
        let whole = sandbox.read(&format!("{stored}/{job}-whole/answers.csv"));
        assert_eq!(sandbox.read("all/answers.csv"), whole);
    }
}

#[cfg(unix)]
#[test]
fn names_that_a_report_cannot_tell_apart_keep_their_order() {
    let sandbox = Sandbox::new();
    for name in ["\x1b.in", r"\x1b.in", "A.in", "a.in#1", "a.in!", "stdin", "./=1", "=1", "5"] {
        sandbox.write(name, TORNADO);
    }
    sandbox.write("a.in", FIREBALL.repeat(2));
    run_in_shards(&sandbox, "solve \x1b.in '\\x1b.in' A.in a.in a.in#1 a.in! stdin ./=1 =1 5", 2);
    sandbox.shark("merge 1 2 --out all").exits(0);
    assert_equals_whole(&sandbox, "all");
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, folders: &str, cause: &str) {
    sandbox.shark(&format!("merge {folders} --out all")).exits(2).says(cause);
    assert!(!sandbox.path("all").exists());
}

#[test]
fn a_missing_repeated_or_foreign_shard_is_named() {
    let sandbox = Sandbox::new();
    let job = "run tornado -n 3 --count 9";
    run_in_shards(&sandbox, job, 3);
    assert_refused(&sandbox, "1 3", "shard 2/3 is missing");
    assert_refused(&sandbox, "2", "shards 1/3, 3/3 are missing");
    assert_refused(&sandbox, "1 2 3 ./2", "shard 2/3 is repeated: in 2 and ./2");
    assert_refused(&sandbox, "1 2 3 whole", "whole: is not a shard");
    assert_refused(&sandbox, "1 2 gone", "gone: no such folder");
    assert_refused(&sandbox, "1 2 .", ".: holds no run.json");
    let foreign_jobs = [
        (format!("{job} --shard 1/3 --seed 7"), "seed is 7, but 0 in 2"),
        (format!("{job} --shard 1/3 --verify"), "verify is true"),
        (format!("{job} --shard 1/4"), "the number of shards is 4, but 3 in 2"),
        ("run tornado -n 3 --count 8 --shard 1/3".into(), "last_case is 8, but 9 in 2"),
    ];
    for (foreign, difference) in foreign_jobs {
        sandbox.shark(&format!("{foreign} --out x")).exits(0);
        assert_refused(&sandbox, "x 2 3", &format!("x: is from another job: {difference}"));
    }
    sandbox.shark("run --count=9 --seed 0 --size 3 tornado --shard 1/3 --out x").exits(0);
    sandbox.shark("merge x 2 3 --out 2").exits(2).says("would be overwritten");
    sandbox.shark("merge x 2 3 --out all").exits(0);
}

#[test]
fn shards_of_solve_must_have_found_the_same_files() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a.in", TORNADO);
    sandbox.write("d/c.in", TORNADO);
    run_in_shards(&sandbox, "solve d", 2);
    sandbox.write("d/b.in", TORNADO);
    sandbox.shark("solve d --shard 2/2 --out 2").exits(0);
    assert_refused(&sandbox, "1 2", "2: is from another job: it found other input files");
    sandbox.shark("solve d/c.in d/a.in --shard 2/2 --out 2").exits(0);
    sandbox.shark("merge 1 2 --out all").exits(0);
    assert_equals_whole(&sandbox, "all");
}

#[test]
fn a_shard_whose_files_were_cut_is_refused() {
    let sandbox = Sandbox::new();
    run_in_shards(&sandbox, "run tornado -n 3 --count 9", 2);
    for (file, cause) in [("answers", "bytes, expected"), ("timings", "is not the report that")] {
        let path = format!("2/{file}.csv");
        let text = sandbox.read(&path);
        sandbox.write(&path, text.split_inclusive('\n').take(2).collect::<String>());
        assert_refused(&sandbox, "1 2", cause);
        sandbox.write(&path, &text[..text.len() - 12]);
        assert_refused(&sandbox, "1 2", &path);
        fs::remove_file(sandbox.path(&path)).unwrap();
        assert_refused(&sandbox, "1 2", &path);
        sandbox.write(&path, text);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_shard_is_refused() {
    use crate::sandbox::{signal, wait_until};

    let sandbox = Sandbox::new();
    run_in_shards(&sandbox, "run tornado -n 3 --count 9", 2);
    let endless = "run tornado -n 3 --count 1000000000 -j 1 --shard 2/2 --out stopped";
    let child = sandbox.command(endless).stderr(std::process::Stdio::null()).spawn().unwrap();
    let has_rows = |name: &String| {
        fs::metadata(sandbox.path("stopped").join(name)).is_ok_and(|file| file.len() > 1_000)
    };
    wait_until(|| sandbox.list("stopped").iter().any(has_rows));
    signal(child, rustix::process::Signal::INT).exits(130);
    assert_refused(&sandbox, "1 stopped", "stopped: this shard was interrupted");
}
