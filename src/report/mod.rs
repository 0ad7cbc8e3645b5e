//! What is written to disk: a file for each output.

pub mod answers;
pub mod files;
pub mod folder;
pub mod input_record;
pub mod job;
pub mod merge;
pub mod page;
pub mod rows;
pub mod run_info;
pub mod summary;
mod time_table;
pub mod timings;
pub mod verdict_summary;
pub mod verdicts;
