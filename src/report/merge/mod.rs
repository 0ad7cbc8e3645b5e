//! Joins the reports of a job's shards into the report that one machine would have written.
//!
//! Each shard's rows are already in the job's order, so they are merged as they are read, in
//! memory that depends only on the number of shards.

mod join;
mod order;
mod shard_set;
mod table_reader;

pub use self::join::write;
pub use self::shard_set::{ReleasedCommand, ShardSet};
