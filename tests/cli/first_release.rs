//! What version 0.1.0 wrote still opens, and is still what the same commands give.
//!
//! That version's binary wrote the files in `stored/first-release`. They are never regenerated.
//! `released_datasets.rs` verifies and replaces the same datasets.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use crate::sandbox::{Sandbox, columns, rows};

/// Each stored dataset, with the folder of its cases and the extension of their answers.
const DATASETS: [(&str, &str, &str); 4] = [
    ("plain", "plain", "ans"),
    ("sharded", "sharded", "ans"),
    ("oj", "oj/test", "out"),
    ("icpc", "icpc/data/secret", "ans"),
];

fn sandbox_with_stored_files() -> Sandbox {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/stored/first-release");
    let sandbox = Sandbox::new();
    for entry in WalkDir::new(&stored) {
        let path = entry.unwrap().into_path();
        if path.is_file() {
            sandbox.write(path.strip_prefix(&stored).unwrap(), fs::read(&path).unwrap());
        }
    }
    sandbox
}

/// Columns may be added at the end, so each stored line must be the start of today's.
#[track_caller]
fn assert_extends(today: &str, stored: &str) {
    assert_eq!(today.lines().count(), stored.lines().count(), "{today}");
    for (today, stored) in today.lines().zip(stored.lines()) {
        assert!(format!("{today},").starts_with(&format!("{stored},")), "{today}\n{stored}");
    }
}

#[test]
fn a_dataset_of_each_layout_is_solved_and_checked() {
    let sandbox = sandbox_with_stored_files();
    for (dataset, _, _) in DATASETS {
        let solved = rows(&sandbox.shark(&format!("solve {dataset}")).exits(0).stdout);
        assert!(solved.len() >= 2, "{dataset}");
        assert_eq!(columns(&solved, "answer"), columns(&solved, "expected"));
        sandbox.shark(&format!("check {dataset}")).exits(0);
    }
}

#[test]
fn the_commands_in_each_manifest_give_the_stored_bytes() {
    let sandbox = sandbox_with_stored_files();
    let mut cases = 0;
    for (dataset, folder, answer_extension) in DATASETS {
        for manifest in sandbox.list(dataset).iter().filter(|name| name.starts_with("manifest")) {
            for row in sandbox.rows(&format!("{dataset}/{manifest}")) {
                let made = sandbox.shark(row["command"].strip_prefix("shark").unwrap()).exits(0);
                let case = format!("{folder}/{}", row["case"]);
                assert_eq!(made.stdout, sandbox.read(&format!("{case}.in")));
                assert_eq!(
                    row["answer"],
                    sandbox.read(&format!("{case}.{answer_extension}")).trim()
                );
                cases += 1;
            }
        }
    }
    assert_eq!(cases, 12);
}

#[test]
fn the_same_jobs_give_the_stored_manifests() {
    let sandbox = sandbox_with_stored_files();
    for (dataset, flags) in [
        ("oj", "fireball -n 4 -m 3 -k 2 --count 2 --layout oj"),
        ("icpc", "tornado -n 3..5 --count 2 --layout icpc"),
    ] {
        let manifest = format!("{dataset}/manifest.csv");
        let stored = sandbox.read(&manifest);
        sandbox.shark(&format!("gen {flags} --out {dataset} --force")).exits(0);
        assert_extends(&sandbox.read(&manifest), &stored);
    }
}

#[test]
fn a_new_shard_joins_a_stored_one() {
    let sandbox = sandbox_with_stored_files();
    sandbox.shark("gen tornado --count 3 -n 3 --shard 2/2 --out sharded --force").exits(0);
    sandbox.shark("verify sharded").exits(0).says("3 cases");
}

#[test]
fn the_curated_cases_keep_their_names_numbers_and_bytes() {
    let sandbox = sandbox_with_stored_files();
    // The CRC-32 of all that version's inputs, in the order of its manifest.
    for (puzzle, checksum) in [("tornado", 0xb009_d03e), ("fireball", 0x7099_afb5)] {
        sandbox.shark(&format!("gen {puzzle} --suite --out {puzzle}")).exits(0);
        let stored = sandbox.rows(&format!("{puzzle}-suite.csv"));
        let today = sandbox.rows(&format!("{puzzle}/manifest.csv"));
        let names = "case n m k answer number shape command";
        assert_eq!(columns(&today[..stored.len()], names), columns(&stored, names));

        let mut crc = flate2::Crc::new();
        for row in &stored {
            crc.update(sandbox.read(&format!("{puzzle}/{}.in", row["case"])).as_bytes());
        }
        assert_eq!(crc.sum(), checksum, "{puzzle}");
    }
}

#[test]
fn the_same_jobs_give_the_stored_reports() {
    let sandbox = sandbox_with_stored_files();
    for (job, folder) in [("run --count 3", "run-whole"), ("solve plain", "solve-whole")] {
        let read = |name: &str| sandbox.read(&format!("{folder}/{name}"));
        let stored_answers = read("answers.csv");
        let stored_timings = read("timings.csv");
        let stored_run: serde_json::Map<_, _> = serde_json::from_str(&read("run.json")).unwrap();

        sandbox.shark(&format!("{job} --out {folder}")).exits(0);
        assert_extends(&read("answers.csv"), &stored_answers);
        assert!(read("timings.csv").starts_with(stored_timings.lines().next().unwrap()));
        let run: serde_json::Map<_, _> = serde_json::from_str(&read("run.json")).unwrap();
        for field in stored_run.keys() {
            assert!(run.contains_key(field), "run.json has lost {field}");
        }
    }
}

#[test]
fn stored_shards_merge_into_the_stored_whole() {
    let sandbox = sandbox_with_stored_files();
    for job in ["run", "solve"] {
        sandbox.shark(&format!("merge {job}-2-of-2 {job}-1-of-2 --out {job}")).exits(0);
        let whole = sandbox.read(&format!("{job}-whole/answers.csv"));
        assert_extends(&sandbox.read(&format!("{job}/answers.csv")), &whole);
    }
}

#[test]
fn every_row_of_a_stored_baseline_is_compared() {
    let sandbox = sandbox_with_stored_files();
    let flags = "tornado -n 9 -j 1 --seed 3 --max-value 500 --time 0.001 --threshold 1e9";
    let bench = sandbox.shark(&format!("bench {flags} --baseline baseline/bench.csv --out new"));
    bench.exits(0).prints("among the 6 rows");
    let stored = sandbox.read("baseline/bench.csv");
    assert!(sandbox.read("new/bench.csv").starts_with(stored.lines().next().unwrap()));
}
