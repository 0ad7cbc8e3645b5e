//! Measuring: what to time, how samples are taken, and what they say beside a baseline.

pub mod baseline;
mod contender;
pub mod csv;
mod in_process;
pub mod page;
mod plan;
mod schedule;
mod statistics;
mod subject;

pub use self::contender::Contender;
pub use self::plan::{Plan, Row, Stage, measure};
pub use self::schedule::Measurement;
pub use self::statistics::Statistics;
pub use self::subject::{Batch, Subject, default_headers};
