//! KML's placemarks. Their fields have the names that GDAL gives them.

use std::collections::BTreeSet;

use outpace_base::{Error, Fault};
use roxmltree::Node;

use super::{About, Feature, ReadOptions, Shape, Visit, choose_layer, damaged};
use crate::xml::{self, child, children, text_of};
use crate::{Crs, Point};

/// Each field for a time, and the two tags that it lies in.
const TIMES: [[&str; 3]; 3] = [
    ["timestamp", "TimeStamp", "when"],
    ["begin", "TimeSpan", "begin"],
    ["end", "TimeSpan", "end"],
];

/// A layer is a folder. With none, all are read.
pub(super) fn read(
    text: &str,
    options: &ReadOptions<'_>,
    visit: &mut Visit<'_>,
) -> Result<About, Error> {
    let document = xml::parse(text).map_err(|why| damaged("KML", why))?;
    let all = |tag| document.descendants().filter(move |node| node.has_tag_name(tag));
    let names: BTreeSet<_> = all("Folder").filter_map(|folder| text_of(folder, "name")).collect();
    let layers: Vec<_> = names.iter().map(|&name| (name.to_owned(), None)).collect();
    let chosen = options
        .layer
        .map(|_| choose_layer(&layers, options))
        .transpose()?
        .map(|number| &*layers[number].0);
    let is_wanted = |node: &Node<'_, '_>| {
        chosen.is_none()
            || node
                .ancestors()
                .any(|above| above.has_tag_name("Folder") && text_of(above, "name") == chosen)
    };
    if all("NetworkLink").any(|link| is_wanted(&link)) {
        let message = "it links to other files, whose shapes would be missed";
        return Err(Error::new(
            Fault::Unsupported,
            message,
            "in Google Earth, save what it links to as one file",
        ));
    }
    all("Placemark").filter(is_wanted).try_for_each(|placemark| visit(feature(placemark)?))?;
    Ok(About { crs: Some(Crs::wgs_84()), ..About::default() })
}

fn feature(placemark: Node<'_, '_>) -> Result<Feature, Error> {
    let mut fields =
        Vec::from_iter(["name", "description"].map(|tag| (tag, text_of(placemark, tag))));
    // A placemark with no time of its own has its folder's.
    let timed = placemark
        .ancestors()
        .find(|&node| TIMES.iter().any(|[_, tag, _]| child(node, tag).is_some()));
    fields.extend(TIMES.map(|[name, outer, inner]| {
        (name, timed.and_then(|node| text_of(child(node, outer)?, inner)))
    }));
    let mut shapes = Vec::new();
    for node in placemark.descendants() {
        match node.tag_name().name() {
            "Data" => {
                fields.extend(node.attribute("name").map(|name| (name, text_of(node, "value"))))
            }
            "SimpleData" => fields.extend(node.attribute("name").map(|name| (name, node.text()))),
            "Point" => shapes.extend(points(node)?.into_iter().map(Shape::Point)),
            "LineString" => shapes.push(Shape::Line(points(node)?)),
            "Polygon" => {
                let borders =
                    children(node, "outerBoundaryIs").chain(children(node, "innerBoundaryIs"));
                let rings = borders.flat_map(|border| children(border, "LinearRing"));
                shapes.push(Shape::Polygon(rings.map(points).collect::<Result<_, _>>()?));
            }
            "LinearRing" if !node.ancestors().any(|above| above.has_tag_name("Polygon")) => {
                shapes.push(Shape::Polygon(vec![points(node)?]));
            }
            _ => {}
        }
    }
    let fields = fields.into_iter().filter_map(|(name, text)| Some((name.into(), text?.into())));
    Ok(Feature::new(shapes, fields.collect()))
}

fn points(geometry: Node<'_, '_>) -> Result<Vec<Point>, Error> {
    let parts =
        children(geometry, "coordinates").flat_map(|list| list.children()).filter(Node::is_text);
    let text: String = parts.filter_map(|part| part.text()).collect();
    // Google Earth takes blanks beside the commas, though the standard does not.
    let text = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    let point = |tuple: &str| match tuple
        .split(',')
        .map(|number| number.parse().ok())
        .collect::<Option<Vec<f64>>>()?[..]
    {
        [lon, lat] | [lon, lat, _] if lon.abs() <= 360.0 && lat.abs() <= 90.0 => Some([lon, lat]),
        _ => None,
    };
    let wrong = |tuple: &str| {
        let line = geometry.document().text_pos_at(geometry.range().start).row;
        damaged(
            "KML",
            format!("the shape on line {line} has {tuple:?}, which is no longitude and latitude"),
        )
    };
    text.split_whitespace().map(|tuple| point(tuple).ok_or_else(|| wrong(tuple))).collect()
}
