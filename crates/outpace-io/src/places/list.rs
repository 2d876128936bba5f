//! The places of a CSV or a vector file, before they are found on a map.

use std::collections::BTreeSet;
use std::path::Path;

use outpace_base::{Caution, Doubt, Error, Fault, Files, Phrase, Setting, count};
use outpace_geo::vector::{self, Collection, Feature, Kind, ReadOptions, Shape, Tags};
use outpace_geo::{Crs, Point};
use outpace_model::{Place, Places};

use super::columns::System;
use super::table::{MAX_COLUMNS, Table, names};

/// How to read a list of places.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The columns of longitude and latitude, or of x and y, if they are not to be recognised.
    pub columns: Option<[String; 2]>,
    /// The layer, in a GeoPackage or a zip that has several.
    pub layer: Option<String>,
    /// How many metres a place may be [moved](Places::snap).
    pub snap: Option<f64>,
    /// The column that names each place on a page. With none, they go by their rows.
    pub label: Option<String>,
    /// The columns that a file for a GIS is to hold. `*` stands for all.
    pub keep: Vec<String>,
}

/// The rows of a CSV or a vector file, with the place of each.
pub struct PlaceList {
    /// Every field of every row.
    pub table: Table,
    /// Where each row is.
    pub places: Places,
    /// What was skipped or not understood. Show these with the results.
    pub cautions: Vec<Caution>,
    /// The number of the [label's](Options::label) column.
    pub label: Option<usize>,
    /// The numbers of the columns that may be passed on: the label's, and those to [keep](Options::keep).
    pub chosen: Vec<usize>,
}

impl PlaceList {
    /// Reads CSV as spreadsheets save it, of at most 1 GiB, or any vector file.
    pub fn load(files: &dyn Files, path: &Path, options: &Options) -> Result<Self, Error> {
        let mut cautions = Vec::new();
        // A workbook is a zip too, and may have been renamed.
        let is_table = path.extension().is_some_and(|ending| {
            ["xlsx", "ods", "csv"].iter().any(|known| ending.eq_ignore_ascii_case(known))
        });
        let list = if !is_table && vector::is_vector(files, path) {
            read_features(files, path, options, &mut cautions)
                .and_then(|features| Self::from_features(&features, options))
        } else {
            Table::read(files, path, options.columns.as_ref(), &mut cautions)
                .and_then(|table| Self::new(table, options))
        };
        let mut list = list.map_err(|error| error.in_file(path.display()))?;
        list.places.name = Some(path.display().to_string());
        list.cautions = cautions
            .into_iter()
            .chain(list.cautions)
            .map(|caution| caution.in_file(path.display()))
            .collect();
        Ok(list)
    }

    /// Of features in memory, with a row for each.
    pub fn from_features(features: &Collection, options: &Options) -> Result<Self, Error> {
        let (table, left_out) = tabulate(features);
        let mut list = Self::new(table, options)?;
        let is_point = |feature: &Feature| matches!(feature.shapes[..], [] | [Shape::Point(_)]);
        let larger = features.features.iter().enumerate().filter(|(_, feature)| !is_point(feature));
        list.places.shapes =
            larger.map(|(row, feature)| (row, footprint(features, feature))).collect();
        list.cautions.extend((left_out > 0).then(|| {
            let message =
                format!("left out {} after the first {MAX_COLUMNS}", count(left_out, "field"));
            Caution::new(Doubt::UnreadShapes, message, "")
        }));
        Ok(list)
    }

    /// The names of the columns that were not [chosen](Self::chosen), but for those of the coordinates.
    pub fn withheld(&self) -> Vec<String> {
        let is_shown = |index: &usize| {
            self.chosen.contains(index) || self.table.columns.indexes.contains(index)
        };
        let names = names(&self.table.header).into_iter().enumerate();
        names.filter(|(index, _)| !is_shown(index)).map(|(_, name)| name).collect()
    }

    fn new(table: Table, options: &Options) -> Result<Self, Error> {
        let label =
            options.label.as_ref().map(|name| table.find(name, Setting::Label)).transpose()?;
        let mut chosen = BTreeSet::from_iter(label);
        for name in &options.keep {
            match &**name {
                "*" => chosen.extend(0..table.width()),
                _ => chosen.extend([table.find(name, Setting::Keep)?]),
            }
        }
        let mut cautions = Vec::new();
        let rows: Vec<Option<Place>> = table.places().collect();
        if let Some(first) = rows.iter().position(Option::is_none) {
            let unread = count(rows.iter().filter(|place| place.is_none()).count(), "row");
            let message = format!(
                "no numbers for coordinates in {unread}, first on line {}",
                table.line(first)
            );
            cautions.push(Caution::new(Doubt::UnreadPlaces, message, ""));
        }
        let places = Places { rows, snap: options.snap, ..Places::default() };
        Ok(Self { table, places, cautions, label, chosen: Vec::from_iter(chosen) })
    }
}

fn is_home(_: Kind, tags: Tags<'_>) -> bool {
    tags.iter()
        .any(|&(key, value)| ["building", "addr:housenumber"].contains(&key) && value != "no")
}

/// Of OpenStreetMap, the buildings and addresses, or with none of those, the nodes that have tags.
fn read_features(
    files: &dyn Files,
    path: &Path,
    options: &Options,
    cautions: &mut Vec<Caution>,
) -> Result<Collection, Error> {
    let mut reading = ReadOptions::default();
    (reading.layer, reading.kinds, reading.keep) =
        (options.layer.as_deref(), &[Kind::Point, Kind::Polygon], is_home);
    let read = |reading: &ReadOptions<'_>| {
        let mut features = Vec::<Feature>::new();
        let about = vector::read(files, path, reading, &mut |feature| {
            features.push(feature);
            Ok(())
        });
        let of_layers = |error: Error| match error.fault() {
            Fault::BadSetting => error.with_cure(Phrase::from("choose one with ") + Setting::Layer),
            _ => error,
        };
        about.map(|about| (features, about)).map_err(of_layers)
    };
    let (mut features, mut about) = read(&reading)?;
    if about.is_osm && features.is_empty() {
        reading.keep = |kind, _| kind == Kind::Point;
        (features, about) = read(&reading)?;
    }
    if !features.iter().flat_map(|feature| &feature.shapes).any(|shape| shape.centre().is_some()) {
        return Err(Error::new(
            Fault::BadTable,
            "it has no points or polygons",
            "give the homes, not the roads",
        ));
    }
    cautions.extend(about.cautions.into_iter().chain(about.crs.as_ref().and_then(Crs::caution)));
    Ok(Collection { features, crs: about.crs })
}

/// As a longitude and a latitude, if the layer's system is known.
fn point_of(layer: &Collection, xy: Point) -> Option<Point> {
    layer.crs.as_ref().filter(|crs| crs.is_understood()).map_or(Some(xy), |crs| crs.to_lonlat(xy))
}

/// A feature's points and polygons, in the coordinates that its row has.
fn footprint(layer: &Collection, feature: &Feature) -> Vec<Shape> {
    let ring = |points: &Vec<Point>| points.iter().filter_map(|&xy| point_of(layer, xy)).collect();
    let convert = |shape: &Shape| match shape {
        Shape::Point(xy) => point_of(layer, *xy).map(Shape::Point),
        Shape::Polygon(rings) => Some(Shape::Polygon(rings.iter().map(ring).collect())),
        Shape::Line(_) => None,
    };
    feature.shapes.iter().filter_map(convert).collect()
}

/// A row for each feature, at the centre of its first part, and how many fields were too many.
fn tabulate(layer: &Collection) -> (Table, usize) {
    let crs = layer.crs.as_ref().filter(|crs| crs.is_understood());
    let mut names = Vec::<&str>::new();
    let mut numbers = rustc_hash::FxHashMap::default();
    for (name, _) in layer.features.iter().flat_map(|feature| &feature.fields) {
        numbers.entry(&**name).or_insert_with(|| {
            names.push(name);
            names.len() - 1
        });
    }
    names.truncate(MAX_COLUMNS);
    let rows = layer.features.iter().map(|feature| {
        let mut fields = vec![String::new(); names.len()];
        for (name, value) in &feature.fields {
            if let (Some(field), Some(text)) = (fields.get_mut(numbers[&**name]), value.text()) {
                *field = text.into_owned();
            }
        }
        (fields, feature.shapes.iter().find_map(Shape::centre).and_then(|xy| point_of(layer, xy)))
    });
    let system = if crs.is_some() { System::LonLat } else { System::Xy };
    (Table::from_rows(&names, rows, system), numbers.len() - names.len())
}
