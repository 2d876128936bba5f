use std::fs;

use outpace_testkit::contest::ESCAPES;

use crate::run::{data, outpace};

/// Each input of a rule set with the expected output, and what the command prints.
fn run_all(rules: &str) -> Vec<[String; 3]> {
    let paths =
        fs::read_dir(data("contest").join(rules)).unwrap().map(|entry| entry.unwrap().path());
    let run = |path: std::path::PathBuf| {
        let input = fs::read_to_string(&path).unwrap();
        let printed = outpace(&["solve", path.to_str().unwrap()], "").answer();
        assert_eq!(outpace(&["solve", "--rules", rules], &input).answer(), printed);
        [input, fs::read_to_string(path.with_extension("out")).unwrap(), printed]
    };
    let runs: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|ending| ending == "in"))
        .map(run)
        .collect();
    assert!(!runs.is_empty(), "no data for {rules}");
    runs
}

#[test]
#[cfg_attr(not(has_test_data), ignore = "needs OUTPACE_TEST_DATA")]
fn answers_are_the_judges_byte_for_byte() {
    for rules in ["boj-4179", "boj-3055", "uva-11624", "boj-5427", "leetcode-2258", "ioi-mecho"] {
        for [input, expected, printed] in run_all(rules) {
            assert_eq!(printed, expected, "{input}");
        }
    }
}

#[test]
#[cfg_attr(not(has_test_data), ignore = "needs OUTPACE_TEST_DATA")]
fn cses_routes_are_legal_and_as_short_as_the_judges() {
    let cses = ESCAPES[4];
    for [input, expected, printed] in run_all(cses.name) {
        assert!(printed.lines().take(2).eq(expected.lines().take(2)));
        cses.judge(&cses.parse(&input), 0, printed.strip_suffix('\n').unwrap());
    }
}
