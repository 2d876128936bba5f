//! What a check found: as values, in words, and as JSON.

use std::time::Duration;

use outpace_base::{Language, Phrase, message};
use outpace_io::contest::{Case, Rules};
use serde::Serialize;

use crate::clues::Clue;
use crate::diagnose::Diagnosis;
use crate::{Run, Verdict};

/// The JSON keeps only so many letters of an output that is past its limit.
const MOST_KEPT: usize = 4000;

/// What a check found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The verdict on the first input that failed, or `Accepted`.
    pub verdict: Verdict,
    /// The inputs that were run, up to that one.
    pub(crate) tried: usize,
    /// The time of the slowest of those runs.
    pub(crate) slowest: Duration,
    /// The limit that it had.
    pub(crate) time_limit: Duration,
    /// The smallest failure that was found.
    pub failure: Option<Failure>,
    /// Why the last input could not be judged, if it could not.
    pub(crate) undecided: Option<Phrase>,
    pub(crate) rules: Rules,
    pub(crate) seed: u64,
}

/// An input on which a program fails.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// Its text.
    pub input: String,
    /// Its maps.
    pub cases: Vec<Case>,
    /// A right output.
    pub expected: String,
    /// What the program did.
    pub run: Run,
    /// More about the verdict, or nothing.
    pub detail: Phrase,
    /// Whether no one step could shrink it further.
    pub(crate) is_fully_shrunk: bool,
    /// The mistake that explains all that the program printed, if one does.
    pub(crate) diagnosis: Option<Diagnosis>,
    /// With none, what its failures were seen to need.
    pub(crate) clues: Vec<Clue>,
}

impl Failure {
    /// Whether a known mistake explains all that the program printed.
    pub fn is_explained(&self) -> bool {
        self.diagnosis.is_some()
    }

    /// The rows and columns of its first few maps.
    pub fn sizes(&self) -> String {
        let size = |case: &Case| format!("{}×{}", case.grid().rows(), case.grid().cols());
        self.cases.iter().take(5).map(size).collect::<Vec<_>>().join(", ")
    }

    /// The start of the right output and of the program's, each on one line and safe to show.
    pub fn glimpses(&self, language: Language) -> [String; 2] {
        [&self.expected, &self.run.output].map(|output| {
            let words: Vec<_> = output.split_whitespace().take(100).collect();
            let line = words.join(" ").replace(char::is_control, "\u{fffd}");
            match line.char_indices().nth(200) {
                _ if line.is_empty() => message!("no-output", "(nothing)").say(&language),
                Some((cut, _)) => format!("{}…", &line[..cut]),
                None => line,
            }
        })
    }
}

impl Report {
    /// The verdict, in a few sentences. After a failure, the last leads to its input.
    pub fn headline(&self) -> Phrase {
        let (tried, seed) = (self.tried, self.seed.to_string());
        if let Some(why) = &self.undecided {
            return message!(
                "headline-undecided",
                "No verdict: it passed {passed} inputs (seed {seed}). The next could not be judged here: {why}.",
                passed = tried - 1,
                seed,
                why
            );
        }
        let Some(failure) = &self.failure else {
            let passed = message!(
                "headline-accepted",
                "AC on all {tried} inputs tried (seed {seed}). The slowest took {slowest} s, of {limit} s allowed.",
                tried,
                seed,
                slowest = format!("{:.2}", self.slowest.as_secs_f64()),
                limit = self.time_limit.as_secs_f64().to_string()
            );
            let doubt = message!("no-proof", "That is no proof: another seed tries other maps.");
            return Phrase::join([passed, self.judges_limit()], " ") + "\n" + doubt;
        };
        let failed = message!(
            "headline-failed",
            "{code}: {verdict} on input {tried} (seed {seed}).",
            code = self.verdict.code(),
            verdict = self.verdict.in_full(),
            tried,
            seed
        );
        let lead = match failure.is_fully_shrunk {
            true => message!("smallest-found", "The smallest that was found:"),
            false => message!(
                "smallest-in-time",
                "The smallest that was found in the time for shrinking:"
            ),
        };
        failed + " " + lead
    }

    /// The judge's own time limit in a sentence. It is empty if that is not known.
    pub fn judges_limit(&self) -> Phrase {
        let Some(seconds) = self.rules.limits().seconds else { return Phrase::default() };
        message!(
            "judges-limit",
            "The judge's own limit is {seconds} s, and slower languages may get more.",
            seconds = seconds.to_string()
        )
    }

    /// The mistakes, or else each clue and its hints, a line each.
    pub fn advice(&self) -> Vec<Phrase> {
        let Some(failure) = &self.failure else { return Vec::new() };
        let mistakes = failure.diagnosis.iter().flat_map(|found| &found.sentences);
        let mut lines: Vec<_> = mistakes
            .map(|mistake| message!("likely-mistake", "Likely mistake: {mistake}", mistake))
            .collect();
        for clues in failure.clues.chunk_by(|one, other| one.text == other.text) {
            lines.push(message!("clue", "Clue: {clue}", clue = &clues[0].text));
            lines.extend(clues.iter().map(|clue| clue.hint.clone()));
        }
        if lines.is_empty() && self.verdict != Verdict::TimeLimit {
            lines.push(message!(
                "no-clue",
                "No known mistake fits all of this program's answers, and no clue was found."
            ));
        }
        lines
    }

    /// One JSON object. `sanitizer` has the lines that sanitizers wrote for the failing input, if any.
    pub fn to_json(&self, language: Language, sanitizer: &[String]) -> String {
        let say = |words: &Phrase| words.say(&language);
        let clue = |clue: &Clue| ClueJson {
            kind: clue.kind,
            text: say(&clue.text),
            hint: say(&clue.hint),
        };
        let kept = if self.verdict == Verdict::OutputLimit { MOST_KEPT } else { usize::MAX };
        let has_crashed = self.verdict == Verdict::RuntimeError;
        let failure = self.failure.as_ref().map(|failure| FailureJson {
            input: &failure.input,
            expected: &failure.expected,
            output: failure.run.output.chars().take(kept).collect(),
            stderr: &failure.run.errors,
            detail: say(&failure.detail),
            cells: failure.cases.iter().map(|case| case.grid().rows() * case.grid().cols()).sum(),
            fully_shrunk: failure.is_fully_shrunk,
            mistake: failure.diagnosis.as_ref().map(|found| found.name),
            mistakes: failure.diagnosis.as_ref().map_or(&[], |found| &found.names),
            diagnosis: failure
                .diagnosis
                .as_ref()
                .map(|found| say(&Phrase::join(found.sentences.clone(), " "))),
            clues: failure.clues.iter().map(clue).collect(),
            cause: if has_crashed { failure.run.cause() } else { Vec::new() },
            sanitizer,
        });
        let json = Json {
            verdict: self.verdict.code(),
            seed: self.seed,
            tried: self.tried,
            slowest: self.slowest.as_secs_f64(),
            time_limit: self.time_limit.as_secs_f64(),
            judge_time_limit: self.rules.limits().seconds,
            failure,
        };
        serde_json::to_string(&json).expect("its keys are all text")
    }
}

#[derive(Serialize)]
struct Json<'a> {
    verdict: &'static str,
    seed: u64,
    tried: usize,
    slowest: f64,
    time_limit: f64,
    judge_time_limit: Option<u8>,
    failure: Option<FailureJson<'a>>,
}

#[derive(Serialize)]
struct FailureJson<'a> {
    input: &'a str,
    expected: &'a str,
    output: String,
    stderr: &'a str,
    detail: String,
    cells: usize,
    fully_shrunk: bool,
    mistake: Option<&'static str>,
    mistakes: &'a [&'static str],
    diagnosis: Option<String>,
    clues: Vec<ClueJson>,
    cause: Vec<&'a str>,
    sanitizer: &'a [String],
}

#[derive(Serialize)]
struct ClueJson {
    kind: &'static str,
    text: String,
    hint: String,
}
