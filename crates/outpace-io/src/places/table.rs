//! CSV as spreadsheets save it.

use std::path::Path;

use csv::{ReaderBuilder, StringRecord};
use outpace_base::{
    Caution, Dialect, Doubt, Error, Fault, Files, Phrase, Setting, count, decode, excerpt,
    refuse_compressed,
};
use outpace_geo::Point;
use outpace_model::Place;

use super::columns::{Columns, System};
use super::numbers::{grouping_in, number};
use super::workbook;

const MAX_BYTES: u64 = 1 << 30;
pub(super) const MAX_COLUMNS: usize = 1000;
const MAX_TITLES: usize = 20;

/// The header and the rows of a list of places, as text.
pub struct Table {
    pub(super) header: StringRecord,
    pub(super) rows: Vec<StringRecord>,
    /// The line on which each row starts, from 1.
    pub(super) lines: Vec<usize>,
    pub(super) columns: Columns,
    style: Style,
    pub(super) grouping: Option<char>,
    /// Where rows were spread over many, the share of its counts that each has.
    pub(super) shares: Vec<f64>,
}

/// How a CSV file was saved, so that an answer to it can be saved alike.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// What separates its fields.
    pub delimiter: u8,
    /// Its code page.
    pub dialect: Dialect,
    /// Whether it writes 1,5 for one and a half.
    pub has_decimal_commas: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { delimiter: b',', dialect: Dialect::default(), has_decimal_commas: false }
    }
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let reader = ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    // Reading text from memory, with rows of any length, cannot fail.
    reader
        .into_records()
        .flatten()
        .filter(|record| record.iter().any(|field| !field.trim_ascii().is_empty()))
}

pub(super) fn names(record: &StringRecord) -> Vec<String> {
    record.iter().map(|field| field.trim().to_owned()).collect()
}

/// How many times a text has LF, CRLF or CR.
fn line_ends(text: &str) -> usize {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes());
    ends.filter(|&end| !text[end..].starts_with("\r\n")).count()
}

impl Table {
    pub(super) fn read(
        files: &dyn Files,
        path: &Path,
        given: Option<&[String; 2]>,
        sheet: Option<&str>,
        cautions: &mut Vec<Caution>,
    ) -> Result<Self, Error> {
        let bytes = files.read(path, MAX_BYTES)?;
        refuse_compressed(&bytes)?;
        let (text, dialect) = decode(if workbook::is_workbook(&bytes) {
            choose_sheet(&bytes, given, sheet)?
        } else {
            bytes
        })?;
        let (delimiter, skipped, columns) = find_header(&text, given)?;
        if skipped > 0 {
            let message = format!("left out {} above the header", count(skipped, "line"));
            cautions.push(Caution::new(Doubt::SkippedTitles, message, ""));
        }
        let mut rows = records(&text, delimiter).skip(skipped);
        let header = rows.next().unwrap_or_default();
        let rows: Vec<_> = rows.collect();

        let coordinates = || {
            rows.iter()
                .flat_map(|row| columns.indexes.map(|index| row.get(index).unwrap_or_default()))
        };
        // One odd row must not change how all the others are read.
        let grouped: Vec<_> = coordinates().filter_map(grouping_in).collect();
        let grouping = grouped.first().copied().filter(|_| 2 * grouped.len() > rows.len());
        let has_decimal_commas = grouping != Some(',')
            && coordinates().any(|field| field.contains(',') && number(field, grouping).is_some());
        let mut table = Self {
            header,
            rows,
            lines: Vec::new(),
            columns,
            style: Style { delimiter, dialect, has_decimal_commas },
            grouping,
            shares: Vec::new(),
        };
        table.check_rows(&text)?;
        Ok(table)
    }

    /// From fields and a point for each row. The points become two more columns.
    pub(super) fn from_rows(
        names: &[&str],
        rows: impl Iterator<Item = (Vec<String>, Option<Point>)>,
        system: System,
    ) -> Self {
        let record = |(fields, point): (Vec<String>, Option<Point>)| {
            fields
                .into_iter()
                .chain(
                    [0, 1]
                        .map(|axis| point.map(|point| point[axis].to_string()).unwrap_or_default()),
                )
                .collect()
        };
        let rows: Vec<_> = rows.map(record).collect();
        let mut table = Self {
            header: names.iter().collect(),
            lines: (2..rows.len() + 2).collect(),
            rows,
            columns: Columns::pair(names.len(), system),
            style: Style::default(),
            grouping: None,
            shares: Vec::new(),
        };
        table.header.extend(table.free_names(if system == System::LonLat {
            &["lon", "lat"]
        } else {
            &["x", "y"]
        }));
        table
    }

    /// Finds each row's line, and what stray separators and quotes have done to the rows.
    fn check_rows(&mut self, text: &str) -> Result<(), Error> {
        // The reader's positions come before any line ends that it has still to skip.
        let start = |row: &StringRecord| {
            let rest = &text[row.position().map_or(0, |position| position.byte() as usize)..];
            text.len() - rest.trim_start_matches(['\r', '\n']).len()
        };
        let starts: Vec<_> = self.rows.iter().map(start).chain([text.len()]).collect();
        let mut line = 1 + line_ends(&text[..starts[0]]);

        for (row, bounds) in self.rows.iter().zip(starts.windows(2)) {
            let raw = &text[bounds[0]..bounds[1]];
            let refuse = |what: &str, cure| {
                Err(Error::new(Fault::BadTable, format!("line {line}: {what}"), cure))
            };
            if row.iter().skip(self.header.len()).any(|field| !field.trim_ascii().is_empty()) {
                return refuse(
                    "this row has more fields than the header",
                    "put quotes around a field that holds the separator",
                );
            }
            // A stray quote swallows the lines up to the next quote, or the end.
            let more_lines = line_ends(row.as_slice());
            if more_lines > 0 && raw.matches('"').count() % 2 == 1 {
                return refuse("a quote opens here and is not closed", "close it");
            }
            if more_lines > 0
                && raw.split(['\r', '\n']).filter(|line| self.looks_like_a_row(line)).count() > 1
            {
                let what =
                    format!("quotes join the lines up to {} into one row", line + more_lines);
                return refuse(&what, "remove the stray quotes, or the line breaks between them");
            }
            self.lines.push(line);
            line += line_ends(raw);
        }
        Ok(())
    }

    /// Whether a line would be a row if quotes meant nothing.
    fn looks_like_a_row(&self, line: &str) -> bool {
        let fields: Vec<_> = line
            .split(char::from(self.style.delimiter))
            .map(|field| field.trim_matches('"'))
            .collect();
        let is_number = |&index: &usize| {
            fields.get(index).is_some_and(|field| number(field, self.grouping).is_some())
        };
        fields.len() == self.header.len() || self.columns.indexes.iter().all(is_number)
    }

    pub(super) fn line(&self, row: usize) -> usize {
        self.lines[row]
    }

    /// Each row's place, if its coordinates are numbers.
    pub(super) fn places(&self) -> impl Iterator<Item = Option<Place>> {
        self.rows.iter().map(|row| {
            let [first, second] = [0, 1].map(|axis| {
                Columns::number(axis, row.get(self.columns.indexes[axis])?, self.grouping)
            });
            self.columns.place([first?, second?])
        })
    }

    /// The number of the column that a setting names.
    pub(super) fn find(&self, column: &str, setting: Setting) -> Result<usize, Error> {
        let names = names(&self.header);
        names.iter().position(|name| name.eq_ignore_ascii_case(column.trim())).ok_or_else(|| {
            let all: Vec<_> = names.iter().take(20).map(|name| excerpt(name)).collect();
            let cure =
                Phrase::from("name one with ") + setting + format!(". It has: {}", all.join(", "));
            let message = format!("the list of places has no column called {:?}", excerpt(column));
            Error::new(Fault::BadTable, message, cure)
        })
    }

    /// Names for more columns. If one is taken, they all get a prefix.
    pub fn free_names(&self, wanted: &[&str]) -> Vec<String> {
        let mut free: Vec<_> = wanted.iter().map(|&name| name.to_owned()).collect();
        while free
            .iter()
            .any(|name| self.header.iter().any(|taken| taken.trim().eq_ignore_ascii_case(name)))
        {
            free.iter_mut().for_each(|name| name.insert_str(0, "outpace_"));
        }
        free
    }

    /// How it was saved.
    pub fn style(&self) -> Style {
        self.style
    }

    /// The header, and then each row, each with a field for every column.
    pub fn lines(&self) -> impl Iterator<Item = impl Iterator<Item = &str>> {
        let rows = [&self.header].into_iter().chain(&self.rows);
        rows.map(|row| (0..self.header.len()).map(|index| row.get(index).unwrap_or_default()))
    }
}

/// The sheet with a name, or else the one that has columns for a place, as CSV.
fn choose_sheet(
    bytes: &[u8],
    given: Option<&[String; 2]>,
    wanted: Option<&str>,
) -> Result<Vec<u8>, Error> {
    let sheets = workbook::sheets(bytes)?;
    let fits = |(name, text): &&(String, String)| {
        wanted.map_or_else(
            || find_header(text, given).is_ok(),
            |wanted| name.eq_ignore_ascii_case(wanted),
        )
    };
    let text = match (
        &sheets.iter().filter(fits).collect::<Vec<_>>()[..],
        sheets.iter().find(|(_, text)| !text.is_empty()),
    ) {
        (&[(_, text)], _) => text,
        // Its own fault says what it lacks.
        ([], first) if wanted.is_none() => first.map_or("", |(_, text)| text),
        _ => {
            let names: Vec<_> = sheets.iter().take(20).map(|(name, _)| excerpt(name)).collect();
            let message =
                format!("it has no one sheet that must be meant. It has: {}", names.join(", "));
            return Err(Error::new(
                Fault::BadSetting,
                message,
                Phrase::from("choose one with ") + Setting::Layer,
            ));
        }
    };
    // The report follows this, and a spreadsheet knows UTF-8 only by its mark.
    Ok([if text.is_ascii() { "" } else { "\u{feff}" }, text].concat().into_bytes())
}

/// The delimiter, the rows above the header, and the columns of the place.
fn find_header(text: &str, given: Option<&[String; 2]>) -> Result<(u8, usize, Columns), Error> {
    let mut seen = Vec::new();
    for (skipped, delimiter) in
        (0..=MAX_TITLES).flat_map(|skipped| b",;\t|".map(|delimiter| (skipped, delimiter)))
    {
        let mut header =
            records(text, delimiter).nth(skipped).map(|record| names(&record)).unwrap_or_default();
        header.truncate(MAX_COLUMNS);
        let candidates = Columns::candidates(&header, given);
        if let [columns] = candidates[..] {
            return Ok((delimiter, skipped, columns));
        }
        if !candidates.is_empty() {
            let mut cure = Phrase::from("choose with ");
            for (number, found) in candidates.iter().take(5).enumerate() {
                let pair = found.indexes.map(|index| excerpt(&header[index])).join(",");
                cure = cure + if number > 0 { " or " } else { "" } + Setting::Columns.with(pair);
            }
            let message = "more than one pair of columns could be the place";
            return Err(Error::new(Fault::BadTable, message, cure + ", or rename the others"));
        }
        if header.len() > seen.len() {
            seen = header;
        }
    }
    if seen.is_empty() {
        let cure = "give a header such as name,lon,lat, then a row for each place";
        return Err(Error::new(Fault::BadTable, "the file is empty", cure));
    }
    let wanted = given.map_or("lon and lat, or x and y".to_owned(), |names| names.join(" and "));
    let found: Vec<_> = seen.iter().take(20).map(|name| excerpt(name)).collect();
    let cure = Phrase::from("name two with ")
        + Setting::Columns
        + format!(". It has: {}", found.join(", "));
    Err(Error::new(Fault::BadTable, format!("it has no columns called {wanted}"), cure))
}
