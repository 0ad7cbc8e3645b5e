//! The value of `--steps`.

use std::ops::RangeInclusive;
use std::str::FromStr;

/// An inclusive range of steps, where step 0 is the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Steps {
    first: Step,
    last: Step,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Numbered(u64),
    Last,
}

impl Steps {
    pub const ALL: Self = Self { first: Step::Numbered(0), last: Step::Last };

    /// Those that a puzzle with this last step has, unless there are none.
    pub fn up_to(self, last_step: u64) -> Option<RangeInclusive<u64>> {
        let [first, last] = [self.first, self.last].map(|step| match step {
            Step::Numbered(number) => number,
            Step::Last => last_step,
        });
        (first <= last_step).then(|| first..=last.min(last_step))
    }
}

impl FromStr for Steps {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let step = |text: &str| match text {
            "last" => Ok(Step::Last),
            _ => text
                .parse()
                .map(Step::Numbered)
                .map_err(|_| "expected a step such as 5 or last, or a range: 3..9, 3.. or ..9"),
        };
        let (first, last) = match text.split_once("..") {
            Some((first, last)) => (
                if first.is_empty() { Self::ALL.first } else { step(first)? },
                if last.is_empty() { Self::ALL.last } else { step(last)? },
            ),
            None => (step(text)?, step(text)?),
        };
        if first > last {
            return Err("the range ends before it starts");
        }
        Ok(Self { first, last })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_inclusive_and_stop_at_the_last_step() {
        let of_eight = |text: &str| text.parse::<Steps>().unwrap().up_to(8);
        assert_eq!(
            ["0", "3..5", "3..", "..5", "6..99", "last", "9"].map(of_eight),
            [Some(0..=0), Some(3..=5), Some(3..=8), Some(0..=5), Some(6..=8), Some(8..=8), None]
        );
    }

    #[test]
    fn backward_and_malformed_ranges_are_refused() {
        for text in ["", "5..3", "last..3", "-1", "1..2..3", "1,2", "99999999999999999999"] {
            assert!(text.parse::<Steps>().is_err(), "{text}");
        }
    }
}
