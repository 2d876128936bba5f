//! Files beside a raster that change its meaning, ranked as GDAL ranks them: an `.aux.xml`, the
//! raster's own header, and then a world file.

use std::path::{Path, PathBuf};

use outpace_base::{Error, Fault};
use roxmltree::{Document, Node};

use super::file::Request;
use super::words::parse_number;
use super::{RasterFile, ReadOptions, ascii};
use crate::crs::not_understood;
use crate::xml::{self, text_of};
use crate::{Crs, Placement};

pub(super) fn apply<'a>(request: Request<'a, '_>, file: &mut RasterFile<'a>) -> Result<(), Error> {
    let Request { files, path, options, .. } = request;
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let appended = |ending: &str| {
        let names =
            [ending.to_owned(), ending.to_uppercase()].map(|ending| with_added(path, &ending));
        names.into_iter().find(|name| files.has(name))
    };
    let was_unplaced = file.grid.placement.is_none();
    if let Some(side) = appended("aux.xml") {
        read_aux_xml(&files.read_text(&side)?, options, file)
            .map_err(|error| error.in_file(side.display()))?;
        file.companions.push(side);
    }
    if file.grid.placement.is_none() {
        let short: String =
            extension.chars().take(1).chain(extension.chars().last()).chain(['w']).collect();
        if let Some(side) = files.beside(path, &[&short, &format!("{extension}w"), "wld"]) {
            file.grid.placement = Some(
                read_world(&files.read_text(&side)?)
                    .map_err(|error| error.in_file(side.display()))?,
            );
            file.companions.push(side);
        } else if let Some(side) = files.beside(path, &["tab", "aux"]).or_else(|| appended("aux")) {
            return Err(unread(&format!("its placement may be in {}", side.display())));
        }
    }
    if was_unplaced && file.grid.placement.is_some() && file.grid.crs.is_none() {
        ascii::add_prj(request, file)?;
    }
    if let Some(side) = appended("msk") {
        let options = &ReadOptions::default();
        let mask = RasterFile::open_as(Request { path: &side, options, is_part: true, ..request })?;
        if mask.grid.size != file.grid.size {
            let message = "this mask has another size than its raster";
            return Err(Error::new(Fault::Damaged, message, "export the raster again")
                .in_file(side.display()));
        }
        file.mask = Some(Box::new(mask));
        file.companions.push(side);
    }
    Ok(())
}

fn with_added(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(format!(".{ending}"));
    name.into()
}

fn unread(what: &str) -> Error {
    let message = format!("{what}, which outpace does not read");
    Error::new(
        Fault::Unsupported,
        message,
        "export the raster as a plain GeoTIFF, from a GIS that does",
    )
}

/// Six numbers, of which the last two are the centre of the first cell.
fn read_world(text: &str) -> Result<Placement, Error> {
    let [a, d, b, e, x, y] = six_numbers(text.split_whitespace())?;
    Ok(Placement { corner: [x - (a + b) / 2.0, y - (d + e) / 2.0], down: [b, e], across: [a, d] })
}

fn six_numbers<'a>(words: impl Iterator<Item = &'a str>) -> Result<[f64; 6], Error> {
    let numbers: Option<Vec<_>> = words.take(6).map(|word| parse_number(word.trim())).collect();
    let wrong = || {
        Error::new(
            Fault::BadGeoreference,
            "its placement is not six numbers",
            "mend it, or export the raster again",
        )
    };
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(wrong)
}

pub(super) fn parse_xml(text: &str) -> Result<Document<'_>, Error> {
    xml::parse(text).map_err(|error| {
        let cure =
            "mend it, or export the raster again. It may hold a scale or offset, or a nodata value";
        Error::new(Fault::Damaged, format!("this is not XML: {error}"), cure)
    })
}

/// The placement and the system in one of GDAL's XML files.
pub(super) fn read_georeference(
    root: Node<'_, '_>,
    options: &ReadOptions,
) -> Result<(Option<Placement>, Option<Crs>), Error> {
    let numbers =
        text_of(root, "GeoTransform").map(|text| six_numbers(text.split(','))).transpose()?;
    let placement = numbers.map(|[x, a, b, y, d, e]| Placement {
        corner: [x, y],
        down: [b, e],
        across: [a, d],
    });
    // ArcGIS keeps its own record.
    let esri = || {
        root.descendants()
            .find(|node| node.has_tag_name("GeodataXform"))?
            .descendants()
            .find_map(|node| text_of(node, "WKT"))
    };
    let text = text_of(root, "SRS").or_else(esri).filter(|text| !text.starts_with("LOCAL_CS"));
    let crs = text.and_then(Crs::parse);
    if text.is_some() && crs.is_none() && !options.is_crs_given {
        return Err(not_understood());
    }
    let has = |tag| root.descendants().any(|node| node.has_tag_name(tag) && node.has_children());
    if has("SourceGCPs") || (placement.is_none() && has("GCPList")) {
        return Err(unread("it is placed by control points"));
    }
    if root.descendants().any(|node| node.attribute("key") == Some("NODATA_VALUES")) {
        return Err(unread("it marks missing data by a colour"));
    }
    Ok((placement, crs))
}

fn read_aux_xml(text: &str, options: &ReadOptions, file: &mut RasterFile<'_>) -> Result<(), Error> {
    if text.is_empty() {
        return Ok(());
    }
    let xml = parse_xml(text)?;
    let root = xml.root_element();
    let (placement, crs) = read_georeference(root, options)?;
    let is_stray = |node: Node<'_, '_>| {
        ["Scale", "Offset", "NoDataValue"].contains(&node.tag_name().name())
            && !node.parent().is_some_and(|band| {
                band.has_tag_name("PAMRasterBand") && band.parent() == Some(root)
            })
    };
    if root.descendants().any(is_stray) {
        return Err(unread("it has a scale or offset, or a nodata value, outside any band"));
    }
    let (grid, yields) = (&mut file.grid, file.yields_to_side_file);
    grid.placement =
        if yields { placement.or(grid.placement) } else { grid.placement.or(placement) };
    grid.crs = if yields { crs.or(grid.crs.take()) } else { grid.crs.take().or(crs) };
    // A plan's values are not those that are stored.
    let described =
        root.children().filter(|node| node.has_tag_name("PAMRasterBand") && !file.is_plan);
    for node in described {
        let number =
            node.attribute("band").and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
        let Some(band) = file.bands.get_mut(number.unwrap_or(0)) else { continue };
        let in_raster = band.nodata.clone();
        band.set_all(node)?;
        if !yields && !in_raster.is_empty() {
            band.nodata = in_raster;
        }
    }
    Ok(())
}
