"""A replay has figures in every frame, though the tracker passed over some."""

from contextlib import closing

import pytest

from controller.calls.play import Toward
from controller.pipeline import Pipeline
from controller.review.case import BY_EYE, Case
from controller.review.record import ClipReel
from scripts.measuring.board.posed import PICTURE, PosedTracker
from tests.controller.calls.played import FIELD, head_on
from vision.frames import Frame


@pytest.fixture
def record(tmp_path):
    tracker = PosedTracker(lambda: head_on(tracker.time_s))
    pipeline = Pipeline(FIELD, tracker=tracker)
    with closing(ClipReel(tmp_path)) as reel:
        for number in range(40):
            reel.add_frame(number / 60)
            if number in (0, 3, 39):
                pipeline.see(Frame(number / 60, PICTURE))
                reel.keep(pipeline, number / 60)
    return reel.record(FIELD)


def test_figures_are_placed_between_the_tracked_frames_and_their_gap_is_only_about_right(record):
    true = head_on(1 / 60)[0]
    assert record[1].poses[0].x_mm == pytest.approx(true.x_mm)
    assert record[1].outlines_px[0].mean(0) == pytest.approx((true.x_mm, true.y_mm))
    case = Case(record, BY_EYE, Toward.RIGHT, 0, 0, 11)
    assert [case.gap_words(record[index]).startswith("about") for index in (0, 1, 3)] == [False, True, False]


def test_nobody_is_placed_across_a_long_gap(record):
    assert not any(record[index].poses for index in (4, 20, 38))
