//! A workbook's sheets, as the CSV that a spreadsheet would save.

use outpace_base::{Error, Fault};

/// Whether a file starts as a zip does, or as Excel's older format.
pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0")
}

#[cfg(not(feature = "workbook"))]
pub(super) fn sheets(_bytes: &[u8]) -> Result<Vec<(String, String)>, Error> {
    let cure = "save it as CSV, or use a build with the feature `workbook`, as the command is";
    Err(Error::new(Fault::Unsupported, "this build of outpace reads no workbooks", cure))
}

/// The name and the text of each. A line's number is that of its row, unless a cell has several lines.
#[cfg(feature = "workbook")]
pub(super) fn sheets(bytes: &[u8]) -> Result<Vec<(String, String)>, Error> {
    use calamine::{Data, Reader, SheetType};

    fn unread(why: impl std::fmt::Display) -> Error {
        let message = format!(
            "this is no workbook, or it is damaged or has a password: {}",
            outpace_base::shown(&why.to_string())
        );
        Error::new(Fault::Damaged, message, "in the spreadsheet, save it again, or as CSV")
    }
    let spell = |cell: &Data| match cell {
        Data::Float(number) => super::numbers::spell(*number),
        Data::DateTime(date) if date.is_datetime() => {
            let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
        other => other.to_string().trim().to_owned(),
    };
    let mut workbook =
        calamine::open_workbook_auto_from_rs(std::io::Cursor::new(bytes)).map_err(unread)?;
    let listed =
        workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<_> = listed.map(|sheet| sheet.name.clone()).collect();
    let read = |name: String| {
        let cells = workbook.worksheet_range(&name).map_err(unread)?;
        let above = cells.start().map_or(0, |(row, _)| row.min(1 << 20) as usize);
        let mut writer = csv::Writer::from_writer(vec![b'\n'; above]);
        cells
            .rows()
            .try_for_each(|row| writer.write_record(row.iter().map(spell)))
            .map_err(unread)?;
        Ok((name, String::from_utf8(writer.into_inner().map_err(unread)?).map_err(unread)?))
    };
    names.into_iter().map(read).collect()
}
