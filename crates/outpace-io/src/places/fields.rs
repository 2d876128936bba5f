//! What the fields of a table of places stand for.

use std::collections::HashSet;

use csv::StringRecord;
use outpace_geo::vector::{Column, Value};

use super::table::{Table, names};

impl Table {
    /// Each row's field in a column, unless that is blank.
    pub fn texts(&self, index: usize) -> impl Iterator<Item = Option<&str>> {
        self.rows
            .iter()
            .map(move |row| Some(row.get(index)?.trim()).filter(|text| !text.is_empty()))
    }

    /// How many columns it has.
    pub fn width(&self) -> usize {
        self.header.len()
    }

    /// Some of its columns with names that differ, and their rows, for a GIS. A column holds numbers only if
    /// that loses nothing, such as a postcode's first 0.
    pub fn typed(
        &self,
        indexes: Vec<usize>,
    ) -> (Vec<(String, Column)>, impl Iterator<Item = Vec<Value>>) {
        let exact = |field: &str| {
            field.parse::<f64>().ok().filter(|number| {
                number.is_finite()
                    && number.to_string()
                        == if field.contains('.') {
                            field.trim_end_matches('0').trim_end_matches('.')
                        } else {
                            field
                        }
            })
        };
        let mut taken = HashSet::new();
        let column = |(index, mut name): (usize, String)| {
            while name.is_empty() || !taken.insert(name.to_lowercase()) {
                name = format!("{name}_{}", index + 1);
            }
            let is_number = |row: &StringRecord| {
                row.get(index).is_none_or(|field| field.is_empty() || exact(field).is_some())
            };
            (name, if self.rows.iter().all(is_number) { Column::Number } else { Column::Text })
        };
        let names = names(&self.header);
        let columns: Vec<_> =
            indexes.iter().map(|&index| (index, names[index].clone())).map(column).collect();
        let holds: Vec<_> = columns.iter().map(|column| column.1).collect();
        let values = move |row: &StringRecord| {
            let value = |(index, holds): (usize, &Column)| match (holds, row.get(index)) {
                (Column::Number, field) => field.and_then(exact).into(),
                (_, field) => field.into(),
            };
            indexes.iter().copied().zip(&holds).map(value).collect()
        };
        (columns, self.rows.iter().map(values))
    }
}
