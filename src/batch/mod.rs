//! Many cases at once: where they come from, the pool that solves them, and their order.
//!
//! Read `pipeline.rs` first: it takes a `source.rs` through `queue.rs` to rows in order. The sources
//! are `generated.rs` and `files.rs`, whose inputs come from `inputs/`.

mod answer_file;
mod budget;
mod case;
mod files;
mod generated;
pub mod inputs;
mod loader;
mod ordered;
mod part;
mod pipeline;
mod pool;
mod queue;
mod shard;
mod source;
mod stage_times;
mod stream;

pub use self::case::{Case, Position, Status, items_without_cases};
pub use self::files::Files;
pub use self::generated::{Generated, Numbers};
pub use self::inputs::Input;
pub use self::loader::Loader;
pub use self::ordered::{map_in_order, map_in_order_with};
pub use self::pipeline::Pipeline;
pub use self::pool::Threads;
pub use self::queue::{ITEMS_AHEAD, items_ahead_for};
pub use self::shard::Shard;
pub use self::source::{Loaded, Source};
pub use self::stage_times::{Laps, StageTimes};
