//! The language that the command speaks.

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering};

use outpace_base::{Language, Phrase};

use crate::present::Flags;

static IS_KOREAN: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LanguageName {
    En,
    Ko,
}

/// From `--lang`, or else the locale. It is needed before the arguments are parsed, for their help.
pub fn choose(args: &[OsString]) {
    let options: Vec<_> =
        args.iter().map_while(|arg| arg.to_str().or(Some("")).filter(|&arg| arg != "--")).collect();
    let after_flag = options.windows(2).find(|pair| pair[0] == "--lang").map(|pair| pair[1]);
    let given = after_flag.or(options.iter().find_map(|arg| arg.strip_prefix("--lang=")));
    // Only what is said of contest maps is translated, and half of each language would serve nobody.
    let has_scenario = options.iter().any(|arg| outpace_io::is_scenario(arg.as_ref()));
    let name = given.map(str::to_owned).or_else(locale).unwrap_or_default();
    IS_KOREAN.store(
        !has_scenario && name.split(['_', '-', '.']).next() == Some("ko"),
        Ordering::Relaxed,
    );
}

fn locale() -> Option<String> {
    let set = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .iter()
        .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
    #[cfg(windows)]
    let set = set.or_else(sys_locale::get_locale);
    set
}

pub fn spoken() -> Language {
    if IS_KOREAN.load(Ordering::Relaxed) { Language::Korean } else { Language::English }
}

/// Words in that language, and in the command's terms.
pub fn say(words: impl Into<Phrase>) -> String {
    words.into().say(&Flags)
}
