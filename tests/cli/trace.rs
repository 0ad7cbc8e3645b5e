//! `tests/browser` tests what the pages show.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::sandbox::{Finished, Sandbox};

const TORNADO: &str = "3\n0 0 0\n100 0 0\n0 0 0\n";
const FIREBALL: &str = "4 2 2\n1 4 7 1 6\n1 1 5 2 2\n";
const ENDLESS_FIREBALL: &str = "3 1 1000000000000000000\n1 1 9 1 2\n";

/// A sandbox with `a.in`, which is standard input too.
struct Folder(Sandbox);

impl Folder {
    fn with(puzzle: &str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("a.in", puzzle);
        Self(sandbox)
    }

    fn generated(flags: &str) -> Self {
        Self::with(&Sandbox::new().shark(&format!("gen {flags}")).exits(0).stdout)
    }

    fn run(&self, line: &str) -> Finished {
        self.0
            .command(line)
            .stdin(File::open(self.0.path("a.in")).unwrap())
            .output()
            .unwrap()
            .into()
    }

    fn output(&self, line: &str) -> String {
        let finished = self.run(line).exits(0);
        assert_eq!(finished.stderr, "", "{line}");
        finished.stdout
    }

    fn assert_refused(&self, line: &str, code: i32, cause: &str) {
        let before = self.0.read("a.in");
        assert_eq!(self.run(line).exits(code).says(cause).stdout, "", "{line}");
        assert_eq!((self.0.list(".").len(), self.0.read("a.in")), (1, before));
    }
}

#[test]
fn a_tornado_shows_its_grid_after_each_move() {
    let expected = "tornado 3\nstep 0 outside 0\n0 0 0\n100 0 0\n0 0 0\n\
        step 1 outside 84\n7 1 0\n0 0 0\n7 1 0\nanswer 100\n";
    assert_eq!(Folder::with(TORNADO).output("trace a.in --steps ..1"), expected);
}

#[test]
fn fireballs_are_sorted_and_their_merges_explained() {
    let expected = "\
fireball 4 2 2
step 0 mass 12
1 1 5 2 2
1 4 7 1 6
step 1 mass 8
# 2 balls meet in (1, 3)
#   mass (5 + 7) / 5 = 2
#   speed (2 + 1) / 2 = 1
#   directions 2 6 become 0 2 4 6
1 3 2 1 0
1 3 2 1 2
1 3 2 1 4
1 3 2 1 6
step 2 mass 8
1 2 2 1 6
1 4 2 1 2
2 3 2 1 4
4 3 2 1 0
answer 8
";
    assert_eq!(Folder::with(FIREBALL).output("trace --explain"), expected);
}

#[test]
fn a_move_is_explained_share_by_share() {
    let text = Folder::with(TORNADO).output("trace --steps 1 --explain --brief");
    let comments: Vec<&str> = text.lines().filter(|line| line.starts_with('#')).collect();
    assert_eq!(comments.len(), 11);
    assert_eq!(comments[..2], ["# west to (2, 1), which holds 100", "#   1% = 1 to (3, 2)"]);
    assert_eq!(comments[10], "#   rest = 55 to outside");
}

#[test]
fn the_last_total_is_the_answer_that_solve_gives() {
    for flags in ["tornado -n 3..31", "fireball -n 4..9", "fireball -n 1..9 -k 99999999999"] {
        for seed in 0..8 {
            let folder = Folder::generated(&format!("{flags} --seed {seed}"));
            let (text, answer) = (folder.output("trace --brief"), folder.output("solve"));
            assert!(text.ends_with(&format!(" {answer}answer {answer}")), "{flags}, seed {seed}");
        }
    }
}

#[test]
fn steps_that_only_repeat_are_folded_past_the_official_limit() {
    let text = Folder::with(ENDLESS_FIREBALL).output("trace");
    let end = "step 3 mass 9\n1 1 9 1 2\nrepeats every 3 steps\n\
        step 1000000000000000000 mass 9\n1 2 9 1 2\nanswer 9\n";
    assert!(text.ends_with(end), "{text}");
    assert_eq!(Folder::with("4 0 1000\n").output("trace").lines().count(), 1_003);
}

#[test]
fn leaping_to_a_step_gives_what_walking_there_gives() {
    let folder = Folder::generated("fireball -n 11 -m 9 -k 3000");
    let walked = folder.output("trace --steps 0..");
    let leapt = folder.output("trace --steps 2987..");
    let (_, steps) = leapt.split_once('\n').unwrap();
    assert!(steps.lines().count() > 15 && walked.ends_with(steps), "{leapt}");
}

#[test]
fn a_closed_pipe_ends_an_endless_trace_quietly() {
    let folder = Folder::with(ENDLESS_FIREBALL);
    let mut command = folder.0.command("trace a.in --steps 0..");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let second = BufReader::new(child.stdout.take().unwrap()).lines().nth(1);
    let ran = child.wait_with_output().unwrap();
    assert_eq!(second.unwrap().unwrap(), "step 0 mass 9");
    assert_eq!((ran.status.code(), ran.stderr), (Some(0), Vec::new()));
}

#[test]
fn every_puzzle_of_a_file_is_traced_unless_one_is_picked() {
    let folder = Folder::with(&format!("[Input]\r\n{FIREBALL}-----\n4, 0, 1\n"));
    let second = "fireball 4 0 1\nstep 0 mass 0\nstep 1 mass 0\nanswer 0\n";
    assert_eq!(folder.output("trace"), Folder::with(FIREBALL).output("trace") + second);
    assert_eq!(folder.output("trace --case 2"), second);
    folder.assert_refused("trace a.in --case 3", 2, "a.in holds 2 puzzles");
    assert!(folder.run("trace --html a.html").stderr.contains("The page shows the first"));
    assert!(folder.0.read("a.html").contains("stdin#1"));
}

#[test]
fn a_wrong_stored_answer_is_reported_as_solve_reports_it() {
    let (under, beside) = (Folder::with(&format!("{FIREBALL}9\n")), Folder::with(FIREBALL));
    beside.0.write("a.ans", "9\n");
    for folder in [under, beside] {
        let ran = folder.run("trace a.in");
        assert!(ran.stdout.ends_with("answer 8\n") && ran.stderr.contains("mismatch"));
        assert_eq!((ran.code, ran.stderr), (Some(1), folder.run("solve a.in").stderr));
    }
}

#[test]
fn an_invalid_puzzle_is_refused_with_its_line() {
    Folder::with("3\n1 2 3\n4 0\n7 8 9\n").assert_refused(
        "trace a.in --html a.html",
        1,
        "a.in:3: ",
    );
    Folder::with(FIREBALL).assert_refused("trace --puzzle tornado", 1, "stdin:1: ");
}

#[test]
fn a_job_that_cannot_run_exits_with_2_and_writes_nothing() {
    let folder = Folder::with(TORNADO);
    folder.assert_refused("trace b.in", 2, "no such file");
    folder.assert_refused("trace .", 2, "is a folder");
    folder.assert_refused("trace --steps 9", 2, "whose last step is 8");
    folder.assert_refused("trace --steps 5..2", 2, "ends before it starts");
    folder.assert_refused("trace --html a.in/a.html", 2, "cannot create the folder a.in");
}

#[test]
fn a_page_never_replaces_its_input() {
    let folder = Folder::with(TORNADO);
    folder.assert_refused("trace a.in --html ./a.in", 2, "would be replaced");
    #[cfg(target_os = "linux")]
    folder.assert_refused("trace --html a.in", 2, "would be replaced");
}

#[test]
fn a_page_past_a_limit_is_refused_with_that_limit() {
    for (flags, limit) in [
        ("tornado -n 1001 --shape all-zero", "up to 999"),
        ("tornado -n 699 --max-value 1000000000", "16 MiB"),
        ("fireball -n 300 -m 50001 -k 1", "up to 50,000"),
        ("fireball -n 4 -k 10001", "holds 10,000"),
    ] {
        Folder::generated(flags).assert_refused("trace --html a.html", 2, limit);
    }
}

#[test]
fn a_page_is_the_same_every_time_and_names_no_other_file() {
    let folder = Folder::generated("tornado -n 9");
    let [first, second] = ["a.html", "b.html"].map(|name| {
        assert_eq!(folder.output(&format!("trace -q --html {name}")), "");
        folder.0.read(name)
    });
    assert!(first == second && first.starts_with("<!DOCTYPE html>"));
    assert!(!first.contains("://") && !first.contains("src="));
}

#[cfg(unix)]
#[test]
fn an_endless_pipe_is_traced_as_it_comes_and_left_when_no_more_is_wanted() {
    let endless = "yes $'3\\n0 0 0\\n10 0 0\\n0 0 0'";
    let sandbox = Sandbox::new();
    let third = sandbox.shell(&format!("shark trace --brief --case 3 < <({endless})")).exits(0);
    assert_eq!(third.stdout.matches("answer 10").count(), 1);
    let head = sandbox.shell(&format!("shark trace < <({endless}) | head -n 1")).exits(0);
    assert_eq!(head.stdout, "tornado 3\n");
}
