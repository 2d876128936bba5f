use std::borrow::Cow;
use std::io::{BufRead, BufReader, Seek};

use osmpbf::{BlobDecode, BlobError, BlobReader, ErrorKind, PrimitiveBlock, RelMemberType};
use outpace_base::{Error, Fault, Source, excerpt};

use super::{Element, Elements, MISSING, Member, Pass, Sink, has_history};
use crate::vector::damaged;

pub(super) struct Pbf {
    file: BufReader<Box<dyn Source>>,
    /// For each block, once that is known, whether it holds nodes.
    has_nodes: Vec<bool>,
}

impl Pbf {
    pub fn new(file: Box<dyn Source>) -> Self {
        Self { file: BufReader::new(file), has_nodes: Vec::new() }
    }
}

impl Elements for Pbf {
    fn scan(&mut self, pass: Pass, sink: &mut Sink<'_>) -> Result<(), Error> {
        let damaged = |error: osmpbf::Error| match error.kind() {
            ErrorKind::Blob(BlobError::Empty) => {
                let message =
                    "this PBF file is compressed with LZ4, Zstandard or LZMA, and not with zlib";
                Error::new(
                    Fault::Unsupported,
                    message,
                    "write it again, as `osmium cat -o new.osm.pbf` does",
                )
            }
            _ => damaged("PBF file", error),
        };
        self.file.rewind()?;
        let mut number = 0;
        // The library would take a few stray bytes for the end of the file.
        while !self.file.fill_buf()?.is_empty() {
            let blob = BlobReader::new(&mut self.file).next();
            let blob =
                blob.ok_or_else(|| crate::vector::damaged("PBF file", "it ends inside a block"))?;
            let blob = blob.map_err(damaged)?;
            if pass == Pass::WaysAndRelations || self.has_nodes.get(number) == Some(&true) {
                let has_nodes = match blob.decode().map_err(damaged)? {
                    BlobDecode::OsmHeader(header) => {
                        check_features(header.required_features()).map(|()| false)?
                    }
                    BlobDecode::OsmData(block) => scan_block(&block, pass, sink)?,
                    BlobDecode::Unknown(_) => {
                        return Err(crate::vector::damaged(
                            "PBF file",
                            "a block is of no known kind",
                        ));
                    }
                };
                self.has_nodes.extend((pass == Pass::WaysAndRelations).then_some(has_nodes));
            }
            number += 1;
        }
        Ok(())
    }
}

fn check_features(required: &[String]) -> Result<(), Error> {
    required.iter().try_for_each(|feature| match &**feature {
        "OsmSchema-V0.6" | "DenseNodes" => Ok(()),
        "HistoricalInformation" => Err(has_history()),
        other => {
            let message = format!("it needs a reader that knows {:?}", excerpt(other));
            Err(Error::new(Fault::Unsupported, message, "write it again, as osmium cat does"))
        }
    })
}

/// Returns whether the block has nodes.
fn scan_block(block: &PrimitiveBlock, pass: Pass, sink: &mut Sink<'_>) -> Result<bool, Error> {
    // The library's own tags end silently at a word that is not UTF-8, and so could lose `access=no`.
    let words: Vec<Cow<'_, str>> =
        block.raw_stringtable().iter().map(|word| String::from_utf8_lossy(word)).collect();
    let word = |index: u32| words.get(index as usize).map(|word| &**word);
    let spell = |raw: &mut dyn Iterator<Item = (u32, u32)>| {
        let tags: Option<Vec<_>> = raw.map(|(key, value)| word(key).zip(word(value))).collect();
        tags.ok_or_else(|| damaged("PBF file", "a tag is missing"))
    };
    // Dividing gives the same numbers as the decimals in XML do.
    let degrees = |lon: i64, lat: i64| [lon as f64 / 1e9, lat as f64 / 1e9];

    let mut has_nodes = false;
    for group in block.groups() {
        has_nodes |= group.nodes().next().is_some() || group.dense_nodes().next().is_some();
        if pass == Pass::Nodes {
            for node in group.nodes() {
                let tags = &spell(&mut node.raw_tags())?;
                sink(Element::Node {
                    id: node.id(),
                    lonlat: degrees(node.nano_lon(), node.nano_lat()),
                    tags,
                })?;
            }
            for node in group.dense_nodes() {
                let tags =
                    &spell(&mut node.raw_tags().map(|(key, value)| (key as u32, value as u32)))?;
                sink(Element::Node {
                    id: node.id(),
                    lonlat: degrees(node.nano_lon(), node.nano_lat()),
                    tags,
                })?;
            }
            continue;
        }
        for way in group.ways() {
            let nodes: Vec<_> = way.refs().collect();
            let lonlats = way.node_locations().map(|at| degrees(at.nano_lon(), at.nano_lat()));
            // A writer marks a node that it lacks with a place beyond the pole.
            let lonlats: Vec<_> = lonlats
                .map(|lonlat| if lonlat[1].abs() > 90.0 { MISSING } else { lonlat })
                .collect();
            sink(Element::Way {
                id: way.id(),
                nodes: &nodes,
                lonlats: &lonlats,
                tags: &spell(&mut way.raw_tags())?,
            })?;
        }
        for relation in group.relations() {
            let members =
                relation.members().filter(|member| member.member_type != RelMemberType::Relation);
            let members: Vec<_> = members
                .map(|member| Member {
                    id: member.member_id,
                    is_node: member.member_type == RelMemberType::Node,
                    role: word(member.role_sid as u32).unwrap_or_default().to_owned(),
                })
                .collect();
            sink(Element::Relation { members: &members, tags: &spell(&mut relation.raw_tags())? })?;
        }
    }
    Ok(has_nodes)
}
