//! Styles in QGIS's own XML, with which it opens a layer.

use quick_xml::escape::escape;

/// The first line of every style, by which an old one is known.
pub const STYLE_MARK: &str = "<!-- A style for QGIS, written by outpace. -->\n";

/// A class of a legend: its words, and its red, green and blue.
pub type Swatch = (String, [u8; 3]);

#[cfg(feature = "geopackage")]
const OUTLINE: [u8; 3] = [70, 74, 82];

fn document(body: &str) -> String {
    format!(
        "{STYLE_MARK}<qgis version=\"3.22.0\" styleCategories=\"Symbology\">\n{body}\n</qgis>\n"
    )
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A style for the band of a raster with this number, from 1, which holds each cell's class, from 0.
pub fn raster_style(band: usize, classes: &[Swatch]) -> String {
    let item = |(class, (label, colour)): (usize, &Swatch)| {
        let (colour, label) = (hex(*colour), escape(label));
        format!("<item value=\"{class}\" color=\"{colour}\" alpha=\"255\" label=\"{label}\"/>\n")
    };
    document(&format!(
        "<pipe><rasterrenderer type=\"singlebandpseudocolor\" band=\"{band}\" opacity=\"1\" alphaBand=\"-1\">\
         <rastershader><colorrampshader colorRampType=\"DISCRETE\" classificationMode=\"1\" clip=\"0\">\n{}\
         </colorrampshader></rastershader></rasterrenderer></pipe>",
        classes.iter().enumerate().map(item).collect::<String>()
    ))
}

/// A style for lines, or for points of one of QGIS's shapes. `field` holds each one's label, and
/// with none, all are of the first class. Earlier classes are drawn over later ones.
#[cfg(feature = "geopackage")]
pub(crate) fn vector_style(classes: &[Swatch], shape: Option<&str>, field: Option<&str>) -> String {
    let layer = |class: &str, pass: usize, options: &[(&str, &str)]| {
        let option = |(name, value): &(&str, &str)| {
            format!("<Option name=\"{name}\" value=\"{value}\" type=\"QString\"/>")
        };
        let options: String = options.iter().map(option).collect();
        format!(
            "<layer class=\"{class}\" pass=\"{pass}\" enabled=\"1\"><Option type=\"Map\">{options}</Option></layer>"
        )
    };
    let line = |pass, colour, width| {
        layer(
            "SimpleLine",
            pass,
            &[("line_color", &hex(colour)), ("line_width", width), ("capstyle", "round")],
        )
    };
    let symbol = |(number, (_, colour)): (usize, &Swatch)| {
        let pass = classes.len() - number;
        let (kind, layers) = match shape {
            Some(shape) => {
                let size = if field.is_some() { "1.8" } else { "4" };
                let options = [
                    ("name", shape),
                    ("color", &hex(*colour)),
                    ("outline_color", &hex(OUTLINE)),
                    ("size", size),
                    ("angle", if shape == "cross_fill" { "45" } else { "0" }),
                ];
                ("marker", layer("SimpleMarker", pass, &options))
            }
            None => ("line", line(0, OUTLINE, "1") + &line(pass, *colour, "0.7")),
        };
        format!("<symbol name=\"{number}\" type=\"{kind}\" alpha=\"1\">{layers}</symbol>\n")
    };
    let category = |(number, (label, _)): (usize, &Swatch)| {
        format!(
            "<category symbol=\"{number}\" value=\"{0}\" label=\"{0}\" render=\"true\"/>\n",
            escape(label)
        )
    };
    let [categories, symbols]: [String; 2] = [
        classes.iter().enumerate().map(category).collect(),
        classes.iter().enumerate().map(symbol).collect(),
    ];
    let kind = field.map_or("type=\"singleSymbol\"".to_owned(), |field| {
        format!("type=\"categorizedSymbol\" attr=\"{field}\"")
    });
    document(&format!(
        "<renderer-v2 {kind} symbollevels=\"1\">\n<categories>\n{categories}</categories>\n<symbols>\n{symbols}</symbols>\n</renderer-v2>"
    ))
}
