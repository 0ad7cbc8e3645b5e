//! A batch's progress bar. It counts items, or the bytes read if the only input holds many puzzles.

use super::progress::Progress;
use crate::batch::Case;
use crate::support::printable::{counted, grouped};

/// The progress that a run of consecutive cases adds.
#[derive(Clone, Copy)]
pub struct Advance {
    /// The number of items that these cases complete.
    items: u64,
    cases: u64,
    bytes: u64,
}

impl Advance {
    pub fn of(items: &std::ops::Range<u64>, cases: &[Case]) -> Self {
        let bytes = cases.iter().map(|case| case.bytes_read).sum();
        Self { items: items.end - items.start, cases: cases.len() as u64, bytes }
    }
}

pub struct BatchProgress<Length> {
    bar: Progress,
    /// If the batch has one item, gives its length in bytes where that is known. It is called only
    /// if the first cases do not complete the item.
    only_length: Option<Length>,
    /// The cases so far, if the bar follows one input.
    cases: Option<u64>,
}

impl<Length: FnOnce() -> Option<u64>> BatchProgress<Length> {
    pub fn new(items: u64, unit: &'static str, quiet: bool, only_length: Length) -> Self {
        let bar = Progress::new(items, unit, quiet);
        Self { bar, only_length: (items == 1).then_some(only_length), cases: None }
    }

    pub fn advance(&mut self, advance: Advance) {
        if let Some(length) = self.only_length.take().filter(|_| advance.items == 0) {
            self.bar.follow_text(length);
            self.cases = Some(0);
        }
        let Some(cases) = &mut self.cases else { return self.bar.advance(advance.items) };
        *cases += advance.cases;
        self.bar.set_count(|| counted(grouped(*cases), "puzzle"));
        self.bar.advance(advance.bytes);
    }
}
