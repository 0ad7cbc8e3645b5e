//! Cases with their answers and a manifest: describing, writing and verifying them.
//!
//! Flags or a spec give a [`Dataset`], which only describes the cases. They are made on the way to
//! a folder, a zip or standard output. [`verify`] goes the other way, from a manifest's rows.

mod description;
mod files;
mod folder;
mod group;
mod group_names;
mod icpc;
mod layout;
mod manifest;
mod origin;
mod package;
mod readme;
mod repeats;
pub mod spec;
mod stream;
mod suite;
pub mod verify;
mod zip_file;
mod zip_member;

pub use self::description::Dataset;
pub use self::folder::{FolderWriter, Tally, write_cases};
pub use self::group::{CaseGroup, DEFAULT_COUNT};
pub use self::group_names::groups_by_input;
pub use self::layout::Layout;
pub use self::origin::Origin;
pub use self::stream::stream_inputs;
pub use self::zip_file::write_zip;
