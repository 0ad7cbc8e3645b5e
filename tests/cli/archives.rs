//! Archives and gzip files as inputs.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::sandbox::{FIREBALL, Sandbox, TORNADO, columns, rows};

pub type Files = Vec<(String, Vec<u8>)>;

fn files<const COUNT: usize>(named_texts: [(&str, &str); COUNT]) -> Files {
    named_texts.into_iter().map(|(name, text)| (name.into(), text.into())).collect()
}

fn zip_with(files: &Files, method: CompressionMethod) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn zip(files: &Files) -> Vec<u8> {
    zip_with(files, CompressionMethod::DEFLATE)
}

fn tar_builder(files: &Files) -> tar::Builder<Vec<u8>> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, name, &bytes[..]).unwrap();
    }
    tar
}

pub fn tar(files: &Files) -> Vec<u8> {
    tar_builder(files).into_inner().unwrap()
}

fn gzip_with(bytes: &[u8], level: Compression) -> Vec<u8> {
    let mut gzip = GzEncoder::new(Vec::new(), level);
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    gzip_with(bytes.as_ref(), Compression::fast())
}

/// Replaces every `old` by `new`, which is as long.
fn patched(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    let places: Vec<usize> = memchr::memmem::find_iter(&bytes, old).collect();
    assert!(!places.is_empty());
    places.into_iter().for_each(|place| bytes[place..][..new.len()].copy_from_slice(new));
    bytes
}

fn outcomes(sandbox: &Sandbox, line: &str, code: i32) -> Vec<String> {
    columns(&rows(&sandbox.shark(line).exits(code).stdout), "case answer expected status")
}

#[test]
fn a_folder_and_its_archives_give_the_same_rows() {
    let sandbox = Sandbox::new();
    let mut all = files([
        ("10.in", FIREBALL),
        ("10.ans", "17\n"),
        ("2.IN", "3\n1 2 3\n4 0\n"),
        ("README.txt", "Read this\n"),
        (".hidden.in", TORNADO),
        ("input copy.txt", TORNADO),
        ("input3.txt", &FIREBALL.repeat(2)),
        ("output3.txt", "#1 16\n#2 16\n"),
        ("deep/in/예제.in", TORNADO),
        ("deep/out/예제.out", "10\n"),
        (&format!("{}/a.in", "long".repeat(30)), TORNADO),
    ]);
    all.push(("packed.in.gz".into(), gzip(TORNADO)));
    all.push(("packed.ans.gz".into(), gzip("10\n")));
    sandbox.shark("gen tornado -n 21..61 --count 60 --out made").exits(0);
    for name in sandbox.list("made") {
        all.push((format!("made/{name}"), sandbox.read(&format!("made/{name}")).into()));
    }
    all.iter().for_each(|(name, bytes)| sandbox.write(format!("d/{name}"), bytes));
    let expected = sandbox.shark("solve d").exits(1).says("3 files skipped").stdout;
    assert_eq!(rows(&expected).len(), 68);

    sandbox.write("ordered.tgz", gzip(tar(&all)));
    // As scattered as the order in which a file system lists a folder.
    all.sort_by_key(|(name, _)| name.bytes().rev().collect::<Vec<_>>());
    sandbox.write("d.zip", zip(&all));
    sandbox.write("stored.ZIP", zip_with(&all, CompressionMethod::STORE));
    sandbox.write("d.tar", tar(&all));
    sandbox.write("d.tar.gz", gzip(tar(&all)));
    // bgzip compresses in pieces, and bsdtar pads its output with zeros.
    let pieces: Vec<u8> = tar(&all).chunks(10_000).flat_map(gzip).chain([0; 99]).collect();
    sandbox.write("pieces.tgz", pieces);
    for archive in ["d.zip", "stored.ZIP", "d.tar", "d.tar.gz", "ordered.tgz", "pieces.tgz"] {
        for threads in [1, 3] {
            let run = sandbox.shark(&format!("solve {archive} -j {threads}")).exits(1);
            let stdout = run.says("3 files skipped").stdout;
            assert_eq!(stdout.replace(&format!("{archive}/"), "d/"), expected, "{archive}");
        }
    }
}

#[test]
fn zips_from_windows_and_macos_are_read() {
    let sandbox = Sandbox::new();
    let members = files([
        (r"data\XXXX.in", TORNADO),
        (r"data\XXXX.ans", "10"),
        ("__MACOSX/data/._a.in", "\0\x05\x16\x07"),
        ("data/.DS_Store", "\0"),
    ]);
    // These four bytes are 예제 in CP949.
    sandbox.write("w.zip", patched(zip(&members), b"XXXX", b"\xbf\xb9\xc1\xa6"));
    assert_eq!(outcomes(&sandbox, "solve w.zip", 0), ["w.zip/data/예제.in 10 10 ok"]);
}

#[test]
fn a_case_can_be_named_as_its_row_names_it() {
    let sandbox = Sandbox::new();
    let members = files([("d/a.in", TORNADO), ("d/a.ans", "11"), ("b.in", FIREBALL)]);
    sandbox.write("x.zip", zip(&members));
    assert_eq!(sandbox.shark("solve x.zip/b.in").exits(0).stdout, "16\n");
    assert_eq!(outcomes(&sandbox, "solve x.zip/d", 1), ["x.zip/d/a.in 10 11 mismatch"]);
    assert_eq!(outcomes(&sandbox, "solve x.zip/", 1).len(), 2);
    sandbox.shark("solve x.zip/d/a.in").exits(1).says("x.zip/d/a.ans:1");
    sandbox.shark("trace x.zip").exits(2).says("name one, as x.zip/b.in");
    sandbox.shark("trace x.zip/b.in").exits(0).prints("16");
    sandbox.shark("solve x.zip/c.in").exits(2).says("x.zip/c.in: no such file");
}

#[test]
fn a_faulty_archive_is_a_row_with_its_cause_and_the_rest_go_on() {
    let sandbox = Sandbox::new();
    let one = files([("a.in", TORNADO)]);
    let stored = || zip_with(&one, CompressionMethod::STORE);
    // The flags and the method are at these places in the table of contents' entry.
    let with_entry_byte = |place: usize, value: u8| {
        let mut zip = stored();
        let entry = memchr::memmem::find(&zip, b"PK\x01\x02").unwrap();
        zip[entry + place] = value;
        zip
    };
    let change_a_cell = |bytes| patched(bytes, b"10 0 0", b"90 0 0");
    let faults = [
        ("changed.zip", change_a_cell(stored()), "checksum"),
        ("changed.tgz", change_a_cell(gzip_with(&tar(&one), Compression::none())), "checksum"),
        (
            "changed.in.gz",
            change_a_cell(gzip_with(TORNADO.as_bytes(), Compression::none())),
            "damaged",
        ),
        ("cut.zip", stored()[..60].into(), "cut short"),
        ("cut.tar", tar(&one)[..300].into(), "cut short"),
        ("cut.tgz", gzip(tar(&one))[..30].into(), "cut short"),
        ("cut.in.gz", gzip(TORNADO)[..20].into(), "cut short"),
        ("empty.tgz", Vec::new(), "cut short"),
        ("text.tar", TORNADO.repeat(99).into(), "where a tar header should be"),
        ("text.tgz", TORNADO.into(), "is not a tar"),
        ("secret.zip", with_entry_byte(8, 1), "encrypted"),
        ("bzip2.zip", with_entry_byte(10, 12), "other than Deflate"),
        ("nested.zip", zip(&vec![("inner.tar".into(), tar(&one))]), "nested"),
    ];
    sandbox.write("good.in", FIREBALL);
    sandbox.write("z.in", FIREBALL);
    for (name, bytes, cause) in faults {
        sandbox.write(name, bytes);
        let found = rows(&sandbox.shark(&format!("solve {name} good.in z.in")).exits(1).stdout);
        let (faulty, good): (Vec<_>, Vec<_>) =
            found.into_iter().partition(|row| row["case"].starts_with(name));
        assert_eq!(columns(&good, "answer"), ["16", "16"]);
        assert_eq!(columns(&faulty, "answer status"), [" unreadable"], "{name}");
        assert!(faulty[0]["message"].contains(cause), "{}", faulty[0]["message"]);
    }
}

#[test]
fn a_cut_tar_is_noticed_wherever_it_ends_and_its_whole_members_are_solved() {
    let sandbox = Sandbox::new();
    let whole = tar(&files([("a.in", TORNADO), ("b.in", FIREBALL)]));
    // After a.in, inside the header of b.in, and inside its last number.
    for length in [1_024, 1_100, 1_536 + FIREBALL.len() - 1] {
        sandbox.write("x.tar", &whole[..length]);
        sandbox.write("x.tgz", gzip(&whole[..length]));
        for name in ["x.tar", "x.tgz"] {
            let run = sandbox.shark(&format!("solve {name} --format plain")).exits(1);
            assert_eq!(run.says(&format!("{name}: the archive is cut short")).stdout, "10\n");
        }
    }
}

#[test]
fn links_are_followed_inside_an_archive_and_never_out_of_it() {
    let sandbox = Sandbox::new();
    sandbox.write("outside.in", TORNADO);
    let mut tar = tar_builder(&files([("d/a.in", FIREBALL), ("d/a.in", TORNADO)]));
    let links = [
        (tar::EntryType::Link, "hard.in", "d/a.in"),
        (tar::EntryType::Symlink, "e/soft.in", "../hard.in"),
        (tar::EntryType::Symlink, "out.in", "../outside.in"),
        (tar::EntryType::Symlink, "self.in", "self.in"),
    ];
    for (entry_type, name, target) in links {
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(entry_type);
        header.set_size(0);
        tar.append_link(&mut header, name, target).unwrap();
    }
    sandbox.write("x.tar", tar.into_inner().unwrap());
    let run = sandbox.shark("solve x.tar").exits(1).says("../outside.in leads to no file");
    let expected = [
        "x.tar/d/a.in 10",
        "x.tar/e/soft.in 10",
        "x.tar/hard.in 10",
        "x.tar/out.in ",
        "x.tar/self.in ",
    ];
    assert_eq!(columns(&rows(&run.stdout), "case answer"), expected);
    // The first d/a.in, which the second replaces.
    run.says("1 file skipped");
}

#[test]
fn a_hard_link_keeps_what_its_target_held_then() {
    let sandbox = Sandbox::new();
    let mut tar = tar_builder(&files([("a.in", FIREBALL)]));
    let mut header = tar::Header::new_gnu();
    header.set_entry_type(tar::EntryType::Link);
    header.set_size(0);
    tar.append_link(&mut header, "b.in", "a.in").unwrap();
    let appended = [tar.into_inner().unwrap(), self::tar(&files([("a.in", TORNADO)]))];
    sandbox.write("x.tar", appended.concat());
    assert_eq!(outcomes(&sandbox, "solve x.tar", 0), ["x.tar/a.in 10  ok", "x.tar/b.in 16  ok"]);
}

#[test]
fn a_tar_is_expanded_whatever_its_name_and_zeros_may_follow_gzip_data() {
    let sandbox = Sandbox::new();
    sandbox.write("x.tar", gzip(tar(&files([("a.in", TORNADO)]))));
    sandbox.write("y.in.gz", [gzip(FIREBALL), vec![0; 512]].concat());
    assert_eq!(sandbox.shark("solve x.tar y.in.gz --format plain").exits(0).stdout, "10\n16\n");
}

#[test]
fn a_zip_whose_table_of_contents_leaves_members_out_says_so() {
    let sandbox = Sandbox::new();
    // As a count of 65,537 looks when it is stored modulo 65,536.
    let mut miscounted = zip(&files([("a.in", TORNADO), ("b.in", TORNADO)]));
    let end = miscounted.len() - 22;
    miscounted[end + 8..end + 12].copy_from_slice(&[1, 0, 1, 0]);
    sandbox.write("count.zip", miscounted);
    let found = outcomes(&sandbox, "solve count.zip", 1);
    assert_eq!(found, ["count.zip   unreadable", "count.zip/a.in 10  ok"]);

    let inner = zip(&files([("a.in", TORNADO)]));
    let outer = zip_with(&vec![("inner.zip".into(), inner.clone())], CompressionMethod::STORE);
    let inner_start = memchr::memmem::find(&outer, &inner).unwrap();
    sandbox.write("cut.zip", &outer[..inner_start + inner.len()]);
    assert_eq!(outcomes(&sandbox, "solve cut.zip", 1), ["cut.zip   unreadable"]);
}

#[test]
fn a_tar_gz_too_large_for_memory_is_read_with_or_without_a_temporary_folder() {
    let sandbox = Sandbox::new();
    let padding = vec![b' '; 12 << 20];
    let member = |(name, text): (&str, &str)| (name.into(), [text.as_bytes(), &padding].concat());
    let members = [("d.in", TORNADO), ("c.in", TORNADO), ("b.in", FIREBALL), ("a.in", TORNADO)];
    sandbox.write("x.tgz", gzip(tar(&members.map(member).into())));
    for folder in [".", "absent"] {
        let mut command = sandbox.command("solve x.tgz --format plain");
        let run = command.env("TMPDIR", folder).env("TMP", folder).output().unwrap();
        assert_eq!(crate::sandbox::Finished::from(run).exits(0).stdout, "10\n16\n10\n10\n");
        assert_eq!(sandbox.list("."), ["x.tgz"]);
    }
}

#[test]
fn the_zip_crate_is_held_to_one_version_while_its_unstable_module_is_used() {
    assert!(include_str!("../../Cargo.toml").contains("\nzip = { version = \"="));
}

#[test]
fn an_archive_in_a_folder_is_named_and_read_only_if_included() {
    let sandbox = Sandbox::new();
    sandbox.write("d/x.zip", zip(&files([("a.in", TORNADO), ("notes.md", "")])));
    sandbox.shark("solve d").exits(2).says("--include '*.zip'");
    sandbox.write("d/b.in", FIREBALL);
    sandbox.shark("solve d").exits(0).says("1 file skipped: d/x.zip");
    assert_eq!(outcomes(&sandbox, "solve d --include *.zip", 0), ["d/x.zip/a.in 10  ok"]);
}

#[test]
fn answers_are_written_beside_a_gzip_file_and_never_into_an_archive() {
    let sandbox = Sandbox::new();
    let archive = zip(&files([("a.in", TORNADO), ("b.in", TORNADO)]));
    sandbox.write("x.zip", &archive);
    sandbox.write("c.in.gz", gzip(FIREBALL));
    sandbox
        .shark("solve x.zip c.in.gz --write-answers")
        .exits(0)
        .says("no answer file for x.zip/a.in and 1 other input: an archive is never changed");
    assert_eq!(sandbox.list("."), ["c.ans", "c.in.gz", "x.zip"]);
    assert_eq!(sandbox.read("c.ans"), "16\n");
    assert_eq!(std::fs::read(sandbox.path("x.zip")).unwrap(), archive);
}

#[cfg(target_os = "linux")]
#[test]
fn gigabytes_of_one_number_are_refused_in_little_memory() {
    let sandbox = Sandbox::new();
    // Gzip files may be joined, so 4 GiB take no longer to make than 1 MiB.
    let bomb = gzip("1".repeat(1 << 20)).repeat(4 << 10);
    sandbox.write("bomb.in.gz", &bomb);
    sandbox.write("x.zip", zip(&vec![("bomb.in.gz".into(), bomb)]));
    for name in ["bomb.in.gz", "x.zip"] {
        let script = format!("ulimit -d 131072; shark solve {name} -j 1 --format csv");
        sandbox.shell(&script).exits(1).says("bomb.in.gz").prints("invalid");
    }
}
