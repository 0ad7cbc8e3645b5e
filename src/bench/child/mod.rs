//! A copy of `shark` that does one row's work: under Valgrind, or to time it in fresh memory.

mod client_request;
mod fresh_process;
mod job;
mod serve;

pub use self::client_request::CAN_TALK_TO_VALGRIND;
pub use self::fresh_process::FreshProcess;
pub use self::job::{BACKENDS_LINE, COUNT_REQUEST, JOB_FLAG, write_job};
pub use self::serve::serve_job;
