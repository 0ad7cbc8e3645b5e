//! Cases with their answers and a manifest: describing, writing and verifying them.
//!
//! Flags or a spec give a [`Dataset`], which only describes the cases. They are made on the way to
//! a folder, a zip or standard output. [`verify`] goes the other way, from a manifest's rows.

mod description;
mod files;
mod folder;
mod group;
mod icpc;
mod layout;
mod manifest;
mod origin;
mod repeats;
pub mod spec;
mod suite;
pub mod verify;
mod zip_file;

pub use self::description::Dataset;
pub use self::files::stream_inputs;
pub use self::folder::{FolderWriter, Tally, write_cases};
pub use self::group::{CaseGroup, DEFAULT_COUNT};
pub use self::layout::Layout;
pub use self::manifest::groups_by_input;
pub use self::origin::Origin;
pub use self::zip_file::write_zip;
