//! Starts the program, and reaps or ends it with every process that descends from it.

use std::ffi::OsString;
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::process::{self, Pid, Resource, Rlimit, Signal};

use super::pipes::Pipes;
use super::procfs;
use crate::process::limits::{Ending, STACKS_IN_ADDRESS_SPACE, address_space_limit};

const USUAL_STACK_BYTES: u64 = 8 << 20;
/// The unit of `ru_maxrss`.
const PEAK_UNIT_BYTES: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1 << 10 };

/// Starts one command, any number of times.
pub struct Spawner {
    command: Command,
    /// The memory limit that the stack has been sized for.
    stack_sized_for: Option<u64>,
}

impl Spawner {
    /// Also makes this process the one that adopts the program's orphans.
    pub fn new(program: OsString, arguments: impl Iterator<Item = OsString>) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        process::set_child_subreaper(Some(process::getpid()))?;
        process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;

        let mut command = Command::new(program);
        command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
        // A `pre_exec` hook makes `std` use `fork`, so the child's peak memory starts from the few
        // pages that this process has written. With `posix_spawn` it would start at this process's
        // own peak.
        let in_child = || {
            #[cfg(target_os = "linux")]
            process::set_parent_process_death_signal(Some(Signal::KILL))?;
            Ok(())
        };
        // SAFETY: the hook makes one system call, and neither allocates nor takes a lock.
        unsafe { command.pre_exec(in_child) };
        Ok(Self { command, stack_sized_for: None })
    }

    /// Lets a recursion use all of the program's memory, as judges do. The program inherits it.
    pub fn allow_stack(&mut self, memory_bytes: u64) {
        if self.stack_sized_for.replace(memory_bytes) == Some(memory_bytes) {
            return;
        }
        let maximum = process::getrlimit(Resource::Stack).maximum;
        let current = stack_limit(memory_bytes, maximum);
        // Where that is refused, the usual stack stays.
        let _ = process::setrlimit(Resource::Stack, Rlimit { current, maximum });
    }

    pub fn spawn(&mut self) -> io::Result<(ProcessTree, Pipes)> {
        let mut child = self.command.spawn()?;
        let tree = ProcessTree {
            root: Pid::from_child(&child),
            root_ending: None,
            cpu: Duration::ZERO,
            peak_bytes: 0,
        };
        Ok((tree, Pipes::of(&mut child)))
    }
}

/// The stack limit for a program that may use `memory_bytes`, under the system's hard limit
/// `maximum`. `None` means unlimited.
///
/// The main thread's stack takes address space only as it grows. But glibc reserves the whole limit
/// for every other thread, unless there is no limit: then it reserves 2 MiB.
fn stack_limit(memory_bytes: u64, maximum: Option<u64>) -> Option<u64> {
    let room = match address_space_limit() {
        Some(_) if maximum.is_none() => return None,
        Some(bytes) => bytes / STACKS_IN_ADDRESS_SPACE,
        None => u64::MAX,
    };
    // Linux refuses to reserve more than the machine's memory at once.
    #[cfg(target_os = "linux")]
    let room = {
        let machine = rustix::system::sysinfo();
        room.min((machine.totalram as usize).saturating_mul(machine.mem_unit as usize) as u64 / 2)
    };
    Some(memory_bytes.min(room).max(USUAL_STACK_BYTES).min(maximum.unwrap_or(u64::MAX)))
}

/// One run's processes. A supervisor has no other children, so any child that it reaps is of these.
pub struct ProcessTree {
    root: Pid,
    root_ending: Option<Ending>,
    cpu: Duration,
    peak_bytes: u64,
}

enum Waited {
    ReapedOne,
    NoneHasEnded,
    NoChildLeft,
}

impl ProcessTree {
    /// Reaps the children that have ended, and returns the program's ending once it is among them.
    pub fn reap(&mut self) -> Option<Ending> {
        while self.root_ending.is_none() && matches!(self.wait(libc::WNOHANG), Waited::ReapedOne) {}
        self.root_ending
    }

    /// Kills and reaps all of the processes. On Linux that includes those that left the process
    /// group.
    pub fn end_all(&mut self) {
        // A kill fails if its target is gone already, or belongs to another user.
        let _ = process::kill_process_group(self.root, Signal::KILL);
        if self.root_ending.is_none() && process::kill_process(self.root, Signal::KILL).is_ok() {
            while self.root_ending.is_none() && !matches!(self.wait(0), Waited::NoChildLeft) {}
        }
        loop {
            match self.wait(libc::WNOHANG) {
                Waited::ReapedOne => {}
                Waited::NoChildLeft => return,
                Waited::NoneHasEnded => {
                    let pids = procfs::descendant_ids().into_iter().filter_map(Pid::from_raw);
                    let killed =
                        pids.filter(|&pid| process::kill_process(pid, Signal::KILL).is_ok());
                    if killed.count() == 0 {
                        return;
                    }
                    self.wait(0);
                }
            }
        }
    }

    /// The processor time of the processes that have been reaped.
    pub fn reaped_cpu(&self) -> Duration {
        self.cpu
    }

    /// The largest peak memory of any one process that has been reaped.
    pub fn reaped_peak_bytes(&self) -> u64 {
        self.peak_bytes
    }

    /// Waits for any child. Unlike `getrusage`, this gives the usage of that child alone (with the
    /// children that it waited for), so one run's peak never carries over to the next.
    fn wait(&mut self, options: libc::c_int) -> Waited {
        let mut status = 0;
        // SAFETY: an `rusage` holds only integers, so all zeros is a valid one.
        let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
        // SAFETY: both pointers are to live local variables of the right types.
        let pid = unsafe { libc::wait4(-1, &mut status, options, &mut usage) };
        match pid {
            0 => return Waited::NoneHasEnded,
            -1 if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted => {
                return Waited::NoneHasEnded;
            }
            -1 => return Waited::NoChildLeft,
            _ => {}
        }
        self.cpu += duration(usage.ru_utime) + duration(usage.ru_stime);
        self.peak_bytes = self.peak_bytes.max(usage.ru_maxrss as u64 * PEAK_UNIT_BYTES);
        if Pid::from_raw(pid) == Some(self.root) {
            let status = ExitStatus::from_raw(status);
            let signalled = status.signal().map(Ending::Signalled);
            self.root_ending = status.code().map(Ending::Exited).or(signalled);
        }
        Waited::ReapedOne
    }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}
