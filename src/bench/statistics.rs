//! From samples to figures.

/// Nanoseconds for each puzzle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Statistics {
    pub samples: usize,
    pub min: f64,
    pub median: f64,
    pub mean: f64,
    pub stddev: f64,
}

impl Statistics {
    pub fn of(samples: &[f64]) -> Option<Self> {
        let mut sorted = samples.to_vec();
        sorted.sort_by(f64::total_cmp);
        let min = *sorted.first()?;
        let count = sorted.len();
        let mean = sorted.iter().sum::<f64>() / count as f64;
        let squares: f64 = sorted.iter().map(|sample| (sample - mean).powi(2)).sum();
        let stddev = (squares / (count - 1).max(1) as f64).sqrt();
        let median = sorted[(count - 1) / 2].midpoint(sorted[count / 2]);
        Some(Self { samples: count, min, median, mean, stddev })
    }

    /// How far the median may be off, as a part of it. Interference only ever adds time, so the
    /// gap to the fastest sample measures it.
    pub fn noise(&self) -> f64 {
        (self.median - self.min) / self.median
    }
}

/// The mean without the lowest and the highest fifth, which a few wild values do not move, and how far
/// its 95% interval reaches on each side (Tukey and McLaughlin's). It needs at least five values.
pub fn trimmed_mean(values: &[f64]) -> (f64, f64) {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let kept = &sorted[sorted.len() / 5..sorted.len() - sorted.len() / 5];
    // For the variance, the values that were left out count as the nearest one that was kept.
    let clamped: Vec<f64> =
        values.iter().map(|value| value.clamp(kept[0], kept[kept.len() - 1])).collect();
    let stddev = Statistics::of(&clamped).map_or(0.0, |figures| figures.stddev);
    let (count, freedom) = (kept.len() as f64, kept.len() as f64 - 1.0);
    let standard_error = stddev * ((values.len() as f64 - 1.0) / (count * freedom)).sqrt();
    // The 97.5% point of Student's t, by the first terms of its Cornish-Fisher expansion.
    let t = 1.96 + (2.372 + (2.822 + 2.556 / freedom) / freedom) / freedom;
    (kept.iter().sum::<f64>() / count, t * standard_error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_of_known_samples() {
        let expected = Statistics {
            samples: 4,
            min: 2.0,
            median: 5.0,
            mean: 6.0,
            stddev: (56.0_f64 / 3.0).sqrt(),
        };
        assert_eq!(Statistics::of(&[12.0, 2.0, 6.0, 4.0]), Some(expected));
        assert_eq!(expected.noise(), 0.6);
        assert_eq!(Statistics::of(&[7.0]).map(|one| (one.median, one.stddev)), Some((7.0, 0.0)));
        assert_eq!(Statistics::of(&[]), None);
    }

    /// Clamped, these are 3 3 3 4 5 6 7 8 8 8, whose squares about their mean add up to 42.5.
    #[test]
    fn the_trimmed_mean_of_known_samples() {
        let (mean, margin) = trimmed_mean(&[-90.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 1e6]);
        let t_with_five_degrees = 2.571;
        assert_eq!(mean, 5.5);
        assert!((margin - t_with_five_degrees * (42.5_f64 / 30.0).sqrt()).abs() < 0.01, "{margin}");
    }
}
