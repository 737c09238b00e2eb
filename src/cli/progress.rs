//! What a terminal shows while a command works. Standard error gets nothing if it is no terminal.

use std::io::{self, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::output::plain;
use crate::odds::Watch;

const TICK: Duration = Duration::from_millis(150);
const QUIET_FOR: Duration = Duration::from_millis(500);

/// Work whose steps can be counted.
struct Counted {
    template: &'static str,
    steps: u64,
    doing: fn(u64) -> &'static str,
    watch: Arc<Watch>,
}

// A process has one terminal, so these are its own.
static BAR: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::no_length);
static COUNTED: Mutex<Option<Counted>> = Mutex::new(None);

/// Runs a whole command. Once it has taken more than a moment there is a spinner, or a bar for counted work.
pub(super) fn shown<T>(command: impl FnOnce() -> T) -> T {
    let (finished, wait) = channel::<()>();
    LazyLock::force(&BAR);
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut pause = QUIET_FOR;
            while wait.recv_timeout(std::mem::replace(&mut pause, TICK)) == Err(RecvTimeoutError::Timeout) {
                draw();
            }
            BAR.finish_and_clear();
        });
        let result = command();
        drop(finished);
        result
    })
}

fn draw() {
    let counted = COUNTED.lock().unwrap_or_else(PoisonError::into_inner);
    let template = counted.as_ref().map_or("{spinner} Working, {elapsed}", |it| it.template);
    BAR.set_style(
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner()),
    );
    if let Some(Counted { steps, doing, watch, .. }) = &*counted {
        BAR.set_length(*steps);
        BAR.set_position(watch.done());
        BAR.set_message(doing(watch.done()));
    }
    BAR.tick();
}

/// A line on standard error, above the bar. With that closed there is nobody left to tell.
pub(super) fn tell(line: &str) {
    BAR.suspend(|| _ = writeln!(io::stderr(), "{}", plain(line)));
}

/// Takes the spinner away while someone may be typing.
pub(super) fn paused<T>(wait: impl FnOnce() -> T) -> T {
    BAR.suspend(wait)
}

pub(super) fn with_progress<T>(trials: u64, job: impl FnOnce(&Watch) -> T) -> T {
    with_bar("{bar:40} {human_pos}/{human_len} trials, {eta} left", trials, |_| "", job)
}

/// `doing` names the work that follows a number of steps.
pub(super) fn with_bar<T>(
    template: &'static str,
    steps: u64,
    doing: fn(u64) -> &'static str,
    job: impl FnOnce(&Watch) -> T,
) -> T {
    let set = |counted| *COUNTED.lock().unwrap_or_else(PoisonError::into_inner) = counted;
    let watch = Arc::<Watch>::default();
    set(Some(Counted { template, steps, doing, watch: watch.clone() }));
    let result = job(&watch);
    set(None);
    result
}
