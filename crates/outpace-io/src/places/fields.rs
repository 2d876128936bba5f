//! What the fields of a table of places stand for.

use std::collections::HashSet;

use csv::StringRecord;
use outpace_geo::vector::{Column, Value};

use super::numbers::number;
use super::table::{Table, names};

impl Table {
    /// Each row's name: from a column that is called like one, or else the first that holds text.
    pub fn labels(&self) -> Vec<Option<&str>> {
        let header = names(&self.header);
        let called =
            |wanted: &&str| header.iter().position(|name| name.eq_ignore_ascii_case(wanted));
        let is_text = |&index: &usize| {
            let mut fields = self.rows.iter().filter_map(|row| row.get(index));
            fields.any(|field| {
                field.chars().any(char::is_alphabetic) && number(field, None).is_none()
            })
        };
        let index = ["name", "address"].iter().find_map(called).or((0..header.len()).find(is_text));
        self.rows
            .iter()
            .map(|row| Some(row.get(index?)?.trim()).filter(|label| !label.is_empty()))
            .collect()
    }

    /// Its columns with names that differ, and its rows, for a GIS. A column holds numbers only if
    /// that loses nothing, such as a postcode's first 0.
    pub fn typed(&self) -> (Vec<(String, Column)>, impl Iterator<Item = Vec<Value>>) {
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
        let columns: Vec<_> = names(&self.header).into_iter().enumerate().map(column).collect();
        let holds: Vec<_> = columns.iter().map(|column| column.1).collect();
        let values = move |row: &StringRecord| {
            let value = |(index, holds): (usize, &Column)| match (holds, row.get(index)) {
                (Column::Number, field) => field.and_then(exact).into(),
                (_, field) => field.into(),
            };
            holds.iter().enumerate().map(value).collect()
        };
        (columns, self.rows.iter().map(values))
    }
}
