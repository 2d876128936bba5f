//! Allocations that grow with the grid, and so must be able to fail.

use bytemuck::Zeroable;

use crate::Error;

/// `len` zeros. The system maps a page only when it is touched, so unused parts cost nothing.
pub(crate) fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>, Error> {
    let bytes = len.saturating_mul(size_of::<T>());
    bytemuck::try_zeroed_vec(len).map_err(|()| Error::OutOfMemory { bytes })
}

/// Makes `buffer` hold `len` zeros, in its own memory if that is large enough.
pub(crate) fn reset<T: Zeroable + Clone>(buffer: &mut Vec<T>, len: usize) -> Result<(), Error> {
    if buffer.capacity() < len {
        *buffer = Vec::new();
        *buffer = zeroed(len)?;
    } else {
        buffer.clear();
        buffer.resize(len, T::zeroed());
    }
    Ok(())
}
