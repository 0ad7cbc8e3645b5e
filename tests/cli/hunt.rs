use std::path::Path;

use crate::sandbox::{Finished, SHARK, Sandbox};

const RIGHT: [&str; 2] = [SHARK, "solve"];
const COUNTEREXAMPLE: &str = "results/latest/hunt/counterexample.in";

pub struct Hunt {
    folder: Sandbox,
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn hunt(flags: &[&str], program: &[&str]) -> Hunt {
    hunt_in(Sandbox::new(), flags, program)
}

pub fn hunt_in(folder: Sandbox, flags: &[&str], program: &[&str]) -> Hunt {
    let output = folder.command("hunt").args(flags).arg("--").args(program).output().unwrap();
    let Finished { code, stdout, stderr } = output.into();
    Hunt { folder, code, stdout, stderr }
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

    /// The name on each line of a likely mistake, in alphabetical order.
    pub fn mistakes(&self) -> Vec<&str> {
        let lines = self.stdout.lines().filter_map(|line| line.strip_prefix("likely mistake: "));
        let mut names: Vec<&str> = lines.map(|line| line.split(':').next().unwrap()).collect();
        names.sort_unstable();
        names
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
fn a_hunt_that_finishes_no_case_is_neither_a_finding_nor_a_pass() {
    let hunt = hunt(&["tornado", "--time", "0.3"], &["sleep", "60"]);
    assert_eq!(hunt.code, Some(2));
    assert!(hunt.stderr.contains("nothing was tested"), "{}", hunt.stderr);
}

#[test]
fn a_hunt_says_when_time_ran_out_before_the_curated_cases_were_done() {
    let script = faulty_when("$n -gt 50", "sleep 60");
    let hunt = hunt(&["tornado", "--time", "5"], &["sh", "-c", &script, SHARK]);
    assert_eq!(hunt.code, Some(0));
    assert!(hunt.stderr.contains("before the curated cases were done"), "{}", hunt.stderr);
}

#[test]
fn a_hunt_says_when_time_ran_out_while_shrinking() {
    // It is right on small grids, so shrinking takes many runs.
    let script = r#"read n; sleep 0.5
        if [ $n -gt 99 ]; then echo 1; else { echo $n; cat; } | "$0" solve; fi"#;
    let flags = ["tornado", "--time", "3", "-n", "499", "--threads", "1"];
    let hunt = hunt(&flags, &["sh", "-c", script, RIGHT[0]]);
    assert_eq!(hunt.code, Some(1));
    assert!(hunt.stderr.contains("time ran out while shrinking"), "{}", hunt.stderr);
}

#[test]
fn the_slowest_case_is_given_with_the_official_limit() {
    let passed = hunt(&["tornado", "-n", "9", "--count", "2"], &RIGHT);
    assert!(
        passed.line("slowest:").contains("of CPU, on a case with N = 9; the official limit is 1 s")
    );
    assert!(hunt(&["tornado"], &["true"]).line("slowest:").contains("N = 3"));
}

#[test]
fn a_program_that_ignores_its_input_has_a_setup_problem_and_no_counterexample() {
    let hunt = hunt(&["tornado"], &["sh", "-c", "echo 0"]);
    assert_eq!(hunt.code, Some(1));
    assert!(hunt.line("setup problem:").contains("never read standard input"));
    assert!(!hunt.stdout.contains("counterexample: "), "{}", hunt.stdout);
}

#[test]
fn a_script_that_is_not_there_is_a_setup_problem() {
    let hunt = hunt(&["fireball"], &["bash", "no-such-script"]);
    assert_eq!(hunt.code, Some(1));
    assert!(hunt.line("setup problem:").contains("cannot find the program"));
}

#[test]
fn a_program_that_always_crashes_is_a_setup_problem() {
    let hunt = hunt(&["fireball", "--time", "60"], &["sh", "-c", "read n; exit 3"]);
    assert_eq!(hunt.code, Some(1));
    assert!(hunt.line("setup problem:").contains("fails whatever it is given"));
}

#[test]
fn a_label_beside_the_answer_is_a_setup_problem() {
    let hunt = hunt(&["tornado"], &["sh", "-c", r#"echo "answer: $("$0" solve)""#, SHARK]);
    assert!(hunt.line("setup problem:").contains("print only the number"));
}

#[test]
fn debug_text_before_right_answers_is_a_setup_problem_unless_the_last_line_is_asked_for() {
    let program = ["sh", "-c", r#"seq 500; "$0" solve"#, SHARK];
    let flags = ["tornado", "-n", "5", "--count", "3"];
    let plain = hunt(&flags, &program);
    assert_eq!(plain.code, Some(1));
    assert!(plain.line("setup problem:").contains("debug text"));
    assert!(plain.line("no counterexample:").starts_with("3 cases passed"));
    assert_eq!(hunt(&[&flags[..], &["--last-line"]].concat(), &program).code, Some(0));
}

#[test]
fn a_failure_on_one_size_is_given_as_a_condition_with_its_counts() {
    let script = faulty_when("$n -eq 7", "exit 1");
    let hunt = hunt(&["tornado", "--time", "120"], &["sh", "-c", &script, SHARK]);
    // The faster the program runs, the more cases it gets without the condition.
    let line = hunt.line("fails when:");
    let count = line.strip_prefix("N is 7 (30 of 30 fresh cases with it fail, 0 of ").expect(line);
    assert!(count.strip_suffix(" without)").expect(line).parse::<u32>().unwrap() >= 150);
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
