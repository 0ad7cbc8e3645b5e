//! A copy of `shark` that does one row's work: under Valgrind, in fresh memory, or with a kernel of
//! the user's own.

mod client_request;
mod fresh_process;
mod job;
mod own_kernel;
mod serve;

pub use self::client_request::CAN_TALK_TO_VALGRIND;
pub use self::fresh_process::{ChildOptions, FreshProcess};
#[cfg(target_os = "linux")]
pub use self::job::CPU_REQUEST;
pub use self::job::{BACKENDS_LINE, JOB_FLAG, VALGRIND_REQUEST, write_job};
pub use self::serve::serve_job;
