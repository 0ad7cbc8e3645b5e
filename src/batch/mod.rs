//! Many cases at once: where they come from, the pool that solves them, and their order.

mod budget;
mod case;
mod files;
mod generated;
pub mod inputs;
mod ordered;
mod pipeline;
mod shard;

pub use self::case::{Case, Status};
pub use self::files::Files;
pub use self::generated::{Generated, Numbers};
pub use self::inputs::Input;
pub use self::ordered::map_in_order;
pub use self::pipeline::{Loader, Pipeline, Source};
pub use self::shard::Shard;
