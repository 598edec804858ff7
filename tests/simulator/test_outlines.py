import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial import cKDTree

from simulator.figures import Base, FallSide, footprint, toppled
from simulator.outlines import extent, front_gap, parting, placed

radii, angles = st.floats(1, 6), st.floats(0, 6.28)
bases = st.builds(Base, front_radius_mm=radii, back_radius_mm=radii) | st.just(Base(22, 22, 5, 11, 11))


def rim_points(base):
    """The outline, walked in steps of a few hundredths of a millimetre."""
    turns = np.linspace(0, np.pi / 2, 400)
    arcs = [
        c[:2]
        + c[2] * np.column_stack([np.cos(turns + (k - 1) * np.pi / 2), np.sin(turns + (k - 1) * np.pi / 2)])
        for k, c in enumerate(base.corners())
    ]
    return np.concatenate([*arcs, *(np.linspace(arcs[k - 1][-1], arcs[k][0], 600) for k in range(4))])


def moved(points, x, y, heading):
    return points @ np.array([[np.cos(heading), np.sin(heading)], [-np.sin(heading), np.cos(heading)]]) + (
        x,
        y,
    )


@settings(max_examples=40)
@given(bases, bases, angles, angles, angles, st.floats(0.5, 3.5))
def test_gaps_match_a_search_of_both_outlines(one, other, heading, other_heading, bearing, wrap):
    poses = np.array([(0, 0, heading), (33 * np.cos(bearing), 33 * np.sin(bearing), other_heading)])
    world = placed(np.array([one.corners(), other.corners()]), poses)
    mine = rim_points(one)
    distances = cKDTree(moved(rim_points(other), *poses[1])).query(moved(mine, *poses[0]))[0]
    assert parting(*world)[0] == pytest.approx(distances.min(), abs=0.005)
    front = distances[mine[:, 0] >= one.length_mm / 2 - wrap].min()
    assert front_gap(one.corners(), poses[0], world[1], wrap) == pytest.approx(front, abs=0.05)


def test_an_overlap_is_a_negative_gap():
    world = placed(np.array([Base().corners()] * 2), np.array([(0, 0, 0), (0, 15.5, 0.0)]))
    assert parting(*world) == pytest.approx((-0.5, 0, 1))


@given(bases, st.sampled_from(FallSide), st.floats(0, 1.5))
def test_a_toppling_base_covers_what_its_solid_shape_does(base, side, tilt):
    ring = rim_points(base)[::10]
    solid = (
        np.array([(x, y, z, 1) for x, y in ring for z in (0, base.height_mm)]) @ toppled(base, side, tilt).T
    )
    assert solid[:, 2].min() == pytest.approx(0, abs=0.01)
    seen = (*solid[:, :2].min(axis=0), *solid[:, :2].max(axis=0))
    assert extent(footprint(base, side, tilt, body=False)) == pytest.approx(seen, abs=0.02)
