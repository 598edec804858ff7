"""`speed clip`: a heat in a phone's video."""

from statistics import fmean

import cv2
import numpy as np
import pytest

from buzzref.boards import speed_store
from controller.board.speed.match import which_way
from controller.board.speed.pace import Stopwatch
from controller.review.heat_review import timed, while_running
from simulator.footage import write_clip
from tests.controller.review.filmed_heat import write_heat
from vision.frames import Frame
from vision.scene import Jersey, Pose, Scene
from vision.sizes import USUAL_BASE, FieldSize

FIELD = FieldSize(800, 400, 80)


def test_a_filmed_heat_is_timed_drawn_and_agreed(run, tmp_path):
    true_yd_s = write_heat(tmp_path / "heat.mp4")
    answer = run("speed", "clip", "heat.mp4", "--agree", "Ann", "Bo", "--plot", "paths.png", "--json")
    assert answer["yd_s"] == pytest.approx(fmean(true_yd_s), rel=0.03)
    assert [figure["yd_s"] for figure in answer["figures"]] == pytest.approx(true_yd_s, rel=0.04)
    left, straight, right = (figure["deg_per_10_yd"] for figure in answer["figures"])
    assert left < -12 and abs(straight) < 8 and right > 12
    (entry,) = speed_store().page("my board").entries
    assert (entry.speed.yd_s, entry.coaches) == (answer["yd_s"], ("Ann", "Bo"))
    assert cv2.imread("paths.png").std() > 10


def test_a_video_in_which_nobody_runs(run, tmp_path):
    picture = np.random.default_rng(0).integers(0, 255, (180, 320, 3), np.uint8)
    write_clip(tmp_path / "still.mp4", [Frame(0, cv2.blur(picture, (5, 5)))] * 12, 30, (320, 180))
    assert "Cannot time 'still.mp4'. No figure in it runs" in run("speed", "clip", "still.mp4", status=2)
    assert "named twice" in run("speed", "clip", "still.mp4", "--agree", "Ann", "ann", status=2)
    assert not speed_store().pages()


def heat_of(poses_at, seconds=6, hands=lambda time_s: False):
    scenes = [Scene(t, tuple(poses_at(t)), hands(t)) for t in np.arange(0, seconds, 1 / 30)]
    return timed(while_running(scenes), Stopwatch(FIELD, USUAL_BASE))


def runners(time_s, on_s=2, off_s=4):
    """Three at 10 yards a second, on a board that takes 0.2 s to reach that."""
    ran_s = min(max(time_s, on_s), off_s) - on_s
    x_mm = 100 + 80 * (ran_s**2 / 0.4 if ran_s < 0.2 else ran_s - 0.1)
    return [Pose(player, x_mm, 100 + 60 * player, 0, Jersey.DARK) for player in range(3)]


@pytest.mark.parametrize("on_s", [-1, 0.25, 2, 2.11])
@pytest.mark.parametrize("off_s", [3.9, 4, 4.1, 9])
def test_only_the_time_in_which_the_board_runs_counts(on_s, off_s):
    assert heat_of(lambda time_s: runners(time_s, on_s, off_s)).speeds == pytest.approx([10] * 3, rel=0.01)


def test_art_that_passes_for_figures_is_not_timed_and_hinders_nobody():
    art = [Pose(9 + place, 120 + 40 * place, 100, 0, Jersey.WHITE) for place in range(12)]
    assert heat_of(lambda time_s: runners(time_s) + art).speeds == pytest.approx([10] * 3, rel=0.01)


def test_a_figure_who_is_held_up_keeps_the_speed_that_he_had():
    heat = heat_of(lambda time_s: [runners(time_s, off_s=3.2)[0], *runners(time_s)[1:]])
    assert heat.speeds == pytest.approx([10] * 3, rel=0.03)


def test_a_hand_that_lines_the_figures_up_is_no_run():
    def lined_up(time_s):
        return runners(time_s) if time_s > 1 else runners(2 + 5 * (1 - time_s), off_s=9)

    assert heat_of(lined_up, hands=lambda time_s: time_s < 1.2).speeds == pytest.approx([10] * 3, rel=0.01)


@pytest.mark.parametrize(
    ("yd_s", "clockwise_faster", "advice"),
    [
        (10.3, None, "matches the agreed 10.0 yd/s"),
        (8.8, None, "12% too slow for the agreed 10.0 yd/s. Turn the board up, about an eighth of a turn,"),
        (13, None, "Turn the board down, about a quarter turn,"),
        (8.8, False, "Turn the board up, an eighth of a turn counter-clockwise,"),
    ],
)
def test_which_way_to_turn(yd_s, clockwise_faster, advice):
    assert advice in which_way(yd_s, 10, clockwise_faster)
