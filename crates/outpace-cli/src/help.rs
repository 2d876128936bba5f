//! The command's help, in the reader's language.
//!
//! Its English is in the doc comments that clap reads. The catalogue's `help.ftl` has the same by the
//! names of the commands and of their arguments.

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::{Arg, Command, CommandFactory};
use outpace_base::{Language, Phrase, message};

use crate::{Cli, language};

static IS_WANTED: AtomicBool = AtomicBool::new(false);

/// The parser for these arguments. If they ask for help, that is translated.
pub fn command(args: &[OsString]) -> Command {
    let asks = |arg: &OsString| ["-h", "--help", "help"].iter().any(|flag| arg == flag);
    IS_WANTED.store(args.len() == 1 || args.iter().any(asks), Ordering::Relaxed);
    match help_language() {
        Language::English => Cli::command(),
        _ => translated(Cli::command()),
    }
}

/// Help is put together on every run. Unless it is to be shown, it needs no catalogue.
fn help_language() -> Language {
    if IS_WANTED.load(Ordering::Relaxed) { language::spoken() } else { Language::English }
}

/// Words for a page of help.
pub fn say(words: Phrase) -> String {
    words.say(&help_language())
}

/// A heading, and below it `lines`, each of which starts with a line end.
pub fn examples(lines: &str) -> String {
    let heading = match lines.matches('\n').count() {
        1 => message!("example-heading", "Example:"),
        _ => message!("examples-heading", "Examples:"),
    };
    say(heading + lines)
}

fn about_id(command: &str) -> String {
    format!("help-about-{command}")
}

/// The id of an argument's help in one command, and then that of its help in any other.
fn argument_ids(command: &str, argument: &Arg) -> [String; 2] {
    let name = argument.get_id().as_str().replace('_', "-");
    [format!("help-{command}-{name}"), format!("help-{name}")]
}

fn translated(mut command: Command) -> Command {
    let look_up = |id: &String| help_language().look_up(id, &[]);
    command.build();
    let name = command.get_name().to_owned();
    if let Some(about) = look_up(&about_id(&name)) {
        command = command.about(about);
    }
    let translate = |argument: Arg| match argument_ids(&name, &argument).iter().find_map(look_up) {
        Some(help) => argument.help(help),
        None => argument,
    };
    command.mut_args(translate).mut_subcommands(translated)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ids(command: &mut Command) -> Vec<String> {
        command.build();
        let name = command.get_name();
        let mut all = vec![about_id(name)];
        all.extend(command.get_arguments().flat_map(|argument| argument_ids(name, argument)));
        all.extend(command.get_subcommands_mut().flat_map(ids));
        all
    }

    #[test]
    fn each_translation_is_of_a_command_or_an_argument() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../outpace-base/locales/ko/help.ftl");
        let (catalogue, known) = (std::fs::read_to_string(path).unwrap(), ids(&mut Cli::command()));
        let entries = catalogue.lines().filter(|line| line.starts_with(char::is_alphabetic));
        for id in entries.filter_map(|line| line.split(' ').next()) {
            assert!(known.iter().any(|known| known == id), "nothing says {id}");
        }
    }
}
