//! The roads, cut into the stretches of a map.

use std::ops::Range;

use outpace::Status;
use outpace_geo::Nearest;

use super::deadlines::{RoadDeadlines, SharedPinches};
use super::limit::Location;
use super::map::Access;
use super::profile::{Portion, Profile};
use crate::passage::{NEVER, Passage};
use crate::sweep::over_links;
use crate::{Amounts, KnownDeadline, PlaceStatus, Stretch, Verdict};

/// A stretch has whole pieces up to at least this many metres, unless its status changes or its link ends.
const STRETCH_METRES: f64 = 50.0;
/// A point of one map is on another's road if it is within this many metres.
const SAME_ROAD_METRES: f64 = 2.0;
/// Two maps are compared at points no further apart than this.
const SAMPLE_METRES: f64 = 20.0;
/// The very end of a stretch belongs to the next too, so it is looked at this share further in.
const INSET: f64 = 1e-6;

/// The station at a share of the way along a span, or just inside its ends.
fn inside([from, to]: [f64; 2], share: f64) -> f64 {
    from + (to - from) * share.clamp(INSET, 1.0 - INSET)
}

/// How many metres have each status.
pub(super) fn measure(deadlines: &RoadDeadlines<'_>) -> Amounts {
    let (streets, mut amounts) = (&deadlines.scenario.streets, Amounts::default());
    let of_links = |links: Range<usize>| {
        let mut lengths = Vec::new();
        for link in links {
            for Portion { span, status, .. } in Profile::new(deadlines, link).portions() {
                lengths.push((status, streets.map.metres(span)));
            }
        }
        lengths
    };
    over_links(streets.links.all.len(), of_links, |lengths| {
        lengths.into_iter().for_each(|(status, metres)| amounts.add(status, metres, [f64::NAN; 2]))
    });
    amounts
}

/// In the order of their links and stations.
pub(super) fn cut(deadlines: &RoadDeadlines<'_>) -> Vec<Stretch> {
    let streets = &deadlines.scenario.streets;
    let (mut stretches, mut pinches) = (Vec::new(), SharedPinches::default());
    for link in 0..streets.links.all.len() {
        let profile = Profile::new(deadlines, link);
        let portions: Vec<_> = profile.portions().collect();
        let (mut first, mut metres) = (0, 0.0);
        for (next, portion) in (1..).zip(&portions) {
            metres += streets.map.metres(portion.span);
            let is_long = metres >= STRETCH_METRES && portion.span[1] == portion.slopes.end();
            if is_long || portions.get(next).is_none_or(|next| next.status != portion.status) {
                let portions = &portions[first..next];
                stretches.push(stretch(
                    deadlines,
                    (link, &profile),
                    portions,
                    metres,
                    &mut pinches,
                ));
                (first, metres) = (next, 0.0);
            }
        }
    }
    stretches
}

fn stretch(
    deadlines: &RoadDeadlines<'_>,
    (link, profile): (usize, &Profile<'_>),
    portions: &[Portion<'_>],
    metres: f64,
    pinches: &mut SharedPinches,
) -> Stretch {
    let streets = &deadlines.scenario.streets;
    let (first, last, style) = (portions[0], portions[portions.len() - 1], streets.style(link));
    let span = [first.span[0], last.span[1]];
    let (KnownDeadline { seconds: deadline, .. }, station) = profile.earliest(span);
    let lowest = portions.iter().find(|portion| station <= portion.span[1]).unwrap_or(&last);
    let share = (station - lowest.span[0]) / (lowest.span[1] - lowest.span[0]);
    let worst_station = inside(lowest.span, share);

    let at_home = Passage::piece(0.0, lowest.slopes.home_arrival, Location::Place);
    let outset = deadlines.outset_on((link, worst_station), &profile.pieces).after(at_home);
    let worst = Verdict {
        status: PlaceStatus::On(first.status),
        // One that is cut where its deadline comes to 0 keeps its status.
        deadline: if first.status == Status::Deadline {
            deadline.max(f64::MIN_POSITIVE)
        } else {
            deadline
        },
        road: Some(streets.name(link).clone()),
        moved: 0.0,
        arrival: portions.iter().map(|portion| portion.slopes.arrival).fold(NEVER, f64::min),
        ..deadlines.verdict(&outset, [streets.map.point_at(worst_station); 2], pinches)
    };
    Stretch {
        line: streets.map.line(span).map(|point| streets.map.surface.shown(point)).collect(),
        metres,
        worst,
        end_deadlines: [first.slopes.at(span[0]), last.slopes.at(span[1])],
        class: style.class.clone(),
        is_exit: streets.link(link).exit.is_some(),
        speeds: [0, 1]
            .map(|way| (style.access[way] != Access::Closed).then_some(style.speeds[way])),
        capacity: style.capacity,
        link,
        span,
        worst_station,
    }
}

/// The earliest deadline on each stretch, in another search than the one that they were cut by.
pub(super) fn earliest(deadlines: &RoadDeadlines<'_>, stretches: &[Stretch]) -> Vec<f64> {
    let mut earliest = Vec::with_capacity(stretches.len());
    for of_link in stretches.chunk_by(|one, other| one.link == other.link) {
        let profile = Profile::new(deadlines, of_link[0].link);
        earliest.extend(of_link.iter().map(|stretch| profile.earliest(stretch.span).0.seconds));
    }
    earliest
}

/// Reads the deadlines along roads, and keeps the profile of the link that it read last.
struct Gauge<'a> {
    deadlines: RoadDeadlines<'a>,
    last: Option<(usize, Profile<'a>)>,
}

impl Gauge<'_> {
    /// The earliest deadline between two stations of one road. Two that are the same give a point's.
    fn earliest(&mut self, road: usize, [one, other]: [f64; 2]) -> KnownDeadline {
        let span = [one.min(other), one.max(other).next_up()];
        let links = &self.deadlines.scenario.streets.links;
        let mut earliest = KnownDeadline::exact(NEVER);
        for link in links.on_road(road, span[0])..=links.on_road(road, one.max(other)) {
            let known = self.last.take().filter(|(known, _)| *known == link);
            let known = known.unwrap_or_else(|| (link, Profile::new(&self.deadlines, link)));
            let span = [span[0].min(links.all[link].span[1].next_down()), span[1]];
            earliest = earliest.min(self.last.insert(known).1.earliest(span).0);
        }
        earliest
    }
}

/// As [`Town::beside`](crate::Town::beside). The stretches are those of the first.
pub(super) fn compare(
    both: [RoadDeadlines<'_>; 2],
    stretches: &[Stretch],
    visit: &mut dyn FnMut(&[[KnownDeadline; 2]]),
) {
    let [our_streets, their_streets] = both.map(|deadlines| &deadlines.scenario.streets);
    let [mut ours, mut theirs] = both.map(|deadlines| Gauge { deadlines, last: None });
    let (their_map, mut pairs) = (&their_streets.map, Vec::new());
    for &Stretch { link, span, metres, .. } in stretches {
        let road = our_streets.link(link).road as usize;
        // Where roads cross, the name tells which is meant.
        let is_it = |found: &Nearest| their_map.name(found.line) == our_streets.name(link);
        let steps = (metres / SAMPLE_METRES).ceil().max(1.0);
        pairs.clear();
        pairs.push([
            ours.earliest(road, [0.0, 1.0].map(|share| inside(span, share))),
            KnownDeadline::UNKNOWN,
        ]);
        let mut before = None::<Nearest>;
        for station in (0..=steps as u32).map(|step| inside(span, f64::from(step) / steps)) {
            let point = our_streets.map.point_at(station);
            let found = their_map.index.nearest(&their_map.points, point, SAME_ROAD_METRES, is_it);
            let mut there = KnownDeadline::UNKNOWN;
            if let Some(found) = found {
                // A road that runs in a ring may have two near points far apart along it.
                let is_next = |before: &Nearest| {
                    let span =
                        [before.station.min(found.station), before.station.max(found.station)];
                    before.line == found.line && their_map.metres(span) <= 2.0 * SAMPLE_METRES
                };
                let from = before.filter(is_next).unwrap_or(found).station;
                pairs[0][1] = pairs[0][1].min(theirs.earliest(found.line, [from, found.station]));
                there = theirs.earliest(found.line, [found.station; 2]);
            }
            pairs.push([ours.earliest(road, [station; 2]), there]);
            before = found;
        }
        visit(&pairs);
    }
}
