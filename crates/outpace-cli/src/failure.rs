//! What the command says on standard error, and how it ends when it cannot answer.

use std::io::{self, Write};

use outpace_base::{Error, Fault, Phrase, message};

use crate::language::say;
use crate::present::Flags;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{}", .0.say(&Flags))]
    Input(#[from] Error),
    #[error(transparent)]
    Search(#[from] outpace::Error),
    #[error(transparent)]
    Draw(#[from] outpace_draw::Error),
    #[error("{}", .error.say(&Flags))]
    Compile { error: Error, said: String },
    #[error("{}", say(cannot_write(.0)))]
    Output(#[from] io::Error),
}

fn cannot_write(error: &io::Error) -> Phrase {
    message!("cannot-write-result", "cannot write the result: {reason}", reason = error.to_string())
}

impl Failure {
    pub fn usage(message: impl Into<Phrase>, cure: impl Into<Phrase>) -> Self {
        Self::Input(Error::new(Fault::BadSetting, message, cure))
    }

    pub fn report(self) -> u8 {
        if matches!(&self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe) {
            return 0;
        }
        if let Self::Compile { said, .. } = &self {
            let _ = writeln!(io::stderr(), "{}", said.trim_end());
        }
        tell(Severity::Error, self.to_string());
        2
    }
}

/// The word that a line on standard error starts with.
#[derive(Clone, Copy)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// Unlike `eprintln!`, this does not panic when standard error is closed.
pub fn tell(severity: Severity, words: impl Into<Phrase>) {
    let label = match severity {
        Severity::Error => message!("severity-error", "error"),
        Severity::Warning => message!("severity-warning", "warning"),
        Severity::Note => message!("severity-note", "note"),
    };
    crate::progress::clear();
    let _ = writeln!(io::stderr(), "{}: {}", say(label), say(words));
}
