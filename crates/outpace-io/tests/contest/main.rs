//! Contest text, from bytes to the judge's answer.

mod faults;
mod messy;
mod rules;

use outpace::Search;
use outpace_io::Error;
use outpace_io::contest::{Cases, Rules};

fn answers(cases: Cases, depart: u32) -> Result<Vec<String>, Error> {
    let mut search = Search::new();
    cases.map(|case| Ok(case?.answer(&mut search, depart)?.to_string())).collect()
}

fn solve(bytes: impl Into<Vec<u8>>, rules: Option<Rules>) -> Result<Vec<String>, Error> {
    answers(Cases::from_bytes(bytes, rules), 0)
}
