//! Turn restrictions on a random grid of streets, against a plain search that remembers its last two.

use std::collections::BTreeMap;
use std::fmt::Write;

use fastrand::Rng;
use outpace_geo::{Point, metres_between};
use outpace_io::Memory;
use outpace_model::{Place, Places};

use crate::town::{NEVER, load, towards};

/// Junctions on a side. Around them lie dead ends, so that each has four streets.
const SIDE: i32 = 3;

type Node = [i32; 2];

/// The nodes of a path of two or three streets.
struct Rule {
    path: Vec<Node>,
    is_only: bool,
}

fn is_junction(node: Node) -> bool {
    node.iter().all(|part| (1..=SIDE).contains(part))
}

fn neighbours(node @ [x, y]: Node) -> Vec<Node> {
    [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]]
        .into_iter()
        .filter(|&next| is_junction(node) || is_junction(next))
        .collect()
}

fn lonlat(node: Node) -> Point {
    node.map(|part| 10.0 + 1e-3 * f64::from(part))
}

fn id([x, y]: Node) -> i32 {
    10 * x + y
}

fn street(one: Node, other: Node) -> i32 {
    100 * id(one.min(other)) + id(one.max(other))
}

fn random_rule(rng: &mut Rng) -> Rule {
    let via = [rng.i32(1..=SIDE), rng.i32(1..=SIDE)];
    let mut path = vec![rng.choice(neighbours(via)).unwrap(), via];
    let onward = rng.choice(neighbours(via)).unwrap();
    path.push(onward);
    if rng.bool() && is_junction(onward) && onward != path[0] {
        path.extend(rng.choice(neighbours(onward)).filter(|&last| last != via));
    }
    Rule { path, is_only: rng.u8(..3) == 0 }
}

fn extract(speeds: &BTreeMap<[Node; 2], u8>, rules: &[Rule]) -> String {
    let mut xml = "<osm>".to_owned();
    for node in (0..=SIDE + 1).flat_map(|x| (0..=SIDE + 1).map(move |y| [x, y])) {
        write!(
            xml,
            r#"<node id="{}" lon="{}" lat="{}"/>"#,
            id(node),
            lonlat(node)[0],
            lonlat(node)[1]
        )
        .unwrap();
    }
    for (&[one, other], speed) in speeds {
        let tags = format!(r#"<tag k="highway" v="residential"/><tag k="maxspeed" v="{speed}"/>"#);
        write!(
            xml,
            r#"<way id="{}"><nd ref="{}"/><nd ref="{}"/>{tags}</way>"#,
            street(one, other),
            id(one),
            id(other)
        )
        .unwrap();
    }
    for (number, Rule { path, is_only }) in rules.iter().enumerate() {
        let ways: Vec<_> = path.windows(2).map(|ends| street(ends[0], ends[1])).collect();
        let via =
            if ways.len() == 2 { ("node", id(path[1]), "via") } else { ("way", ways[1], "via") };
        let members = [("way", ways[0], "from"), via, ("way", ways[ways.len() - 1], "to")];
        let members = members
            .map(|(kind, id, role)| format!(r#"<member type="{kind}" ref="{id}" role="{role}"/>"#));
        let kind = if *is_only { "only_straight_on" } else { "no_left_turn" };
        let tags = format!(r#"<tag k="type" v="restriction"/><tag k="restriction" v="{kind}"/>"#);
        write!(xml, r#"<relation id="{number}">{}{tags}</relation>"#, members.concat()).unwrap();
    }
    xml + "</osm>"
}

fn is_allowed(rules: &[Rule], behind: &[Node], next: Node) -> bool {
    !rules.iter().any(|Rule { path, is_only }| match is_only {
        true => (2..path.len()).any(|done| behind.ends_with(&path[..done]) && next != path[done]),
        false => behind.ends_with(&path[..path.len() - 1]) && next == path[path.len() - 1],
    })
}

/// From the middle of a street.
fn plain_travel(
    time: &dyn Fn(Node, Node) -> f64,
    rules: &[Rule],
    [one, other]: [Node; 2],
    exit: Node,
) -> f64 {
    let mut open = vec![
        (vec![one, other], time(one, other) / 2.0),
        (vec![other, one], time(one, other) / 2.0),
    ];
    let (mut best, mut least) = (BTreeMap::new(), NEVER);
    while let Some((behind, so_far)) = open.pop() {
        let (here, known) = (behind[behind.len() - 1], best.entry(behind.clone()).or_insert(NEVER));
        if so_far < *known {
            *known = so_far;
            least = if here == exit { least.min(so_far) } else { least };
            for next in
                neighbours(here).into_iter().filter(|&next| is_allowed(rules, &behind, next))
            {
                open.insert(
                    0,
                    (vec![behind[behind.len() - 2], here, next], so_far + time(here, next)),
                );
            }
        }
    }
    least
}

#[test]
fn the_quickest_way_is_that_of_a_plain_search() {
    let (exit, mut longer) = ([0, 1], 0);
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let junctions = (1..=SIDE).flat_map(|x| (1..=SIDE).map(move |y| [x, y]));
        let streets = junctions.flat_map(|node| {
            neighbours(node).into_iter().map(move |next| [node.min(next), node.max(next)])
        });
        let speeds: BTreeMap<_, _> = streets.map(|ends| (ends, rng.u8(10..60))).collect();
        let rules: Vec<_> = (0..rng.usize(1..25)).map(|_| random_rule(rng)).collect();
        let time = |one: Node, other: Node| {
            3.6 * metres_between(lonlat(one), lonlat(other))
                / f64::from(speeds[&[one.min(other), one.max(other)]])
        };

        let keys = format!(
            "roads = {{ file = 'r', mode = 'drive' }}\nexits = [{{ lonlat = {:?} }}]",
            lonlat(exit)
        );
        let scenario =
            load(&Memory::default().with("s", keys).with("r", extract(&speeds, &rules)), "s");
        let middle = |&[one, other]: &[Node; 2]| {
            Some(Place::LonLat(towards(lonlat(one), lonlat(other), 0.5)))
        };
        let town = scenario
            .town(
                Some(&Places { rows: speeds.keys().map(middle).collect(), ..Places::default() }),
                None,
            )
            .unwrap();
        for (&ends, verdict) in speeds.keys().zip(town.outcomes().places()) {
            let (found, expected) =
                (verdict.travel.unwrap_or(NEVER), plain_travel(&time, &rules, ends, exit));
            assert!(
                found == expected || (found / expected - 1.0).abs() < 1e-4,
                "{seed}, {ends:?}: {found}, not {expected}"
            );
            longer += usize::from(expected > plain_travel(&time, &[], ends, exit));
        }
    }
    assert!(longer > 500, "{longer}");
}
