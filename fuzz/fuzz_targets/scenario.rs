//! No file of a scenario may panic. The last byte picks which file the rest replaces.
#![no_main]

use std::io::Cursor;

use outpace_io::Memory;
use outpace_io::places::{Options, PlaceList};
use outpace_study::{Format, Map, Question, Study};

const GRID: &str = "ncols 2\nnrows 1\nxllcorner 10\nyllcorner 50\ncellsize 1\n1 1\n";
const WGS_84: &str = r#"GEOGCS["WGS 84",AUTHORITY["EPSG","4326"]]"#;
const FILES: [(&str, &str); 5] = [
    ("s.toml", "terrain = { file = 'map', speed = 1 }\nexits = [{ edge = true }]"),
    ("map", GRID),
    ("map.prj", WGS_84),
    ("homes.csv", "lon,lat\n10.5,50.5\n"),
    ("plan.pgm", "P2 2 1 9 9 9"),
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, bytes)) = data.split_last() else { return };
    let numbered = FILES.into_iter().enumerate();
    let files = numbered.fold(Memory::default(), |files, (number, (name, usual))| {
        files.with(name, if number == usize::from(choice % 4) { bytes } else { usual.as_bytes() })
    });
    let loaded = Map::load(&files, "s.toml".as_ref(), Default::default());
    let Ok(map) = loaded.map_err(|error| error.to_string()) else { return };
    let options = Options { snap: Some(1e5), ..Options::default() };
    let mut question = Question::default();
    question.places = PlaceList::load(&files, "homes.csv".as_ref(), &options).ok().map(Into::into);
    if let Ok(report) = Study::new().deadline(&map, &question) {
        let _ = report.write(Format::GeoTiff, Cursor::new(Vec::new()));
        report.write(Format::Csv, Cursor::new(Vec::new())).unwrap();
    }
});
