//! Where cases come from.

use std::sync::Arc;

use super::case::Case;
use super::loader::Loader;
use super::stream::{Loading, Stream};

/// What an item holds.
pub enum Loaded<'a> {
    Case(Case),
    /// Any number of cases. An item with none was skipped.
    Cases(Vec<Case>),
    /// More cases than are loaded at once.
    Stream(Arc<Stream<'a>>),
}

/// Numbered items, such as files or the numbers of generated puzzles.
pub trait Source: Sync {
    fn items(&self) -> u64;
    fn load(&self, item: u64, loader: &mut Loader) -> Loaded<'_>;

    /// The length in bytes of the first item, if it is known.
    fn first_length(&self) -> Option<u64> {
        None
    }

    /// One item's cases as they are read, for a caller that solves them in its own way.
    fn unsolved(&self, item: u64, loader: &mut Loader) -> impl Iterator<Item = Case> {
        let (first, stream) = match self.load(item, loader) {
            Loaded::Case(case) => (vec![case], None),
            Loaded::Cases(cases) => (cases, None),
            Loaded::Stream(stream) => (Vec::new(), Some(stream)),
        };
        loader.release_memory();
        let more = std::iter::from_fn(move || match stream.as_ref()?.load_more(loader, true) {
            Loading::Cases(cases) => Some(cases).inspect(|_| loader.release_memory()),
            Loading::WouldWait | Loading::NoneLeft => None,
        });
        first.into_iter().chain(more.flatten())
    }
}
