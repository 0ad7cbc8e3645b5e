//! The binary, driven as a user drives it.

mod bench;
mod check;
#[cfg(target_os = "linux")]
mod faults;
mod generate;
#[cfg(target_os = "linux")]
mod judge;
#[cfg(unix)]
mod manual;
mod run;
mod sandbox;
mod solve;
mod stored;
