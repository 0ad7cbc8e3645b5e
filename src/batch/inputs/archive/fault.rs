//! Why an archive, or one of its members, cannot be read.

use std::io;

use zip::result::ZipError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("the archive is cut short")]
    Cut,
    #[error("the zip has no table of contents at its end: it is cut short, or is not a zip")]
    NoZipDirectory,
    #[error("the tar has no whole header at its start: it is cut short, or is not a tar")]
    NoTarHeader,
    #[error("the archive is damaged: {0}")]
    Damaged(String),
    #[error("encrypted; unpack it with its password first")]
    Encrypted,
    #[error("a nested archive is not read; unpack the outer one first")]
    Nested,
    #[error("{0}, which is not supported; unpack it first")]
    Unsupported(String),
    #[error("the link to {0} leads to no file in the archive")]
    BrokenLink(String),
    /// The system's own error.
    #[error("{0}")]
    System(String),
}

impl Fault {
    pub fn damaged(how: &str) -> Self {
        Self::Damaged(how.into())
    }
}

impl From<Fault> for io::Error {
    fn from(fault: Fault) -> Self {
        Self::other(fault)
    }
}

/// Tells the system's errors from those of a decoder.
impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.downcast::<Self>() {
            Ok(fault) => fault,
            Err(error) if error.raw_os_error().is_some() => Self::System(error.to_string()),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Self::Cut,
            Err(error) => {
                Self::Damaged(crate::support::printable::escaped(error.to_string().as_bytes()))
            }
        }
    }
}

impl From<ZipError> for Fault {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::Io(error) => error.into(),
            ZipError::InvalidArchive(how) => Self::damaged(&how),
            ZipError::UnsupportedArchive(what) => {
                Self::Unsupported(format!("an unusual zip ({what})"))
            }
            other => Self::Damaged(other.to_string()),
        }
    }
}
