//! Counts and times as people type them: `10k`, `2M`, `500ms`.

use std::time::Duration;

/// A whole number such as `500`, `10k`, `2.5M` or `1_000_000`.
pub fn parse_count(text: &str) -> Option<u64> {
    let text = text.trim().replace('_', "");
    let units = [(['k', 'K'], 3), (['m', 'M'], 6), (['g', 'G'], 9)];
    let with_unit =
        units.into_iter().find_map(|(letters, zeros)| Some((text.strip_suffix(letters)?, zeros)));
    let Some((number, zeros)) = with_unit else { return text.parse().ok() };
    // The digits are shifted as text, because floating point would round a large count.
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let is_whole_number = !whole.is_empty() && fraction.len() <= zeros;
    format!("{whole}{fraction:0<zeros$}").parse().ok().filter(|_| is_whole_number)
}

/// A time such as `2s`, `500ms` or `1.5min`. A bare number is seconds.
pub fn parse_time(text: &str) -> Option<Duration> {
    // `ms` must be tried before `s`, which is its suffix.
    let units = [
        ("ms", 1e-3),
        ("us", 1e-6),
        ("µs", 1e-6),
        ("s", 1.0),
        ("min", 60.0),
        ("m", 60.0),
        ("h", 3600.0),
    ];
    let (number, seconds) = units
        .into_iter()
        .find_map(|(unit, seconds)| Some((text.strip_suffix(unit)?, seconds)))
        .unwrap_or((text, 1.0));
    Duration::try_from_secs_f64(number.trim().parse::<f64>().ok()? * seconds).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_take_units_and_are_exact() {
        let counts = [
            ("7", 7),
            ("10k", 10_000),
            ("2M", 2_000_000),
            ("1.25k", 1_250),
            ("1_000", 1_000),
            ("18446744073.709551615G", u64::MAX),
        ];
        for (text, count) in counts {
            assert_eq!(parse_count(text), Some(count), "{text}");
        }
        for text in ["", "k", "1.5", "1.0005k", "-1k", "1kk", "1.-5k", "1e3", "18446744074G"] {
            assert_eq!(parse_count(text), None, "{text}");
        }
    }

    #[test]
    fn times_take_units_and_are_seconds_without_one() {
        for (text, millis) in [("2", 2_000), ("0.5s", 500), ("500ms", 500), ("1.5min", 90_000)] {
            assert_eq!(parse_time(text), Some(Duration::from_millis(millis)), "{text}");
        }
        for text in ["", "s", "-1s", "nan", "inf", "2 days"] {
            assert_eq!(parse_time(text), None, "{text}");
        }
    }
}
