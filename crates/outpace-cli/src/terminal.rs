//! The terminal: what it can show, and how it is borrowed and given back.

use std::io::{self, IsTerminal};

use anstream::{AutoStream, ColorChoice};
use crossterm::{cursor, execute, terminal};
use outpace_draw::Screen;

/// Standard output, as a place to draw. A pipe has no colour and no size.
pub fn screen() -> Screen {
    let colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    #[cfg(windows)]
    let colour = colour && crossterm::ansi_support::supports_ansi();
    let screen = Screen::default().with_language(crate::language::spoken());
    let screen = if colour { screen.in_colour() } else { screen };
    if io::stdout().is_terminal() {
        let [lines, columns] = size();
        return screen.with_window(lines, columns);
    }
    screen
}

/// The window's lines and columns. A terminal that does not know its own counts as 24 by 80.
pub fn size() -> [usize; 2] {
    match terminal::size() {
        Ok((columns @ 1.., lines @ 1..)) => [lines.into(), columns.into()],
        _ => [24, 80],
    }
}

/// The whole window and each key as it is pressed, until this is dropped, or a panic or signal
/// ends the process.
pub struct FullScreen(());

impl FullScreen {
    pub fn enter() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
        }));
        #[cfg(unix)]
        watch_signals()?;
        let guard = Self(());
        borrow()?;
        Ok(guard)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        give_back();
    }
}

fn borrow() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide)
}

fn give_back() {
    let _ = execute!(
        io::stdout(),
        cursor::Show,
        terminal::EnableLineWrap,
        terminal::LeaveAlternateScreen
    );
    let _ = terminal::disable_raw_mode();
}

/// On a thread of its own, since the main one may be stuck on a terminal that has gone.
#[cfg(unix)]
fn watch_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
    use signal_hook::low_level::{emulate_default_handler, raise};

    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            // Held so that no frame is drawn on the restored screen.
            let _out = io::stdout().lock();
            give_back();
            let _ = emulate_default_handler(signal);
            // Only a stop comes back here. A change of size makes the replay draw again.
            let _ = borrow().and_then(|()| raise(SIGWINCH));
        }
    });
    Ok(())
}

/// Does what Ctrl-Z does when keys are not raw.
pub fn suspend() {
    #[cfg(unix)]
    let _ = signal_hook::low_level::raise(signal_hook::consts::SIGTSTP);
}
