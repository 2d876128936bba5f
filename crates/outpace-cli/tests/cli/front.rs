//! The small program that is installed as `outpace` says just what the whole command does.

use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};

use crate::run::OUTPACE;

const WHOLE: &str = env!("CARGO_BIN_EXE_outpace-full");
const FIRE: &str = "4 4\n####\n#JF#\n#..#\n#..#\n";

#[derive(Clone, Copy, Debug)]
enum Feed {
    Named,
    Redirected,
    /// From a file whose first byte has been read by someone else.
    PartRead,
    Piped,
}

fn solve(program: &Path, args: &[&str], map: &Path, feed: Feed) -> Output {
    let mut command = Command::new(program);
    command.arg("solve").args(args).env("LC_ALL", "ko_KR.UTF-8");
    let mut file = File::open(map).unwrap();
    file.seek(SeekFrom::Start(matches!(feed, Feed::PartRead).into())).unwrap();
    match feed {
        Feed::Named => command.arg(map),
        Feed::Redirected | Feed::PartRead => command.stdin(file),
        Feed::Piped => command.stdin(Stdio::piped()),
    };
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // It may rightly end without reading.
    let _ = child.stdin.take().map(|mut pipe| pipe.write_all(&fs::read(map).unwrap()));
    child.wait_with_output().unwrap()
}

#[test]
fn answers_notes_and_errors_are_the_whole_commands_however_the_map_comes() {
    let many = "1 2\n@\n.\n".repeat(3);
    let long = format!("3000 1500\nJ{}", &(".".repeat(1500) + "\n").repeat(3000)[1..]);
    let maps = [
        FIRE.to_owned(),
        format!("1{FIRE}"),
        FIRE.replace('\n', "\r\n"),
        format!("Sample\n{FIRE}"),
        FIRE.replace('F', "?"),
        "3 3\nD.*\n...\n.S.\n".to_owned(),
        "1 3\nA.M\n".to_owned(),
        format!("3\n{many}"),
        format!("4\n{many}"),
        "[[0,0],[0,0]]".to_owned(),
        String::new(),
        long,
    ];
    let all_args: [&[&str]; 5] = [
        &[],
        &["--rules", "boj-4179"],
        &["--rules", "none"],
        &["--rules", "boj-4179", "--rules", "boj-4179"],
        &["--depart", "1"],
    ];
    let folder = tempfile::tempdir().unwrap();
    for (map, name) in maps.iter().map(|map| (&**map, "map.txt")).chain([(FIRE, "map.TOML")]) {
        let path = folder.path().join(name);
        fs::write(&path, map).unwrap();
        for feed in [Feed::Named, Feed::Redirected, Feed::PartRead, Feed::Piped] {
            for args in &all_args[..if map.len() > 1000 { 1 } else { 5 }] {
                let [small, whole] =
                    [OUTPACE, WHOLE].map(|program| solve(program.as_ref(), args, &path, feed));
                assert_eq!(small, whole, "{map:.40} {feed:?} {args:?}");
            }
        }
    }
}

#[test]
fn alone_it_answers_a_plain_solve_and_names_what_it_lacks_for_the_rest() {
    // A link, as a copy may be open for writing in a child of another test, and then cannot be run.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let alone = folder.path().join(Path::new(OUTPACE).file_name().unwrap());
    fs::hard_link(OUTPACE, &alone).unwrap();
    let map = folder.path().join("map.txt");
    fs::write(&map, FIRE).unwrap();
    for feed in [Feed::Named, Feed::Redirected, Feed::Piped] {
        assert_eq!(solve(&alone, &["--rules", "boj-4179"], &map, feed).stdout, b"3\n", "{feed:?}");
    }
    let refused = solve(&alone, &["--json"], &map, Feed::Named);
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("Keep it in the same folder"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_told_of_in_the_users_language() {
    let [small, whole] = [OUTPACE, WHOLE].map(|program| {
        let mut command = Command::new(program);
        command.args(["solve", &crate::run::example("fire.txt")]).env("LC_ALL", "ko_KR.UTF-8");
        command.stdout(File::create("/dev/full").unwrap()).output().unwrap()
    });
    assert_eq!((whole.status.code(), &small), (Some(2), &whole));
}
