"""Files that other tools' own libraries write, against what those libraries read back."""

import sqlite3
import struct
from contextlib import closing

import geopandas
import netCDF4
import numpy as np
import osmnx
import pandas
import pyogrio
import pyproj
import pytest
import rasterio
import rasterio.shutil
import shapely

import outpace

pytestmark = pytest.mark.filterwarnings("ignore::outpace.Caution", "ignore::UserWarning")
CORNER = np.array([500_000, 4_400_000])
GRID = (30, 0, 500_000, 0, -30, 4_400_060)


def street(**fields):
    line = shapely.LineString(CORNER + [(0, 0), (500, 0), (1000, 0)])
    return geopandas.GeoDataFrame(
        {name: [value] for name, value in fields.items()}, geometry=[line], crs=32610
    )


def start_of(file):
    """The row of a home at one end of the street, by car."""
    plan = outpace.Network(file, mode="drive", speed=10).deadline(None, [CORNER + (1000, 0)])
    return {name: values[0] for name, values in plan.places([CORNER]).to_geopandas().items()}


def on_cells(hazard, transform=GRID, crs=32610, shape=(2, 3)):
    keys = {"terrain": {"file": np.ones(shape), "speed": 1}, "exits": [{"cell": (0, 0)}]}
    return outpace.Scenario.from_dict(keys | {"hazard": {"clearance": 0, **hazard}}, transform, crs)


def netcdf(
    path,
    values,
    x=(500_015, 500_045, 500_075),
    y=(4_400_015, 4_400_045),
    units=None,
    mapping=None,
    **attributes,
):
    with netCDF4.Dataset(path, "w", format="NETCDF3_CLASSIC") as file:
        for name, size in zip(["time", "y", "x"], values.shape, strict=True):
            file.createDimension(name, size)
        for name, along in [("time", range(len(values))), ("y", y), ("x", x)]:
            if along is not None:
                file.createVariable(name, "f8", name)[:] = along
                file[name].axis = name[0].upper()
        file["time"].units = units or "hours since 2020-01-01"
        file.createVariable("crs", "i4").setncatts(mapping or {"epsg_code": "EPSG:32610"})
        depth = file.createVariable("depth", values.dtype, ("time", "y", "x"))
        depth[:] = values
        depth.setncatts({"grid_mapping": "crs", **attributes})
    return path


RISING = np.repeat([0, 0, 1], 6).reshape(3, 2, 3).astype("f4")


@pytest.mark.parametrize(
    "units",
    [
        "Hours Since 2020-01-01 00:00:00",
        "hr after 2020-1-1T0",
        "h @ 20200101T000000Z",
        "hours since 1-1-1 00:00:0.0",
    ]
    + [
        "hours from 2020-01",
        "hours since 2020-01-01_00:00:00",
        "hours since 2020-01-01 00:00 -6:00",
        "hours",
    ],
)
def test_time_has_every_spelling_of_udunits(tmp_path, units):
    file = netcdf(tmp_path / "a.nc", RISING, units=units)
    assert (on_cells({"depth": file, "threshold": 0.5}).arrival == 3600).all()


@pytest.mark.parametrize(
    "marks",
    [{"_Unsigned": "True"}, {"valid_range": np.int16([0, 255])}, {"valid_range": np.int8([0, -1])}],
)
def test_unsigned_bytes_are_deep(tmp_path, marks):
    file = netcdf(tmp_path / "a.nc", (RISING * 200).astype("u1").view("i1"), **marks)
    assert (on_cells({"depth": file, "threshold": 150}).arrival == 3600).all()


@pytest.mark.parametrize(
    "terms",
    [
        "tmerc +lon_0=-122 +lat_0=30 +k=0.9999 +x_0=7000",
        "lcc +lat_1=38 +lat_2=42 +lat_0=36 +lon_0=-120 +y_0=500",
        "lcc +lat_1=38 +lat_0=38 +lon_0=-120",
        "aea +lat_1=29.5 +lat_2=45.5 +lat_0=23 +lon_0=-96",
        "laea +lat_0=45 +lon_0=-100",
        "aeqd +lat_0=40 +lon_0=-122",
        "merc +lat_ts=35 +lon_0=-100",
        "merc +k=0.99 +lon_0=-100",
        "stere +lat_0=90 +lat_ts=60 +lon_0=-105",
        "stere +lat_0=90 +k=0.994 +lon_0=-105",
        "stere +lat_0=42 +lon_0=-120 +k=0.999",
    ],
)
def test_a_cf_projection_lies_where_proj_has_it(tmp_path, terms):
    system = pyproj.CRS(f"+proj={terms} +datum=WGS84")
    mapping = {name: value for name, value in system.to_cf().items() if name != "crs_wkt"}
    # The middle of the terrain's first cell is that of the hazard's one wet cell.
    x, y = pyproj.Transformer.from_crs(32610, system, always_xy=True).transform(500_001, 4_400_059)
    depths = np.zeros((2, 3, 3), "f4")
    depths[1, 1, 1] = 1
    file = netcdf(
        tmp_path / "a.nc",
        depths,
        x + np.arange(-1, 2) * 8,
        y + np.arange(-1, 2) * 8,
        mapping=mapping,
    )
    assert (
        on_cells(
            {"depth": file, "threshold": 0.5}, (2, 0, 500_000, 0, -2, 4_400_060), shape=(1, 1)
        ).arrival
        == 0
    )


@pytest.mark.parametrize("y", [None, (4_400_015, 4_400_045), (4_400_045, 4_400_015)])
def test_a_vrt_has_the_rows_of_a_netcdf_as_gdal_does(tmp_path, y):
    x = y and (500_015, 500_045, 500_075)
    rasterio.shutil.copy(
        netcdf(tmp_path / "a.nc", np.arange(1, 7, dtype="f4").reshape(1, 2, 3), x, y),
        tmp_path / "a.vrt",
        "VRT",
    )
    with rasterio.open(tmp_path / "a.vrt", "r+") as file:
        file.transform = rasterio.Affine(*GRID)
        expected = file.read(1)
    np.testing.assert_array_equal(
        on_cells({"arrival": tmp_path / "a.vrt", "unit": "s"}).arrival, expected
    )


@pytest.mark.parametrize(
    ("name", "page", "driver", "label"),
    [
        ("Cañón", "cp1252", 0x57, None),
        ("Cañón", "cp850", 0x02, None),
        ("Cañón", "cp437", 0, "OEM 437"),
        ("Łódź", "iso8859-2", 0, "88592"),
        ("Łódź", "cp1250", 0x57, "ANSI 1250"),
        ("솔밭길", "cp949", 0x4E, None),
        ("中山路", "cp950", 0, "950"),
    ],
)
def test_a_table_has_its_code_page_and_may_be_padded(tmp_path, name, page, driver, label):
    street(name="x").to_file(tmp_path / "a.shp")
    field = b"name".ljust(11, b"\0") + b"C" + bytes(4) + b"\x14" + bytes(15)
    header = struct.pack("<4BIHH17xB2x", 3, 120, 1, 1, 1, 65, 30, driver)
    (tmp_path / "a.dbf").write_bytes(header + field + b"\r " + name.encode(page).ljust(29))
    (tmp_path / "a.cpg").write_text(label or "")
    assert start_of(tmp_path / "a.shp")["road"] == name


def test_curves_are_as_long_as_gdal_has_them(tmp_path):
    street().to_file(tmp_path / "a.gpkg", layer="roads", SPATIAL_INDEX="NO")

    def run(code, *points):
        return struct.pack(">BII", 0, code, len(points)) + (CORNER + points).astype(">f8").tobytes()

    parts = run(2, (0, 0), (200, 0)) + run(
        8, (200, 0), (500, 300), (800, 0), (900, -100), (1000, 0)
    )
    curve = struct.pack("<BIIBII", 1, 11, 1, 1, 9, 2) + parts
    with closing(sqlite3.connect(tmp_path / "a.gpkg")) as file, file:
        file.execute(
            "UPDATE roads SET geom = ?", [struct.pack("<2sBBi", b"GP", 0, 1, 32610) + curve]
        )
        file.execute("UPDATE gpkg_geometry_columns SET geometry_type_name = 'MULTICURVE'")
    metres = geopandas.read_file(tmp_path / "a.gpkg").length[0] / 0.9996
    assert 1450 < metres == pytest.approx(10 * start_of(tmp_path / "a.gpkg")["travel_s"], rel=1e-3)


def test_a_block_counts_from_a_layer_in_another_system(tmp_path):
    street().to_file(tmp_path / "a.gpkg", layer="roads")
    block = geopandas.GeoDataFrame(
        {"barrier": ["block"]}, geometry=[shapely.MultiPoint([CORNER + (321, 1)])], crs=32610
    )
    block.to_crs(3857).to_file(tmp_path / "a.gpkg", layer="gates")
    assert start_of(tmp_path / "a.gpkg")["status"] == "no-way-out"


@pytest.mark.parametrize("ending", ["xlsx", "ods"])
def test_places_may_be_a_sheet_of_a_workbook(tmp_path, ending):
    file, places = tmp_path / f"a.{ending}", {"x": [500_000.125] * 3, "y": [4_400_000] * 3}
    pyogrio.write_dataframe(pandas.DataFrame({"about": ["notes"]}), file, layer="Read me")
    homes = pandas.DataFrame(places | {"name": ["a,b", "솔밭", "c"], "n": [1.125, None, 2.875]})
    pyogrio.write_dataframe(homes, file, layer="Homes", append=True)
    plan = outpace.Network(street(), mode="drive", speed=10).deadline(None, [CORNER + (1000, 0)])
    report = outpace.queues(plan, file, vehicles="n")
    assert report.places["name"].tolist() == homes.name.tolist()
    assert report.summary["queues"]["vehicles"] == 6
    with pytest.raises(ValueError, match="It has: Read me, Homes"):
        plan.places(file, layer="People")


@pytest.mark.parametrize("is_projected", [False, True])
def test_a_graph_gives_what_osmnx_makes_of_it(data, tmp_path, is_projected):
    graph = osmnx.load_graphml(data / "paradise/roads.graphml")
    graph = osmnx.project_graph(graph) if is_projected else graph
    osmnx.save_graphml(graph, tmp_path / "directed.graphml")
    osmnx.save_graphml(osmnx.convert.to_undirected(graph), tmp_path / "undirected.graphml")
    osmnx.save_graph_geopackage(graph, tmp_path / "a.gpkg")

    def deadlines(file, **times):
        keys = {
            "roads": {"file": tmp_path / file, "mode": "drive"},
            "hazard": {"perimeters": data / "paradise/fire.gpkg", **times},
            "exits": [{"lonlat": (-121.625436, 39.74853)}],
        }
        return (
            outpace.Scenario.from_dict(keys).deadline().places(data / "paradise/homes.csv", snap=99)
        )

    expected = deadlines("a.gpkg", time_field="minutes", unit="min")
    assert (expected["status"] == "deadline").sum() > 4000
    for file in "directed.graphml", "undirected.graphml":
        found = deadlines(file, time_field="when")
        np.testing.assert_allclose(found["deadline_s"], expected["deadline_s"], atol=0.011)
        assert "deadline_at" in found.columns
