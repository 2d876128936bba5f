//! Recognises the rules from a map's symbols.

use outpace_base::{Error, Fault, Setting, message};

use super::Rules;
use super::header::Numbers;
use super::lines::Lines;

/// The rules that `rows` fit. No two rule sets can both read a map, so for a faulty one this picks
/// the nearest, whose reader then names the fault. `case_count` is a first line that may be one.
pub(super) fn detect(rows: Lines<'_>, case_count: Option<Numbers<'_>>) -> Result<Rules, Error> {
    let mut is_symbol = [false; 256];
    for symbol in Rules::of_lines(None).flat_map(Rules::symbols) {
        is_symbol[usize::from(symbol)] = true;
    }
    // The letters of stray words, such as "Sample Output", are no runners.
    let map_lines = rows.filter(|line| {
        let marks = || line.text.bytes().filter(u8::is_ascii_graphic);
        5 * marks().filter(|mark| is_symbol[usize::from(mark.to_ascii_uppercase())]).count()
            >= 3 * marks().count()
    });
    let mut seen = [0_u64; 256];
    for byte in map_lines.clone().flat_map(|line| line.text.bytes()) {
        seen[usize::from(byte.to_ascii_uppercase())] += 1;
    }
    let fit = |rules: Rules| {
        let known: u64 = rules.symbols().map(|symbol| seen[usize::from(symbol)]).sum();
        (known, seen[usize::from(rules.0.runner)] > 0, rules.0.counted == case_count.is_some())
    };
    // Of equals, the last is taken.
    let best =
        Rules::of_lines(None).rev().max_by_key(|&rules| fit(rules)).unwrap_or(Rules::BOJ_4179);
    let (known, has_runner, _) = fit(best);
    let rival = Rules::of_lines(None)
        .find(|&rules| rules.0.runner != best.0.runner && fit(rules).0 == known && fit(rules).1);
    let Some(rival) = rival.filter(|_| has_runner) else {
        return Ok(best);
    };

    let runners = [best, rival].map(|rules| char::from(rules.0.runner));
    let error = Error::new(
        Fault::BadMap,
        message!(
            "two-kinds-of-runner",
            "`{runner}` is the runner of {rules} and `{other}` of {rival}, and the input has both",
            runner = runners[0],
            rules = best.name(),
            other = runners[1],
            rival = rival.name()
        ),
        message!(
            "keep-to-one-set",
            "keep to one set of symbols, or choose the rules with {setting}",
            setting = Setting::Rules
        ),
    );
    let find = |runner: char| {
        map_lines.clone().find_map(|line| {
            line.letters()
                .find(|found| found.1.eq_ignore_ascii_case(&runner))
                .map(|found| (found.0, line))
        })
    };
    match runners.into_iter().filter_map(find).max_by_key(|&(offset, _)| offset) {
        Some((offset, line)) => Err(line.point(error, offset)),
        None => Err(error),
    }
}
