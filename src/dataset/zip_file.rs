//! A dataset as one zip, with the same bytes each time. Its files are compressed on any thread, and
//! added in order.

use std::io::{self, Seek, Write};
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use zip::read::read_zipfile_from_stream;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, PreparedZipFile, System, ZipWriter};
use zlib_rs::{DeflateConfig, ReturnCode, Strategy, compress_bound, compress_slice};

use super::description::Dataset;
use super::files::{self, NewFile};
use super::manifest;
use crate::batch::{Pipeline, items_ahead_for};
use crate::support::locking::lock;

/// A buffer between the zip writer and the real output. A writer that is dropped after an error
/// still writes the end of its archive, which would make a truncated zip look complete.
struct Pending<'a>(&'a Mutex<Vec<u8>>);

impl Write for Pending<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(self.0).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Gives `write` the zip's bytes in order, and `on_made` each count of further cases. Returns warnings.
pub fn write_zip(
    dataset: &Dataset,
    pipeline: Pipeline,
    mut write: impl FnMut(&[u8]) -> Result<()> + Send,
    on_made: impl Fn(u64) + Sync,
) -> Result<Vec<String>> {
    // Files wait in memory for their turn, and the zip's reader may be slow.
    let inputs = dataset.groups().iter().map(|group| group.origin.longest_input());
    let pipeline = Pipeline { items_ahead: items_ahead_for(inputs.fold(1, u64::max)), ..pipeline };
    let pending = Mutex::new(Vec::new());
    let mut pass_on = || write(&std::mem::take(&mut *lock(&pending)));
    let mut archive = ZipWriter::new_stream(Pending(&pending));
    for (path, text) in dataset.support_files() {
        Compressed::new(&path, text.as_bytes())?.add_to(&mut archive)?;
    }
    let mut manifest = manifest::text(&[])?.into_bytes();
    let store = |file: NewFile<'_>| Compressed::new(&file.path, file.bytes);
    let warnings = files::make_all(dataset, pipeline, store, |made| {
        on_made(made.stored.len() as u64);
        manifest.extend(made.rows);
        made.stored.into_iter().flatten().try_for_each(|file| file.add_to(&mut archive))?;
        pass_on()
    })?;
    Compressed::new(&dataset.manifest_name(), &manifest)?.add_to(&mut archive)?;
    archive.finish()?;
    pass_on()?;
    Ok(warnings)
}

const PERMISSIONS: u32 = 0o644;
/// On puzzles with repeats, the usual level 6 takes up to eight times as long, and saves at most a tenth.
const LEVEL: i64 = 3;

/// A file that is ready for the zip.
enum Compressed {
    ByZipCrate(PreparedZipFile),
    /// With its header, as a zip holds it. The zip crate has no setting for Huffman coding alone.
    HuffmanOnly(Vec<u8>),
}

impl Compressed {
    /// The date, system and permissions are fixed, so that the zip has the same bytes everywhere.
    fn new(path: &str, bytes: &[u8]) -> Result<Self> {
        if has_few_repeats(bytes) {
            return Ok(Self::HuffmanOnly(huffman_only_member(path, bytes)?));
        }
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .compression_level(Some(LEVEL))
            .last_modified_time(DateTime::DEFAULT)
            .system(System::Unix)
            .unix_permissions(PERMISSIONS);
        Ok(Self::ByZipCrate(PreparedZipFile::from_data(path, options, bytes)?))
    }

    fn add_to(self, archive: &mut ZipWriter<impl Write + Seek>) -> Result<()> {
        match self {
            Self::ByZipCrate(file) => archive.add_prepared_file(file)?,
            Self::HuffmanOnly(member) => {
                let mut member = &member[..];
                let file =
                    read_zipfile_from_stream(&mut member)?.context("a member has no header")?;
                archive.raw_copy_file_touch(file, DateTime::DEFAULT, Some(PERMISSIONS))?;
            }
        }
        Ok(())
    }
}

/// Searching for repeats is most of Deflate's time, and in random digits it saves next to nothing.
/// This tries both ways on a sample from the middle of a file that is large enough to repay that.
fn has_few_repeats(bytes: &[u8]) -> bool {
    const SAMPLE_BYTES: usize = 4 << 10;
    if !(4 * SAMPLE_BYTES..1 << 30).contains(&bytes.len()) {
        return false;
    }
    let size = |strategy| {
        deflate(&bytes[bytes.len() / 2..][..SAMPLE_BYTES], strategy).map(|packed| packed.len())
    };
    matches!([Strategy::HuffmanOnly, Strategy::Default].map(size), [Ok(alone), Ok(best)] if alone <= best)
}

fn deflate(bytes: &[u8], strategy: Strategy) -> Result<Vec<u8>> {
    let mut packed = vec![0; compress_bound(bytes.len())];
    // Negative window bits ask for no zlib header.
    let config = DeflateConfig { window_bits: -15, strategy, ..DeflateConfig::default() };
    let (written, code) = compress_slice(&mut packed, bytes, config);
    ensure!(code == ReturnCode::Ok, "cannot compress a file: {code:?}");
    let len = written.len();
    packed.truncate(len);
    Ok(packed)
}

/// The header's fields are those of section 4.3.7 of the zip specification.
fn huffman_only_member(path: &str, bytes: &[u8]) -> Result<Vec<u8>> {
    // Version 2.0 on Unix, a name in UTF-8, and Deflate. The date is set when it is added.
    const VERSION_FLAGS_METHOD_TIME_DATE: [u16; 5] = [3 << 8 | 20, 1 << 11, 8, 0, 0];
    let packed = deflate(bytes, Strategy::HuffmanOnly)?;
    let mut member = b"PK\x03\x04".to_vec();
    member.extend(VERSION_FLAGS_METHOD_TIME_DATE.map(u16::to_le_bytes).as_flattened());
    let sums = [zlib_rs::crc32::crc32(0, bytes), packed.len() as u32, bytes.len() as u32];
    member.extend(sums.map(u32::to_le_bytes).as_flattened());
    member.extend([u16::try_from(path.len())?, 0].map(u16::to_le_bytes).as_flattened());
    member.extend(path.as_bytes());
    member.extend(packed);
    Ok(member)
}
