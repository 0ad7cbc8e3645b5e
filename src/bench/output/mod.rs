//! What is said about a benchmark's rows: on a terminal, in Markdown, as data, and on a page.

mod charts;
mod findings;
mod format;
mod grouped_table;
mod notes;
mod page;
mod tables;
mod wording;

pub use self::findings::gate_summary;
pub use self::format::{Format, render};
pub use self::notes::failures;
pub use self::page::page;
