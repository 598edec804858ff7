"""The tracker passes over frames that cannot change the call, and no others."""

from dataclasses import replace

import numpy as np
import pytest

from controller.calls.call import Kind
from controller.calls.play import Play, Toward
from controller.frame_steps import AT_REST_S, IN_THE_OPEN_S, STOPPED_S, Thinning
from controller.pipeline import Pipeline
from scripts.measuring.board.posed import PICTURE, PosedTracker
from tests.controller.calls.played import FIELD, RUN, Played, dark, head_on, white
from vision.frames import Frame


def tracked_s(figures_at, play=RUN, motor_on=lambda t: True, watching=True, seconds=1.3, fps=60):
    tracker = PosedTracker(lambda: figures_at(tracker.time_s))
    pipeline, times_s = Pipeline(FIELD, tracker=tracker), []
    if watching:
        pipeline.begin_play(play)
    for time_s in np.arange(0, seconds, 1 / fps).tolist():
        if pipeline.needs(time_s, motor_on(time_s)):
            pipeline.see(Frame(time_s, PICTURE), motor_on(time_s))
            times_s.append(time_s)
    return np.array(times_s)


def rate(times_s, since_s, until_s):
    return round(1 / np.diff(times_s[(times_s >= since_s) & (times_s <= until_s)]).mean())


def to_the_sideline(t):
    return [dark(300, 58 - 50 * t)]


def standing(t):
    return head_on(0)


@pytest.mark.parametrize("figures_at", [head_on, to_the_sideline])
def test_every_frame_is_taken_as_he_closes_and_a_third_of_them_before(figures_at):
    times_s = tracked_s(figures_at)
    assert (rate(times_s, 0.1, 0.8), rate(times_s, 0.94, 1.01)) == (20, 60)


@pytest.mark.parametrize("at_s", [1.0, 1.01, 1.02, 1.035])
@pytest.mark.parametrize("fps", [30, 50, 60, 120])
def test_the_whistle_is_no_later_for_it(at_s, fps):
    spared, whole = (
        Played(lambda t: head_on(t, at_s), fps=fps, noise_mm=0, thinned=on) for on in (True, False)
    )
    assert spared.said == whole.said == (Kind.TACKLE, True)
    assert (spared.stops, spared.verdict.called_s) == (whole.stops, whole.verdict.called_s)


@pytest.mark.parametrize("play", [None, Play(0, Toward.RIGHT, stick_mm=100.0)], ids=["no carrier", "a stick"])
def test_none_is_passed_over_while_anybody_may_matter(play):
    assert rate(tracked_s(lambda t: [dark(200 + 50 * t), white(600)], play), 0, 1.3) == 60


@pytest.mark.parametrize("motor_on", [True, None, False])
def test_nor_while_a_figure_is_still_to_be_found_again(motor_on):
    times_s = tracked_s(lambda t: [dark(200), replace(white(600), seen=t > 0.5)], motor_on=lambda t: motor_on)
    assert rate(times_s, 0, 0.5) == 60 > rate(times_s, 0.6, 1.3)


def test_a_board_at_rest_is_hardly_watched_until_it_stirs_or_starts():
    def nudged(t):
        return [dark(200 + 5 * (t > 4))]

    times_s = tracked_s(nudged, motor_on=lambda t: t >= 8.05, watching=False, seconds=9)
    assert [rate(times_s, *span) for span in ((0, 1.9), (2.3, 4), (4.3, 5.9), (6.5, 8))] == [15, 5, 15, 5]
    assert times_s[times_s >= 8.05][0] < 8.05 + IN_THE_OPEN_S


def test_a_board_that_may_start_unseen_is_never_left_for_long():
    by_hand = tracked_s(standing, motor_on=lambda t: None, watching=False, seconds=5)
    paused = tracked_s(standing, motor_on=lambda t: False, seconds=5)
    assert rate(by_hand, 3, 5) == rate(paused, 3, 5) == 15


@pytest.mark.parametrize("fps", [15, 24, 25, 30, 56, 60, 120])
@pytest.mark.parametrize("longest_s", [0, IN_THE_OPEN_S, STOPPED_S, AT_REST_S])
def test_no_step_is_much_longer_than_asked_whatever_the_camera(fps, longest_s):
    thinning, taken_s = Thinning(), []
    for time_s in np.arange(200) / fps + np.random.default_rng(fps).uniform(0, 0.001, 200):
        if not thinning.can_skip(time_s, longest_s):
            thinning.taken_s = time_s
            taken_s.append(time_s)
    assert np.diff(taken_s).max() <= max(1.1 * longest_s, 1 / fps) + 0.002
    assert np.diff(taken_s).mean() >= longest_s - 1 / fps
