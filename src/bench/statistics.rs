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
        Some(Self {
            samples: count,
            min,
            median: sorted[(count - 1) / 2].midpoint(sorted[count / 2]),
            mean,
            stddev,
        })
    }

    /// How far the median may be off, as a part of it. Interference only ever adds time, so the
    /// gap to the fastest sample measures it.
    pub fn noise(&self) -> f64 {
        (self.median - self.min) / self.median
    }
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
}
