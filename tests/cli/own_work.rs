//! `shark` destroys only its own work.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::symlink;
use std::process::Stdio;

use crate::sandbox::{Sandbox, TORNADO};
use crate::snapshot::snapshot;

const MINE: &str = "A user wrote this.\n";
const BENCH: &str = "bench tornado -n 3 --stage parse -j 1 --time 1ms -o out";
const REPORTS: &str = "answers.csv timings.csv run.json";
const PARTIAL: &str = "answers.partial.csv timings.partial.csv run.partial.json";
const CASES: &str = "manifest.csv tornado-000001.in tornado-000001.ans";

struct Writer {
    /// What runs first, to leave the folder as the command needs it.
    before: &'static str,
    line: String,
    writes: String,
    /// What it writes only when it is interrupted or fails, or removes as an earlier run's.
    may_touch: String,
}

fn writers() -> Vec<Writer> {
    let writer = |before, line: &str, writes: &str, may_touch: &str| Writer {
        before,
        line: line.into(),
        writes: writes.into(),
        may_touch: may_touch.into(),
    };
    let stale = format!("{PARTIAL} report.html skipped.csv");
    let all_reports = format!("{REPORTS} report.html skipped.csv");
    let bench = "bench.csv run.json report.html";
    let failed = "bench.failed.csv run.failed.json report.failed.html";
    let package = "manifest.csv problem.yaml domjudge-problem.ini problem.html \
        problem_statement/problem.en.tex input_validators/validate.cpp \
        submissions/accepted/solution.cpp data/sample/sample.in data/sample/sample.ans \
        data/secret/tornado-000001.in data/secret/tornado-000001.ans";
    let suite = "manifest.csv README.md tornado-one-heap-001.in tornado-one-heap-001.ans";
    let pages =
        COMMANDS.split(' ').map(|name| format!("shark-{name}.1 ")).collect::<String>() + "shark.1";
    let make = "gen tornado -n 3 --count 1 --force -o out";
    vec![
        writer("", "run --count 1 -o out", REPORTS, &stale),
        writer("", "run --count 1 -o out --html", &format!("{REPORTS} report.html"), &stale),
        writer("", "solve a.in -o out --html", &all_reports, PARTIAL),
        writer("mkdir out; cp a.in out", "solve out/a.in --write-answers", "a.in a.ans", ""),
        writer(
            "shark solve a.in --shard 1/1 -o part",
            "merge part -o out --html",
            &all_reports,
            PARTIAL,
        ),
        writer("", "judge a.in -o out -- echo 10", "verdicts.csv", "verdicts.partial.csv"),
        writer(
            "",
            "hunt tornado --time 1 -o out -- echo 0",
            "counterexample.in counterexample.ans",
            "",
        ),
        writer("", "trace a.in --html out/a.html", "a.html", ""),
        writer("", "man -o out", &pages, ""),
        writer("", BENCH, bench, failed),
        writer(
            "shark bench tornado -n 3 --stage parse -j 1 --time 1ms -o out",
            &format!("{BENCH} --baseline out --threshold 1e9"),
            &format!("{bench} bench.previous.csv run.previous.json"),
            failed,
        ),
        writer("", "gen tornado -n 3 --count 1 --zip out/a.zip", "a.zip", ""),
        writer("", make, CASES, "README.md manifest-1-of-2.csv"),
        writer(
            "shark gen tornado -n 5 --count 2 -o out",
            make,
            CASES,
            "tornado-000002.in tornado-000002.ans",
        ),
        writer("", &format!("{make} --layout numbered"), "manifest.csv 1.in 1.out", ""),
        writer(
            "",
            &format!("{make} --layout oj"),
            "manifest.csv test/tornado-000001.in test/tornado-000001.out",
            "",
        ),
        writer("", &format!("{make} --layout icpc"), package, ""),
        writer("shark gen tornado -n 5 --count 1 --layout icpc -o out", make, CASES, package),
        writer("", "gen tornado --suite --case 1 --force -o out", suite, ""),
    ]
}

const COMMANDS: &str = "run gen solve merge check verify bench judge hunt trace completions man";

fn prepared(writer: &Writer) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", TORNADO);
    sandbox.shell(writer.before).exits(0);
    sandbox
}

#[test]
fn a_users_file_survives_every_command_under_every_name() {
    for writer in writers() {
        let Writer { line, writes, may_touch, .. } = &writer;
        let sandbox = prepared(&writer);
        assert!(sandbox.shark(line).code < Some(2), "{line}");
        let entries = walkdir::WalkDir::new(sandbox.path("out")).into_iter().map(Result::unwrap);
        let written = entries.filter(|entry| entry.file_type().is_file());
        let name = |entry: walkdir::DirEntry| {
            entry.path().strip_prefix(sandbox.path("out")).unwrap().display().to_string()
        };
        let expected: BTreeSet<String> = writes.split_whitespace().map(String::from).collect();
        assert_eq!(
            written.map(name).collect::<BTreeSet<_>>(),
            expected,
            "{line} has other outputs"
        );

        for name in writes.split_whitespace().chain(may_touch.split_whitespace()) {
            let sandbox = prepared(&writer);
            sandbox.write(format!("out/{name}"), MINE);
            let run = sandbox.shark(line);
            let entries =
                walkdir::WalkDir::new(sandbox.path("out")).into_iter().map(Result::unwrap);
            let is_mine = |entry: walkdir::DirEntry| {
                fs::read(entry.path()).is_ok_and(|bytes| bytes == MINE.as_bytes())
            };
            assert!(entries.into_iter().any(is_mine), "{line} destroyed {name}");
            assert!(run.code != Some(2) || run.stderr.contains(name), "{line}: {}", run.stderr);
        }
    }
}

/// A command or a flag that is new has to be added to [`writers`], or here if it writes nothing.
#[test]
fn no_command_has_an_output_that_is_not_tried() {
    let sandbox = Sandbox::new();
    let help = sandbox.shark("--help").exits(0).stdout;
    let listed = help.split("\n\n").nth(2).unwrap().split("\n  help").next().unwrap();
    let commands = listed.lines().filter(|line| !line.starts_with("   "));
    let commands: Vec<&str> = commands.filter_map(|line| line.split_whitespace().next()).collect();
    assert_eq!(commands.join(" "), COMMANDS);
    for command in commands {
        let help = sandbox.shark(&format!("{command} --help")).exits(0).stdout;
        let words: Vec<&str> = help.split_whitespace().collect();
        let takes_a_place =
            |pair: &&[&str]| pair[0].starts_with("--") && ["<DIR>", "<FILE>"].contains(&pair[1]);
        for flag in words.windows(2).filter(takes_a_place).map(|pair| pair[0]) {
            let flag = if flag == "--out" { "-o " } else { flag };
            let is_tried =
                |writer: &Writer| writer.line.starts_with(command) && writer.line.contains(flag);
            let is_read = ["--files-from", "--spec"].contains(&flag);
            assert!(is_read || writers().iter().any(is_tried), "{command} {flag}");
        }
    }
}

#[test]
fn a_report_with_a_column_of_the_users_is_theirs_and_their_page_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("report.html", MINE);
    sandbox.shark("run --count 1 --out .").exits(0);
    sandbox.write("answers.csv", sandbox.read("answers.csv").replacen('\n', ",my note\n", 1));
    let before = snapshot(&sandbox, ".");
    sandbox.shark("run --count 1 --out .").exits(2).says("answers.csv is not as shark writes it");
    assert_eq!(snapshot(&sandbox, "."), before);
    assert_eq!(before["report.html"], MINE);
}

#[test]
fn a_name_that_is_taken_during_the_run_keeps_both_files() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("solve -q --out out");
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    crate::sandbox::wait_until(|| sandbox.list("out").len() == 5);
    sandbox.write("out/answers.csv", MINE);
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), TORNADO.as_bytes()).unwrap();
    let run = crate::sandbox::Finished::from(child.wait_with_output().unwrap());
    run.exits(2).says("the new one is out/answers.1.csv");
    assert_eq!(
        (sandbox.read("out/answers.csv").as_str(), sandbox.rows("out/answers.1.csv").len()),
        (MINE, 1)
    );
}

#[test]
fn a_case_that_was_edited_added_or_linked_is_moved_and_named() {
    let sandbox = Sandbox::new();
    sandbox.shark("gen tornado -n 3 --count 5 -o d").exits(0);
    sandbox.write("d/tornado-000001.in", MINE);
    sandbox.write("d/tornado-000002.in", sandbox.read("d/tornado-000002.in").replace('\n', "\r\n"));
    sandbox.write("outside", MINE);
    fs::remove_file(sandbox.path("d/tornado-000003.ans")).unwrap();
    symlink("../outside", sandbox.path("d/tornado-000003.ans")).unwrap();
    sandbox.write("d/mine.in", TORNADO);
    let manifest = sandbox.read("d/manifest.csv") + "mine,tornado,3,,,10,,6,,plain,,,,,\n";
    sandbox.write("d/manifest.csv", &manifest);

    let run = sandbox.shark("gen tornado -n 3 --count 4 -o d --force").exits(0);
    run.says("d/.shark-edited/tornado-000001.in")
        .says("2 unchanged, 2 changed, 0 added, 2 removed");
    let kept = "manifest.csv mine.in tornado-000001.in tornado-000003.ans";
    assert_eq!(sandbox.list("d/.shark-edited").join(" "), kept);
    assert_eq!(sandbox.read("d/.shark-edited/manifest.csv"), manifest);
    assert_eq!(sandbox.read("outside"), MINE);
    sandbox.shark("verify d").exits(0).says("4 cases");

    sandbox.write("d/tornado-000001.in", "a second edit");
    sandbox.shark("gen tornado -n 3 --count 4 -o d --force").exits(0).says("tornado-000001.1.in");
    assert_eq!(sandbox.read("d/.shark-edited/tornado-000001.in"), MINE);
}

#[test]
fn nothing_is_written_through_a_linked_folder() {
    let sandbox = Sandbox::new();
    sandbox
        .shell(
            "shark gen tornado -n 3 --count 2 --layout oj -o d; mv d/test far; ln -s ../far d/test",
        )
        .exits(0);
    let before = snapshot(&sandbox, "far");
    sandbox
        .shark("gen tornado -n 5 --count 2 --layout oj -o d --force")
        .exits(0)
        .says("d/.shark-edited/test");
    assert_eq!(snapshot(&sandbox, "far"), before);
    sandbox.shark("verify d").exits(0);
}

#[test]
fn an_edited_statement_stays_and_changed_line_ends_are_no_edit() {
    let sandbox = Sandbox::new();
    let job = "gen tornado -n 3 --count 2 --layout icpc -o p --force";
    sandbox.shark(job).exits(0);
    for (path, text) in snapshot(&sandbox, "p") {
        sandbox.write(format!("p/{path}"), text.replace('\n', "\r\n"));
    }
    sandbox.write("p/problem_statement/problem.en.tex", MINE);
    let run = sandbox
        .shark(&format!("{job} --seed 1"))
        .exits(0)
        .says("problem.en.tex was edited, and is kept");
    assert_eq!(run.stderr.matches("warning").count(), 1, "{}", run.stderr);
    assert_eq!(sandbox.read("p/problem_statement/problem.en.tex"), MINE);
    sandbox.shark("verify p").exits(0);
}

#[test]
fn of_two_gens_of_one_zip_the_second_is_refused() {
    let sandbox = Sandbox::new();
    let endless = "gen tornado -n 99 --count 999M --kernel reference -j 1 --zip u.zip";
    let mut first = sandbox.command(endless).stderr(Stdio::null()).spawn().unwrap();
    crate::sandbox::wait_until(|| sandbox.list(".").len() == 2);
    let [same, other] =
        ["u", "v"].map(|name| sandbox.shark(&format!("gen tornado -n 3 --zip {name}.zip")));
    first.kill().and_then(|()| first.wait()).unwrap();
    same.exits(2).says("another shark command is writing to ./u.zip");
    other.exits(0);
}

#[test]
fn a_hunt_keeps_one_earlier_counterexample() {
    let sandbox = Sandbox::new();
    sandbox.write("out/counterexample.in", MINE);
    for _ in 0..2 {
        sandbox.shark("hunt tornado --time 1 -o out -- echo 0").exits(1);
        assert_eq!(sandbox.read("out/counterexample.previous.in"), MINE);
    }
}
