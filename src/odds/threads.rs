//! The one place that starts threads, and the way to do without them.
//!
//! Long work is `async` only so that it can pause in a browser, where it shares a thread with the page.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::task::{Context, Poll, Waker};

/// Lets someone else follow a long job, or call it off.
#[derive(Debug, Default)]
pub(crate) struct Watch {
    done: AtomicU64,
    cancelled: AtomicBool,
    stopping: AtomicBool,
    /// The job keeps to one thread, and pauses often.
    takes_turns: bool,
}

impl Watch {
    pub fn taking_turns(takes_turns: bool) -> Self {
        Self { takes_turns, ..Self::default() }
    }

    /// The trials or steps finished so far.
    pub fn done(&self) -> u64 {
        self.done.load(Ordering::Relaxed)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Asks a search to finish soon with what it has.
    pub fn stop(&self) {
        self.stopping.store(true, Ordering::Relaxed);
    }

    pub fn is_stopping(&self) -> bool {
        self.stopping.load(Ordering::Relaxed)
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// Counts `steps` more as done, and gives up the turn if it takes turns. Whoever polls must come back unasked.
    pub async fn rest(&self, steps: u64) {
        self.done.fetch_add(steps, Ordering::Relaxed);
        let mut due = self.takes_turns;
        std::future::poll_fn(|_| if std::mem::take(&mut due) { Poll::Pending } else { Poll::Ready(()) })
            .await;
    }
}

/// Runs long work to its end, here and now.
pub(crate) fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = std::pin::pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}

/// Shares the numbers up to `count` among every core, and returns what each core's `start` has become. Which core
/// gets which number varies, so results must be combined in a way that does not care. `None` if called off.
pub(crate) async fn in_parallel<S, T: Send>(
    count: u64,
    watch: &Watch,
    start: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, Range<u64>) + Sync,
    result: impl Fn(S) -> T + Sync,
) -> Option<Vec<T>> {
    let size = (count / 256).clamp(1, if watch.takes_turns { 8 } else { 4096 });
    let next = AtomicU64::new(0);
    let batch = || {
        let first = next.fetch_add(size, Ordering::Relaxed);
        (first < count && !watch.is_cancelled()).then(|| first..count.min(first + size))
    };
    let worker = async || {
        let mut state = start();
        while let Some(numbers) = batch() {
            work(&mut state, numbers.clone());
            watch.rest(numbers.end - numbers.start).await;
        }
        result(state)
    };
    let results =
        if watch.takes_turns { vec![worker().await] } else { rayon::broadcast(|_| finish(worker())) };
    (!watch.is_cancelled()).then_some(results)
}
