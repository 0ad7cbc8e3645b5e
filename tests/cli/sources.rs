//! Source files as the command, with real compilers and interpreters.

use std::os::unix::fs::PermissionsExt;

use crate::sandbox::{Finished, Sandbox, TORNADO};

// On `TORNADO` all of the sand leaves the grid, so a program that adds up the cells is right.
const C_SUM: &str = r#"#include <stdio.h>
int main(void) {
    int n, cell, sum = 0;
#ifndef ONLINE_JUDGE
    freopen("input.txt", "r", stdin);
#endif
    scanf("%d", &n);
    while (scanf("%d", &cell) == 1) sum += cell;
    printf("%d\n", sum);
}"#;
const JAVA_MAIN: &str = "public static void main(String[] args) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    int sum = -in.nextInt() + 3;
    while (in.hasNextInt()) sum += in.nextInt();
    System.out.println(sum);
}";
const PYTHON_SUM: &str = "import sys\nprint(sum(map(int, sys.stdin.read().split()[1:])))\n";
/// The word 상어 in CP949.
const CP949_WORD: &[u8] = b"\xbb\xf3\xbe\xee";

/// Judges `source`, saved as `name`, on one case, and checks that it leaves no file anywhere.
pub fn judge(name: &str, source: impl AsRef<[u8]>, flags: &str) -> Finished {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", TORNADO);
    sandbox.write(name, source);
    std::fs::create_dir(sandbox.path("tmp")).unwrap();
    let files = sandbox.list(".");
    let mut command = sandbox.command(&format!("judge a.in {flags} --"));
    command.arg(name).env("TMPDIR", sandbox.path("tmp")).env("LC_ALL", "C");
    let finished = command.output().unwrap().into();
    assert_eq!(sandbox.list("."), files);
    assert_eq!(sandbox.list("tmp"), [""; 0]);
    finished
}

#[test]
#[ignore = "needs gcc and g++"]
fn c_and_cpp_are_compiled_as_on_the_judge() {
    judge("mine.c", C_SUM, "").exits(0).prints("1 AC").prints("the official limit is 1 s");
    judge("-my solution.cpp", C_SUM, "--official").exits(0);
    let in_utf16 = "\u{feff}".encode_utf16().chain(C_SUM.encode_utf16()).flat_map(u16::to_le_bytes);
    judge("mine.cc", in_utf16.collect::<Vec<u8>>(), "").exits(0);
}

#[test]
#[ignore = "needs g++"]
fn cpp_of_an_older_or_a_newer_standard_compiles() {
    judge("old.cpp", format!("void old() throw(int) {{}}\n{C_SUM}"), "").exits(0);
    judge("new.cpp", format!("consteval int one() {{ return 1; }}\n{C_SUM}"), "").exits(0);
    judge("cpp23.cpp", format!("auto one = 1uz + auto(1);\n{C_SUM}"), "").exits(0);
}

#[test]
#[ignore = "needs rustc"]
fn rust_is_compiled_whatever_the_file_is_called() {
    let source = "fn main() {\n let cells = vec![10];\n \
                  println!(\"{}\", cells[std::env::args().count()]);\n}";
    judge("20057 mine.v2.rs", source.replace("count()", "count() - 1"), "").exits(0);
    judge("mine.rs", source, "").exits(1).prints("index out of bounds").prints("mine.rs:3");
}

#[test]
#[ignore = "needs Java"]
fn java_runs_with_any_package_class_and_file_name() {
    let sources = [
        ("Main.java", format!("package boj.gold;\npublic class Main {{ {JAVA_MAIN} }}")),
        ("20057 풀이.java", format!("class Ball {{}}\npublic class Solution {{ {JAVA_MAIN} }}")),
        ("a.java", format!("\u{feff}package 백준;\npublic class 마법사_상어 {{ {JAVA_MAIN} }}")),
    ];
    for (name, source) in sources {
        judge(name, source, "").exits(0).prints("the official limit for Java is 3 s");
    }
}

#[test]
#[ignore = "needs Java and Python"]
fn a_source_may_be_saved_in_cp949() {
    let class = format!(" {{ {JAVA_MAIN} }}");
    judge("Main.java", [b"public class ", CP949_WORD, class.as_bytes()].concat(), "").exits(0);
    for first_line in ["", "# -*- coding: cp949 -*-\n"] {
        let source = [first_line.as_bytes(), CP949_WORD, b" = 1\n", PYTHON_SUM.as_bytes()];
        judge("mine.py", source.concat(), "").exits(0);
    }
}

#[test]
#[ignore = "needs Java, Node and gcc"]
fn a_recursion_may_visit_every_cell_of_the_largest_grid() {
    let walk = "walk(int cells) { return cells == 0 ? 10 : walk(cells - 1) % 11; }";
    let java = format!(
        "class Main {{ static int {walk}
         public static void main(String[] args) {{ System.out.println(walk(499 * 499)); }} }}"
    );
    judge("Main.java", java, "").exits(0);
    let javascript = format!("function {} console.log(walk(499 * 499));", walk.replace("int ", ""));
    judge("mine.js", javascript, "").exits(0);
    let c = r#"#include <stdio.h>
        int walk(int cells) { volatile char pad[99] = {0}; return cells ? walk(cells - 1) + pad[1] : 10; }
        int main(void) { printf("%d", walk(499 * 499)); }"#;
    judge("mine.c", c, "").exits(0);
}

#[test]
#[ignore = "needs Java, Node and Python"]
fn a_crash_shows_the_errors_name_and_the_users_line() {
    let java = "public class Solution {
        static int walk(int cells) {
            return cells == 0 ? Integer.parseInt(\"x\") : 1 + walk(cells - 1); }
        public static void main(String[] args) { walk(5000); } }";
    judge("mine.java", java, "").exits(1).prints("NumberFormatException").prints("(mine.java:3)");
    let endless = "class A { public static void main(String[] args) { main(args); } }";
    judge("mine.java", endless, "--time-limit 60").prints("StackOverflowError").prints("1 RE");
    let javascript = "const grid = [];\nconsole.log(grid[1][1]);";
    judge("mine.js", javascript, "").exits(1).prints("TypeError").prints("mine.js:2");
    let python = "import json\njson.loads('x')\n";
    judge("mine.py", python, "").exits(1).prints("JSONDecodeError").prints("mine.py\", line 2");
}

#[test]
#[ignore = "needs g++"]
fn the_sanitizers_name_a_slip_and_its_line_but_forgive_a_leak() {
    let with = |slip: &str| {
        format!(
            "#include <cstdio>\n#include <vector>\nint main(int one, char**) {{ int* volatile cells = new int[4];\n\
             {slip}\nputs(\"10\"); }}"
        )
    };
    judge("mine.cpp", with("cells = 0;"), "--sanitize").exits(0);
    let slips = [
        ("cells[3 + one] = 1;", "heap-buffer-overflow"),
        ("*cells = 2147483647 + one;", "signed integer overflow"),
        ("*cells = std::vector<int>(1).at(one);", "std::out_of_range"),
    ];
    for (slip, error) in slips {
        judge("mine.cpp", with(slip), "--sanitize").exits(1).prints(error).prints("mine.cpp:4");
    }
    judge("mine.cpp", with("getchar(); throw 1;"), "").exits(1).prints("--sanitize can name");
}

#[test]
#[ignore = "needs Python"]
fn debug_text_is_wrong_unless_only_the_last_line_is_judged() {
    let source = format!("for row in range(99999): print('모래', row)\n{PYTHON_SUM}print()\n");
    judge("mine.py", &source, "").exits(1).prints("99998 10\n").prints("--last-line");
    judge("mine.py", &source, "--last-line").exits(0).prints("limit for Python is 5 s");
}

#[test]
#[ignore = "needs Node and Python"]
fn a_program_that_reads_another_file_is_told_where_the_puzzle_is() {
    let advice = "without reading standard input";
    let python = "import sys\nsys.stdin = open('input.txt')\n";
    judge("mine.py", python, "").exits(1).prints("FileNotFoundError").prints(advice);
    let javascript = "console.log(require('fs').readFileSync('/dev/stdin').length);";
    assert!(!judge("mine.js", javascript, "").exits(1).stdout.contains(advice));
}

#[test]
#[ignore = "needs g++, Java, Node, Python and rustc"]
fn a_compile_error_is_one_error_with_the_users_file_and_line() {
    let places = [
        ("mine.cpp", "mine.cpp:2"),
        ("mine.java", "mine.java:2"),
        ("mine.js", "mine.js:2"),
        ("mine.py", "mine.py\", line 2"),
        ("mine.rs", "mine.rs:2"),
    ];
    for (name, place) in places {
        let finished = judge(name, "\nint main( {\n", "").exits(2).says(place);
        assert_eq!(finished.stderr.matches(&format!("{name} does not compile")).count(), 1);
        assert_eq!(finished.stdout, "");
    }
}

#[test]
fn a_missing_compiler_or_file_is_one_line() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", TORNADO);
    sandbox.write("mine.cpp", C_SUM);
    let mut command = sandbox.command("judge a.in -- mine.cpp");
    let finished =
        Finished::from(command.env("PATH", "nowhere").env_remove("CXX").output().unwrap());
    assert_eq!(finished.exits(2).says("needs g++").stderr.lines().count(), 1);
    sandbox.shark("judge a.in -- other.cpp").exits(2).says("cannot read other.cpp");
    sandbox.write("mine.kt", "");
    sandbox.shark("judge a.in -- ./mine.kt").exits(2).says("a source file in C, C++, Java");
}

#[test]
#[ignore = "needs Node"]
fn node_gets_its_allowance_and_prints_no_colour() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", TORNADO);
    sandbox.write("mine.js", "setTimeout(() => console.log(10), 1500);");
    let finished = sandbox.shell("FORCE_COLOR=1 shark judge a.in --official -- mine.js");
    finished.exits(0).prints("the official limit for JavaScript is 5 s");
}

#[test]
#[ignore = "needs g++, Java, Node, Python and rustc"]
fn every_language_runs_under_a_limit_on_address_space() {
    let cpp = r#"#include <cstdio>
        #include <thread>
        int walk(int cells) { volatile char pad[99] = {0}; return cells ? walk(cells - 1) + pad[1] : 10; }
        int main() { std::thread([] {}).join(); printf("%d", walk(499 * 499)); }"#;
    let sources = [
        ("mine.cpp", cpp),
        ("mine.java", &format!("class Main {{ {JAVA_MAIN} }}")),
        ("mine.js", "process.stdin.on('data', () => console.log(10));"),
        ("mine.py", PYTHON_SUM),
        ("mine.rs", "fn main() { println!(\"10\"); }"),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("a.in", TORNADO);
    // `shell` changes the home folder, where rustup keeps its compilers.
    let home = std::env::var("HOME").unwrap();
    for (name, source) in sources {
        sandbox.write(name, source);
        for limit in ["-v 8000000", "-v 2000000", "-d 2000000", "-v 4000000; ulimit -H -s 2000000"]
        {
            println!("{name} under ulimit {limit}");
            let script = format!("ulimit {limit}; HOME='{home}' shark judge a.in -- {name}");
            sandbox.shell(&script).exits(0).prints("1 AC");
        }
    }
}

#[test]
fn the_sanitizers_are_refused_under_a_limit_on_address_space() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", TORNADO);
    let script = "ulimit -v 8000000; shark judge a.in --sanitize -- mine.c";
    sandbox.shell(script).exits(2).says("cannot run under ulimit -v");
}

#[test]
fn a_second_source_file_draws_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", TORNADO);
    sandbox.write("ok.py", "#!/bin/sh\necho 10\n");
    std::fs::set_permissions(sandbox.path("ok.py"), PermissionsExt::from_mode(0o777)).unwrap();
    sandbox.shark("judge a.in -- ./ok.py wrong.cpp").exits(0).says("wrong.cpp as an argument");
    assert_eq!(sandbox.shark("judge a.in -- ./ok.py fast").stderr, "");
    assert_eq!(sandbox.shark("judge a.in -- sh ok.py").stderr, "");
}

#[test]
fn a_flag_that_cannot_take_effect_says_so() {
    judge("mine.py", PYTHON_SUM, "--sanitize").exits(2).says("C or C++ source file");
    let sandbox = Sandbox::new();
    sandbox.write("a.in", TORNADO);
    sandbox.shark("judge a.in --official -- true mine.py").says("only as a source file");
    sandbox
        .shark("judge a.in --official --time-limit 9 --memory-limit 99 -- true")
        .says("no effect");
}

#[test]
fn only_a_file_that_can_really_be_executed_is_executed() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", TORNADO);
    for (name, text) in [("script.py", "#!/bin/sh\necho 10\n"), ("plain.py", "echo 10\n")] {
        sandbox.write(name, text);
        std::fs::set_permissions(sandbox.path(name), PermissionsExt::from_mode(0o777)).unwrap();
    }
    sandbox.shark("judge a.in -- ./script.py").exits(0);
    let mut command = sandbox.command("judge a.in -- ./plain.py");
    Finished::from(command.env("PATH", "nowhere").output().unwrap()).exits(2).says("needs python3");
}
