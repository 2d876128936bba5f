//! The hazard's edge. Simulators never burn a road or a town, so fire beside them stands for fire on them.

/// Gives each cell that is never reached, and `is_in_doubt`, the earliest time of the eight that it
/// touches. The times are row by row, with NaN or infinity for never.
pub fn take_edge(times: &mut [f32], cols: usize, is_in_doubt: impl Fn(usize) -> bool) {
    // This form passes over NaN, and compiles to vector code.
    let earlier = |one: f32, other: f32| if other < one { other } else { one };
    let across = |row: &[f32], earliest: &mut Vec<f32>| {
        earliest.clear();
        earliest.resize(cols, f32::INFINITY);
        for (skipped, read) in [(0, 0), (0, 1), (1, 0)] {
            for (least, &time) in earliest[skipped..].iter_mut().zip(row.iter().skip(read)) {
                *least = earlier(*least, time);
            }
        }
    };
    let [mut above, mut here, mut below] = [const { Vec::new() }; 3];
    across(&[], &mut here);
    across(&times[..cols], &mut below);
    for first in (0..times.len()).step_by(cols) {
        (above, here, below) = (here, below, above);
        across(times.get(first + cols..first + 2 * cols).unwrap_or_default(), &mut below);
        let around = above.iter().zip(&here).zip(&below);
        for ((cell, time), ((&above, &here), &below)) in
            (first..).zip(&mut times[first..first + cols]).zip(around)
        {
            let is_taken = !time.is_finite() & is_in_doubt(cell);
            *time = if is_taken { earlier(earlier(above, here), below) } else { *time };
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_is_never_reached_takes_a_neighbours_time() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let (rows, cols) = (rng.usize(1..7), rng.usize(1..7));
            let time = |_| [f32::NAN, f32::INFINITY, f32::NAN, rng.u8(..).into()][rng.usize(..4)];
            let given: Vec<_> = (0..rows * cols).map(time).collect();
            let mut taken = given.clone();
            super::take_edge(&mut taken, cols, |cell| cell % 5 != 0);
            for cell in 0..given.len() {
                let touches = |&other: &usize| {
                    (cell / cols).abs_diff(other / cols).max((cell % cols).abs_diff(other % cols))
                        <= 1
                };
                let around = (0..given.len()).filter(touches).map(|other| given[other]);
                let expected = match given[cell].is_finite() || cell % 5 == 0 {
                    true => given[cell],
                    false => around.fold(f32::INFINITY, f32::min),
                };
                assert_eq!(taken[cell].to_bits(), expected.to_bits());
            }
        }
    }
}
