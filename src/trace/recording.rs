//! What a page carries: a few named facts, and a long run of numbers. `recording.js` reads it.

use anyhow::{Result, ensure};
use serde_json::{Map, Value};

/// JavaScript's numbers are exact up to here.
const MAX_EXACT: u64 = (1 << 53) - 1;
/// Base 64, so that the numbers are safe inside a `<script>`.
const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const DIGIT_BITS: u32 = 5;
/// The sixth bit of a digit says that the number goes on.
const GOES_ON: u64 = 1 << DIGIT_BITS;
const LIMIT_MIB: usize = 16;

#[derive(Default)]
pub struct Recording {
    facts: Map<String, Value>,
    digits: String,
    largest: u64,
}

impl Recording {
    pub fn state(&mut self, name: &str, fact: impl Into<Value>) {
        self.facts.insert(name.into(), fact.into());
    }

    /// Adds numbers, each with its lowest digit first.
    pub fn push(&mut self, numbers: impl IntoIterator<Item = u64>) {
        for mut number in numbers {
            self.largest = self.largest.max(number);
            while number >= GOES_ON {
                self.digits.push(DIGITS[(GOES_ON + number % GOES_ON) as usize].into());
                number >>= DIGIT_BITS;
            }
            self.digits.push(DIGITS[number as usize].into());
        }
    }

    /// Fails once the recording holds what no page can.
    pub(super) fn check(&self) -> Result<()> {
        ensure!(
            self.digits.len() <= LIMIT_MIB << 20,
            "its steps take more than {LIMIT_MIB} MiB; choose fewer with --steps"
        );
        ensure!(self.largest <= MAX_EXACT, "a browser cannot show {} exactly", self.largest);
        Ok(())
    }

    /// JSON that cannot end the `<script>` around it.
    pub(super) fn into_json(mut self) -> String {
        self.facts.insert("digits".into(), self.digits.into());
        Value::Object(self.facts).to_string().replace('<', "\\u003c")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_take_a_digit_for_every_five_bits() {
        let mut recording = Recording::default();
        recording.push([0, 31, 32, 1_023]);
        assert_eq!(recording.into_json(), r#"{"digits":"AfgB_f"}"#);
    }

    #[test]
    fn a_number_that_a_browser_would_round_is_refused() {
        let mut recording = Recording::default();
        recording.push([MAX_EXACT]);
        assert!(recording.check().is_ok());
        recording.push([MAX_EXACT + 1]);
        assert!(recording.check().is_err());
    }
}
