//! Putting a 4000×4000 arrival on another grid, beside `gdalwarp -r min`.

mod measure;

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;
use std::process::Command;

use outpace_geo::raster::{Raster, ReadOptions, write_geotiff};
use outpace_geo::{Crs, Grid, Keep, Placement, Resampler};
use outpace_io::Disk;

const SIDE: usize = 4000;

fn main() {
    measure::run_parts(&[("align", align)]);
}

fn grid(side: usize, system: &str, [left, top]: [f64; 2], step: f64) -> Grid {
    let mut grid = Grid::new([side; 2]);
    grid.placement = Placement::from_affine([step, 0.0, left, 0.0, -step, top]);
    grid.crs = Crs::from_name(system);
    grid
}

/// Both read the same Deflate GeoTIFF, and leave the result in memory.
fn align(folder: &Path) {
    let (path, old) = (folder.join("arrival.tif"), grid(SIDE, "EPSG:32613", [480e3, 4420e3], 10.0));
    let row_of = |row: usize| (0..SIDE).map(move |col| (row as f32).hypot(col as f32));
    let times = |rows: std::ops::Range<usize>| rows.flat_map(row_of).collect();
    write_geotiff(BufWriter::new(File::create(&path).unwrap()), &old, &["arrival"], times, |_| {
        Ok(())
    })
    .unwrap();
    measure::heading(&["onto", "ms", "against `gdalwarp`"]);
    for (name, new) in [
        ("the same cells, moved", grid(SIDE, "EPSG:32613", [480_003.0, 4_420_004.0], 10.0)),
        ("cells three times as wide", grid(SIDE / 3, "EPSG:32613", [480_003.0, 4_420_004.0], 30.0)),
        ("degrees", grid(SIDE, "EPSG:4326", [-105.2, 39.92], 9e-5)),
        ("Albers, turned by 5°", grid(SIDE, "EPSG:5070", [-783e3, 1912e3], 10.0)),
    ] {
        let mut gdal = Command::new("gdalwarp");
        gdal.args([
            "-q",
            "-r",
            "min",
            "-of",
            "MEM",
            "-t_srs",
            &new.crs.as_ref().unwrap().to_string(),
        ]);
        gdal.arg("-te").args(new.placement.unwrap().extent(new.size).map(|side| side.to_string()));
        gdal.arg("-ts").args(new.size.map(|count| count.to_string())).arg(&path).arg("out");
        let [ours, theirs] = measure::medians(3, |turn| match turn {
            0 => {
                let raster = Raster::read(&Disk, &path, &ReadOptions::default()).unwrap();
                let moved = Resampler::new(&old, &new)
                    .unwrap()
                    .resample(&raster, Keep::Least, |_| Ok(()))
                    .unwrap();
                assert!(moved.values[moved.values.len() / 2 + new.size[1] / 2].is_finite());
            }
            _ => assert!(gdal.status().unwrap().success()),
        });
        println!("| {name} | {ours:.0} | {:.1}× |", theirs / ours);
    }
}
