//! Many cases at once: where they come from, the pool that solves them, and their order.

mod answer_file;
mod budget;
mod case;
mod files;
mod generated;
mod group;
pub mod inputs;
mod ordered;
mod part;
mod pipeline;
mod place;
mod pool;
mod queue;
mod shard;
mod shared_input;
mod source;
mod whole_answers;

pub use self::case::{Case, Status, items_without_cases};
pub use self::files::Files;
pub use self::generated::{Generated, Numbers};
pub use self::inputs::Input;
pub use self::ordered::{map_in_order, map_in_order_with};
pub use self::pipeline::Pipeline;
pub use self::place::Place;
pub use self::pool::threads_at_work;
pub use self::queue::{ITEMS_AHEAD, items_ahead_for};
pub use self::shard::Shard;
pub use self::source::{Loader, Source};
pub use self::whole_answers::WholeAnswers;
