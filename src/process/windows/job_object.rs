//! A Job Object, behind safe functions. Every call to the Windows API for a run is here.

use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::process::Child;
use std::ptr;
use std::time::Duration;

use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION, WaitForSingleObject,
};

/// The memory of any further processes is not counted. They are ended all the same.
const MOST_PROCESSES_MEASURED: usize = 1_024;

#[link(name = "ntdll")]
unsafe extern "system" {
    /// `ResumeThread` needs a handle to the child's first thread, which `std` does not give out.
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its list.
#[repr(C)]
struct ProcessIdList {
    _assigned: u32,
    listed: u32,
    ids: [usize; MOST_PROCESSES_MEASURED],
}

pub struct JobObject(OwnedHandle);

impl JobObject {
    pub fn new() -> io::Result<Self> {
        // SAFETY: null asks for the default security and no name.
        let handle = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
        let job = Self(owned(handle)?);

        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // Without the second flag, a crash would wait for someone to close its dialog.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: the handle is open, and the pointer and size are those of this class's structure.
        succeeded(unsafe {
            SetInformationJobObject(
                job.0.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            )
        })?;
        Ok(job)
    }

    /// Adds a child to the job and lets it run. The child must have been created suspended, so that
    /// it cannot have started a process outside the job.
    pub fn adopt_and_resume(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are open while they are borrowed.
        succeeded(unsafe {
            AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle())
        })?;
        // SAFETY: the handle is open while the child is borrowed.
        match unsafe { NtResumeProcess(child.as_raw_handle()) } {
            0.. => Ok(()),
            status => Err(io::Error::other(format!("it cannot be resumed: status {status:#X}"))),
        }
    }

    /// Tells every process to end. They take a moment to be gone.
    pub fn end_all(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }

    pub fn is_empty(&self) -> io::Result<bool> {
        Ok(self.accounts()?.ActiveProcesses == 0)
    }

    /// The processor time of all its processes, living or not.
    pub fn cpu(&self) -> io::Result<Duration> {
        let accounts = self.accounts()?;
        let hundreds_of_nanoseconds = accounts.TotalUserTime + accounts.TotalKernelTime;
        Ok(Duration::from_nanos(100 * hundreds_of_nanoseconds.cast_unsigned()))
    }

    /// The sum of its processes' working sets now.
    pub fn resident_bytes(&self) -> u64 {
        let mut list = ProcessIdList { _assigned: 0, listed: 0, ids: [0; MOST_PROCESSES_MEASURED] };
        // SAFETY: the list has this class's layout. If it is too short, the call fills it and fails.
        let _ = unsafe { self.query(JobObjectBasicProcessIdList, &mut list) };
        let resident = |&id: &usize| {
            // SAFETY: the call takes no pointer. It gives null for a process that is gone.
            let handle = unsafe { OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id as u32) };
            Some(memory_counters(&owned(handle).ok()?).WorkingSetSize as u64)
        };
        list.ids.iter().take(list.listed as usize).filter_map(resident).sum()
    }

    fn accounts(&self) -> io::Result<JOBOBJECT_BASIC_ACCOUNTING_INFORMATION> {
        let mut accounts = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: that is this class's structure.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut accounts) }?;
        Ok(accounts)
    }

    /// # Safety
    /// `T` must have the layout that Windows gives to `class`.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) -> io::Result<()> {
        // SAFETY: the handle is open, and the call writes at most `size_of::<T>()` bytes of a `T`.
        succeeded(unsafe {
            QueryInformationJobObject(
                self.0.as_raw_handle(),
                class,
                ptr::from_mut(answer).cast(),
                size_of::<T>() as u32,
                ptr::null_mut(),
            )
        })
    }
}

/// Turns off error dialogs for this process and its children. A program that lacks a DLL would
/// otherwise wait behind a dialog, and get `TLE` in place of `RE`.
pub fn show_no_error_dialogs() {
    // SAFETY: the call takes no pointer, and only sets flags of this process.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

/// Returns when the child exits, or after `longest`.
pub fn wait_for_exit(child: &Child, longest: Duration) {
    // SAFETY: the handle is open while the child is borrowed.
    unsafe { WaitForSingleObject(child.as_raw_handle(), longest.as_millis() as u32) };
}

/// The largest working set that the child has had. It can still be read after the child's exit.
pub fn peak_bytes(child: &Child) -> u64 {
    memory_counters(child).PeakWorkingSetSize as u64
}

/// Returns all zeros if the counters cannot be read.
fn memory_counters(process: &impl AsRawHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open while it is borrowed, and the size is that of `counters`.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters
}

/// Takes over what a call that opens a handle has just returned.
fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    // SAFETY: the callers pass null or a new handle, which nothing else will close.
    let handle = unsafe { HandleOrNull::from_raw_handle(handle) };
    handle.try_into().map_err(|_| io::Error::last_os_error())
}

fn succeeded(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
