//! Cases with their answers and a manifest: describing, writing and verifying them.
//!
//! Flags or a spec give a [`Dataset`], which only describes the cases. They are made on the way to
//! a folder, a zip or standard output. [`verify`] goes the other way, from a manifest's rows.

mod description;
mod duplicates;
mod files;
mod folder;
mod group;
mod icpc;
mod layout;
mod manifest;
mod origin;
mod package;
mod readme;
pub mod spec;
mod stream;
mod suite;
pub mod verify;
mod zip_file;

pub use self::description::Dataset;
pub use self::duplicates::Duplicates;
pub use self::folder::{FolderWriter, write_cases};
pub use self::group::{DEFAULT_COUNT, Group};
pub use self::layout::Layout;
pub use self::origin::Origin;
pub use self::stream::stream_inputs;
pub use self::zip_file::write_zip;
