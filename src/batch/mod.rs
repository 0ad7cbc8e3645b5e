//! Many cases at once: where they come from, the pool that solves them, and their order.

mod budget;
mod case;
pub mod discover;
mod files;
mod generated;
mod natural;
mod ordered;
mod pipeline;
mod shard;
pub mod sidecar;

pub use self::case::{Case, Status};
pub use self::files::{Files, Input};
pub use self::generated::{Generated, Numbers};
pub use self::ordered::map_in_order;
pub use self::pipeline::{Loader, Pipeline, Source};
pub use self::shard::Shard;
