//! The program that is installed as `outpace`.
//!
//! Loading the whole command takes longer than most contest maps do. So this small one answers a
//! plain `solve` of a clean map, and hands everything else, and every fault, to `outpace-full`.
//! It must not use the `outpace_cli` library, which would make it large.

mod hand_over;

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::ExitCode;

use hand_over::hand_over;
use outpace::Search;
use outpace_io::contest::{Rules, visit_clean_cases};

/// The most that is taken from a pipe here. The whole command checks a longer input as it comes.
const MOST_PIPED: usize = 4 << 20;

fn main() -> ExitCode {
    let args: Vec<_> = env::args_os().skip(1).collect();
    let mut piped = Vec::new();
    let ended = PlainSolve::parse(&args).and_then(|solve| solve.run(&mut piped));
    ended.unwrap_or_else(|| hand_over(&args, &piped))
}

/// `None` if nothing could be written: the whole command then says why.
fn print(answers: &[u8]) -> Option<ExitCode> {
    let mut out = io::stdout().lock();
    let written = out.write(answers).ok()?;
    Some(match out.write_all(&answers[written..]).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            fail(format_args!("cannot write the result: {error}"))
        }
        _ => ExitCode::SUCCESS,
    })
}

fn fail(message: std::fmt::Arguments<'_>) -> ExitCode {
    let _ = writeln!(io::stderr(), "error: {message}");
    2.into()
}

/// `solve`, with no more than a file and `--rules NAME`.
#[derive(Default)]
struct PlainSolve<'a> {
    path: Option<&'a Path>,
    rules: Option<Rules>,
}

impl<'a> PlainSolve<'a> {
    fn parse(args: &'a [OsString]) -> Option<Self> {
        let (mut words, mut solve) = (args.iter(), Self::default());
        words.next().filter(|&word| word == "solve")?;
        while let Some(word) = words.next() {
            if word == "--rules" && solve.rules.is_none() {
                let name = words.next()?;
                solve.rules = Some(*Rules::ALL.iter().find(|rules| name == rules.name())?);
            } else if word.as_encoded_bytes().starts_with(b"-") || solve.path.is_some() {
                return None;
            } else {
                solve.path = Some(word.as_ref());
            }
        }
        Some(solve)
    }

    /// With `None`, standard input is left as it was, but for what is now in `piped`.
    fn run(&self, piped: &mut Vec<u8>) -> Option<ExitCode> {
        if let Some(path) = self.path {
            // Opening a named pipe would take its data.
            let is_map = path.is_file() && !outpace_io::is_scenario(path);
            return self.run_on(&mut is_map.then(|| File::open(path))?.ok()?);
        }
        if let Some(mut file) = redirected_file() {
            let origin = file.stream_position().ok()?;
            return self.run_on(&mut file).or_else(|| {
                let _ = file.seek(SeekFrom::Start(origin));
                None
            });
        }
        if io::stdin().is_terminal() {
            return None;
        }
        piped.try_reserve_exact(MOST_PIPED).ok()?;
        let len = io::stdin().take(MOST_PIPED as u64).read_to_end(piped).ok()?;
        (len < MOST_PIPED).then(|| self.run_on(&mut Cursor::new(piped)))?
    }

    fn run_on(&self, input: &mut (impl Read + Seek)) -> Option<ExitCode> {
        let (mut search, mut answers) = (Search::new(), Vec::new());
        visit_clean_cases(input, self.rules, |case| {
            writeln!(answers, "{}", case.answer(&mut search, 0).ok()?).ok()
        })?;
        print(&answers)
    }
}

/// Standard input, if it is a file on disk.
fn redirected_file() -> Option<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    let file = File::from(handle.ok()?);
    file.metadata().ok()?.is_file().then_some(file)
}
