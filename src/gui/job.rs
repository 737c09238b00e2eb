//! Work that may be too slow for a frame.

use std::sync::Arc;
use std::time::Duration;

use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;

use super::host;
use super::pace::Pace;
use crate::odds::Watch;

/// The answer to the latest question `K`. Asking another calls off the one before.
pub(super) struct Job<K, T> {
    question: Option<K>,
    running: Option<(Task<T>, Arc<Watch>)>,
    answer: Option<T>,
}

impl<K, T> Default for Job<K, T> {
    fn default() -> Self {
        Self { question: None, running: None, answer: None }
    }
}

impl<K: PartialEq, T: Send + 'static> Job<K, T> {
    pub fn ask(&mut self, question: K, work: impl AsyncFnOnce(&Watch) -> T + Send + 'static) {
        if self.question.as_ref() == Some(&question) {
            return;
        }
        self.forget();
        self.running = Some(host::spawn(work));
        self.question = Some(question);
    }

    pub fn forget(&mut self) {
        if let Some((_, watch)) = self.running.take() {
            watch.cancel();
        }
        (self.question, self.answer) = (None, None);
    }

    /// Collects the answer if it has come, and else asks to be woken again soon.
    pub fn poll(&mut self, pace: &mut Pace) {
        let Some((task, _)) = &mut self.running else { return };
        self.answer = check_ready(task);
        if self.answer.is_some() {
            self.running = None;
            pace.keep_drawing();
        } else {
            pace.wake_in(Duration::from_millis(50));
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

    pub fn answer(&self) -> Option<&T> {
        self.answer.as_ref()
    }
}
