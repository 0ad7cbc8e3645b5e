//! What Linux's `/proc` says of this process's descendants. On other systems it finds none.

use std::fs;
use std::time::Duration;

pub const IS_AVAILABLE: bool = cfg!(target_os = "linux");

/// A process or a thread, at the moment that it was read.
pub struct Process {
    id: i32,
    parent: i32,
    state: State,
    threads: u64,
    /// Its processor time, including that of the children that it has waited for.
    pub cpu: Duration,
    resident_bytes: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// On a core, or waiting for one.
    Runnable,
    Ended,
    Asleep,
}

impl Process {
    fn read(id: i32) -> Option<Self> {
        Self::parse(id, &fs::read(format!("/proc/{id}/stat")).ok()?)
    }

    fn parse(id: i32, stat: &[u8]) -> Option<Self> {
        // The second field is the name, in brackets, which may hold anything.
        let after_name = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
        let fields: Vec<&str> = after_name.split_whitespace().collect();
        // The fields are numbered as in the manual page proc_pid_stat(5).
        let field = |number: usize| fields.get(number - 3).copied();
        let count = |number: usize| field(number)?.parse::<u64>().ok();
        let ticks = count(14)? + count(15)? + count(16)? + count(17)?;
        Some(Self {
            id,
            parent: field(4)?.parse().ok()?,
            state: match field(3)? {
                "R" => State::Runnable,
                "Z" | "X" => State::Ended,
                _ => State::Asleep,
            },
            threads: count(20)?,
            cpu: Duration::from_millis(ticks * 1_000 / rustix::param::clock_ticks_per_second()),
            resident_bytes: count(24)? * rustix::param::page_size() as u64,
        })
    }

    /// The state in a process's `stat` is that of its first thread, so the others are read too.
    fn has_a_runnable_thread(&self) -> bool {
        let is_runnable = |thread: i32| {
            let stat = fs::read(format!("/proc/{}/task/{thread}/stat", self.id));
            let thread = stat.ok().and_then(|stat| Self::parse(thread, &stat));
            thread.is_some_and(|thread| thread.state == State::Runnable)
        };
        self.state == State::Runnable || (self.threads > 1 && threads_of(self.id).any(is_runnable))
    }

    /// Its resident memory now, with each page divided among the processes that share it.
    fn proportional_bytes(&self) -> u64 {
        let from_rollup = || {
            let rollup = fs::read_to_string(format!("/proc/{}/smaps_rollup", self.id)).ok()?;
            let value = rollup.lines().find_map(|line| line.strip_prefix("Pss:"))?;
            Some(value.split_whitespace().next()?.parse::<u64>().ok()? << 10)
        };
        // A process can hide its map. It is then charged for all of its pages.
        from_rollup().or_else(|| Some(Self::read(self.id)?.resident_bytes)).unwrap_or(0)
    }
}

pub fn descendants() -> Vec<Process> {
    descendant_ids().into_iter().filter_map(Process::read).collect()
}

/// Whether the program is working or waiting for a core, as opposed to sleeping.
pub fn is_any_busy(processes: &[Process]) -> bool {
    // A program that has just exited was running until then, so it does not count as asleep.
    let has_ended = |process: &Process| process.state == State::Ended && process.threads <= 1;
    let have_all_ended = !processes.is_empty() && processes.iter().all(has_ended);
    have_all_ended || processes.iter().any(Process::has_a_runnable_thread)
}

/// The larger of `peak_bytes` and what the processes hold now, with shared pages counted once.
pub fn raise_peak(peak_bytes: u64, processes: &[Process]) -> u64 {
    // This sum counts a shared page once for each process, so it is an upper bound. The exact
    // figure is slow to read, and is needed only if the bound is above the peak.
    let at_most: u64 = processes.iter().map(|process| process.resident_bytes).sum();
    if at_most <= peak_bytes || processes.len() == 1 {
        return at_most.max(peak_bytes);
    }
    let first: Vec<u64> = processes.iter().map(Process::proportional_bytes).collect();
    if first.iter().sum::<u64>() <= peak_bytes {
        return peak_bytes;
    }
    // If a process exits after it was read, its share of the pages passes to the processes that are
    // read later, and counts twice. In a second reading it has no memory, so the smaller of each
    // process's two readings is safe.
    let second = processes.iter().map(Process::proportional_bytes);
    second.zip(first).map(|(second, first)| second.min(first)).sum::<u64>().max(peak_bytes)
}

pub fn descendant_ids() -> Vec<i32> {
    if !IS_AVAILABLE {
        return Vec::new();
    }
    let own = std::process::id().cast_signed();
    // Not every kernel lists a thread's children; then every process is asked for its parent.
    let lists_children = fs::exists(format!("/proc/{own}/task/{own}/children")).unwrap_or(false);
    let everyone: Option<Vec<Process>> =
        (!lists_children).then(|| numbered_entries("/proc").filter_map(Process::read).collect());

    let mut tree = vec![own];
    let mut visited = 0;
    while let Some(&parent) = tree.get(visited) {
        visited += 1;
        match &everyone {
            Some(everyone) => {
                let children = everyone.iter().filter(|process| process.parent == parent);
                tree.extend(children.map(|child| child.id));
            }
            None => tree.extend(listed_children(parent)),
        }
    }
    tree.split_off(1)
}

fn listed_children(parent: i32) -> Vec<i32> {
    let mut children = Vec::new();
    for thread in threads_of(parent) {
        let list = fs::read_to_string(format!("/proc/{parent}/task/{thread}/children"));
        let list = list.unwrap_or_default();
        children.extend(list.split_whitespace().filter_map(|child| child.parse::<i32>().ok()));
    }
    children
}

fn threads_of(process: i32) -> impl Iterator<Item = i32> {
    numbered_entries(&format!("/proc/{process}/task"))
}

fn numbered_entries(folder: &str) -> impl Iterator<Item = i32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}
