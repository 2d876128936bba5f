//! The same work on many places or links, shared among threads.

use std::convert::Infallible;
use std::ops::Range;

use outpace::{in_pipeline, threads_for};
use outpace_geo::Point;

/// A place or a link is about as much work as so many cells of a raster.
const CELLS_AN_ITEM: usize = 128;
const LINKS_A_BATCH: usize = 1024;

/// What `work` finds for each point's number, in their order. Near points are taken together, as
/// they need the same roads and cells: in a list's own order, most of the time goes to fetching those.
/// Each strip of the map has a `Memo` of its own.
pub(crate) fn over_points<Memo: Default, Found: Send>(
    points: impl Iterator<Item = Point>,
    work: impl Fn(usize, &mut Memo) -> Found + Sync,
) -> Vec<Found> {
    let mut order: Vec<_> =
        points.map(|point| point.map(|part| part as f32)).zip(0_u32..).collect();
    order.sort_unstable_by(|(one, _), (other, _)| one[0].total_cmp(&other[0]));
    let (count, mut found) = (order.len(), Vec::new());
    found.resize_with(count, || None);
    let of_strip = |strip: &mut [([f32; 2], u32)]| {
        strip.sort_unstable_by(|(one, _), (other, _)| one[1].total_cmp(&other[1]));
        let (numbers, mut memo) =
            (strip.iter().map(|&(_, number)| number as usize), Memo::default());
        numbers.map(|number| (number, work(number, &mut memo))).collect::<Vec<_>>()
    };
    let strips = order.chunks_mut(8 * count.isqrt() + 1);
    let Ok(()) =
        in_pipeline(threads_for(count.saturating_mul(CELLS_AN_ITEM)), strips, of_strip, |strip| {
            strip.into_iter().for_each(|(number, value)| found[number] = Some(value));
            Ok::<_, Infallible>(())
        });
    found.into_iter().map(|value| value.expect("each point is in a strip")).collect()
}

/// Gives `take` what `work` finds for each batch of so many links, in their order. The batches are
/// the same on any number of threads.
pub(crate) fn over_links<Found: Send>(
    count: usize,
    work: impl Fn(Range<usize>) -> Found + Sync,
    mut take: impl FnMut(Found),
) {
    let batches =
        (0..count).step_by(LINKS_A_BATCH).map(|first| first..count.min(first + LINKS_A_BATCH));
    // A link is less work than a place, and an ensemble goes over them many times.
    let Ok(()) =
        in_pipeline(threads_for(count.saturating_mul(CELLS_AN_ITEM / 4)), batches, work, |found| {
            take(found);
            Ok::<_, Infallible>(())
        });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_are_in_the_lists_order_on_any_number_of_threads() {
        let point = |number: usize| [(number * 7919 % 1009) as f64, f64::NAN];
        for (count, threads) in [(0, 1), (1, 2), (50_000, 1), (50_000, 3)] {
            outpace::with_threads(threads, || {
                let expected = Vec::from_iter(0..count);
                assert_eq!(over_points((0..count).map(point), |number, ()| number), expected);
                let mut links = Vec::new();
                over_links(count, |batch| batch, |batch| links.extend(batch));
                assert_eq!(links, expected);
            });
        }
    }
}
