//! The binary, driven as a user drives it.

mod archives;
mod bench;
mod check;
mod choosing_inputs;
mod datasets;
#[cfg(target_os = "linux")]
mod faults;
mod generate;
#[cfg(unix)]
mod hunt;
#[cfg(target_os = "linux")]
mod judge;
#[cfg(unix)]
mod manual;
mod merge;
mod run;
mod sandbox;
mod solve;
mod stored;
mod trace;
#[cfg(unix)]
mod wrong_solutions;
