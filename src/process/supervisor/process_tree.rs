//! The program and every process that descends from it.

use std::fs;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

use crate::process::Limits;

pub fn start(mut command: Command, limits: Limits) -> io::Result<Child> {
    // Judges let a recursion use all of the memory. Where that is refused, the usual stack stays.
    let maximum = process::getrlimit(Resource::Stack).maximum;
    let stack = limits.memory_bytes.min(maximum.unwrap_or(u64::MAX)).max(8 << 20);
    let _ = process::setrlimit(Resource::Stack, Rlimit { current: Some(stack), maximum });
    let _ = process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
    #[cfg(target_os = "linux")]
    process::set_child_subreaper(Some(process::getpid()))?;

    // With a hook the child is forked, and starts from the few pages that this process has
    // written. Spawned directly, its peak memory would start at this process's own.
    let in_child = || {
        #[cfg(target_os = "linux")]
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
        Ok(())
    };
    // SAFETY: the hook makes one system call, and neither allocates nor takes a lock.
    unsafe { command.pre_exec(in_child) };
    command.process_group(0).spawn()
}

/// Ends and reaps them all. On Linux that includes those that left the process group.
pub fn end_all(child: &mut Child) {
    // Each call fails only if what it is aimed at is gone already.
    let _ = process::kill_process_group(Pid::from_child(child), Signal::KILL);
    let _ = child.kill();
    let _ = child.wait();
    // An error from `wait` means that there is no child left, of our own or adopted.
    while process::wait(WaitOptions::NOHANG).is_ok() {
        let killed = descendants()
            .into_iter()
            .filter(|&pid| process::kill_process(pid, Signal::KILL).is_ok())
            .count();
        if killed == 0 {
            return;
        }
        let _ = process::wait(WaitOptions::empty());
    }
}

/// Their resident memory now. Without Linux's `/proc` it is 0, and only [`usage`] tells.
pub fn resident_bytes() -> u64 {
    let pages = |pid: Pid| {
        fs::read_to_string(format!("/proc/{}/statm", pid.as_raw_nonzero()))
            .ok()?
            .split(' ')
            .nth(1)?
            .parse::<u64>()
            .ok()
    };
    descendants().into_iter().filter_map(pages).sum::<u64>() * rustix::param::page_size() as u64
}

/// The processor time of all that have been reaped, and the largest peak memory among them.
pub fn usage() -> (Duration, u64) {
    // SAFETY: all zeros is a valid `rusage`, and the call only writes to it.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, 1_000 * time.tv_usec as u32);
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1 << 10 };
    (time(usage.ru_utime) + time(usage.ru_stime), usage.ru_maxrss as u64 * unit)
}

fn descendants() -> Vec<Pid> {
    let own = process::getpid().as_raw_nonzero().get();
    let parent_of = |pid: i32| {
        let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
        // The name, in brackets, may hold anything. The state and the parent follow it.
        let after_name = std::str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
        after_name.split_whitespace().nth(1)?.parse::<i32>().ok()
    };
    // Not every kernel lists a process's children; then each process is asked for its parent.
    let lists_children = fs::exists(format!("/proc/{own}/task/{own}/children")).unwrap_or(false);
    let parents: Vec<(i32, Option<i32>)> = if lists_children {
        Vec::new()
    } else {
        numbered_entries("/proc").map(|pid| (pid, parent_of(pid))).collect()
    };

    let mut family = vec![own];
    let mut visited = 0;
    while let Some(&pid) = family.get(visited) {
        visited += 1;
        family.extend(
            parents.iter().filter(|(_, parent)| *parent == Some(pid)).map(|&(child, _)| child),
        );
        if lists_children {
            for thread in numbered_entries(&format!("/proc/{pid}/task")) {
                let children = fs::read_to_string(format!("/proc/{pid}/task/{thread}/children"))
                    .unwrap_or_default();
                family.extend(
                    children.split_whitespace().filter_map(|child| child.parse::<i32>().ok()),
                );
            }
        }
    }
    family.into_iter().skip(1).filter_map(Pid::from_raw).collect()
}

fn numbered_entries(folder: &str) -> impl Iterator<Item = i32> + use<> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}
