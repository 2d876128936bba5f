//! From the edges of a directed graph, as OSMnx makes them, to roads.

use rustc_hash::FxHashMap;

use super::{Feature, Shape};

/// Makes one two-way road of each edge and a twin that runs back along it. Every other edge is one-way.
/// An edge is a line with its [nodes](Feature::nodes). Points are kept as they are.
pub fn join_twins(features: Vec<Feature>) -> Vec<Feature> {
    let (mut roads, mut single) = (Vec::<Feature>::new(), FxHashMap::<_, Vec<usize>>::default());
    for mut feature in features {
        let ([Shape::Line(points)], &[start, .., end]) = (&feature.shapes[..], &feature.nodes[..])
        else {
            roads.push(feature);
            continue;
        };
        let is_twin = |other: &Feature| {
            other.points().eq(points.iter().rev()) && ways(other) == ways(&feature)
        };
        let backward = single.entry([end, start]).or_default();
        match backward
            .iter()
            .position(|&other| is_twin(&roads[other]))
            .map(|place| backward.swap_remove(place))
        {
            Some(twin) => {
                // Tags such as `lanes:forward` go by the way's own direction.
                if roads[twin]
                    .text("reversed")
                    .is_some_and(|text| text.eq_ignore_ascii_case("true"))
                {
                    roads[twin] = feature;
                }
                roads[twin].set("oneway", "no".into());
            }
            None => {
                single.entry([start, end]).or_default().push(roads.len());
                feature.set("oneway", "yes".into());
                roads.push(feature);
            }
        }
    }
    roads
}

/// The ids of the ways that an edge was made from, in order.
fn ways(edge: &Feature) -> Vec<String> {
    let list = edge.text("osmid").unwrap_or_default();
    let mut ids: Vec<_> =
        list.split(|letter: char| !letter.is_ascii_digit()).map(str::to_owned).collect();
    ids.sort();
    ids
}
