//! What is said about a benchmark's rows: on a terminal, in Markdown, as data, and on a page.

mod findings;
mod format;
mod grouped_table;
mod notes;
mod page;
mod pairings;
mod tables;
mod wording;

pub use self::format::{OutputFormat, conclusion, render, verdicts};
pub use self::notes::failures;
pub use self::page::page;
