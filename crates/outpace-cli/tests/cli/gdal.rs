//! GDAL writes what outpace must read, and reads what it writes.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::run::data;
use crate::site::{Site, assert_near, grid};

impl Site {
    /// Runs one of GDAL's commands in the site's folder.
    #[track_caller]
    pub fn gdal(&self, line: &str) -> String {
        let done = Command::new("sh")
            .args(["-c", line])
            .current_dir(self.path(""))
            .env("GDAL_PAM_ENABLED", "NO")
            .output()
            .unwrap();
        assert!(done.status.success(), "{line}: {}", String::from_utf8_lossy(&done.stderr));
        String::from_utf8(done.stdout).unwrap()
    }

    /// A file's first band as GDAL reads it, with NaN for nodata.
    fn gdal_values(&self, file: &str) -> Vec<f32> {
        self.gdal(&format!("gdal_translate -q -b 1 -unscale -ot Float32 -a_ullr 0 1 1 0 -of ENVI '{file}' values && gdal_translate -q -b mask -a_ullr 0 1 1 0 -of ENVI '{file}' mask"));
        let (values, mask) =
            (fs::read(self.path("values")).unwrap(), fs::read(self.path("mask")).unwrap());
        let step = mask.len() * 4 / values.len();
        let value = |(&bytes, shown): (_, &[u8])| {
            if shown.iter().all(|&byte| byte == 0) { f32::NAN } else { f32::from_ne_bytes(bytes) }
        };
        values.as_chunks().0.iter().zip(mask.chunks(step)).map(value).collect()
    }

    /// With every cell an exit, each deadline is that cell's arrival.
    #[track_caller]
    fn assert_reads_as_gdal_does(&self, file: &str) {
        self.gdal(&format!("gdal_translate -q -b 1 -a_nodata none -ot Byte -scale 0 1 1 1 -a_scale 1 -a_offset 0 -mask none '{file}' ones.tif"));
        self.scenario(
            "file = 'ones.tif'; speed = 1",
            &format!("arrival = '{file}'; unit = 's'; band = 1"),
            "file = 'ones.tif'",
        );
        let (ours, theirs) = (self.bands().remove(0), self.gdal_values(file));
        // GDAL rounds to the nearest `f32`, and an arrival is rounded early.
        let agree = |(ours, theirs): (&f32, &f32)| {
            ours == theirs || ours.next_up() == *theirs || (ours.is_nan() && theirs.is_nan())
        };
        assert!(ours.len() == theirs.len() && ours.iter().zip(&theirs).all(agree), "{file}");
        self.assert_placed_like(file);
    }

    #[track_caller]
    fn assert_placed_like(&self, file: &str) {
        let [ours, theirs] = ["out.tif", file].map(|file| {
            serde_json::from_str::<Value>(&self.gdal(&format!("gdalinfo -json -proj4 '{file}'")))
                .unwrap()
        });
        assert_eq!(
            (&ours["size"], &ours["coordinateSystem"]["proj4"]),
            (&theirs["size"], &theirs["coordinateSystem"]["proj4"]),
            "{file}"
        );
        for part in 0..6 {
            let [ours, theirs] =
                [&ours, &theirs].map(|info| info["geoTransform"][part].as_f64().unwrap());
            assert!((ours - theirs).abs() < 1e-6, "{file}: {ours} {theirs}");
        }
    }
}

#[test]
#[cfg_attr(not(has_gdal), ignore = "needs OUTPACE_TEST_GDAL")]
fn every_flavour_of_geotiff() {
    let site = Site::new();
    let value = |row: usize, col: usize| {
        if col >= 32 || (row + col).is_multiple_of(11) { 120 } else { (row * 7 + col * 3) % 100 }
    };
    let rows: Vec<_> = (0..37)
        .map(|row| (0..45).map(|col| format!("{} ", value(row, col))).collect::<String>())
        .collect();
    site.put("source.asc", grid(&rows.join("/")).replace("-9999", "120"));
    let tiled = "-co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16";
    let types =
        ["Byte", "Int16", "UInt16", "Int32", "UInt32", "Int64", "UInt64", "Float32", "Float64"];
    let typed = types.map(|kind| {
        format!(
            "-ot {kind} -co ENDIANNESS=BIG -co COMPRESS=LZW -co PREDICTOR={}",
            if kind.starts_with('F') { 3 } else { 2 }
        )
    });
    let packed = ["NONE", "LZW", "DEFLATE", "PACKBITS", "ZSTD", "LERC"]
        .map(|kind| format!("-ot Float32 -co COMPRESS={kind} {tiled}"));
    let others = [
        "-co BIGTIFF=YES -co BLOCKYSIZE=5",
        &format!("-co SPARSE_OK=YES {tiled}"),
        "-mo AREA_OR_POINT=Point",
        "-ot Float32 -co NBITS=16",
        "-ot Byte -co NBITS=7",
        "-a_scale 60 -a_offset 2",
        "-b 1 -b 1 -co INTERLEAVE=PIXEL",
        "-b 1 -b 1 -co INTERLEAVE=BAND",
        "-of COG -co BLOCKSIZE=16",
        "-a_nodata none -mask mask,1 --config GDAL_TIFF_INTERNAL_MASK YES",
        "-a_ullr 500000 4400000 500450 4400740",
    ];
    for options in typed.iter().chain(&packed).map(String::as_str).chain(others) {
        println!("{options}");
        site.gdal(&format!("gdal_translate -q -a_srs EPSG:32613 {options} source.asc in.tif"));
        site.assert_reads_as_gdal_does("in.tif");
    }
    let whole = fs::read(site.path("in.tif")).unwrap();
    site.put("in.tif", &whole[..whole.len() / 2]).assert_refused(&["in.tif", "cut off"]);
}

#[test]
#[cfg_attr(not(has_gdal), ignore = "needs OUTPACE_TEST_GDAL")]
fn coordinate_systems_survive_and_place_routes_where_gdal_does() {
    let site = Site::new();
    let albers =
        "+proj=aea +lat_0=39 +lon_0=-105 +lat_1=38 +lat_2=40 +x_0=500000 +y_0=4400000 +datum=NAD83";
    let lambert = "+proj=lcc +lat_0=39 +lon_0=-105 +lat_1=38 +lat_2=40 +x_0=150000 +y_0=1300000 +datum=WGS84 +units=us-ft";
    for (system, metres) in [
        ("EPSG:32613", 30.0),
        ("EPSG:2232", 9.144018),
        ("EPSG:3857", 24.0761),
        (albers, 30.0),
        (lambert, 9.144018),
    ] {
        for (format, file) in [("GTiff", "in.tif"), ("AAIGrid", "in.asc")] {
            println!("{system} {format}");
            site.gdal(&format!("gdal_translate -q -of {format} -a_srs '{system}' road {file}"));
            site.scenario(&format!("file = '{file}'; speed = 1"), "", "cell = [0, 3]").bands();
            site.assert_placed_like(file);
            assert_near(
                site.json("solve", &["--cell", "0,0", "-o", "@r.geojson"])["time"]
                    .as_f64()
                    .unwrap(),
                metres,
            );

            let listing = site.gdal("ogrinfo -al r.geojson");
            let ours = listing
                .split("LINESTRING (")
                .nth(1)
                .unwrap()
                .split([' ', ','])
                .map(|word| word.parse::<f64>().unwrap());
            let theirs =
                site.gdal(&format!("echo 0.5 0.5 | gdaltransform -t_srs EPSG:4326 {file}"));
            let theirs = theirs.split_whitespace().map(|word| word.parse::<f64>().unwrap());
            assert!(
                ours.zip(theirs).take(2).all(|(ours, theirs)| (ours - theirs).abs() < 2e-5),
                "{listing}"
            );
        }
    }
}

#[test]
#[cfg_attr(not(has_gdal), ignore = "needs OUTPACE_TEST_GDAL")]
fn a_layer_in_another_system_is_read_as_it_is() {
    let site = Site::new();
    site.gdal("gdal_translate -q -a_srs EPSG:32613 road road.tif && gdalwarp -q -s_srs EPSG:32613 -t_srs EPSG:4326 -ts 80 40 fire fire.tif");
    site.scenario(
        "file = 'road.tif'; speed = 1",
        "arrival = 'fire.tif'; unit = 's'; outside = 'safe'",
        "cell = [0, 3]",
    );
    assert!((70.0..=90.0).contains(&site.at_corner("deadline")));
}

#[test]
#[cfg_attr(
    not(all(has_gdal, has_test_data)),
    ignore = "needs OUTPACE_TEST_GDAL and OUTPACE_TEST_DATA"
)]
fn simulators_own_files() {
    let (site, path) = (Site::new(), |name| data("rasters").join(name).display().to_string());
    for name in [
        "elmfire_arrival_s.tif",
        "farsite_arrival_min.asc",
        "float64_portezuelo_fuels.tif",
        "rotated.tif",
        "tiled_lzw_classes.tif",
    ] {
        site.assert_reads_as_gdal_does(&path(name));
    }
    let codes = &site
        .scenario(&format!("file = '{}'; speed = 1", path("sparse_tiles.tif")), "", "edge = true")
        .bands()[1];
    assert!(
        codes
            .chunks(733)
            .all(|row| row[300..].iter().all(|&code| code == 0.0) && row[..300].contains(&4.0))
    );
}

#[test]
#[cfg_attr(not(has_gdal), ignore = "needs OUTPACE_TEST_GDAL")]
fn a_files_own_units_count() {
    let site = Site::new();
    let with_unit = |file: &str, unit: &str| {
        site.gdal(&format!("gdal_translate -q -of VRT {file} in.vrt"));
        let vrt = fs::read_to_string(site.path("in.vrt")).unwrap();
        site.put(
            "in.vrt",
            vrt.replace(
                "</VRTRasterBand>",
                &format!("<UnitType>{unit}</UnitType></VRTRasterBand>"),
            ),
        );
        site.gdal(&format!("gdal_translate -q in.vrt {file}.tif"));
    };
    with_unit("fire", "minutes");
    site.scenario("file = 'road'; speed = 1", "arrival = 'fire.tif'; unit = 'h'", "edge = true")
        .assert_refused(&["its unit is \"minutes\""]);
    site.put("hill", grid("0 0 0 10/0 0 0 0"));
    with_unit("hill", "ft");
    assert_near(
        site.usual("elevation = 'hill.tif'", "").at_corner("walk"),
        20.0 + 10.0 * (3.5 * 0.3048_f64).exp(),
    );
}
