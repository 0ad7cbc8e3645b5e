//! `judge` and `hunt` on real programs, on every system.
//!
//! Windows has no `sh`, and under Wine there is no compiler, so this binary is also the program
//! that is judged. The usual test harness would print into that program's output, so there is none.

mod programs;
#[expect(dead_code, reason = "the other tests of the command use the rest")]
#[path = "../cli/sandbox.rs"]
mod sandbox;

use std::env;
use std::fs::{self, File};
use std::process::Command;

use programs::{BEHAVE, CHILD_IS_UP, HELD_BY_CHILD};
use sandbox::{Finished, Sandbox, TORNADO, wait_until};

const TESTS: &[(&str, fn())] = &[
    ("each_behaviour_gets_its_verdict", each_behaviour_gets_its_verdict),
    ("no_child_outlives_its_program", no_child_outlives_its_program),
    ("no_child_outlives_a_killed_shark", no_child_outlives_a_killed_shark),
    ("hunt_saves_a_failing_case", hunt_saves_a_failing_case),
    ("a_source_file_finds_its_tool", a_source_file_finds_its_tool),
    #[cfg(windows)]
    ("a_program_is_found_without_its_exe", a_program_is_found_without_its_exe),
];

/// Takes the harness's name filters, `--list` and `--ignored`.
fn main() {
    programs::act_if_asked();
    let (flags, filters): (Vec<String>, Vec<String>) =
        env::args().skip(1).partition(|argument| argument.starts_with('-'));
    let has_flag = |flag: &str| flags.iter().any(|given| given == flag);
    let is_listing = has_flag("--list");
    for (name, test) in TESTS.iter().filter(|_| !has_flag("--ignored")) {
        if is_listing {
            println!("{name}: test");
        } else if filters.is_empty() || filters.iter().any(|filter| name.contains(filter)) {
            test();
            println!("test {name} ... ok");
        }
    }
}

fn with_one_case() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", TORNADO);
    sandbox
}

fn shark_on(sandbox: &Sandbox, line: &str, behaviour: &str) -> Command {
    let mut command = sandbox.command(line);
    command.arg("--").arg(env::current_exe().unwrap()).args([BEHAVE, behaviour]);
    command
}

fn finished(mut command: Command) -> Finished {
    command.output().unwrap().into()
}

fn wait_for_the_child_to_be_gone(sandbox: &Sandbox) {
    let file = File::open(sandbox.path(HELD_BY_CHILD)).unwrap();
    wait_until(|| file.try_lock().is_ok());
}

fn each_behaviour_gets_its_verdict() {
    let behaviours = [
        ("add-up", "", "1 AC"),
        ("add-one", "", "1 WA"),
        ("print-debug-text", "", "1 WA"),
        ("print-debug-text", "--last-line", "1 AC"),
        ("exit-with-3", "", "exited with code 3"),
        ("exit-with-3", "", "without reading standard input"),
        ("abort", "", "1 RE"),
        ("fault", "", if cfg!(windows) { "an access violation" } else { "killed by SIGSEGV" }),
        ("panic", "", "out of sand"),
        ("sleep", "--time-limit 0.3", "1 TLE"),
        ("spin", "--time-limit 0.3", "1 TLE"),
        ("flood", "", "1 OLE"),
        ("hoard", "--memory-limit 100", "1 MLE"),
    ];
    let sandbox = with_one_case();
    for (behaviour, flags, shown) in behaviours {
        // A loaded machine must not turn another verdict into `TLE`.
        let time_limit = if shown == "1 TLE" { "" } else { "--time-limit 30" };
        let command = shark_on(&sandbox, &format!("judge a.in {time_limit} {flags}"), behaviour);
        finished(command).prints(shown).exits(i32::from(shown != "1 AC"));
    }
}

fn no_child_outlives_its_program() {
    let sandbox = with_one_case();
    finished(shark_on(&sandbox, "judge a.in --time-limit 60", "leave-a-child")).exits(0);
    wait_for_the_child_to_be_gone(&sandbox);
}

fn no_child_outlives_a_killed_shark() {
    let sandbox = with_one_case();
    let mut command = shark_on(&sandbox, "judge a.in --time-limit 999", "sleep-with-a-child");
    let mut shark = command.spawn().unwrap();
    wait_until(|| sandbox.path(CHILD_IS_UP).exists());
    assert!(File::open(sandbox.path(HELD_BY_CHILD)).unwrap().try_lock().is_err());
    shark.kill().unwrap();
    shark.wait().unwrap();
    wait_for_the_child_to_be_gone(&sandbox);
}

fn hunt_saves_a_failing_case() {
    let sandbox = Sandbox::new();
    let command = shark_on(&sandbox, "hunt tornado --time 300 --out found", "read-and-panic");
    finished(command).exits(1).prints("none of the").prints("tried on: found/counterexample.in");
    let command = shark_on(&sandbox, "judge found/counterexample.in", "read-and-panic");
    finished(command).prints("1 RE");
}

/// The tools are copies of this binary, and the "compiler" makes one more.
fn a_source_file_finds_its_tool() {
    let tools = [
        #[cfg(windows)]
        ("py", "mine.py", "add-up"),
        ("python", "mine.py", "add-up"),
        ("g++", "mine.cpp", "recurse"),
    ];
    for (tool, source, behaviour) in tools {
        let sandbox = with_one_case();
        sandbox.write(source, "");
        fs::create_dir(sandbox.path("tools")).unwrap();
        let tool_path = sandbox.path(format!("tools/{tool}{}", env::consts::EXE_SUFFIX));
        fs::copy(env::current_exe().unwrap(), tool_path).unwrap();
        let mut command = sandbox
            .command(&format!("judge a.in --time-limit 60 -- {source} {BEHAVE} {behaviour}"));
        command.env("PATH", sandbox.path("tools")).env_remove("CXX");
        finished(command).exits(0).prints("1 AC");
    }
}

#[cfg(windows)]
fn a_program_is_found_without_its_exe() {
    let sandbox = with_one_case();
    fs::copy(env::current_exe().unwrap(), sandbox.path("mine.exe")).unwrap();
    for name in ["mine", "mine.exe", "./mine"] {
        sandbox.shark(&format!("judge a.in --time-limit 60 -- {name} {BEHAVE} add-up")).exits(0);
    }
}
