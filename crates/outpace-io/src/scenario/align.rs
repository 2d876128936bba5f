//! The second step of loading: the terrain's grid, and putting each other layer on it.

use outpace_base::{Caution, Doubt, Error, Fault};
use outpace_geo::raster::{Raster, RasterFile};
use outpace_geo::{Grid, Keep, Resampled, Resampler, Window};
use outpace_model::layers::Ground;
use toml::Spanned;

use super::keys::TerrainKeys;
use super::rasters::is_large;
use super::read::Reader;

pub(super) struct Alignment {
    pub ground: Ground,
}

impl Alignment {
    /// `others` are the grids of the layers whose system a terrain with none may take.
    pub fn to_terrain(
        reader: &mut Reader<'_>,
        keys: &TerrainKeys,
        file: &RasterFile<'_>,
        others: [Option<&Grid>; 2],
    ) -> Result<Self, Error> {
        let mut grid = file.grid.clone();
        if let Some(key) = keys.crs.as_ref().filter(|_| grid.placement.is_none()) {
            let message = "the terrain's file has no coordinates for this to apply to";
            let error =
                Error::new(Fault::BadGeoreference, message, "remove `crs`, and give `cell_size`");
            return Err(reader.document.point(key.span(), error));
        }
        if grid.crs.is_none() && grid.placement.is_some() && !file.is_plan {
            grid.crs = others.into_iter().flatten().find_map(|other| other.crs.clone());
        }
        let sizes = cell_sizes(reader, keys, file, &grid)?;
        Ok(Self {
            ground: Ground::on_grid(grid, sizes).with_monitor(reader.inputs.monitor.clone()),
        })
    }

    /// Whether a layer has the terrain's own cells. Fails if it cannot be put on them either.
    pub fn lines_up(
        &self,
        reader: &mut Reader<'_>,
        name: &Spanned<String>,
        theirs: &Grid,
    ) -> Result<bool, Error> {
        let ours = &self.ground.grid;
        let refuse = |message: &str, cure: &str| {
            let message = format!(
                "{} {message}\n  the terrain: {ours}\n  this layer:  {theirs}",
                name.get_ref()
            );
            Err(reader.document.point(name.span(), Error::new(Fault::Misaligned, message, cure)))
        };
        if ours.lines_up_with(theirs) {
            if ours.placement.is_none()
                && let Some(sizes) = theirs.cell_sizes(&mut Vec::new())?
            {
                let ([height, width], [size, _]) = (sizes[0], self.ground.cell_sizes[0]);
                if [height, width].iter().any(|side| (side / size - 1.0).abs() > 1e-3) {
                    let message = format!(
                        "has cells of {width} by {height} m, but the terrain's are taken as {size} m"
                    );
                    return refuse(
                        &message,
                        "give the same `cell_size` under [terrain], or a georeferenced terrain",
                    );
                }
            } else if ours.placement.is_some() && theirs.placement.is_none() {
                let message =
                    "it has no coordinates, and is taken to cover the terrain cell for cell";
                reader
                    .doubt(Caution::new(Doubt::NoCoordinates, message, "").in_file(name.get_ref()));
            }
            return Ok(true);
        }
        match Resampler::new(theirs, ours).zip(Resampler::new(ours, theirs)) {
            None if ours.placement.zip(theirs.placement).is_none() => refuse(
                "does not line up with the terrain",
                "give both coordinates, or the same rows and columns",
            ),
            None => refuse(
                "is in a system that outpace cannot convert to the terrain's",
                "give both a `crs` that it knows, or export both in one system",
            ),
            Some((there, back)) if there.may_overlap() && back.may_overlap() => Ok(false),
            Some(_) if ours.crs.is_some() && theirs.crs.is_some() => refuse(
                "does not overlap the terrain",
                "check both files, and their coordinate systems",
            ),
            Some(_) => refuse(
                "does not overlap the terrain",
                "if they are in different systems, give each its `crs`",
            ),
        }
    }

    /// The values of a layer on the terrain's cells. `read` gives a window of it.
    pub fn fit<'a>(
        &self,
        reader: &mut Reader<'a>,
        name: &Spanned<String>,
        theirs: &Grid,
        keep: Keep,
        read: impl FnOnce(&mut Reader<'a>, &Window) -> Result<Raster, Error>,
    ) -> Result<Vec<f32>, Error> {
        if self.lines_up(reader, name, theirs)? {
            return Ok(read(reader, &Window::whole(theirs.size))?.values);
        }
        let raster = read(reader, &window_for(theirs, &self.ground.grid))?;
        Ok(resample(reader, name, &raster, &self.ground.grid, keep)?.values)
    }
}

/// Fails if nothing says how large the cells of a terrain's file are, so that its times mean nothing.
pub(super) fn require_cell_size(
    reader: &Reader<'_>,
    keys: &TerrainKeys,
    grid: &Grid,
) -> Result<(), Error> {
    if grid.placement.is_some() || keys.cell_size.is_some() || reader.is_array(keys.file.get_ref())
    {
        return Ok(());
    }
    let cure = "under [terrain], give `cell_size` in metres";
    Err(reader.document.fault(
        keys.file.span(),
        "this file does not say how large its cells are",
        cure,
    ))
}

/// The part of a grid to read for another.
pub(super) fn window_for(grid: &Grid, other: &Grid) -> Window {
    let part = Resampler::new(grid, other)
        .filter(|_| is_large(grid.size))
        .map(|resampler| resampler.window().0);
    part.filter(|part| !part.size().contains(&0)).unwrap_or(Window::whole(grid.size))
}

/// Puts a raster on another grid, and notes how.
pub(super) fn resample(
    reader: &mut Reader<'_>,
    name: &Spanned<String>,
    raster: &Raster,
    onto: &Grid,
    keep: Keep,
) -> Result<Resampled, Error> {
    let name = name.get_ref();
    let apart = || {
        Error::new(
            Fault::Misaligned,
            "it cannot be put on the other layers' cells",
            "give all of them coordinates, in systems that outpace knows",
        )
        .in_file(name)
    };
    let resampler = Resampler::new(&raster.grid, onto).ok_or_else(apart)?;
    let rule = match keep {
        Keep::Least => "each takes the least value that overlaps it",
        Keep::Greatest => "each takes the greatest value that overlaps it",
        Keep::Centre => "each takes the value at its centre",
        Keep::Interpolated => "each is interpolated",
    };
    let system = match (&raster.grid.crs, &onto.crs) {
        (Some(from), Some(to)) if !from.is_same(to) => format!(" from {from} to {to},"),
        (None, Some(to)) => format!(", taken to be in {to},"),
        _ => String::new(),
    };
    reader.doubt(
        Caution::new(
            Doubt::Resampled,
            format!("it was moved{system} onto the map's cells: {rule}"),
            "",
        )
        .in_file(name),
    );
    let work = format!("aligning {name}");
    resampler.resample(raster, keep, |share| Ok(reader.inputs.monitor.report(&work, share)?))
}

/// The height and width of the terrain's cells in metres. `grid` is the file's, in the system that
/// it is taken to be in.
fn cell_sizes(
    reader: &mut Reader<'_>,
    keys: &TerrainKeys,
    file: &RasterFile<'_>,
    grid: &Grid,
) -> Result<Vec<[f64; 2]>, Error> {
    let document = reader.document;
    let given = keys.cell_size.as_ref();
    if let Some(size) = given.filter(|size| !(1e-9..=1e9).contains(size.get_ref())) {
        return Err(document.fault(
            size.span(),
            "a cell's size must be above 0",
            "give it in metres",
        ));
    }
    let declared = grid
        .cell_sizes(&mut reader.cautions)
        .map_err(|error| error.in_file(keys.file.get_ref()))?;
    let (Some(sizes), Some(placement)) = (declared, grid.placement) else {
        return Ok(vec![[given.map_or(1.0, |size| *size.get_ref()); 2]]);
    };
    let [height, width] = sizes[0];
    let differs = |size: f64| [height, width].iter().any(|side| (side / size - 1.0).abs() > 1e-3);
    if let Some(size) = given.filter(|size| differs(*size.get_ref())) {
        let message = format!("the terrain's file says that its cells are {width} by {height} m");
        return Err(document.fault(
            size.span(),
            message,
            "remove `cell_size`. If the file is not in metres, give its `crs`",
        ));
    }

    let [left, bottom, right, top] = placement.extent(grid.size);
    let may_be_degrees =
        width < 1.0 && left >= -180.1 && right <= 360.1 && bottom >= -90.1 && top <= 90.1;
    if may_be_degrees && grid.crs.is_none() && given.is_none() && !file.is_plan {
        let message = format!(
            "this file names no coordinate system, and its cells of {width} look like degrees"
        );
        let cure = format!(
            "under [terrain], add crs = \"EPSG:4326\" for degrees, or cell_size = {width} for metres"
        );
        return Err(
            document.point(keys.file.span(), Error::new(Fault::BadGeoreference, message, cure))
        );
    }
    Ok(sizes)
}
