"""Every way to hold the same grid gives the same answer."""

import tracemalloc

import dask.array
import numpy as np
import pytest
import rasterio
import xarray as xr

import outpace


def unaligned(array):
    shifted = np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1)
    return shifted.reshape(array.shape)


def field_of_records(array):
    records = np.zeros(array.shape, [("flag", "u1"), ("value", "f4")])
    records["value"] = array
    return records["value"]


FORMS = {
    **{
        dtype: lambda array, dtype=dtype: array.astype(dtype)
        for dtype in ["f2", "f4", "f8", "g", ">f4", ">f8", "i1", "u1", ">i2", "i4", "i8", "u8"]
    },
    "fortran": np.asfortranarray,
    "strided": lambda array: array.repeat(3, 0).repeat(2, 1)[::3, ::2],
    "reversed": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "unaligned": unaligned,
    "records": field_of_records,
    "lists": np.ndarray.tolist,
    "masked": np.ma.array,
    "xarray": lambda array: xr.DataArray(array, dims=["y", "x"]),
    "lazy xarray": lambda array: xr.DataArray(array, dims=["y", "x"]).chunk(4),
}


@pytest.mark.parametrize("form", FORMS)
def test_any_form_gives_the_same_answers_and_is_not_changed(field, form):
    speed, arrival, exits = field
    expected = outpace.deadline(speed.copy(), arrival.copy(), exits, elevation=speed.copy())
    walk, fire = FORMS[form](speed.copy()), FORMS[form](arrival.copy())
    plan = outpace.deadline(walk, fire, exits, elevation=walk)
    np.testing.assert_array_equal(plan.seconds, expected.seconds)
    found = outpace.arrival_time(walk, exits, shelters=[(3, 3)])
    np.testing.assert_array_equal(found, outpace.arrival_time(speed, exits, shelters=[(3, 3)]))
    assert (found.dtype, found.flags.c_contiguous, found.flags.writeable) == ("f4", True, True)
    np.testing.assert_array_equal(walk, speed)
    np.testing.assert_array_equal(fire, arrival)


def test_a_mask_or_a_broadcast_number_is_a_speed():
    for speed in np.ones((1, 3), bool), np.broadcast_to(np.float32(1), (1, 3)):
        assert outpace.arrival_time(speed, [(0, 0)]).round().tolist() == [[0, 1, 2]]


def through_rasterio(array, nodata):
    profile = {"driver": "GTiff", "count": 1, "height": array.shape[0], "width": array.shape[1]}
    profile["transform"] = rasterio.Affine(30, 0, 0, 0, -30, 0)
    with rasterio.MemoryFile() as file:
        with file.open(**profile, dtype="int16", nodata=nodata) as raster:
            raster.write(array.astype("int16"), 1)
        with file.open() as raster:
            return raster.read(1, masked=True)


@pytest.mark.parametrize(
    "hide",
    [
        lambda array, gap: np.where(gap, np.nan, array),
        lambda array, gap: np.ma.array(array, mask=gap),
        lambda array, gap: np.ma.array(np.asfortranarray(array), mask=np.asfortranarray(gap)),
        lambda array, gap: list(np.ma.array(array, mask=gap)),
        lambda array, gap: dask.array.from_array(np.ma.array(array, mask=gap), 4),
        lambda array, gap: xr.DataArray(dask.array.from_array(np.ma.array(array, mask=gap), 4)),
        lambda array, gap: xr.DataArray(np.where(gap, -1, array), attrs={"nodatavals": (-1,)}),
        lambda array, gap: through_rasterio(np.where(gap, -9999, array), -9999),
        lambda array, gap: xr.DataArray(np.where(gap, -3.4e38, array), attrs={"nodata": -3.4e38}),
    ],
)
def test_missing_speeds_block_and_missing_arrivals_never_come(field, hide):
    speed, arrival, exits = field
    wall, spared = np.zeros((2, *speed.shape), bool)
    wall[2, 3:], spared[6:] = True, True
    expected = outpace.deadline(speed * ~wall, np.where(spared, np.inf, arrival), exits)
    plan = outpace.deadline(hide(speed, wall), hide(arrival, spared), exits)
    np.testing.assert_array_equal(plan.seconds, expected.seconds)


def test_an_inherited_nodata_of_zero_does_not_put_out_the_fire():
    roads = xr.DataArray([[1, 1, 7]], attrs={"_FillValue": 7, "nodata": 0})
    plan = outpace.deadline(roads, roads.copy(data=[[0, 7, 7]]), [(0, 1)])
    assert plan.seconds.tolist() == [[0, 7, -np.inf]]


def test_an_arrival_is_never_rounded_late():
    times = np.random.default_rng(0).uniform(0, 1e7, (20, 20))
    for arrival in times, times.astype(np.longdouble), times.astype(np.int32) + 2**24:
        early = arrival - outpace.deadline(np.ones_like(times), arrival, [(0, 0)]).arrival
        assert early.min() >= 0 and early.max() < 2


def test_cells_take_many_forms(field):
    speed, arrival, exits = field
    mask = np.zeros(speed.shape, bool)
    mask[tuple(np.transpose(exits))] = True
    expected = outpace.deadline(speed, arrival, exits).seconds
    for form in [
        *(kind(exits) for kind in (set, tuple, iter, np.array, np.uint8, xr.DataArray)),
        list(np.array(exits)),
        [tuple(cell) for cell in xr.DataArray(exits)],
        mask,
        mask.tolist(),
        np.asfortranarray(mask),
        xr.DataArray(mask),
        np.ma.array(np.ones_like(mask), mask=~mask),
        mask | (speed == 0),
    ]:
        np.testing.assert_array_equal(outpace.deadline(speed, arrival, form).seconds, expected)


def test_contiguous_float32_is_not_copied():
    """NumPy reports its allocations to tracemalloc, and the engine's own memory does not."""
    speed = np.ones((500, 500), np.float32)

    def arrays_made(job):
        tracemalloc.start()
        job()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return round(peak / speed.nbytes * 4) / 4

    outpace.arrival_time([[1]], [(0, 0)])
    for same in speed, np.ma.array(speed), xr.DataArray(speed):
        assert arrays_made(lambda same=same: outpace.arrival_time(same, [(0, 0)])) == 1
    assert arrays_made(lambda: outpace.escape(speed, speed, [(0, 0)], (0, 0), elevation=speed)) == 0
    assert arrays_made(lambda: outpace.deadline(speed, speed, [(0, 0)]).seconds) == 1.25
    assert arrays_made(lambda: outpace.arrival_time(speed.T, [(0, 0)])) == 2
