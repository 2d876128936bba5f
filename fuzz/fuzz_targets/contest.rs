//! No text may panic, and the streaming reader must agree with the lenient one.
#![no_main]

use outpace::Search;
use outpace_io::contest::{Cases, Rules};

fn solve(bytes: &[u8], rules: Option<Rules>) -> Result<Vec<String>, String> {
    let mut search = Search::new();
    let answers = Cases::from_reader(bytes, rules).map(|case| {
        Ok(case.map_err(|error| error.to_string())?.answer(&mut search, 0).unwrap().to_string())
    });
    answers.collect()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, bytes)) = data.split_last() else { return };
    let rules = Rules::ALL.get(usize::from(choice % 16)).copied();
    let found = solve(bytes, rules).ok();
    if bytes.is_ascii() && !bytes.contains(&0) {
        // A leading blank line rules out the streaming reader.
        assert_eq!(found, solve(&[b"\n", bytes].concat(), rules).ok());
    }
});
