//! What a problem setter needs of a dataset: cases from files, numbered files, and results by group.

use crate::sandbox::{FIREBALL, Sandbox, TORNADO, columns};
use crate::snapshot::{snapshot, without_manifests};

const SPEC: &str = r#"
[[group]]
name = "samples"
puzzle = "tornado"
files = ["samples/*", "found.txt"]
sample = true

[[group]]
name = "small"
puzzle = "tornado"
count = 3
n = 5
"#;

fn with_spec() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("contest/spec.toml", SPEC);
    sandbox.write("contest/samples/10.in", "3\n0 0 0\n0 0 0\n0 0 100\n");
    sandbox.write("contest/samples/2.in", TORNADO.replace('\n', " \r\n"));
    sandbox.write("contest/samples/2.ans", "10\n");
    sandbox
        .write("contest/found.txt", "Case 1\n3 1 2 3 4 0 6 7 8 9\nCase 2\n3 9 8 7 6 0 4 3 2 1\n");
    sandbox
}

const GEN: &str = "gen --spec contest/spec.toml";

#[test]
fn files_become_cases_that_verify_without_their_sources() {
    let sandbox = with_spec();
    sandbox.shark(&format!("{GEN} --layout icpc -o p")).exits(0);
    let rows = sandbox.rows("p/manifest.csv");
    let sources = ["samples/2.in  ", "samples/10.in  ", "found.txt  ", "found.txt  "];
    assert_eq!(columns(&rows[..4], "source seed command"), sources);
    assert_eq!(sandbox.list("p/data/sample").len(), 8);
    let first = "p/data/sample/samples-tornado-000001.in";
    assert_eq!(sandbox.read(first), TORNADO);
    let mut checksum = flate2::Crc::new();
    checksum.update(TORNADO.as_bytes());
    assert_eq!(rows[0]["checksum"], checksum.sum().to_string());

    std::fs::remove_dir_all(sandbox.path("contest")).unwrap();
    sandbox.shark("verify p").exits(0).says("7 cases");
    sandbox.write(first, TORNADO.replace("10", "11"));
    sandbox.write("p/data/sample/samples-tornado-000002.ans", "1\n");
    sandbox.shark("verify p").exits(1).says("000001.in: changed").says("000002.ans: wrong answer");
}

#[test]
fn a_faulty_source_stops_gen_before_anything_is_written() {
    let faults = [
        ("contest/samples/2.ans", "11\n", "the stored answer is 11"),
        ("contest/found.txt", "3\n1 2\n", "contest/found.txt:2: row 1"),
        ("contest/found.txt", FIREBALL, "contest/found.txt:1:"),
        ("contest/found.txt", "3 1 2 3 4 5 6 7 8 9", "the centre is 5"),
        ("contest/spec.toml", &SPEC.replace("found.txt", "lost*"), "\"lost*\" matches no file"),
        ("contest/spec.toml", &SPEC.replace("sample = true", "n = 3"), "from them alone"),
    ];
    for (file, text, cause) in faults {
        let sandbox = with_spec();
        sandbox.write(file, text);
        sandbox.shark(&format!("{GEN} --layout icpc -o p")).exits(2).says("spec.toml:").says(cause);
        assert!(!sandbox.path("p").exists());
    }
}

#[test]
fn a_case_whose_source_is_gone_is_kept_and_one_that_only_moved_is_not() {
    let sandbox = with_spec();
    sandbox.shark(&format!("{GEN} -o d")).exits(0);
    std::fs::remove_file(sandbox.path("contest/samples/10.in")).unwrap();
    let run = sandbox.shark(&format!("{GEN} -o d --force")).exits(0);
    run.says("4 unchanged, 2 changed, 0 added, 1 removed");
    let kept = ["samples/samples-tornado-000002.ans", "samples/samples-tornado-000002.in"];
    assert!(snapshot(&sandbox, "d/.shark-edited").keys().eq(kept));
    sandbox.shark("verify d").exits(0);
}

#[test]
fn numbered_files_follow_the_spec_in_shards_too() {
    let sandbox = with_spec();
    let job = format!("{GEN} --layout numbered");
    sandbox.shark(&format!("{job} -o d")).exits(0);
    let groups =
        ["1 samples", "2 samples", "3 samples", "4 samples", "5 small", "6 small", "7 small"];
    assert_eq!(columns(&sandbox.rows("d/manifest.csv"), "case group"), groups);
    assert_eq!([sandbox.read("d/1.in"), sandbox.read("d/1.out")], [TORNADO, "10\n"]);
    for part in [2, 1] {
        sandbox.shark(&format!("{job} -o parts --shard {part}/2")).exits(0);
    }
    let cases = |folder| without_manifests(snapshot(&sandbox, folder));
    assert_eq!(cases("parts"), cases("d"));
    sandbox.shark("verify d parts").exits(0);
}

#[test]
fn a_group_with_one_answer_draws_a_warning_unless_its_shape_is_for_that() {
    let sandbox = Sandbox::new();
    let warns = |flags: &str| {
        let run = sandbox.shark(&format!("gen {flags} --force -o d")).exits(0);
        run.stderr.contains("cases have the answer")
    };
    assert!(warns("fireball -n 1 -m 1 --max-value 1 --count 3"));
    assert!(!warns("fireball -n 1 -m 1 --max-value 1 --count 2"));
    assert!(!warns("tornado --shape all-zero --count 3"));
}

#[cfg(unix)]
#[test]
fn judge_has_a_line_for_each_group_in_every_layout() {
    let sandbox = with_spec();
    for layout in ["plain", "oj", "icpc", "numbered"] {
        sandbox.shark(&format!("{GEN} --layout {layout} -o {layout}")).exits(0);
        let run = sandbox.shark(&format!("judge {layout} -- echo 10")).exits(1);
        let words = run.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(words.contains("samples 1 AC, 3 WA") && words.contains("small 3 WA"), "{words}");
    }
    sandbox.shark("judge contest -- echo 10").exits(1).prints("contest/samples");
    assert!(!sandbox.shark("judge plain/small -- echo 10").stdout.contains("verdicts"));
}
