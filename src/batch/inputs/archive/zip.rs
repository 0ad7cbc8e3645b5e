//! Lists a zip from the table of contents at its end, and expands its members.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use deflate64::Deflate64Decoder;
use flate2::CrcReader;
use flate2::bufread::DeflateDecoder;
use zip::CompressionMethod;
use zip::read::{OwnedZipFileEntry, ZipReadOptions};
use zip::result::ZipError;
// `ZipArchive` would drop the earlier of two members with one name.
use zip::unstable::read::ZipIterable;

use super::fault::Fault;
use super::listing::{LONGEST_NAME, Listing};
use super::member::{FileAt, Storage};
use crate::support::korean;

const BUFFER_BYTES: u64 = 64 << 10;
const MEMBER_MARK: [u8; 4] = *b"PK\x03\x04";
const TABLE_ENTRY_MARK: [u8; 4] = *b"PK\x01\x02";

/// The table of contents must account for the whole file.
pub fn list(listing: &mut Listing) -> Result<(), Fault> {
    let mut file = Buffered::open(&listing.archive, BUFFER_BYTES)?;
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
    // The table that was found is that of a zip which is stored in this one.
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
        open(&listing.archive, &entry)?.take(LONGEST_NAME as u64).read_to_end(&mut target)?;
        listing.add_symbolic_link(name, &target)
    } else {
        listing.add(name, length, Storage::Zip(entry))
    }
}

/// The zip crate only finds the member's data. Its own reader hands the decoder 8 KiB at a time,
/// which takes 1.3 times as long on a puzzle's digits.
pub fn open(
    archive: &Arc<Path>,
    entry: &OwnedZipFileEntry,
) -> io::Result<impl Read + Send + use<>> {
    // Room for the header too, so that a small member takes one system call.
    let mut file = Buffered::open(archive, entry.compressed_size().min(BUFFER_BYTES) + 256)?;
    entry.as_ref().with_reader(&mut file, ZipReadOptions::new()).map_err(Fault::from)?;
    let stored = file.0.take(entry.compressed_size());
    let data: Box<dyn Read + Send> = match entry.compression() {
        CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(stored)),
        CompressionMethod::DEFLATE64 => Box::new(Deflate64Decoder::with_buffer(stored)),
        _ => Box::new(stored),
    };
    Ok(Checked { data: CrcReader::new(data.take(entry.size())), crc: entry.crc32() })
}

/// Fails at its end if the data is not what the table of contents says.
struct Checked {
    data: CrcReader<io::Take<Box<dyn Read + Send>>>,
    crc: u32,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // The table of contents comes last, so a zip that has one is not cut.
        let ends_early = || Fault::damaged("the member's data ends early");
        let fault = match self.data.read(buffer).map_err(Fault::from) {
            Ok(0) if buffer.is_empty() => return Ok(0),
            Ok(0) if self.data.get_ref().limit() > 0 => ends_early(),
            Ok(0) if self.data.crc().sum() != self.crc => Fault::damaged("the checksum is wrong"),
            Ok(count) => return Ok(count),
            Err(Fault::Cut) => ends_early(),
            Err(fault) => fault,
        };
        Err(fault.into())
    }
}

/// The zip crate seeks before each read, at which a `BufReader` would drop what it holds.
struct Buffered(BufReader<FileAt>);

impl Buffered {
    fn open(archive: &Arc<Path>, capacity: u64) -> io::Result<Self> {
        Ok(Self(BufReader::with_capacity(capacity as usize, FileAt::open(archive, 0)?)))
    }
}

impl Read for Buffered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Seek for Buffered {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let SeekFrom::Start(offset) = target else { return self.0.seek(target) };
        let distance = offset.wrapping_sub(self.0.stream_position()?) as i64;
        self.0.seek_relative(distance).map(|()| offset)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.0.stream_position()
    }
}
