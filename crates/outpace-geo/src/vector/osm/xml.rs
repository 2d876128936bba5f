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

pub(super) struct Xml {
    pub file: Box<dyn Source>,
    pub is_zipped: bool,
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
                Event::Start(tag) => open.start(&tag, pass).map_err(refuse)?,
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
    fn start(&mut self, tag: &BytesStart<'_>, pass: Pass) -> Result<(), String> {
        match tag.name().0 {
            "node" if pass != Pass::Nodes => self.is_deleted = true,
            "way" | "relation" if pass == Pass::Nodes => self.is_deleted = true,
            "node" | "way" | "relation" => {
                let [id, lon, lat, visible, action] =
                    attributes(tag, ["id", "lon", "lat", "visible", "action"])?;
                let is_deleted =
                    visible.as_deref() == Some("false") || action.as_deref() == Some("delete");
                *self = Self {
                    id: number(id)?,
                    lonlat: lonlat(lon, lat)?,
                    is_deleted,
                    ..Self::default()
                };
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
                        role: role.unwrap_or_default(),
                    });
                }
            }
            "tag" => self.tags.push(attributes(tag, ["k", "v"])?.map(Option::unwrap_or_default)),
            "remark" | "error" => return Err("its server reports that the query failed".to_owned()),
            _ => {}
        }
        Ok(())
    }

    fn end(&self, name: &str, pass: Pass, sink: &mut Sink<'_>) -> Result<(), Error> {
        let tags = || self.tags.iter().map(|[key, value]| (&**key, &**value)).collect::<Vec<_>>();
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

fn attributes<const N: usize>(
    tag: &BytesStart<'_>,
    names: [&str; N],
) -> Result<[Option<String>; N], String> {
    let mut values = [const { None }; N];
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| error.to_string())?;
        if let Some(place) = names.iter().position(|&name| name == attribute.key.0) {
            let value = attribute
                .normalized_value(XmlVersion::Implicit1_0)
                .map_err(|error| error.to_string())?;
            values[place] = Some(value.into_owned());
        }
    }
    Ok(values)
}

fn number<T: std::str::FromStr>(text: Option<String>) -> Result<T, String> {
    text.and_then(|text| text.parse().ok()).ok_or_else(|| "a number is missing or wrong".to_owned())
}

fn lonlat(lon: Option<String>, lat: Option<String>) -> Result<Point, String> {
    if lon.is_none() && lat.is_none() { Ok(MISSING) } else { Ok([number(lon)?, number(lat)?]) }
}
