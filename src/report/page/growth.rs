//! How time grows with size.

/// The `p` for which `time ∝ size^p` fits these points best, if they span two sizes.
pub fn fit_growth(points: &[(f64, f64)]) -> Option<f64> {
    let logs: Vec<(f64, f64)> = points
        .iter()
        .filter(|(size, time)| *size > 0.0 && *time > 0.0)
        .map(|(size, time)| (size.ln(), time.ln()))
        .collect();
    let mean_size = logs.iter().map(|(size, _)| size).sum::<f64>() / logs.len() as f64;
    let variance: f64 = logs.iter().map(|(size, _)| (size - mean_size).powi(2)).sum();
    (variance > 1e-12)
        .then(|| logs.iter().map(|(size, time)| (size - mean_size) * time).sum::<f64>() / variance)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quadratic_times_fit_a_growth_of_two() {
        let growth = fit_growth(&[(10.0, 300.0), (100.0, 30_000.0), (200.0, 120_000.0)]).unwrap();
        assert!((growth - 2.0).abs() < 1e-9);
        assert_eq!(fit_growth(&[(10.0, 1.0), (10.0, 2.0)]), None);
    }
}
