//! The binary, driven as a user drives it.

mod accounting;
mod archives;
mod bench;
mod bench_baselines;
mod bench_output;
mod bench_pairs;
mod check;
mod choosing_inputs;
mod contest;
mod datasets;
#[cfg(target_os = "linux")]
mod everywhere;
#[cfg(target_os = "linux")]
mod faults;
mod first_release;
mod generate;
#[cfg(unix)]
mod hunt;
#[cfg(target_os = "linux")]
mod judge;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod manual;
mod merge;
#[cfg(target_os = "linux")]
mod odd_file_systems;
#[cfg(unix)]
mod own_work;
mod released_datasets;
mod replacing;
mod run;
mod sandbox;
mod snapshot;
mod solve;
#[cfg(target_os = "linux")]
mod sources;
mod spec;
mod stored;
mod streams;
mod trace;
mod verify;
#[cfg(windows)]
mod windows;
#[cfg(unix)]
mod wrong_solutions;
