//! Which inputs a batch has, their names and order, opening them, and their answer files.
//!
//! ```text
//! paths ─► search ─► walk ─► every file ─► pairing ─┬─► inputs, each with its answer files
//!                                                   └─► skipped files, each with a reason
//! ```
//!
//! An archive is listed once, and from then on is a folder like any other.

mod archive;
mod content;
mod input;
mod missing_answers;
pub mod natural;
mod pairing;
mod path_bytes;
mod path_list;
mod search;
mod selection;
mod skipped;
mod swapped_words;
mod walk;

pub use self::input::Input;
pub use self::missing_answers::AnswerWriter;
pub use self::path_list::PathList;
pub use self::search::{EveryFile, Found, Search, no_inputs};
pub use self::selection::Selection;
pub use self::skipped::Skipped;
