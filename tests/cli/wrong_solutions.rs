//! `hunt` on the programs in `tests/wrong`, with real compilers and interpreters.

use std::fs;
use std::process::Command;

use serde::Deserialize;

use crate::hunt::{Hunt, hunt, hunt_in};
use crate::sandbox::{SHARK, Sandbox};

/// What `tornado.py` and `tornado.cpp` take as their argument, and are told in the same words.
const TORNADO_MISTAKES: &str = "\
    remainder-is-55-percent sand-overwritten last-leg-missing last-cell-missing spiral-mirrored \
    pattern-not-turned remainder-outside-lost shares-of-what-is-left shares-rounded-to-nearest \
    far-spill-lost scatters-the-cell-left remainder-after-45-percent negative-index-wraps \
    far-spill-lost+remainder-is-55-percent";
const FIREBALL_MISTAKES: &str = "\
    speed-reduced-on-input parity-of-sum negative-wrap no-wrap speed-divided-by-five row-zero \
    moved-at-split lone-ball-splits merged-mid-move massless-balls-kept first-two-directions \
    rows-and-columns-swapped one-step-short room-for-too-few mass-divided-before-adding \
    directions-must-be-equal wrap-by-absolute-value all-odd-taken-as-mixed \
    massless-balls-kept+parity-of-sum";

/// Their other arguments: the puzzle, the argument, the name given, and how another line starts.
const OTHER_MISTAKES: [[&str; 4]; 6] = [
    ["tornado", "two-and-seven-exchanged", "percentages-exchanged", "verdict:  WA"],
    ["tornado", "one-offset-wrong", "share-misplaced", "verdict:  WA"],
    ["tornado", "shares-rounded-up", "none known", "verdict:  WA"],
    ["tornado", "room-for-99-rows", "none known", "fails when: N is at least 101"],
    ["fireball", "speed-rounded-up", "wrong-mean-speed", "verdict:  WA"],
    ["fireball", "at-most-100-steps", "none known", "verdict:  WA"],
];

fn in_repository(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

fn python(puzzle: &str) -> Vec<String> {
    // A version manager's wrapper can take ten times as long to start as Python does.
    let found = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    let python = String::from_utf8(found.unwrap().stdout).unwrap();
    vec![python.trim().into(), "-S".into(), in_repository(&format!("tests/wrong/{puzzle}.py"))]
}

fn compiled(puzzle: &str) -> Vec<String> {
    let binary = format!("{}/wrong-{puzzle}", env!("CARGO_TARGET_TMPDIR"));
    let source = in_repository(&format!("tests/wrong/{puzzle}.cpp"));
    assert!(Command::new("g++").args(["-O1", "-o", &binary, &source]).status().unwrap().success());
    vec![binary]
}

fn judge(puzzle: &str, program: &[&str]) -> Option<i32> {
    let dataset = in_repository(&format!("datasets/{puzzle}"));
    let mut judge = Command::new(SHARK);
    judge.args(["judge", &dataset, "--time-limit", "300", "--"]).args(program);
    judge.output().unwrap().status.code()
}

#[track_caller]
fn assert_says(hunt: &Hunt, start: &str) {
    let says = hunt.stdout.lines().any(|line| line.starts_with(start));
    assert!(says, "expected {start:?} in:\n{}{}", hunt.stdout, hunt.stderr);
}

fn assert_each_is_named(puzzle: &str, mistakes: &str, program: &[String]) {
    let program: Vec<&str> = program.iter().map(String::as_str).collect();
    assert_eq!(judge(puzzle, &program), Some(0), "{program:?} without a mistake");
    let hunt_with = |argument| hunt(&[puzzle], &[&program[..], &[argument]].concat());
    for argument in mistakes.split(' ') {
        let hunt = hunt_with(argument);
        assert_eq!(
            hunt.mistakes().join("+"),
            argument,
            "{program:?}: {}{}",
            hunt.stdout,
            hunt.stderr
        );
        assert!(hunt.size().1, "too large for paper: {}", hunt.stdout);
    }
    for [_, argument, name, line] in OTHER_MISTAKES.into_iter().filter(|row| row[0] == puzzle) {
        let hunt = hunt_with(argument);
        assert_eq!(hunt.mistakes(), [name], "{program:?} {argument}");
        assert_says(&hunt, line);
    }
}

#[test]
#[ignore = "needs g++"]
fn each_mistake_in_cpp_is_named() {
    assert_each_is_named("tornado", TORNADO_MISTAKES, &compiled("tornado"));
    assert_each_is_named("fireball", FIREBALL_MISTAKES, &compiled("fireball"));
}

#[test]
#[ignore = "needs python3"]
fn each_mistake_in_python_is_named() {
    assert_each_is_named("tornado", TORNADO_MISTAKES, &python("tornado"));
    assert_each_is_named("fireball", FIREBALL_MISTAKES, &python("fireball"));
}

/// A file of `tests/wrong/right` with some text replaced.
#[derive(Deserialize)]
struct EditedProgram {
    name: String,
    source: String,
    edits: Vec<[String; 2]>,
    #[serde(default)]
    flags: Vec<String>,
    says: Vec<String>,
}

#[derive(Deserialize)]
struct ProgramList {
    program: Vec<EditedProgram>,
}

fn programs(list: &str) -> Vec<EditedProgram> {
    let text = fs::read_to_string(in_repository(&format!("tests/wrong/{list}"))).unwrap();
    toml::from_str::<ProgramList>(&text).unwrap().program
}

fn right_source(name: &str) -> String {
    fs::read_to_string(in_repository(&format!("tests/wrong/right/{name}"))).unwrap()
}

impl EditedProgram {
    fn saved(&self) -> Sandbox {
        let mut text = right_source(&self.source);
        for [old, new] in &self.edits {
            assert_eq!(text.matches(old).count(), 1, "{}: {old}", self.name);
            text = text.replace(old, new);
        }
        let folder = Sandbox::new();
        folder.write(&self.source, text);
        folder
    }

    fn assert_is_explained(&self) {
        let puzzle = self.source.split('.').next().unwrap();
        let mut flags = vec![puzzle];
        flags.extend(self.flags.iter().map(String::as_str));
        let hunt = hunt_in(self.saved(), &flags, &[&self.source]);
        assert_eq!(hunt.code, Some(1), "{}: {}", self.name, hunt.stderr);
        self.says.iter().for_each(|start| assert_says(&hunt, start));
        let expected = self.says.iter().filter(|line| line.starts_with("likely mistake:")).count();
        assert_eq!(hunt.mistakes().len(), expected, "{}: {}", self.name, hunt.stdout);
    }
}

#[test]
#[ignore = "needs g++, Java and python3"]
fn the_mistakes_of_public_solutions_are_named() {
    programs("public.toml").iter().for_each(EditedProgram::assert_is_explained);
}

#[test]
#[ignore = "needs g++ and python3"]
fn wrong_walks_are_described() {
    programs("walks.toml").iter().for_each(EditedProgram::assert_is_explained);
}

#[test]
#[ignore = "needs g++"]
fn mistakes_outside_the_catalogue_get_a_condition_and_no_wrong_name() {
    programs("uncatalogued.toml").iter().for_each(EditedProgram::assert_is_explained);
}

/// Hunts a few small cases with a source file of this name.
fn hunt_source(puzzle: &str, name: &str, source: impl AsRef<[u8]>, flags: &[&str]) -> Hunt {
    let folder = Sandbox::new();
    folder.write(name, source);
    let flags = [&[puzzle, "-n", "5", "--count", "3"], flags].concat();
    hunt_in(folder, &flags, &[name])
}

#[test]
#[ignore = "needs Java"]
fn java_with_a_package_a_helper_class_first_and_cp949_is_hunted() {
    let class = "class Helper {}\npublic class Boj20056";
    let source = right_source("fireball.java").replace("public class Main", class);
    // The comment is 파이어볼 in CP949.
    let start = b"package boj.gold; // \xc6\xc4\xc0\xcc\xbe\xee\xba\xbc\n";
    let hunt = hunt_source("fireball", "mine.java", [start, source.as_bytes()].concat(), &[]);
    assert_eq!(hunt.code, Some(0), "{}{}", hunt.stdout, hunt.stderr);
    assert!(hunt.line("slowest:").contains("for Java is 3 s"));
}

#[test]
#[ignore = "needs g++ and python3"]
fn a_program_that_reads_input_txt_is_told_so() {
    let python =
        "import sys\nsys.stdin = open('input.txt')\n".to_owned() + &right_source("tornado.py");
    let freopen = "freopen(\"input.txt\", \"r\", stdin); cin >> n;";
    let cpp = right_source("tornado.cpp").replace("cin >> n;", freopen);
    for (name, source) in [("mine.py", python), ("mine.cpp", cpp)] {
        let hunt = hunt_source("tornado", name, source, &[]);
        assert_eq!(hunt.code, Some(1));
        assert!(hunt.line("setup problem:").contains("input.txt"), "{}", hunt.stdout);
    }
}

#[test]
#[ignore = "needs Java, Node and python3"]
fn an_interpreter_that_cannot_find_the_program_is_a_setup_problem() {
    for command in [["python3", "gone.py"], ["java", "Gone"], ["node", "gone.js"]] {
        let hunt = hunt(&["tornado"], &command);
        assert_eq!(hunt.code, Some(1));
        assert!(hunt.line("setup problem:").contains("cannot find the program"), "{}", hunt.stdout);
    }
}

#[test]
#[ignore = "needs g++"]
fn a_mistake_is_named_behind_debug_text() {
    let source = right_source("tornado.cpp")
        .replace("int left = sand;", "int left = sand; cout << r << ' ' << c << '\\n';")
        .replace("c + dc[d], left)", "c + dc[d], sand * 55 / 100)");
    let hunt = hunt_source("tornado", "mine.cpp", source, &[]);
    assert!(hunt.line("setup problem:").contains("debug text"));
    assert_eq!(hunt.mistakes(), ["remainder-is-55-percent"]);
}

#[test]
#[ignore = "needs g++"]
fn the_sanitizers_show_a_bad_index_that_does_no_harm() {
    let source = right_source("tornado.cpp")
        .replace("int side =", "volatile int past = dr[d + 1]; int side =");
    assert_eq!(hunt_source("tornado", "mine.cpp", &source, &[]).code, Some(0));
    let hunt = hunt_source("tornado", "mine.cpp", &source, &["--sanitize"]);
    assert!(hunt.line("stderr:").contains("mine.cpp:24"), "{}", hunt.stdout);
}

#[test]
#[ignore = "needs python3"]
fn a_walk_that_leaves_the_grid_is_shown_its_error_and_line_first() {
    let source = right_source("tornado.py").replace("min(leg // 2 + 1, n - 1)", "leg + 1");
    let hunt = hunt_source("tornado", "mine.py", source, &[]);
    let opening = hunt.stdout.split("\n\n").next().unwrap();
    assert!(opening.starts_with("crash:") && opening.contains("IndexError"), "{}", hunt.stdout);
    assert!(opening.contains("mine.py\", line 28"), "{}", hunt.stdout);
}
