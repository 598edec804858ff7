from dataclasses import replace

import cv2
import numpy as np
import pytest

from common.errors import BadInput
from simulator import Formation, Lamp, RigDesign, SimulatedRig, Viewpoint, line_up, varied_design
from simulator.design import WHITE
from simulator.harsh import HarshDesign, HarshRig
from simulator.harsh.design import Printing
from simulator.picture.turf import Sheet
from vision.calibration import calibrate
from vision.calibration.from_clip import calibrate_from_clip
from vision.calibration.rating import Grade, rate
from vision.calibration.stills import MOST_STILLS, filled, median, spread_out, unlike
from vision.frames import Frame
from vision.lens import resizing


def fitted(rig, picture, corners=None, measured=True):
    height_mm = rig.camera.height_mm if measured else None
    return calibrate(picture, corners, rig.design.field, rig.design.base, height_mm)


def worst_mm(rig, field, height_mm):
    """How far the top of a base would be misplaced."""
    size = field.size
    points = [(x, y) for x in np.linspace(0, size.length_mm, 7) for y in np.linspace(0, size.width_mm, 5)]
    seen = field.to_field([rig.camera.pixel(x, y, height_mm) for x, y in points], height_mm)
    return np.linalg.norm(seen - points, axis=1).max()


@pytest.fixture(scope="module")
def club():
    rig = SimulatedRig()
    return rig, fitted(rig, rig.camera.empty_field(), rig.camera.corners())


def test_rough_taps_give_a_fine_fit(club):
    rig, field = club
    assert field.error_mm < 0.15 and worst_mm(rig, field, 5) < 0.3 and field.misfit < 0.05


@pytest.mark.parametrize("seed", [2, 6, 9, 10, 14, 19])
def test_corners_and_height_are_found_among_figures(seed):
    rig = SimulatedRig(varied_design(seed))
    rig.put_out(line_up(rig.design, Formation(scrimmage_yd=seed * 17 % 90 + 5)))
    field = fitted(rig, rig.camera.read().image, measured=False)
    assert field.corners_px() == pytest.approx(np.array(rig.camera.corners(0)), abs=1)
    assert field.lens.height_mm == pytest.approx(rig.camera.height_mm, rel=0.2)
    assert worst_mm(rig, field, 5) < 2 * field.error_mm


def test_corners_are_found_in_a_large_upright_photo(club):
    rig, field = club
    photo = cv2.rotate(cv2.resize(field.empty, None, fx=2, fy=2), cv2.ROTATE_90_CLOCKWISE)
    x, y = 2 * np.array(rig.camera.corners(0)).T + 0.5
    assert fitted(rig, photo).corners_px() == pytest.approx(np.column_stack([2159 - y, x]), abs=2)


def ruled(monkeypatch, places):
    """A field of printed grass, with a line across it at each of these shares of its length."""

    def paint_lines(sheet, design):
        for x in np.multiply(places, design.field.length_mm):
            sheet._box(x - 0.7, -1, x + 0.7, design.field.width_mm + 1, WHITE)

    monkeypatch.setattr(Sheet, "_paint_lines", paint_lines)
    rig = HarshRig(HarshDesign(view=Viewpoint(size_px=(1280, 720)), printing=Printing(grass=0.16)))
    return fitted(rig, rig.camera.empty_field(), rig.camera.corners())


@pytest.mark.parametrize("stripes", [22, 16])
def test_tapped_corners_do_not_excuse_a_field_of_another_length(monkeypatch, stripes):
    with pytest.raises(BadInput, match=f"not 100 yards long: the yard lines cut it into {stripes} stripes"):
        ruled(monkeypatch, np.arange(1, stripes) / stripes)


@pytest.mark.parametrize(("lines", "misfit"), [(9, 200 / 680), (0, 380 / 680)])
def test_lines_that_are_not_painted_are_counted_but_not_refused(monkeypatch, lines, misfit):
    field = ruled(monkeypatch, np.arange(1, lines + 1) / 10)
    assert field.misfit == pytest.approx(misfit, abs=0.03)
    assert "misfit" in faults(field)


def faults(field, fps=None):
    ratings = rate(field, fps)
    assert all(bool(one.advice) == (one.grade is not Grade.GOOD) for one in ratings)
    return {one.key: one.grade for one in ratings if one.advice}


def test_each_fault_is_rated_on_its_own(club):
    field = club[1]
    assert faults(field, 29.97) == {}
    assert faults(field, 15) == {"fps": Grade.POOR}
    assert faults(replace(field, empty=field.empty // 2)) == {}
    assert faults(replace(field, empty=cv2.GaussianBlur(field.empty, (0, 0), 2.5))) == {"blur_mm": Grade.POOR}
    glaring = SimulatedRig(RigDesign(lamp=Lamp(elevation_deg=88, glare=110))).camera.empty_field()
    assert list(faults(replace(field, empty=glaring))) == ["glare"]
    small = cv2.resize(field.empty, (854, 480), interpolation=cv2.INTER_AREA)
    lens = field.lens.moved(resizing(field.empty.shape, small.shape))
    assert faults(replace(field, empty=small, lens=lens))["px_per_mm"] is Grade.POOR


def from_clip(rig):
    frames = (rig.camera.read() for _ in range(2))
    return calibrate_from_clip(frames, None, rig.design.field, rig.design.base, rig.camera.height_mm).field


def test_figures_that_never_move_are_painted_out():
    rig = SimulatedRig()
    rig.put_out(line_up(rig.design, Formation(scrimmage_yd=25)))
    field, empty = from_clip(rig), rig.camera.empty_field()
    covered = (unlike(rig.camera.read().image, empty) > 40).sum()
    assert field.guessed and (unlike(field.empty, empty) > 40).sum() < 0.05 * covered


def test_an_arm_that_stays_for_most_of_the_clip_is_painted_out():
    rig = SimulatedRig()
    empty = rig.camera.empty_field()
    armed = empty.copy()
    ends = [np.int32(rig.camera.pixel(rig.design.field.length_mm * 0.3, y_mm)) for y_mm in (-150, 110)]
    cv2.line(armed, *map(tuple, ends), (120, 150, 205), 110)
    frames = [Frame(k / 10, armed if k < 4 else empty) for k in range(7)]
    field = calibrate_from_clip(frames, None, rig.design.field, rig.design.base, rig.camera.height_mm).field
    on_field = filled(empty.shape, [np.array(rig.camera.corners())]) > 0
    covered, left = ((unlike(one, empty) > 40)[on_field].sum() for one in (armed, field.empty))
    assert left < 0.1 * covered


def test_a_clip_of_the_empty_field_needs_no_guess():
    assert not from_clip(SimulatedRig()).guessed


def test_a_long_clip_is_sampled_in_bounded_memory():
    frames = (Frame(k / 60, np.full((2, 2, 3), k // 10 % 256, np.uint8)) for k in range(10**9))
    stills, fps = spread_out(frames)
    assert MOST_STILLS / 2 <= len(stills) <= MOST_STILLS and fps == pytest.approx(60)
    assert stills[0].image.max() == 0 and stills[-1].image.max() > 100


def test_the_median_leaves_out_what_is_hidden():
    rng = np.random.default_rng(0)
    pictures, hidden = rng.integers(0, 256, (7, 9, 9, 3), np.uint8), rng.random((7, 9, 9)) < 0.4
    hidden[3] = False
    expected = np.nanmedian(np.where(hidden[..., None], np.nan, pictures), axis=0)
    assert median(list(pictures), list(hidden)) == pytest.approx(expected, abs=0.5)
