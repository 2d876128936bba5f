//! OpenStreetMap's turn restrictions.

use super::Tags;
use crate::vector::Feature;

/// A relation that restricts a turn. Ways go by their [ids](Feature::way).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Restriction {
    /// Its tags, as a feature with no shape. If it turns at a node of some way, it has that [node](Feature::nodes).
    pub feature: Feature,
    /// The ways that traffic comes by.
    pub from: Vec<i64>,
    /// The ways between, unless it turns at a node.
    pub via: Vec<i64>,
    /// The ways that traffic leaves by.
    pub to: Vec<i64>,
}

/// A node or a way in a relation.
pub(super) struct Member {
    pub id: i64,
    pub is_node: bool,
    pub role: String,
}

impl Restriction {
    /// With the id of the node that it turns at. `None` if the relation is something else.
    pub(super) fn of(members: &[Member], tags: Tags<'_>) -> Option<(Self, Option<i64>)> {
        tags.iter().find(|&&(key, value)| key == "type" && value.starts_with("restriction"))?;
        let in_role = |role: &'static str| members.iter().filter(move |member| member.role == role);
        let ways =
            |role| in_role(role).filter(|member| !member.is_node).map(|way| way.id).collect();
        let fields = tags.iter().map(|&(key, value)| (key.into(), value.into())).collect();
        let feature = Feature::new(Vec::new(), fields);
        let node = in_role("via").find(|member| member.is_node).map(|node| node.id);
        Some((Self { feature, from: ways("from"), via: ways("via"), to: ways("to") }, node))
    }
}
