//! Reads zip, tar and tar.gz archives, and gzip files.
//!
//! An archive is listed once. Each [`Member`] then knows where its bytes are, and can be opened at
//! any time on any thread.

mod fault;
mod file_at;
mod gzip;
mod listing;
mod member;
mod spool;
mod tar;
mod zip;

pub use self::fault::Fault;
pub use self::gzip::expand_gzip;
use self::listing::Listing;
pub use self::member::Member;
pub use self::spool::Spool;
use super::path_bytes::{self, ends_with_any};

/// The kinds of archive, which are told by their names.
#[derive(Clone, Copy)]
pub enum ArchiveKind {
    Zip,
    /// Compressed with gzip or not, whatever its name says.
    Tar,
}

impl ArchiveKind {
    pub fn of(name: &[u8]) -> Option<Self> {
        if ends_with_any(name, &[".zip"]) {
            Some(Self::Zip)
        } else {
            ends_with_any(name, &[".tar", ".tar.gz", ".tgz"]).then_some(Self::Tar)
        }
    }
}

/// Lists all that can be read of an archive.
pub fn list(path: &[u8], format: ArchiveKind, spool: &mut Spool) -> Listing {
    let path = path_bytes::to_path(path).unwrap_or("".as_ref());
    let mut listing = Listing::new(path.into());
    // Members are found by seeking, and opening a named pipe could wait for ever.
    let outcome = if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        Err(Fault::System("an archive must be a file, not a pipe".into()))
    } else {
        match format {
            ArchiveKind::Zip => zip::list(&mut listing),
            ArchiveKind::Tar => tar::list(&mut listing, spool),
        }
    };
    listing.finish(outcome.err())
}
