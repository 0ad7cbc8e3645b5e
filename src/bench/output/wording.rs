//! How rows and their figures are named.

use itertools::Itertools;

use crate::bench::row::{Row, RowRunner};
use crate::bench::workload::WorkloadLabel;
use crate::puzzle::Kernel;
use crate::support::printable::{self, three_digits};

pub fn has_several_backends(rows: &[Row]) -> bool {
    !rows.iter().filter_map(Row::backend_used).all_equal()
}

/// Such as `uniform, N = 499`.
pub fn workload_title(workload: &WorkloadLabel) -> String {
    format!("{}, {}", workload.shape, workload.size())
}

/// The name of the kernel or program that did a row's work. `among` are the rows of its workload.
/// If they ran on several back ends, the back end's name replaces `simd`, and also names a stage
/// that has no kernel.
pub fn runner_name(row: &Row, among: &[Row]) -> String {
    let task = match &row.runner {
        RowRunner::External(name) => return printable::escaped(name.as_bytes()),
        RowRunner::Shark(task) => task,
    };
    if let Some(own) = task.own() {
        return printable::escaped(own.name.as_bytes());
    }
    let backend = row.backend_used().filter(|_| has_several_backends(among));
    let Some(asked) = task.kernel() else { return backend.unwrap_or_default().into() };
    let name = |kernel: Kernel| match backend {
        Some(backend) if kernel == Kernel::Simd => backend,
        _ => kernel.name(),
    };
    let used = row.kernels_used.iter().map(name).join("+");
    let is_only_kernel = among
        .iter()
        .filter(|other| other.stage() == task.stage)
        .filter_map(Row::kernel)
        .all_equal();
    let text = match asked {
        _ if used.is_empty() => name(asked).into(),
        Kernel::Auto if is_only_kernel => used,
        _ if used == name(asked) => used,
        _ => format!("{}→{used}", name(asked)),
    };
    match backend {
        Some(backend) if !text.contains(backend) => format!("{text} ({backend})"),
        _ => text,
    }
}

/// Like [`runner_name`], with a mark on an outside program.
pub fn runner_cell(row: &Row, among: &[Row]) -> String {
    runner_name(row, among) + if row.task().is_none() { " *" } else { "" }
}

/// Three digits, with `k`, `M` or `G` for large values: `0.0042`, `15.9 k`, `1.71 M`.
pub fn compact(value: f64) -> String {
    let prefixes = [(1e9, "G"), (1e6, "M"), (1e3, "k")];
    match prefixes.into_iter().find(|(scale, _)| value >= 0.9995 * scale) {
        Some((scale, prefix)) => format!("{} {prefix}", three_digits(value / scale)),
        None if value < 0.00005 => "0".into(),
        None if value < 0.1 => format!("{value:.4}"),
        None => three_digits(value),
    }
}

/// Such as `15.9 kB` or `512 B`.
pub fn with_unit(value: f64, unit: &str) -> String {
    let number = compact(value);
    if number.contains(' ') { number + unit } else { format!("{number} {unit}") }
}

/// `1.4`, `15` or `0.08`.
pub fn ratio(value: f64) -> String {
    let decimals = [9.95, 0.95, 0.0095].iter().take_while(|&&least| value < least).count();
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_stay_short() {
        let counts = [0.0, 0.00421, 6.87, 999.7, 1_710_000.0].map(compact);
        assert_eq!(counts, ["0", "0.0042", "6.87", "1.00 k", "1.71 M"]);
        assert_eq!([0.004, 0.083, 1.44, 15.2].map(ratio), ["0.004", "0.08", "1.4", "15"]);
    }
}
