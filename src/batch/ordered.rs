//! A parallel map over numbers, for work that is not solving cases.

use std::time::Instant;

use anyhow::Result;

use super::case::Position;
use super::pool::{Threads, next_run_len};
use super::queue::{Finished, ITEMS_AHEAD, Queue, Work};

/// Calls `work` for each index below `total` in parallel, and `deliver` with the results in order.
/// It stops at the first error.
pub fn map_in_order<T: Send>(
    total: u64,
    threads: Threads,
    work: impl Fn(u64) -> T + Sync,
    deliver: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    map_in_order_with(total, threads, ITEMS_AHEAD, || (), |(), index| work(index), deliver)
}

/// The same for work that needs buffers, of which each thread makes its own with `new_tools`.
/// Each thread may get `items_ahead` indexes ahead of `deliver`.
pub fn map_in_order_with<Tools, T: Send>(
    total: u64,
    threads: Threads,
    items_ahead: u64,
    new_tools: impl Fn() -> Tools + Sync,
    work: impl Fn(&mut Tools, u64) -> T + Sync,
    deliver: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    let helpers = threads.start_helpers(total)?;
    let queue = Queue::new(total, items_ahead, deliver);
    queue.set_threads(helpers.threads());
    let one_thread = || {
        let mut tools = new_tools();
        let mut run_len = 1;
        while let Some(Work::Items(run)) = queue.claim(run_len, true) {
            let start = Instant::now();
            for index in run {
                let span = Position::start_of(index)..Position::start_of(index + 1);
                queue.hand_in([Finished { span, cases: 0, output: work(&mut tools, index) }])?;
            }
            run_len = next_run_len(run_len, start.elapsed());
        }
        Ok(())
    };
    helpers.run(|| queue.work(one_thread), || queue.work(one_thread));
    queue.outcome()
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
    use std::time::Duration;

    use super::*;
    use crate::batch::pool::LONGEST_RUN;

    #[test]
    fn results_arrive_in_order_and_a_slow_item_stops_the_others_at_the_window() {
        let (started, mut seen) = (AtomicU64::new(0), Vec::new());
        let work = |index: u64| {
            started.fetch_add(1, SeqCst);
            if index == 0 {
                std::thread::sleep(Duration::from_millis(200));
                assert!(started.load(SeqCst) <= 3 * ITEMS_AHEAD + LONGEST_RUN);
            }
            index
        };
        let deliver = |index| {
            seen.push(index);
            Ok(())
        };
        map_in_order(50_000, Threads::Exactly(3), work, deliver).unwrap();
        assert!(seen.into_iter().eq(0..50_000));
    }

    #[test]
    fn few_large_results_wait_for_a_slow_delivery() {
        let started = AtomicU64::new(0);
        let work = |(): &mut (), _| started.fetch_add(1, SeqCst);
        let mut delivered = 0;
        let deliver = |_| {
            std::thread::sleep(Duration::from_millis(1));
            // Two for each thread, and the last run may reach past that.
            assert!(started.load(SeqCst) <= delivered + 3 * 2 + 2);
            delivered += 1;
            Ok(())
        };
        map_in_order_with(60, Threads::Exactly(3), 2, || (), work, deliver).unwrap();
        assert_eq!(delivered, 60);
    }

    #[test]
    fn a_failed_delivery_ends_the_job() {
        let outcome = map_in_order(
            u64::MAX,
            Threads::Exactly(3),
            |index| index,
            |index| if index == 9 { anyhow::bail!("full") } else { Ok(()) },
        );
        assert_eq!(outcome.unwrap_err().to_string(), "full");
    }
}
