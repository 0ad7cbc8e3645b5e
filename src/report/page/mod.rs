//! `report.html`: one self-contained page, with no script and nothing to fetch.

mod bars;
mod chart;
mod frame;
mod gathered;
mod growth;
mod palette;
pub mod timings;

pub use self::bars::{Bar, bars};
pub use self::chart::{Plot, Series, chart};
pub use self::frame::{figure, frame};
