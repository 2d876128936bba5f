"""Formats, options and side files against GDAL, and hazards from NetCDF, stacks and dicts."""

import pickle
from datetime import timedelta

import geopandas
import netCDF4
import numpy as np
import pytest
import rasterio
import rasterio.shutil
import shapely
import xarray
from rasterio import Affine

import outpace

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
PLACE = Affine(30, 0, 500_000, 0, -30, 4_400_000)
UTM = "EPSG:32613"
VALUES = np.random.default_rng(1).integers(1, 100, (3, 37, 45))


def write(path, values, driver="GTiff", transform=PLACE, crs=UTM, **options):
    count, height, width = values.shape
    profile = {"width": width, "height": height, "count": count, "dtype": values.dtype}
    with rasterio.open(
        path, "w", driver, transform=transform, crs=crs, **profile, **options
    ) as file:
        file.write(values)
    return path


def load(hazard, shape=VALUES.shape[1:], transform=PLACE, crs=UTM):
    terrain = {"file": np.ones(shape), "speed": 1}
    keys = {"terrain": terrain, "hazard": {"clearance": 0, **hazard}, "exits": [{"cell": (0, 0)}]}
    return outpace.Scenario.from_dict(keys, transform, crs)


def assert_reads_as_gdal_does(path, band=1):
    with rasterio.open(path) as file:
        stored = file.read(band, masked=True).astype(float)
        expected = (stored * file.scales[band - 1] + file.offsets[band - 1]).filled(np.inf)
        # On another grid, or in another system, it would not come back cell for cell.
        ours = load(
            {"arrival": path, "unit": "s", "band": band}, file.shape, file.transform, file.crs
        )
    np.testing.assert_allclose(ours.arrival, expected, rtol=2e-7)
    assert "resampled" not in [caution.code for caution in ours.deadline().cautions]


@pytest.mark.parametrize("dtype", ["uint8", "int16", "uint16", "int32", "float32"])
@pytest.mark.parametrize(
    ("name", "driver", "options"),
    [
        ("a.bil", "EHdr", {}),
        ("a.nc", "netCDF", {"FORMAT": "NC"}),
        ("a.nc", "netCDF", {"FORMAT": "NC4", "COMPRESS": "DEFLATE"}),
        ("a.nc", "netCDF", {"WRITE_BOTTOMUP": "NO", "WRITE_LONLAT": "YES"}),
        ("a.vrt", "VRT", {}),
        ("a.asc", "AAIGrid", {}),
        ("b.tif", "GTiff", {"PROFILE": "BASELINE"}),
        ("b.tif", "GTiff", {"PROFILE": "BASELINE", "TFW": "YES"}),
    ],
)
def test_formats_read_as_in_gdal_and_survive_being_cut(tmp_path, dtype, name, driver, options):
    if driver == "netCDF" and dtype == "uint16":
        options = {**options, "FORMAT": "NC4"}
    source = write(tmp_path / "source.tif", VALUES[:1].astype(dtype), nodata=7)
    with rasterio.open(source, "r+") as file:
        file.scales, file.offsets = [0.5], [3]
    rasterio.shutil.copy(source, tmp_path / name, driver=driver, **options)
    assert_reads_as_gdal_does(tmp_path / name)
    whole = (tmp_path / name).read_bytes()
    for share in (0.01, 0.3, 0.6, 0.95):
        (tmp_path / name).write_bytes(whole[: int(share * len(whole))])
        with pytest.raises(ValueError, match=name[0]):
            load({"arrival": tmp_path / name, "unit": "s"})


@pytest.mark.parametrize(
    ("layout", "axes"), [("bil", (1, 0, 2)), ("bip", (1, 2, 0)), ("bsq", (0, 1, 2))]
)
@pytest.mark.parametrize("order", "<>")
def test_each_binary_layout_gives_each_band(tmp_path, layout, axes, order):
    (tmp_path / f"a.{layout}").write_bytes(
        b"skip" + VALUES.transpose(axes).astype(f"{order}i2").tobytes()
    )
    (tmp_path / "a.HDR").write_text(
        f"nrows 37\r\nncols 45\r\nnbands 3\r\nnbits 16\r\nbyteorder {'IM'[order == '>']}\r\nskipbytes 4\r\n"
        "ulxmap 500015\r\nulymap 4399985\r\nxdim 30\r\nydim 30\r\n"
    )
    hazard = {"arrival": tmp_path / f"a.{layout}", "unit": "s", "band": 2}
    np.testing.assert_array_equal(load(hazard).arrival, VALUES[1])


def test_a_float_grid_reads_as_in_gdal(tmp_path):
    VALUES[0].astype(">f4").tofile(tmp_path / "a.flt")
    (tmp_path / "a.hdr").write_text(
        "ncols 45\nnrows 37\nxllcorner 9000\nyllcorner 70\ncellsize 3\nNODATA_value 7\nbyteorder MSBFIRST\n"
    )
    assert_reads_as_gdal_does(tmp_path / "a.flt")


@pytest.mark.parametrize(
    "side",
    [
        "<GeoTransform>600000, 8, 6, 4400000, 6, -8</GeoTransform>",
        "<SRS>EPSG:32612</SRS>",
        '<PAMRasterBand band="2"><NoDataValue>9</NoDataValue></PAMRasterBand>',
        '<PAMRasterBand band="2"><Offset>4</Offset><Scale>2</Scale></PAMRasterBand>',
        '<PAMRasterBand band="1"><Scale>2</Scale></PAMRasterBand>',
    ],
)
def test_side_files_rank_as_in_gdal(tmp_path, side):
    path = write(tmp_path / "a.tif", VALUES.astype("int16"), nodata=7)
    (tmp_path / "a.tfw").write_text("1\n0\n0\n-1\n5\n5\n")
    (tmp_path / "a.tif.aux.xml").write_text(f"<PAMDataset>{side}</PAMDataset>")
    assert_reads_as_gdal_does(path, band=2)


def test_masks_and_alpha_bands_hide_cells_as_in_gdal(tmp_path):
    shown = np.where(VALUES[2] > 30, 255, 0).astype("uint8")
    assert_reads_as_gdal_does(
        write(tmp_path / "a.tif", np.stack([VALUES[0].astype("uint8"), shown]), ALPHA="YES")
    )
    path = write(tmp_path / "b.tif", VALUES.astype("float32"))
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=False), rasterio.open(path, "r+") as file:
        file.write_mask(shown)
    assert (tmp_path / "b.tif.msk").exists()
    assert_reads_as_gdal_does(path, band=3)


def test_a_mosaic_lies_as_in_gdal_and_names_only_local_files(tmp_path):
    def mosaic(name="1.tif", size=45):
        sources = [
            f'<ComplexSource><SourceFilename relativeToVRT="1">{source}</SourceFilename><NODATA>7</NODATA>'
            f'<SrcRect xOff="0" yOff="3" xSize="45" ySize="30"/><ScaleRatio>2</ScaleRatio>'
            f'<DstRect xOff="{left}" yOff="{top}" xSize="{size}" ySize="30"/></ComplexSource>'
            for source, left, top in [("0.tif", -4, 0), (name, 20, 11)]
        ]
        (tmp_path / "a.vrt").write_text(
            '<VRTDataset rasterXSize="60" rasterYSize="50"><GeoTransform>0,9,0,0,0,-9</GeoTransform>'
            f'<VRTRasterBand dataType="Float32"><NoDataValue>-1</NoDataValue>{"".join(sources)}'
            "</VRTRasterBand></VRTDataset>"
        )
        return tmp_path / "a.vrt"

    for number in (0, 1):
        write(tmp_path / f"{number}.tif", VALUES[number:].astype("int16"))
    assert_reads_as_gdal_does(mosaic())
    for change, words in [
        ({"name": "/vsimem/1.tif"}, "not a local file"),
        ({"name": "a.vrt"}, "part of another"),
        ({"name": "2.tif"}, "missing"),
        ({"size": 20}, "resamples"),
    ]:
        with pytest.raises(ValueError, match=words):
            load({"arrival": mosaic(**change), "unit": "s"}, (50, 60), (9, 0, 0, 0, -9, 0), None)


def test_only_the_needed_part_of_a_huge_layer_is_read(tmp_path):
    profile = {"width": 40_000, "height": 40_000, "count": 1, "dtype": "float32", "nodata": -1}
    place = PLACE @ Affine.translation(-20_000, -10_000)
    options = {"tiled": True, "sparse_ok": True, "transform": place, "crs": UTM}
    with rasterio.open(tmp_path / "a.tif", "w", **profile, **options) as file:
        file.write(VALUES[0], 1, window=((10_000, 10_037), (20_000, 20_045)))
    np.testing.assert_array_equal(
        load({"arrival": tmp_path / "a.tif", "unit": "s"}).arrival, VALUES[0]
    )
    lane = shapely.LineString([(500_001, 4_399_985), (500_029, 4_399_985)])
    network = outpace.Network(lane, mode="walk", speed=1, crs=UTM)
    assert (
        network.deadline(tmp_path / "a.tif", lane.coords[1], unit="s").roads["arrival_s"][0]
        == VALUES[0, 0, 0]
    )


def plain_arrival(depths, times, threshold):
    is_deep = depths > threshold
    return np.where(is_deep.any(0), np.array([0, *times])[is_deep.argmax(0)], np.inf)


@pytest.mark.parametrize(
    "options", [{"interleave": "band"}, {}, {"tiled": True, "blockxsize": 16, "blockysize": 16}]
)
def test_bands_are_snapshots_from_time_0(tmp_path, options):
    path = write(tmp_path / "a.tif", VALUES.astype("float32"), compress="deflate", **options)
    expected = plain_arrival(VALUES, [0, 60, 120], 80)
    np.testing.assert_array_equal(
        load({"depth": path, "threshold": 80, "step": timedelta(minutes=1)}).arrival, expected
    )
    np.testing.assert_array_equal(
        outpace.arrival_from_depths(iter(VALUES), [0, "1 min", 120], 80), expected
    )


@pytest.mark.parametrize("form", ["NETCDF3_CLASSIC", "NETCDF3_64BIT", "NETCDF4"])
@pytest.mark.parametrize("order", [("time", "y", "x"), ("x", "y", "time")])
@pytest.mark.parametrize(("hours", "times"), [([1, 2, 4], [1, 2, 4]), ([901, 902, 904], [0, 1, 3])])
def test_netcdf_has_its_own_times_scale_and_fill(tmp_path, form, order, hours, times):
    depths = np.where(VALUES == 99, np.nan, VALUES / 100)
    x, y = 500_015 + 30 * np.arange(45), 4_399_985 - 30 * np.arange(37)
    time = xarray.Variable("time", hours, {"units": "hours since 2020-1-1"})
    stack = xarray.DataArray(depths, {"time": time, "y": y, "x": x}, ("time", "y", "x"), "h")
    packed = {"h": {"dtype": "int16", "scale_factor": 0.01, "_FillValue": 32767}}
    stack[:, ::-1].transpose(*order).to_netcdf(tmp_path / "a.nc", format=form, encoding=packed)
    scenario = load({"depth": tmp_path / "a.nc", "threshold": 0.805})
    np.testing.assert_array_equal(scenario.arrival, 3600 * plain_arrival(depths, times, 0.805))
    with pytest.raises(ValueError, match="times of its own"):
        load({"depth": tmp_path / "a.nc", "threshold": 1, "unit": "s"})


def test_a_mesh_and_uneven_cells_are_refused(tmp_path):
    nodes = {"depth": (("time", "node"), np.ones((2, 5))), "x": ("node", np.arange(5.0))}
    xarray.Dataset(nodes).to_netcdf(tmp_path / "mesh.nc")
    xarray.DataArray(np.ones((2, 3)), {"y": [0, 1], "x": [0, 1, 5]}, ("y", "x")).to_netcdf(
        tmp_path / "uneven.nc"
    )
    for name, words in [("mesh.nc", "unstructured mesh"), ("uneven.nc", "uneven")]:
        with pytest.raises(ValueError, match=words):
            load({"depth": tmp_path / name, "threshold": 1})


@pytest.mark.filterwarnings("ignore::outpace.Caution")
def test_a_real_water_level_takes_its_bed(data):
    path = data / "series/sfincs_map.nc"
    with netCDF4.Dataset(path) as file:
        level, bed = (file[name][:].filled(np.nan) for name in ("zs", "zb"))
    turned = Affine.translation(318_650, 5_040_000) @ Affine.rotation(27) @ Affine.scale(150)
    hazard = {"depth": path, "variable": "zs", "threshold": 0.3}
    with pytest.raises(ValueError, match="water level, not a depth"):
        load(hazard, bed.shape, turned, 32633)
    expected = plain_arrival(level - bed, [0, 86_400, 172_800], 0.3)
    np.testing.assert_array_equal(
        load({**hazard, "bed": "zb"}, bed.shape, turned, 32633).arrival, expected
    )
    np.testing.assert_array_equal(
        outpace.arrival_from_depths(level, [0, 86_400, 172_800], 0.3, bed=bed), expected
    )


@pytest.mark.filterwarnings("ignore::outpace.Caution")
def test_real_perimeters_take_the_cells_that_shapely_says_they_touch(data):
    path = data / "series/santa_rosa_fire.shp"
    place, shape = Affine(300, 0, 519_000, 0, -300, 4_278_000), (80, 90)
    hazard = {"perimeters": path, "time_field": "SimTime", "unit": "min"}
    ours = load(hazard, shape, place, 32610).arrival
    fire = geopandas.read_file(path).cx[-124:-121, :].to_crs(32610)
    rows, cols = np.indices(shape).reshape(2, -1)
    cells = shapely.box(*(place @ (cols, rows + 1)), *(place @ (cols + 1, rows)))
    polygon, cell = shapely.STRtree(cells).query(fire.make_valid().values, "intersects")
    times = np.unique(fire.SimTime)
    expected = np.full(rows.size, np.inf)
    np.minimum.at(
        expected, cell, 60 * np.array([0, *times])[times.searchsorted(fire.SimTime.values[polygon])]
    )
    assert np.isfinite(expected).sum() > 200
    np.testing.assert_array_equal(ours.ravel(), expected)


def test_a_dict_takes_arrays_and_shapes_and_survives_a_pickle():
    keys = {
        "terrain": {"file": np.ones((1, 4), bool), "speed": "3.6 km/h"},
        "hazard": {
            "arrival": np.array([[np.nan, 2, np.nan, np.nan]]),
            "unit": "min",
            "margin": timedelta(seconds=10),
        },
        "exits": [{"file": shapely.Point(500_100, 4_399_990)}],
    }
    scenario = pickle.loads(pickle.dumps(outpace.Scenario.from_dict(keys, PLACE, 32613)))
    assert scenario.deadline().seconds[0, 0] == pytest.approx(80)
    lane = shapely.LineString([(500_015, 4_399_990), (500_100, 4_399_990)])
    keys = {
        "roads": {"file": lane, "mode": "walk", "speed": 1},
        "hazard": keys["hazard"],
        "exits": keys["exits"],
    }
    roads = pickle.loads(pickle.dumps(outpace.Scenario.from_dict(keys, PLACE, 32613)))
    assert roads.deadline().route(lane.coords[0]).deadline == pytest.approx(65, abs=0.1)
    with pytest.raises(ValueError, match="speed"):
        outpace.Scenario.from_dict({"terrain": {"file": np.ones((1, 1)), "sped": 1}})


def test_a_stack_needs_rising_times_and_one_shape():
    for depths, times, words in [
        (VALUES, [1, 3, 2], "not after"),
        (VALUES, [1, 2], "one for each"),
        ([VALUES[0], VALUES[1].T], [1, 2], "shape"),
        ([], [], "none"),
    ]:
        with pytest.raises(ValueError, match=words):
            outpace.arrival_from_depths(depths, times, 1)
