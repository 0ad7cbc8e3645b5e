//! An archive's members by name, as unpacking it would leave them.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::fault::Fault;
use super::member::{Member, Storage};
use crate::batch::inputs::skipped::Reason;
use crate::support::printable;

/// Linux's limit on a path. It bounds the memory for a member's name, and the depth of folders.
pub const LONGEST_NAME: usize = 4_096;
/// Linux follows no longer chain either.
const MOST_LINKS_IN_A_CHAIN: usize = 40;

type MemberOrSkipped = Result<Arc<Member>, Reason>;

pub struct Listing {
    pub archive: Arc<Path>,
    /// Each path in the archive, with `/` between its parts, and its file or why it is skipped.
    pub members: Vec<(Vec<u8>, MemberOrSkipped)>,
    /// Why there may be more members than are listed.
    pub fault: Option<Fault>,
    /// For each path, the index in `members` of the last member with that path.
    indexes: HashMap<Vec<u8>, usize>,
    /// The index of each symbolic link, and the path that it leads to.
    links: HashMap<usize, Vec<u8>>,
}

impl Listing {
    pub fn new(archive: Arc<Path>) -> Self {
        let (indexes, links) = Default::default();
        Self { archive, members: Vec::new(), fault: None, indexes, links }
    }

    pub fn add(&mut self, name: &[u8], length: u64, storage: Storage) -> Result<(), Fault> {
        self.push(name, Ok(Arc::new(Member { archive: self.archive.clone(), length, storage })))
    }

    pub fn push(&mut self, name: &[u8], member: MemberOrSkipped) -> Result<(), Fault> {
        let path = tidy(name);
        if path.is_empty() || path.len() > LONGEST_NAME {
            return Err(Fault::damaged("a member's name is empty or too long"));
        }
        if let Some(earlier) = self.indexes.insert(path.clone(), self.members.len()) {
            self.members[earlier].1 = Err(Reason::Replaced);
            self.links.remove(&earlier);
        }
        self.members.push((path, member));
        Ok(())
    }

    /// Adds another name for the member that is now at `target`, a path from the top of the
    /// archive.
    pub fn add_hard_link(&mut self, name: &[u8], target: &[u8]) -> Result<(), Fault> {
        let Some(&index) = self.indexes.get(&tidy(target)) else {
            return self.add_broken_link(name, target);
        };
        if let Some(path) = self.links.get(&index).cloned() {
            self.links.insert(self.members.len(), path);
        }
        self.push(name, self.members[index].1.clone())
    }

    /// `target` is a path from the link's own folder. Nothing outside the archive is ever read.
    pub fn add_symbolic_link(&mut self, name: &[u8], target: &[u8]) -> Result<(), Fault> {
        self.add_broken_link(name, target)?;
        self.links.extend(resolve(&tidy(name), target).map(|path| (self.members.len() - 1, path)));
        Ok(())
    }

    fn add_broken_link(&mut self, name: &[u8], target: &[u8]) -> Result<(), Fault> {
        self.add(name, 0, Storage::Unreadable(Fault::BrokenLink(printable::excerpt(target))))
    }

    /// Forgets the members so far, as they cannot be trusted.
    pub fn clear(&mut self) {
        *self = Self::new(self.archive.clone());
    }

    /// Follows the symbolic links.
    pub fn finish(mut self, fault: Option<Fault>) -> Self {
        for &link in
            self.links.keys().filter(|&&link| link < self.members.len()).collect::<Vec<_>>()
        {
            let next = |index: &usize| self.indexes.get(self.links.get(index)?).copied();
            let mut chain = std::iter::successors(Some(link), next).take(MOST_LINKS_IN_A_CHAIN);
            if let Some(end) = chain.find(|index| !self.links.contains_key(index)) {
                self.members[link].1 = self.members[end].1.clone();
            }
        }
        Self { fault, ..self }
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
