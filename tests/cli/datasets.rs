//! The datasets that are stored in the repository.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::{Finished, Sandbox, columns, rows};

const PUZZLES: [&str; 2] = ["tornado", "fireball"];

fn stored(puzzle: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("datasets").join(puzzle)
}

/// Runs `shark`, which must succeed, and returns what it printed.
fn shark(words: &str, paths: &[PathBuf]) -> String {
    Finished::from(Sandbox::new().command(words).args(paths).output().unwrap()).exits(0).stdout
}

fn files(folder: &Path) -> BTreeMap<OsString, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())).collect()
}

#[test]
fn the_stored_datasets_are_what_gen_suite_makes() {
    for puzzle in PUZZLES {
        let folder = tempfile::tempdir().unwrap();
        shark(&format!("gen {puzzle} --suite --out"), &[folder.path().into()]);
        let (made, stored) = (files(folder.path()), files(&stored(puzzle)));
        assert!(made.keys().eq(stored.keys()), "datasets/{puzzle} has other files");
        for (name, bytes) in made {
            assert!(stored[&name] == bytes, "datasets/{puzzle}/{} differs", name.display());
        }
    }
}

#[test]
fn the_datasets_are_official_and_reach_every_bound() {
    for puzzle in PUZZLES {
        let report = shark("check --coverage", &[stored(puzzle)]);
        assert!(report.ends_with("official bounds are reached\n"), "{report}");
    }
}

#[test]
fn the_stored_answers_are_those_of_the_reference() {
    let report = shark("solve --kernel reference", &PUZZLES.map(stored));
    let rows = rows(&report);
    assert!(rows.len() > 50);
    assert_eq!(columns(&rows, "expected"), columns(&rows, "answer"));
}

#[test]
fn the_datasets_take_less_than_5_mb_and_repeat_no_case() {
    let all: Vec<(OsString, Vec<u8>)> =
        PUZZLES.into_iter().flat_map(|puzzle| files(&stored(puzzle))).collect();
    assert!(all.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() < 5_000_000);
    let mut seen = BTreeMap::new();
    for (name, bytes) in all.iter().filter(|(name, _)| name.as_encoded_bytes().ends_with(b".in")) {
        assert_eq!(seen.insert(bytes, name), None, "the same as {}", name.display());
    }
}

#[test]
fn the_datasets_pass_verify() {
    shark("verify", &[stored("")]);
}
