use std::fs::File;

use crate::sandbox::{FIREBALL, Finished, Sandbox, TORNADO, columns, rows};

#[test]
fn one_input_gives_bare_answers() {
    let sandbox = Sandbox::new();
    sandbox.write("any.name", format!("2\n{FIREBALL}{FIREBALL}"));
    let from_stdin: Finished = sandbox
        .command("solve")
        .stdin(File::open(sandbox.path("any.name")).unwrap())
        .output()
        .unwrap()
        .into();
    for run in [from_stdin.exits(0), sandbox.shark("solve any.name").exits(0)] {
        assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("16\n16\n", ""));
    }
    let json = r#"{"case":"any.name#2","puzzle":"fireball","n":5,"m":2,"k":1,"answer":16,"expected":null,"status":"ok","message":null}"#;
    sandbox.shark("solve any.name --format json").exits(0).prints(json);
}

#[test]
fn a_bad_file_is_one_row_and_the_rest_go_on() {
    let sandbox = Sandbox::new();
    sandbox.write("data/10.in", FIREBALL);
    sandbox.write("data/2.IN", "3\n1 2 3\n4 0\n7 8 9\n");
    // Windows allows no quotation mark in a name.
    let odd_name =
        if cfg!(windows) { "data/deep/예제, 1.txt" } else { "data/deep/예제, \"1\".txt" };
    sandbox.write(odd_name, TORNADO);
    sandbox.write("data/README.txt", "1. Read this\n");
    sandbox.write("data/main.cpp", TORNADO);
    sandbox.write("data/.hidden.in", TORNADO);
    let run = sandbox
        .shark("solve data")
        .exits(1)
        .says("data/2.IN:3: row 2 has 2 numbers, expected 3")
        .says("3 files skipped");
    let expected = ["data/2.IN  invalid", "data/10.in 16 ok", &format!("{odd_name} 10 ok")];
    assert_eq!(columns(&rows(&run.stdout), "case answer status"), expected);
    let forced = sandbox.shark("solve data --puzzle tornado").exits(1);
    assert_eq!(columns(&rows(&forced.stdout), "status"), ["invalid", "invalid", "ok"]);
    let shard = sandbox.shark("solve data --shard 2/2").exits(0);
    assert_eq!(columns(&rows(&shard.stdout), "answer"), ["16", "10"]);
}

#[test]
fn stored_answers_are_compared_and_never_trusted() {
    let sandbox = Sandbox::new();
    let files = [
        ("a.in", TORNADO.to_owned()),
        ("a.ans", "10\r\n".into()),
        ("a.out", "11\n".into()),
        ("b.in", format!("{TORNADO}{TORNADO}")),
        ("b.ans", "10\n".into()),
        ("input3.txt", format!("2\n{FIREBALL}{FIREBALL}")),
        ("output3.txt", "#1 16\n#2 17\n".into()),
    ];
    files.into_iter().for_each(|(name, text)| sandbox.write(format!("d/{name}"), text));
    let run = sandbox
        .shark("solve d")
        .exits(1)
        .says("d/a.out:1")
        .says("d/b.ans: holds 1 answer for 2 puzzles")
        .says("d/output3.txt:2");
    let expected = ["10 11 mismatch", "10 10 ok", "10  mismatch", "16 16 ok", "16 17 mismatch"];
    assert_eq!(columns(&rows(&run.stdout), "answer expected status"), expected);
}

#[test]
fn only_missing_answers_to_whole_files_are_written() {
    let sandbox = Sandbox::new();
    sandbox.write("d/several.txt", format!("{TORNADO}{TORNADO}"));
    sandbox.write("d/cut.in", format!("{TORNADO}3\n1 2 3\n"));
    sandbox.write("d/wrong.in", TORNADO);
    sandbox.write("d/wrong.ans", "9\n");
    sandbox.shark("solve d --write-answers").exits(1).says("Wrote 1 answer file");
    assert_eq!(
        sandbox.list("d"),
        ["cut.in", "several.ans", "several.txt", "wrong.ans", "wrong.in"]
    );
    assert_eq!([sandbox.read("d/several.ans"), sandbox.read("d/wrong.ans")], ["10\n10\n", "9\n"]);
}

#[test]
fn a_job_without_inputs_cannot_run() {
    let sandbox = Sandbox::new();
    sandbox.write("notes/README.txt", "nothing here");
    sandbox.shark("solve missing.in").exits(2).says("missing.in: no such file");
    sandbox.shark("solve notes --out out").exits(2).says("no inputs found");
    assert!(sandbox.list("out").is_empty());
}

#[test]
fn no_report_overwrites_an_input() {
    let sandbox = Sandbox::new();
    sandbox.write("out/answers.csv", TORNADO);
    sandbox.shark("solve out/answers.csv --out ./out").exits(2).says("answers.csv is not as shark");
    assert_eq!(sandbox.read("out/answers.csv"), TORNADO);
}

#[test]
fn inputs_past_the_limits_are_refused_with_the_limit() {
    let sandbox = Sandbox::new();
    sandbox.write("promise.in", "4999\n1 2 3\n");
    sandbox
        .shark("solve promise.in")
        .exits(1)
        .says("promise.in:2: row 1 has 3 numbers, expected 4999");
    sandbox.write("wide.in", format!("5001\n{}", ("1 ".repeat(5_001) + "\n").repeat(200)));
    sandbox
        .shark("solve wide.in")
        .exits(1)
        .says("wide.in:1: N is 5001, expected an odd number from 3 to 4999");
    File::create(sandbox.path("huge.in")).unwrap().set_len(601 << 20).unwrap();
    sandbox.shark("solve huge.in --format csv").exits(1).says("600 MiB").prints("invalid");
}

#[test]
fn a_long_file_of_many_puzzles_is_not_refused_for_its_start() {
    let sandbox = Sandbox::new();
    sandbox.write("many.in", format!("60000\n{}", TORNADO.repeat(60_000)));
    assert_eq!(sandbox.shark("solve many.in").exits(0).stdout, "10\n".repeat(60_000));
}

#[cfg(target_os = "linux")]
#[test]
fn pipes_are_read_and_an_endless_one_meets_the_limit() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.shell("printf '3 0 0 0 10 0 0 0 0 0' | shark solve").exits(0).stdout,
        "10\n"
    );
    sandbox.shell("shark solve < /dev/zero").exits(1).says("stdin: larger than 600 MiB");
    sandbox.shell("shark solve <(yes 1 2 3)").exits(1).says(":2: row 1 has 3 numbers");
}

#[cfg(target_os = "linux")]
#[test]
fn links_pipes_and_odd_names_stop_nothing_and_stay_text() {
    let sandbox = Sandbox::new();
    for name in [&b"=1+1.in"[..], b"\x1b[2J.in", b"\xb0\xa1.in"] {
        sandbox.write(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name), TORNADO);
    }
    sandbox
        .shell(
            "ln -s gone dangling.in; ln -s self.in self.in; ln -s . loop; mkfifo pipe.in =1+1.ans",
        )
        .exits(0);
    let run = sandbox.shark("solve .").exits(1).says("3 files skipped");
    let expected = [
        r"./\x1b[2J.in ok",
        "./=1+1.in ok",
        "./dangling.in unreadable",
        "./self.in unreadable",
        r"./\xb0\xa1.in ok",
    ];
    assert_eq!(columns(&rows(&run.stdout), "case status"), expected);
    sandbox.shark("solve =1+1.in --format csv").exits(0).prints("\n./=1+1.in,");
    for line in ["solve gone\x1b[2J", "solve --\x1b[2J", "run --shape \x1b[2J"] {
        assert!(!sandbox.shark(line).exits(2).stderr.contains('\x1b'));
    }
}

#[test]
fn a_batch_says_where_its_time_went() {
    let sandbox = Sandbox::new();
    sandbox.shark("gen tornado -n 99 --count 40 -o data").exits(0);
    let stages = ["find", "read", "parse", "generate", "solve", "write"];
    for (job, idle) in [("solve data", &["generate"][..]), ("run --count 40", &stages[..3])] {
        sandbox.shark(&format!("{job} -o out")).exits(0);
        let run: serde_json::Value = serde_json::from_str(&sandbox.read("out/run.json")).unwrap();
        for stage in stages {
            assert_eq!(
                run["stages_ns"][stage].as_u64().unwrap() == 0,
                idle.contains(&stage),
                "{run}"
            );
        }
    }
    sandbox.shark("run --count 40").exits(0).prints("Time spent: ").prints("% solving");
}
