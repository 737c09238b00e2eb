//! The one place that starts threads.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

/// Lets another thread follow a long job, or call it off.
#[derive(Debug, Default)]
pub(crate) struct Watch {
    done: AtomicU64,
    cancelled: AtomicBool,
}

impl Watch {
    /// The trials finished so far.
    pub fn done(&self) -> u64 {
        self.done.load(Ordering::Relaxed)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

/// Shares the numbers up to `count` among every core, and returns each core's result. Which core gets which
/// number varies, so results must be combined in a way that does not care. `None` if called off.
pub(crate) fn in_parallel<T: Send>(
    count: u64,
    watch: &Watch,
    worker: impl Fn(&mut dyn Iterator<Item = Range<u64>>) -> T + Sync,
) -> Option<Vec<T>> {
    let batch = (count / 256).clamp(1, 4096);
    let next = AtomicU64::new(0);
    let results = rayon::broadcast(|_| {
        let mut finished = 0;
        worker(&mut std::iter::from_fn(|| {
            watch.done.fetch_add(finished, Ordering::Relaxed);
            let start = next.fetch_add(batch, Ordering::Relaxed).min(count);
            let batch = start..start.saturating_add(batch).min(count);
            finished = batch.end - batch.start;
            (finished > 0 && !watch.is_cancelled()).then_some(batch)
        }))
    });
    (!watch.is_cancelled()).then_some(results)
}
