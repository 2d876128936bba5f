//! OpenStreetMap's turn restrictions, as rules on the roads that were kept.

use outpace_geo::vector::{Feature, Restriction};
use outpace_model::roads::{TurnRule, Via};
use rustc_hash::FxHashMap;

use super::tags;

/// From the most specific. One that holds only at certain hours may hold in the evacuation.
const KEYS: [&str; 4] =
    ["restriction:motorcar", "restriction:motor_vehicle", "restriction:vehicle", "restriction"];

/// `ways` has the id of each road's way.
pub(super) fn rules(restrictions: &[Restriction], ways: &[i64]) -> Vec<TurnRule> {
    let members =
        restrictions.iter().flat_map(|rule| rule.from.iter().chain(&rule.via).chain(&rule.to));
    let mut roads: FxHashMap<_, _> = members.map(|&way| (way, Vec::new())).collect();
    for (road, way) in ways.iter().enumerate() {
        roads.entry(*way).and_modify(|roads| roads.push(road));
    }
    let roads_of =
        |ways: &[i64]| ways.iter().flat_map(|way| &roads[way]).copied().collect::<Vec<_>>();
    let rule = |restriction: &Restriction| {
        let via = match restriction.feature.nodes[..] {
            [joint] => Via::Joint(joint),
            _ if restriction.via.iter().any(|way| roads[way].is_empty()) => return None,
            _ => Via::Roads(roads_of(&restriction.via)),
        };
        let is_only = kind_for_cars(&restriction.feature)?.starts_with("only_");
        // An extract may have lost the member itself, and then nothing is known of the turn.
        let (from, to) = (roads_of(&restriction.from), roads_of(&restriction.to));
        (!restriction.to.is_empty()).then_some(TurnRule { is_only, from, via, to })
    };
    restrictions.iter().filter_map(rule).collect()
}

/// Such as `no_left_turn`, unless cars are excepted.
fn kind_for_cars(relation: &Feature) -> Option<String> {
    let is_car = |user: &str| ["motorcar", "motor_vehicle", "vehicle"].contains(&user.trim());
    let of_relation = tags::value(relation, "type")?;
    let is_for_others = of_relation.split_once(':').is_some_and(|(_, user)| !is_car(user));
    if is_for_others
        || tags::value(relation, "except").is_some_and(|users| users.split(';').any(is_car))
    {
        return None;
    }
    let keys = KEYS.iter().flat_map(|&key| [key.to_owned(), format!("{key}:conditional")]);
    let texts: Vec<_> = keys.filter_map(|key| tags::value(relation, &key)).collect();
    let mut kinds = texts.iter().flat_map(|text| tags::clauses(text)).map(String::from);
    // One may always wait for the light to change.
    kinds.find(|kind| {
        (kind.starts_with("no_") || kind.starts_with("only_")) && !kind.contains("_on_red")
    })
}
