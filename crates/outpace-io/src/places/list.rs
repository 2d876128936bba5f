//! The places of a CSV or a vector file, before they are found on a map.

use std::path::Path;

use outpace_base::{Caution, Doubt, Error, Fault, Files, Phrase, Setting, count};
use outpace_geo::Crs;
use outpace_geo::vector::{self, Collection, Feature, Kind, ReadOptions, Shape, Tags};
use outpace_model::{Place, Places};

use super::columns::System;
use super::table::{MAX_COLUMNS, Table};

/// How to read a list of places.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The columns of longitude and latitude, or of x and y, if they are not to be recognised.
    pub columns: Option<[String; 2]>,
    /// The layer, in a GeoPackage or a zip that has several.
    pub layer: Option<String>,
    /// How many metres a place may be [moved](Places::snap).
    pub snap: Option<f64>,
}

/// The rows of a CSV or a vector file, with the place of each.
pub struct PlaceList {
    /// Every field of every row.
    pub table: Table,
    /// Where each row is.
    pub places: Places,
    /// What was skipped or not understood. Show these with the results.
    pub cautions: Vec<Caution>,
}

impl PlaceList {
    /// Reads CSV as spreadsheets save it, of at most 1 GiB, or any vector file.
    pub fn load(files: &dyn Files, path: &Path, options: &Options) -> Result<Self, Error> {
        let mut cautions = Vec::new();
        // A workbook is a zip too, and may have been renamed.
        let is_table = path.extension().is_some_and(|ending| {
            ["xlsx", "ods", "csv"].iter().any(|known| ending.eq_ignore_ascii_case(known))
        });
        let table = if !is_table && vector::is_vector(files, path) {
            read_features(files, path, options, &mut cautions).map(|features| tabulate(&features))
        } else {
            Table::read(files, path, options.columns.as_ref(), &mut cautions)
        };
        let table = table.map_err(|error| error.in_file(path.display()))?;
        let mut list = Self::new(table, options, cautions);
        list.places.name = Some(path.display().to_string());
        list.cautions =
            list.cautions.into_iter().map(|caution| caution.in_file(path.display())).collect();
        Ok(list)
    }

    /// Of features in memory: a row for each point, and for the centre of each polygon.
    pub fn from_features(features: &Collection, options: &Options) -> Self {
        Self::new(tabulate(features), options, Vec::new())
    }

    fn new(table: Table, options: &Options, mut cautions: Vec<Caution>) -> Self {
        let rows: Vec<Option<Place>> = table.places().collect();
        if let Some(first) = rows.iter().position(Option::is_none) {
            let unread = count(rows.iter().filter(|place| place.is_none()).count(), "row");
            let message = format!(
                "no numbers for coordinates in {unread}, first on line {}",
                table.line(first)
            );
            cautions.push(Caution::new(Doubt::UnreadPlaces, message, ""));
        }
        Self { table, places: Places { rows, snap: options.snap, name: None }, cautions }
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

/// A row for each point, and for the centre of each polygon.
fn tabulate(layer: &Collection) -> Table {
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
    let rows = layer.features.iter().flat_map(|feature| {
        let mut fields = vec![String::new(); names.len()];
        for (name, value) in &feature.fields {
            if let (Some(field), Some(text)) = (fields.get_mut(numbers[&**name]), value.text()) {
                *field = text.into_owned();
            }
        }
        let centres = feature
            .shapes
            .iter()
            .map(Shape::centre)
            .chain(feature.shapes.is_empty().then_some(None));
        centres.map(move |centre| {
            (fields.clone(), centre.and_then(|xy| crs.map_or(Some(xy), |crs| crs.to_lonlat(xy))))
        })
    });
    Table::from_rows(&names, rows, if crs.is_some() { System::LonLat } else { System::Xy })
}
