//! The built site, in a real browser. The tests are in `web/tests`, and compare it with this command.

use std::process::Command;

fn run(name: &str) {
    let done = Command::new("node")
        .args(["--test-reporter=spec", &format!("tests/{name}.test.js")])
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../web"))
        .env("OUTPACE", env!("CARGO_BIN_EXE_outpace"))
        .output()
        .expect("these tests need Node.js");
    let said = [done.stdout, done.stderr].concat();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&said));
}

#[test]
#[cfg_attr(not(has_web), ignore = "needs OUTPACE_TEST_WEB")]
fn maps_are_played() {
    run("play");
}

#[test]
#[cfg_attr(not(has_web), ignore = "needs OUTPACE_TEST_WEB")]
fn solutions_are_checked() {
    run("check");
}

#[test]
#[cfg_attr(not(has_web), ignore = "needs OUTPACE_TEST_WEB")]
fn scenarios_are_studied() {
    run("study");
}

#[test]
#[cfg_attr(not(has_web), ignore = "needs OUTPACE_TEST_WEB")]
fn every_reader_is_served() {
    run("readers");
}
