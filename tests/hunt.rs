//! `shark hunt`, against real programs.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::TempDir;

const SHARK: &str = env!("CARGO_BIN_EXE_shark");
const RIGHT: [&str; 2] = [SHARK, "solve"];
const COUNTEREXAMPLE: &str = "results/latest/hunt/counterexample.in";

struct Hunt {
    folder: TempDir,
    code: Option<i32>,
    stdout: String,
    stderr: String,
    elapsed: Duration,
}

fn hunt(flags: &[&str], program: &[&str]) -> Hunt {
    hunt_in(tempfile::tempdir().unwrap(), flags, program)
}

fn hunt_in(folder: TempDir, flags: &[&str], program: &[&str]) -> Hunt {
    let start = Instant::now();
    let mut shark = Command::new(SHARK);
    shark.current_dir(&folder).arg("hunt").args(flags).arg("--").args(program);
    let output = shark.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    Hunt { folder, code: output.status.code(), stdout, stderr, elapsed: start.elapsed() }
}

/// A shell program that runs `fault` if `condition` holds of the header, and is right otherwise.
fn faulty_when(condition: &str, fault: &str) -> String {
    format!(
        r#"read n m k; if [ {condition} ]; then {fault}; else (echo $n $m $k; cat) | "$0" solve; fi"#
    )
}

impl Hunt {
    fn line(&self, label: &str) -> &str {
        let found = self.stdout.lines().find_map(|line| line.strip_prefix(label));
        found.unwrap_or_else(|| panic!("no {label} in:\n{}{}", self.stdout, self.stderr)).trim()
    }

    fn mistake(&self) -> &str {
        self.line("likely mistake:").split(':').next().unwrap()
    }

    fn file(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    fn header(&self) -> Vec<usize> {
        let input = self.file(COUNTEREXAMPLE);
        input.lines().next().unwrap().split(' ').map(|number| number.parse().unwrap()).collect()
    }

    /// The counterexample's size in words, and whether it can be worked through on paper.
    fn size(&self) -> (String, bool) {
        let input = self.file(COUNTEREXAMPLE);
        let heaps = input.split_whitespace().skip(1).filter(|&sand| sand != "0").count();
        match self.header()[..] {
            [n, m, k] => (format!("N = {n}, M = {m}, K = {k}"), m <= 4 && k <= 3),
            [n, ..] => (format!("N = {n}, {heaps} non-zero"), n <= 5 && heaps <= 3),
            [] => unreachable!(),
        }
    }
}

#[test]
fn a_counterexample_is_printed_and_saved_with_its_answer_and_the_trace_command() {
    let hunt = hunt(&["tornado"], &["sh", "-c", "echo 0"]);
    assert_eq!(hunt.code, Some(1));
    let input = hunt.file(COUNTEREXAMPLE);
    assert!(hunt.stdout.contains(&input));
    assert_eq!(hunt.size().0, "N = 3, 1 non-zero");
    let answer = wizard_shark::solve(&wizard_shark::parse(&input).unwrap());
    assert_eq!(hunt.file(Path::new(COUNTEREXAMPLE).with_extension("ans")), format!("{answer}\n"));
    assert_eq!((hunt.line("expected:"), hunt.line("got:")), (answer.to_string().as_str(), "0"));
    assert_eq!(hunt.line("likely mistake:"), "none known");
    assert!(hunt.stdout.ends_with(&format!("\nshark trace {COUNTEREXAMPLE}\n")));
}

#[test]
fn a_program_that_takes_one_step_too_few_is_told_so() {
    let script = r#"read n m k; (echo $n $m $((k - 1)); cat) | "$0" solve"#;
    let hunt = hunt(&["fireball", "--time", "30"], &["sh", "-c", script, SHARK]);
    assert_eq!((hunt.code, hunt.mistake()), (Some(1), "one-step-short"));
    assert_eq!(hunt.header(), [4, 2, 1]);
}

#[test]
fn a_crash_is_shown_with_its_last_words_made_printable() {
    let script = faulty_when("$n -gt 6", r"printf 'bad \033[2J\n' >&2; exit 3");
    let hunt = hunt(&["tornado", "--time", "30"], &["sh", "-c", &script, SHARK]);
    assert_eq!(hunt.line("verdict:"), "RE (exited with code 3)");
    assert_eq!(hunt.line("stderr:"), r"bad \x1b[2J");
    assert_eq!((hunt.size().0.as_str(), hunt.mistake()), ("N = 7, 0 non-zero", "none known"));
}

#[test]
fn a_hang_on_a_small_case_is_found_though_the_time_limit_is_as_long_as_the_search() {
    let script = faulty_when("$n -eq 5", "sleep 60");
    let flags = ["tornado", "--time", "4", "--time-limit", "4"];
    let hunt = hunt(&flags, &["sh", "-c", &script, SHARK]);
    assert_eq!((hunt.code, hunt.header()), (Some(1), vec![5]));
    assert_eq!(hunt.line("verdict:"), "TLE (still running after 4.00 s)");
}

#[test]
fn a_slow_case_within_the_time_limit_is_no_finding() {
    let script = faulty_when("$m -eq 0", "sleep 1.5; echo 0");
    let hunt = hunt(
        &["fireball", "--time", "5", "--time-limit", "5", "--count", "1"],
        &["sh", "-c", &script, SHARK],
    );
    assert_eq!(hunt.code, Some(0), "{}", hunt.stdout);
}

#[test]
fn a_case_that_the_search_time_cuts_off_is_no_finding() {
    let hunt = hunt(&["tornado", "--time", "0.3"], &["sleep", "60"]);
    assert_eq!(hunt.code, Some(0));
    assert!(hunt.stderr.contains("nothing was tested"), "{}", hunt.stderr);
    assert!(hunt.elapsed < Duration::from_secs(5));
}

#[test]
fn a_hunt_that_finds_nothing_sets_an_older_counterexample_aside() {
    let earlier = hunt(&["fireball"], &["true"]);
    let input = earlier.file(COUNTEREXAMPLE);
    let hunt = hunt_in(earlier.folder, &["fireball", "--time", "0.5"], &RIGHT);
    assert_eq!(hunt.code, Some(0));
    assert!(hunt.stdout.starts_with("no counterexample"));
    assert!(!hunt.folder.path().join(COUNTEREXAMPLE).exists());
    assert_eq!(hunt.file(Path::new(COUNTEREXAMPLE).with_extension("previous.in")), input);
}

#[test]
fn size_flags_and_a_count_choose_the_cases() {
    let script = faulty_when("$n -ne 9", "exit 1");
    let hunt = hunt(&["tornado", "-n", "9", "--count", "5"], &["sh", "-c", &script, SHARK]);
    assert_eq!(hunt.code, Some(0));
    assert!(hunt.line("no counterexample:").starts_with("5 cases passed"));
}

#[test]
fn a_hunt_that_cannot_be_done_stops_before_the_program_runs() {
    let refusals: [(&[&str], &str); 4] = [
        (&["tornado", "-n", "501"], "N from 3 to 499"),
        (&["fireball", "-k", "0"], "K from 1 to 1000"),
        (&["fireball", "--max-value", "1001"], "values up to 1000"),
        (&["tornado", "--out", "/dev/null/hunt"], "cannot create the folder"),
    ];
    for (flags, complaint) in refusals {
        let hunt = hunt(flags, &["touch", "started"]);
        assert_eq!(hunt.code, Some(2));
        assert!(hunt.stderr.contains(complaint), "{}", hunt.stderr);
        assert!(!hunt.folder.path().join("started").exists());
    }
}

#[test]
fn a_command_that_cannot_start_is_one_error() {
    let hunt = hunt(&["tornado"], &["./no-such-program"]);
    assert_eq!((hunt.code, hunt.stderr.lines().count()), (Some(2), 1), "{}", hunt.stderr);
}

/// The programs in `tests/wrong`. With `--nocapture`, this prints the table in the docs.
mod wrong_solutions {
    use super::*;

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
        let found =
            Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
        let python = String::from_utf8(found.unwrap().stdout).unwrap();
        vec![python.trim().into(), in_repository(&format!("tests/wrong/{puzzle}.py"))]
    }

    fn compiled(puzzle: &str) -> Vec<String> {
        let binary = format!("{}/wrong-{puzzle}", env!("CARGO_TARGET_TMPDIR"));
        let source = in_repository(&format!("tests/wrong/{puzzle}.cpp"));
        assert!(
            Command::new("g++").args(["-O1", "-o", &binary, &source]).status().unwrap().success()
        );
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
            println!(
                "| `{mistake}` | {language} | {verdict} | {size} | {given} | {seconds:.1} s |"
            );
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
}
