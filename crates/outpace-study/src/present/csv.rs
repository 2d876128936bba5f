//! The list of places with its results, as CSV in the list's own dialect.

use std::borrow::Cow;
use std::io::{self, Write};

use outpace_base::is_blank;
use outpace_io::places::{Style, is_number};

use crate::findings::{Holds, Layers, Value};

pub(super) fn write(layers: &Layers, out: &mut dyn Write) -> io::Result<()> {
    let (table, results) = (layers.list.as_ref().map(|list| &list.table), &layers.places);
    let style = table.map(|table| table.style()).unwrap_or_default();
    let names: Vec<_> = results.columns.iter().map(|column| &*column.name).collect();
    let header = table.map_or_else(
        || names.iter().map(|&name| name.to_owned()).collect(),
        |table| table.free_names(&names),
    );
    let rows = results.clone().into_rows().map(|row| {
        let fields = results.columns.iter().zip(row.values);
        fields.map(|(column, value)| spell(value, column.holds, style)).collect()
    });

    let mut given = table.map(|table| table.lines());
    let mut writer = csv::WriterBuilder::new().delimiter(style.delimiter).from_writer(Vec::new());
    for (line, added) in [header].into_iter().chain(rows).enumerate() {
        let given = given.as_mut().and_then(Iterator::next).into_iter().flatten();
        let start = table.is_none().then_some(if line == 0 { "place" } else { "the start" });
        given.chain(start).try_for_each(|field| writer.write_field(&*defused(field)))?;
        added.iter().try_for_each(|field| writer.write_field(&*defused(field)))?;
        writer.write_record(None::<&str>)?;
    }
    let bytes = writer.into_inner().map_err(|error| error.into_error())?;
    out.write_all(&style.dialect.encode(str::from_utf8(&bytes).map_err(io::Error::other)?))?;
    out.flush()
}

fn spell(value: Value, holds: Holds, style: Style) -> String {
    let number = match (value, holds.decimals().map(usize::from)) {
        (Value::Word(word), _) => return word.to_owned(),
        (Value::Text(text), _) => return (*text).to_owned(),
        (Value::Truth(truth), _) => return truth.to_string(),
        (Value::Whole(whole), _) => return whole.to_string(),
        (Value::Number(number), Some(decimals)) if number.is_finite() => {
            format!("{number:.decimals$}")
        }
        (Value::Number(number), None) if number.is_finite() => number.to_string(),
        (Value::Number(_) | Value::Null | Value::List(_), _) => return String::new(),
    };
    if style.has_decimal_commas { number.replace('.', ",") } else { number }
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula. East Asian ones take
/// full-width signs too.
fn defused(field: &str) -> Cow<'_, str> {
    const SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let starts_formula =
        field.starts_with(['\t', '\r']) || field.trim_start_matches(is_blank).starts_with(SIGNS);
    if starts_formula && !is_number(field) { format!("'{field}").into() } else { field.into() }
}
