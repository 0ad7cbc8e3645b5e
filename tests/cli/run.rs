use crate::sandbox::{Sandbox, columns, rows};

#[test]
fn answers_are_the_same_bytes_on_every_kernel_back_end_and_thread_count() {
    let sandbox = Sandbox::new();
    for job in ["tornado -n 3..61 --count 300", "fireball -n 4..14 --count 300"] {
        sandbox.shark(&format!("run {job} --kernel reference -j 1 --out expected")).exits(0);
        for (flags, backend) in [
            ("--kernel scalar -j 2", ""),
            ("-j 5", ""),
            ("--kernel simd", "avx2"),
            ("--kernel simd -j 1", "portable"),
        ] {
            assert!(
                sandbox
                    .command(&format!("run {job} {flags} -q --out found"))
                    .env("SHARK_SIMD", backend)
                    .status()
                    .unwrap()
                    .success()
            );
            assert_eq!(
                sandbox.read("found/answers.csv"),
                sandbox.read("expected/answers.csv"),
                "{job} {flags}"
            );
        }
    }
}

#[test]
fn a_run_writes_the_three_reports_and_a_summary() {
    let sandbox = Sandbox::new();
    let run = sandbox
        .shark("run --count 3 --verify")
        .exits(0)
        .prints("Solved 6 cases")
        .prints("results/latest");
    assert_eq!(run.stderr, "", "a bar belongs on a terminal only");
    assert_eq!(sandbox.list("results/latest"), ["answers.csv", "run.json", "timings.csv"]);
    let [answers, timings] =
        ["answers", "timings"].map(|name| sandbox.read(&format!("results/latest/{name}.csv")));
    assert!(
        answers.starts_with(
            "case,puzzle,n,m,k,answer,expected,status,message\ntornado-000001,tornado,"
        )
    );
    assert!(timings.starts_with("case,puzzle,n,m,k,kernel,lanes,load_ns,solve_ns\n"));
    assert_eq!(
        columns(&rows(&answers), "case puzzle n m k"),
        columns(&rows(&timings), "case puzzle n m k")
    );
    assert_eq!(columns(&rows(&answers), "answer"), columns(&rows(&answers), "expected"));
    let run_info: serde_json::Value =
        serde_json::from_str(&sandbox.read("results/latest/run.json")).unwrap();
    assert_eq!(run_info["command"], "shark run --count 3 --verify");
}

#[test]
fn timings_say_which_kernel_did_the_work() {
    let sandbox = Sandbox::new();
    sandbox.shark("run 20057 -n 21 --count 32 -j 1 --out small").exits(0);
    assert_eq!(columns(&sandbox.rows("small/timings.csv"), "kernel lanes"), ["simd 32"; 32]);
    for (count, expected) in [(32, "simd 16"), (2, "scalar 1")] {
        let job = "run tornado -n 21 -j 1 --kernel simd --max-value 1000000000 --out huge";
        sandbox.shark(&format!("{job} --count {count}")).exits(0);
        let found = columns(&sandbox.rows("huge/timings.csv"), "kernel lanes");
        assert_eq!(found, vec![expected; count]);
    }
}

#[test]
fn shards_add_up_to_the_whole() {
    let sandbox = Sandbox::new();
    let answers = |flags: &str| {
        sandbox
            .shark(&format!("run fireball -n 4..9 --seed 8 --count 20 {flags} --out out"))
            .exits(0);
        columns(&sandbox.rows("out/answers.csv"), "case n m k answer")
    };
    let mut joined: Vec<String> =
        (1..=3).flat_map(|part| answers(&format!("--shard {part}/3"))).collect();
    joined.sort();
    assert_eq!(joined, answers(""));
    assert_eq!(answers("--case 7"), [joined[6].clone()]);
    assert!(answers("--shard 21/21").is_empty());
}

#[test]
fn run_agrees_with_gen_followed_by_solve() {
    let sandbox = Sandbox::new();
    for job in [
        "tornado -n 3..99 --count 70 --seed 4",
        "fireball --shape chain -k 1,9,1000 --count 70 --max-value 99999",
    ] {
        sandbox.shark(&format!("run {job} --out run")).exits(0);
        let folder = &job[..4];
        sandbox.shark(&format!("gen {job} --out {folder}")).exits(0);
        let solved = rows(&sandbox.shark(&format!("solve {folder}")).exits(0).stdout);
        assert_eq!(
            columns(&solved, "puzzle n m k answer"),
            columns(&sandbox.rows("run/answers.csv"), "puzzle n m k answer")
        );
        assert_eq!(columns(&solved, "answer"), columns(&solved, "expected"));
    }
}

#[test]
fn bad_flags_are_refused_before_anything_is_written() {
    let sandbox = Sandbox::new();
    let refusals = [
        ("-n 5", "needs a named puzzle"),
        ("tornado -n 4", "odd"),
        ("tornado -n 5001", "4999"),
        ("tornado -k 3", "only a size"),
        ("fireball -m 1000001", "1000000"),
        ("fireball --max-value 0", "--max-value"),
        ("--shape wrap", "no shape"),
        ("--shard 0/2", "I/T"),
        ("--kernel scalar,simd", "one value"),
        ("-j 0", "--threads"),
        ("hurricane", "tornado (20057) or fireball (20056)"),
    ];
    for (flags, cause) in refusals {
        sandbox.shark(&format!("run {flags}")).exits(2).says(cause);
    }
    assert!(sandbox.list(".").is_empty());
}

#[test]
fn the_timings_page_is_self_contained() {
    let sandbox = Sandbox::new();
    // Windows allows no angle brackets in a name.
    let (folder, as_html) = if cfg!(windows) { ("a&b", "a&amp;b") } else { ("<i>", "&lt;i&gt;") };
    sandbox.shark(&format!("run --count 9 --html --out '{folder}'")).exits(0).prints("report.html");
    let page = sandbox.read(&format!("{folder}/report.html"));
    assert!(
        page.contains("<svg")
            && page.contains(as_html)
            && !page.contains("http")
            && !page.contains("<script")
    );
}
