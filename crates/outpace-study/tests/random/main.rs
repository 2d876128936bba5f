//! Seeded property tests, on random towns.

mod outputs;
mod roads;
mod town;
