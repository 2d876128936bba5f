use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal::{Clear, ClearType};
use crossterm::{cursor, queue};
use outpace_base::{Phrase, message};
use outpace_draw::Race;

use crate::failure::Failure;
use crate::input::Input;
use crate::language::say;
use crate::runner::Runner;
use crate::terminal::{self, FullScreen};
use crate::{help, present};

#[derive(clap::Args)]
#[command(after_help = help_on_keys())]
pub struct Play {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    runner: Runner,
}

const FRAME: Duration = Duration::from_millis(40);

fn keys() -> Phrase {
    message!("play-keys", "space pause  ←/→ step  +/- speed  r restart  q quit")
}

fn help_on_keys() -> String {
    let heading = message!("keys-heading", "Keys:");
    let jumps = message!("play-jump-keys", "Home and End jump to the start and the finish");
    help::say(Phrase::join([heading, keys(), jumps], "\n  "))
}

impl Play {
    pub fn run(self) -> Result<(), Failure> {
        if !io::stdout().is_terminal() {
            return Err(Failure::usage(
                message!("play-needs-terminal", "play needs a terminal"),
                message!("use-show-or-draw", "for a pipe or a file, use `solve --show` or `draw`"),
            ));
        }
        let report = present::race(&self.input.one_map()?.0, &self.runner.question())?;
        let race = report.race().expect("a race was asked for").clone().into();
        let full_screen = FullScreen::enter()?;
        replay(&race)?;
        drop(full_screen);
        Ok(writeln!(io::stdout(), "{}", say(race.outcome()))?)
    }
}

fn replay(race: &Race) -> io::Result<()> {
    let mut replay = race.replay(terminal::screen());
    let mut player = Player::new(replay.end() / replay.step());
    let (mut shown, mut last) = (String::new(), Instant::now());
    loop {
        let frame = replay.frame(if player.time < player.end {
            player.moment() * replay.step()
        } else {
            replay.end()
        }) + &player.status();
        if frame != shown {
            show(&frame)?;
            shown = frame;
        }
        let has_event = !player.is_playing || event::poll(FRAME)?;
        let event = has_event.then(event::read).transpose()?;
        player.advance(std::mem::replace(&mut last, Instant::now()).elapsed());
        match event {
            Some(Event::Key(key)) if key.kind != KeyEventKind::Release && !player.press(key) => {
                return Ok(());
            }
            Some(Event::Resize(..)) => {
                (replay, shown) = (race.replay(terminal::screen()), String::new())
            }
            _ => {}
        }
    }
}

fn show(frame: &str) -> io::Result<()> {
    let mut bytes = Vec::new();
    // However small the window, the last line shows: it has the keys.
    let mut lines = frame.lines();
    let keys = lines.next_back();
    for (number, line) in lines.take(terminal::size()[0] - 1).chain(keys).enumerate() {
        queue!(bytes, cursor::MoveTo(0, number as u16), Clear(ClearType::CurrentLine))?;
        bytes.extend(line.as_bytes());
    }
    queue!(bytes, Clear(ClearType::FromCursorDown))?;
    let mut out = io::stdout().lock();
    out.write_all(&bytes)?;
    out.flush()
}

/// Its times are counted in steps.
struct Player {
    time: f64,
    end: f64,
    is_playing: bool,
    /// A multiple of the usual rate, at which no race takes longer than 15 seconds.
    speed: f64,
}

impl Player {
    fn new(end: f64) -> Self {
        Self { time: 0.0, end, is_playing: true, speed: 1.0 }
    }

    fn moment(&self) -> f64 {
        if self.time < self.end { self.time.floor() } else { self.end }
    }

    fn status(&self) -> String {
        let state = match self.is_playing {
            true => message!("playing", "playing"),
            false => message!("paused", "paused"),
        };
        say(state + format!(" ×{}  |  ", self.speed) + keys())
    }

    fn advance(&mut self, elapsed: Duration) {
        if self.is_playing {
            // After a suspension, it goes on from where it was.
            let seconds = elapsed.min(10 * FRAME).as_secs_f64();
            self.time = self.end.min(self.time + seconds * self.speed * (self.end / 15.0).max(2.0));
            self.is_playing = self.time < self.end;
        }
    }

    fn pause_at(&mut self, time: f64) {
        (self.time, self.is_playing) = (time.clamp(0.0, self.end), false);
    }

    /// Returns whether to go on.
    fn press(&mut self, key: KeyEvent) -> bool {
        let control = key.modifiers.contains(KeyModifiers::CONTROL);
        match key.code {
            KeyCode::Char('c' | 'd') if control => return false,
            KeyCode::Char('z') if control => terminal::suspend(),
            // A Korean keyboard has these letters on Q and R.
            KeyCode::Char('q' | 'Q' | 'ㅂ' | 'ㅃ') | KeyCode::Esc => return false,
            KeyCode::Char(' ') if self.time < self.end => self.is_playing = !self.is_playing,
            KeyCode::Char(' ' | 'r' | 'ㄱ') => (self.time, self.is_playing) = (0.0, true),
            KeyCode::Right | KeyCode::Char('.' | 'l') => self.pause_at(self.moment() + 1.0),
            KeyCode::Left | KeyCode::Char(',' | 'h') => self.pause_at(self.moment().ceil() - 1.0),
            KeyCode::Home => self.pause_at(0.0),
            KeyCode::End => self.pause_at(self.end),
            KeyCode::Up | KeyCode::Char('+' | '=') => self.speed = (self.speed * 2.0).min(64.0),
            KeyCode::Down | KeyCode::Char('-') => self.speed = (self.speed / 2.0).max(1.0 / 64.0),
            _ => {}
        }
        true
    }
}
