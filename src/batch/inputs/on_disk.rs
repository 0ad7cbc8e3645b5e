//! Opens a file from its folder, since looking up the folder again is a tenth of a small file's time.

use std::io::{self, Read};

#[cfg(not(unix))]
pub fn open(path: &[u8]) -> io::Result<impl Read + Send + use<>> {
    std::fs::File::open(super::path_bytes::to_path(path)?)
}

#[cfg(unix)]
pub fn open(path: &[u8]) -> io::Result<impl Read + Send + use<>> {
    use std::cell::RefCell;
    use std::os::fd::OwnedFd;

    use rustix::fs::{CWD, Mode, OFlags, openat};

    #[derive(Default)]
    struct Folders {
        open: Option<(Vec<u8>, OwnedFd)>,
        /// That of the last file. A folder is opened once two files in a row are from it.
        last: Vec<u8>,
    }
    thread_local! {
        static FOLDERS: RefCell<Folders> = RefCell::default();
    }
    /// It reads without the C library, whose `read` costs more once a process has threads.
    struct Opened(OwnedFd);
    impl Read for Opened {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            Ok(rustix::io::read(&self.0, buffer)?)
        }
    }

    let (folder, name) = super::path_bytes::split_folder(path);
    let open_at = |folder, name: &[u8]| openat(folder, name, OFlags::CLOEXEC, Mode::empty());
    FOLDERS.with_borrow_mut(|Folders { open, last }| {
        let is_open = open.as_ref().is_some_and(|(known, _)| known == folder);
        if last != folder {
            folder.clone_into(last);
        } else if !is_open && !folder.is_empty() {
            *open = open_at(CWD, folder).ok().map(|handle| (folder.into(), handle));
        }
        Ok(Opened(match open.as_ref().filter(|_| is_open) {
            Some((_, folder)) => openat(folder, name, OFlags::CLOEXEC, Mode::empty())?,
            None => open_at(CWD, path)?,
        }))
    })
}
