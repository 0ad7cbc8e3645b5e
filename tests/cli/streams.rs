//! Files and pipes of many puzzles.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::sandbox::{FIREBALL, Sandbox, TORNADO, columns, rows};

/// Small and large tornadoes, some with long cells, so that turns end everywhere.
fn many_tornadoes(sandbox: &Sandbox) -> String {
    let recipes = [
        "-n 3..9 --count 3000",
        "-n 151..301 --count 6",
        "-n 3..99 --count 40 --max-value 99999999",
    ];
    recipes.map(|recipe| sandbox.shark(&format!("gen tornado {recipe}")).exits(0).stdout).concat()
}

#[test]
fn a_long_file_gives_the_same_rows_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let puzzles = many_tornadoes(&sandbox);
    sandbox.write("d/1.in", TORNADO);
    sandbox.write("d/2.in", format!("{puzzles}label\n{TORNADO}11\n{puzzles}3\n1 2\n{puzzles}"));
    sandbox.write("d/3.in", &puzzles);
    sandbox.write("d/4.in", FIREBALL);
    let alone = sandbox.shark("solve d -j 1 --kernel reference").exits(1);
    let found = rows(&alone.stdout);
    assert_eq!(found.len(), 1 + (2 * 3_046 + 2) + 3_046 + 1);
    let faulty = columns(&found, "case status").into_iter().filter(|row| !row.ends_with(" ok"));
    assert_eq!(faulty.collect::<Vec<_>>(), ["d/2.in#3047 mismatch", "d/2.in#6094 invalid"]);
    for threads in [2, 5] {
        assert_eq!(sandbox.shark(&format!("solve d -j {threads}")).exits(1).stdout, alone.stdout);
    }
}

#[test]
fn one_long_file_is_shared_among_the_threads_and_gets_one_answer_file() {
    let sandbox = Sandbox::new();
    sandbox.write("many.in", many_tornadoes(&sandbox));
    let run = sandbox.shark("solve many.in -j 3 --write-answers --out report").exits(0);
    assert_eq!(sandbox.read("many.ans"), run.says("on 3 threads").stdout);
    sandbox.shark("solve many.in -j 3 --out report").exits(0).says("3,046 as expected");

    sandbox.write("many.ans", sandbox.read("many.ans") + "7\n");
    sandbox.shark("solve many.in -j 3").exits(1).says("holds 3047 answers for 3046 puzzles");
}

#[test]
fn a_pipe_is_answered_while_it_is_still_open() {
    for threads in [1, 3] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(&format!("solve -j {threads}"));
        let mut shark = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut input = shark.stdin.take().unwrap();
        let mut answers = BufReader::new(shark.stdout.take().unwrap()).lines().map(Result::unwrap);
        input.write_all(FIREBALL.as_bytes()).unwrap();
        for _ in 0..5 {
            // A puzzle is whole once the next one starts.
            input.write_all(FIREBALL.as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap(), "16");
        }
        drop(input);
        assert_eq!(answers.collect::<Vec<_>>(), ["16"]);
        assert!(shark.wait().unwrap().success());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_endless_pipe_is_solved_until_its_reader_leaves_or_is_refused() {
    let sandbox = Sandbox::new();
    let endless = "shark gen tornado -n 9 --count 100000000000 | shark solve | head -n 3";
    assert_eq!(sandbox.shell(endless).exits(0).stdout.lines().count(), 3);
    let refusals = [
        ("yes ''", "longer than 5,000,000 lines without a new puzzle"),
        ("yes 1 | tr -d '\\n'", ":1: found a number of more than 1,000 digits"),
    ];
    for (source, cause) in refusals {
        sandbox.shell(&format!("shark solve <({source})")).exits(1).says(cause);
    }
}

#[cfg(unix)]
#[test]
fn pipes_in_non_blocking_mode_are_waited_for() {
    use std::io::Read;

    let sandbox = Sandbox::new();
    let (puzzles, from_gen) = std::io::pipe().unwrap();
    let (mut rows, from_solve) = std::io::pipe().unwrap();
    rustix::io::ioctl_fionbio(&puzzles, true).unwrap();
    rustix::io::ioctl_fionbio(&from_gen, true).unwrap();
    rustix::io::ioctl_fionbio(&from_solve, true).unwrap();
    let solve = sandbox.command("solve --format csv").stdin(puzzles).stdout(from_solve).spawn();
    let generate = sandbox.command("gen tornado -n 9 --count 50k").stdout(from_gen).spawn();
    // A byte at a time, so that both writers find their pipes full.
    let mut byte = [0];
    let lines = std::iter::from_fn(|| rows.read_exact(&mut byte).ok().map(|()| byte[0]));
    assert_eq!(lines.filter(|&byte| byte == b'\n').count(), 50_001);
    assert!([solve, generate].into_iter().all(|child| child.unwrap().wait().unwrap().success()));
}
