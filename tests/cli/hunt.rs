use std::path::Path;

use crate::sandbox::{Finished, SHARK, Sandbox};

const RIGHT: [&str; 2] = [SHARK, "solve"];
const COUNTEREXAMPLE: &str = "results/latest/hunt/counterexample.in";
/// A hunt ends as soon as it is done, so this only keeps a busy machine from failing a test.
const AMPLE_TIME: [&str; 2] = ["--time", "300"];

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
    let time = if flags.contains(&"--time") { &[][..] } else { &AMPLE_TIME };
    let mut command = folder.command("hunt");
    let output = command.args(flags).args(time).arg("--").args(program).output().unwrap();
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
    assert!(hunt.stdout.ends_with(&format!("\nshark trace {COUNTEREXAMPLE}\n")));
}

#[test]
fn a_program_that_takes_one_step_too_few_is_told_so() {
    let script = r#"read n m k; (echo $n $m $((k - 1)); cat) | "$0" solve"#;
    let hunt = hunt(&["fireball"], &["sh", "-c", script, SHARK]);
    assert_eq!((hunt.code, hunt.mistake()), (Some(1), "one-step-short"));
    assert_eq!(hunt.header(), [4, 2, 1]);
    assert!(hunt.line("fails when:").contains("fresh cases with it fail"));
}

#[test]
fn a_hunt_that_finishes_no_case_is_neither_a_finding_nor_a_pass() {
    let hunt = hunt(&["tornado", "--time", "0.3"], &["sleep", "999"]);
    assert_eq!(hunt.code, Some(2));
    assert!(hunt.stderr.contains("nothing was tested"), "{}", hunt.stderr);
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
fn a_program_that_always_crashes_is_shown_its_error_first_and_made_printable() {
    let hunt = hunt(&["fireball"], &["sh", "-c", r"read n; printf 'bad \033[2J\n' >&2; exit 3"]);
    assert_eq!(hunt.code, Some(1));
    assert!(hunt.stdout.starts_with("crash: exited with code 3; none of the"), "{}", hunt.stdout);
    assert_eq!(hunt.stdout.lines().nth(1), Some(r"stderr:   bad \x1b[2J"));
    assert_eq!(hunt.line("verdict:"), "RE (exited with code 3)");
    assert!(!hunt.stdout.contains("this puzzle") && hunt.mistakes().is_empty(), "{}", hunt.stdout);
}

#[test]
fn a_right_answer_with_a_wrong_exit_code_is_a_setup_problem() {
    let hunt = hunt(&["fireball"], &["sh", "-c", r#""$0" solve; exit 3"#, SHARK]);
    assert_eq!(hunt.code, Some(1));
    assert!(hunt.line("setup problem:").contains("exits with 0"));
}

#[test]
fn a_right_program_that_is_past_the_official_time_is_pointed_to_official() {
    let flags = ["tornado", "-n", "3", "--count", "1"];
    let slow = hunt(&flags, &["sh", "-c", r#"sleep 2; "$0" solve"#, SHARK]);
    assert_eq!(slow.code, Some(0));
    assert!(slow.stderr.contains("use --official"), "{}", slow.stderr);
    assert!(!hunt(&flags, &RIGHT).stderr.contains("--official"));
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
fn a_hunt_that_finds_nothing_sets_an_older_counterexample_aside() {
    let earlier = hunt(&["fireball"], &["true"]);
    let input = earlier.file(COUNTEREXAMPLE);
    let hunt = hunt_in(earlier.folder, &["fireball", "-n", "5", "--count", "1"], &RIGHT);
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
