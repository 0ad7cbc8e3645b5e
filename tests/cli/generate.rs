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
