//! A folder of a scenario's files.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::run::{Ran, outpace};

pub struct Site(tempfile::TempDir);

/// An ESRI ASCII grid of 10 m cells, whose rows are separated by `/`.
pub fn grid(rows: &str) -> String {
    let (count, cols) =
        (rows.split('/').count(), rows.split('/').next().unwrap().split_whitespace().count());
    format!(
        "ncols {cols}\nnrows {count}\nxllcorner 500000\nyllcorner 4400000\ncellsize 10\nNODATA_value -9999\n{}\n",
        rows.replace('/', "\n")
    )
}

/// The first band, the second and so on.
pub fn bands(path: impl AsRef<Path>) -> Vec<Vec<f32>> {
    let file = tiff_reader::TiffFile::open(path).unwrap();
    let band = |band| file.read_band::<f32>(0, band).unwrap().into_iter().collect();
    (0..file.ifd(0).unwrap().samples_per_pixel().into()).map(band).collect()
}

impl Site {
    /// With a straight road of four cells in `road`, whose third the hazard of `fire` takes at 100.
    pub fn new() -> Self {
        let site = Self(tempfile::tempdir().unwrap());
        site.put("road", grid("1 1 1 1/0 0 0 0"))
            .put("fire", grid("-9999 -9999 100 -9999/-9999 -9999 -9999 -9999"));
        site
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    pub fn put(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// Writes the scenario, from the keys of its terrain, its hazard and its one exit. The hazard is
    /// taken [as it stands](as_it_stands).
    pub fn scenario(&self, terrain: &str, hazard: &str, exit: &str) -> &Self {
        let table = |name: &str, keys: &str| {
            if keys.is_empty() {
                String::new()
            } else {
                format!("{name}\n{}\n", keys.replace("; ", "\n"))
            }
        };
        self.put(
            "s.toml",
            table("[terrain]", terrain)
                + &table("[hazard]", &(as_it_stands(hazard) + hazard))
                + &table("[[exits]]", exit),
        )
    }

    /// The road at 1 m/s, the fire in seconds and an exit at the far end, each with more keys.
    pub fn usual(&self, terrain: &str, hazard: &str) -> &Self {
        self.scenario(
            &format!("file = 'road'; speed = 1; {terrain}"),
            &format!("arrival = 'fire'; unit = 's'; {hazard}"),
            "name = 'gate'; cell = [0, 3]",
        )
    }

    /// Has the scenario's hazard taken as it is by default.
    pub fn by_default(&self) -> &Self {
        let keys = fs::read_to_string(self.path("s.toml")).unwrap();
        self.put("s.toml", keys.replace("clearance = 0\n", "").replace("complete = true\n", ""))
    }

    /// In `args`, `@name` is a file of the site.
    pub fn run(&self, command: &str, args: &[&str]) -> Ran {
        let args: Vec<_> = ["@s.toml"]
            .iter()
            .chain(args)
            .map(|arg| arg.strip_prefix('@').map_or(arg.to_string(), |name| self.path(name)))
            .collect();
        outpace(
            &[command].into_iter().chain(args.iter().map(String::as_str)).collect::<Vec<_>>(),
            "",
        )
    }

    #[track_caller]
    pub fn json(&self, command: &str, args: &[&str]) -> Value {
        let ran = self.run(command, &[args, &["--json"]].concat());
        assert_eq!(ran.status, Some(0), "{}", ran.err);
        serde_json::from_str(&ran.out).unwrap()
    }

    /// A key of `deadline --json` for the first cell.
    #[track_caller]
    pub fn at_corner(&self, key: &str) -> f64 {
        self.json("deadline", &["--cell", "0,0"])[key].as_f64().unwrap_or(f64::INFINITY)
    }

    /// Writes the map of deadlines, and returns its bands.
    #[track_caller]
    pub fn bands(&self) -> Vec<Vec<f32>> {
        self.json("deadline", &["-o", "@out.tif"]);
        bands(self.path("out.tif"))
    }

    #[track_caller]
    pub fn assert_refused(&self, phrases: &[&str]) {
        self.run("deadline", &["-o", "@refused.tif"]).assert_refused(phrases);
        assert!(!fs::exists(self.path("refused.tif")).unwrap());
    }
}

/// The keys that take a simulator's hazard with these keys as it stands, so that times are easy to work out.
pub fn as_it_stands(keys: &str) -> String {
    let is_simulated =
        ["arrival =", "depth =", "perimeters ="].iter().any(|key| keys.contains(key));
    let missing = ["clearance = 0; ", "complete = true; "]
        .into_iter()
        .filter(|key| !keys.contains(&key[..9]));
    missing.filter(|_| is_simulated).collect()
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-4 * expected.abs(), "{found} is not {expected}");
}
