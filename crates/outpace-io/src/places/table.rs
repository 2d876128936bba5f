//! CSV as spreadsheets save it, and back in the same dialect. Fields stay bytes, so that text in
//! any code page comes back unchanged.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use csv::{ByteRecord, ReaderBuilder, WriterBuilder};

use super::columns::Columns;
use crate::Error;
use crate::error::{count, excerpt};
use crate::scenario::Place;
use crate::text::{decode, is_blank};

const MAX_BYTES: u64 = 1 << 30;
const MAX_COLUMNS: usize = 1000;
const MAX_TITLES: usize = 20;
const BOM: &[u8] = b"\xEF\xBB\xBF";

pub(super) struct Table {
    header: ByteRecord,
    pub rows: Vec<ByteRecord>,
    columns: Columns,
    delimiter: u8,
    has_bom: bool,
    has_decimal_commas: bool,
    grouping: Option<u8>,
    pub notes: Vec<String>,
}

fn records(bytes: &[u8], delimiter: u8) -> impl Iterator<Item = ByteRecord> {
    let reader = ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(bytes);
    // Reading bytes from memory, with rows of any length, cannot fail.
    reader
        .into_byte_records()
        .flatten()
        .filter(|record| record.iter().any(|field| !field.trim_ascii().is_empty()))
}

fn names(record: &ByteRecord) -> Vec<String> {
    record
        .iter()
        .take(MAX_COLUMNS)
        .map(|field| String::from_utf8_lossy(field).trim().to_owned())
        .collect()
}

/// `grouping` is the mark between thousands, if the file has one. Any other comma is a decimal one.
fn number(field: &[u8], grouping: Option<u8>) -> Option<f64> {
    let is_noise = |letter| {
        is_blank(letter)
            || "'°\u{fffd}".contains(letter)
            || Some(letter) == grouping.map(char::from)
    };
    let text = String::from_utf8_lossy(field);
    // "39 45" is degrees and minutes, not thousands.
    let is_grouped = text
        .trim()
        .split(is_blank)
        .skip(1)
        .all(|group| group.bytes().take_while(u8::is_ascii_digit).count() == 3);
    let text = text.trim_end_matches(is_noise).trim_start_matches(is_noise);
    let digits =
        text.replace(|letter| is_blank(letter) || Some(letter) == grouping.map(char::from), "");
    digits
        .replace(',', ".")
        .replace('−', "-")
        .parse()
        .ok()
        .filter(|value: &f64| value.is_finite() && is_grouped)
}

/// A mark that can only be between thousands, as another follows three digits later.
fn grouping_in(field: &[u8]) -> Option<u8> {
    let is_mark = |byte: &u8| b",.".contains(byte);
    let group = field.windows(5).find(|five| {
        is_mark(&five[0]) && five[1..4].iter().all(u8::is_ascii_digit) && is_mark(&five[4])
    })?;
    number(field, Some(group[0])).map(|_| group[0])
}

impl Table {
    pub fn read(path: &Path, given: Option<&[String; 2]>) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        if File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
            return Err(Error::new("it is longer than the limit of 1 GiB", "split it"));
        }
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            return Err(Error::new(
                "this is a workbook, not CSV",
                "in the spreadsheet, save it as CSV",
            ));
        }
        if bytes.contains(&0) {
            bytes = [BOM, decode(bytes)?.as_bytes()].concat();
        }
        let body = bytes.strip_prefix(BOM).unwrap_or(&bytes);
        let body = body.trim_ascii_end().strip_suffix(b"\x1a").unwrap_or(body);

        let (delimiter, skipped, columns) = find_header(body, given)?;
        let mut rows = records(body, delimiter).skip(skipped);
        let (header, rows) = (rows.next().unwrap_or_default(), rows.collect::<Vec<_>>());
        let coordinates = || {
            rows.iter()
                .flat_map(|row| columns.indexes.map(|index| row.get(index).unwrap_or_default()))
        };
        // One odd row must not change how all the others are read.
        let grouped: Vec<_> = coordinates().filter_map(grouping_in).collect();
        let grouping = grouped.first().copied().filter(|_| 2 * grouped.len() > rows.len());
        let has_decimal_commas = grouping != Some(b',')
            && coordinates()
                .any(|field| field.contains(&b',') && number(field, grouping).is_some());
        let notes = (skipped > 0)
            .then(|| format!("left out {} above the header", count(skipped, "line")))
            .into_iter()
            .collect();
        let table = Self {
            header,
            rows,
            columns,
            delimiter,
            has_bom: bytes.starts_with(BOM),
            has_decimal_commas,
            grouping,
            notes,
        };

        let fault = |row, what: &str, cure| {
            Err(Error::new(format!("line {}: {what}", table.line(row)), cure))
        };
        if let Some(row) = table.rows.iter().position(|row| {
            row.iter().skip(table.header.len()).any(|field| !field.trim_ascii().is_empty())
        }) {
            return fault(
                row,
                "this row has more fields than the header",
                "put quotes around a field that holds the separator",
            );
        }
        // A stray quote swallows the lines up to the next quote, or the end.
        let offset = |row: usize| {
            table
                .rows
                .get(row)
                .and_then(ByteRecord::position)
                .map_or(body.len(), |place| place.byte() as usize)
        };
        let is_unclosed = |&row: &usize| {
            let has_lines = table.rows[row].as_slice().iter().any(|byte| b"\r\n".contains(byte));
            has_lines
                && memchr::memchr_iter(b'"', &body[offset(row)..offset(row + 1)]).count() % 2 == 1
        };
        if let Some(row) = (0..table.rows.len()).find(is_unclosed) {
            return fault(row, "a quote opens here and is not closed", "close it");
        }
        Ok(table)
    }

    pub fn line(&self, row: usize) -> u64 {
        self.rows[row].position().map_or(0, csv::Position::line)
    }

    pub fn place(&self, row: usize) -> Option<Place> {
        let [first, second] =
            self.columns.indexes.map(|index| number(self.rows[row].get(index)?, self.grouping));
        self.columns.place([first?, second?])
    }

    pub fn spell(&self, value: f64, places: usize) -> String {
        format!("{value:.places$}").replace('.', if self.has_decimal_commas { "," } else { "." })
    }

    /// Writes it with more columns. If one of their names is taken, they all get a prefix.
    pub fn write<const N: usize>(
        &self,
        added: [&str; N],
        results: impl Iterator<Item = [String; N]>,
        mut out: impl Write,
    ) -> io::Result<()> {
        if self.has_bom {
            out.write_all(BOM)?;
        }
        let (taken, mut added) = (names(&self.header), added.map(str::to_owned));
        while added.iter().any(|name| taken.iter().any(|taken| taken.eq_ignore_ascii_case(name))) {
            added = added.map(|name| format!("outpace_{name}"));
        }
        let mut writer = WriterBuilder::new().delimiter(self.delimiter).from_writer(out);
        for (row, more) in [(&self.header, added)].into_iter().chain(self.rows.iter().zip(results))
        {
            let own = (0..self.header.len()).map(|index| row.get(index).unwrap_or_default());
            writer
                .write_record(own.chain(more.iter().map(String::as_bytes)).map(defused))
                .map_err(|error| match error.into_kind() {
                    csv::ErrorKind::Io(error) => error,
                    other => io::Error::other(format!("{other:?}")),
                })?;
        }
        writer.flush()
    }
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
fn defused(field: &[u8]) -> Cow<'_, [u8]> {
    let starts_formula = matches!(field, [b'\t' | b'\r', ..])
        || matches!(field.trim_ascii_start(), [b'=' | b'+' | b'-' | b'@', ..]);
    if starts_formula && number(field, None).is_none() {
        [b"'", field].concat().into()
    } else {
        field.into()
    }
}

/// The delimiter, the rows above the header, and the columns of the place.
fn find_header(body: &[u8], given: Option<&[String; 2]>) -> Result<(u8, usize, Columns), Error> {
    let mut seen = Vec::new();
    for (skipped, delimiter) in
        (0..=MAX_TITLES).flat_map(|skipped| b",;\t|".map(|delimiter| (skipped, delimiter)))
    {
        let header =
            records(body, delimiter).nth(skipped).map(|record| names(&record)).unwrap_or_default();
        let candidates = Columns::candidates(&header, given);
        if let [columns] = candidates[..] {
            return Ok((delimiter, skipped, columns));
        }
        if !candidates.is_empty() {
            let pairs: Vec<_> = candidates
                .iter()
                .take(5)
                .map(|found| found.indexes.map(|index| excerpt(&header[index])).join(","))
                .collect();
            let cure = format!(
                "choose with --columns {}, or rename the others",
                pairs.join(" or --columns ")
            );
            return Err(Error::new("more than one pair of columns could be the place", cure));
        }
        if header.len() > seen.len() {
            seen = header;
        }
    }
    if seen.is_empty() {
        return Err(Error::new(
            "the file is empty",
            "give a header such as name,lon,lat, then a row for each place",
        ));
    }
    let wanted = given.map_or("lon and lat, or x and y".to_owned(), |names| names.join(" and "));
    let found: Vec<_> = seen.iter().take(20).map(|name| excerpt(name)).collect();
    Err(Error::new(
        format!("it has no columns called {wanted}"),
        format!("name two with --columns. It has: {}", found.join(", ")),
    ))
}
