use fastrand::Rng;
use outpace_io::contest::{Cases, to_text};
use outpace_testkit::contest::ESCAPES;

use crate::solve;

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

fn is_header(line: &str) -> bool {
    line.starts_with(|letter: char| letter.is_ascii_digit())
}

const DAMAGE: [fn(&str) -> String; 14] = [
    |text| text.to_lowercase(),
    |text| {
        each_line(text, |line| if is_header(line) { line.replace(' ', ", ") } else { line.into() })
    },
    |text| {
        each_line(text, |line| {
            if is_header(line) {
                line.into()
            } else {
                line.chars().flat_map(|cell| [cell, ' ']).collect()
            }
        })
    },
    |text| each_line(text, |line| format!("  \t{line}")),
    |text| each_line(text, |line| format!("{line} \t\u{200b}")),
    |text| format!("예제 입력 1\n{text}"),
    |text| format!("\n{}\n \n", text.replace('\n', "\n\n")),
    |text| text.replace(' ', "\u{a0}"),
    |text| text.trim_end().into(),
    |text| text.replace('\n', "\r\n"),
    |text| text.replace('\n', "\r"),
    |text| format!("{text}\x1a"),
    |text| format!("{text}\x1a\r\n"),
    |text| format!("\u{feff}{text}"),
];

fn encodings(text: &str) -> [Vec<u8>; 3] {
    let marked = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    [
        text.into(),
        marked().flat_map(u16::to_le_bytes).collect(),
        marked().flat_map(u16::to_be_bytes).collect(),
    ]
}

#[test]
fn pasted_and_resaved_text_gives_the_clean_answer() {
    let mut rng = Rng::with_seed(3);
    for contest in ESCAPES.repeat(40) {
        let maps = [[5, 7], [6, 3]].map(|[rows, cols]| contest.random_map(&mut rng, rows, cols));
        let clean = contest.text(&maps[..1 + usize::from(contest.counted)]);
        let expected = solve(clean.clone(), None).unwrap();
        let several =
            DAMAGE.iter().filter(|_| rng.bool()).fold(clean.clone(), |text, damage| damage(&text));
        for text in DAMAGE.iter().map(|damage| damage(&clean)).chain([several]) {
            for bytes in encodings(&text) {
                assert_eq!(solve(bytes.clone(), None).as_ref(), Ok(&expected), "{text:?}");
                assert_eq!(
                    solve(bytes, contest.name.parse().ok()).as_ref(),
                    Ok(&expected),
                    "{text:?}"
                );
            }
        }
    }
}

#[test]
fn older_encodings_give_the_clean_answer() {
    for bytes in [&b"1\xa03\n*SD\xa0\n"[..], b"\xbf\xb9\xc1\xa6 1\n1 3\n*SD\n"] {
        assert_eq!(solve(bytes, None).unwrap(), ["1"]);
    }
}

#[test]
fn text_that_cannot_be_decoded_is_refused_with_its_cause_and_cure() {
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for (bytes, cause) in [
        (wide("1 3\n*SD\n"), "UTF-16 with no byte order mark"),
        (wide("예제 1\n1 3\n*SD\n"), "UTF-16 with no byte order mark"),
        ([wide("\u{feff}1 3\n*SD"), vec![b'\n']].concat(), "is in UTF-16LE, but"),
        (b"\xef\xbb\xbfcaf\xe9\n1 3\n*SD\n".to_vec(), "is in UTF-8, but"),
    ] {
        let said = solve(bytes, None).unwrap_err().to_string();
        assert!(said.contains(cause) && said.ends_with("as plain text, in UTF-8"), "{said}");
    }
}

#[test]
fn a_file_that_turns_messy_halfway_loses_and_repeats_no_case() {
    assert_eq!(
        solve("3\n1 1\nJ\n3 3\n###\n#J.\n###\n\n3 3\n###\n#j#\n###\n", None).unwrap(),
        ["1", "2", "IMPOSSIBLE"]
    );
}

#[test]
fn what_was_assumed_is_noted() {
    for (text, notes) in [
        ("1 2\nJF\n", &[][..]),
        ("\n 1,2\r\nj f", &[]),
        ("Input:\n1 2\nJF\n", &["skipped line 1 as a title: \"Input:\""]),
        ("Fire!\n\nCase 1\n1 2\nJF\n", &["skipped 2 title lines, up to line 3: \"Case 1\""]),
        ("JF\n", &["no header: read a map of 1 row by 2 columns"]),
        ("2 1\n@*\n", &["no number of cases: read one map of boj-5427"]),
    ] {
        let mut cases = Cases::from_bytes(text, None);
        assert_eq!(cases.next().unwrap().unwrap().grid().cols(), 2);
        let said = cases.cautions().iter().map(|caution| caution.message().to_string());
        assert_eq!(said.collect::<Vec<_>>(), notes);
    }
}

#[test]
fn text_is_read_as_its_bytes_are() {
    let read = |cases: Cases| cases.collect::<Result<Vec<_>, _>>().map(|all| to_text(&all));
    for text in ["1 2\nJF\n", "\u{feff}불\r\n1 2\r\nj f\u{a0}\n", "2 2\nJF\n\n", "[[0,0],[0,", " "]
    {
        assert_eq!(
            read(Cases::from_text(text, None)),
            read(Cases::from_bytes(text, None)),
            "{text}"
        );
    }
}
