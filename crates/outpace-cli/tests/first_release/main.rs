//! What was written against the first release, `cf05b61`, still works. Never edit these to fit a change:
//! only follow the changelog's upgrade steps.
//!
//! `files` are that release's examples, and `runs.jsonl` is what its command gave for them.

use std::fs;
use std::process::Command;

use serde_json::Value;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/first_release");

/// What that release got wrong, and the right value. It called a map fully shrunk that was not,
/// and gave a place that is moved 30 m no time to walk them.
const CORRECTED: [[&str; 2]; 3] = [
    [r#""input": "1 2\n.J\n""#, r#""input": "1 1\nJ\n""#],
    [r#""cells": 2, "fully"#, r#""cells": 1, "fully"#],
    ["2972.61,3010.64", "2947.61,3035.64"],
];

/// The changelog's steps for its scenario. A clearance now counts from a cell's edge, and cells are 30 m.
const UPGRADED: [&str; 2] = ["clearance = 45", "clearance = 15\ncomplete = true"];

/// Every key is still there with its value, to the accuracy of the engine. More keys are allowed.
#[track_caller]
fn assert_holds(now: &Value, then: &Value) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().for_each(|(key, value)| assert_holds(now.get(key).expect(key), value));
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_holds(now, then));
        }
        (Value::Number(_), _) if then == "any number" => {}
        (Value::Number(now), Value::Number(then)) => {
            let [now, then] = [now, then].map(|number| number.as_f64().unwrap());
            assert!((now - then).abs() <= 5e-6 * then.abs(), "{now} was {then}");
        }
        _ => assert_eq!(now, then),
    }
}

fn table(csv: &str) -> Value {
    let field = |text: &str| text.parse::<f64>().map_or(Value::from(text), Value::from);
    csv.lines().map(|line| line.split(',').map(field).collect::<Value>()).collect()
}

#[test]
#[cfg(unix)]
fn its_commands_give_the_same_answers_keys_and_statuses() {
    let scratch = tempfile::tempdir().unwrap();
    for file in fs::read_dir(format!("{FOLDER}/files")).unwrap().flatten() {
        let text = fs::read_to_string(file.path()).unwrap().replace(UPGRADED[0], UPGRADED[1]);
        fs::write(scratch.path().join(file.file_name()), text).unwrap();
    }
    let out = scratch.path().join("out").display().to_string();
    let written = |ending| fs::read_to_string(format!("{out}.{ending}")).unwrap();
    for line in fs::read_to_string(format!("{FOLDER}/runs.jsonl")).unwrap().lines() {
        let line = CORRECTED.iter().fold(line.to_owned(), |line, [was, is]| line.replace(was, is));
        let then: Value = serde_json::from_str(&line).unwrap();
        let args = then["args"]
            .as_array()
            .unwrap()
            .iter()
            .map(|arg| arg.as_str().unwrap().replace("OUT", &out));
        let ran = Command::new(env!("CARGO_BIN_EXE_outpace"))
            .args(args)
            .current_dir(scratch.path())
            .output()
            .unwrap();
        assert_eq!(Value::from(ran.status.code()), then["status"], "{line}");
        match then.get("json") {
            Some(json) => assert_holds(&serde_json::from_slice(&ran.stdout).unwrap(), json),
            None => {
                assert_eq!(String::from_utf8_lossy(&ran.stdout), then["text"].as_str().unwrap())
            }
        }
        if let Some(geojson) = then.get("geojson") {
            assert_holds(&serde_json::from_str(&written("geojson")).unwrap(), geojson);
        }
        if let Some(csv) = then["csv"].as_str() {
            assert_holds(&table(&written("csv")), &table(csv));
        }
    }
}
