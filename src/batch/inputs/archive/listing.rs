//! An archive's members by name, with its links followed.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::fault::Fault;
use super::member::{Member, Storage};
use crate::support::printable;

/// Linux's limit on a path. It bounds the memory for a member's name, and the depth of folders.
pub const LONGEST_NAME: usize = 4_096;
/// Linux follows no longer chain either.
const MOST_LINKS_IN_A_CHAIN: usize = 40;

/// Each file's path in the archive, with `/` between its parts, and the file.
pub type Contents = Vec<(Vec<u8>, Arc<Member>)>;

pub struct Listing {
    pub members: Contents,
    /// Members that are not files, such as named pipes.
    pub skipped: u64,
    /// Why there may be more members than are listed.
    pub fault: Option<Fault>,
}

impl Listing {
    pub fn refused(fault: Fault) -> Self {
        Self { members: Vec::new(), skipped: 0, fault: Some(fault) }
    }
}

pub struct ListingBuilder {
    pub archive: Arc<Path>,
    members: Contents,
    /// The place in `members` of each link, and the path that it leads to.
    links: HashMap<usize, Vec<u8>>,
    skipped: u64,
}

impl ListingBuilder {
    pub fn new(archive: Arc<Path>) -> Self {
        Self { archive, members: Vec::new(), links: HashMap::new(), skipped: 0 }
    }

    pub fn add(&mut self, name: &[u8], storage: Storage) -> Result<(), Fault> {
        let path = tidy(name);
        if path.is_empty() || path.len() > LONGEST_NAME {
            return Err(Fault::damaged("a member's name is empty or too long"));
        }
        self.members.push((path, Arc::new(Member::new(self.archive.clone(), storage))));
        Ok(())
    }

    /// A second name for the member `target`, which is a path from the archive's top.
    pub fn add_hard_link(&mut self, name: &[u8], target: &[u8]) -> Result<(), Fault> {
        let shown = printable::excerpt(target);
        self.add(name, Storage::Unreadable(Fault::BrokenLink(shown)))?;
        self.links.insert(self.members.len() - 1, tidy(target));
        Ok(())
    }

    /// `target` is a path from the link's own folder. Nothing outside the archive is ever read.
    pub fn add_symbolic_link(&mut self, name: &[u8], target: &[u8]) -> Result<(), Fault> {
        let shown = printable::excerpt(target);
        self.add(name, Storage::Unreadable(Fault::BrokenLink(shown)))?;
        if let Some(path) = resolve(&tidy(name), target) {
            self.links.insert(self.members.len() - 1, path);
        }
        Ok(())
    }

    pub fn skip(&mut self) {
        self.skipped += 1;
    }

    /// Forgets the members so far, as their bytes cannot be trusted.
    pub fn clear(&mut self) {
        *self = Self::new(self.archive.clone());
    }

    pub fn finish(mut self, fault: Option<Fault>) -> Listing {
        if !self.links.is_empty() {
            self.follow_links();
        }
        Listing { members: self.members, skipped: self.skipped, fault }
    }

    fn follow_links(&mut self) {
        // A file that tar is given twice is stored again as a link to its own name.
        let places = self.members.iter().enumerate();
        let place_of: HashMap<&[u8], usize> = places
            .filter(|(place, (path, _))| self.links.get(place) != Some(path))
            .map(|(place, (path, _))| (&path[..], place))
            .collect();
        let end_of_chain = |mut place: usize| {
            for _ in 0..MOST_LINKS_IN_A_CHAIN {
                match self.links.get(&place) {
                    Some(target) => place = *place_of.get(&target[..])?,
                    None => return Some(place),
                }
            }
            None
        };
        let ends: Vec<(usize, usize)> =
            self.links.keys().filter_map(|&link| Some((link, end_of_chain(link)?))).collect();
        for (link, end) in ends {
            self.members[link].1 = self.members[end].1.clone();
        }
    }
}

fn parts(path: &[u8]) -> impl Iterator<Item = &[u8]> {
    path.split(|&byte| byte == b'/').filter(|&part| !matches!(part, b"" | b"."))
}

/// Without a leading `/`, `./` or `../`, which tools drop when they unpack.
fn tidy(path: &[u8]) -> Vec<u8> {
    parts(path).filter(|&part| part != b"..").collect::<Vec<_>>().join(&b'/')
}

/// The path that a symbolic link leads to, if that is inside the archive.
fn resolve(link: &[u8], target: &[u8]) -> Option<Vec<u8>> {
    if target.starts_with(b"/") {
        return None;
    }
    let mut path: Vec<&[u8]> = parts(link).collect();
    path.pop();
    for part in parts(target) {
        if part == b".." {
            path.pop()?;
        } else {
            path.push(part);
        }
    }
    Some(path.join(&b'/'))
}
