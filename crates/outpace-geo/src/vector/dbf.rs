//! The table of a Shapefile's fields.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use outpace_base::{Error, Fault, Files, excerpt};
use shapefile::dbase::encoding::{DynEncoding, EncodingRs};
use shapefile::dbase::{self, CodePageMark, FieldIndex, FieldValue, encoding_rs};

use super::{MAX_BYTES, Value, damaged};

pub(super) type Fields = Vec<(Arc<str>, Value)>;

/// Each code page, and the language drivers in a table's header that stand for it, by Esri's list.
const DRIVERS: [(u16, &[u8]); 20] = [
    (437, &[0x01, 0x09, 0x0B, 0x0D, 0x0F, 0x11, 0x15, 0x18, 0x19, 0x1B]),
    (850, &[0x02, 0x0A, 0x0E, 0x10, 0x12, 0x14, 0x16, 0x1A, 0x1D, 0x25, 0x37]),
    (852, &[0x1F, 0x22, 0x23, 0x40, 0x64, 0x87]),
    (861, &[0x67]),
    (865, &[0x08, 0x17, 0x66]),
    (866, &[0x26, 0x65]),
    (874, &[0x50, 0x7C]),
    (932, &[0x13, 0x7B]),
    (936, &[0x4D, 0x7A]),
    (949, &[0x4E, 0x79]),
    (950, &[0x4F, 0x78]),
    (1250, &[0xC8]),
    (1251, &[0xC9]),
    (1252, &[0x03, 0x57, 0x58, 0x59]),
    (1253, &[0xCB]),
    (1254, &[0xCA]),
    (1255, &[0x7D]),
    (1256, &[0x7E]),
    (1257, &[0xCC]),
    (10_000, &[0x04]),
];

pub(super) fn mismatched() -> Error {
    damaged("Shapefile", "its .dbf has another number of rows than it has shapes")
}

/// By a `.cpg` file's label, such as `UTF-8`, `ANSI 1252` or `88591`, or with none by the driver.
fn encoding(label: &str, driver: u8) -> Option<DynEncoding> {
    let by_name = |name: &str| encoding_rs::Encoding::for_label(name.as_bytes());
    let digits = label.trim_start_matches(|letter: char| !letter.is_ascii_digit());
    let named = by_name(label).or_else(|| {
        by_name(&format!(
            "iso-8859-{}",
            digits.strip_prefix("8859")?.trim_start_matches(['-', '_'])
        ))
    });
    let number = match named {
        Some(named) => return Some(EncodingRs::from(named).into()),
        None if ["", "ANSI", "OEM", "SYSTEM"].contains(&&*label.to_uppercase()) => {
            DRIVERS.iter().find(|page| page.1.contains(&driver)).map_or(65_001, |page| page.0)
        }
        None => digits.parse().ok()?,
    };
    match number {
        437 => CodePageMark::CP437.to_encoding(),
        850 => CodePageMark::CP850.to_encoding(),
        852 => CodePageMark::CP852.to_encoding(),
        861 => CodePageMark::CP861.to_encoding(),
        865 => CodePageMark::CP865.to_encoding(),
        _ => Some(EncodingRs::from(codepage::to_encoding(number)?).into()),
    }
}

/// Cuts each row to `length` bytes. The header may give rows more room than their fields take, which
/// the library does not heed.
fn unpad(bytes: &mut Vec<u8>, length: usize) {
    let [start, stride] =
        [8, 10].map(|at| usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]])));
    if stride > length && start < bytes.len() {
        let padded = bytes.split_off(start);
        bytes.extend(padded.chunks(stride).flat_map(|row| row.iter().take(length)));
    }
}

pub(super) struct Table {
    file: dbase::File<Cursor<Vec<u8>>>,
    names: Vec<Arc<str>>,
    path: PathBuf,
}

impl Table {
    pub fn open(files: &dyn Files, path: &Path, cpg: Option<&Path>) -> Result<Self, Error> {
        let refuse = |why: String| damaged("table", why).in_file(path.display());
        let mut bytes = files.read(path, MAX_BYTES)?;
        let label = cpg.map(|cpg| files.read_text(cpg)).transpose()?.unwrap_or_default();
        let Some(encoding) = encoding(label.trim(), bytes.get(29).copied().unwrap_or(0)) else {
            let message =
                format!("its code page, {:?}, is not one that outpace knows", excerpt(&label));
            return Err(Error::new(Fault::Unsupported, message, "export it again, in UTF-8"));
        };
        let unread = |error: dbase::Error| refuse(error.kind().to_string());
        let header = dbase::File::open_with_encoding(Cursor::new(&bytes), encoding.clone())
            .map_err(unread)?;
        let names = header.fields().iter().map(|field| field.name().into()).collect();
        // The first byte of a row says whether it has been deleted.
        let length =
            1 + header.fields().iter().map(|field| usize::from(field.length())).sum::<usize>();
        if length > u16::MAX.into() {
            return Err(refuse("its rows are too long".to_owned()));
        }
        unpad(&mut bytes, length);
        let file = dbase::File::open_with_encoding(Cursor::new(bytes), encoding).map_err(unread)?;
        Ok(Self { file, names, path: path.to_owned() })
    }

    pub fn rows(&self) -> usize {
        self.file.num_records()
    }

    /// `None` if the row has been deleted.
    pub fn fields(&mut self, row: usize) -> Result<Option<Fields>, Error> {
        let refuse =
            |error: dbase::Error| damaged("table", error.kind()).in_file(self.path.display());
        let mut record = self.file.record(row).ok_or_else(mismatched)?;
        if record.is_deleted().map_err(refuse)? {
            return Ok(None);
        }
        let field = |(index, name): (usize, &Arc<str>)| {
            let value = match record.read_field(FieldIndex(index)) {
                Ok(value) => from_dbase(value),
                Err(error) if matches!(error.kind(), dbase::ErrorKind::IoError(_)) => {
                    return Err(refuse(error));
                }
                // It may be a field that is never used. If not, this is not understood either.
                Err(_) => "?".into(),
            };
            Ok((name.clone(), value))
        };
        self.names.iter().enumerate().map(field).collect::<Result<_, _>>().map(Some)
    }
}

fn from_dbase(value: FieldValue) -> Value {
    match value {
        FieldValue::Character(text) => text.as_deref().into(),
        FieldValue::Memo(text) => text.as_str().into(),
        FieldValue::Numeric(number) => number.into(),
        FieldValue::Float(number) => number.map(f64::from).into(),
        FieldValue::Currency(number) | FieldValue::Double(number) => number.into(),
        FieldValue::Integer(whole) => Value::Whole(whole.into()),
        FieldValue::Logical(truth) => truth.into(),
        FieldValue::Date(date) => date.map(|date| day(&date)).as_deref().into(),
        FieldValue::DateTime(moment) => {
            let time = moment.time();
            let [hours, minutes, seconds] = [time.hours(), time.minutes(), time.seconds()];
            format!("{}T{hours:02}:{minutes:02}:{seconds:02}", day(&moment.date())).as_str().into()
        }
    }
}

fn day(date: &dbase::Date) -> String {
    format!("{:04}-{:02}-{:02}", date.year(), date.month(), date.day())
}
