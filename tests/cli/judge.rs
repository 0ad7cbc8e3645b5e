use std::path::Path;
use std::process::Stdio;

use rustix::process::Signal;

use crate::sandbox::{Finished, Row, SHARK, Sandbox, TORNADO, columns, signal, wait_until};

/// Starts a child in its group and one that leaves it, and notes all three process ids.
const FORKS: &str =
    "sleep 999 & echo $! >> pids; setsid sleep 999 & echo $! >> pids; echo $$ >> pids";

fn with_one_case() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", TORNADO);
    sandbox
}

fn judge(sandbox: &Sandbox, flags: &str, script: &str) -> (Row, Finished) {
    let mut command = sandbox.command(&format!("judge a.in --out out {flags} -- bash -c"));
    let finished = command.arg(script).output().unwrap().into();
    (sandbox.rows("out/verdicts.csv").remove(0), finished)
}

fn survivors(sandbox: &Sandbox) -> usize {
    let pids = sandbox.read("pids");
    assert_eq!(pids.lines().count(), 3);
    pids.lines().filter(|pid| Path::new("/proc").join(pid).exists()).count()
}

#[test]
fn each_behaviour_gets_its_verdict() {
    let behaviours = [
        ("printf ' 10 \\r\\n\\r\\n'", "", "AC"),
        ("head -c 999999 /dev/zero >&2; printf '%999999s' 10", "", "AC"),
        ("echo 11", "", "WA"),
        ("echo 10 10", "", "WA"),
        ("echo 010", "", "WA"),
        ("true", "", "WA"),
        ("echo 10; exit 3", "", "RE"),
        ("echo 10; kill -SEGV $$", "", "RE"),
        ("yes 10", "", "OLE"),
        ("echo 10; exec sleep 999", "--time-limit 0.2", "TLE"),
        ("exec >&- 2>&-; while :; do :; done", "--time-limit 0.2", "TLE"),
        ("yes >&2", "--time-limit 0.2", "TLE"),
        ("exec tail /dev/zero", "--memory-limit 50", "MLE"),
        ("tail /dev/zero; echo 10", "--memory-limit 50", "MLE"),
        (
            "[ $(ulimit -s) = 51200 ] && [ $(ulimit -v) = unlimited ] && echo 10",
            "--memory-limit 50",
            "AC",
        ),
    ];
    let sandbox = with_one_case();
    for (script, flags, verdict) in behaviours {
        let (row, finished) = judge(&sandbox, flags, script);
        assert_eq!(row["verdict"], verdict, "{script}: {row:?}");
        finished.exits(i32::from(verdict != "AC"));
    }
}

#[test]
fn a_program_may_leave_a_large_input_unread_and_peak_memory_is_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", sandbox.shark("gen tornado -n 2999 --shape all-zero").stdout);
    let (row, _) = judge(&sandbox, "", "echo 0");
    assert_eq!(row["verdict"], "AC");
    assert!((100..15_000).contains(&row["peak_kib"].parse::<u64>().unwrap()), "{row:?}");
}

#[test]
fn no_process_is_left_behind() {
    for (ending, verdict) in [("echo 10", "AC"), ("yes", "OLE")] {
        let sandbox = with_one_case();
        assert_eq!(judge(&sandbox, "", &format!("{FORKS}; {ending}")).0["verdict"], verdict);
        assert_eq!(survivors(&sandbox), 0);
    }
}

#[test]
fn no_process_outlives_an_interrupt_or_a_kill() {
    for stop in [Signal::INT, Signal::TERM, Signal::KILL] {
        let sandbox = with_one_case();
        sandbox.write("pids", "");
        let mut command = sandbox.command("judge a.in --time-limit 999 --out out -- bash -c");
        let child = command.arg(format!("{FORKS}; wait")).stderr(Stdio::piped()).spawn().unwrap();
        wait_until(|| sandbox.read("pids").lines().count() == 3);
        let finished = signal(child, stop);
        wait_until(|| survivors(&sandbox) == 0);
        if stop != Signal::KILL {
            finished.exits(130);
            assert_eq!(sandbox.list("out"), ["verdicts.partial.csv"]);
        }
    }
}

#[test]
fn a_failure_shows_both_outputs_and_the_end_of_standard_error_as_text() {
    let sandbox = with_one_case();
    let (row, finished) =
        judge(&sandbox, "", r"echo '=SUM(1)'; seq 900 >&2; printf '\033[2Jlast' >&2");
    let finished =
        finished.exits(1).prints("expected  10").prints("got       =SUM(1)").prints(r"\x1b[2Jlast");
    assert!(!finished.stdout.contains("800"));
    assert_eq!(row["got"], "'=SUM(1)");
    assert!(
        sandbox
            .read("out/verdicts.csv")
            .starts_with("case,verdict,expected,got,wall_ns,cpu_ns,peak_kib,message\n")
    );
}

#[test]
fn the_program_gets_each_puzzle_in_the_official_format() {
    let sandbox = Sandbox::new();
    sandbox.write("d/untidy.txt", format!("Case 1\n{TORNADO}Case 2\n{TORNADO}").replace(' ', ", "));
    sandbox.write("d/broken.in", "3\n1 2 3\n");
    sandbox
        .shark(&format!("judge d --out out -- sh -c '\"{SHARK}\" check -q - && echo 10'"))
        .exits(1)
        .says("d/broken.in:2");
    assert_eq!(
        columns(&sandbox.rows("out/verdicts.csv"), "case verdict"),
        ["d/broken.in ", "d/untidy.txt#1 AC", "d/untidy.txt#2 AC"]
    );
}

#[test]
fn a_command_that_cannot_start_is_one_error() {
    let sandbox = Sandbox::new();
    sandbox.shark("gen tornado -n 3 --out d").exits(0);
    let run = sandbox
        .shark("judge d --out out -- 'python3 mine.py'")
        .exits(2)
        .says("cannot start python3 mine.py")
        .says("separate words");
    assert_eq!((run.stderr.lines().count(), run.stdout.as_str()), (1, ""));
    assert!(sandbox.list("out").is_empty());
}

#[test]
fn one_case_leaves_no_trace_in_the_next() {
    let sandbox = Sandbox::new();
    sandbox.write("1.in", sandbox.shark("gen tornado -n 99").stdout);
    sandbox.write("2.in", TORNADO);
    let script = "if [ -e seen ]; then cmp - 2.in && echo 10; else touch seen; tail /dev/zero; fi";
    let mut command = sandbox.command("judge 1.in 2.in -j 1 --memory-limit 50 --out out -- sh -c");
    command.arg(script).output().unwrap();
    let rows = sandbox.rows("out/verdicts.csv");
    assert_eq!(columns(&rows, "verdict"), ["MLE", "AC"]);
    assert!(rows[1]["peak_kib"].parse::<u64>().unwrap() < 15_000, "{rows:?}");
}

#[test]
fn a_worker_keeps_one_supervisor_which_ends_with_the_command() {
    let sandbox = Sandbox::new();
    sandbox.shark("gen tornado -n 3 --count 5 --out d").exits(0);
    sandbox.shark("judge d -j 1 -- sh -c 'echo $PPID >> parents'").exits(1);
    let parents = sandbox.read("parents");
    let first = parents.lines().next().unwrap();
    assert_eq!(parents.lines().collect::<Vec<_>>(), [first; 5]);
    assert!(!Path::new("/proc").join(first).exists());
}

#[test]
fn verdicts_are_given_when_the_parent_ignores_sigchld() {
    let sandbox = with_one_case();
    sandbox.shell("trap '' CHLD; exec shark judge a.in -- echo 10").exits(0).prints("1 AC");
    sandbox.shell("trap '' CHLD; exec shark judge a.in -- false").exits(1).prints("1 RE");
}

#[test]
fn a_closed_pipe_costs_neither_the_exit_code_nor_the_report() {
    let sandbox = with_one_case();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = sandbox.command("judge a.in --out out -- false").stdout(writer).output().unwrap();
    Finished::from(output).exits(1);
    assert_eq!(columns(&sandbox.rows("out/verdicts.csv"), "verdict"), ["RE"]);
}

#[test]
fn an_interrupt_ends_a_compiler_and_removes_the_build() {
    let sandbox = with_one_case();
    sandbox.write("mine.c", "");
    sandbox.write("compiler", format!("{FORKS}; wait"));
    sandbox.write("pids", "");
    std::fs::create_dir(sandbox.path("tmp")).unwrap();
    let mut command = sandbox.command("judge a.in -- mine.c");
    command.env("CC", "bash compiler").env("TMPDIR", sandbox.path("tmp")).stderr(Stdio::piped());
    let child = command.spawn().unwrap();
    wait_until(|| sandbox.read("pids").lines().count() == 3);
    assert_eq!(sandbox.list("tmp").len(), 1);
    signal(child, Signal::TERM).exits(130);
    wait_until(|| survivors(&sandbox) == 0);
    assert_eq!(sandbox.list("tmp"), [""; 0]);
}

#[test]
fn the_cases_of_one_file_run_at_the_same_time() {
    // Neither run can end before the other has started.
    let script = "touch up/$$; until [ $(ls up | wc -l) = 2 ]; do sleep 0.01; done; echo 10";
    for puzzle in [TORNADO.to_owned(), "# A long comment.\n".repeat(50_000) + TORNADO] {
        let sandbox = Sandbox::new();
        sandbox.write("a.in", puzzle.repeat(2));
        std::fs::create_dir(sandbox.path("up")).unwrap();
        judge(&sandbox, "-j 2 --time-limit 30", script).1.exits(0).prints("2 AC");
    }
}

#[test]
fn an_interrupt_keeps_the_cases_that_finished_behind_one_that_hangs() {
    let sandbox = Sandbox::new();
    let hangs = TORNADO.replace("10", "99");
    sandbox.write("a.in", [&hangs, &TORNADO.repeat(10)[..], &hangs, TORNADO].concat());
    sandbox.write("hanging", "");
    let script = "if grep -q 99; then echo >> hanging; sleep 999; fi; echo 10";
    let mut command = sandbox.command("judge a.in -j 2 --time-limit 99 --out out -- sh -c");
    let child = command.arg(script).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| sandbox.read("hanging").lines().count() == 2);
    signal(child, Signal::INT).exits(130);
    let finished: Vec<String> = (2..=11).map(|case| format!("a.in#{case} AC")).collect();
    assert_eq!(columns(&sandbox.rows("out/verdicts.partial.csv"), "case verdict"), finished);
}

#[test]
fn a_program_does_not_inherit_the_variables_that_force_colour() {
    with_one_case()
        .shell(
            "export FORCE_COLOR=1 CLICOLOR_FORCE=1 PYTHON_COLORS=1 ANSWER=10
            shark judge a.in -- sh -c 'echo $FORCE_COLOR$CLICOLOR_FORCE$PYTHON_COLORS$ANSWER'",
        )
        .exits(0);
}

#[test]
fn a_compiler_keeps_the_stack_limit_that_shark_has() {
    let sandbox = with_one_case();
    sandbox.write("mine.c", "");
    sandbox.write("compiler", "echo stack $(ulimit -s) >&2; exit 1");
    let script = "ulimit -S -s 4096; CC='bash compiler' shark judge a.in -- mine.c";
    sandbox.shell(script).exits(2).says("stack 4096");
}
