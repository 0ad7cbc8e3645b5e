//! The kinds of archive, which are told by their names.

use std::fs::File;
use std::sync::Arc;

use super::fault::Fault;
use super::listing::{Listing, ListingBuilder};
use super::{tar_listing, zip_listing};
use crate::batch::inputs::path_bytes::{self, ends_with_any};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Zip,
    Tar,
    GzipTar,
}

impl Format {
    pub fn of(name: &[u8]) -> Option<Self> {
        if ends_with_any(name, &[".zip"]) {
            Some(Self::Zip)
        } else if ends_with_any(name, &[".tar"]) {
            Some(Self::Tar)
        } else if ends_with_any(name, &[".tar.gz", ".tgz"]) {
            Some(Self::GzipTar)
        } else {
            None
        }
    }
}

/// Lists all that can be read of an archive. `gzip_tars` is how many tar.gz archives the batch has.
pub fn list(path: &[u8], format: Format, gzip_tars: usize) -> Listing {
    let path = match path_bytes::to_path(path) {
        Ok(path) => path,
        Err(error) => return Listing::refused(Fault::System(error.to_string())),
    };
    // Members are found by seeking, and opening a named pipe could wait for ever.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Listing::refused(Fault::System("an archive must be a file, not a pipe".into()));
    }
    let mut builder = ListingBuilder::new(Arc::from(path));
    let outcome = File::open(path).map_err(Fault::from).and_then(|file| match format {
        Format::Zip => zip_listing::list(file, &mut builder),
        Format::Tar => tar_listing::list_plain(file, &mut builder),
        Format::GzipTar => tar_listing::list_compressed(file, gzip_tars, &mut builder),
    });
    builder.finish(outcome.err())
}
