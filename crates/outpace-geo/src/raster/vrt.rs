//! GDAL's virtual rasters, as far as they are mosaics: local files side by side, cell for cell.

use std::path::PathBuf;

use outpace_base::{Error, Fault, Files, excerpt, reserve};
use roxmltree::Node;

use super::file::{Cells, Request, TakeRow};
use super::sidecar::{parse_xml, read_georeference};
use super::{Band, RasterFile, ReadOptions};
use crate::Window;
use crate::xml::{child, text_of};

/// What a source may say. Anything else would change its values.
const UNDERSTOOD: [&str; 9] = [
    "SourceFilename",
    "SourceBand",
    "SourceProperties",
    "SrcRect",
    "DstRect",
    "NODATA",
    "UseMaskBand",
    "ScaleOffset",
    "ScaleRatio",
];

struct Mosaic<'a> {
    files: &'a dyn Files,
    /// For each band, its value where no part has one, and its parts, of which later ones lie on top.
    bands: Vec<(f64, Vec<Part>)>,
}

struct Part {
    path: PathBuf,
    variable: Option<String>,
    band: usize,
    /// A cell of the part, the cell of the mosaic that it becomes, and how many follow.
    from: [i64; 2],
    to: [i64; 2],
    size: [i64; 2],
    /// Its nodata lets what lies below show, and its scale and offset apply.
    rule: Band,
    uses_mask: bool,
}

fn unsupported(what: &str) -> Error {
    let cure =
        "name a mosaic of local files with one cell size, or write it out with gdal_translate";
    Error::new(Fault::Unsupported, format!("this VRT {what}"), cure)
}

fn attribute(node: Node<'_, '_>, name: &str) -> Result<f64, Error> {
    let number = node.attribute(name).and_then(|text| text.parse::<f64>().ok());
    number.filter(|number| number.abs() < 1e12).ok_or_else(|| {
        Error::new(Fault::Damaged, format!("its {name} is missing or wrong"), "build it again")
    })
}

pub(super) fn open<'a>(request: Request<'a, '_>) -> Result<RasterFile<'a>, Error> {
    if request.is_part {
        return Err(unsupported("is part of another raster"));
    }
    let text = request.files.read_text(request.path)?;
    let xml = parse_xml(&text)?;
    let root = xml.root_element();
    if let Some(kind) = root
        .descendants()
        .find_map(|node| node.attribute("subClass"))
        .filter(|&kind| kind != "VRTSourcedRasterBand")
    {
        return Err(unsupported(&format!("is a {}", excerpt(kind))));
    }
    let nodes = || root.children().filter(|node| node.has_tag_name("VRTRasterBand"));
    if root.descendants().any(|node| node.has_tag_name("MaskBand"))
        || nodes().any(|node| text_of(node, "ColorInterp") == Some("Alpha"))
    {
        return Err(unsupported("has a mask or an alpha band of its own"));
    }
    let size = [attribute(root, "rasterYSize")? as usize, attribute(root, "rasterXSize")? as usize];
    let (mut bands, mut mosaic) = (Vec::new(), Mosaic { files: request.files, bands: Vec::new() });
    for node in nodes() {
        let mut band = Band::default();
        band.set_all(node)?;
        let sources = node.children().filter(|child| child.tag_name().name().ends_with("Source"));
        let parts =
            sources.map(|source| read_part(source, request, size)).collect::<Result<_, _>>()?;
        mosaic.bands.push((band.nodata.first().copied().unwrap_or(0.0), parts));
        bands.push(band);
    }
    let companions =
        mosaic.bands.iter().flat_map(|band| &band.1).map(|part| part.path.clone()).collect();
    let mut file = RasterFile::new(size, bands, mosaic);
    (file.grid.placement, file.grid.crs) = read_georeference(root, request.options)?;
    file.companions = companions;
    Ok(file)
}

fn read_part(
    source: Node<'_, '_>,
    request: Request<'_, '_>,
    whole: [usize; 2],
) -> Result<Part, Error> {
    let mut tags = source.children().filter(Node::is_element).map(|node| node.tag_name().name());
    if let Some(tag) = tags.find(|tag| !UNDERSTOOD.contains(tag)) {
        return Err(unsupported(&format!("changes its values, with {}", excerpt(tag))));
    }
    let name = text_of(source, "SourceFilename").unwrap_or_default();
    // Such as `NETCDF:"run.nc":depth`.
    let (name, variable) = match name.strip_prefix("NETCDF:").and_then(|rest| rest.rsplit_once(':'))
    {
        Some((name, variable)) => (name.trim_matches('"'), Some(variable.to_owned())),
        None => (name, None),
    };
    if name.starts_with("/vsi") || name.contains("://") || name.starts_with(r"\\") {
        return Err(unsupported(&format!("names {}, which is not a local file", excerpt(name))));
    }
    let is_relative = child(source, "SourceFilename")
        .and_then(|node| node.attribute("relativeToVRT"))
        == Some("1");
    let path = if is_relative { request.path.with_file_name(name) } else { name.into() };
    if !request.files.has(&path) {
        return Err(Error::new(
            Fault::Unreadable,
            format!("its part {} is missing", path.display()),
            "copy that too",
        ));
    }

    let rectangle = |tag| {
        let Some(node) = child(source, tag) else {
            return Ok([0, 0, whole[0] as i64, whole[1] as i64]);
        };
        let whole_number = |name| {
            let number = attribute(node, name)?;
            ((number - number.round()).abs() <= 0.05)
                .then_some(number.round() as i64)
                .ok_or_else(|| unsupported("has parts that do not line up"))
        };
        Ok::<_, Error>([
            whole_number("yOff")?,
            whole_number("xOff")?,
            whole_number("ySize")?,
            whole_number("xSize")?,
        ])
    };
    let (from, to) = (rectangle("SrcRect")?, rectangle("DstRect")?);
    if from[2..] != to[2..] {
        return Err(unsupported("resamples a part, which could drop its earliest cells"));
    }
    let mut rule = Band::default();
    for (item, tag) in
        [("NoDataValue", "NODATA"), ("Scale", "ScaleRatio"), ("Offset", "ScaleOffset")]
    {
        rule.set(item, text_of(source, tag).unwrap_or_default())?;
    }
    let band = text_of(source, "SourceBand")
        .unwrap_or("1")
        .parse::<usize>()
        .ok()
        .and_then(|band| band.checked_sub(1));
    Ok(Part {
        path,
        variable,
        band: band.ok_or_else(|| unsupported("takes its values from a mask"))?,
        from: [from[0], from[1]],
        to: [to[0], to[1]],
        size: [to[2], to[3]],
        rule,
        uses_mask: text_of(source, "UseMaskBand") == Some("true"),
    })
}

impl Part {
    /// Paints itself on the numbers of a window of the mosaic.
    fn paint(&self, files: &dyn Files, window: &Window, numbers: &mut [f64]) -> Result<(), Error> {
        let ranges = [&window.rows, &window.cols];
        let shift = [0, 1].map(|axis| self.to[axis] - self.from[axis]);
        let window_in_part = |size: [usize; 2]| {
            let [rows, cols] = [0, 1].map(|axis| {
                let start = (ranges[axis].start as i64).max(self.to[axis]) - shift[axis];
                let end =
                    (ranges[axis].end as i64).min(self.to[axis] + self.size[axis]) - shift[axis];
                start.clamp(0, size[axis] as i64) as usize..end.clamp(0, size[axis] as i64) as usize
            });
            Some(Window { rows, cols }).filter(|overlap| !overlap.size().contains(&0))
        };
        if window_in_part([1 << 30; 2]).is_none() {
            return Ok(());
        }
        let options = &ReadOptions {
            variable: self.variable.clone(),
            is_crs_given: true,
            keeps_invalid: true,
            ..ReadOptions::default()
        };
        let file =
            RasterFile::open_as(Request { files, path: &self.path, options, is_part: true })?;
        if self.band >= file.bands.len() || file.is_plan {
            return Err(unsupported("names a band that its part does not have"));
        }
        let Some(in_part) = window_in_part(file.grid.size) else { return Ok(()) };
        let mut shown = vec![0.0; in_part.rows.len() * in_part.cols.len()];
        file.mask(self.band, &in_part, &mut shown)?;
        let part_nodata = &file.bands[self.band].nodata;
        let [top, left] = [0, 1].map(|axis| {
            ([in_part.rows.start, in_part.cols.start][axis] as i64 + shift[axis]) as usize
                - ranges[axis].start
        });
        let mut rows =
            numbers.chunks_mut(window.cols.len()).skip(top).zip(shown.chunks(in_part.cols.len()));
        file.cells.read(self.band, &in_part, &mut |row| {
            let Some((below, shown)) = rows.next() else { return };
            for ((below, &number), shown) in below[left..].iter_mut().zip(row).zip(shown) {
                let is_mark = |&mark: &f64| {
                    number as f32 == mark as f32 || (number.is_nan() && mark.is_nan())
                };
                let is_gap = self
                    .rule
                    .nodata
                    .iter()
                    .chain(part_nodata.iter().filter(|_| self.uses_mask))
                    .any(is_mark);
                if !shown.is_nan() && !is_gap {
                    *below = number * self.rule.scale + self.rule.offset;
                }
            }
        })
    }
}

impl Cells for Mosaic<'_> {
    fn read(&self, band: usize, window: &Window, take: &mut TakeRow<'_>) -> Result<(), Error> {
        let (background, parts) = &self.bands[band];
        let cells = window.rows.len() * window.cols.len();
        let mut numbers = reserve(cells)?;
        numbers.resize(cells, *background);
        for part in parts {
            part.paint(self.files, window, &mut numbers)
                .map_err(|error| error.in_file(part.path.display()))?;
        }
        numbers.chunks(window.cols.len()).for_each(take);
        Ok(())
    }
}
