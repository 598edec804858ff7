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


def runners(number, count):
    """Each runs within a cell of his own. The noise is the same in every frame."""
    image = np.random.default_rng(0).integers(40, 50, (900, 1600, 3), np.uint8)
    for k in range(count):
        top, left = 100 * (k % 9) + 20, 300 * (k // 9) + 5 * number
        image[top : top + 10, left : left + 15] = 120
        image[top + 20 : top + 30, left + 5 : left + 20] = 120
    return image


@pytest.mark.parametrize(
    ("count", "frozen_px", "frozen"), [(4, 900, True), (18, 400, True), (18, 100, False), (18, 0, False)]
)
def test_a_dim_picture_or_a_part_of_one_freezes_but_two_figures_only_stop(count, frozen_px, frozen):
    watch = RepeatWatch()
    for number in range(12):
        image = runners(number, count)
        image[:frozen_px] = runners(min(number, 8), count)[:frozen_px]
        assert watch.repeats(image, number / 60) == (frozen and number > 8)
