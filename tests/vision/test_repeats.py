"""A picture that freezes is told from a board that stops, however many frames are passed over."""

import numpy as np
import pytest

from vision.tracking.repeats import RepeatWatch


def picture(moved_px):
    """A slanting edge, so that any move changes its share of the pixels."""
    image = np.zeros((600, 1500, 3), np.uint8)
    image[np.arange(1500) + np.arange(600)[:, None] / 60 < moved_px] = 200
    return image


def ends_frozen(moved_px, every):
    watch = RepeatWatch()
    return [watch.repeats(picture(moved_px(number)), number / 60) for number in (0, *range(1, 60, every))][-1]


@pytest.mark.parametrize("every", [1, 2, 3])
@pytest.mark.parametrize("last", [20, 21, 22])
def test_a_freeze_at_any_frame(every, last):
    assert ends_frozen(lambda number: 20 * min(number, last), every)


@pytest.mark.parametrize("every", [1, 2, 3])
def test_a_motor_that_runs_down(every):
    def moved_px(number):
        return 60 * min(number, 20) + 120 * (1 - np.exp(-max(number - 20, 0) / 2))

    assert not ends_frozen(moved_px, every)


@pytest.mark.parametrize("last", [20, 21])
def test_a_freeze_under_a_buzz_that_beats_with_the_frames(last):
    def moved_px(number):
        return sum(40 if step % 2 else 18 for step in range(min(number, last)))

    assert ends_frozen(moved_px, 1)
