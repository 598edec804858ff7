import math
from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from vision.pose_table import table_of
from vision.scene import Jersey, Pose, Scene
from vision.sightings import Answer
from vision.sizes import BaseSize, FieldSize
from vision.spotting import measure, pair
from vision.tracking.outline import footprint, rim

BASE = BaseSize(27, 16, 5)


def dark(x, y, heading=0.0, player=0):
    return Pose(player, x, y, heading, Jersey.DARK, sigma_mm=0.15)


def white(x, y, heading=180.0, player=11):
    return Pose(player, x, y, heading, Jersey.WHITE, sigma_mm=0.15)


radii = st.tuples(st.floats(0.5, 7.9), st.floats(0.5, 7.9))


@given(st.floats(0, 360), st.floats(0, 360), st.floats(0, 6.3), st.floats(17, 45), radii, radii)
def test_the_gap_is_the_shortest_way_between_two_outlines(
    first, second, bearing, apart, my_radii, their_radii
):
    mine = replace(dark(0, 0, first), corners_mm=my_radii)
    theirs = replace(
        white(apart * math.cos(bearing), apart * math.sin(bearing), second), corners_mm=their_radii
    )
    a, b = (rim(footprint(pose, BASE), 40).astype(np.float32) for pose in (mine, theirs))
    shortest = min(-cv2.pointPolygonTest(p, point.tolist(), True) for p, q in ((a, b), (b, a)) for point in q)
    assume(cv2.intersectConvexConvex(a, b)[0] == 0)
    assert measure.between(mine, theirs, BASE).mm == pytest.approx(shortest, abs=0.02)


@pytest.mark.parametrize(
    ("carrier", "to_front", "to_side"),
    [
        (white(28, 0), 1, 1),
        # Both corners are rounded: his side ends at 11.5, 7.83, and the carrier's corner has a radius of 3.
        (white(-28, 0, 0), 26.1, math.hypot(6, 2.83) - 3),
        (white(0, 22.5, 90), math.hypot(6.5, 4.17) - 3, 1),
        (white(8, 22.5, 90), 1, 1),
    ],
)
def test_the_gaps_to_each_part_of_a_defender(carrier, to_front, to_side):
    poses = table_of([carrier, dark(0, 0)], BASE).rows[None]
    (row,) = pair.pair_path(poses, 0, 1, np.zeros(2, bool), 2.0)
    assert row[[pair.GAP, pair.FRONT_GAP, pair.SIDE_GAP]] == pytest.approx([1, to_front, to_side], abs=0.3)


def test_who_is_engaged_and_in_bounds():
    poses = dark(300, 200), white(327, 200), white(500, 7, player=12), dark(600, 8.1, player=1)
    rows = measure.standings(Scene(0, poses), BASE, FieldSize(762, 406, 76), 0.05).values()
    assert [row.engaged for row in rows] == [Answer.YES, Answer.YES, Answer.NO, Answer.NO]
    assert [row.in_bounds for row in rows] == [Answer.YES, Answer.YES, Answer.NO, Answer.UNSURE]
