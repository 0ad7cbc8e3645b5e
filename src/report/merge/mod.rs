//! Joins the reports of a job's shards into the report that one machine would have written.
//!
//! Each shard's rows are already in the job's order, so they are merged as they are read, in
//! memory that depends only on the number of shards.

mod job;
mod join;
mod order;
mod shard_report;
mod shard_set;
mod table_reader;
mod write;

pub use self::job::{JobKind, ParsedCommand, Setting};
pub use self::shard_set::ShardSet;
pub use self::write::write;
