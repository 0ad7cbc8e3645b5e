//! The rules that hold for every command: one writer to a folder, links and modes, and warnings.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Child, Command, Stdio};

use rustix::process::Signal;

use crate::sandbox::{SHARK, Sandbox, TORNADO, signal, wait_until};

/// Each command that writes to `out`, its exit code, and a file that it writes there.
const WRITERS: [(&str, i32, &str); 8] = [
    ("run tornado -n 3 --count 2 -o out", 0, "answers.csv"),
    ("solve a.in -o out", 0, "timings.csv"),
    ("gen tornado -n 3 --count 2 --force -o out", 0, "tornado-000002.in"),
    ("gen tornado -n 3 --count 2 --force -o out", 0, "tornado-000001.ans"),
    ("bench tornado -n 3 --stage solve --kernel simd -j 1 --time 1ms -o out", 0, "bench.csv"),
    ("judge a.in -o out -- echo 10", 0, "verdicts.csv"),
    ("hunt tornado -o out -- echo 0", 1, "counterexample.in"),
    ("man -o out", 0, "shark.1"),
];
const ENDLESS_RUN: &str = "run tornado -n 99 --count 999M --kernel reference -j 1 -o out";

fn with_input() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", TORNADO);
    sandbox
}

/// Returns once the command has begun to write in `out`.
fn start(sandbox: &Sandbox, command: &mut Command) -> Child {
    let child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| sandbox.list("out").len() > 1);
    child
}

#[test]
fn no_command_writes_to_a_folder_that_is_locked() {
    let sandbox = with_input();
    let first = start(&sandbox, &mut sandbox.command(ENDLESS_RUN));
    let others = WRITERS.map(|(line, _, _)| sandbox.shark(line));
    signal(first, Signal::KILL);
    for other in others {
        other.exits(2).says("another shark command is writing to out");
    }
    assert!(sandbox.list("out").iter().all(|name| name.starts_with(".shark-")));
}

#[test]
fn a_second_run_is_refused_until_the_first_is_killed() {
    let sandbox = Sandbox::new();
    let first = start(&sandbox, &mut sandbox.command(ENDLESS_RUN));
    let second = sandbox.shark("run --count 1 -o out");
    signal(first, Signal::KILL);
    second.exits(2).says("another shark command is writing to out");
    sandbox.shark("run --count 1 -o out").exits(0);
    assert_eq!(sandbox.list("out"), ["answers.csv", "run.json", "timings.csv"]);
}

#[test]
fn a_replaced_file_keeps_its_mode_and_a_link_is_written_through() {
    for (line, code, name) in WRITERS {
        let sandbox = with_input();
        let output = sandbox.path("out").join(name);
        let mode = || output.metadata().unwrap().permissions().mode() & 0o777;
        sandbox.shark(line).exits(code);
        fs::set_permissions(&output, fs::Permissions::from_mode(0o640)).unwrap();
        sandbox.shark(line).exits(code);
        assert_eq!(mode(), 0o640, "{line}");

        // A link in a dataset, or one to a counterexample, is moved aside instead.
        if line.starts_with("gen") || line.starts_with("hunt") {
            continue;
        }
        fs::rename(&output, sandbox.path("elsewhere")).unwrap();
        sandbox.write("elsewhere", "");
        symlink("../elsewhere", &output).unwrap();
        sandbox.shark(line).exits(code);
        assert!(output.is_symlink(), "{line}");
        assert_ne!(sandbox.read("elsewhere"), "", "{line}");
        assert_eq!(mode(), 0o640, "{line}");
    }
}

#[test]
fn a_device_is_written_through() {
    let sandbox = with_input();
    let links = "mkdir out; ln -s /dev/stdout out/answers.csv; ln -s /dev/null out/timings.csv";
    sandbox.shell(links).exits(0);
    sandbox.shark("run tornado -n 3 --count 2 --html -q -o out").exits(0).prints("tornado-000002,");
    assert!(sandbox.read("out/report.html").contains("tornado-000002"));
}

#[test]
fn a_run_without_a_page_removes_that_of_the_run_before() {
    for job in ["run --count 2", "solve a.in"] {
        let sandbox = with_input();
        sandbox.shark(&format!("{job} -o out --html")).exits(0);
        assert!(sandbox.path("out/report.html").exists());
        sandbox.shark(&format!("{job} -o out")).exits(0);
        assert!(!sandbox.path("out/report.html").exists());
    }
}

#[test]
fn a_hang_up_is_an_interrupt_except_under_nohup() {
    let sandbox = Sandbox::new();
    let mut with_default_signals = Command::new("env");
    with_default_signals.args(["--default-signal=HUP", SHARK]).args(ENDLESS_RUN.split(' '));
    let child = start(&sandbox, with_default_signals.current_dir(sandbox.path(".")));
    signal(child, Signal::HUP).exits(130).says("out/answers.partial.csv");

    let hangs_up_on_shark = "sh -c \"kill -HUP \\$(cat pid); echo 10\"";
    sandbox.write("a.in", TORNADO);
    let script = format!("echo $$ > pid; exec nohup shark judge a.in -- {hangs_up_on_shark}");
    sandbox.shell(&script).exits(0);
}

#[test]
fn a_closed_pipe_hides_no_failure_and_costs_no_report() {
    let jobs = [
        ("solve a.in bad.in -o out", "out/answers.csv"),
        ("judge a.in -o out -- false", "out/verdicts.csv"),
        ("hunt tornado -o out -- echo 0", "out/counterexample.in"),
        ("check a.in bad.in", "."),
    ];
    for (line, report) in jobs {
        let sandbox = with_input();
        sandbox.write("bad.in", "3\n1 2\n");
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(line).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{line}");
        assert!(sandbox.path(report).exists(), "{line}");
    }
}

#[test]
fn counts_and_times_take_units() {
    let sandbox = with_input();
    sandbox.shark("run tornado -n 3 --count 1.5k -o out").exits(0);
    assert_eq!(sandbox.rows("out/answers.csv").len(), 1_500);
    sandbox.shark("judge a.in --time-limit 50ms -- sleep 60").exits(1).prints("TLE");
    sandbox.shark("run --count 1.5").exits(2).says("10k");
}

#[test]
fn a_setting_that_cannot_take_effect_draws_a_warning() {
    let sandbox = with_input();
    let idle_settings = [
        ("gen tornado -n 3 --case 2 --count 9", "--count has no effect"),
        ("gen tornado -n 3 --shape all-zero --max-value 9", "--max-value has no effect"),
        ("gen fireball -n 4 -m 3 --shape full", "--balls has no effect"),
        ("bench tornado -n 3 --stage parse -j 1 --time 1ms --threshold 5", "--threshold"),
    ];
    for (line, warning) in idle_settings {
        sandbox.shark(line).exits(0).says("warning: ").says(warning);
    }
    sandbox.shell("SHARK_SIMD=avx3 shark solve a.in").exits(0).says("SHARK_SIMD: \"avx3\"");
    let run = sandbox.shell("SHARK_SIMD=Portable shark run --count 1 -q -o out").exits(0);
    assert_eq!(run.stderr, "");
    assert!(sandbox.read("out/run.json").contains("portable"));
}

#[test]
fn a_command_lists_and_takes_only_the_flags_that_it_uses() {
    let sandbox = Sandbox::new();
    for (command, unused) in [("check", "--kernel"), ("trace", "--threads"), ("man", "--quiet")] {
        let help = sandbox.shark(&format!("{command} --help")).exits(0).stdout;
        assert!(!help.contains(unused), "{help}");
        sandbox.shark("run --help").prints(unused);
        sandbox.shark(&format!("{command} {unused}")).exits(2).says("unexpected argument");
    }
    sandbox.shark("-j 2 --kernel scalar -q run --count 1").exits(0);
}

#[test]
fn a_page_named_with_a_dash_goes_to_standard_output() {
    let sandbox = with_input();
    sandbox.shark("trace a.in --html -").exits(0).prints("<!DOCTYPE html>");
    assert_eq!(sandbox.list("."), ["a.in"]);
}
