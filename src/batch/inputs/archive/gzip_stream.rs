//! A gzip decoder that can be resumed from a bookmark.
//!
//! Compressed data refers back to the 32 KiB before it, so it cannot be entered at an offset. But
//! a copy of the decoder's whole state, about 43 KB, can go on from where it was taken. flate2's
//! decoders cannot be copied, and miniz_oxide's can.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use flate2::Crc;
use flate2::bufread::GzDecoder;
use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZError, MZFlush, MZStatus};

use super::fault::Fault;

thread_local! {
    /// Where this thread last stopped reading. In an archive whose members are in order, that is
    /// just before the member that it wants next.
    static LAST_STOP: Cell<Option<Bookmark>> = const { Cell::new(None) };
}

#[derive(Clone)]
pub struct Bookmark {
    /// Tells the bookmarks of one archive from those of another.
    stream_number: u64,
    /// `None` before a header. A gzip file may be several joined, each with header and checksum.
    decoder: Option<Box<InflateState>>,
    /// The place in the file.
    pub offset: u64,
    /// The place in what the file expands to.
    pub position: u64,
}

pub struct GzipStream {
    file: BufReader<File>,
    /// `None` after an error, from which nothing can be resumed.
    place: Option<Bookmark>,
    /// Kept only on the first pass, the one that sees all the data.
    checksum: Option<Crc>,
}

impl GzipStream {
    pub fn new(file: File) -> Self {
        static STREAMS: AtomicU64 = AtomicU64::new(0);
        let stream_number = STREAMS.fetch_add(1, Relaxed);
        let start = Bookmark { stream_number, decoder: None, offset: 0, position: 0 };
        let file = BufReader::with_capacity(64 << 10, file);
        Self { file, place: Some(start), checksum: Some(Crc::new()) }
    }

    /// A stream at `position`, which is at or after `bookmark`.
    pub fn resume(mut file: File, bookmark: &Bookmark, position: u64) -> io::Result<Self> {
        let is_nearer = |stop: &Bookmark| {
            stop.stream_number == bookmark.stream_number
                && (bookmark.position..=position).contains(&stop.position)
        };
        let place = LAST_STOP.take().filter(is_nearer).unwrap_or_else(|| bookmark.clone());
        file.seek(SeekFrom::Start(place.offset))?;
        let distance = position - place.position;
        let file = BufReader::with_capacity(32 << 10, file);
        let mut stream = Self { file, place: Some(place), checksum: None };
        stream.skip(distance)?;
        Ok(stream)
    }

    pub fn place(&self) -> Result<&Bookmark, Fault> {
        self.place.as_ref().ok_or_else(broken_data)
    }

    pub fn skip(&mut self, distance: u64) -> io::Result<()> {
        let skipped = io::copy(&mut self.take(distance), &mut io::sink())?;
        if skipped < distance { Err(Fault::Cut.into()) } else { Ok(()) }
    }

    fn expand(&mut self, place: &mut Bookmark, buffer: &mut [u8]) -> Result<usize, Fault> {
        loop {
            let Some(decoder) = &mut place.decoder else {
                if !self.read_header(place.offset == 0)? {
                    return Ok(0);
                }
                place.offset = self.file.stream_position()?;
                place.decoder = Some(InflateState::new_boxed(DataFormat::Raw));
                continue;
            };
            let result = inflate(decoder, self.file.fill_buf()?, buffer, MZFlush::None);
            let count = result.bytes_written;
            self.file.consume(result.bytes_consumed);
            place.offset += result.bytes_consumed as u64;
            place.position += count as u64;
            if let Some(checksum) = &mut self.checksum {
                checksum.update(&buffer[..count]);
            }
            match result.status {
                Ok(MZStatus::StreamEnd) => {
                    place.offset += self.read_trailer()?;
                    place.decoder = None;
                }
                // The decoder wants more than the file has, but first hands over what it could do.
                Err(MZError::Buf) if count == 0 => return Err(Fault::Cut),
                Ok(_) | Err(MZError::Buf) => {}
                Err(_) => return Err(broken_data()),
            }
            if count > 0 {
                return Ok(count);
            }
        }
    }

    /// Returns whether there is one. bsdtar pads the end of its output with zeros.
    fn read_header(&mut self, is_first: bool) -> Result<bool, Fault> {
        if !is_first && matches!(self.file.fill_buf()?.first(), None | Some(0)) {
            return Ok(false);
        }
        // Making a decoder reads the header and no more. If that failed, reading says why.
        let mut decoder = GzDecoder::new(&mut self.file);
        if decoder.header().is_none() {
            decoder.read_exact(&mut [0])?;
        }
        Ok(true)
    }

    /// Returns its length. It holds the checksum of the data, and the data's length modulo 2³².
    fn read_trailer(&mut self) -> Result<u64, Fault> {
        let mut trailer = [0; 8];
        self.file.read_exact(&mut trailer)?;
        if let Some(checksum) = &mut self.checksum {
            if trailer[..4] != checksum.sum().to_le_bytes() {
                return Err(Fault::wrong_checksum());
            }
            checksum.reset();
        }
        Ok(trailer.len() as u64)
    }
}

fn broken_data() -> Fault {
    Fault::damaged("its compressed data cannot be expanded")
}

impl Read for GzipStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if buffer.is_empty() {
            return Ok(0);
        }
        let mut place = self.place.take().ok_or_else(broken_data)?;
        let count = self.expand(&mut place, buffer)?;
        self.place = Some(place);
        Ok(count)
    }
}

impl Drop for GzipStream {
    fn drop(&mut self) {
        // It fails only while the thread is ending, when the place is of no more use.
        let _ = LAST_STOP.try_with(|stop| stop.set(self.place.take()));
    }
}
