//! Work that may be too slow for a frame.

use std::sync::Arc;

use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;

use super::redraw::Redraw;
use crate::odds::Watch;

/// The answer to the latest question `K`. Asking another calls off the one before.
pub(crate) struct Background<K, T> {
    question: Option<K>,
    running: Option<(Task<T>, Arc<Watch>)>,
    answer: Option<T>,
}

impl<K, T> Default for Background<K, T> {
    fn default() -> Self {
        Self { question: None, running: None, answer: None }
    }
}

/// A task that has begun would otherwise run on to its end.
impl<K, T> Drop for Background<K, T> {
    fn drop(&mut self) {
        self.running.iter().for_each(|(_, watch)| watch.cancel());
    }
}

impl<K: PartialEq, T: Send + 'static> Background<K, T> {
    pub fn ask(&mut self, question: K, work: impl AsyncFnOnce(&Watch) -> T + Send + 'static) {
        if self.was_asked(&question) {
            return;
        }
        self.forget();
        self.running = Some(spawn(work));
        self.question = Some(question);
    }

    pub fn was_asked(&self, question: &K) -> bool {
        self.question.as_ref() == Some(question)
    }

    pub fn forget(&mut self) {
        if let Some((_, watch)) = self.running.take() {
            watch.cancel();
        }
        (self.question, self.answer) = (None, None);
    }

    /// Asks a search to finish soon with what it has.
    pub fn stop(&self) {
        self.running.iter().for_each(|(_, watch)| watch.stop());
    }

    /// Collects the answer if it has come, and else asks to be woken again soon.
    pub fn poll(&mut self, redraw: &mut Redraw) {
        let Some((task, _)) = &mut self.running else { return };
        self.answer = check_ready(task);
        if self.answer.is_some() {
            self.running = None;
            redraw.keep_drawing();
        } else {
            redraw.wake_in(Redraw::POLL);
        }
    }

    /// The trials done so far, while it is running.
    pub fn progress(&self) -> Option<u64> {
        self.running.as_ref().map(|(_, watch)| watch.done())
    }

    /// For work that is done once, and not asked about again.
    pub fn take(&mut self) -> Option<T> {
        self.answer.take().inspect(|_| self.question = None)
    }

    /// Hands over the answer once. The same question is still not worked on again.
    pub fn take_fresh(&mut self) -> Option<T> {
        self.answer.take()
    }

    pub fn answer(&self) -> Option<&T> {
        self.answer.as_ref()
    }
}

#[cfg(not(target_family = "wasm"))]
fn spawn<T: Send + 'static>(work: impl AsyncFnOnce(&Watch) -> T + Send + 'static) -> (Task<T>, Arc<Watch>) {
    // Bevy's own pool has one thread on a small machine, where a long search would keep every aim waiting.
    static POOL: std::sync::LazyLock<bevy::tasks::TaskPool> =
        std::sync::LazyLock::new(|| bevy::tasks::TaskPoolBuilder::new().num_threads(4).build());
    let watch = Arc::new(Watch::taking_turns(false));
    let shared = watch.clone();
    (POOL.spawn(async move { crate::odds::finish(work(&shared)) }), watch)
}

/// A page has one thread, so the work takes it in turns.
#[cfg(target_family = "wasm")]
fn spawn<T: Send + 'static>(work: impl AsyncFnOnce(&Watch) -> T + Send + 'static) -> (Task<T>, Arc<Watch>) {
    use std::task::{Context, Poll, Waker};

    #[wasm_bindgen::prelude::wasm_bindgen(raw_module = "./host.js")]
    extern "C" {
        async fn pause();
    }
    const TURN: std::time::Duration = std::time::Duration::from_millis(30);
    let watch = Arc::new(Watch::taking_turns(true));
    let shared = watch.clone();
    let in_turns = async move {
        let mut work = std::pin::pin!(work(&shared));
        loop {
            pause().await;
            let began = bevy::platform::time::Instant::now();
            while began.elapsed() < TURN {
                if let Poll::Ready(answer) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                    return answer;
                }
            }
        }
    };
    (bevy::tasks::AsyncComputeTaskPool::get().spawn_local(in_turns), watch)
}
