//! Every file of a folder or an archive ends as rows, as an input's answers, or as a skipped file.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;

use proptest::prelude::*;
use proptest::sample::select;

use crate::archives::{Files, gzip, tar, zip};
use crate::sandbox::{FIREBALL, Finished, Sandbox, TORNADO, columns, rows, seeded};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Holds {
    Puzzle,
    WrongAnswer,
    Prose,
    Nothing,
}

/// Few names, so that files often meet their inputs, in one letter case or another.
fn tree() -> impl Strategy<Value = BTreeMap<String, Holds>> {
    let folder =
        select(&["", "", "in/", "out/", "in/x/", "OUT/x/", "output/", "old/", ".git/"][..]);
    let stem = select(&["a", "a", "b", "a.in", "input1", "output1", "Out1", "예제", ".a"][..]);
    let extension = select(&["in", "in", "txt", "txt", "ans", "Ans", "out", "dat"][..]);
    let holds = select(
        &[Holds::Puzzle, Holds::Puzzle, Holds::WrongAnswer, Holds::Prose, Holds::Nothing][..],
    );
    prop::collection::vec((folder, stem, extension, holds), 1..14).prop_map(|files| {
        let mut tree = BTreeMap::from([("z.in".to_owned(), Holds::Puzzle)]);
        for (folder, stem, extension, holds) in files {
            let path = format!("{folder}{stem}.{extension}");
            let is_answers = ["ans", "Ans", "out"].contains(&extension);
            // Windows and macOS would take paths that differ only in letter case for one.
            let clashes = |other: &String| {
                other.eq_ignore_ascii_case(&path)
                    || folder.starts_with("OUT") && other.starts_with("out/")
                    || folder == "out/" && other.starts_with("OUT")
            };
            if !tree.keys().any(clashes) {
                tree.insert(path, if is_answers { Holds::WrongAnswer } else { holds });
            }
        }
        tree
    })
}

/// What `solve` says of each file, by its path from `top`.
fn roles(sandbox: &Sandbox, top: &str, tree: &BTreeMap<String, Holds>) -> BTreeMap<String, String> {
    let run = sandbox.shark(&format!("solve {top} --exclude old -q --out report"));
    let answers = sandbox.rows("report/answers.csv");
    let skipped = sandbox.rows("report/skipped.csv");
    assert!(sandbox.read("report/run.json").contains(&format!("\"skipped\": {},", skipped.len())));
    let role_of = |(path, holds): (&String, &Holds)| {
        let path = format!("{top}/{path}");
        let is_input = answers.iter().any(|row| row["case"] == path);
        let reasons = skipped
            .iter()
            .filter(|row| format!("{path}/").starts_with(&format!("{}/", row["path"])));
        let mut roles: Vec<String> = reasons.map(|row| row["reason"].clone()).collect();
        roles.extend(is_input.then(|| "input".into()));
        if roles.is_empty() {
            assert!(answers.iter().any(|row| row["status"] != "ok"), "{path}");
            roles.push("answers".into());
        }
        assert_eq!(roles.len(), 1, "{path} is {roles:?}");
        if *holds == Holds::WrongAnswer && roles[0].contains("answer file") {
            assert!(run.stderr.contains(&path), "{path} is not named in {}", run.stderr);
        }
        (path[top.len() + 1..].to_owned(), roles.remove(0))
    };
    tree.iter().map(role_of).collect()
}

fn files_of(tree: &BTreeMap<String, Holds>) -> Files {
    let text = |holds: &Holds| match holds {
        Holds::Puzzle => TORNADO,
        Holds::WrongAnswer => "99\n",
        Holds::Prose => "Some notes\n",
        Holds::Nothing => "",
    };
    tree.iter().map(|(path, holds)| (path.clone(), text(holds).into())).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_file_has_one_role_and_no_wrong_answer_goes_unnamed(tree in tree()) {
        let sandbox = Sandbox::new();
        let files = files_of(&tree);
        files.iter().for_each(|(path, text)| sandbox.write(format!("d/{path}"), text));
        sandbox.write("d.zip", zip(&files));
        sandbox.write("d.tgz", gzip(tar(&files)));
        let in_folder = roles(&sandbox, "d", &tree);
        prop_assert_eq!(&roles(&sandbox, "d.zip", &tree), &in_folder);
        prop_assert_eq!(&roles(&sandbox, "d.tgz", &tree), &in_folder);

        // With every input sound and the other answer files right, each shows as a mismatch.
        let with_role = |role: &str| -> BTreeSet<&String> { tree.keys().filter(|path| in_folder[*path] == role).collect() };
        with_role("input").iter().for_each(|path| sandbox.write(format!("d/{path}"), TORNADO));
        let answer_files = with_role("answers");
        for &wrong in &answer_files {
            for &path in &answer_files {
                sandbox.write(format!("d/{path}"), if path == wrong { "99\n" } else { "10\n" });
            }
            let found = rows(&sandbox.shark("solve d --exclude old").exits(1).stdout);
            let shows = |row: &crate::sandbox::Row| row["message"].contains(&format!("d/{wrong}:1:"));
            prop_assert!(found.iter().any(shows), "{} is never compared", wrong);
        }
    }
}

#[test]
fn an_answer_file_is_paired_in_any_letter_case_and_from_any_folder() {
    for answers in ["in/a.Ans", "in/A.OUT", "in/a.in.out", "out/a.out", "Output/a.ans"] {
        let sandbox = Sandbox::new();
        sandbox.write("in/a.in", TORNADO);
        sandbox.write(answers, "99\n");
        for (folder, path) in
            [(".", "."), (".", "in"), (".", "in/a.in"), ("in", "."), ("in", "a.in")]
        {
            let mut command = sandbox.command(&format!("solve {path}"));
            let run = Finished::from(command.current_dir(sandbox.path(folder)).output().unwrap());
            assert!(!run.exits(1).says("the stored answer is 99").stderr.contains("warning"));
        }
    }
    let sandbox = Sandbox::new();
    // So large a folder is not listed for one file.
    (0..700).for_each(|number| sandbox.write(format!("large/{number:0200}"), ""));
    sandbox.write("large/Input1.txt", TORNADO);
    for answers in ["Output1.txt", "input1.aNs", "Input1.txt.OUT"] {
        sandbox.write(format!("large/{answers}"), "99\n");
        sandbox.shark("solve large/Input1.txt").exits(1).says("the stored answer is 99");
        std::fs::remove_file(sandbox.path("large").join(answers)).unwrap();
    }
    sandbox.write("in/x/1.in", TORNADO);
    sandbox.write("out/x/1.out", "99\n");
    sandbox.shark("solve in/x").exits(1).says("out/x/1.out:1");
}

#[test]
fn standard_output_is_neither_an_answer_file_nor_an_input() {
    let sandbox = Sandbox::new();
    sandbox.write("input.txt", FIREBALL);
    for line in
        ["solve input.txt", "solve . --format plain", "solve input.txt output.txt --format plain"]
    {
        let output = File::create(sandbox.path("output.txt")).unwrap();
        Finished::from(sandbox.command(line).stdout(output).output().unwrap()).exits(0);
        assert_eq!(sandbox.read("output.txt"), "16\n");
    }
}

#[test]
fn skipped_files_are_in_their_report_and_on_the_page() {
    let sandbox = Sandbox::new();
    let files = [
        ("a.in", TORNADO),
        ("empty.txt", ""),
        ("empty.ans", "1"),
        ("b.dat", TORNADO),
        ("x.zip", "PK"),
    ];
    files.into_iter().for_each(|(name, text)| sandbox.write(format!("d/{name}"), text));
    (0..12).for_each(|number| sandbox.write(format!("d/bad{number}.in"), "3\n1 2\n"));
    sandbox.shark("solve d -q --out r --html").exits(1).says("d/empty.ans is not compared");
    let expected = [
        "d/b.dat does not end in .in or .txt",
        "d/empty.ans an answer file that belongs to no input",
        "d/empty.txt holds no puzzle",
        "d/x.zip an archive, which is read only if it is named or included",
    ];
    assert_eq!(columns(&sandbox.rows("r/skipped.csv"), "path reason"), expected);
    let page = sandbox.read("r/report.html");
    assert!(
        ["d/b.dat", "d/empty.txt", "d/x.zip", "d/bad11.in"].iter().all(|name| page.contains(name))
    );
    sandbox.shark("check d -q").exits(1).says("d/empty.ans is not compared");
}

#[test]
fn patterns_match_letters_however_they_are_composed_and_an_idle_one_is_named() {
    let sandbox = Sandbox::new();
    let decomposed = "\u{110b}\u{1169}\u{1103}\u{1161}\u{11b8}";
    for name in ["예제1.in", "정답1.in", &format!("{decomposed}/a.in")] {
        sandbox.write(format!("d/{name}"), TORNADO);
    }
    let cases =
        |flags: &str| rows(&sandbox.shark(&format!("solve d {flags}")).exits(0).stdout).len();
    assert_eq!(cases("--exclude [예]*"), 2);
    assert_eq!(cases("--include ??1.in"), 2);
    assert_eq!(cases("--include [가-잏]*.in"), 1);
    assert_eq!(cases("--exclude 오답"), 2);
    let absolute = sandbox.path("d/예제1.in").display().to_string().replace('\\', "/");
    assert_eq!(cases(&format!("--exclude '{absolute}'")), 2);
    let run = sandbox.shark("solve d -q --exclude gone --include *.in --include *.dat").exits(0);
    run.says("--exclude gone matches nothing").says("--include *.dat matches nothing");
}

#[test]
fn a_byte_order_mark_is_written_on_request_and_read_back() {
    let sandbox = Sandbox::new();
    sandbox.write("d/예제.in", TORNADO);
    sandbox.write("d/notes.md", "");
    for part in [1, 2] {
        sandbox
            .shark(&format!("solve d --bom --shard {part}/2 --out {part}"))
            .exits(0)
            .prints("\u{feff}case,");
    }
    sandbox.write("1/run.json", format!("\u{feff}{}", sandbox.read("1/run.json")));
    sandbox.shark("merge 1 2 --out all --bom --html").exits(0);
    sandbox.shark("merge 1 2 --out plain").exits(0);
    for name in ["answers.csv", "timings.csv", "skipped.csv"] {
        let plain = sandbox.read(&format!("plain/{name}"));
        assert_eq!(sandbox.read(&format!("all/{name}")), format!("\u{feff}{plain}"));
    }
    sandbox.shark("run --count 1 --out all").exits(0);
    let bench = "bench tornado -n 3 --stage parse -j 1 --time 1ms --out b --bom";
    sandbox.shark(bench).exits(0);
    assert!(sandbox.read("b/bench.csv").starts_with("\u{feff}puzzle,"));
    sandbox.shark(&format!("{bench} --baseline b --threshold 1e9")).exits(0);
}

#[test]
fn a_table_with_semicolons_is_refused_for_that_and_an_untidy_list_is_read() {
    let sandbox = Sandbox::new();
    let bench = "bench tornado -n 3 --stage parse -j 1 --time 1ms";
    sandbox.shark(&format!("{bench} --out d")).exits(0);
    sandbox.shark("gen tornado -n 3 --count 2 --force --out d").exits(0);
    for table in ["d/bench.csv", "d/manifest.csv"] {
        sandbox.write(table, sandbox.read(table).replace(',', ";"));
    }
    sandbox.shark("verify d").exits(1).says("semicolons");
    sandbox.shark(&format!("{bench} --baseline d")).exits(2).says("semicolons");
    sandbox.write("list", "d/tornado-000001.in \r\n\"d/tornado-000002.in\"\n");
    assert_eq!(rows(&sandbox.shark("solve --files-from list").exits(0).stdout).len(), 2);
}
