//! Points, lines and polygons, from Python.

use std::sync::Arc;

use numpy::PyReadonlyArray1;
use outpace_base::{Error, Fault};
use outpace_geo::Crs;
use outpace_geo::vector::{self, Collection, Feature, Shape, Value, join_twins};
use pyo3::prelude::*;

use crate::terms::{blame, raise};

/// Features in memory.
#[pyclass(frozen, module = "outpace._engine")]
pub struct Shapes(pub Arc<Collection>);

/// From an EPSG code or WKT.
pub fn parse_crs(text: Option<&str>) -> PyResult<Option<Crs>> {
    let unknown = || {
        let message = "this is no coordinate system that outpace knows";
        blame("crs")(Error::new(
            Fault::BadGeoreference,
            message,
            "give an EPSG code, such as \"EPSG:32613\"",
        ))
    };
    text.map(|text| Crs::parse(text).ok_or_else(unknown)).transpose()
}

#[pymethods]
impl Shapes {
    /// Whatever the text says, its system is `crs`.
    #[staticmethod]
    fn from_geojson(text: &str, crs: Option<&str>, argument: &str) -> PyResult<Self> {
        let mut features = Vec::new();
        let visit = &mut |feature| {
            features.push(feature);
            Ok(())
        };
        vector::read_geojson(text, visit).map_err(|error| blame(argument)(error.with_cure("")))?;
        Ok(Self(Arc::new(Collection { features, crs: parse_crs(crs)? })))
    }

    /// Each feature has the next of the `lengths` of the nodes, whose x and y are in `coordinates`.
    /// One node is a point, and more are a line. Each field has a value for each feature.
    #[staticmethod]
    fn from_nodes(
        coordinates: PyReadonlyArray1<'_, f64>,
        nodes: PyReadonlyArray1<'_, u32>,
        lengths: Vec<usize>,
        fields: Vec<(String, Vec<Option<String>>)>,
        crs: Option<&str>,
    ) -> PyResult<Self> {
        let (points, mut nodes) = (coordinates.as_slice()?.as_chunks().0, nodes.as_slice()?);
        let fields: Vec<(Arc<str>, _)> =
            fields.into_iter().map(|(name, values)| (name.into(), values)).collect();
        let feature = |(number, length): (usize, usize)| {
            let its_nodes = nodes.split_off(..length)?;
            let shape = match its_nodes
                .iter()
                .map(|&node| points.get(node as usize).copied())
                .collect::<Option<Vec<_>>>()?
            {
                one if length == 1 => Shape::Point(one[0]),
                line => Shape::Line(line),
            };
            let values = fields.iter().filter_map(|(name, values)| {
                Some((name.clone(), Value::from(values.get(number)?.as_deref()?)))
            });
            let mut feature = Feature::new(vec![shape], values.collect());
            feature.nodes = its_nodes.to_vec();
            Some(feature)
        };
        let features = lengths.into_iter().enumerate().map(feature).collect::<Option<_>>();
        let features = features.ok_or_else(|| {
            raise(Error::new(Fault::BadValue, "an edge names a node that is not there", ""))
        })?;
        Ok(Self(Arc::new(Collection { features, crs: parse_crs(crs)? })))
    }

    /// The roads that these lines are, as the edges of a directed graph.
    fn join_twins(&self) -> Self {
        Self(Arc::new(Collection {
            features: join_twins(self.0.features.clone()),
            crs: self.0.crs.clone(),
        }))
    }
}
