//! The binary, driven as a user drives it.

mod bench;
mod check;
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
mod run;
mod sandbox;
mod solve;
mod stored;
mod trace;
#[cfg(unix)]
mod wrong_solutions;
