use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read, Seek};

use outpace_base::{Error, Source, decode_stream};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Element, Elements, MISSING, Member, Pass, Sink, has_history};
use crate::Point;
use crate::vector::damaged;

/// One tag or text may not be longer than this: a small gzip could hold one that fills memory.
const MAX_EVENT_BYTES: u64 = 1 << 20;
const MAX_CHILDREN: usize = 1_000_000;

/// Reading XML is slow, so a file whose nodes take no more than this is read only once.
const MOST_HELD_BYTES: usize = 200 << 20;

pub(super) struct Xml {
    file: Box<dyn Source>,
    is_zipped: bool,
    /// Every node so far, until they are too many.
    held: Option<HeldNodes>,
}

struct HeldNodes {
    places: Vec<(i64, Point)>,
    /// Those of the few that have any, by their number in `places`.
    tags: Vec<(usize, Vec<[String; 2]>)>,
    bytes_left: usize,
}

impl HeldNodes {
    fn with(mut self, node: &mut Open) -> Option<Self> {
        if node.is_deleted || node.lonlat[0].is_nan() {
            return Some(self);
        }
        let tag_bytes = node.tags.iter().flatten().map(|word| word.len() + 3 * size_of::<String>());
        let bytes = size_of::<(i64, Point)>() + tag_bytes.sum::<usize>();
        self.bytes_left = self.bytes_left.checked_sub(bytes)?;
        self.places.try_reserve(1).ok()?;
        if !node.tags.is_empty() {
            self.tags.push((self.places.len(), std::mem::take(&mut node.tags)));
        }
        self.places.push((node.id, node.lonlat));
        Some(self)
    }

    fn give(self, sink: &mut Sink<'_>) -> Result<(), Error> {
        let mut tagged = self.tags.iter().peekable();
        self.places.iter().enumerate().try_for_each(|(number, &(id, lonlat))| {
            let tags = tagged.next_if(|&&(of, _)| of == number).map(|(_, tags)| borrowed(tags));
            sink(Element::Node { id, lonlat, tags: &tags.unwrap_or_default() })
        })
    }
}

fn borrowed(tags: &[[String; 2]]) -> Vec<(&str, &str)> {
    tags.iter().map(|[key, value]| (&**key, &**value)).collect()
}

impl Xml {
    pub fn new(file: Box<dyn Source>, is_zipped: bool) -> Self {
        let held = HeldNodes { places: Vec::new(), tags: Vec::new(), bytes_left: MOST_HELD_BYTES };
        Self { file, is_zipped, held: Some(held) }
    }
}

/// A node, a way or a relation whose end has not yet come.
#[derive(Default)]
struct Open {
    id: i64,
    lonlat: Point,
    is_deleted: bool,
    nodes: Vec<i64>,
    lonlats: Vec<Point>,
    members: Vec<Member>,
    tags: Vec<[String; 2]>,
}

impl Elements for Xml {
    fn scan(&mut self, pass: Pass, sink: &mut Sink<'_>) -> Result<(), Error> {
        if let Some(held) = self.held.take_if(|_| pass == Pass::Nodes) {
            return held.give(sink);
        }
        self.file.rewind()?;
        let mut bytes: Box<dyn BufRead> = Box::new(BufReader::new(&mut self.file));
        if self.is_zipped {
            bytes = Box::new(BufReader::new(flate2::bufread::MultiGzDecoder::new(bytes)));
        }
        let mut reader = Reader::from_reader(decode_stream(bytes).take(0));
        reader.config_mut().expand_empty_elements = true;
        let mut buffer = Vec::new();
        let mut open = Open::default();
        let mut is_whole = false;
        loop {
            buffer.clear();
            reader.get_mut().set_limit(MAX_EVENT_BYTES);
            let offset = reader.buffer_position();
            let refuse =
                |why: String| damaged("OpenStreetMap file", format!("{why}, at byte {offset}"));
            match reader.read_event_into(&mut buffer).map_err(|error| refuse(error.to_string()))? {
                Event::Start(tag) if tag.name().0 == "osmChange" => return Err(has_history()),
                Event::Start(tag) => {
                    let is_wanted = match tag.name().0 {
                        "node" => pass == Pass::Nodes || self.held.is_some(),
                        _ => pass == Pass::WaysAndRelations,
                    };
                    open.start(&tag, is_wanted).map_err(refuse)?
                }
                Event::End(tag) if tag.name().0 == "node" && self.held.is_some() => {
                    self.held = self.held.take().and_then(|held| held.with(&mut open));
                }
                Event::End(tag) => {
                    is_whole = tag.name().0 == "osm";
                    open.end(tag.name().0, pass, sink)?;
                }
                Event::Eof if is_whole => return Ok(()),
                Event::Eof => return Err(refuse("it has no end".to_owned())),
                _ => {}
            }
        }
    }
}

impl Open {
    fn start(&mut self, tag: &BytesStart<'_>, is_wanted: bool) -> Result<(), String> {
        match tag.name().0 {
            "node" | "way" | "relation" if !is_wanted => self.is_deleted = true,
            "node" | "way" | "relation" => {
                let [id, lon, lat, visible, action] =
                    attributes(tag, ["id", "lon", "lat", "visible", "action"])?;
                let is_deleted =
                    visible.as_deref() == Some("false") || action.as_deref() == Some("delete");
                (self.id, self.lonlat) = (number(id)?, lonlat(lon, lat)?);
                self.is_deleted = is_deleted;
                self.nodes.clear();
                self.lonlats.clear();
                self.members.clear();
                self.tags.clear();
            }
            "nd" | "member" | "tag" if self.is_deleted => {}
            "nd" | "member" | "tag"
                if self.nodes.len() + self.members.len() + self.tags.len() > MAX_CHILDREN =>
            {
                return Err("an element has over a million parts".to_owned());
            }
            // The outline of a relation's member has places, but no nodes.
            "nd" => {
                if let [node @ Some(_), lon, lat] = attributes(tag, ["ref", "lon", "lat"])? {
                    self.nodes.push(number(node)?);
                    self.lonlats.push(lonlat(lon, lat)?);
                }
            }
            "member" => {
                let [kind, id, role] = attributes(tag, ["type", "ref", "role"])?;
                if let Some(kind @ ("node" | "way")) = kind.as_deref() {
                    self.members.push(Member {
                        id: number(id)?,
                        is_node: kind == "node",
                        role: role.unwrap_or_default().into_owned(),
                    });
                }
            }
            "tag" => self.tags.push(
                attributes(tag, ["k", "v"])?.map(|word| word.unwrap_or_default().into_owned()),
            ),
            "remark" | "error" => return Err("its server reports that the query failed".to_owned()),
            _ => {}
        }
        Ok(())
    }

    fn end(&self, name: &str, pass: Pass, sink: &mut Sink<'_>) -> Result<(), Error> {
        let tags = || borrowed(&self.tags);
        let &Self { id, lonlat, ref nodes, ref lonlats, .. } = self;
        match name {
            _ if self.is_deleted => Ok(()),
            "node" if pass == Pass::Nodes && !lonlat[0].is_nan() => {
                sink(Element::Node { id, lonlat, tags: &tags() })
            }
            "way" => sink(Element::Way { id, nodes, lonlats, tags: &tags() }),
            "relation" => sink(Element::Relation { members: &self.members, tags: &tags() }),
            _ => Ok(()),
        }
    }
}

fn attributes<'a, const N: usize>(
    tag: &'a BytesStart<'_>,
    names: [&str; N],
) -> Result<[Option<Cow<'a, str>>; N], String> {
    let mut values = [const { None }; N];
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| error.to_string())?;
        if let Some(place) = names.iter().position(|&name| name == attribute.key.0) {
            let value = attribute
                .normalized_value(XmlVersion::Implicit1_0)
                .map_err(|error| error.to_string())?;
            values[place] = Some(value);
        }
    }
    Ok(values)
}

fn number<T: std::str::FromStr>(text: Option<Cow<'_, str>>) -> Result<T, String> {
    text.and_then(|text| text.parse().ok()).ok_or_else(|| "a number is missing or wrong".to_owned())
}

fn lonlat(lon: Option<Cow<'_, str>>, lat: Option<Cow<'_, str>>) -> Result<Point, String> {
    if lon.is_none() && lat.is_none() { Ok(MISSING) } else { Ok([number(lon)?, number(lat)?]) }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    #[test]
    fn nodes_that_are_held_are_those_that_a_second_reading_finds() {
        let text = "<osm><node id='1' lon='2' lat='3'/><node id='2' lon='0' lat='0' action='delete'/>\
            <way id='1'><nd ref='1'/><tag k='highway' v='path'/></way><node id='3'/>\
            <node id='4' lon='5' lat='6'><tag k='barrier' v='gate'/></node><node id='5' lon='1' lat='1'/></osm>";
        for bytes_left in [0, 30, 1000] {
            let (mut xml, mut found) = (Xml::new(Box::new(Cursor::new(text)), false), Vec::new());
            xml.held.as_mut().unwrap().bytes_left = bytes_left;
            xml.scan(Pass::WaysAndRelations, &mut |_| Ok(())).unwrap();
            assert_eq!(xml.held.is_some(), bytes_left == 1000);
            let mut note = |element: Element<'_>| {
                if let Element::Node { id, lonlat, tags } = element {
                    found.push(format!("{id} {lonlat:?} {tags:?}"));
                }
                Ok(())
            };
            xml.scan(Pass::Nodes, &mut note).unwrap();
            let gate = r#"4 [5.0, 6.0] [("barrier", "gate")]"#;
            assert_eq!(found, ["1 [2.0, 3.0] []", gate, "5 [1.0, 1.0] []"]);
        }
    }
}
