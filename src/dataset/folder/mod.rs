//! A dataset's folder: what may be replaced there, and replacing it all or not at all.

mod earlier;
mod listing;
mod overwrite;
mod staging_area;
mod support_files;
mod swap;
mod writer;

pub use self::staging_area::has_unfinished_swap;
pub use self::writer::{FolderWriter, write_cases};
