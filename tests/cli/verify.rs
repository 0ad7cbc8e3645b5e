//! `shark verify`

use std::fs;
use std::io::Write;

use crate::sandbox::Sandbox;
use crate::snapshot::snapshot;

fn with_dataset() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.shark("gen tornado -n 5,7 --shape uniform,border,rounding --count 9 -o d").exits(0);
    sandbox
}

/// Packs a folder as another tool would: inside a folder of its own.
fn zip_up(sandbox: &Sandbox, folder: &str, name: &str) {
    let mut archive = zip::ZipWriter::new(fs::File::create(sandbox.path(name)).unwrap());
    let options = zip::write::SimpleFileOptions::default();
    archive.add_directory(folder, options).unwrap();
    for (path, text) in snapshot(sandbox, folder) {
        archive.start_file(format!("{folder}/{path}"), options).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap();
}

#[test]
fn what_gen_wrote_passes_in_every_layout_and_at_any_depth() {
    let sandbox = Sandbox::new();
    for layout in ["plain", "oj", "icpc"] {
        let job = format!("gen fireball -n 4..9 -k 9 --count 5 --layout {layout}");
        sandbox.shark(&format!("{job} -o all/deep/{layout}")).exits(0);
        sandbox.shark(&format!("{job} --zip {layout}.zip")).exits(0);
    }
    sandbox.write("all/notes.txt", "3 things to do\n");
    sandbox.write("all/a.out", "a program");
    let run = sandbox.shark("verify all plain.zip oj.zip icpc.zip").exits(0);
    assert_eq!(run.stderr, "Verified 30 cases against 6 manifests: all as listed\n");
}

#[test]
fn every_missing_changed_wrongly_answered_and_stray_case_is_named() {
    let sandbox = with_dataset();
    let file = |number: u32, extension: &str| format!("d/tornado-{number:06}.{extension}");
    fs::remove_file(sandbox.path(file(1, "in"))).unwrap();
    sandbox.write(file(2, "in"), sandbox.read(&file(2, "in")) + "\n");
    for extension in ["in", "ans"] {
        let [third, fifth] = [3, 5].map(|number| sandbox.read(&file(number, extension)));
        sandbox.write(file(3, extension), fifth);
        sandbox.write(file(5, extension), third);
    }
    sandbox.write(file(6, "ans"), "1\n");
    sandbox.write(file(7, "ans"), sandbox.read(&file(7, "ans")).replace('\n', "\r\n"));
    sandbox.write("d/more/extra.in", "3\n");
    sandbox.write("d/input.txt", "4 0 1\n");
    zip_up(&sandbox, "d", "d.zip");

    for (path, prefix) in [("d", "d"), ("d.zip", "d.zip/d")] {
        let run = sandbox.shark(&format!("verify -q {path}")).exits(1);
        let expected = [
            "tornado-000001.in: missing",
            "tornado-000002.in: changed: it first differs on line 9",
            "tornado-000003.in: changed: it first differs on line 2",
            "tornado-000003.ans: wrong answer",
            "tornado-000005.in: changed: it first differs on line 2",
            "tornado-000005.ans: wrong answer",
            "tornado-000006.ans: wrong answer: it holds 1, expected",
            "tornado-000007.ans: changed: it first differs on line 1, which ends in CR",
            "input.txt: not listed",
            "more/extra.in: not listed",
        ];
        assert_eq!(run.stderr.lines().count(), expected.len(), "{}", run.stderr);
        for (line, start) in run.stderr.lines().zip(expected) {
            assert!(line.starts_with(&format!("{prefix}/{start}")), "{line}");
        }
    }
}

#[test]
fn a_faulty_row_is_named_and_the_rest_are_verified() {
    let sandbox = with_dataset();
    let manifest = sandbox.read("d/manifest.csv");
    let first = manifest.lines().nth(1).unwrap();
    let answer = format!(",{},", sandbox.rows("d/manifest.csv")[0]["answer"]);
    fs::remove_file(sandbox.path("d/tornado-000009.ans")).unwrap();
    let faulty_rows = [
        (first.replace(&answer, ",1,"), "2: wrong answer: tornado-000001 is listed with 1"),
        (first.replace(&answer, ",many,"), "2: answer: invalid digit"),
        (first.replace("tornado,5,", "tornado,7,"), "2: changed: the n of tornado-000001"),
        (first.replace("tornado-000001", "../up"), "2: the case is ../up, but its command makes"),
        (first.replace("shark gen", "touch ran; shark gen"), "2: the command of tornado-000001"),
        (first.replace("--size 5", "--out ran"), "2: the command of tornado-000001"),
        (first.replace("--size 5", "--size 99999"), "2: the command of tornado-000001"),
        (first.replace("--case 1,", "--case 1,../up"), "2: group: expected up to"),
        (format!("{first}\n{first}"), "3: tornado-000001 is listed twice"),
        ("tornado-000001,tornado".into(), "2: the row has 2 fields, expected 15"),
    ];
    for (row, fault) in faulty_rows {
        sandbox.write("d/manifest.csv", manifest.replace(first, &row));
        let run = sandbox.shark("verify d").exits(1).says(&format!("d/manifest.csv:{fault}"));
        run.says("d/tornado-000009.ans: missing");
    }
    assert_eq!(sandbox.list("."), ["d"]);
}

#[test]
fn a_package_s_sample_is_compared_too() {
    let sandbox = Sandbox::new();
    sandbox.shark("gen tornado -n 3 --count 1 --layout icpc -o p").exits(0);
    sandbox.write("p/data/sample/sample.ans", "0\n");
    sandbox.shark("verify p").exits(1).says("p/data/sample/sample.ans: changed");
}

#[test]
fn an_absent_shard_draws_a_warning_and_its_files_without_a_manifest_are_stray() {
    let sandbox = Sandbox::new();
    let shard = |part| sandbox.shark(&format!("gen tornado -n 5 --count 4 -o d --shard {part}/2"));
    shard(1).exits(0);
    sandbox.shark("verify d").exits(0).says("there is no d/manifest-2-of-2.csv");
    shard(2).exits(0);
    assert!(!sandbox.shark("verify d").exits(0).stderr.contains("warning"));
    fs::remove_file(sandbox.path("d/manifest-2-of-2.csv")).unwrap();
    sandbox.shark("verify d").exits(1).says("d/tornado-000004.in: not listed");
}

#[test]
fn what_is_no_dataset_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("loose/a.in", "4 0 1\n");
    sandbox.shark("verify loose").exits(2).says("loose holds no manifest.csv");
    sandbox.shark("verify loose/a.in").exits(2).says("expected a dataset's folder, a zip or a tar");
    sandbox.write("cut.zip", "PK");
    sandbox.shark("verify cut.zip").exits(2).says("cannot read cut.zip: the zip has no table");
    sandbox.shark("verify absent").exits(2).says("cannot read absent");
    sandbox.write("loose/manifest.csv", "case,owner\n");
    sandbox.shark("verify loose").exits(1).says("not a manifest that gen wrote");
}

#[test]
#[cfg(unix)]
fn a_tar_is_read_as_a_zip_is() {
    let sandbox = with_dataset();
    sandbox.shell("tar czf d.tgz d; rm d/*3.ans; tar cf d.tar d").exits(0);
    sandbox.shark("verify d.tgz").exits(0).says("9 cases");
    sandbox.shark("verify d.tar").exits(1).says("d.tar/d/tornado-000003.ans: missing");
}

#[test]
fn a_dataset_in_the_middle_of_a_swap_is_named() {
    let sandbox = with_dataset();
    sandbox.write("d/inner/.shark-gen.tmp/whole/journal", "[]");
    sandbox.shark("verify d").exits(1).says("d/inner/: gen has not finished replacing");
}

#[test]
fn damage_inside_a_zip_is_found() {
    let sandbox = Sandbox::new();
    sandbox.shark("gen tornado -n 49 --count 1 --zip d.zip").exits(0);
    let mut bytes = fs::read(sandbox.path("d.zip")).unwrap();
    bytes[1_000] ^= 1;
    sandbox.write("d.zip", bytes);
    sandbox.shark("verify d.zip").exits(1).says("d.zip/tornado-000001.in: ");
}
