//! The name of a temporary file identifies the process that made it. That is its *mark*, from which
//! other commands tell whether the process has died.
//!
//! File locks cannot tell that: on a cluster they are often local to each machine, or missing.

use std::ffi::OsStr;
use std::fs::{self, DirEntry};
use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

const PREFIX: &str = ".shark-";
const SUFFIX: &str = ".tmp";
/// Another machine's file that has not changed for this long is taken for abandoned.
const LONGEST_IDLE: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// Identifies the host and its PID namespace. A process id can be looked up only where both match.
static MACHINE: LazyLock<String> = LazyLock::new(|| {
    let mut checksum = flate2::Crc::new();
    #[cfg(unix)]
    checksum.update(rustix::system::uname().nodename().to_bytes());
    #[cfg(windows)]
    checksum.update(std::env::var_os("COMPUTERNAME").unwrap_or_default().as_encoded_bytes());
    // Containers may share a host name while each has its own process ids.
    let ids = fs::read_link("/proc/self/ns/pid").unwrap_or_default();
    checksum.update(ids.as_os_str().as_encoded_bytes());
    format!("{:08x}", checksum.sum())
});

/// `.shark-MACHINE-PROCESS-START-PURPOSE.tmp`. The start time tells apart two processes that had
/// the same id.
pub fn temporary_name(purpose: &str) -> String {
    static START: LazyLock<u64> = LazyLock::new(|| start_of(std::process::id()).unwrap_or(0));
    format!("{PREFIX}{}-{}-{}-{purpose}{SUFFIX}", *MACHINE, std::process::id(), *START)
}

pub fn is_temporary_name(name: &OsStr) -> bool {
    name.to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX))
}

/// What the name of a temporary file says.
pub struct Mark<'a> {
    machine: &'a str,
    process: u32,
    start: u64,
    pub purpose: &'a str,
}

impl<'a> Mark<'a> {
    pub fn of(name: &'a OsStr) -> Option<Self> {
        let mut parts = name.to_str()?.strip_prefix(PREFIX)?.strip_suffix(SUFFIX)?.splitn(4, '-');
        let machine = parts.next()?;
        let (process, start) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        Some(Self { machine, process, start, purpose: parts.next()? })
    }

    /// `None` if its process is on another machine.
    pub fn is_alive(&self) -> Option<bool> {
        let is_it = |start| start == self.start || start == 0;
        (self.machine == *MACHINE).then(|| start_of(self.process).is_some_and(is_it))
    }
}

/// When a living process started, in the system's ticks, or 0 if the system does not say.
#[cfg(unix)]
fn start_of(process: u32) -> Option<u64> {
    use rustix::process::{Pid, test_kill_process};
    if test_kill_process(Pid::from_raw(process.try_into().ok()?)?) == Err(rustix::io::Errno::SRCH) {
        return None;
    }
    let Ok(status) = fs::read_to_string(format!("/proc/{process}/stat")) else { return Some(0) };
    // After the program's name come its state, where `Z` is dead, and 19 fields later its start.
    let mut fields = status.rsplit_once(") ")?.1.split(' ');
    fields.next().filter(|&state| state != "Z")?;
    Some(fields.nth(18).and_then(|start| start.parse().ok()).unwrap_or(0))
}

#[cfg(windows)]
fn start_of(process: u32) -> Option<u64> {
    use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};

    use windows_sys::Win32::Foundation::{FILETIME, STILL_ACTIVE};
    use windows_sys::Win32::System::Threading::{
        GetExitCodeProcess, GetProcessTimes, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION,
    };
    // SAFETY: the call takes no pointers, and what it returns is null or a handle of our own.
    let handle = unsafe {
        HandleOrNull::from_raw_handle(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, process))
    };
    let Ok(handle) = OwnedHandle::try_from(handle) else {
        let is_anothers =
            std::io::Error::last_os_error().kind() == std::io::ErrorKind::PermissionDenied;
        return is_anothers.then_some(0);
    };
    let mut code = 0;
    let [mut start, mut end, mut system, mut user] = [FILETIME::default(); 4];
    // SAFETY: the handle is open, and each pointer is to a live value of the right type.
    unsafe {
        GetExitCodeProcess(handle.as_raw_handle(), &mut code);
        GetProcessTimes(handle.as_raw_handle(), &mut start, &mut end, &mut system, &mut user);
    }
    (code == STILL_ACTIVE as u32).then_some(start.dwLowDateTime.into())
}

/// How long before `now` the file last changed.
pub fn idle_time(entry: &DirEntry, now: SystemTime) -> Duration {
    let changed = entry.metadata().and_then(|file| file.modified()).unwrap_or(now);
    now.duration_since(changed).unwrap_or_default()
}

/// Removes the temporary files in `folder` whose process has died, and those without a mark, which
/// version 0.1.0 wrote.
pub fn clear_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let is_abandoned = is_temporary_name(&name)
            && Mark::of(&name).is_none_or(|mark| match mark.is_alive() {
                Some(is_alive) => !is_alive,
                None => idle_time(&entry, SystemTime::now()) > LONGEST_IDLE,
            });
        if is_abandoned {
            // A leftover file does no harm, so failing to remove it is not an error.
            let _ = fs::remove_file(entry.path());
        }
    }
}
