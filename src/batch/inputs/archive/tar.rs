//! Lists a tar or a tar.gz, in one pass.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use tar::{Archive, EntryType};

use super::fault::Fault;
use super::gzip::Gzip;
use super::listing::Listing;
use super::member::{Expansions, Storage};
use super::spool::Spool;
use crate::batch::inputs::skipped::Reason;

const BLOCK_BYTES: u64 = 512;
/// The tar crate holds a member's long name and attributes in memory, however long they claim to
/// be. It may read this much for them, or for the zeros that pad a tar's end.
const ALLOWANCE_BYTES: u64 = 4 << 20;

pub fn list(listing: &mut Listing, spool: &mut Spool) -> Result<(), Fault> {
    let mut file = File::open(&listing.archive)?;
    let mut start = [0; 2];
    let is_gzip = file.read_exact(&mut start).is_ok() && start == [0x1f, 0x8b];
    file.rewind()?;
    if !is_gzip {
        let data = Data::Plain(BufReader::new(file));
        return list_members(data, listing, |_, start, _| Ok(Storage::InTar(start)));
    }
    let expansions = Expansions::default();
    // The decoder is fastest with much room to write to.
    let data = Data::Expanded(Box::new(BufReader::with_capacity(256 << 10, Gzip::new(file))));
    let outcome = list_members(data, listing, |data, start, length| {
        let kept = spool.keep(data, length)?;
        Ok(kept.unwrap_or_else(|| Storage::Compressed(expansions.clone(), start)))
    });
    // One checksum covers the whole archive. If it is cut, what came before is sound; if it is
    // damaged, any member may hold wrong numbers.
    if matches!(outcome, Err(Fault::Damaged(_))) {
        listing.clear();
    }
    outcome
}

/// `store` gets each file's data, unread, with its start and length, and says how to find it again.
fn list_members(
    data: Data,
    listing: &mut Listing,
    mut store: impl FnMut(&mut dyn Read, u64, u64) -> io::Result<Storage>,
) -> Result<(), Fault> {
    let progress = Progress { limit: Cell::new(ALLOWANCE_BYTES), ..Progress::default() };
    let mut archive = Archive::new(TarReader { data, progress: &progress });
    // This reads on past the end mark: to the gzip checksum, and through tars joined by `cat`.
    archive.set_ignore_zeros(true);
    let mut end_of_members = 0;
    for entry in archive.entries_with_seek()? {
        let mut entry = entry.map_err(|error| progress.fault_of(error))?;
        let (start, length) = (entry.raw_file_position(), entry.size());
        let name = entry.path_bytes().into_owned();
        let target = entry.link_name_bytes().unwrap_or_default().into_owned();
        progress.limit.set(start.saturating_add(length).saturating_add(ALLOWANCE_BYTES));
        end_of_members = start;
        match entry.header().entry_type() {
            _ if is_sparse(&mut entry)? => {
                let fault = Fault::Unsupported("stored as a sparse file".into());
                listing.add(&name, length, Storage::Unreadable(fault))?;
            }
            // Old tars mark a folder only by the end of its name.
            _ if name.ends_with(b"/") => {}
            EntryType::Directory | EntryType::XGlobalHeader => {}
            EntryType::Regular | EntryType::Continuous => {
                listing.add(&name, length, store(&mut entry, start, length)?)?;
                end_of_members = start.saturating_add(length);
            }
            EntryType::Link => listing.add_hard_link(&name, &target)?,
            EntryType::Symlink => listing.add_symbolic_link(&name, &target)?,
            _ => listing.push(&name, Err(Reason::NotAFile))?,
        }
    }
    // A tar ends with blocks of zeros. Without them, it was cut inside or after its last member.
    let has_end_mark = progress.offset.get().saturating_sub(end_of_members) >= BLOCK_BYTES;
    if has_end_mark { Ok(()) } else { Err(progress.cut()) }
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

enum Data {
    Plain(BufReader<File>),
    Expanded(Box<BufReader<Gzip<File>>>),
}

/// How far the tar crate has read, and how far it may.
#[derive(Default)]
struct Progress {
    offset: Cell<u64>,
    limit: Cell<u64>,
    has_ended: Cell<bool>,
}

impl Progress {
    fn cut(&self) -> Fault {
        if self.offset.get() < BLOCK_BYTES { Fault::NoTarHeader } else { Fault::Cut }
    }

    /// The cause of an error from the tar crate, whose own messages quote raw bytes.
    fn fault_of(&self, error: io::Error) -> Fault {
        match error.downcast::<Fault>() {
            Ok(fault) => fault,
            Err(error) if error.raw_os_error().is_some() => error.into(),
            Err(_) if self.has_ended.get() => self.cut(),
            Err(_) => Fault::damaged("found something else where a tar header should be"),
        }
    }
}

struct TarReader<'a> {
    data: Data,
    progress: &'a Progress,
}

impl Read for TarReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Progress { offset, limit, has_ended } = self.progress;
        if offset.get() > limit.get() {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let count = match &mut self.data {
            Data::Plain(data) => data.read(buffer)?,
            Data::Expanded(data) => data.read(buffer)?,
        };
        offset.set(offset.get() + count as u64);
        has_ended.set(count == 0 && !buffer.is_empty());
        Ok(count)
    }
}

/// The tar crate seeks only forward, over data that was not read.
impl Seek for TarReader<'_> {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let SeekFrom::Current(distance @ 0..) = target else {
            return Err(io::ErrorKind::Unsupported.into());
        };
        let length = distance.unsigned_abs();
        match &mut self.data {
            Data::Plain(data) => data.seek_relative(distance)?,
            Data::Expanded(data) => {
                if io::copy(&mut data.take(length), &mut io::sink())? < length {
                    return Err(Fault::Cut.into());
                }
            }
        }
        self.progress.offset.set(self.progress.offset.get() + length);
        Ok(self.progress.offset.get())
    }
}
