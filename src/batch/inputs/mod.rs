//! Which inputs a batch has, their names and order, opening them, and their answer files.
//!
//! [`Search::find`] turns paths into [`Input`]s. It lists each folder once and keeps the listing,
//! which then says what every file is and which answer files exist, so that a small file costs
//! no system calls but those that read it. An archive is listed into the same structure, and from
//! then on is a folder like any other.

mod advice;
mod answer_names;
mod archive;
mod content;
mod entries;
mod every_file;
mod folder;
mod found;
mod input;
mod missing_answers;
mod name_list;
mod named_paths;
pub mod natural;
mod neighbours;
mod path_bytes;
mod path_list;
mod search;
mod selection;
mod walk;

pub use self::every_file::EveryFile;
pub use self::found::Found;
pub use self::input::Input;
pub use self::missing_answers::AnswerWriter;
pub use self::path_list::PathList;
pub use self::search::{Search, find, no_inputs};
pub use self::selection::Selection;
