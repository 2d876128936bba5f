use std::fs::{self, File};
use std::io::Write;
use std::process::{Command, Stdio};

use outpace_io::contest::Rules;
use serde_json::json;

use crate::run::{OUTPACE, example, outpace};

pub const FIRE: &str = "4 4\n####\n#JF#\n#..#\n#..#\n";

#[test]
fn the_statements_samples() {
    for (map, answer) in [
        (FIRE, "3\n"),
        ("4 4\n####\n#JF#\n#..#\n####\n", "IMPOSSIBLE\n"),
        ("3 3\nD.*\n...\n.S.\n", "3\n"),
        ("3 3\nD.*\n...\n..S\n", "KAKTUS\n"),
        ("5 8\n########\n#M..A..#\n#.#.M#.#\n#M#..#..\n#.######\n", "YES\n5\nRRDDR\n"),
    ] {
        assert_eq!(outpace(&["solve"], map).answer(), answer);
    }
}

#[test]
fn json_has_an_object_for_each_case() {
    let objects =
        outpace(&["solve", "-", "--json"], &format!("2\n{FIRE}3 3\n###\n#J#\n###\n")).json();
    let expected = [
        json!({"escaped": true, "time": 3, "route": [[1, 1], [2, 1], [3, 1]], "rules": "uva-11624"}),
        json!({"escaped": false, "time": null, "route": null, "rules": "uva-11624"}),
    ];
    assert_eq!(objects, expected);
}

#[test]
fn times_include_the_wait_but_a_routes_length_does_not() {
    let depart = |ticks, map| outpace(&["solve", "--depart", ticks], map);
    assert_eq!(depart("2", "1 5\n*..SD\n").answer(), "3\n");
    assert_eq!(depart("3", "1 5\n*..SD\n").answer(), "KAKTUS\n");
    assert_eq!(depart("4294967295", "1 1\nJ\n").answer(), "4294967296\n");
    assert_eq!(depart("7", "3 3\n###\n#A.\n###\n").answer(), "YES\n1\nR\n");
    for ticks in ["-1", "1.5", "4294967296"] {
        depart(ticks, FIRE).assert_refused(&["whole ticks"]);
    }
}

#[test]
fn notes_stay_off_standard_output() {
    let ran = outpace(&["solve"], &format!("Sample\n{FIRE}"));
    assert_eq!((ran.status, &*ran.out), (Some(0), "3\n"));
    assert_eq!(ran.err, "note: skipped line 1 as a title: \"Sample\"\n");
}

#[test]
fn a_fault_in_a_later_case_leaves_no_answers() {
    outpace(&["solve"], &format!("2\n{FIRE}1 2\nJ?\n"))
        .assert_refused(&["standard input, line 8, column 2"]);
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    outpace(&["solve", "no-such-map.txt"], "")
        .assert_refused(&["no-such-map.txt", "check the name"]);
    outpace(&["solve", "."], "").assert_refused(&["cannot read"]);
    outpace(&["solve", "--rules", "boj-4197"], FIRE).assert_refused(&["boj-4179"]);
}

#[test]
fn a_redirected_file_is_read_clean_or_not() {
    let folder = tempfile::tempdir().unwrap();
    for text in [FIRE.to_owned(), FIRE.to_lowercase()] {
        fs::write(folder.path().join("map"), text).unwrap();
        let done = Command::new(OUTPACE)
            .arg("solve")
            .stdin(File::open(folder.path().join("map")).unwrap())
            .output();
        assert_eq!(done.unwrap().stdout, b"3\n");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut command = Command::new(OUTPACE);
    command
        .args(["solve", "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    write!(child.stdin.take().unwrap(), "1 90002\nS{}D\n", ".".repeat(90_000)).unwrap();
    let done = child.wait_with_output().unwrap();
    assert_eq!((done.status.code(), done.stderr), (Some(0), Vec::new()));
}

#[test]
fn help_and_completions_list_every_rule_set() {
    for args in [
        &["--help"][..],
        &["solve", "--help"],
        &["completions", "bash"],
        &["completions", "zsh"],
        &["completions", "fish"],
    ] {
        let text = outpace(args, "").answer();
        assert!(Rules::ALL.iter().all(|rules| text.contains(rules.name())), "{text}");
    }
}

#[test]
fn each_commands_help_begins_with_its_line_in_the_list() {
    let list = outpace(&["--help"], "").answer();
    for command in ["solve", "deadline", "speed", "pinches", "compare", "ensemble", "draw", "play"]
    {
        let help = outpace(&[command, "--help"], "").answer();
        assert!(list.contains(help.lines().next().unwrap()), "{help}");
    }
}

#[test]
fn the_examples_have_the_answers_that_the_docs_give() {
    for (name, answer) in [("fire.txt", "23\n"), ("flood.txt", "11\n"), ("tutorial.txt", "4\n")] {
        assert_eq!(outpace(&["solve", &example(name)], "").answer(), answer);
    }
}

#[test]
fn a_scenario_on_standard_input_is_recognised() {
    outpace(&["solve"], "[terrain]\nfile = 'a.tif'\n[[exits]]\n")
        .assert_refused(&["is a scenario", ".toml"]);
}
