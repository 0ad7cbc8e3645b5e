//! Which files are inputs, and which hold their answers.

use std::fs::File;

use crate::sandbox::{FIREBALL, Finished, Sandbox, TORNADO, columns, rows};

fn with_tornadoes(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    names.iter().for_each(|name| sandbox.write(name, TORNADO));
    sandbox
}

fn cases(sandbox: &Sandbox, line: &str) -> Vec<String> {
    columns(&rows(&sandbox.shark(line).exits(0).stdout), "case")
}

#[test]
fn a_list_gives_the_rows_that_its_paths_give_as_arguments() {
    let sandbox = with_tornadoes(&["d/1.in", "예제 10.in", "예제 2.in", "e.in"]);
    let expected = ["d/1.in", "e.in", "예제 2.in", "예제 10.in"];
    let text = "예제 10.in\r\n\r\nd\r\n예제 2.in";
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for list in [text.into(), format!("\u{feff}{text}").into_bytes(), utf16] {
        sandbox.write("list", list);
        assert_eq!(cases(&sandbox, "solve e.in --files-from list"), expected);
    }
    sandbox.write("list", "예제 10.in\0d\0e.in\0예제 2.in\0");
    let list = File::open(sandbox.path("list")).unwrap();
    let piped = sandbox.command("solve --files-from - --null").stdin(list).output().unwrap();
    assert_eq!(columns(&rows(&Finished::from(piped).exits(0).stdout), "case"), expected);
}

#[test]
fn a_list_that_cannot_be_used_stops_the_job_and_says_why() {
    let sandbox = with_tornadoes(&["a.in"]);
    let long_line = "x".repeat(200_000);
    let faults = [
        ("a.in\n\ngone.in\n", "list:3: gone.in: no such file"),
        ("a.in\0a.in\0", "add --null"),
        ("\n", "--files-from lists none"),
        (&long_line, "list:1: too long to be a path"),
    ];
    for (list, cause) in faults {
        sandbox.write("list", list);
        sandbox.shark("solve --files-from list").exits(2).says(cause);
    }
    sandbox.shark("solve --files-from gone").exits(2).says("--files-from gone");
    sandbox.shark("solve - --files-from -").exits(2).says("cannot be both");
    sandbox.shark("solve a.in --null").exits(2).says("--files-from");
    sandbox.write("out/answers.csv", "a.in\n");
    sandbox
        .shark("solve --files-from out/answers.csv --out out")
        .exits(2)
        .says("out/answers.csv is not");
}

#[test]
fn patterns_choose_among_the_files_of_a_folder() {
    let sandbox = with_tornadoes(&["d/a.in", "d/b.dat", "d/old/c.in", "d/x/old/deep/e.in"]);
    sandbox.write("d/b.ans", "10\n");
    assert_eq!(cases(&sandbox, "solve d --exclude old"), ["d/a.in"]);
    assert_eq!(cases(&sandbox, "solve d --exclude d/old/ --exclude a.*"), ["d/x/old/deep/e.in"]);
    assert_eq!(cases(&sandbox, "solve d --include old/*.in"), ["d/old/c.in"]);
    assert_eq!(cases(&sandbox, "solve d --include old/** --exclude c.in"), ["d/x/old/deep/e.in"]);
    assert_eq!(cases(&sandbox, "solve d --include b.* --include a.in"), ["d/a.in", "d/b.dat"]);
    sandbox.shark("solve d --include *.dat").exits(0).says("1 as expected");

    sandbox.shark("solve d --include *.none").exits(2).says("leave none");
    sandbox.shark("solve d --include [").exits(2).says("--include [: unclosed");
    sandbox.shark("solve d/a.in --exclude a.in").exits(2).says("a folder or an archive");
}

#[test]
fn check_takes_lists_and_patterns_too() {
    let sandbox = with_tornadoes(&["d/a.dat", "d/b.dat", "d/c.in"]);
    sandbox.write("list", "d\n");
    let line = "check --files-from list --include *.dat --exclude b.*";
    sandbox.shark(line).exits(0).says("Checked 1 file");
}

#[test]
fn bench_measures_each_path_and_the_list_separately() {
    let sandbox = with_tornadoes(&["d/a.dat", "d/b.dat", "d/c.in", "e.in", "f.in"]);
    sandbox.write("list", "e.in\nf.in\nd\n");
    let bench = "bench --stage parse -j 1 --time 1ms --format csv";
    let run = sandbox.shark(&format!("{bench} --inputs e.in d --files-from list --include *.dat"));
    assert_eq!(columns(&rows(&run.exits(0).stdout), "shape batch"), ["e.in 1", "d 2", "list 4"]);
    sandbox.shark(&format!("{bench} --include *.dat")).exits(2).says("a folder or an archive");
    sandbox.shark(&format!("{bench} --files-from list -n 9")).exits(2).says("cannot be used with");
}

#[cfg(unix)]
#[test]
fn judge_takes_lists_and_patterns_too() {
    let sandbox = with_tornadoes(&["d/a.dat", "d/b.dat", "d/c.in"]);
    sandbox.write("list", "d\n");
    let line = "judge --files-from list --include *.dat --exclude b.* --out r -- echo 10";
    sandbox.shark(line).exits(0);
    assert_eq!(columns(&sandbox.rows("r/verdicts.csv"), "case verdict"), ["d/a.dat AC"]);
}

#[cfg(unix)]
#[test]
fn no_report_replaces_an_input_through_a_link() {
    use std::os::unix::fs::symlink;

    let sandbox = with_tornadoes(&["d/a.in", "first/answers.csv", "second/other"]);
    symlink("../d/a.in", sandbox.path("second/timings.csv")).unwrap();
    sandbox.shark("solve d --out second").exits(2).says("second/timings.csv is not");
    symlink("../first/answers.csv", sandbox.path("d/b.in")).unwrap();
    sandbox.shark("solve d --out first").exits(2).says("first/answers.csv is not");
}

#[test]
fn a_folder_of_other_names_points_to_the_flag_that_reads_them() {
    with_tornadoes(&["d/1.dat"]).shark("solve d").exits(2).says("--include");
}

#[test]
fn a_list_or_an_archive_that_is_read_as_a_puzzle_says_what_to_do() {
    let sandbox = with_tornadoes(&["d/a.in", "d/b.dat", "3"]);
    let piped = |command: &str, bytes: &[u8]| {
        sandbox.write("piped", bytes);
        let input = File::open(sandbox.path("piped")).unwrap();
        Finished::from(sandbox.command(command).stdin(input).output().unwrap()).exits(1)
    };
    piped("solve", b"d\nd/a.in\nd/b.dat\n").says("a list of paths is read with --files-from");
    piped("solve", b"PK\x03\x04\x14\0\0\0").says("an archive must be a file that ends in .zip");
    assert!(!piped("solve", b"a.in\n3\n1 2\n").stderr.contains("--files-from"));
}

#[test]
fn skipped_notes_are_named_and_a_txt_of_numbers_is_not_skipped() {
    let sandbox = with_tornadoes(&["d/a.in"]);
    sandbox.write("d/a.out", "Case #1: 10\n");
    (1..=7).for_each(|number| sandbox.write(format!("d/note{number}.txt"), "Read this\n"));
    let run = sandbox.shark("solve d").exits(0);
    run.says("1 as expected, 7 files skipped, among them d/note1.txt, ").says(" d/note5.txt\n");
    sandbox.write("d/column.txt", "3\n10\n20\n30\n");
    sandbox.shark("solve d").exits(1).says("1 invalid, 7 files skipped");
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_hides_no_fault_and_costs_no_file() {
    let sandbox = Sandbox::new();
    // The rows of this file are more than a pipe holds.
    sandbox.write("d/many.in", TORNADO.repeat(5_000));
    sandbox.write("d/z.in", "3\n1 2\n");
    sandbox.shell("shark solve d --out r | head -n 1").exits(1).says("d/z.in:2");
    assert_eq!(sandbox.rows("r/answers.csv").len(), 5_001);
    sandbox.shell("shark solve d --write-answers | head -n 1").exits(1);
    assert_eq!(sandbox.read("d/many.ans"), "10\n".repeat(5_000));
    sandbox.write("d/a.in", "3\n1 2\n");
    sandbox.shell("shark solve d | head -n 1").exits(1).says("d/a.in:2");
}

#[test]
fn each_input_gets_its_own_answer_file_however_it_is_found() {
    let pairs = [
        ("d/INPUTA.TXT", "d/OUTPUTA.TXT"),
        ("d/a.in.txt", "d/a.out.txt"),
        ("d/ball_in.in", "d/ball_in.ans"),
        ("d/ball_out.in", "d/ball_out.ans"),
        ("d/in/1.txt", "d/out/1.txt"),
        ("d/in/a.in", "d/out/a.out"),
        ("d/in1.txt", "d/ans1.txt"),
        ("d/in2.txt", "d/out2.txt"),
        ("d/input2.txt", "d/output2.txt"),
        ("d/sample_input.txt", "d/sample_output.txt"),
        ("d/x/input/input00.txt", "d/x/output/output00.txt"),
    ];
    let sandbox = Sandbox::new();
    let mut expected = Vec::new();
    for (mass, (input, answers)) in (1..).zip(pairs) {
        // A lone ball keeps its mass, so each input has an answer of its own.
        sandbox.write(input, format!("4 1 1\n1 1 {mass} 1 0\n"));
        sandbox.write(answers, format!("{mass}\n"));
        expected.push(format!("{input} {mass} ok"));
    }
    let outcomes = |paths: &str| {
        let run = sandbox.shark(&format!("solve --format csv {paths}")).exits(0);
        columns(&rows(&run.stdout), "case expected status")
    };
    let inputs = pairs.map(|(input, _)| input);
    assert_eq!(outcomes("d"), expected);
    assert_eq!(outcomes(&inputs.join(" ")), expected);
    assert_eq!(inputs.map(outcomes).concat(), expected);
    assert_eq!(outcomes("d/in"), expected[4..6]);
    sandbox.shark("solve d --write-answers").exits(0).says("Wrote 0 answer files");
}

#[test]
fn no_answer_file_is_written_for_two_inputs() {
    let sandbox = with_tornadoes(&["d/a.in", "d/b.in"]);
    sandbox.write("d/a.txt", FIREBALL);
    sandbox.shark("solve d --write-answers").exits(0).says("d/a.in and 1 other input");
    sandbox.shark("solve d/a.txt --write-answers").exits(0).says("no answer file for d/a.txt");
    assert_eq!(sandbox.list("d"), ["a.in", "a.txt", "b.ans", "b.in"]);

    let sandbox = with_tornadoes(&["d/case.1", "d/case.2"]);
    sandbox.shark("solve d --include case.* --shard 1/2 --write-answers").exits(0);
    assert_eq!(sandbox.list("d"), ["case.1", "case.2"]);
}

#[test]
fn a_dataset_for_oj_has_no_answers_to_write() {
    let sandbox = Sandbox::new();
    sandbox.shark("gen fireball -n 4 --count 2 --layout oj --out d").exits(0);
    sandbox.shark("solve d --write-answers").exits(0).says("Wrote 0 answer files");
    assert_eq!(sandbox.list("d/test").len(), 4);
}
