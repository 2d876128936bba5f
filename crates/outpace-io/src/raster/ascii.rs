//! ESRI ASCII grids: a header of keys and values, then numbers, wrapped in any way.

use std::collections::BTreeMap;
use std::io::BufRead;
use std::path::{Path, PathBuf};

use super::{Raster, is_nodata, narrow, read_small, room};
use crate::Error;
use crate::error::excerpt;
use crate::geo::{Crs, Placement};

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
/// Writers that wrap without regard to rows put no more values than this on a line.
const USUAL_WRAP: usize = 20;
const LONGEST_WORD: usize = 400;

pub(super) fn read(input: &mut dyn BufRead, path: &Path) -> Result<Raster, Error> {
    if input.fill_buf()?.starts_with(b"\xEF\xBB\xBF") {
        input.consume(3);
    }
    let mut words =
        Words { input, word: Vec::new(), place: [1, 1], next: [1, 1], was_return: false };
    let mut header = BTreeMap::new();
    while words.advance()? && words.number().is_none() {
        let name = String::from_utf8_lossy(&words.word).to_lowercase().replace("centre", "center");
        let name = if name == "nodata" { "nodata_value" } else { &name };
        let Some(key) =
            KEYS.into_iter().find(|&key| key == name).filter(|key| !header.contains_key(key))
        else {
            return Err(words.fault(
                "is not a number, nor a key that is still to come",
                format!("the header's keys are {}", KEYS.join(", ")),
            ));
        };
        words.advance()?;
        header.insert(
            key,
            words
                .number()
                .ok_or_else(|| words.fault("is not a number", format!("{key} needs one")))?,
        );
    }
    let (size, placement) = interpret(&header)?;
    let (cells, nodata) =
        (room::check(size)?, header.get("nodata_value").map_or(f32::NAN, |&value| narrow(value)));

    let (mut values, mut line_starts, mut line) = (room::reserve(cells)?, Vec::new(), 0);
    while !words.word.is_empty() {
        let value = narrow(words.number().ok_or_else(|| {
            words.fault("is not a number", "separate numbers by spaces, and write nodata for a gap")
        })?);
        if values.len() == cells {
            return Err(words.fault(
                &format!("is past the {cells} values that the header gives"),
                "mend nrows and ncols",
            ));
        }
        if std::mem::replace(&mut line, words.place[0]) != line && line_starts.len() <= size[1] {
            line_starts.push(values.len());
        }
        values.push(if is_nodata(value, nodata) { f32::NAN } else { value });
        words.advance()?;
    }
    if values.len() < cells {
        let message =
            format!("it ends after {} of the {cells} values that its header gives", values.len());
        return Err(Error::new(message, "it may be cut off: copy or export it again"));
    }
    let is_a_row_a_line = |cols: usize| {
        line_starts.len() > 1 && line_starts.iter().copied().eq((0..cells).step_by(cols))
    };
    if size[1] % size[0] != 0 && size[0] > 1 && is_a_row_a_line(size[0]) && size[0] > USUAL_WRAP {
        return Err(Error::new(
            format!("its lines have {} values, which is nrows", size[0]),
            "nrows and ncols seem swapped: swap them back",
        ));
    }
    let mut raster = Raster { placement: Some(placement), ..Raster::new(size, values) };
    if let Some((crs, file)) = read_projection(path)? {
        (raster.crs, raster.companions) = (Some(crs), vec![file]);
    }
    Ok(raster)
}

fn interpret(header: &BTreeMap<&str, f64>) -> Result<([usize; 2], Placement), Error> {
    let either = |keys: &[&str]| {
        let missing = || {
            Error::new(
                format!("its header has no {}", keys.join(" or ")),
                "add a line that gives it",
            )
        };
        keys.iter().find_map(|key| header.get(key).copied()).ok_or_else(missing)
    };
    let checked = |keys: &[&str], must_be_whole: bool| match either(keys)? {
        value if value > 0.0 && (!must_be_whole || value.fract() == 0.0) => Ok(value),
        value => {
            Err(Error::new(format!("its {} is {value}", keys.join(" or ")), "give a size above 0"))
        }
    };
    let size = [checked(&["nrows"], true)? as usize, checked(&["ncols"], true)? as usize];
    let [height, width] =
        [checked(&["dy", "cellsize"], false)?, checked(&["dx", "cellsize"], false)?];
    let edge = |keys: [&str; 2], step: f64| {
        Ok::<_, Error>(either(&keys)? - if header.contains_key(keys[0]) { 0.0 } else { step / 2.0 })
    };
    let corner =
        [edge(["xllcorner", "xllcenter"], width)?, edge(["yllcorner", "yllcenter"], height)?];
    Ok((size, Placement::from_lower_left(corner, [height, width], size[0], 0.0)))
}

/// From the `.prj` file beside it, if there is one.
pub(super) fn read_projection(path: &Path) -> Result<Option<(Crs, PathBuf)>, Error> {
    let unzipped = if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz")) {
        &path.with_extension("")
    } else {
        path
    };
    let candidates = [unzipped, path]
        .into_iter()
        .flat_map(|base| ["prj", "PRJ"].map(|ending| base.with_extension(ending)));
    let Some(file) = candidates.into_iter().find(|file| file.is_file() && file != path) else {
        return Ok(None);
    };
    let unknown = || {
        Error::new(
            "this is no coordinate system that outpace understands",
            "remove the file, and give `crs` in the scenario",
        )
        .in_file(file.display())
    };
    Ok(Some((Crs::from_wkt(&read_small(&file)?).ok_or_else(unknown)?, file)))
}

/// Reads one word at a time, so that memory does not follow the length of a line.
struct Words<'a> {
    input: &'a mut dyn BufRead,
    /// Empty at the end.
    word: Vec<u8>,
    /// The line and column of the word, and of the next byte.
    place: [usize; 2],
    next: [usize; 2],
    was_return: bool,
}

impl Words<'_> {
    /// Returns whether there is another word.
    fn advance(&mut self) -> Result<bool, Error> {
        self.word.clear();
        loop {
            let (buffer, mut used) = (self.input.fill_buf()?, 0);
            for &byte in buffer {
                // The last two are a no-break space, in UTF-8 or a code page.
                let is_gap = matches!(byte, b'\t'..=b'\r' | b' ' | 0x1A | 0xC2 | 0xA0);
                if (is_gap && !self.word.is_empty()) || self.word.len() > LONGEST_WORD {
                    break;
                }
                if !is_gap {
                    self.place = if self.word.is_empty() { self.next } else { self.place };
                    self.word.push(if byte == b',' { b'.' } else { byte });
                }
                self.next = match byte {
                    b'\n' if self.was_return => self.next,
                    b'\n' | b'\r' => [self.next[0] + 1, 1],
                    _ => [self.next[0], self.next[1] + 1],
                };
                (self.was_return, used) = (byte == b'\r', used + 1);
            }
            let is_done = used < buffer.len() || buffer.is_empty();
            self.input.consume(used);
            if is_done {
                return Ok(!self.word.is_empty());
            }
        }
    }

    fn number(&self) -> Option<f64> {
        let text = str::from_utf8(&self.word).ok().filter(|text| text.len() <= LONGEST_WORD)?;
        // Only the word itself may mean infinity, not a number that overflows.
        text.parse().ok().map(|value: f64| {
            if text.ends_with(|last: char| last.is_ascii_digit()) {
                value.clamp(f64::MIN, f64::MAX)
            } else {
                value
            }
        })
    }

    fn fault(&self, what: &str, cure: impl Into<String>) -> Error {
        let ([line, column], word) = (self.place, excerpt(&String::from_utf8_lossy(&self.word)));
        Error::new(format!("line {line}, column {column}: `{word}` {what}"), cure)
    }
}
