//! Seeded property tests, on random towns.

mod laws;
mod outputs;
mod roads;
mod town;
mod turns;
