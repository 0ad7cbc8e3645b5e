//! Lists a zip from the table of contents at its end.

use std::borrow::Cow;
use std::fs::File;
use std::io::{BufReader, Read};

use zip::CompressionMethod;
use zip::read::ZipFileEntry;
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;

use super::fault::Fault;
use super::listing::{LONGEST_NAME, ListingBuilder};
use super::member::{Storage, ZipEntry, ZipMethod};

pub fn list(file: File, listing: &mut ListingBuilder) -> Result<(), Fault> {
    let mut archive = match ZipIterable::try_new(BufReader::new(file), Default::default()) {
        Err(ZipError::InvalidArchive(_)) => return Err(Fault::NoZipDirectory),
        archive => archive.map_err(fault_of)?,
    };
    for entry in archive.files().map_err(fault_of)? {
        let entry = entry.map_err(fault_of)?;
        let name = decode_name(entry.name_raw());
        if name.ends_with(b"/") {
            continue;
        }
        match storage_of(&entry) {
            // A link's data is the path that it leads to.
            Storage::Zip(data) if entry.is_symlink() => {
                let mut target = Vec::new();
                data.open(&listing.archive)?.take(LONGEST_NAME as u64).read_to_end(&mut target)?;
                listing.add_symbolic_link(&name, &target)?;
            }
            storage => listing.add(&name, storage)?,
        }
    }
    Ok(())
}

fn storage_of(entry: &ZipFileEntry<'_>) -> Storage {
    let method = match entry.compression() {
        _ if entry.encrypted() => return Storage::Unreadable(Fault::Encrypted),
        CompressionMethod::STORE => ZipMethod::Stored,
        CompressionMethod::DEFLATE => ZipMethod::Deflate,
        CompressionMethod::DEFLATE64 => ZipMethod::Deflate64,
        _ => {
            let method = "compressed by a method other than Deflate";
            return Storage::Unreadable(Fault::Unsupported(method.into()));
        }
    };
    Storage::Zip(ZipEntry {
        header_start: entry.header_start(),
        stored_length: entry.compressed_size(),
        length: entry.size(),
        checksum: entry.crc32(),
        method,
    })
}

/// Korean Windows writes names in CP949, and some Windows tools put `\` between their parts.
/// macOS writes UTF-8 without setting the flag that says so, so the bytes decide.
fn decode_name(raw: &[u8]) -> Vec<u8> {
    // encoding_rs follows the web's standard, in which EUC-KR means CP949.
    let korean = || encoding_rs::EUC_KR.decode_without_bom_handling_and_without_replacement(raw);
    let text = str::from_utf8(raw).ok().map(Cow::Borrowed).or_else(korean);
    let bytes = text.as_ref().map_or(raw, |text| text.as_bytes());
    bytes.iter().map(|&byte| if byte == b'\\' { b'/' } else { byte }).collect()
}

fn fault_of(error: ZipError) -> Fault {
    match error {
        ZipError::Io(error) => error.into(),
        ZipError::InvalidArchive(how) => Fault::damaged(&how),
        ZipError::UnsupportedArchive(what) => {
            Fault::Unsupported(format!("an unusual zip ({what})"))
        }
        other => Fault::Damaged(other.to_string()),
    }
}
