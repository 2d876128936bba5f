//! Floor plans as pictures, in PNG or PGM.

use std::io::{BufRead, Seek};

use super::{Raster, room};
use crate::Error;

/// Dark is wall.
pub(super) fn read(input: impl BufRead + Seek) -> Result<Raster, Error> {
    let mut raster = read_lightness(input)?;
    raster.values.iter_mut().for_each(|value| *value = f32::from(*value >= 0.5));
    Ok(raster)
}

/// Each pixel, from 0 for black to 1 for white. What is transparent lies on white.
pub(super) fn read_lightness(mut input: impl BufRead + Seek) -> Result<Raster, Error> {
    let (size, values) =
        if input.fill_buf()?.starts_with(b"P") { read_pgm(input)? } else { read_png(input)? };
    Ok(Raster { is_plan: true, ..Raster::new(size, values) })
}

fn damaged(why: impl std::fmt::Display) -> Error {
    Error::new(format!("the picture is cut off or damaged: {why}"), "save it again, as PNG or PGM")
}

fn read_png(input: impl BufRead + Seek) -> Result<([usize; 2], Vec<f32>), Error> {
    let mut decoder = png::Decoder::new(input);
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let size = decoder
        .read_header_info()
        .map(|info| [info.height as usize, info.width as usize])
        .map_err(damaged)?;
    let mut values = room::reserve(room::check(size)?)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let samples = reader.output_color_type().0.samples();
    let lightness = |pixel: &[u8]| {
        let (colour, alpha) = if samples % 2 == 0 {
            (&pixel[..samples - 1], pixel[samples - 1])
        } else {
            (pixel, 255)
        };
        let grey =
            colour.iter().map(|&part| f32::from(part)).sum::<f32>() / (255.0 * colour.len() as f32);
        1.0 - (1.0 - grey) * f32::from(alpha) / 255.0
    };
    if reader.info().interlaced {
        let mut bytes = vec![0; size[0] * size[1] * samples];
        reader.next_frame(&mut bytes).map_err(damaged)?;
        values.extend(bytes.chunks(samples).map(lightness));
    } else {
        while let Some(row) = reader.next_row().map_err(damaged)? {
            values.extend(row.data().chunks(samples).map(lightness));
        }
    }
    if values.len() == size[0] * size[1] {
        Ok((size, values))
    } else {
        Err(damaged("rows are missing"))
    }
}

fn read_pgm(input: impl BufRead) -> Result<([usize; 2], Vec<f32>), Error> {
    let mut bytes = input.bytes().map_while(Result::ok);
    let is_binary = match bytes.nth(1) {
        Some(kind @ (b'2' | b'5')) => kind == b'5',
        _ => return Err(damaged("it is neither PNG nor PGM")),
    };
    let [Some(cols), Some(rows), Some(white @ 1..=65535)] =
        [(); 3].map(|()| next_number(&mut bytes))
    else {
        return Err(damaged("its header needs a width, a height, and a maximum up to 65535"));
    };
    let cells = room::check([rows, cols])?;
    let mut values = room::reserve(cells)?;
    while values.len() < cells {
        let value = match (is_binary, white) {
            (false, _) => next_number(&mut bytes),
            (true, ..=255) => bytes.next().map(usize::from),
            (true, _) => bytes
                .next()
                .zip(bytes.next())
                .map(|(high, low)| u16::from_be_bytes([high, low]).into()),
        };
        let value = value.filter(|&value| value <= white).ok_or_else(|| {
            damaged(format_args!("pixel {} of {cells} is missing or wrong", values.len() + 1))
        })?;
        values.push(value as f32 / white as f32);
    }
    Ok(([rows, cols], values))
}

/// Skips blanks and comments, then takes a number and the one blank that ends it.
fn next_number(bytes: &mut impl Iterator<Item = u8>) -> Option<usize> {
    let mut number = None;
    while let Some(byte) = bytes.next() {
        match byte {
            b'0'..=b'9' => {
                number = Some(
                    number.unwrap_or(0_usize).checked_mul(10)?.checked_add((byte - b'0').into())?,
                );
                continue;
            }
            b'#' => drop(bytes.find(|byte| b"\r\n".contains(byte))),
            _ if !byte.is_ascii_whitespace() => return None,
            _ => {}
        }
        if number.is_some() {
            break;
        }
    }
    number
}
