"""Covering places with rectangles, and reading jerseys from the side."""

import numpy as np
import pytest

from simulator import RigDesign, SimulatedRig, nth_play
from simulator.phone import from_the_side
from vision.frames import Frame
from vision.lens import transform
from vision.peaks import peaks_of
from vision.registration.filmed_field import filmed_field
from vision.registration.following import shot_round
from vision.tracking.finder import Finder, brightening
from vision.tracking.kernel import plain_view
from vision.tracking.tiling import tiles


@pytest.mark.parametrize("seed", range(10))
def test_tiles_cover_every_place_and_none_is_too_large(seed):
    rng = np.random.default_rng(seed)
    places = rng.normal(rng.uniform(0, 900, (6, 1, 2)), rng.uniform(1, 200), (6, 40, 2)).reshape(-1, 2)
    found = list(tiles(places, 30, 300**2))
    assert np.logical_or.reduce([((low <= places) & (places <= high)).all(1) for low, high in found]).all()
    assert max(np.prod(high - low + 60) for low, high in found) <= 300**2


def test_places_far_apart_get_a_tile_each_and_a_crowd_gets_one():
    crowd = np.argwhere(np.ones((10, 10))) * 10.0
    assert len(list(tiles(crowd, 30, 1e6))) == 1
    assert len(list(tiles(np.vstack([crowd, [500, 20]]), 30, 1e6))) == 2
    assert not list(tiles(crowd[:0], 30, 1e6))


def test_a_peak_is_the_highest_near_it_and_a_flat_top_counts_once():
    profile = np.array([0, 5, 0, 4, 0, 0, 0, 3, 3, 0, 0, 0, 1, 0], float)
    assert peaks_of(profile, 2, 3).tolist() == [1, 7]


def test_jerseys_are_read_from_a_low_view_of_a_line_up():
    play = nth_play(design := RigDesign(), 0, 3)
    rig = SimulatedRig(from_the_side(design, play, 3, elevation_deg=45))
    rig.set_up(play)
    frame = Frame(0.0, rig.camera.read().image)
    filmed = filmed_field(shot_round([frame], 0), np.array(rig.camera.tap(play.carrier)), lambda: None)
    field, true = filmed.field, rig.camera.true_poses
    pixels = np.array([rig.camera.pixel(pose.x_mm, pose.y_mm) for pose in true])
    places = field.to_field(transform(np.linalg.inv(filmed.to_frame(0.0)), pixels))
    view = plain_view(filmed.laid(frame), field.empty, field.lens.packed())
    found = Finder(field.base, from_the_side=True).survey(view, places, brightening(field.empty), True)
    plain = [one for one in found if one.sureness > 0.6]
    worn = [true[np.linalg.norm(places - (one.x, one.y), axis=1).argmin()].jersey for one in plain]
    assert len(plain) >= 10 and [one.white > 0 for one in plain] == [jersey == "white" for jersey in worn]
