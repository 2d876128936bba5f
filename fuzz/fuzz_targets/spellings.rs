//! No date, tag or geometry may panic in the small parsers that are our own. The last byte picks one.
#![no_main]

use outpace_geo::dates::{self, Order};
use outpace_geo::vector::{self, Collection, Feature, ReadOptions, Shape};
use outpace_io::Memory;
use outpace_io::scenario::Loader;
use rusqlite::{Connection, MAIN_DB};

const FIELDS: [&str; 6] =
    ["other_tags", "highway", "access:conditional", "motor_vehi", "lanes", "oneway:conditional"];
const KEYS: &str =
    "roads = { file = 'roads', mode = 'drive', speed = 9 }\nexits = [{ xy = [9, 0] }]";
const TABLES: &str =
    "CREATE TABLE gpkg_geometry_columns(table_name, column_name, geometry_type_name, srs_id);
    INSERT INTO gpkg_geometry_columns VALUES ('t', 'g', 'GEOMETRY', 0); CREATE TABLE t(g)";

fn as_tag(field: &str, text: &str) {
    let road = Feature::new(
        vec![Shape::Line(vec![[0.0; 2], [9.0, 0.0]])],
        vec![(field.into(), text.into())],
    );
    let (files, roads) = (Memory::default(), Collection { features: vec![road], crs: None });
    let _ = Loader::new(&files).with_features("roads", roads).load_text(KEYS);
}

fn as_geometry(bytes: &[u8]) -> rusqlite::Result<()> {
    let mut database = Connection::open_in_memory()?;
    database.execute_batch(TABLES)?;
    database.execute("INSERT INTO t VALUES (?)", [[b"GP\0\x01\0\0\0\0", bytes].concat()])?;
    let files = Memory::default().with("a", &*database.serialize(MAIN_DB)?);
    let _ = vector::read(&files, "a".as_ref(), &ReadOptions::default(), &mut |_| Ok(()));
    Ok(())
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, bytes)) = data.split_last() else { return };
    let text = String::from_utf8_lossy(bytes);
    match usize::from(choice % 9) {
        6 => drop(
            [dates::parse(&text, Some(Order::MonthFirst)), dates::find_in(&text)]
                .map(|time| time.map(|time| time.to_string())),
        ),
        7 => as_tag(&text, "no"),
        8 => as_geometry(bytes).unwrap(),
        number => as_tag(FIELDS[number], &text),
    }
});
