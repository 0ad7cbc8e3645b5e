//! The programs in `tests/wrong`. With `--nocapture`, this prints the table in the docs.

use std::process::Command;

use crate::hunt::hunt;
use crate::sandbox::SHARK;

struct Mistakes {
    puzzle: &'static str,
    catalogued: &'static str,
    others: &'static str,
}

const TORNADO: Mistakes = Mistakes {
    puzzle: "tornado",
    catalogued: "remainder-is-55-percent sand-overwritten last-leg-missing last-cell-missing \
                     spiral-mirrored pattern-not-turned remainder-outside-lost \
                     shares-of-what-is-left shares-rounded-to-nearest far-spill-lost \
                     scatters-the-cell-left remainder-after-45-percent negative-index-wraps",
    others: "two-and-seven-exchanged one-offset-wrong shares-rounded-up room-for-99-rows \
                 remainder-is-55-percent+far-spill-lost",
};
const FIREBALL: Mistakes = Mistakes {
    puzzle: "fireball",
    catalogued: "speed-reduced-on-input parity-of-sum negative-wrap no-wrap \
                     speed-divided-by-five row-zero moved-at-split lone-ball-splits merged-mid-move \
                     massless-balls-kept first-two-directions rows-and-columns-swapped \
                     one-step-short room-for-too-few mass-divided-before-adding \
                     directions-must-be-equal",
    others: "wrap-by-absolute-value all-odd-taken-as-mixed speed-rounded-up at-most-100-steps \
                 parity-of-sum+massless-balls-kept",
};

/// No small case sets these off.
const NEED_A_LARGE_CASE: [&str; 2] = ["room-for-99-rows", "at-most-100-steps"];

fn in_repository(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

fn python(puzzle: &str) -> Vec<String> {
    // A version manager's wrapper can take ten times as long to start as Python does.
    let found = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    let python = String::from_utf8(found.unwrap().stdout).unwrap();
    vec![python.trim().into(), in_repository(&format!("tests/wrong/{puzzle}.py"))]
}

fn compiled(puzzle: &str) -> Vec<String> {
    let binary = format!("{}/wrong-{puzzle}", env!("CARGO_TARGET_TMPDIR"));
    let source = in_repository(&format!("tests/wrong/{puzzle}.cpp"));
    assert!(Command::new("g++").args(["-O1", "-o", &binary, &source]).status().unwrap().success());
    vec![binary]
}

fn judge(puzzle: &str, program: &[&str]) -> Option<i32> {
    let dataset = in_repository(&format!("datasets/{puzzle}"));
    let judge = Command::new(SHARK).args(["judge", &dataset, "--"]).args(program).output();
    judge.unwrap().status.code()
}

fn assert_all_are_found(mistakes: &Mistakes, language: &str, program: &[String]) {
    let program: Vec<&str> = program.iter().map(String::as_str).collect();
    assert_eq!(judge(mistakes.puzzle, &program), Some(0), "{language} without a mistake");
    let named = mistakes.catalogued.split(' ').map(|name| (name, name));
    for (mistake, name) in
        named.chain(mistakes.others.split(' ').map(|other| (other, "none known")))
    {
        let hunt = hunt(&[mistakes.puzzle], &[&program[..], &[mistake]].concat());
        let ((size, fits_on_paper), verdict) = (hunt.size(), &hunt.line("verdict:")[..2]);
        let (given, seconds) = (hunt.mistake(), hunt.elapsed.as_secs_f64());
        println!("| `{mistake}` | {language} | {verdict} | {size} | {given} | {seconds:.1} s |");
        assert_eq!(given, name, "{mistake} in {language}: {}", hunt.stderr);
        assert!(fits_on_paper || NEED_A_LARGE_CASE.contains(&mistake), "{}", hunt.stdout);
    }
}

#[test]
#[ignore = "needs python3 and g++"]
fn each_is_found_and_only_the_catalogued_ones_are_named() {
    for mistakes in [TORNADO, FIREBALL] {
        assert_all_are_found(&mistakes, "Python", &python(mistakes.puzzle));
        assert_all_are_found(&mistakes, "C++", &compiled(mistakes.puzzle));
    }
}
