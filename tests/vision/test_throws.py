"""From a flight's streaks to what the ball touched first. The passer is 0, the receiver 1, a defender 2."""

import cmath
from dataclasses import replace

import numpy as np
import pytest

from buzzref.simulated.rig import calibration_of
from controller.calls.passes import call_pass
from simulator import SimulatedRig
from training.throws import invented_throws
from vision.scene import Jersey, Pose
from vision.sightings import Streak
from vision.throws.first_touch import flight_of
from vision.throws.paths import PathFinder

SPEED, Y = 2000.0, 200.0
FIGURES = (
    Pose(0, 290, Y, 0, Jersey.DARK),
    Pose(1, 470, Y, 0, Jersey.DARK),
    Pose(2, 400, Y + 60, 0, Jersey.WHITE),
)
BACK, ASIDE = -300 + 500j, 900 + 900j


@pytest.fixture(scope="module")
def lens():
    return calibration_of(SimulatedRig())().lens


def streaks(fps, *turns):
    """Each turn is the x at which the ball is touched, and its velocity from then on."""
    place, way, turns, found = complex(305, Y), complex(SPEED), list(turns), []
    for step in range(1, 2200):
        place += way / 10_000
        if turns and place.real >= turns[0][0]:
            way = turns.pop(0)[1]
        if step % round(10_000 / fps) == 60:
            length_mm = 8 + abs(way) * 0.006
            found.append(
                Streak(step / 10_000, place.real, place.imag, length_mm, 6, cmath.phase(way), 5, (0, 0, 1, 1))
            )
    return found


def call(lens, path, fps, figures=FIGURES):
    flight = flight_of(path, figures, lens, np.array([(-76, 0), (838, 406)]), 1 / fps)
    return call_pass(flight, Jersey.DARK, 1)


@pytest.mark.parametrize(
    ("turns", "defender_y", "end"),
    [
        ([(463, BACK)], Y + 60, "complete"),
        ([(463, BACK)], Y, "complete"),
        ([(394, ASIDE)], Y - 3, "interception"),
        ([(410, 1400), (463, BACK)], Y + 60, "incomplete"),
        ([(560, 1400)], Y + 60, "incomplete"),
    ],
    ids=["caught", "over a defender", "tipped", "skipped", "too high"],
)
def test_a_fast_camera_settles_it(lens, turns, defender_y, end):
    figures = (*FIGURES[:2], Pose(2, 400, defender_y, 0, Jersey.WHITE))
    said = call(lens, streaks(120, *turns), 120, figures)
    assert (said.end, said.confidence > 0.85) == (end, True), said.reason
    assert said.flight.release_s == pytest.approx(0, abs=0.01)
    assert said.touch.time_s == pytest.approx((turns[0][0] - 305) / SPEED, abs=0.015)


def test_a_bounce_just_short_is_not_a_certain_catch_and_a_faster_camera_is_advised(lens):
    said = call(lens, streaks(30, (443, 1500), (457, BACK)), 30)
    assert not said.certain and "the field" in said.reason and "faster camera" in said.reason


def test_a_ball_that_is_lost_untouched_is_not_given_to_the_last_figure_that_it_passed(lens):
    path = [one for one in streaks(120) if one.x_mm < 475]
    assert not call(lens, path, 120).certain


def test_a_long_flight_over_the_receiver_is_followed_to_its_bounce(lens):
    figures = (FIGURES[0], Pose(1, 540, Y, 0, Jersey.DARK))
    said = call(lens, streaks(120, (620, 1400)), 120, figures)
    assert said.end == "incomplete" and said.touch.time_s == pytest.approx(0.157, abs=0.015)


def test_a_ball_that_lands_on_the_corner_of_a_base_has_touched_that_figure(lens):
    figures = (FIGURES[0], Pose(1, 463, Y + 19, 90, Jersey.DARK, size_mm=(32, 22)))
    said = call(lens, streaks(120, (470, 1400)), 120, figures)
    assert said.end == "complete", said.reason


def test_a_streak_that_has_taken_in_a_shadow_is_no_touch(lens):
    path, figures = streaks(120, (463, BACK)), (*FIGURES[:2], Pose(2, 358, Y + 3, 0, Jersey.WHITE))
    path[2] = replace(path[2], y_mm=Y + 9, length_mm=1.8 * path[2].length_mm)
    said = call(lens, path, 120, figures)
    assert (said.end, said.confidence > 0.85) == ("complete", True), said.reason


def test_a_line_that_leads_back_to_a_defender_may_be_a_rebound(lens):
    figures = (Pose(0, 290, Y, 0, Jersey.WHITE), *FIGURES[1:])
    said = call(lens, streaks(120, (463, BACK)), 120, figures)
    assert not said.certain and "leads back to a defender" in said.reason


@pytest.mark.parametrize("seed", range(5))
def test_the_path_is_found_among_specks_and_specks_alone_are_no_ball(seed):
    rng, ball = np.random.default_rng(seed), streaks(60, (463, BACK))
    specks = [Streak(one.time_s, *rng.uniform(0, 700, 2), 6, 5, 0, 1.5, (0, 0, 1, 1)) for one in ball]
    finder, idle = PathFinder(), PathFinder()
    for one, speck in zip(ball, specks, strict=True):
        assert finder.see(one.time_s, [speck, one]) is idle.see(one.time_s, [speck]) is None
    assert finder.see(np.inf, []) == ball and idle.see(np.inf, []) is None


def test_hands_are_no_ball():
    assert invented_throws(seed=1, seconds=5) == 0


def test_a_marker_that_is_slid_fast_is_no_ball():
    finder = PathFinder()
    for k in range(9):
        finder.see(k / 30, [Streak(k / 30, 300 + 30 * k, Y, 20, 11, 0, 99, (0, 0, 1, 1))])
    assert finder.see(np.inf, []) is None
