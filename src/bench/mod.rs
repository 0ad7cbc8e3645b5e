//! Measuring: what to time, how samples are taken, and what they say beside a baseline.
//!
//! A [`Benchmark`] takes one [`Workload`], a set of puzzles, at a time. It makes a [`Row`] for each
//! stage, kernel, back end and thread count, and then lets go of the puzzles. All that is printed
//! or written comes from the rows.

mod baseline;
mod batch_size;
mod benchmark;
mod child;
mod clock;
pub mod counters;
mod csv_row;
mod external;
pub mod folder;
mod gate;
mod in_process;
pub mod output;
mod paired;
mod row;
mod schedule;
mod source;
mod statistics;
mod sweep;
mod task;
mod workers;
mod working_set;
mod workload;

pub use self::baseline::Baseline;
pub use self::batch_size::BatchSize;
pub use self::benchmark::{Benchmark, OtherSide};
pub use self::child::{JOB_FLAG, serve_job};
pub use self::external::ExternalSolver;
pub use self::row::Row;
pub use self::schedule::ROUNDS;
pub use self::source::{PuzzleSource, WorkloadSource};
pub use self::sweep::{DefaultSizes, Sizes, header_combinations};
pub use self::task::{BenchKernel, BenchStage, OwnKernel, TaskChoice};
pub use self::workers::Workers;
pub use self::workload::Oracle;
