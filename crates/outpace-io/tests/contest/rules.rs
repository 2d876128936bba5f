use std::io::{Seek, SeekFrom, Write};

use fastrand::Rng;
use outpace_io::contest::{Cases, Rules, to_text};
use outpace_testkit::contest::{ESCAPES, leetcode, mecho};

use crate::{answers, solve};

#[test]
fn every_rule_set_is_recognised_and_answered_as_the_reference_does() {
    let mut rng = Rng::with_seed(1);
    for contest in ESCAPES {
        let rules: Rules = contest.name.parse().unwrap();
        for round in 0..600 {
            let most = if round % 10 == 0 { 100 } else { 9 };
            let count = if contest.counted { rng.usize(1..4) } else { 1 };
            let mut map = |_| {
                let mut size = [rng.usize(1..most), rng.usize(2..most)];
                rng.shuffle(&mut size);
                contest.random_map(&mut rng, size[0], size[1])
            };
            let maps: Vec<_> = (0..count).map(&mut map).collect();
            let (text, depart) = (contest.text(&maps), round % 3);
            assert!(
                Cases::from_bytes(text.clone(), None).all(|case| case.unwrap().rules() == rules)
            );
            assert_eq!(
                to_text(&Cases::from_bytes(text.clone(), None).flatten().collect::<Vec<_>>()),
                text
            );
            for given in [None, Some(rules)] {
                let found = answers(Cases::from_bytes(text.clone(), given), depart).unwrap();
                assert_eq!(found.len(), maps.len());
                maps.iter()
                    .zip(&found)
                    .for_each(|(map, answer)| contest.judge(map, depart, answer));
            }
        }
    }
}

#[test]
fn rows_that_straddle_or_outgrow_the_buffer_are_read_whole() {
    let mut rng = Rng::with_seed(2);
    for [rows, cols] in [[300, 301], [3, 70_000], [40_000, 3]] {
        let map = ESCAPES[3].random_map(&mut rng, rows, cols);
        let mut file = tempfile::tempfile().unwrap();
        write!(file, "skipped{}", ESCAPES[3].text(std::slice::from_ref(&map))).unwrap();
        file.seek(SeekFrom::Start(7)).unwrap();
        let mut cases = Cases::from_file(file, None);
        let case = cases.next().unwrap().unwrap();
        assert!(cases.cautions().is_empty() && cases.is_finished());
        assert!(
            map.places().all(|cell| (case.grid().get(cell) == Some(outpace::Kind::Wall))
                == (map.at(cell) == b'#'))
        );
        assert_eq!(case.start(), map.start);
    }
}

#[test]
fn a_runner_already_on_the_edge_has_an_empty_route() {
    assert_eq!(solve("1 1\nA\n", None).unwrap(), ["YES\n0\n"]);
}

#[test]
fn the_nearest_of_several_goals_counts() {
    assert_eq!(solve("1 6\nD..S.D\n", None).unwrap(), ["2"]);
}

#[test]
fn longest_waits_are_those_found_by_trying_each() {
    let mut rng = Rng::with_seed(3);
    for (rules, make) in
        [(Rules::LEETCODE_2258, leetcode as fn(&mut Rng) -> _), (Rules::IOI_MECHO, mecho)]
    {
        let mut kinds = [0; 3];
        for _ in 0..1500 {
            let (map, text) = make(&mut rng);
            let wait = map.longest_wait().map_or(-1, |wait| wait.min(1e9) as i64);
            kinds[usize::from(wait >= 0) + usize::from(wait == 1_000_000_000)] += 1;
            let messy = format!("Example 1:\r\n {}", text.replace(',', " ,\r\n").to_lowercase());
            for (text, given) in [(&text, None), (&text, Some(rules)), (&messy, None)] {
                assert_eq!(solve(text.clone(), given).unwrap(), [wait.to_string()], "{text}");
            }
        }
        assert!(kinds.iter().all(|&count| count > 100), "{rules}: none, some, endless: {kinds:?}");
    }
}

#[test]
fn leetcodes_labels_may_be_pasted_too() {
    for label in ["", "grid = ", "Input: grid =\n", "Input: grid = ", "[Hard] Fire\n\ngrid="] {
        assert_eq!(
            solve(format!("{label}[[0,0,0],[2,2,0],[1,2,0],]"), None).unwrap(),
            ["1000000000"]
        );
    }
}
