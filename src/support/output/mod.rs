//! The one way in which `shark` changes a user's files. It destroys only its own work.
//!
//! - A command first claims its [`OutputFolder`], which keeps other commands out (`claim.rs`).
//! - It names each [`Output`] with a test for its own earlier work (`own.rs`). Anything else under that name
//!   stops the command before it starts.
//! - A file grows under a hidden name, and is renamed when it is whole (`staged.rs`).
//! - What a killed command left is known by the mark in its name (`mark.rs`), and cleared.
//!
//! A dataset's thousands of files are swapped in by `dataset/folder/`, under the same claim.

mod claim;
mod destination;
mod folder;
mod mark;
mod own;
mod staged;

pub use self::claim::{Claim, Scope};
pub use self::destination::{
    BOM, cannot_write, close, folder_of, inherit_access, is_same_file, refuse_to_overwrite,
};
pub use self::folder::{Output, OutputFolder, partial_name, write_missing_file};
pub use self::mark::{clear_abandoned, is_temporary_name};
pub use self::own::Own;
pub use self::staged::{Checksum, Staged, commit_together, stop_writing, without_interruption};
