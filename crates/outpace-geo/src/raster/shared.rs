//! Any open file, for the decoders that read parts of one through a shared reference.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Mutex, PoisonError};

use outpace_base::Source;

pub(super) struct Shared {
    file: Mutex<Box<dyn Source>>,
    pub length: u64,
}

impl Shared {
    pub fn new(mut file: Box<dyn Source>) -> io::Result<Self> {
        Ok(Self { length: file.seek(SeekFrom::End(0))?, file: Mutex::new(file) })
    }

    pub fn bytes_at(&self, offset: u64, len: usize) -> io::Result<Vec<u8>> {
        if offset.saturating_add(len as u64) > self.length {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(len)?;
        bytes.resize(len, 0);
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(&mut bytes).map(|()| bytes)
    }
}

/// How numbers are stored: TIFF's code for unsigned, signed or floating, and the bytes of each.
#[derive(Clone, Copy)]
pub(super) struct Sample(pub u16, pub usize);

impl Sample {
    /// Replaces `numbers` with those in `bytes`, which are in the machine's order. `None` if they are
    /// not real numbers.
    pub fn widen(self, bytes: &[u8], numbers: &mut Vec<f64>) -> Option<()> {
        numbers.clear();
        macro_rules! all {
            ($kind:ty, $widen:expr) => {
                numbers.extend(
                    bytes
                        .as_chunks()
                        .0
                        .iter()
                        .map(|&sample| $widen(<$kind>::from_ne_bytes(sample))),
                )
            };
        }
        match (self.0, self.1) {
            (1, 1) => all!(u8, f64::from),
            (1, 2) => all!(u16, f64::from),
            (1, 4) => all!(u32, f64::from),
            (1, 8) => all!(u64, |whole| whole as f64),
            (2, 1) => all!(i8, f64::from),
            (2, 2) => all!(i16, f64::from),
            (2, 4) => all!(i32, f64::from),
            (2, 8) => all!(i64, |whole| whole as f64),
            (3, 2) => all!(half::f16, f64::from),
            (3, 4) => all!(f32, f64::from),
            (3, 8) => all!(f64, f64::from),
            _ => return None,
        }
        Some(())
    }
}
