//! Lists a tar or a tar.gz, in one pass.
//!
//! Rows come in the order of the names, while `tar` writes members in whatever order the file
//! system lists them. A plain tar can be entered anywhere. A tar.gz cannot, and expanding it from
//! the start for each member would take quadratic time. So the pass that lists it also
//!
//! - keeps each small member in memory, and
//! - takes bookmarks, from which the decoder can resume, before the large ones.
//!
//! There is a bookmark for at least every 16 large members, so reading them all, in any order,
//! expands each byte at most 16 more times. Memory is at most 4 KiB a member, and 22 MB besides.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::sync::Arc;

use tar::{Archive, EntryType};

use super::fault::Fault;
use super::gzip_stream::{Bookmark, GzipStream};
use super::listing::ListingBuilder;
use super::member::Storage;
use super::tar_reader::{Skip, TarReader};

const BLOCK_BYTES: u64 = 512;

const SMALL_MEMBER_BYTES: u64 = 4 << 10;
/// At 43 KB a bookmark, this costs a large member less memory than a small one may take.
const MOST_MEMBERS_PER_BOOKMARK: u32 = 16;
/// Further bookmarks, spread evenly over the batch's archives. With them, an archive of up to
/// several hundred members is expanded only twice.
const SPREAD_BOOKMARKS: u64 = 512;
/// A bookmark nearer than this to the last would cost more to copy than it saves.
const LEAST_BOOKMARK_SPACING: u64 = 8 << 10;

pub fn list_plain(file: File, listing: &mut ListingBuilder) -> Result<(), Fault> {
    let reader = TarReader::new(BufReader::new(file));
    list(&reader, listing, |_, start, length| Ok(Storage::Plain { start, length }))
}

/// `archives` is how many share the spread bookmarks.
pub fn list_compressed(
    file: File,
    archives: usize,
    listing: &mut ListingBuilder,
) -> Result<(), Fault> {
    let even_spacing = file.metadata()?.len().saturating_mul(archives as u64) / SPREAD_BOOKMARKS;
    let spacing = even_spacing.max(LEAST_BOOKMARK_SPACING);
    let mut bookmarks = Bookmarks { spacing, latest: None, uses: 0 };
    let reader = TarReader::new(GzipStream::new(file));
    let outcome = list(&reader, listing, |data, start, length| {
        if length <= SMALL_MEMBER_BYTES {
            let mut bytes = vec![0; length as usize];
            data.read_exact(&mut bytes)?;
            Ok(Storage::InMemory(bytes.into()))
        } else {
            let bookmark = bookmarks.at_or_before(reader.data().place()?);
            Ok(Storage::Gzip { start, length, bookmark })
        }
    });
    // One checksum covers the whole archive. If it is cut, what came before is sound; if it is
    // damaged, any member may hold wrong numbers.
    if matches!(outcome, Err(Fault::Damaged(_))) {
        listing.clear();
    }
    outcome
}

/// Decides when a large member gets a new bookmark, and when it shares the last one.
struct Bookmarks {
    /// In compressed bytes.
    spacing: u64,
    latest: Option<Arc<Bookmark>>,
    /// How many members share the latest.
    uses: u32,
}

impl Bookmarks {
    fn at_or_before(&mut self, place: &Bookmark) -> Arc<Bookmark> {
        let is_spent = self.uses == MOST_MEMBERS_PER_BOOKMARK;
        let is_too_far = |latest: &mut Arc<Bookmark>| place.offset - latest.offset >= self.spacing;
        if self.latest.take_if(|latest| is_spent || is_too_far(latest)).is_some() {
            self.uses = 0;
        }
        self.uses += 1;
        self.latest.get_or_insert_with(|| Arc::new(place.clone())).clone()
    }
}

/// `store` gets each file's data, unread, with its start and length, and says how to find it again.
fn list<R: Skip>(
    reader: &TarReader<R>,
    listing: &mut ListingBuilder,
    mut store: impl FnMut(&mut dyn Read, u64, u64) -> Result<Storage, Fault>,
) -> Result<(), Fault> {
    let mut archive = Archive::new(reader);
    // This reads on past the end mark: to the gzip checksum, and through tars joined by `cat`.
    archive.set_ignore_zeros(true);
    let mut end_of_members = 0;
    for entry in archive.entries_with_seek()? {
        let mut entry = entry.map_err(|error| reader.fault_of(error))?;
        reader.renew_allowance();
        let start = entry.raw_file_position();
        let length = entry.size();
        let name = entry.path_bytes().into_owned();
        let target = entry.link_name_bytes().unwrap_or_default().into_owned();
        end_of_members = start;
        match entry.header().entry_type() {
            _ if is_sparse(&mut entry)? => {
                let fault = Fault::Unsupported("stored as a sparse file".into());
                listing.add(&name, Storage::Unreadable(fault))?;
            }
            // Old tars mark a folder only by the end of its name.
            _ if name.ends_with(b"/") => {}
            EntryType::Directory | EntryType::XGlobalHeader => {}
            EntryType::Regular | EntryType::Continuous => {
                listing.add(&name, store(&mut entry, start, length)?)?;
                end_of_members = start.saturating_add(length);
            }
            EntryType::Link => listing.add_hard_link(&name, &target)?,
            EntryType::Symlink => listing.add_symbolic_link(&name, &target)?,
            _ => listing.skip(),
        }
    }
    // A tar ends with blocks of zeros. Without them, it was cut inside or after its last member.
    let has_end_mark = reader.position().saturating_sub(end_of_members) >= BLOCK_BYTES;
    if has_end_mark { Ok(()) } else { Err(Fault::Cut) }
}

/// A sparse member's data leaves out its runs of zeros, so it is not the file's bytes.
fn is_sparse(entry: &mut tar::Entry<'_, impl Read>) -> io::Result<bool> {
    let entry_type = entry.header().entry_type();
    if !entry_type.is_file() {
        return Ok(entry_type.is_gnu_sparse());
    }
    let mut attributes = entry.pax_extensions()?.into_iter().flatten().flatten();
    Ok(attributes.any(|attribute| attribute.key_bytes().starts_with(b"GNU.sparse.")))
}
