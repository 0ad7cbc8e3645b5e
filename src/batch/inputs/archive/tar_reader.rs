//! Stands between the tar crate and a tar's bytes, compressed or not.
//!
//! The crate reads through a shared reference, so that the listing can look at the decoder between
//! members. The crate also holds a member's long name and attributes in memory, however long they
//! claim to be, so what it may read for one member is limited here.

use std::cell::{Cell, Ref, RefCell};
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use super::fault::Fault;
use super::gzip_stream::GzipStream;

/// For a member's headers, or for the zeros that pad a tar's end. Skipped data does not count.
const ALLOWANCE_BYTES: u64 = 4 << 20;

pub trait Skip: Read {
    fn skip_bytes(&mut self, distance: i64) -> io::Result<()>;
}

impl Skip for BufReader<File> {
    fn skip_bytes(&mut self, distance: i64) -> io::Result<()> {
        self.seek_relative(distance)
    }
}

impl Skip for GzipStream {
    fn skip_bytes(&mut self, distance: i64) -> io::Result<()> {
        self.skip(distance.unsigned_abs())
    }
}

pub struct TarReader<R> {
    data: RefCell<R>,
    position: Cell<u64>,
    allowance: Cell<u64>,
    has_ended: Cell<bool>,
}

impl<R> TarReader<R> {
    pub fn new(data: R) -> Self {
        Self {
            data: RefCell::new(data),
            position: Cell::new(0),
            allowance: Cell::new(ALLOWANCE_BYTES),
            has_ended: Cell::new(false),
        }
    }

    pub fn data(&self) -> Ref<'_, R> {
        self.data.borrow()
    }

    pub fn position(&self) -> u64 {
        self.position.get()
    }

    pub fn renew_allowance(&self) {
        self.allowance.set(ALLOWANCE_BYTES);
    }

    /// The cause of an error from the tar crate, whose own messages quote raw bytes.
    pub fn fault_of(&self, error: io::Error) -> Fault {
        match error.downcast::<Fault>() {
            Ok(fault) => fault,
            Err(error) if error.raw_os_error().is_some() => error.into(),
            Err(_) if self.has_ended.get() => Fault::Cut,
            Err(_) => invalid_header(),
        }
    }
}

fn invalid_header() -> Fault {
    Fault::damaged("found something else where a tar header should be")
}

impl<R: Read> Read for &TarReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.data.borrow_mut().read(buffer)?;
        let allowance = self.allowance.get().checked_sub(count as u64);
        self.allowance.set(allowance.ok_or_else(invalid_header)?);
        self.position.set(self.position() + count as u64);
        self.has_ended.set(count == 0 && !buffer.is_empty());
        Ok(count)
    }
}

/// The tar crate seeks only forward, over data that was not read.
impl<R: Skip> Seek for &TarReader<R> {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let SeekFrom::Current(distance @ 0..) = target else {
            return Err(io::ErrorKind::Unsupported.into());
        };
        self.data.borrow_mut().skip_bytes(distance)?;
        self.position.set(self.position() + distance.unsigned_abs());
        Ok(self.position())
    }
}
