//! A lock on a folder that works without file locks, which cluster file systems often lack.
//!
//! A command creates an empty lock file whose name identifies its process, and then lists the
//! folder for other lock files. If two commands start together, at least one sees the other and
//! backs off. A lock is void once its process has died. On this machine the process is looked up; a
//! process on another machine counts as dead when it stops touching its file.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, SystemTime};
use std::{io, thread};

use anyhow::{Result, anyhow};

use super::destination::cannot_write;
use super::mark::{Mark, idle_time, temporary_name};
use crate::support::printable;

const TOUCH_EVERY: Duration = Duration::from_secs(5);
/// NFS may show a file's old time for a minute.
const LONGEST_UNTOUCHED: Duration = Duration::from_secs(120);
/// Two commands that see each other's lock both back off, for a random part of this time.
const BACK_OFF: Duration = Duration::from_millis(10);
const ATTEMPTS: u32 = 8;

/// How much of a folder a command needs to itself.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    Folder,
    /// The folder, shared only with the other parts of the same whole, such as a dataset's shards.
    Part {
        whole: &'a str,
        part: u64,
    },
    /// Only the file with this name.
    File(&'a Path),
}

impl Scope<'_> {
    /// The end of the lock file's name: `lock.TARGET.WHOLE.PART`. The target is 0 for the folder,
    /// or else a checksum of the file's name. Two claims on one target clash, unless they are
    /// different parts of one whole.
    fn purpose(self) -> String {
        let checksum = |bytes: &[u8]| {
            let mut checksum = flate2::Crc::new();
            checksum.update(bytes);
            checksum.sum()
        };
        match self {
            Self::Folder => "lock.0.0.0".into(),
            Self::Part { whole, part } => format!("lock.0.{}.{part}", checksum(whole.as_bytes())),
            Self::File(name) => {
                format!("lock.{}.0.0", checksum(name.as_os_str().as_encoded_bytes()))
            }
        }
    }
}

fn clash(ours: &str, theirs: &str) -> bool {
    let [ours, theirs] = [ours, theirs].map(|purpose| purpose.split('.').collect::<Vec<_>>());
    match (&ours[..], &theirs[..]) {
        ([_, target, whole, part], ["lock", their_target, their_whole, their_part]) => {
            target == their_target && (whole != their_whole || part == their_part)
        }
        _ => false,
    }
}

/// The right to write in a folder, until it is dropped.
#[must_use = "the folder is free again as soon as this is dropped"]
pub struct Claim {
    file: PathBuf,
    /// Dropping it ends the thread that touches the file.
    _toucher: Sender<()>,
}

impl Claim {
    /// Makes the folder if need be. Fails if another command is writing there.
    pub fn acquire(folder: &Path, scope: Scope<'_>) -> Result<Self> {
        let name = printable::path(folder);
        fs::create_dir_all(folder)
            .map_err(|error| anyhow!("cannot create the folder {name}: {error}"))?;
        let mut holder = None;
        for _ in 0..ATTEMPTS {
            match Self::attempt(folder, scope, BACK_OFF).map_err(cannot_write(&folder.join("")))? {
                Ok(claim) => return Ok(claim),
                Err(other) => holder = Some(other),
            }
        }
        let (shown, other) = match scope {
            Scope::File(file) => (printable::path(&folder.join(file)), "name"),
            _ => (name, "folder"),
        };
        let sharing = match scope {
            Scope::Part { .. } => " (only the other shards of one dataset can share one)",
            _ => "",
        };
        let remote = match holder {
            Some(Holder::Elsewhere) => {
                "; it is on another machine, and if it was killed, its lock ends in two minutes"
            }
            _ => "",
        };
        Err(anyhow!(
            "another shark command is writing to {shown}; wait for it, or choose another {other}{sharing}{remote}"
        ))
    }

    /// Waits for as long as another command has the whole folder.
    pub fn wait_for(folder: &Path) -> Result<Self> {
        // A job array may have a thousand shards, which need longer to get out of each other's way.
        let mut back_off = BACK_OFF;
        loop {
            // The last command to finish removes the folder, so it is created anew for each
            // attempt.
            match fs::create_dir_all(folder)
                .and_then(|()| Self::attempt(folder, Scope::Folder, back_off))
            {
                Ok(Ok(claim)) => return Ok(claim),
                Ok(Err(_)) => back_off = back_off.mul_f64(1.2).min(100 * BACK_OFF),
                Err(error)
                    if error.kind() == io::ErrorKind::NotFound
                        && folder.parent().is_some_and(Path::exists) => {}
                Err(error) => return Err(cannot_write(folder)(error)),
            }
        }
    }

    /// Tries once. If another command holds a clashing lock, this removes its own lock file and
    /// sleeps a little before it returns.
    fn attempt(
        folder: &Path,
        scope: Scope<'_>,
        back_off: Duration,
    ) -> io::Result<Result<Self, Holder>> {
        let purpose = scope.purpose();
        let file = folder.join(temporary_name(&purpose));
        // Take the time from the file system, since the clocks of two machines may differ.
        let now = File::create(&file)?.metadata()?.modified()?;
        let (toucher, ended) = mpsc::channel();
        let claim = Self { file: file.clone(), _toucher: toucher };
        if let Some(holder) = claim.other_holder(folder, &purpose, now)? {
            drop(claim);
            let fraction = RandomState::new().hash_one(()) as f64 / u64::MAX as f64;
            thread::sleep(back_off.mul_f64(fraction));
            return Ok(Err(holder));
        }
        let touch = move || {
            while ended.recv_timeout(TOUCH_EVERY) == Err(RecvTimeoutError::Timeout) {
                let _ = File::options().write(true).truncate(true).open(&file);
            }
        };
        // Without the thread, the claim still holds on this machine.
        let _ = thread::Builder::new().stack_size(64 << 10).spawn(touch);
        Ok(Ok(claim))
    }

    fn other_holder(
        &self,
        folder: &Path,
        ours: &str,
        now: SystemTime,
    ) -> io::Result<Option<Holder>> {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = entry.file_name();
            let Some(mark) = Mark::of(&name).filter(|mark| clash(ours, mark.purpose)) else {
                continue;
            };
            match mark.is_alive() {
                _ if Some(&*name) == self.file.file_name() => {}
                Some(true) => return Ok(Some(Holder::Here)),
                None if idle_time(&entry, now) < LONGEST_UNTOUCHED => {
                    return Ok(Some(Holder::Elsewhere));
                }
                _ => drop(fs::remove_file(entry.path())),
            }
        }
        Ok(None)
    }
}

/// Which machine the command that holds a lock runs on.
enum Holder {
    Here,
    Elsewhere,
}

impl Drop for Claim {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.file);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The claim of a process on another machine, last touched so long ago.
    fn claim_from_elsewhere(folder: &Path, scope: Scope<'_>, idle: Duration) {
        let file =
            File::create(folder.join(format!(".shark-elsewhere-1-1-{}.tmp", scope.purpose())));
        file.unwrap().set_modified(SystemTime::now() - idle).unwrap();
    }

    #[test]
    fn only_other_parts_of_one_whole_and_other_files_share_a_folder() {
        let part = |whole, part| Scope::Part { whole, part };
        let file = |name| Scope::File(Path::new(name));
        for (first, second, may_share) in [
            (Scope::Folder, Scope::Folder, false),
            (Scope::Folder, part("a", 1), false),
            (part("a", 1), Scope::Folder, false),
            (part("a", 1), part("a", 1), false),
            (part("a", 1), part("b", 2), false),
            (part("a", 1), part("a", 2), true),
            (file("a.zip"), file("a.zip"), false),
            (file("a.zip"), file("b.zip"), true),
            (file("a.zip"), Scope::Folder, true),
        ] {
            let folder = tempfile::tempdir().unwrap();
            claim_from_elsewhere(folder.path(), first, Duration::ZERO);
            assert_eq!(Claim::acquire(folder.path(), second).is_ok(), may_share);
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }

    #[test]
    fn the_claim_of_another_machine_ends_when_it_is_no_longer_touched() {
        let folder = tempfile::tempdir().unwrap();
        claim_from_elsewhere(folder.path(), Scope::Folder, 2 * LONGEST_UNTOUCHED);
        drop(Claim::acquire(folder.path(), Scope::Folder).unwrap());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
