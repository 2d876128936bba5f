//! XML that is read whole.

use quick_xml::events::Event;
use roxmltree::{Document, Node};

/// The parser recurses, and no real file is nested this deep.
const MOST_DEPTH: usize = 100;

/// Fails with the reason.
pub(crate) fn parse(text: &str) -> Result<Document<'_>, String> {
    let (mut events, mut depth) = (quick_xml::Reader::from_str(text), 0_usize);
    loop {
        match events.read_event().map_err(|error| error.to_string())? {
            Event::Start(_) if depth == MOST_DEPTH => {
                return Err(format!("it is nested over {MOST_DEPTH} deep"));
            }
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof => return Document::parse(text).map_err(|error| error.to_string()),
            _ => {}
        }
    }
}

/// Those with a tag, in any namespace.
pub(crate) fn children<'a, 'b>(
    node: Node<'a, 'b>,
    tag: &str,
) -> impl Iterator<Item = Node<'a, 'b>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

pub(crate) fn child<'a, 'b>(node: Node<'a, 'b>, tag: &str) -> Option<Node<'a, 'b>> {
    children(node, tag).next()
}

pub(crate) fn text_of<'a>(node: Node<'a, '_>, tag: &str) -> Option<&'a str> {
    child(node, tag)?.text().map(str::trim).filter(|text| !text.is_empty())
}
