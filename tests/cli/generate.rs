use crate::sandbox::{Sandbox, columns};

#[test]
fn the_manifest_says_how_to_make_each_case_again() {
    let sandbox = Sandbox::new();
    sandbox.shark("gen fireball -n 5,7..9 -k 2 --shape wrap --seed 3 --count 3 --out d").exits(0);
    assert!(sandbox.read("d/manifest.csv").starts_with("case,"));
    assert_eq!(sandbox.list("d").len(), 7);
    for row in sandbox.rows("d/manifest.csv") {
        let again = sandbox.shark(row["command"].strip_prefix("shark").unwrap()).exits(0);
        assert_eq!(again.stdout, sandbox.read(&format!("d/{}.in", row["case"])));
        assert_eq!(sandbox.read(&format!("d/{}.ans", row["case"])).trim(), row["answer"]);
    }
}

#[test]
fn force_replaces_only_what_gen_wrote() {
    let sandbox = Sandbox::new();
    sandbox.shark("gen tornado -n 3 --count 2 --out d").exits(0);
    sandbox.write("d/notes.txt", "mine");
    sandbox.write("d/tornado-000003.in", "mine too");
    sandbox.shark("gen tornado -n 5 --count 1 --out d").exits(2).says("--force");
    sandbox
        .shark("gen tornado -n 5 --count 3 --out d --force")
        .exits(2)
        .says("tornado-000003.in is in the way");
    assert!(sandbox.read("d/tornado-000002.in").starts_with("3\n"));

    sandbox.shark("gen tornado -n 5 --count 1 --out d --force").exits(0);
    assert_eq!(
        sandbox.list("d"),
        [
            "manifest.csv",
            "notes.txt",
            "tornado-000001.ans",
            "tornado-000001.in",
            "tornado-000003.in"
        ]
    );
    sandbox.shark("gen fireball -n 4 --count 1 --out d --force").exits(0);
    assert_eq!(
        columns(&sandbox.rows("d/manifest.csv"), "case n"),
        ["tornado-000001 5", "fireball-000001 4"]
    );
}

#[test]
fn a_manifest_that_gen_did_not_write_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("d/manifest.csv", "case,owner\nmine,me\n");
    sandbox
        .shark("gen tornado -n 3 --out d --force")
        .exits(2)
        .says("not a manifest that gen wrote");
    assert_eq!(sandbox.list("d"), ["manifest.csv"]);
}

#[test]
fn shards_of_one_dataset_share_a_folder() {
    let sandbox = Sandbox::new();
    for layout in ["plain", "oj", "icpc"] {
        let shard = |flags: &str| {
            format!(
                "gen tornado -n 5 --count 30 --layout {layout} --out {layout} -q --shard {flags}"
            )
        };
        let at_once = ["1/3", "2/3"].map(|part| sandbox.command(&shard(part)).spawn().unwrap());
        assert!(at_once.into_iter().all(|mut child| child.wait().unwrap().success()));
        sandbox.shark(&shard("3/3 --seed 1")).exits(2).says("not empty");
        sandbox.shark(&shard("2/3")).exits(2).says("not empty");
        sandbox.shark(&shard("3/3")).exits(0);
        sandbox.shark(&shard("2/3 --force")).exits(0);
        assert_eq!(sandbox.rows(&format!("{layout}/manifest-1-of-3.csv")).len(), 10);
        sandbox.shark(&format!("solve {layout}")).exits(0).says(if layout == "icpc" {
            "31 as expected"
        } else {
            "30 as expected"
        });
    }
}

#[test]
fn exports_have_the_shape_that_their_tools_read() {
    let sandbox = Sandbox::new();
    sandbox.shark("gen fireball --count 1 --layout oj --out oj").exits(0);
    assert_eq!(sandbox.list("oj"), ["manifest.csv", "test"]);
    assert_eq!(sandbox.list("oj/test"), ["fireball-000001.in", "fireball-000001.out"]);
    sandbox
        .shark("gen fireball --count 1 --layout icpc --out Bad-Name")
        .exits(0)
        .says("lower-case");
    sandbox.shark("check Bad-Name/data").exits(0).says("2 valid");
    sandbox.shark("gen fireball -n 51 --layout icpc --out big").exits(2).says("official limits");
}

#[test]
fn printed_cases_are_those_of_the_dataset_in_order_on_any_thread_count() {
    let sandbox = Sandbox::new();
    // The largest size is never reached, but makes the rounds of the pool short.
    for job in ["tornado -n 3..21 --count 400", "tornado -n 3,5,7,9,11,13,15,17,4999 --count 8"] {
        sandbox.shark(&format!("gen {job} -o d --force")).exits(0);
        let cases = columns(&sandbox.rows("d/manifest.csv"), "case");
        let files: String =
            cases.iter().map(|case| sandbox.read(&format!("d/{case}.in"))).collect();
        for threads in [1, 3] {
            assert!(sandbox.shark(&format!("gen {job} -j {threads}")).exits(0).stdout == files);
        }
    }
}

#[test]
fn cases_cycle_through_shapes_and_can_be_taken_by_range() {
    let sandbox = Sandbox::new();
    let print = |flags: &str| sandbox.shark(&format!("gen tornado -n 5 {flags}")).exits(0).stdout;
    let one_by_one = ["sparse --case 5", "border --case 6", "uniform --case 7"];
    let one_by_one = one_by_one.map(|flags| print(&format!("--shape {flags}")));
    assert_eq!(print("--shape uniform,sparse,border --case 5..7"), one_by_one.concat());
    assert_eq!(print("--shape uniform,sparse,border --case 5..7 --shard 2/4"), one_by_one[1]);
    for range in ["0..3", "9..5", "1,2"] {
        sandbox.shark(&format!("gen tornado --case {range}")).exits(2).says("5..9");
    }
    sandbox.shark("gen tornado --suite --case 2..9999").exits(2).says("the tornado suite has");
}

#[test]
fn a_row_of_the_manifest_does_not_grow_with_the_lists() {
    let sandbox = Sandbox::new();
    let sizes = ["3", "5"].repeat(200).join(",");
    sandbox.shark(&format!("gen tornado -n {sizes} --count 2 -o long")).exits(0);
    sandbox.shark("gen tornado -n 3,5 --count 2 -o short").exits(0);
    assert_eq!(sandbox.read("long/manifest.csv"), sandbox.read("short/manifest.csv"));
}

#[test]
fn duplicates_draw_a_warning() {
    let sandbox = Sandbox::new();
    sandbox
        .shark("gen tornado -n 3,41 --shape all-max --count 5 -q -o same")
        .exits(0)
        .says("3 duplicate cases: tornado-000003 is the same as tornado-000001");
    // These are alike in length, and often in their first lines and their answers.
    let run = sandbox.shark("gen tornado -n 41 --shape sparse --max-value 1 -q -o near").exits(0);
    assert_eq!(run.stderr, "");
}

#[test]
fn both_suites_share_a_folder_and_its_readme() {
    let sandbox = Sandbox::new();
    sandbox.shark("gen tornado --suite --case 1 -o d").exits(0);
    let tornado = sandbox.read("d/README.md");
    // An older release listed fewer families.
    let older: String = tornado.split_inclusive('\n').take(7).collect();
    sandbox.write("d/README.md", older);
    sandbox.shark("gen tornado --suite --case 1 -o d --force").exits(0);
    sandbox.shark("gen fireball --suite --case 1 -o d --force").exits(0);
    let both = sandbox.read("d/README.md");
    assert!(both.starts_with(&format!("{tornado}\n# Curated fireball cases")), "{both}");
    sandbox.shark("verify d").exits(0).says("2 cases");

    sandbox.shark("gen fireball --count 1 -o d --force").exits(0);
    assert_eq!(sandbox.read("d/README.md"), tornado);
    sandbox.write("d/README.md", tornado + "\nMy own notes.\n");
    sandbox
        .shark("gen tornado --suite -o d --force")
        .exits(0)
        .says("README.md was edited, and is kept");
}

#[test]
fn another_puzzle_s_package_and_a_file_in_a_folder_s_place_are_in_the_way() {
    let sandbox = Sandbox::new();
    sandbox.shark("gen tornado -n 3 --count 1 --layout icpc -o p").exits(0);
    sandbox.shark("gen fireball --count 1 --layout icpc -o p --force").exits(2).says("in the way");
    sandbox.write("p/test", "mine");
    sandbox.shark("gen tornado --layout oj -o p --force").exits(2).says("p/test is in the way");
    sandbox.shark("verify p").exits(0);
}
