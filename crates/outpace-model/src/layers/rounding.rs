//! Times as `f32`, rounded toward danger.

/// The nearest time that is not later.
#[inline]
pub fn early(seconds: f64) -> f32 {
    let near = seconds as f32;
    if f64::from(near) > seconds { near.next_down() } else { near }
}

/// The nearest time that is not later, or 0 if that is before 0.
pub fn not_after(seconds: f64) -> f32 {
    early(seconds).max(0.0)
}
