//! The datasets that the first release wrote: they verify, and `gen --force` knows them as its own.

use std::path::Path;

use crate::sandbox::Sandbox;
use crate::snapshot::snapshot;

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/stored/first-release");

/// A sandbox in which `d` is a copy of the stored dataset of this name.
fn with_copy_of(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for (path, text) in snapshot(&sandbox, &format!("{STORED}/{name}")) {
        sandbox.write(Path::new("d").join(path), text);
    }
    sandbox
}

#[test]
fn each_layout_passes_verify_until_a_case_is_changed() {
    let datasets = [
        ("plain", "5 cases against 1 manifest", "fireball-000002.in"),
        ("oj", "2 cases against 1 manifest", "test/fireball-000002.in"),
        ("icpc", "2 cases against 1 manifest", "data/secret/tornado-000002.in"),
        ("sharded", "3 cases against 2 manifests", "tornado-000002.in"),
    ];
    for (name, summary, case) in datasets {
        let sandbox = with_copy_of(name);
        let run = sandbox.shark("verify d").exits(0);
        assert_eq!(run.stderr, format!("Verified {summary}: all as listed\n"));
        sandbox.write(format!("d/{case}"), "4 0 1\n");
        sandbox.shark("verify d").exits(1).says(&format!("d/{case}: changed"));
    }
}

#[test]
fn force_replaces_each_layout_and_leaves_nothing_of_it() {
    let jobs = [
        ("oj", "fireball -n 4 --layout oj"),
        ("icpc", "tornado -n 7 --layout icpc"),
        ("icpc", "tornado -n 7"),
        ("sharded", "tornado -n 7"),
    ];
    for (name, job) in jobs {
        let sandbox = with_copy_of(name);
        sandbox.shark(&format!("gen {job} --count 1 -o d --force")).exits(0);
        sandbox.shark(&format!("gen {job} --count 1 -o fresh")).exits(0);
        assert_eq!(snapshot(&sandbox, "d"), snapshot(&sandbox, "fresh"), "{name}: {job}");
    }
}

#[test]
fn rows_of_the_other_puzzle_move_into_the_new_manifest() {
    let sandbox = with_copy_of("plain");
    sandbox.shark("gen tornado -n 7 --count 1 -o d --force").exits(0);
    sandbox.shark("verify d").exits(0).says("3 cases against 1 manifest");
}

#[test]
fn a_released_manifest_of_a_suite_still_describes_the_same_cases() {
    for puzzle in ["tornado", "fireball"] {
        let sandbox = Sandbox::new();
        let manifest = sandbox.read(&format!("{STORED}/{puzzle}-suite.csv"));
        let cases = manifest.lines().count() - 1;
        sandbox.shark(&format!("gen {puzzle} --suite --case 1..{cases} -o d")).exits(0);
        sandbox.write("d/manifest.csv", manifest);
        sandbox.shark("verify d").exits(0).says(&format!("{cases} cases"));
    }
}
