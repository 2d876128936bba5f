use serde_json::json;

use crate::run::outpace;

#[test]
fn each_status_in_words_and_in_json() {
    for (map, words, status, deadline, wait, pinch) in [
        (
            "1 5\n*..SD",
            "The runner can wait 2 ticks; the way closes at [0, 3], which the hazard reaches at tick 3.",
            "deadline",
            json!(3),
            json!(2),
            json!([0, 3]),
        ),
        (
            "2 3\nS.D\nX*X",
            "Too late, even leaving at once; the way closes at [0, 1], which the hazard reaches at tick 1.",
            "too-late",
            json!(0),
            json!(null),
            json!([0, 1]),
        ),
        (
            "1 2\nSD",
            "No deadline: a way out stays open for ever.",
            "no-deadline",
            json!(null),
            json!(null),
            json!(null),
        ),
        (
            "1 3\nSXD",
            "No way out, even without the hazard.",
            "no-way-out",
            json!(null),
            json!(null),
            json!(null),
        ),
    ] {
        assert_eq!(outpace(&["deadline"], map).answer(), format!("{words}\n"));
        let expected = json!({"status": status, "deadline": deadline, "longest_wait": wait, "pinch": pinch, "rules": "boj-3055"});
        assert_eq!(outpace(&["deadline", "--json"], map).json(), [expected]);
    }
}

#[test]
fn the_whole_field_is_a_table() {
    let expected = "\
The runner can wait 2 ticks; the way closes at [0, 3], which the hazard reaches at tick 3.
    x    1    2   S3  inf  inf    #    -
A number is a deadline in ticks: leave that cell before then.
# blocked   inf no deadline   - no way out   S start   x too late
";
    assert_eq!(outpace(&["deadline", "--show"], "1 8\n*..SD.X.").answer(), expected);
}

#[test]
fn mechos_times_are_fractions_of_a_tick() {
    let map = "3 4\nMGD\nTGT\nTHT\n";
    assert_eq!(outpace(&["solve"], map).answer(), "1\n");
    assert_eq!(outpace(&["deadline", "--json"], map).json()[0]["deadline"], 1.75);
    assert_eq!(outpace(&["solve", "--json", "--depart", "1"], map).json()[0]["time"], 1.5);
    assert_eq!(outpace(&["solve", "--json", "--depart", "2"], map).json()[0]["escaped"], false);
    assert!(outpace(&["solve", "--depart", "2"], map).err.contains("does not change"));
}

#[test]
fn leetcodes_runner_wins_a_tie_at_the_exit() {
    // Both come to the exit at tick 9, from different sides. A source one cell nearer wins.
    let tie = "[[0,2,0,0,0,0],[0,2,0,2,2,0],[0,2,0,2,2,0],[0,2,2,2,2,0],[0,0,0,0,0,0]]";
    let with_source = |row: &str| tie.replacen("[0,2,0,2,2,0],[0,2,0,2,2,0]", row, 1);
    assert_eq!(outpace(&["solve"], &with_source("[0,2,0,2,2,0],[0,2,1,2,2,0]")).answer(), "0\n");
    assert_eq!(outpace(&["solve"], &with_source("[0,2,1,2,2,0],[0,2,0,2,2,0]")).answer(), "-1\n");
}
