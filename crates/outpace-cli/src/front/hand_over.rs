//! Runs the whole command, which is installed beside this program.

use std::ffi::OsString;
use std::io::{self, Read};
use std::process::{Command, ExitCode, ExitStatus, Stdio};
use std::{env, fs};

const WHOLE: &str = "outpace-full";

/// `taken` is what has been read from standard input already.
pub fn hand_over(args: &[OsString], taken: &[u8]) -> ExitCode {
    match run(args, taken) {
        Ok(status) => status.code().map_or(ExitCode::FAILURE, |code| (code as u8).into()),
        Err(error) => crate::fail(format_args!(
            "cannot start {WHOLE}: {error}. Keep it in the same folder as outpace, or install outpace again"
        )),
    }
}

fn run(args: &[OsString], taken: &[u8]) -> io::Result<ExitStatus> {
    // On some systems this is the link that started it.
    let this = fs::canonicalize(env::current_exe()?)?;
    let mut command =
        Command::new(this.with_file_name(WHOLE).with_extension(env::consts::EXE_EXTENSION));
    command.args(args);
    if taken.is_empty() {
        #[cfg(unix)]
        return Err(std::os::unix::process::CommandExt::exec(&mut command));
        #[cfg(not(unix))]
        return command.status();
    }
    let mut child = command.stdin(Stdio::piped()).spawn()?;
    if let Some(mut input) = child.stdin.take() {
        // It may refuse the input before its end, and then says why.
        let _ = io::copy(&mut taken.chain(io::stdin()), &mut input);
    }
    child.wait()
}
