//! `gen --spec` and `gen --zip`.

use std::collections::BTreeSet;
use std::fs;
use std::io::Read;

use crate::sandbox::{Sandbox, columns};
use crate::snapshot::{Snapshot, snapshot, without_manifests};

const SMALL: &str = "[[group]]\nname = 'small'\npuzzle = 'tornado'\ncount = 9\nn = '5..9'\nshape = ['uniform', 'border']\n";
const WIDE: &str = "[[group]]\nname = 'wide'\npuzzle = 20057\ncount = 5\nn = [11, '21..31']\nmax_value = '1k'\nseed = 3\n";
const BALLS: &str =
    "[[group]]\nname = 'balls'\npuzzle = 'fireball'\ncount = 4\nn = 6\nm = '2..9'\nk = '1,50'\n";

fn with_spec(groups: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("spec.toml", format!("seed = 7\n{}", groups.concat()));
    sandbox
}

fn unzipped(sandbox: &Sandbox, name: &str) -> Snapshot {
    let mut archive = zip::ZipArchive::new(fs::File::open(sandbox.path(name)).unwrap()).unwrap();
    let count = archive.len();
    let read = |index| {
        let mut member = archive.by_index(index).unwrap();
        let mut text = String::new();
        member.read_to_string(&mut text).unwrap();
        (member.name().unwrap().into_owned(), text)
    };
    (0..count).map(read).collect()
}

#[test]
fn groups_get_folders_unique_names_and_one_manifest() {
    let sandbox = with_spec(&[SMALL, WIDE, BALLS]);
    sandbox.shark("gen --spec spec.toml -o d").exits(0).says("18 cases in 3 groups");
    assert_eq!(sandbox.list("d"), ["balls", "manifest.csv", "small", "wide"]);
    assert!(sandbox.read("d/manifest.csv").lines().next().unwrap().contains(",command,group,"));
    let rows = sandbox.rows("d/manifest.csv");
    assert_eq!(BTreeSet::from_iter(columns(&rows, "case")).len(), 18);
    assert_eq!(columns(&rows[..3], "shape"), ["uniform", "border", "uniform"]);
    for row in [&rows[1], &rows[10], &rows[17]] {
        let again = sandbox.shark(row["command"].strip_prefix("shark").unwrap()).exits(0);
        assert_eq!(again.stdout, sandbox.read(&format!("d/{}/{}.in", row["group"], row["case"])));
    }
    // A stored spec must give the same cases in every release.
    assert_eq!(columns(&rows[..1], "case seed"), ["small-tornado-000001 11536480591537178545"]);
}

#[test]
fn a_spec_gives_the_same_bytes_for_any_thread_count_and_sharding() {
    let sandbox = with_spec(&[SMALL, WIDE, BALLS]);
    sandbox.shark("gen --spec spec.toml -o one -j 1").exits(0);
    sandbox.shark("gen --spec spec.toml -o five -j 5").exits(0);
    assert_eq!(snapshot(&sandbox, "five"), snapshot(&sandbox, "one"));

    let sorted_rows = |names: Vec<String>| {
        let texts = names.iter().map(|name| sandbox.read(name));
        texts
            .flat_map(|text| Vec::from_iter(text.lines().map(String::from)))
            .collect::<BTreeSet<_>>()
    };
    for parts in [2, 6] {
        let folder = format!("in-{parts}");
        let start = |part| {
            let line = format!("gen --spec spec.toml -q -o {folder} --shard {part}/{parts}");
            sandbox.command(&line).spawn().unwrap()
        };
        let shards: Vec<_> = (1..=parts).map(start).collect();
        assert!(shards.into_iter().all(|mut shard| shard.wait().unwrap().success()));
        assert_eq!(
            without_manifests(snapshot(&sandbox, &folder)),
            without_manifests(snapshot(&sandbox, "one"))
        );
        let manifests = (1..=parts).map(|part| format!("{folder}/manifest-{part}-of-{parts}.csv"));
        assert_eq!(sorted_rows(manifests.collect()), sorted_rows(vec!["one/manifest.csv".into()]));
    }
}

#[test]
fn groups_stand_alone_and_twins_differ() {
    let twin = WIDE.replace("wide", "twin");
    let first = with_spec(&[SMALL, WIDE, BALLS]);
    let second = with_spec(&[&twin, WIDE, SMALL]);
    for sandbox in [&first, &second] {
        assert!(!sandbox.shark("gen --spec spec.toml -o d").exits(0).stderr.contains("warning"));
    }
    for group in ["d/small", "d/wide"] {
        assert_eq!(snapshot(&first, group), snapshot(&second, group));
    }
    assert_ne!(
        second.read("d/twin/twin-tornado-000001.in"),
        second.read("d/wide/wide-tornado-000001.in")
    );

    // With --force the folder follows the spec, even where a group of the other puzzle is gone.
    first.write("spec.toml", second.read("spec.toml"));
    first.shark("gen --spec spec.toml -o d --force").exits(0);
    assert_eq!(snapshot(&first, "d"), snapshot(&second, "d"));
}

#[test]
fn each_bad_spec_names_its_line_and_writes_nothing() {
    let group = "[[group]]\nname = 'a'\npuzzle = 'tornado'\n";
    let bad_specs = [
        (String::new(), "1: there is no [[group]]"),
        (format!("\nsede = 1\n{group}"), "2: unknown key \"sede\""),
        (format!("seed = -1\n{group}"), "1: seed: expected a whole number"),
        ("\n[group]\nname = 'a'\n".into(), "2: group: expected tables"),
        (format!("{group}\n[[group]]\nname = 'b'\n"), "5: this group has no puzzle"),
        (format!("{group}[[group]]\npuzzle = 'tornado'\n"), "4: this group has no name"),
        (format!("{group}[[group]]\nname = 'A'\n"), "5: name: an earlier group is named \"a\""),
        (group.replace("'a'", "'../up'"), "2: name: \"../up\": expected up to 64 letters"),
        (group.replace("'a'", "'NUL'"), "2: name: \"NUL\": Windows"),
        (group.replace("tornado", "hurricane"), "3: puzzle: expected tornado"),
        (format!("{group}size = 9\n"), "4: unknown key \"size\""),
        (format!("{group}n = 3..9\n"), "4: "),
        (format!("{group}n = 3\nn = 5\n"), "5: duplicate key"),
        (format!("{group}n = 4\n"), "4: n: N is 4, expected an odd number"),
        (format!("{group}n = 'large'\n"), "4: n: expected a number, a range"),
        (format!("{group}n = 9.0\n"), "4: n: expected a whole number or a string"),
        (format!("{group}\nk = 3\n"), "5: k: a tornado has only a size"),
        (format!("{group}count = 0\n"), "4: count: expected 1 or more"),
        (format!("{group}max_value = '2G'\n"), "4: max_value: the largest value is 2000000000"),
        (format!("{group}shape = []\n"), "4: shape: the list is empty"),
        (format!("{group}shape = ['sparse', 'wrap']\n"), "4: shape: a tornado has no shape"),
        (format!("{group}suite = 'yes'\n"), "4: suite: expected true or false"),
        (format!("{group}suite = true\ncount = 3\n"), "5: count: a group with suite = true"),
        (format!("{group}n = 501\n"), "4: n: --layout icpc needs it within the official limits"),
        (format!("{group}{BALLS}"), "6: puzzle: only the layout plain can hold two puzzles"),
    ];
    let sandbox = Sandbox::new();
    for (text, fault) in bad_specs {
        sandbox.write("s.toml", text);
        sandbox
            .shark("gen --spec s.toml --layout icpc -o d")
            .exits(2)
            .says(&format!("s.toml:{fault}"));
    }
    sandbox.write("s.toml", b"# one\n# \xff\n");
    sandbox
        .shark("gen --spec s.toml -o d")
        .exits(2)
        .says("s.toml:2: a spec must be saved as UTF-8");
    sandbox.shark("gen --spec s.toml --seed 1 -o d").exits(2).says("cannot be used with");
    sandbox.shark("gen tornado --spec s.toml -o d").exits(2).says("cannot be used with");
    sandbox.shark("gen --spec s.toml").exits(2).says("--out");
    assert_eq!(sandbox.list("."), ["s.toml"]);
}

#[test]
fn a_spec_from_notepad_is_read_and_its_idle_keys_draw_warnings() {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", format!("\u{feff}{BALLS}shape = 'full'\n").replace('\n', "\r\n"));
    sandbox.shark("gen --spec s.toml -o d").exits(0).says("s.toml:6: m: it has no effect");
}

#[test]
fn groups_take_their_places_in_each_layout() {
    let sandbox = with_spec(&[SMALL, WIDE]);
    sandbox.shark("gen --spec spec.toml --layout oj -o oj").exits(0);
    assert_eq!(sandbox.list("oj"), ["manifest.csv", "test"]);
    assert_eq!(sandbox.list("oj/test").len(), 28);
    sandbox.shark("gen --spec spec.toml --layout icpc -o icpc").exits(0);
    assert_eq!(sandbox.list("icpc/data/secret"), ["small", "wide"]);
    assert!(sandbox.read("icpc/problem.yaml").ends_with("limits:\n  memory: 512\n"));
    assert_eq!(sandbox.read("icpc/domjudge-problem.ini"), "timelimit = 1\n");
    assert!(
        sandbox.read("icpc/problem.html").contains(&sandbox.read("icpc/data/sample/sample.in"))
    );

    sandbox.shark("gen --spec spec.toml --layout oj -o icpc --force").exits(0);
    assert_eq!(snapshot(&sandbox, "icpc"), snapshot(&sandbox, "oj"));
}

#[test]
fn a_zip_holds_what_the_folder_would_and_has_the_same_bytes_each_time() {
    let sandbox = with_spec(&[SMALL, WIDE]);
    let job = "gen --spec spec.toml --layout icpc";
    sandbox.shark(&format!("{job} -o d")).exits(0);
    sandbox.shark(&format!("{job} --zip a.zip -j 1")).exits(0);
    assert_eq!(unzipped(&sandbox, "a.zip"), snapshot(&sandbox, "d"));

    let bytes = fs::read(sandbox.path("a.zip")).unwrap();
    sandbox.shark(&format!("{job} --zip a.zip")).exits(2).says("--force");
    sandbox.shark(&format!("{job} --zip a.zip --force -j 4")).exits(0);
    assert!(fs::read(sandbox.path("a.zip")).unwrap() == bytes);
    assert!(sandbox.command(&format!("{job} --zip -")).output().unwrap().stdout == bytes);

    sandbox.shark(&format!("{job} --zip spec.toml --force")).exits(2).says("is an input");
    sandbox.shark("gen tornado -n 5 --count 1 -o x.zip").exits(0).says("--zip");
    assert!(sandbox.path("x.zip").is_dir());
}

#[test]
fn a_zip_of_large_cases_holds_the_folders_files_and_is_small() {
    let sandbox = Sandbox::new();
    for (shape, most_bytes) in [("uniform", 38_000), ("all-max", 3_000)] {
        let job = format!("gen tornado -n 99 --count 2 --shape {shape} --force");
        sandbox.shark(&format!("{job} -o d")).exits(0);
        sandbox.shark(&format!("{job} --zip a.zip")).exits(0);
        assert_eq!(unzipped(&sandbox, "a.zip"), snapshot(&sandbox, "d"));
        assert!(sandbox.path("a.zip").metadata().unwrap().len() < most_bytes, "{shape}");
    }
}
