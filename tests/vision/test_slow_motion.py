import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vision.frames import Frame
from vision.scene import Jersey, Pose, Scene
from vision.sizes import USUAL_BASE
from vision.slow_motion import PaceWatch, Timing


def watched(timing, speeds=(55, 70, 90), seconds=2.0, stuck_from_s=99.0, falls=False):
    watch = PaceWatch(USUAL_BASE)
    for file_s in np.arange(0, timing.file_s(seconds), 1 / 30):
        true_s = timing.true_s(file_s)
        run_s = min(true_s, stuck_from_s) + 0.2 * max(true_s - stuck_from_s, 0)
        poses = tuple(
            Pose(
                k,
                speed * (true_s if k else run_s),
                60.0 * k,
                0,
                Jersey.DARK,
                not (falls and k == 0 and true_s > 1.5),
            )
            for k, speed in enumerate(speeds)
        )
        watch.see(file_s, Scene(file_s, poses))
    return watch


@pytest.mark.parametrize("slowed", [1, 4, 8])
def test_the_figures_give_the_pace(slowed):
    assert watched(Timing(slowed=(slowed,))).timing().slowed == (slowed,)


def test_a_change_of_pace_midway_is_found():
    found = watched(Timing((0, 0.8, 5.6), (1, 8, 1)), seconds=2.2).timing()
    assert found.slowed == (1, 8, 1) and found.starts_s == pytest.approx((0, 0.8, 5.6), abs=0.21)


def test_one_figure_who_is_held_up_is_no_slow_motion():
    assert watched(Timing(), speeds=(90,), stuck_from_s=0.8).timing().is_true


def test_only_a_fall_on_a_slow_looking_board_leaves_the_pace_in_doubt():
    assert watched(Timing(), falls=True).others({0}) == watched(Timing(slowed=(4,))).others({0}) == []
    slow = watched(Timing(slowed=(4,)), falls=True)
    assert [one.slowed for one in slow.others({0, 1})] == [(2,), (8,)]
    assert slow.others({1, 2}) == [], "he who fell had no part in the call"


@given(
    st.lists(st.tuples(st.floats(0.1, 5), st.sampled_from([1, 2, 4, 8])), min_size=1, max_size=4),
    st.floats(0, 30),
)
def test_true_time_leads_back_to_the_file(parts, file_s):
    starts = np.cumsum([0, *(length for length, _ in parts[:-1])]).tolist()
    timing = Timing(tuple(starts), tuple(slowed for _, slowed in parts))
    assert timing.file_s(timing.true_s(file_s)) == pytest.approx(file_s, abs=1e-6)


def test_frames_that_an_editor_repeated_are_measured_once():
    frames = [Frame(k / 30, np.full((16, 16, 3), 40 * (k // 4), np.uint8)) for k in range(24)]
    assert [round(one.time_s * 30) for one in Timing(slowed=(4,)).thinned(frames)] == [0, 4, 8, 12, 16, 20]
