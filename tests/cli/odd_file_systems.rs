//! File systems whose locks, reads or closes are not those of a local disk.

use std::process::{Command, Stdio};

use crate::sandbox::{Finished, Sandbox, TORNADO};
use crate::snapshot::snapshot;

struct OddDisk(Sandbox);

impl OddDisk {
    fn new() -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("odd.c", include_str!("odd_file_systems.c"));
        sandbox.shell("cc -shared -fPIC -o odd.so odd.c -ldl").exits(0);
        Self(sandbox)
    }

    fn command(&self, oddity: &str, line: &str) -> Command {
        let mut command = self.0.command(line);
        command.env("LD_PRELOAD", self.0.path("odd.so")).env("ODDITY", oddity);
        command
    }

    fn shark(&self, oddity: &str, line: &str) -> Finished {
        self.command(oddity, line).output().unwrap().into()
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn a_failing_close_is_a_write_error_and_replaces_nothing() {
    let disk = OddDisk::new();
    for job in [
        "gen tornado -n 5 --count 5 --force -o d",
        "run --count 5 -o d",
        "gen tornado -n 5 --force --zip d/a.zip",
    ] {
        disk.0.shark(job).exits(0);
        disk.0.shell("rm -rf was; cp -r d was").exits(0);
        disk.shark("close-fails", &format!("{job} --seed 1")).exits(2).says("quota");
        disk.0.shell("diff -r d was").exits(0);
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn four_shards_at_once_all_finish_and_a_second_writer_is_refused_whatever_locks_do() {
    let disk = OddDisk::new();
    disk.0.shark("gen tornado -n 9 --count 2000 --seed 1 -o whole").exits(0);
    for oddity in ["locks-always-succeed", "no-locks"] {
        disk.0.shark("gen tornado -n 9 --count 500 -o d --force").exits(0);
        let start = |line: &str| disk.command(oddity, line).stderr(Stdio::piped()).spawn().unwrap();
        let shards = [1, 2, 3, 4].map(|part| {
            start(&format!("gen tornado -n 9 --count 2000 --seed 1 -o d --force --shard {part}/4"))
        });
        for shard in shards {
            Finished::from(shard.wait_with_output().unwrap()).exits(0);
        }
        let cases = |folder| crate::snapshot::without_manifests(snapshot(&disk.0, folder));
        assert_eq!(cases("d"), cases("whole"));

        let mut endless =
            start("gen tornado -n 99 --count 999M --kernel reference -j 1 -o d --force");
        crate::sandbox::wait_until(|| disk.0.path("d/.shark-gen.tmp/whole/new").exists());
        let second = disk.shark(oddity, "gen tornado -o d --force");
        endless.kill().and_then(|()| endless.wait()).unwrap();
        second.exits(2).says("another shark command");
        disk.0.shark("verify d").exits(0).says("2,000 cases");
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn a_short_read_is_not_the_end_of_a_file() {
    let disk = OddDisk::new();
    disk.0.write("d/a.in", TORNADO.repeat(3));
    disk.0.write("d/a.ans", "10\n10\n10\n");
    disk.shark("short-reads", "solve d").exits(0).says("3 as expected");
}
