use std::path::Path;
use std::time::{Duration, Instant};

use crate::sandbox::{Finished, SHARK, Sandbox};

const RIGHT: [&str; 2] = [SHARK, "solve"];
const COUNTEREXAMPLE: &str = "results/latest/hunt/counterexample.in";

pub struct Hunt {
    folder: Sandbox,
    code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    pub elapsed: Duration,
}

pub fn hunt(flags: &[&str], program: &[&str]) -> Hunt {
    hunt_in(Sandbox::new(), flags, program)
}

fn hunt_in(folder: Sandbox, flags: &[&str], program: &[&str]) -> Hunt {
    let start = Instant::now();
    let output = folder.command("hunt").args(flags).arg("--").args(program).output().unwrap();
    let Finished { code, stdout, stderr } = output.into();
    Hunt { folder, code, stdout, stderr, elapsed: start.elapsed() }
}

/// A shell program that runs `fault` if `condition` holds of the header, and is right otherwise.
fn faulty_when(condition: &str, fault: &str) -> String {
    format!(
        r#"read n m k; if [ {condition} ]; then {fault}; else (echo $n $m $k; cat) | "$0" solve; fi"#
    )
}

impl Hunt {
    pub fn line(&self, label: &str) -> &str {
        let found = self.stdout.lines().find_map(|line| line.strip_prefix(label));
        found.unwrap_or_else(|| panic!("no {label} in:\n{}{}", self.stdout, self.stderr)).trim()
    }

    pub fn mistake(&self) -> &str {
        self.line("likely mistake:").split(':').next().unwrap()
    }

    fn file(&self, name: impl AsRef<Path>) -> String {
        self.folder.read(name.as_ref().to_str().unwrap())
    }

    fn header(&self) -> Vec<usize> {
        let input = self.file(COUNTEREXAMPLE);
        input.lines().next().unwrap().split(' ').map(|number| number.parse().unwrap()).collect()
    }

    /// The counterexample's size in words, and whether it can be worked through on paper.
    pub fn size(&self) -> (String, bool) {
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
}

#[test]
fn a_hunt_that_finds_nothing_sets_an_older_counterexample_aside() {
    let earlier = hunt(&["fireball"], &["true"]);
    let input = earlier.file(COUNTEREXAMPLE);
    let hunt = hunt_in(earlier.folder, &["fireball", "--time", "0.5"], &RIGHT);
    assert_eq!(hunt.code, Some(0));
    assert!(hunt.stdout.starts_with("no counterexample"));
    assert!(!hunt.folder.path(COUNTEREXAMPLE).exists());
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
        assert!(!hunt.folder.path("started").exists());
    }
}

#[test]
fn a_command_that_cannot_start_is_one_error() {
    let hunt = hunt(&["tornado"], &["./no-such-program"]);
    assert_eq!((hunt.code, hunt.stderr.lines().count()), (Some(2), 1), "{}", hunt.stderr);
}
