//! Which two columns of a table hold a place.

use outpace_model::Place;

use super::numbers::{angle, number};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum System {
    LonLat,
    Xy,
    Cell,
}

/// The usual names of each system's two columns, likeliest system first.
const NAMES: [(System, [&[&str]; 2]); 3] = [
    (
        System::LonLat,
        [
            &[
                "longitude",
                "longitud",
                "long",
                "lon",
                "lng",
                "längengrad",
                "долгота",
                "経度",
                "经度",
                "經度",
                "경도",
            ],
            &["latitude", "latitud", "lat", "breitengrad", "широта", "緯度", "纬度", "위도"],
        ],
    ),
    (System::Xy, [&["x", "easting", "pointx", "xcoord"], &["y", "northing", "pointy", "ycoord"]]),
    (System::Cell, [&["row"], &["col", "column"]]),
];

#[derive(Clone, Copy)]
pub(super) struct Columns {
    system: System,
    pub indexes: [usize; 2],
}

/// A name without its case, spaces and marks.
fn plain(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Which of longitude and latitude a name such as `AccessLon` or `lat_dd` speaks of, and the rest of it.
fn hint(name: &str) -> Option<(usize, String)> {
    let name = plain(name);
    (0..2).find_map(|axis| {
        NAMES[0].1[axis].iter().find_map(|word| {
            Some((axis, name.strip_suffix(word).or(name.strip_prefix(word))?.to_owned()))
        })
    })
}

impl Columns {
    /// Every pair of columns that could be meant.
    pub fn candidates(header: &[String], given: Option<&[String; 2]>) -> Vec<Self> {
        let pairs = |system, fits: &dyn Fn(&str, &str) -> bool| -> Vec<Self> {
            let all = (0..header.len())
                .flat_map(|first| (0..header.len()).map(move |second| [first, second]));
            all.filter(|&[first, second]| first != second && fits(&header[first], &header[second]))
                .map(|indexes| Self { system, indexes })
                .collect()
        };
        let is_usual = |names: [&[&str]; 2], first: &str, second: &str| {
            names[0].contains(&&*plain(first)) && names[1].contains(&&*plain(second))
        };
        if let Some([first, second]) = given {
            // Names that say which is which may come in either order.
            let is_reversed = NAMES.iter().any(|&(_, names)| is_usual(names, second, first))
                || matches!((hint(first), hint(second)), (Some((1, _)), Some((0, _))));
            let (first, second) = if is_reversed { (second, first) } else { (first, second) };
            let usual = NAMES
                .into_iter()
                .find(|&(_, names)| is_usual(names, first, second))
                .map(|(system, _)| system);
            let system = usual.unwrap_or(
                if matches!((hint(first), hint(second)), (Some((0, _)), Some((1, _)))) {
                    System::LonLat
                } else {
                    System::Xy
                },
            );
            return pairs(system, &|one, other| {
                plain(one) == plain(first) && plain(other) == plain(second)
            });
        }
        let usual = NAMES
            .into_iter()
            .map(|(system, names)| pairs(system, &|first, second| is_usual(names, first, second)));
        let hinted = pairs(
            System::LonLat,
            &|first, second| matches!((hint(first), hint(second)), (Some((0, one)), Some((1, other))) if one == other),
        );
        usual.chain([hinted]).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// Two side by side, from `first` on.
    pub fn pair(first: usize, system: System) -> Self {
        Self { system, indexes: [first, first + 1] }
    }

    /// What a field of coordinates says. Degrees may have minutes, seconds and a compass point.
    pub fn number(axis: usize, field: &str, grouping: Option<char>) -> Option<f64> {
        number(field, grouping).or_else(|| angle(field, [['E', 'W'], ['N', 'S']][axis]))
    }

    pub fn place(&self, numbers: [f64; 2]) -> Option<Place> {
        match self.system {
            System::LonLat => Some(Place::LonLat(numbers)),
            System::Xy => Some(Place::Xy(numbers)),
            // A negative row or column is off the map, as any too large is.
            System::Cell => numbers.iter().all(|number| number.fract() == 0.0).then(|| {
                Place::Cell(
                    numbers.map(|number| if number < 0.0 { usize::MAX } else { number as usize }),
                )
            }),
        }
    }
}
