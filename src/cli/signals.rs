//! How each system tells a process to stop: signals on Unix, console events on Windows.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

/// The exit code after an interrupt: 128 and the number of SIGINT, as shells have it.
pub const INTERRUPTED: u8 = 130;
/// The exit code of a job that could not run.
pub const COULD_NOT_RUN: u8 = 2;

pub use self::system::{has_come, install, watch};

/// Whether an abort ends the process with exit code 2 and no core dump. On Unix, running out of memory is
/// an abort, after a line that says so.
static EXITS_ON_ABORT: LazyLock<Arc<AtomicBool>> =
    LazyLock::new(|| Arc::new(AtomicBool::new(true)));

/// Lets an abort end the process by its signal, so that the parent can report a user's kernel as
/// crashed.
pub fn let_aborts_crash() {
    EXITS_ON_ABORT.store(false, SeqCst);
}

#[cfg(unix)]
mod system {
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
    use std::sync::{Arc, LazyLock};

    use signal_hook::consts::{SIGABRT, SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::flag;
    use signal_hook::iterator::Signals;

    use super::{COULD_NOT_RUN, EXITS_ON_ABORT, INTERRUPTED};

    static HAS_NO_WATCHER: LazyLock<Arc<AtomicBool>> =
        LazyLock::new(|| Arc::new(AtomicBool::new(true)));
    static HAS_COME: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

    /// The signals that count as an interrupt. Under `nohup`, a hang-up stays ignored.
    fn interrupts() -> &'static [i32] {
        if is_ignored(SIGHUP) { &[SIGINT, SIGTERM] } else { &[SIGINT, SIGTERM, SIGHUP] }
    }

    fn is_ignored(signal: i32) -> bool {
        // SAFETY: `sigaction` is a C struct of numbers and pointers, for which zeros are valid.
        let mut current: libc::sigaction = unsafe { std::mem::zeroed() };
        // SAFETY: without a new action the call only fills in `current`, which outlives it.
        unsafe { libc::sigaction(signal, std::ptr::null(), &mut current) };
        current.sa_sigaction == libc::SIG_IGN
    }

    /// Makes an interrupt end the process at once. If that fails, a signal keeps its usual effect.
    pub fn install() {
        for &signal in interrupts() {
            let condition = Arc::clone(&HAS_NO_WATCHER);
            let _ = flag::register_conditional_shutdown(signal, INTERRUPTED.into(), condition);
        }
        let _ = flag::register_conditional_shutdown(
            SIGABRT,
            COULD_NOT_RUN.into(),
            Arc::clone(&EXITS_ON_ABORT),
        );
        // With a handler, a file-size limit is an error from `write` and no longer a crash.
        let _ = flag::register(SIGXFSZ, Arc::default());
    }

    /// From now on an interrupt calls `stop`, on a thread of its own. Call it once.
    pub fn watch(stop: fn() -> !) {
        let start = || {
            for &signal in interrupts() {
                flag::register(signal, Arc::clone(&HAS_COME))?;
            }
            let mut signals = Signals::new(interrupts())?;
            std::thread::Builder::new().spawn(move || {
                while signals.wait().next().is_none() {}
                stop()
            })
        };
        HAS_NO_WATCHER.store(start().is_err(), SeqCst);
    }

    /// Whether an interrupt has come since [`watch`].
    pub fn has_come() -> bool {
        HAS_COME.load(SeqCst)
    }
}

#[cfg(windows)]
mod system {
    use std::sync::OnceLock;
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

    use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
    use windows_sys::core::BOOL;

    use super::INTERRUPTED;

    static STOP: OnceLock<fn() -> !> = OnceLock::new();
    static HAS_COME: AtomicBool = AtomicBool::new(false);

    /// Windows calls this on a new thread for Ctrl-C, for Ctrl-Break, and when the console closes.
    /// It never returns, because after a closed console that would end the process at once.
    extern "system" fn on_console_event(_event: u32) -> BOOL {
        let is_repeat = HAS_COME.swap(true, SeqCst);
        match STOP.get() {
            Some(_) if is_repeat => loop {
                std::thread::park();
            },
            Some(stop) => stop(),
            None => signal_hook::low_level::exit(INTERRUPTED.into()),
        }
    }

    /// Makes an interrupt end the process at once. If that fails, Ctrl-C keeps its usual effect.
    pub fn install() {
        // SAFETY: the handler has the signature that Windows expects, and may run on any thread.
        unsafe { SetConsoleCtrlHandler(Some(on_console_event), true.into()) };
    }

    /// From now on an interrupt calls `stop`, on a thread of its own. Call it once.
    pub fn watch(stop: fn() -> !) {
        STOP.get_or_init(|| stop);
    }

    /// Whether an interrupt has come.
    pub fn has_come() -> bool {
        HAS_COME.load(SeqCst)
    }
}
