//! Progress on standard error, for work that turns out to be long.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use outpace::terrain::Monitor;

const BETWEEN_LOG_LINES: Duration = Duration::from_secs(10);

/// A terminal gets one line that changes. A log gets a new line now and then.
enum Progress {
    Terminal(ProgressBar),
    Log { began: Instant, last_line: Instant },
}

static PROGRESS: Mutex<Option<Progress>> = Mutex::new(None);

fn progress() -> MutexGuard<'static, Option<Progress>> {
    PROGRESS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn start() -> Progress {
    if !io::stderr().is_terminal() {
        return Progress::Log { began: Instant::now(), last_line: Instant::now() };
    }
    let style =
        ProgressStyle::with_template("{elapsed}: {wide_msg}").expect("the template is right");
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(250));
    Progress::Terminal(bar)
}

pub fn report(work: &str, share: f64) {
    let words =
        if share > 0.0 { format!("{work}, {:.0}%", 100.0 * share) } else { work.to_owned() };
    match progress().get_or_insert_with(start) {
        Progress::Terminal(bar) => bar.set_message(words),
        Progress::Log { began, last_line } if last_line.elapsed() >= BETWEEN_LOG_LINES => {
            *last_line = Instant::now();
            let _ = writeln!(io::stderr(), "{}s: {words}", began.elapsed().as_secs());
        }
        Progress::Log { .. } => {}
    }
}

/// Shows the progress of the engine's work.
pub fn monitor() -> Monitor {
    Monitor::new(|work, share| {
        report(work, share);
        ControlFlow::Continue(())
    })
}

/// Takes the line away, until more work is reported.
pub fn clear() {
    if let Some(Progress::Terminal(bar)) = progress().take() {
        bar.finish_and_clear();
    }
}
