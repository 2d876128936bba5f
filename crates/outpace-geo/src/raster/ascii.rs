//! ESRI ASCII grids: a header of keys and values, then numbers, wrapped in any way.

use std::collections::BTreeMap;
use std::io::BufRead;
use std::path::PathBuf;

use outpace_base::{Error, Fault, Files};

use super::file::{Cells, Request, TakeRow};
use super::recognise::stream;
use super::words::Words;
use super::{Band, RasterFile};
use crate::crs::{IfUnknown, read_prj};
use crate::{Placement, Window};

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

pub(super) type Header = BTreeMap<&'static str, f64>;

pub(super) fn open<'a>(
    input: &mut dyn BufRead,
    request: Request<'a, '_>,
) -> Result<RasterFile<'a>, Error> {
    let header = read_header(&mut Words::new(input))?;
    let (size, placement) = interpret(&header)?;
    let band = Band {
        nodata: header.get("nodata_value").copied().into_iter().collect(),
        ..Band::default()
    };
    let mut file = RasterFile::new(
        size,
        vec![band],
        Text { files: request.files, path: request.path.to_owned(), size },
    );
    file.grid.placement = Some(placement);
    add_prj(request, &mut file).map(|()| file)
}

pub(super) fn add_prj(request: Request<'_, '_>, file: &mut RasterFile<'_>) -> Result<(), Error> {
    let if_unknown =
        if request.options.is_crs_given { IfUnknown::PassOver } else { IfUnknown::Refuse };
    if let Some((crs, prj)) = read_prj(request.files, request.path, if_unknown)? {
        file.grid.crs = Some(crs);
        file.companions.push(prj);
    }
    Ok(())
}

/// The key that a word is, or is another name for.
pub(super) fn key(word: &str) -> Option<&'static str> {
    let name = word.to_lowercase().replace("centre", "center");
    let name = match &*name {
        "nodata" => "nodata_value",
        // GeoClaw's, whose values are at points.
        "mx" => "ncols",
        "my" => "nrows",
        "xlower" => "xllcenter",
        "ylower" => "yllcenter",
        other => other,
    };
    KEYS.into_iter().find(|&key| key == name)
}

/// Leaves `words` at the first value. GeoClaw puts each number before its key, and nodata last.
fn read_header(words: &mut Words<'_>) -> Result<Header, Error> {
    let mut header = Header::new();
    let new_key = |words: &Words<'_>, header: &Header| {
        key(&String::from_utf8_lossy(words.word()))
            .filter(|key| !header.contains_key(key))
            .ok_or_else(|| {
                words.fault(
                    "is not a number, nor a key that is still to come",
                    format!("the header's keys are {}", KEYS.join(", ")),
                )
            })
    };
    let number = |words: &Words<'_>, what: &str| {
        words.number().ok_or_else(|| words.fault("is not a number", format!("{what} needs one")))
    };
    words.advance()?;
    if words.number().is_some() {
        while !header.contains_key("nodata_value") {
            let value = number(words, "each line of the header")?;
            words.advance()?;
            header.insert(new_key(words, &header)?, value);
            words.advance()?;
        }
    }
    while !words.word().is_empty() && words.number().is_none() {
        let key = new_key(words, &header)?;
        words.advance()?;
        header.insert(key, number(words, key)?);
        words.advance()?;
    }
    Ok(header)
}

struct Text<'a> {
    files: &'a dyn Files,
    path: PathBuf,
    size: [usize; 2],
}

impl Cells for Text<'_> {
    /// All of it is counted, as one value too few or too many shifts the rest.
    fn read(&self, _: usize, window: &Window, take: &mut TakeRow<'_>) -> Result<(), Error> {
        let mut input = stream(self.files, &self.path)?;
        let mut words = Words::new(&mut input);
        read_header(&mut words)?;
        let [rows, cols] = self.size;
        let cells = rows as u64 * cols as u64;
        let (mut numbers, mut line_starts, mut line) = (Vec::new(), Vec::new(), 0);
        for row in 0..rows {
            let mut col = 0;
            while col < cols {
                let count = row as u64 * cols as u64 + col as u64;
                if words.word().is_empty() {
                    let message = format!(
                        "it ends after {count} of the {cells} values that its header gives"
                    );
                    return Err(Error::new(
                        Fault::Damaged,
                        message,
                        "it may be cut off: copy or export it again",
                    ));
                }
                if std::mem::replace(&mut line, words.line()) != line && line_starts.len() <= cols {
                    line_starts.push(count);
                }
                let cure = "separate numbers by spaces, and write nodata for a gap";
                numbers.push(words.number().ok_or_else(|| words.fault("is not a number", cure))?);
                col += 1 + words.take_plain(cols - col - 1, |number| numbers.push(number))?;
                words.advance()?;
            }
            if window.rows.contains(&row) {
                take(&numbers[window.cols.clone()]);
            }
            numbers.clear();
        }
        if !words.word().is_empty() {
            return Err(words.fault(
                &format!("is past the {cells} values that the header gives"),
                "mend nrows and ncols",
            ));
        }
        let has_lines_of_nrows =
            line_starts.len() > 1 && line_starts.into_iter().eq((0..cells).step_by(rows));
        if cols % rows != 0 && rows > USUAL_WRAP && has_lines_of_nrows {
            let message = format!("its lines have {rows} values, which is nrows");
            return Err(Error::new(
                Fault::Damaged,
                message,
                "nrows and ncols seem swapped: swap them back",
            ));
        }
        Ok(())
    }
}

pub(super) fn interpret(header: &Header) -> Result<([usize; 2], Placement), Error> {
    let either = |keys: &[&str]| {
        let missing = || {
            Error::new(
                Fault::Damaged,
                format!("its header has no {}", keys.join(" or ")),
                "add a line that gives it",
            )
        };
        keys.iter().find_map(|key| header.get(key).copied()).ok_or_else(missing)
    };
    let wrong = |keys: &[&str], value: f64| {
        let message = format!("its {} is {value}", keys.join(" or "));
        Error::new(Fault::Damaged, message, "give a size above 0")
    };
    let length = |keys: &[&str]| match either(keys)? {
        value if value > 0.0 => Ok(value),
        value => Err(wrong(keys, value)),
    };
    let count = |key: &str| match length(&[key])? {
        value if value.fract() == 0.0 => Ok(value as usize),
        value => Err(wrong(&[key], value)),
    };
    let size = [count("nrows")?, count("ncols")?];
    let [height, width] = [length(&["dy", "cellsize"])?, length(&["dx", "cellsize"])?];
    let edge = |keys: [&str; 2], step: f64| {
        Ok::<_, Error>(either(&keys)? - if header.contains_key(keys[0]) { 0.0 } else { step / 2.0 })
    };
    let corner =
        [edge(["xllcorner", "xllcenter"], width)?, edge(["yllcorner", "yllcenter"], height)?];
    Ok((size, Placement::from_lower_left(corner, [height, width], size[0], 0.0)))
}
