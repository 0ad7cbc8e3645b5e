//! Lists a zip from the table of contents at its end.

use std::io::{Read, Seek};
use std::sync::Arc;

use zip::CompressionMethod;
use zip::read::OwnedZipFileEntry;
use zip::result::ZipError;
// `ZipArchive` would drop the earlier of two members with one name.
use zip::unstable::read::ZipIterable;

use super::fault::Fault;
use super::file_at::Buffered;
use super::listing::{LONGEST_NAME, Listing};
use super::member::{Storage, open_in_zip};
use crate::support::korean;

const MEMBER_MARK: [u8; 4] = *b"PK\x03\x04";
const TABLE_ENTRY_MARK: [u8; 4] = *b"PK\x01\x02";

/// Fails if the file holds members that its table of contents does not list.
pub fn list(listing: &mut Listing) -> Result<(), Fault> {
    let mut file = Buffered::open(&listing.archive, 64 << 10)?;
    let mut archive = match ZipIterable::try_new(&mut file, Default::default()) {
        Err(ZipError::InvalidArchive(_)) => return Err(Fault::NoZipDirectory),
        archive => archive?,
    };
    let mut first_start = u64::MAX;
    for entry in archive.files()? {
        let entry = entry?;
        first_start = first_start.min(entry.header_start());
        add(Arc::new(entry.into()), listing)?;
    }
    if next_mark(&mut file) == Some(TABLE_ENTRY_MARK) {
        let count = "a zip that has more members than its table of contents counts";
        return Err(Fault::Unsupported(count.into()));
    }
    // If there are members before the first that the table lists, the table belongs to a zip stored
    // inside this one, and this one's own is missing.
    file.rewind()?;
    if first_start > 0 && next_mark(&mut file) == Some(MEMBER_MARK) {
        listing.clear();
        return Err(Fault::NoZipDirectory);
    }
    Ok(())
}

fn next_mark(file: &mut impl Read) -> Option<[u8; 4]> {
    let mut mark = [0; 4];
    file.read_exact(&mut mark).ok().map(|()| mark)
}

fn add(entry: Arc<OwnedZipFileEntry>, listing: &mut Listing) -> Result<(), Fault> {
    // macOS writes UTF-8 without the flag that says so, and some Windows tools write `\` for `/`.
    let (text, _, is_other_encoding) = korean::decode(entry.name_raw());
    let name = if is_other_encoding { entry.name_raw() } else { text.as_bytes() };
    let name: Vec<u8> = name.iter().map(|&byte| if byte == b'\\' { b'/' } else { byte }).collect();
    let (name, length) = (&name[..], entry.size());
    let methods =
        [CompressionMethod::STORE, CompressionMethod::DEFLATE, CompressionMethod::DEFLATE64];
    if name.ends_with(b"/") {
        Ok(())
    } else if entry.encrypted() {
        listing.add(name, length, Storage::Unreadable(Fault::Encrypted))
    } else if !methods.contains(&entry.compression()) {
        let fault = Fault::Unsupported("compressed by a method other than Deflate".into());
        listing.add(name, length, Storage::Unreadable(fault))
    } else if entry.is_symlink() {
        // A link's data is the path that it leads to.
        let mut target = Vec::new();
        open_in_zip(&listing.archive, &entry)?
            .take(LONGEST_NAME as u64)
            .read_to_end(&mut target)?;
        listing.add_symbolic_link(name, &target)
    } else {
        listing.add(name, length, Storage::Zip(entry))
    }
}
