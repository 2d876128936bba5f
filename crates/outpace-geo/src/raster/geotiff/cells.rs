//! A GeoTIFF's numbers, and the ways it has of hiding some.

use std::ops::Range;
use std::sync::Arc;

use outpace::{in_pipeline, threads_for};
use outpace_base::{Source, reserve};
use tiff_core::{ByteOrder, Compression, ExtraSample};
use tiff_reader::source::TiffSource;
use tiff_reader::{Ifd, OpenOptions, TiffFile};

use super::*;
use crate::Window;
use crate::raster::file::{Cells, TakeRow, hide_where_0};
use crate::raster::shared::{Sample, Shared};

pub(super) struct Tiff {
    file: TiffFile,
    pub has_nodata: bool,
}

impl TiffSource for Shared {
    fn len(&self) -> u64 {
        self.length
    }

    fn read_exact_at(&self, offset: u64, len: usize) -> tiff_reader::error::Result<Vec<u8>> {
        self.bytes_at(offset, len)
            .map_err(|error| tiff_reader::error::Error::Io(error, format!("byte {offset}")))
    }
}

impl Tiff {
    pub fn open(file: Box<dyn Source>) -> Result<Self, Error> {
        let source = Arc::new(Shared::new(file)?);
        let open = |block_cache_bytes| {
            let options = OpenOptions { block_cache_bytes, ..OpenOptions::default() };
            let file =
                TiffFile::from_source_with_options(source.clone(), options).map_err(damaged)?;
            Ok::<_, Error>(Self { file, has_nodata: false })
        };
        let tiff = open(0)?;
        let image = tiff.image()?;
        if image.compression() == Compression::Lerc.to_code()
            && tiff.file.byte_order() == ByteOrder::BigEndian
        {
            // Writers disagree on whether its numbers are swapped.
            return Err(damaged("it is big-endian LERC"));
        }
        // Only a block that bands share is read more than once.
        if tiff.shared_block().is_some() {
            open(block_bytes(image)?.saturating_mul(2))
        } else {
            Ok(tiff)
        }
    }

    pub fn image(&self) -> Result<&Ifd, Error> {
        self.file.ifd(0).map_err(damaged)
    }

    /// The last band, if it says how opaque the others are.
    pub fn alpha(&self) -> Result<Option<usize>, Error> {
        let image = self.image()?;
        let is_alpha = |last: &ExtraSample| {
            matches!(last, ExtraSample::AssociatedAlpha | ExtraSample::UnassociatedAlpha)
        };
        let has_alpha = image.extra_samples().map_err(damaged)?.last().is_some_and(is_alpha);
        Ok(usize::from(image.samples_per_pixel())
            .checked_sub(1)
            .filter(|&last| has_alpha && last > 0))
    }

    fn read_image(
        &self,
        image: &Ifd,
        band: usize,
        window: &Window,
        take: &mut TakeRow<'_>,
    ) -> Result<(), Error> {
        let layout = image.raster_layout().map_err(damaged)?;
        let sample = Sample(layout.sample_format, layout.bytes_per_sample);
        let row_bytes = window.cols.len() * sample.1;
        // Whole blocks at a time, so that none is decoded twice.
        let step = (STRIP / 4 / window.cols.len()).max(1).next_multiple_of(block_size(image)[0]);
        let Range { start, end } = window.rows;
        let parts = (start - start % step..end)
            .step_by(step)
            .map(|row| row.max(start)..end.min(row + step));
        let decode = |rows: Range<usize>| {
            let size = rows.len() * row_bytes;
            // The decoder ends the process if it lacks memory for a block, which it may hold three times over.
            drop(reserve::<u8>(block_bytes(image)?.saturating_mul(3).saturating_add(size))?);
            let bytes = self
                .file
                .read_band_window_bytes_from_ifd(
                    image,
                    band,
                    rows.start,
                    window.cols.start,
                    rows.len(),
                    window.cols.len(),
                )
                .map_err(damaged)?;
            if bytes.len() == size {
                Ok(bytes)
            } else {
                Err(damaged("a block has the wrong length"))
            }
        };
        let mut numbers = Vec::new();
        let threads =
            if step < end - start { threads_for((end - start) * window.cols.len()) } else { 1 };
        in_pipeline(threads, parts, decode, |bytes: Result<Vec<u8>, Error>| {
            for row in bytes?.chunks(row_bytes.max(1)) {
                sample
                    .widen(row, &mut numbers)
                    .ok_or_else(|| damaged("its values are not real numbers"))?;
                take(&numbers);
            }
            Ok(())
        })
    }
}

impl Cells for Tiff {
    fn read(&self, band: usize, window: &Window, take: &mut TakeRow<'_>) -> Result<(), Error> {
        self.read_image(self.image()?, band, window, take)
    }

    fn mask(&self, band: usize, window: &Window, values: &mut [f32]) -> Result<(), Error> {
        let image = self.image()?;
        if self.has_nodata {
            blank_unwritten_blocks(image, band, window, values);
        }
        let is_mask = |other: &&Ifd| {
            other.tag(SUBFILE_TYPE).and_then(|tag| tag.value.as_u32()) == Some(4)
                && (other.height(), other.width()) == (image.height(), image.width())
        };
        let mask = self.file.ifds().iter().find(is_mask).map(|mask| (mask, 0));
        match mask.or(self.alpha()?.map(|alpha| (image, alpha))) {
            Some((image, band)) => self.read_image(image, band, window, &mut hide_where_0(values)),
            None => Ok(()),
        }
    }

    fn shared_block(&self) -> Option<[usize; 2]> {
        self.image().ok().filter(|image| bands_in_a_block(image) > 1).map(block_size)
    }
}

/// The rows and columns of a tile or strip.
fn block_size(image: &Ifd) -> [usize; 2] {
    let rows = image.tile_height().unwrap_or(image.rows_per_strip().min(image.height()));
    [rows, image.tile_width().unwrap_or(image.width())].map(|side| side.max(1) as usize)
}

fn bands_in_a_block(image: &Ifd) -> usize {
    if image.planar_configuration() == 2 { 1 } else { image.samples_per_pixel().into() }
}

fn block_bytes(image: &Ifd) -> Result<usize, Error> {
    let pixel_bytes =
        image.raster_layout().map_err(damaged)?.bytes_per_sample * bands_in_a_block(image);
    Ok(block_size(image).into_iter().fold(pixel_bytes, usize::saturating_mul))
}

/// A sparse file leaves out blocks that are all nodata, and the decoder gives 0 for them.
fn blank_unwritten_blocks(image: &Ifd, band: usize, window: &Window, values: &mut [f32]) {
    let lengths = image.tile_byte_counts().or(image.strip_byte_counts()).unwrap_or_default();
    let [height, width] = block_size(image);
    let (down, across) =
        ((image.height() as usize).div_ceil(height), (image.width() as usize).div_ceil(width));
    let plane = if bands_in_a_block(image) == 1 { band } else { 0 };
    for (row, values) in window.rows.clone().zip(values.chunks_mut(window.cols.len())) {
        for block in window.cols.start / width..window.cols.end.div_ceil(width) {
            if lengths.get((plane * down + row / height) * across + block) == Some(&0) {
                let [first, end] = [block, block + 1].map(|edge| {
                    (edge * width).clamp(window.cols.start, window.cols.end) - window.cols.start
                });
                values[first..end].fill(f32::NAN);
            }
        }
    }
}
