//! What only Windows asks of the command line.

use crate::sandbox::{FIREBALL, Sandbox, TORNADO, columns, rows};

fn solved_cases(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    columns(&rows(&sandbox.shark(&format!("solve {arguments}")).exits(0).stdout), "case")
}

#[test]
fn wildcards_are_expanded_as_windows_reads_them() {
    let sandbox = Sandbox::new();
    for name in ["data/a.in", "data/B.IN", "data/.hidden.in", "data/c.txt", "data/deep/d.in"] {
        sandbox.write(name, TORNADO);
    }
    assert_eq!(solved_cases(&sandbox, r"'data\*.in'"), ["data/B.IN", "data/a.in"]);
    assert_eq!(solved_cases(&sandbox, "d*/?.txt data/*/*"), ["data/c.txt", "data/deep/d.in"]);
    sandbox.shark("check data/*.txt").exits(0);

    sandbox.write("[예제] 1/a.in", FIREBALL);
    sandbox.write("[예제] 1/b.in", FIREBALL);
    assert_eq!(solved_cases(&sandbox, r"'[예제] 1\*'"), ["[예제] 1/a.in", "[예제] 1/b.in"]);
}

#[test]
fn a_wildcard_that_matches_nothing_is_named() {
    let run = Sandbox::new().shark("solve *.in").says("*.in");
    assert_ne!(run.code, Some(0));
}

#[test]
fn a_pattern_for_a_flag_is_not_expanded() {
    let sandbox = Sandbox::new();
    for name in ["near.case", "data/a.case", "data/b.case", "data/c.in"] {
        sandbox.write(name, TORNADO);
    }
    assert_eq!(solved_cases(&sandbox, "data --include *.case"), ["data/a.case", "data/b.case"]);
}

#[test]
fn a_judged_program_gets_its_wildcards_as_typed() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", TORNADO);
    sandbox.shark("judge *.in --time-limit 60 --out r -- cmd /c echo *.in").exits(1);
    assert!(sandbox.read("r/verdicts.csv").contains("*.in"));
}
