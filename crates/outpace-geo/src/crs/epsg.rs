//! The EPSG dataset, as `epsg/make.py` writes it. It stays text: a table would be thousands of
//! pointers, which the loader must fix each time a program starts.

use memchr::memmem;

use super::Definition;

const SYSTEMS: &str = include_str!("../../epsg/systems.txt");
const EARTHS: &str = include_str!("../../epsg/earths.txt");
const HEIGHTS: &str = include_str!("../../epsg/heights.txt");

/// A datum's ellipsoid and prime meridian, and its shift to WGS 84, in PROJ's terms.
#[derive(Clone, Copy)]
pub(super) struct Earth<'a> {
    pub figure: &'a str,
    /// It ends in `?` if it is not to be trusted, and is only that if it is not known.
    pub shift: &'a str,
}

fn fields(line: &'static str) -> [&'static str; 5] {
    let mut fields = line.split('\t');
    [(); 5].map(|()| fields.next().unwrap_or_default())
}

fn row(table: &'static str, code: u16) -> Option<[&'static str; 5]> {
    let start = memmem::find(table.as_bytes(), format!("\n{code}\t").as_bytes())?;
    table[start + 1..].lines().next().map(fields)
}

fn row_named(table: &'static str, name: &str) -> Option<[&'static str; 5]> {
    let name = name.strip_prefix("GCS_").or(name.strip_prefix("D_")).unwrap_or(name);
    let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "").to_lowercase();
    let line_around = |at: usize| table[table[..at].rfind('\n')? + 1..].lines().next().map(fields);
    let rows = memmem::find_iter(table.as_bytes(), name.as_bytes()).filter_map(line_around);
    rows.take_while(|_| !name.is_empty()).find(|row| row[1].split('|').any(|alias| alias == name))
}

pub(super) fn system(code: u16) -> Option<Definition> {
    let [_, _, base, projection, shift] = row(SYSTEMS, code)?;
    let earth = Earth::of_system(base.parse().ok()?)?;
    Some(if shift.is_empty() { earth } else { Earth { shift, ..earth } }.under(projection))
}

pub(super) fn system_named(name: &str) -> Option<u16> {
    row_named(SYSTEMS, name)?[0].parse().ok()
}

/// For a vertical or a compound system, the metres in a unit of height, and any horizontal system.
pub(super) fn heights(code: u16) -> Option<(f64, Option<u16>)> {
    let [_, metres, horizontal, ..] = row(HEIGHTS, code)?;
    Some((metres.parse().ok()?, horizontal.parse().ok()))
}

impl Earth<'static> {
    fn from_row([.., figure, shift]: [&'static str; 5]) -> Self {
        Self { figure, shift }
    }

    pub fn of_system(geographic: u16) -> Option<Self> {
        row(EARTHS, geographic).map(Self::from_row)
    }

    pub fn of_datum(datum: u16) -> Option<Self> {
        EARTHS.lines().map(fields).find(|row| row[2].parse() == Ok(datum)).map(Self::from_row)
    }

    /// By the name of a geographic system, or of its datum.
    pub fn named(name: &str) -> Option<Self> {
        row_named(EARTHS, name).map(Self::from_row)
    }
}

impl Earth<'_> {
    /// The shift of a datum with no name: none on today's ellipsoids, and otherwise unknown.
    pub fn usual_shift(figure: &str) -> &'static str {
        if figure.split(' ').any(|word| word == "+a=6378137") { "0,0,0" } else { "?" }
    }

    pub fn under(self, projection: &str) -> Definition {
        let shift = self.shift.trim_end_matches('?');
        // A shift of nothing would only cost time.
        let is_none = shift.is_empty() || shift == Self::usual_shift(self.figure);
        let shift = if is_none { String::new() } else { format!(" +towgs84={shift}") };
        Definition {
            text: format!("{projection} {}{shift}", self.figure).trim().to_owned(),
            is_adrift: self.shift.ends_with('?'),
        }
    }
}
