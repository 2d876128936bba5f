//! A course as bytes, which is how Python pickles a plan. Users keep those, so every format that
//! has been released must stay readable.
//!
//! Format 1 is little-endian. It opens with seven `u64`: the format, the rows, the columns, the
//! diagonals, 1 if there are heights, the exposed cells, and the number of cell sizes. Each size
//! follows as two `f64`. Then come layers with a value for each cell, row by row: `f32` costs,
//! arrivals and any heights, and a byte that is 1 at an exit.

use std::sync::Arc;

use super::course::Parts;
use super::frame::{Frame, Marks};
use super::spacing::Spacing;
use super::{Arrival, Course, Diagonals, Monitor, Terrain};

const FORMAT: usize = 1;
const DIAGONALS: [Diagonals; 3] = [Diagonals::None, Diagonals::Strict, Diagonals::Free];

impl Course {
    /// All that decides its answers.
    #[doc(hidden)]
    pub fn to_bytes(&self) -> Vec<u8> {
        let Parts { terrain, arrival, exits, exposed } = &*self.0;
        let (frame, sizes) = (terrain.frame, terrain.spacing.sizes());
        let diagonals = DIAGONALS.iter().take_while(|&&rule| rule != terrain.diagonals).count();
        let has_heights = terrain.elevation.is_some().into();
        let header =
            [FORMAT, frame.rows, frame.cols, diagonals, has_heights, *exposed, sizes.len()];
        let mut bytes = header.map(|number| (number as u64).to_le_bytes()).concat();
        bytes.extend(sizes.as_flattened().iter().flat_map(|size| size.to_le_bytes()));
        for layer in [&terrain.costs, &arrival.times].into_iter().chain(&terrain.elevation) {
            let layer = &layer[..];
            frame.indexes().for_each(|index| bytes.extend(layer[index].to_le_bytes()));
        }
        bytes.extend(frame.indexes().map(|index| u8::from(exits.has(index))));
        bytes
    }

    /// `None` if the bytes are damaged or of a later format, or memory runs out.
    #[doc(hidden)]
    pub fn from_bytes(mut bytes: &[u8], monitor: Monitor) -> Option<Self> {
        let header = take(&mut bytes, 7)?.map(|number| u64::from_le_bytes(number) as usize);
        let [FORMAT, rows, cols, diagonals, has_heights, exposed, sizes] =
            header.collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let frame = Frame::new(rows, cols).ok().filter(|_| sizes == 1 || sizes == rows)?;
        let sizes: Vec<_> = take(&mut bytes, 2 * sizes)?.map(f64::from_le_bytes).collect();
        let spacing = Spacing::new(sizes.as_chunks().0.to_vec()).ok()?;

        let mut layer = |padding, is_sound: fn(&f32) -> bool| {
            let values = take(&mut bytes, rows * cols)?.map(f32::from_le_bytes).filter(is_sound);
            frame.collect("values", values, padding).ok()
        };
        let costs = layer(f32::INFINITY, |&cost| cost > 0.0)?;
        let arrival = Arrival { frame, times: layer(f32::INFINITY, |&time| time >= f32::MIN)? };
        let elevation =
            if has_heights == 1 { Some(layer(0.0, |height| height.is_finite())?) } else { None };

        let mut exits = Marks::new(frame).ok().filter(|_| bytes.len() == rows * cols)?;
        for (index, _) in frame.indexes().zip(bytes).filter(|&(_, &is_exit)| is_exit == 1) {
            exits.add(index);
        }
        let (diagonals, plain) =
            (*DIAGONALS.get(diagonals)?, Terrain::from_costs(frame, costs).ok()?);
        let terrain = Terrain { spacing, diagonals, elevation, monitor, ..plain };
        Some(Self(Arc::new(Parts { terrain, arrival, exits, exposed })))
    }
}

/// The next `count` values of `N` bytes each.
fn take<'a, const N: usize>(
    bytes: &mut &'a [u8],
    count: usize,
) -> Option<impl Iterator<Item = [u8; N]> + use<'a, N>> {
    Some(bytes.split_off(..count.checked_mul(N)?)?.as_chunks().0.iter().copied())
}
