//! Work that lets other Python threads run, and that Ctrl-C ends.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use outpace::terrain::Monitor;
use pyo3::prelude::*;

/// Taking the GIL from a busy thread costs 5 ms, so signals are not checked more often than this.
const PATIENCE: Duration = Duration::from_millis(100);

thread_local! {
    static CHECKED: Cell<Instant> = Cell::new(Instant::now());
    /// What a signal's handler raised, on its way past the engine.
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// Runs `work` without the GIL. If a signal stops it, the error is that of the signal's handler.
pub fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
    CHECKED.set(Instant::now());
    let result = py.detach(work);
    RAISED.take().map_or(result, Err)
}

/// Whether to go on, for work inside [`detached`].
pub fn check_signals() -> ControlFlow<()> {
    if CHECKED.get().elapsed() < PATIENCE {
        return ControlFlow::Continue(());
    }
    let raised = Python::try_attach(|py| py.check_signals().err()).flatten();
    CHECKED.set(Instant::now());
    raised.map_or(ControlFlow::Continue(()), |error| {
        RAISED.set(Some(error));
        ControlFlow::Break(())
    })
}

pub fn monitor() -> Monitor {
    Monitor::new(|_, _| check_signals())
}
