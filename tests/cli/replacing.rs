//! `gen --force` leaves the old dataset or the new one, whatever happens to it.

use std::process::{Child, Stdio};

use crate::sandbox::{Sandbox, wait_until};
use crate::snapshot::{Snapshot, snapshot};

const OLD: &str = "gen tornado -n 5 --count 150 --layout oj";
const NEW: &str = "gen tornado -n 7 --count 200 --layout oj";
const ENDLESS: &str = "gen tornado -n 99 --count 999M --kernel reference -j 1 --layout oj";

/// The folder `d` holds a dataset of both puzzles and a file of the user's.
fn set_up(sandbox: &Sandbox) -> Snapshot {
    sandbox.write("d/notes.md", "mine");
    sandbox.shark("gen fireball -n 4 --count 3 -o d --force").exits(0);
    sandbox.shark(&format!("{OLD} -o d --force")).exits(0);
    snapshot(sandbox, "d")
}

fn start(sandbox: &Sandbox, line: &str) -> Child {
    sandbox.command(line).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Returns once the writer of this name has staged a case.
fn start_endless(sandbox: &Sandbox, flags: &str, writer: &str) -> Child {
    let child = start(sandbox, &format!("{ENDLESS} -o d --force {flags}"));
    wait_until(|| !sandbox.list(&format!("d/.shark-gen.tmp/{writer}/new/test")).is_empty());
    child
}

fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_second_gen_is_refused_and_a_killed_one_leaves_the_old_dataset_and_no_lock() {
    let sandbox = Sandbox::new();
    let old = set_up(&sandbox);
    let first = start_endless(&sandbox, "", "whole");
    let others =
        ["", "--shard 1/2"].map(|flags| sandbox.shark(&format!("{NEW} -o d --force {flags}")));
    kill(first);
    for other in others {
        other.exits(2).says("another shark command is writing to d");
    }
    sandbox.shark("verify d").exits(0);
    sandbox.shark(&format!("{NEW} -o d")).exits(2).says("not empty");
    assert_eq!(snapshot(&sandbox, "d"), old);
}

#[cfg(unix)]
#[test]
fn a_running_shard_lets_in_only_the_other_shards_of_its_dataset() {
    let sandbox = Sandbox::new();
    let slow = "gen tornado -n 99 --count 400 --layout oj --kernel reference -j 1 -o d --shard 1/2";
    let first = start(&sandbox, slow);
    while !sandbox.path("d/.shark-gen.tmp/1-of-2/new/test/tornado-000001.in").exists() {
        std::thread::yield_now();
    }
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&first),
        rustix::process::Signal::STOP,
    )
    .unwrap();
    let other = |flags: &str| {
        sandbox.shark(&format!("gen tornado -n 99 --count 400 --layout oj -o d {flags}"))
    };
    let [whole, same, stranger, sibling] =
        ["", "--shard 1/2", "--shard 2/2 --seed 1", "--shard 2/2"].map(other);
    kill(first);
    whole.exits(2).says("another shark command is writing to d");
    same.exits(2).says("another shark command is writing to d");
    stranger.exits(2).says("only the other shards of one dataset");
    sibling.exits(0);
    other("--shard 1/2").exits(0);
    assert_eq!(sandbox.list("d"), ["manifest-1-of-2.csv", "manifest-2-of-2.csv", "test"]);
    sandbox.shark("verify d").exits(0);
}

#[test]
fn a_shard_of_another_dataset_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.shark("gen tornado -n 3 --count 6 --shard 1/2 -o d").exits(0);
    for other in ["--count 12", "--count 4", "--count 6 --seed 1", "--count 6 --layout oj"] {
        let run = sandbox.shark(&format!("gen tornado -n 3 {other} --shard 2/2 -o d"));
        run.exits(2).says("not another shard of this dataset");
    }
    sandbox.shark("gen tornado -n 3 --count 6 --shard 2/2 -o d").exits(0);
}

#[test]
fn of_two_gens_that_start_together_one_dataset_is_left() {
    let sandbox = Sandbox::new();
    for _ in 0..4 {
        let both = [OLD, NEW].map(|job| start(&sandbox, &format!("{job} -o d --force")));
        let codes = both.map(|child| child.wait_with_output().unwrap().status.code());
        assert!(matches!(codes, [Some(0), Some(0 | 2)] | [Some(2), Some(0)]), "{codes:?}");
        sandbox.shark("verify d").exits(0);
    }
}

#[test]
fn shards_that_start_together_replace_a_whole_dataset() {
    let sandbox = Sandbox::new();
    set_up(&sandbox);
    let shards =
        [1, 2, 3].map(|part| start(&sandbox, &format!("{NEW} -o d --force --shard {part}/3")));
    for shard in shards {
        crate::sandbox::Finished::from(shard.wait_with_output().unwrap()).exits(0);
    }
    sandbox.shark("verify d").exits(0).says("203 cases against 4 manifests");
}

#[test]
fn litter_of_the_first_release_is_cleared_at_any_depth() {
    let sandbox = Sandbox::new();
    let job = "gen tornado -n 3 --count 2 --layout icpc -o d --force";
    sandbox.shark(job).exits(0);
    let clean = snapshot(&sandbox, "d");
    for folder in ["d", "d/data/secret", "d/submissions/accepted"] {
        sandbox.write(format!("{folder}/.shark-Ab12cd.tmp"), "3\n0 0");
    }
    sandbox.shark(job).exits(0);
    assert_eq!(snapshot(&sandbox, "d"), clean);
}

#[cfg(target_os = "linux")]
mod under_signals_and_limits {
    use rustix::process::Signal;

    use super::*;
    use crate::sandbox::signal;

    /// A file whose appearance marks each stage of [`NEW`], from its start to its tidying up.
    const MOMENTS: [&str; 8] = [
        "",
        "whole/new",
        "whole/new/test/tornado-000001.in",
        "whole/new/test/tornado-000200.out",
        "whole/journal",
        "whole/old/0",
        "whole/old/150",
        "whole/old/300",
    ];

    /// Stops [`NEW`] at each moment, or soon after it, and lets `settle` look at the folder.
    fn stop_at_many_moments(stop: Signal, settle: impl Fn(&Sandbox)) {
        let sandbox = Sandbox::new();
        let old = set_up(&sandbox);
        sandbox.shark(&format!("{NEW} -o d --force")).exits(0);
        let new = snapshot(&sandbox, "d");
        for moment in MOMENTS {
            sandbox.shark(&format!("{OLD} -o d --force")).exits(0);
            let mut child = start(&sandbox, &format!("{NEW} -o d --force"));
            let mark = sandbox.path("d/.shark-gen.tmp").join(moment);
            // Polling without a pause, as a stage lasts only a millisecond or so.
            while !mark.exists() && child.try_wait().unwrap().is_none() {
                std::thread::yield_now();
            }
            if child.try_wait().unwrap().is_none() {
                signal(child, stop);
            }
            settle(&sandbox);
            let found = snapshot(&sandbox, "d");
            assert!(found == old || found == new, "at {moment}: {:?}", found.keys());
            sandbox.shark("verify d").exits(0);
        }
    }

    #[test]
    fn an_interrupt_at_any_moment_leaves_one_dataset_whole() {
        stop_at_many_moments(Signal::INT, |_| ());
    }

    #[test]
    fn after_a_kill_at_any_moment_the_next_gen_restores_one_dataset() {
        stop_at_many_moments(Signal::KILL, |sandbox| {
            sandbox.shark("gen fireball -o d").exits(2).says("not empty");
        });
    }

    #[test]
    fn an_interrupt_leaves_an_empty_folder_empty() {
        for stop in [Signal::INT, Signal::TERM] {
            let sandbox = Sandbox::new();
            signal(start_endless(&sandbox, "", "whole"), stop).exits(130).says("d is as it was");
            assert_eq!(sandbox.list("d"), [""; 0]);
        }
    }

    #[test]
    fn a_file_size_limit_at_any_file_leaves_the_old_dataset() {
        let sandbox = Sandbox::new();
        let old = set_up(&sandbox);
        let limited = [
            (0, NEW, "d/test/tornado-000"),
            (8, "gen tornado -n 5,5,99", "d/tornado-0000"),
            (8, NEW, "d/manifest.csv"),
            // Few new rows, but many old files to list in the journal.
            (8, "gen tornado -n 5 --count 1", "d/.shark-gen.tmp/whole/journal"),
        ];
        for (kib, job, file) in limited {
            let run = sandbox.shell(&format!("ulimit -f {kib}; shark {job} -o d --force")).exits(2);
            assert_eq!(run.says(&format!("cannot write {file}")).stderr.lines().count(), 1);
            assert_eq!(snapshot(&sandbox, "d"), old);
            sandbox.shark("verify d").exits(0);
        }
    }

    #[test]
    fn a_zip_that_cannot_be_finished_leaves_the_old_one() {
        let sandbox = Sandbox::new();
        sandbox.shark("gen tornado -n 3 --count 1 --zip d.zip").exits(0);
        let run =
            sandbox.shell("ulimit -f 8; shark gen tornado -n 99 --zip d.zip --force").exits(2);
        assert_eq!(run.says("cannot write d.zip").stderr.lines().count(), 1);
        assert_eq!(sandbox.list("."), ["d.zip"]);
        sandbox.shark("verify d.zip").exits(0).says("1 case ");
    }
}
