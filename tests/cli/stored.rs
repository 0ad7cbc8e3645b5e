//! Files from the first version of each format. They are never regenerated.

use crate::sandbox::Sandbox;

#[test]
fn a_stored_manifest_still_makes_its_cases_and_can_be_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("d/manifest.csv", include_str!("stored/manifest.csv"));
    for row in sandbox.rows("d/manifest.csv") {
        let name = format!("d/{}.in", row["case"]);
        sandbox.write(
            &name,
            sandbox.shark(row["command"].strip_prefix("shark").unwrap()).exits(0).stdout,
        );
        assert_eq!(sandbox.shark(&format!("solve {name}")).exits(0).stdout.trim(), row["answer"]);
    }
    sandbox.shark("gen fireball --count 1 --seed 99 --out d --force").exits(0);
    assert_eq!(sandbox.rows("d/manifest.csv").len(), 3);
}

#[test]
fn a_stored_baseline_still_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("old/bench.csv", include_str!("stored/bench.csv"));
    sandbox.write("old/run.json", include_str!("stored/run.json"));
    let run = sandbox
        .shark("bench fireball -n 4 -j 1 --time 0.001 --baseline old/bench.csv --threshold 1e9")
        .exits(0);
    assert!(!run.prints("among the 6 rows").stderr.contains("no run.json"));
}
