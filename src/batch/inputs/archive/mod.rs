//! Reads zip, tar and tar.gz archives and gzip files in place, without unpacking them to disk.
//!
//! An archive is listed once. Each [`Member`] then knows where its bytes are, and can be opened at
//! any time on any thread.

mod fault;
mod file_at;
mod format;
mod gzip_stream;
mod listing;
mod member;
mod read_ahead;
mod tar_listing;
mod tar_reader;
mod zip_listing;

pub use self::fault::Fault;
pub use self::format::{Format, list};
pub use self::listing::Contents;
pub use self::member::Member;
pub use self::read_ahead::expand_gzip;
