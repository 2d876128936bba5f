//! A front of one entry, as in a corridor. It is followed in registers, with no queue.

use super::Watch;
use super::narrow::{Entry, SIDES};
use crate::ticks::layout::SIDE;

/// Follows it for as long as it has one way on, and is not `ticks` old.
#[inline(never)]
pub(super) fn walk(
    entry: Entry,
    free: &mut [u16],
    stride: usize,
    (now, ticks): (u64, u64),
    watch: &mut impl Watch,
) -> Entry {
    let (side, mut word, mut bits, mut age) = (entry.side(), entry.word(), entry.bits(), 0);
    while age < ticks {
        let column = &free[word - 1..word + 2];
        let (up, along, down) =
            (column[0] & bits, column[1] & (bits << 1 | bits >> 1), column[2] & bits);
        let walled = !(column[0] | column[2]);
        let (mut left, mut right) = (0, 0);
        if bits & SIDES != 0 {
            left = free[word - stride] & bits << (SIDE - 1);
            right = free[word + stride] & bits >> (SIDE - 1);
        }
        if up | down | left | right == 0 && along != 0 {
            // The cells that are passed have walls above and below, so all are taken at once.
            let (open, lane) = (column[1], bits.trailing_zeros());
            let passed = open & walled;
            let steps = match (along == bits << 1, along == bits >> 1) {
                _ if along & walled == 0 || !bits.is_power_of_two() => 1,
                (true, _) => (passed >> (lane + 1)).trailing_ones(),
                (_, true) => (passed << (SIDE as u32 - lane)).leading_ones(),
                _ => 1,
            };
            let steps = u64::from(steps).min(ticks - age) as u32;
            let step = |count: u32| if along > bits { bits << count } else { bits >> count };
            if watch.wanted(side).is_none_or(|wanted| wanted[word] != 0) {
                (0..steps).for_each(|count| {
                    watch.word(side, now + age + u64::from(count), word, step(count))
                });
            }
            let last = if steps == 1 { along } else { step(steps) };
            let taken = match steps {
                1 => along,
                _ => (u32::from(last.max(along)) * 2 - u32::from(last.min(along))) as u16,
            };
            free[word] = open ^ taken;
            (bits, age) = (last, age + u64::from(steps));
            continue;
        }
        let (to, won) = match (along, up, down, left, right) {
            (0, 1.., 0, 0, 0) => (word - 1, up),
            (0, 0, 1.., 0, 0) => (word + 1, down),
            (0, 0, 0, 1.., 0) => (word - stride, left),
            (0, 0, 0, 0, 1..) => (word + stride, right),
            _ => break,
        };
        watch.word(side, now + age, word, bits);
        free[to] ^= won;
        let onward = to.wrapping_sub(word);
        (word, bits, age) = (to, won, age + 1);

        if up | down != 0 {
            // Straight on, up or down: the way back is taken, so only the sides need a look.
            let (beside, mut here) = (bits << 1 | bits >> 1, free[word]);
            let is_walled = |free: &[u16], word: usize| {
                let (left, right) = (bits << (SIDE - 1), bits >> (SIDE - 1));
                bits & SIDES == 0 || free[word - stride] & left | free[word + stride] & right == 0
            };
            while age < ticks && here & beside == 0 && is_walled(free, word) {
                let ahead = word.wrapping_add(onward);
                if free[ahead] & bits != bits {
                    break;
                }
                watch.word(side, now + age, word, bits);
                here = free[ahead] ^ bits;
                free[ahead] = here;
                (word, age) = (ahead, age + 1);
            }
            if let Some(wanted) = watch.wanted(side) {
                let left;
                (word, bits, left) = wind(free, wanted, word, bits, ticks - age);
                age = ticks - left;
            }
        }
    }
    Entry::new(side, word, bits).aged(age)
}

/// Follows a corridor's turns within one strip, up to a `wanted` cell. Returns the word, its cells, and the ticks left.
// It is apart from `walk`, so that all its state fits in registers.
#[inline(never)]
fn wind(
    free: &mut [u16],
    wanted: &[u16],
    mut word: usize,
    bits: u16,
    mut ticks: u64,
) -> (usize, u16, u64) {
    let wanted = &wanted[..free.len()];
    let mut bits = u32::from(bits);
    let [mut above, mut here, mut below] =
        [word - 1, word, word + 1].map(|row| u32::from(free[row]));
    while ticks > 0 && bits & u32::from(SIDES | wanted[word]) == 0 {
        let along = here & (bits << 1 | bits >> 1);
        if bits & (above | below) == 0 && along != 0 {
            (here, bits) = (here ^ along, along);
        } else if along | (bits & below) == 0 && bits & above != 0 {
            free[word] = here as u16;
            (word, bits) = (word - 1, bits & above);
            (above, here, below) = (free[word - 1].into(), above ^ bits, here);
        } else if along | (bits & above) == 0 && bits & below != 0 {
            free[word] = here as u16;
            (word, bits) = (word + 1, bits & below);
            (above, here, below) = (here, below ^ bits, free[word + 1].into());
        } else {
            break;
        }
        ticks -= 1;
    }
    free[word] = here as u16;
    (word, bits as u16, ticks)
}
