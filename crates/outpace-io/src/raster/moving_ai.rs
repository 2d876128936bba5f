//! Maps of the Moving AI benchmarks: a header that ends with `map`, then a letter for each cell.

use super::{Raster, room};
use crate::Error;
use crate::text::Lines;

pub(super) fn read(text: &str) -> Result<Raster, Error> {
    let (mut lines, mut size) = (Lines::new(text), [0; 2]);
    for line in lines.by_ref() {
        let words = line.text.to_lowercase();
        let fault = || {
            line.point(
                Error::new(
                    "this is no line of a Moving AI header",
                    "it has `type octile`, `height N`, `width N` and `map`",
                ),
                line.begin(),
            )
        };
        match words.split_whitespace().collect::<Vec<_>>()[..] {
            ["map"] => break,
            ["type", _] => {}
            [key @ ("height" | "width"), value] => {
                size[usize::from(key == "width")] = value.parse().map_err(|_| fault())?
            }
            _ => return Err(fault()),
        }
    }
    let (cells, [rows, cols]) = (room::check(size)?, size);
    let mut values = room::reserve(cells.min(text.len()))?;
    for (row, line) in lines.by_ref().enumerate() {
        for (offset, letter) in line.letters() {
            values.push(match letter {
                '.' | 'G' | 'S' => 1.0,
                '@' | 'O' | 'T' | 'W' => 0.0,
                _ => {
                    return Err(line.point(
                        Error::new(
                            "unknown symbol",
                            "`.`, `G` and `S` are open, and `@`, `O`, `T` and `W` blocked",
                        ),
                        offset,
                    ));
                }
            });
        }
        if row == rows || values.len() != (row + 1) * cols {
            let error = Error::new(
                format!("this row does not fit the header's {rows} rows of {cols} cells"),
                "mend the row or the header",
            );
            return Err(line.point(error, line.end()));
        }
    }
    if values.len() < cells {
        let message = format!("it ends after {} of its {rows} rows", values.len() / cols);
        return Err(lines.point_at_end(Error::new(message, "it may be cut off: copy it again")));
    }
    Ok(Raster { is_plan: true, ..Raster::new(size, values) })
}
