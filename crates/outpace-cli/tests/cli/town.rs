//! A small town in OpenStreetMap's XML, drawn in metres.

use std::collections::BTreeMap;

use outpace_geo::Crs;
use serde_json::Value;

use crate::site::{Site, as_it_stands};

pub const UTM: &str = "EPSG:32610";

/// An extract with no tag on any node has had them stripped.
pub const TREE: &str = r#"<node id="0" lat="0" lon="0"><tag k="natural" v="tree"/></node>"#;

/// Metres east and north of a corner, in UTM. Lengths there are 0.04% short of the true ones.
pub fn xy([east, north]: [i32; 2]) -> [f64; 2] {
    [500_000.0 + f64::from(east), 4_400_000.0 + f64::from(north)]
}

pub fn lonlat(point: [i32; 2]) -> [f64; 2] {
    Crs::from_name(UTM).unwrap().to_lonlat(xy(point)).unwrap()
}

/// Ways share a node where they share a point. Tags are written `key=value key=value`.
#[derive(Clone, Default)]
pub struct Town {
    nodes: BTreeMap<[i32; 2], (usize, String)>,
    ways: Vec<(Vec<usize>, String)>,
    relations: String,
}

fn tags(tags: &str) -> String {
    let pairs = tags.split(' ').filter_map(|tag| tag.split_once('='));
    pairs
        .map(|(key, value)| format!(r#"<tag k="{key}" v="{}"/>"#, value.replace('~', " ")))
        .collect()
}

impl Town {
    /// A street from (0, 0) to the exit at (1000, 0).
    pub fn street(more_tags: &str) -> Self {
        Self::default().way(&[[0, 0], [500, 0], [1000, 0]], &format!("name=Main {more_tags}"))
    }

    /// It is a residential road unless its tags say otherwise.
    pub fn way(mut self, points: &[[i32; 2]], tagged: &str) -> Self {
        let nodes = points.iter().map(|&point| self.node_at(point).0).collect();
        let has_class = tagged.contains("highway=") || tagged.starts_with("barrier=");
        let class = if has_class { "" } else { " highway=residential" };
        self.ways.push((nodes, tags(&(tagged.to_owned() + class))));
        self
    }

    pub fn node(mut self, point: [i32; 2], tagged: &str) -> Self {
        self.node_at(point).1 = tags(tagged);
        self
    }

    /// A restriction on the turn from one way to another at a point. Ways count from 1.
    pub fn turn(mut self, from: usize, via: [i32; 2], to: usize, tagged: &str) -> Self {
        let members =
            [("way", from, "from"), ("node", self.node_at(via).0, "via"), ("way", to, "to")];
        let members = members
            .map(|(kind, id, role)| format!(r#"<member type="{kind}" ref="{id}" role="{role}"/>"#));
        let tags = tags(&format!("type=restriction {tagged}"));
        self.relations += &format!(
            "<relation id=\"{}\">{}{tags}</relation>",
            self.relations.len(),
            members.concat()
        );
        self
    }

    fn node_at(&mut self, point: [i32; 2]) -> &mut (usize, String) {
        let id = self.nodes.len() + 1;
        self.nodes.entry(point).or_insert((id, String::new()))
    }

    /// Leaves a node out of the file, as a clipped extract does.
    pub fn without(mut self, point: [i32; 2]) -> Self {
        self.nodes.remove(&point);
        self
    }

    pub fn xml(&self) -> String {
        let node = |(&point, (id, tags)): (&_, &(_, String))| {
            let [lon, lat] = lonlat(point);
            format!("<node id=\"{id}\" lat=\"{lat}\" lon=\"{lon}\">{tags}</node>\n")
        };
        let way = |(id, (nodes, tags)): (usize, &(Vec<usize>, String))| {
            let nodes: String = nodes.iter().map(|node| format!("<nd ref=\"{node}\"/>")).collect();
            format!("<way id=\"{id}\">{nodes}{tags}</way>\n")
        };
        let elements: String =
            self.nodes.iter().map(node).chain((1..).zip(&self.ways).map(way)).collect();
        format!(
            "<?xml version=\"1.0\"?>\n<osm version=\"0.6\">\n{TREE}{elements}{}</osm>\n",
            self.relations
        )
    }

    /// With keys for `[roads]` and any more tables, `; ` between lines, and the exit at (1000, 0).
    pub fn site(&self, keys: &str) -> Site {
        let site = Site::new();
        site.put("roads.osm", self.xml()).roads("roads.osm", keys);
        site
    }

    pub fn by_car(&self, keys: &str) -> Site {
        self.site(&format!("mode = 'drive'; speed = 10; {keys}"))
    }

    pub fn on_foot(&self, keys: &str) -> Site {
        self.site(&format!("mode = 'walk'; speed = 1; {keys}"))
    }
}

impl Site {
    pub fn roads(&self, file: &str, keys: &str) -> &Self {
        let exit = format!("exits = [{{ name = 'out', lonlat = {:?} }}]", lonlat([1000, 0]));
        let keys = keys.replace("[hazard]; ", &format!("[hazard]; {}", as_it_stands(keys)));
        let exit = if keys.contains("[[exits]]") { "" } else { &exit };
        self.put(
            "s.toml",
            format!("{exit}\n[roads]\nfile = '{file}'\n{}\n", keys.replace("; ", "\n")),
        )
    }

    /// Writes `fire`: 100 m cells from (-250, -550) to (1250, 550), some with an arrival. Returns its keys.
    pub fn fire(&self, arrivals: &[([i32; 2], f64)]) -> String {
        let value = |row: i32, col: i32| {
            let arrival =
                arrivals.iter().find(|(point, _)| *point == [100 * col - 200, 500 - 100 * row]);
            arrival.map_or(-1.0, |&(_, time)| time).to_string() + " "
        };
        let values: String =
            (0..11).flat_map(|row| (0..15).map(move |col| value(row, col))).collect();
        let [x, y] = xy([-250, -550]);
        self.put("fire", format!("ncols 15\nnrows 11\nxllcorner {x}\nyllcorner {y}\ncellsize 100\nnodata_value -1\n{values}"));
        format!("[hazard]; arrival = 'fire'; unit = 's'; crs = '{UTM}'")
    }

    /// `deadline --json` for a home.
    #[track_caller]
    pub fn home(&self, point: [i32; 2]) -> Value {
        let [lon, lat] = lonlat(point);
        self.json("deadline", &["--lonlat", &format!("{lon},{lat}")])
    }

    /// The whole seconds of its way out, or `None` if it has none.
    #[track_caller]
    pub fn travel(&self, point: [i32; 2]) -> Option<i32> {
        whole(&self.home(point)["travel_s"])
    }

    /// The whole seconds of its deadline, if that is finite.
    #[track_caller]
    pub fn deadline(&self, point: [i32; 2]) -> Option<i32> {
        whole(&self.home(point)["deadline_s"])
    }

    /// The codes of the cautions that doubt the input.
    #[track_caller]
    pub fn doubts(&self) -> Vec<String> {
        let cautions = self.json("deadline", &[])["cautions"].take();
        let codes = cautions
            .as_array()
            .unwrap()
            .iter()
            .map(|caution| caution["code"].as_str().unwrap().to_owned());
        codes
            .filter(|code| {
                !["no-traffic", "data-ends", "exposed-cells", "no-hazard"].contains(&&**code)
            })
            .collect()
    }

    #[track_caller]
    pub fn assert_fails(&self, phrases: &[&str]) {
        self.run("deadline", &[]).assert_refused(phrases);
    }
}

pub fn whole(seconds: &Value) -> Option<i32> {
    seconds.as_f64().map(|seconds| seconds.round() as i32)
}

/// A GeoJSON polygon from its south-west to its north-east corner.
pub fn square([west, south]: [i32; 2], [east, north]: [i32; 2]) -> String {
    let ring =
        [[west, south], [east, south], [east, north], [west, north], [west, south]].map(lonlat);
    format!(r#"{{"type": "Polygon", "coordinates": [{ring:?}]}}"#)
}
