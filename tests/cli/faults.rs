use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::Signal;

use crate::sandbox::{Finished, SHARK, Sandbox, TORNADO, columns, signal, wait_until};

const REPORTS: [&str; 3] = ["out/answers.csv", "out/timings.csv", "out/run.json"];
const ENDLESS_RUN: &str = "run tornado -n 5 --count 99999999999 --out out";

/// A sandbox with a finished run in `out`, and its reports.
fn with_earlier_reports() -> (Sandbox, [String; 3]) {
    let sandbox = Sandbox::new();
    sandbox.shark("run tornado -n 3 --count 2 --out out").exits(0);
    let reports = REPORTS.map(|name| sandbox.read(name));
    (sandbox, reports)
}

/// Returns once the command has staged more than `bytes` in one file in `out`.
fn start(sandbox: &Sandbox, line: &str, bytes: u64) -> Child {
    let child = sandbox.command(line).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let is_staged = |name: &String| {
        name.starts_with('.')
            && sandbox.path("out").join(name).metadata().is_ok_and(|file| file.len() >= bytes)
    };
    wait_until(|| sandbox.list("out").iter().any(is_staged));
    child
}

#[test]
fn an_interrupt_keeps_the_finished_rows_and_the_earlier_reports() {
    for stop in [Signal::INT, Signal::TERM] {
        let (sandbox, earlier) = with_earlier_reports();
        signal(start(&sandbox, ENDLESS_RUN, 1), stop).exits(130).says("out/answers.partial.csv");
        assert_eq!(REPORTS.map(|name| sandbox.read(name)), earlier);
        assert_eq!(sandbox.list("out").len(), 6);
        assert!(sandbox.read("out/run.partial.json").contains("\"interrupted\": true"));

        let kept = sandbox.rows("out/answers.partial.csv");
        assert_eq!(
            columns(&kept, "case"),
            columns(&sandbox.rows("out/timings.partial.csv"), "case")
        );
        sandbox.shark(&format!("run tornado -n 5 --count {} --out out", kept.len())).exits(0);
        assert_eq!(sandbox.rows("out/answers.csv"), kept);
        assert_eq!(sandbox.list("out").len(), 3);
    }
}

#[test]
fn an_interrupt_does_not_wait_for_a_long_puzzle() {
    let sandbox = Sandbox::new();
    let hours_of_work = "run fireball -n 1000 -m 1000000 -k 1000 --shape never-meet --kernel reference --count 1 --out out";
    signal(start(&sandbox, hours_of_work, 0), Signal::INT).exits(130).says("0 finished rows");
}

#[test]
fn a_kill_leaves_the_earlier_reports_and_a_later_run_clears_its_litter() {
    let (sandbox, earlier) = with_earlier_reports();
    assert_eq!(signal(start(&sandbox, ENDLESS_RUN, 1), Signal::KILL).code, None);
    assert_eq!(REPORTS.map(|name| sandbox.read(name)), earlier);
    sandbox.shell("touch -d '1 hour ago' out/.shark-*; shark run --count 1 --out out").exits(0);
    assert_eq!(sandbox.list("out"), ["answers.csv", "run.json", "timings.csv"]);
}

#[test]
fn a_full_disk_is_one_error_and_replaces_nothing() {
    let (sandbox, earlier) = with_earlier_reports();
    for count in [300, 99_999_999] {
        let run = sandbox
            .shell(&format!("ulimit -f 4; shark run tornado -n 5 --count {count} --out out"))
            .exits(2)
            .says("cannot write out/");
        assert_eq!(run.stderr.lines().count(), 1);
        assert_eq!(REPORTS.map(|name| sandbox.read(name)), earlier);
        assert_eq!(sandbox.list("out").len(), 3);
    }
    sandbox
        .shell("ulimit -f 4; shark gen tornado -n 99 --out data")
        .exits(2)
        .says("cannot write data/tornado-");
    assert!(sandbox.list("data").is_empty());
    sandbox.shell("shark gen tornado > /dev/full").exits(2).says("cannot write to standard output");
    sandbox.shell("shark solve missing 2> /dev/full").exits(2);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("many.in", TORNADO.repeat(40_000));
    for line in [
        "shark gen tornado --count 99999999",
        "shark solve many.in --format csv",
        "shark completions zsh",
    ] {
        let run = sandbox.shell(&format!("{line} | head -c 1")).exits(0);
        assert_eq!((run.stdout.len(), run.stderr.as_str()), (1, ""));
    }
    assert_eq!(sandbox.shell("shark solve many.in --out out | head -n 1").exits(0).stderr, "");
    assert_eq!(sandbox.rows("out/answers.csv").len(), 40_000);
}

#[test]
fn an_output_that_cannot_be_written_is_found_before_the_work() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("out/answers.csv")).unwrap();
    sandbox.shark(ENDLESS_RUN).exits(2).says("out/answers.csv");

    // Root can write anywhere, so it hands a copy of the binary to another user.
    fs::set_permissions(sandbox.path("."), fs::Permissions::from_mode(0o755)).unwrap();
    sandbox.shell(&format!("cp '{SHARK}' shark; mkdir -m 555 locked")).exits(0);
    for line in ["run --count 99999999999", "gen tornado --count 99999999999", "bench --time 9999"]
    {
        let mut command = Command::new(sandbox.path("shark"));
        command.args(line.split(' ')).args(["--out", "locked"]).current_dir(sandbox.path("."));
        if rustix::process::geteuid().is_root() {
            command.uid(65_534);
        }
        Finished::from(command.output().unwrap())
            .exits(2)
            .says("cannot write locked/")
            .says("Permission denied");
    }
}

#[test]
fn running_out_of_memory_or_threads_is_never_a_crash() {
    let sandbox = Sandbox::new();
    for mebibytes in [250, 400, 600, 1_000, 1_000, 1_500] {
        let limit = mebibytes << 10;
        let run = sandbox
            .shell(&format!("ulimit -v {limit}; shark run tornado -n 99 -j 64 --count 4000 -q"));
        let names_a_cause = ["memory", "threads"].iter().any(|cause| run.stderr.contains(cause));
        assert!(run.code == Some(0) || run.code == Some(2) && names_a_cause, "{run:?}");
    }
    sandbox
        .shell("ulimit -v 100000; shark run tornado -n 4999 --count 1 --kernel reference")
        .exits(2)
        .says("memory");
}

#[test]
fn where_no_thread_can_be_started_one_does_the_work() {
    let sandbox = Sandbox::new();
    // No system can give a thread this stack.
    let run = |flags: &str| {
        sandbox.shell(&format!(
            "RUST_MIN_STACK={} shark run tornado -n 9 --count 99 {flags}",
            1_u64 << 60
        ))
    };
    run("").exits(0).prints("on 1 thread");
    run("-j 2").exits(2).says("cannot start 2 threads");
}
