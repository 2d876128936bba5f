//! The list of places with its results, as CSV in the list's own dialect.

use std::borrow::Cow;
use std::io::{self, Write};

use outpace::{in_pipeline, threads_for};
use outpace_base::is_blank;
use outpace_io::places::{Style, is_number};

use crate::findings::{Holds, Layers, Value};

const ROWS_A_BATCH: usize = 512;
/// A row is about as much work as so many cells of a raster.
const CELLS_A_ROW: usize = 128;

pub(super) fn write(layers: &Layers, out: &mut dyn Write) -> io::Result<()> {
    let (table, results) = (layers.list.as_ref().map(|list| &list.table), &layers.places);
    let style = table.map(|table| table.style()).unwrap_or_default();
    let names: Vec<_> = results.columns.iter().map(|column| &*column.name).collect();
    let header: Vec<String> = table.map_or_else(
        || names.iter().map(|&name| name.to_owned()).collect(),
        |table| table.free_names(&names),
    );
    let mut given = table.map(|table| table.lines());
    let mut next_given = || given.as_mut().and_then(Iterator::next);
    let writer = || csv::WriterBuilder::new().delimiter(style.delimiter).from_writer(Vec::new());
    let finish = |writer: csv::Writer<_>| writer.into_inner().map_err(|error| error.into_error());

    let mut head = writer();
    let names = next_given().into_iter().flatten().chain(table.is_none().then_some("place"));
    write_line(&mut head, names, header.into_iter())?;
    let mut bytes = finish(head)?;

    let batches = (0..results.len).step_by(ROWS_A_BATCH).map(|first| {
        let rows = first..results.len.min(first + ROWS_A_BATCH);
        Vec::from_iter(rows.map(|row| (row, next_given())))
    });
    let spell_batch = |batch: Vec<(usize, Option<_>)>| {
        let mut lines = writer();
        for (number, given) in batch {
            let Some(row) = results.row(number) else { continue };
            let fields = results.columns.iter().zip(row.values);
            let added = fields.map(|(column, value)| spell(value, column.holds, style));
            let start = table.is_none().then_some("the start");
            write_line(&mut lines, given.into_iter().flatten().chain(start), added)?;
        }
        finish(lines)
    };
    let threads = threads_for(results.len.saturating_mul(CELLS_A_ROW));
    in_pipeline(threads, batches, spell_batch, |lines| lines.map(|lines| bytes.extend(lines)))?;
    out.write_all(&style.dialect.encode(str::from_utf8(&bytes).map_err(io::Error::other)?))?;
    out.flush()
}

fn write_line<'a>(
    writer: &mut csv::Writer<Vec<u8>>,
    mut given: impl Iterator<Item = &'a str>,
    mut added: impl Iterator<Item = String>,
) -> csv::Result<()> {
    given.try_for_each(|field| writer.write_field(&*defused(field)))?;
    added.try_for_each(|field| writer.write_field(&*defused(&field)))?;
    writer.write_record(None::<&str>)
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
