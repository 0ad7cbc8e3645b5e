//! The seed and the values of a baseline from the first release, which only its command records.

use crate::puzzle::OFFICIAL_MAX_VALUE;

#[derive(Debug, PartialEq)]
pub struct RecordedFlags {
    pub seed: u64,
    pub max_value: u64,
}

impl RecordedFlags {
    pub const DEFAULT: Self = Self { seed: 0, max_value: OFFICIAL_MAX_VALUE };

    /// From a `shark bench` command, which is only read and never run.
    pub fn of(command: &str) -> Option<Self> {
        let words = shlex::split(command)?;
        // Only flags such as `-j 2` can come before the subcommand.
        let subcommands = ["bench", "run", "solve", "judge"];
        let subcommand = words.iter().find(|word| subcommands.contains(&word.as_str()))?;
        if subcommand != "bench" {
            return None;
        }
        let value = |flag: &str, default: u64| {
            let joined = words.iter().find_map(|word| word.strip_prefix(flag)?.strip_prefix('='));
            let apart = words.iter().skip_while(|word| *word != flag).nth(1).map(String::as_str);
            joined.or(apart).map_or(Some(default), |text| text.parse().ok())
        };
        Some(Self {
            seed: value("--seed", Self::DEFAULT.seed)?,
            max_value: value("--max-value", Self::DEFAULT.max_value)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_tells_the_seed_and_the_values() {
        let both =
            RecordedFlags::of("shark -j 1 bench --seed 7 --max-value=50 --against 'a=b --seed 1'");
        assert_eq!(both, Some(RecordedFlags { seed: 7, max_value: 50 }));
        assert_eq!(RecordedFlags::of("shark bench tornado"), Some(RecordedFlags::DEFAULT));
        assert_eq!(RecordedFlags::of("shark run --seed 7 --out bench"), None);
        assert_eq!(RecordedFlags::of(""), None);
    }
}
