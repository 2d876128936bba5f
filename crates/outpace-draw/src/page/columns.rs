//! Long lists of numbers, packed for a page.
//!
//! All are joined. A column of bytes is as it is. In any other, a
//! value is a LEB128 number: 0 for none, or 1 + its zigzag difference from the last, in steps of `1 / scale`.

use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Column {
    name: String,
    count: usize,
    /// `None` for bytes.
    scale: Option<f64>,
    /// Whether some value needs more than a 32-bit float.
    is_wide: bool,
}

#[derive(Default)]
pub(super) struct Columns {
    all: Vec<Column>,
    bytes: Vec<u8>,
}

impl Columns {
    /// Returns its name.
    pub fn bytes(
        &mut self,
        name: impl Into<String>,
        values: impl IntoIterator<Item = u8>,
    ) -> String {
        let (name, before) = (name.into(), self.bytes.len());
        self.bytes.extend(values);
        self.all.push(Column {
            name: name.clone(),
            count: self.bytes.len() - before,
            scale: None,
            is_wide: false,
        });
        name
    }

    /// Each is rounded down, so that no deadline is shown late. One that is not finite is none.
    pub fn numbers(
        &mut self,
        name: impl Into<String>,
        scale: f64,
        values: impl IntoIterator<Item = f64>,
    ) {
        let mut column = Column { name: name.into(), count: 0, scale: Some(scale), is_wide: false };
        let mut before = 0;
        for value in values {
            let mut code = 0;
            if value.is_finite() {
                // The slack keeps exact values exact.
                let steps = (value * scale + 0.01).floor().clamp(-1e15, 1e15) as i64;
                let change = steps - std::mem::replace(&mut before, steps);
                code = 1 + ((change << 1) ^ (change >> 63)) as u64;
                column.is_wide |= steps.abs() >= 1 << 24;
            }
            while code >= 128 {
                self.bytes.push(code as u8 | 128);
                code >>= 7;
            }
            self.bytes.push(code as u8);
            column.count += 1;
        }
        self.all.push(column);
    }

    pub fn indexes(
        &mut self,
        name: impl Into<String>,
        values: impl IntoIterator<Item = Option<usize>>,
    ) {
        self.numbers(
            name,
            1.0,
            values.into_iter().map(|index| index.map_or(f64::NAN, |index| index as f64)),
        );
    }

    /// As the columns `name.x` and `name.y`.
    pub fn points(&mut self, name: &str, scale: f64, points: impl Iterator<Item = [f64; 2]>) {
        let points: Vec<_> = points.collect();
        for (axis, letter) in ["x", "y"].into_iter().enumerate() {
            self.numbers(format!("{name}.{letter}"), scale, points.iter().map(|point| point[axis]));
        }
    }

    /// Adds the key `columns`, and returns their bytes.
    pub fn finish(self, keys: &mut serde_json::Value) -> Vec<u8> {
        keys["columns"] = serde_json::json!(self.all);
        self.bytes
    }
}
