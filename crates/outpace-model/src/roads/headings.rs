//! The last safe routes, as they run along the stretches of a map. See
//! [`StretchView::onward`](crate::StretchView::onward).

use super::deadlines::{OutsetEnd, RoadDeadlines};
use super::graph::Way;
use super::links::{DirectedLink, Direction};
use crate::Stretch;

pub(super) struct Headings<'a> {
    deadlines: RoadDeadlines<'a>,
    stretches: &'a [Stretch],
    /// The metres from each node to its exit.
    metres: Vec<f64>,
}

impl<'a> Headings<'a> {
    pub fn new(deadlines: RoadDeadlines<'a>, stretches: &'a [Stretch]) -> Self {
        let (streets, graph) = (&deadlines.scenario.streets, &deadlines.scenario.graph);
        let mut metres = vec![f64::NAN; graph.network.nodes()];
        for first in 0..metres.len() {
            let route =
                std::iter::successors(Some(first), |&node| Some(deadlines.nodes.next(node)?.1));
            let unknown: Vec<_> = route.take_while(|&node| metres[node].is_nan()).collect();
            for node in unknown.into_iter().rev() {
                metres[node] = deadlines.nodes.next(node).map_or(0.0, |(edge, next)| {
                    metres[next]
                        + match graph.way(edge) {
                            Way::Road(directed) => {
                                streets.map.metres(streets.link(directed.link).span)
                            }
                            Way::Outlet(number) => graph.outlets[number].walk_metres,
                            Way::Gate | Way::Turn => 0.0,
                        }
                });
            }
        }
        Self { deadlines, stretches, metres }
    }

    /// The heading along a stretch, if that is part of this link.
    fn heading(&self, stretch: usize, directed: DirectedLink) -> Option<usize> {
        (self.stretches.get(stretch)?.link == directed.link)
            .then(|| 2 * stretch + directed.direction as usize)
    }

    /// The heading that leaves a station of a link.
    fn leaving(&self, directed: DirectedLink, station: f64) -> Option<usize> {
        let is_behind = |stretch: &Stretch| match directed.direction {
            Direction::Along => (stretch.link, stretch.span[1]) <= (directed.link, station),
            Direction::Against => (stretch.link, stretch.span[1]) < (directed.link, station),
        };
        let stretch = self.stretches.partition_point(is_behind);
        // Only a link with no length has no stretch beyond its start.
        self.heading(stretch, directed).or_else(|| self.heading(stretch.wrapping_sub(1), directed))
    }

    fn leaving_node(&self, node: usize) -> Option<usize> {
        let (directed, _) = self.deadlines.first_link(node)?;
        let span = self.deadlines.scenario.streets.link(directed.link).span;
        self.leaving(directed, span[directed.direction])
    }

    pub fn onward(&self, stretch: usize, direction: Direction) -> Option<usize> {
        let directed = DirectedLink { link: self.stretches[stretch].link, direction };
        let end = self.deadlines.scenario.graph.end(&self.deadlines.scenario.streets, directed);
        let next = [stretch + 1, stretch.wrapping_sub(1)][direction];
        self.heading(next, directed).or_else(|| self.leaving_node(end))
    }

    /// The first heading of the route from a station, and that route's metres.
    pub fn start(&self, link: usize, station: f64) -> (Option<usize>, f64) {
        let pieces = self.deadlines.conditions.pieces(link);
        let OutsetEnd::Node(leg) = self.deadlines.outset_on::<()>((link, station), &pieces).end
        else {
            return (None, 0.0);
        };
        let (map, onward) = (&self.deadlines.scenario.streets.map, self.metres[leg.node]);
        match leg.along {
            Some((directed, span)) => (self.leaving(directed, station), map.metres(span) + onward),
            None => (self.leaving_node(leg.node), onward),
        }
    }
}
