//! Progress on standard error, for work that turns out to be long.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use outpace::terrain::Monitor;

struct State {
    /// What is being done, or nothing.
    work: String,
    /// The width of the line that is on the screen.
    shown: usize,
}

static STATE: Mutex<State> = Mutex::new(State { work: String::new(), shown: 0 });

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A terminal gets one line that changes. A log gets a new line now and then.
pub fn start() {
    let (began, is_terminal) = (Instant::now(), io::stderr().is_terminal());
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(Duration::from_millis(if is_terminal { 500 } else { 10_000 }));
            let mut state = state();
            if !state.work.is_empty() {
                let (line, width) =
                    (format!("{} s: {}", began.elapsed().as_secs(), state.work), state.shown);
                let _ = if is_terminal {
                    write!(io::stderr(), "\r{line:width$}")
                } else {
                    writeln!(io::stderr(), "{line}")
                };
                state.shown = if is_terminal { width.max(line.len()) } else { 0 };
            }
        }
    });
}

pub fn report(work: &str, share: f64) {
    state().work =
        if share > 0.0 { format!("{work}, {:.0}%", 100.0 * share) } else { work.to_owned() };
}

/// Starts showing the progress of the engine's work.
pub fn monitor() -> Monitor {
    start();
    Monitor::new(|work, share| {
        report(work, share);
        ControlFlow::Continue(())
    })
}

/// Takes the line away, until more work is reported.
pub fn clear() {
    let mut state = state();
    state.work.clear();
    if let width @ 1.. = std::mem::take(&mut state.shown) {
        let _ = write!(io::stderr(), "\r{:width$}\r", "");
    }
}
