//! The growth law that a line of times follows, if it follows one.
//!
//! `time ∝ size^p` is a straight line on log axes, so `p` is the slope of a least-squares fit to the
//! logarithms. Any points have such a slope, so it is given only where the line passes near them.

/// Any two points lie on a line, so a fit needs at least three.
const LEAST_POINTS: usize = 3;
/// Over a narrower span of sizes, a little noise makes any slope.
const LEAST_SPAN: f64 = 2.0;
/// The line must explain this part of the times' variance (R²).
const LEAST_EXPLAINED: f64 = 0.95;
/// The typical point must be within about a fifth of the line, which a bent curve's is not.
const MOST_TYPICAL_ERROR: f64 = 0.2;

/// The `p` for which `time ∝ size^p` fits these points, if it fits them well.
pub fn fit_growth(points: &[(f64, f64)]) -> Option<f64> {
    let positive = points.iter().filter(|(size, time)| *size > 0.0 && *time > 0.0);
    let (sizes, times): (Vec<f64>, Vec<f64>) =
        positive.map(|(size, time)| (size.ln(), time.ln())).unzip();
    let span = sizes.iter().copied().reduce(f64::max)? - sizes.iter().copied().reduce(f64::min)?;
    if sizes.len() < LEAST_POINTS || span < LEAST_SPAN.ln() {
        return None;
    }
    let slope = covariance(&sizes, &times) / covariance(&sizes, &sizes);
    let variance = covariance(&times, &times);
    let unexplained = variance - slope * covariance(&sizes, &times);
    let fits_well = unexplained <= (1.0 - LEAST_EXPLAINED) * variance
        && unexplained <= MOST_TYPICAL_ERROR.powi(2);
    fits_well.then_some(slope)
}

fn covariance(first: &[f64], second: &[f64]) -> f64 {
    let count = first.len() as f64;
    let [first_mean, second_mean] =
        [first, second].map(|values| values.iter().sum::<f64>() / count);
    first.iter().zip(second).map(|(a, b)| (a - first_mean) * (b - second_mean)).sum::<f64>() / count
}

#[cfg(test)]
mod tests {
    use super::*;

    fn growth(sizes: &[f64], time: impl Fn(f64) -> f64) -> Option<f64> {
        fit_growth(&sizes.iter().map(|&size| (size, time(size))).collect::<Vec<_>>())
    }

    #[test]
    fn quadratic_times_fit_a_growth_of_two() {
        let found = growth(&[10.0, 100.0, 200.0], |size| 3.0 * size * size).unwrap();
        assert!((found - 2.0).abs() < 1e-9);
    }

    #[test]
    fn a_bent_curve_scattered_times_and_too_few_sizes_have_no_law() {
        assert_eq!(growth(&[3.0, 9.0, 35.0, 131.0, 499.0], |size| 900.0 + size * size), None);
        assert_eq!(fit_growth(&[(10.0, 100.0), (20.0, 130.0), (40.0, 90.0), (80.0, 120.0)]), None);
        assert_eq!(growth(&[10.0, 100.0], |size| size), None);
        assert_eq!(growth(&[495.0, 497.0, 499.0], |size| size), None);
        assert_eq!(fit_growth(&[]), None);
    }
}
