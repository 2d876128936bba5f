//! The borders between two sets of a grid's cells, as lines.

use std::collections::BTreeMap;

use crate::Point;

/// Lines of positions along each side that a cell for which `side_of` is `Some(true)` shares with one
/// for which it is `Some(false)`.
pub fn outline(
    [rows, cols]: [usize; 2],
    side_of: impl Fn([usize; 2]) -> Option<bool>,
) -> Vec<Vec<Point>> {
    // From corner to corner, with the first set on the right.
    let mut steps = BTreeMap::<[usize; 2], Vec<[usize; 2]>>::new();
    for [row, col] in (0..rows).flat_map(|row| (0..cols).map(move |col| [row, col])) {
        let Some(side) = side_of([row, col]) else { continue };
        for (next, [from, to]) in [
            ([row, col + 1], [[row, col + 1], [row + 1, col + 1]]),
            ([row + 1, col], [[row + 1, col + 1], [row + 1, col]]),
        ] {
            if next[0] < rows && next[1] < cols && side_of(next) == Some(!side) {
                let [from, to] = if side { [from, to] } else { [to, from] };
                steps.entry(from).or_default().push(to);
            }
        }
    }
    let mut ends: Vec<_> = steps.values().flatten().copied().collect();
    ends.sort_unstable();
    // Lines that do not close are begun at their start.
    let (open, closed): (Vec<_>, Vec<_>) =
        steps.keys().copied().partition(|corner| ends.binary_search(corner).is_err());
    let mut lines = Vec::new();
    for start in open.into_iter().chain(closed) {
        while !steps[&start].is_empty() {
            let corners = std::iter::successors(Some(start), |corner| steps.get_mut(corner)?.pop());
            lines.push(corners.map(|corner| corner.map(|part| part as f64)).collect());
        }
    }
    lines
}
