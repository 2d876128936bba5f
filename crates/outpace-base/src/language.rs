//! outpace's words in another language, from a catalogue.
//!
//! Each line of a catalogue has English, a tab, and its translation. In the English, `{}` stands for any
//! text, which is kept, `{#}` for a number, and `{*}` for more of outpace's words, which are translated in turn. In the
//! translation, `{0}` is the first of them. The first line that fits is taken.

/// A language for what is said of contest maps and their solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// That of the code.
    #[default]
    English,
    /// It is model-translated.
    Korean,
}

const KOREAN: &str = include_str!("korean.tsv");

impl Language {
    /// Lines of outpace's English in this language. What the catalogue lacks stays as it is.
    ///
    /// ```
    /// let said = outpace_base::Language::Korean.say("Out at tick 3, through [3, 1].");
    /// assert_eq!(said, "3틱에 [3, 1] 칸으로 탈출합니다.");
    /// ```
    pub fn say(self, english: &str) -> String {
        self.say_with("", english)
    }

    /// For a front end with words of its own. If both catalogues have a line that fits, the longer is taken.
    #[doc(hidden)]
    pub fn say_with(self, more: &str, english: &str) -> String {
        match self {
            Self::English => english.to_owned(),
            Self::Korean => {
                english.split('\n').map(|own| line(more, own)).collect::<Vec<_>>().join("\n")
            }
        }
    }
}

fn entries(catalogue: &str) -> impl Iterator<Item = (&str, &str)> {
    catalogue.lines().filter_map(|line| line.split_once('\t'))
}

/// Sentence by sentence if it is prose, and else as a whole.
fn line(more: &str, text: &str) -> String {
    let is_prose = text.ends_with('.') && text.starts_with(char::is_uppercase);
    let end = text
        .match_indices(". ")
        .map(|own| own.0)
        .find(|&at| text[at + 2..].starts_with(char::is_uppercase));
    match end.filter(|_| is_prose) {
        Some(end) => format!("{} {}", phrase(more, &text[..=end]), line(more, &text[end + 2..])),
        None => phrase(more, text),
    }
}

fn phrase(more: &str, text: &str) -> String {
    let first_fitting = |catalogue| {
        entries(catalogue).find_map(|(english, own)| Some((english, parts(english, text)?, own)))
    };
    let fitting =
        [KOREAN, more].into_iter().filter_map(first_fitting).max_by_key(|own| own.0.len());
    let Some((_, parts, own)) = fitting else { return text.to_owned() };
    let mut pieces = own.split('{');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |said, piece| {
        let (number, rest) =
            piece.split_once('}').expect("a catalogue has braces only around numbers");
        match parts[number.parse::<usize>().expect("a catalogue has braces only around numbers")] {
            (part, true) => said + &phrase(more, part) + rest,
            (part, false) => said + part + rest,
        }
    })
}

/// What stands in each gap of a pattern, and whether that is to be translated. Each is as short as it can be.
fn parts<'t>(pattern: &str, text: &'t str) -> Option<Vec<(&'t str, bool)>> {
    let Some((fixed, rest)) = pattern.split_once('{') else {
        return (pattern == text).then(Vec::new);
    };
    let (text, (mark, rest)) = (text.strip_prefix(fixed)?, rest.split_once('}')?);
    let ends = text.char_indices().map(|own| own.0).skip(1).chain([text.len()]);
    // `{#}` is a number, so that "{#} rows" does not fit every sentence that ends so.
    let fits = |part: &str| {
        !part.is_empty()
            && (mark != "#" || part.chars().all(|own| own.is_ascii_digit() || "-.,".contains(own)))
    };
    ends.take_while(|&end| fits(&text[..end])).find_map(|end| {
        let mut others = parts(rest, &text[end..])?;
        others.insert(0, (&text[..end], mark == "*"));
        Some(others)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_entry_is_reached_and_keeps_every_part() {
        for (english, own) in entries(KOREAN) {
            let gaps = english.matches('{').count();
            let sample = english.replace("{*}", "§").replace("{}", "§").replace("{#}", "7");
            let expected = english.split('{').skip(1).enumerate().fold(
                own.to_owned(),
                |said, (number, gap)| {
                    said.replace(
                        &format!("{{{number}}}"),
                        if gap.starts_with('#') { "7" } else { "§" },
                    )
                },
            );
            assert!((0..gaps).all(|number| own.contains(&format!("{{{number}}}"))), "{english}");
            assert_eq!(phrase("", &sample), expected, "an earlier entry hides {english:?}");
        }
    }
}
