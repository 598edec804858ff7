import math
from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from vision.scene import Jersey, Pose, Scene
from vision.sightings import Answer
from vision.sizes import BaseSize, FieldSize
from vision.spotting import measure
from vision.spotting.spotter import Spotter
from vision.tracking.outline import footprint, rim
from vision.tracking.pace import Pace

BASE = BaseSize(27, 16, 5)


def dark(x, y, heading=0.0, player=0):
    return Pose(player, x, y, heading, Jersey.DARK, sigma_mm=0.15)


def white(x, y, heading=180.0, player=11):
    return Pose(player, x, y, heading, Jersey.WHITE, sigma_mm=0.15)


def watch(figures_at, seed=0, fps=60, others_at=lambda t: 60 * t):
    """A second of sightings, with measuring noise and six bystanders on the run."""
    rng, spotter, seen = np.random.default_rng(seed), Spotter(BASE), []
    for frame in range(fps):
        t = frame / fps
        poses = [*figures_at(t), *(dark(50 + others_at(t), 30 * k + 20, player=30 + k) for k in range(6))]
        noisy = (
            replace(p, x_mm=p.x_mm + rng.normal(0, 0.06), y_mm=p.y_mm + rng.normal(0, 0.06)) for p in poses
        )
        seen.append(spotter.see(Scene(t, tuple(noisy)), 0))
    return seen


def knocks(seen):
    return [(one.time_s, contact) for one in seen for contact in one.contacts if contact.sure]


def head_on(t, short_mm=0.0):
    left = 50 * max(0.5 - t, 0)
    return [dark(300 - left, 200), white(327 + short_mm + left, 200)]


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
    assert measure.between(mine, theirs, BASE).gap.mm == pytest.approx(shortest, abs=0.02)


@pytest.mark.parametrize(
    ("other", "behind_front"),
    [(white(27, 0), (0, 1)), (white(-27, 0, 0), (26, 27)), (white(0, 21.5, 90), (7, 20))],
)
def test_which_face_is_touched(other, behind_front):
    face = measure.face(dark(0, 0), other, BASE, 0.15)
    assert behind_front[0] - 0.01 <= face.least_mm <= face.most_mm <= behind_front[1] + 0.01


@pytest.mark.parametrize("fps", [30, 60])
@pytest.mark.parametrize("seed", range(4))
def test_a_collision_is_sure_within_a_tenth_of_a_second(seed, fps):
    sure_s, contact = knocks(watch(head_on, seed, fps))[0]
    assert contact.time_s == pytest.approx(0.5, abs=0.012)
    assert sure_s <= 0.6
    assert (contact.opponent, contact.engaged) == (Answer.YES, Answer.NO)
    assert contact.carrier.right == pytest.approx(313.5, abs=0.6)


@pytest.mark.parametrize("seed", range(4))
def test_a_graze_is_a_doubt_and_a_near_miss_is_nothing(seed):
    def passing(clear_mm):
        return watch(lambda t: [dark(270 + 60 * t, 200), white(330 - 60 * t, 216 + clear_mm)], seed)

    assert not knocks(passing(0.3))
    assert any(one.contacts for one in passing(0.3))
    assert not any(one.contacts for one in passing(1.5))


def test_a_board_that_stops_is_no_knock():
    assert not knocks(watch(lambda t: head_on(t, 0.2), others_at=lambda t: 60 * min(t, 0.5)))


def test_a_defender_stopped_just_short_by_a_blocker_has_not_touched():
    def blocked(t):
        return [dark(300, 200), white(327.45 + 60 * max(0.5 - t, 0), 208), dark(300.45, 217, player=1)]

    seen = watch(blocked)
    assert not knocks(seen)
    assert seen[-1].contacts[0].engaged is Answer.YES


def test_team_mates_make_no_contact():
    assert not any(
        one.contacts for one in watch(lambda t: [replace(p, jersey=Jersey.DARK) for p in head_on(t)])
    )


def test_a_fall_is_dated_from_the_first_sway_with_the_base_where_it_stood():
    def falling(t):  # A topple gathers speed.
        return [replace(dark(300 + 600 * max(t - 0.5, 0) ** 2, 200), steady=t < 0.54, upright=t < 0.7)]

    (fall,) = [fall for one in watch(falling) for fall in one.falls]
    assert fall.time_s == pytest.approx(0.5, abs=0.04)
    assert (fall.touched, fall.extent.right) == (False, pytest.approx(313.5, abs=0.5))


@pytest.mark.parametrize(
    ("figures", "why"),
    [
        ([replace(dark(300, 200), seen=False)], "hidden"),
        ([dark(300, 200), replace(white(333, 200), seen=False)], "defender"),
        ([replace(dark(300, 200), steady=False)], "leaning"),
        ([replace(dark(300, 200), upright=False)], "not seen to fall"),
    ],
)
def test_what_blinds_the_camera(figures, why):
    assert why in watch(lambda _: figures)[-1].blind


def test_who_is_engaged_and_in_bounds():
    poses = dark(300, 200), white(327, 200), white(500, 7, player=12), dark(600, 8.1, player=1)
    rows = measure.standings(Scene(0, poses), BASE, FieldSize(762, 406, 76), 0.05).values()
    assert [row.engaged for row in rows] == [Answer.YES, Answer.YES, Answer.NO, Answer.NO]
    assert [row.in_bounds for row in rows] == [Answer.YES, Answer.YES, Answer.NO, Answer.UNSURE]


def test_a_defender_reaches_a_fallen_figures_body():
    fallen = replace(dark(300, 200, 90), upright=False)
    assert measure.on_body(fallen, white(320, 212), BASE)
    assert not measure.on_body(fallen, white(280, 200), BASE)


def test_a_slow_machine_measures_far_figures_less_often_until_it_recovers():
    pace, rotas = Pace(), []
    for frame in range(160):
        pace.took(frame / 60, 0.015 if frame < 80 else 0.003)
        rotas.append(pace.rota)
    assert (rotas[0], rotas[79], rotas[-1]) == (1, 3, 1)
