import random

import pytest

from controller.loop.frame_rate import FrameRate


def follow(rate, camera_fps, work_s, seconds=20):
    """A loop that takes the newest wanted frame whenever it is free. Gives the times of the last 5 s."""
    jitter, free_s, waiting, taken = random.Random(1), 0.0, None, []
    for number in range(seconds * camera_fps):
        time_s = number / camera_fps + jitter.uniform(-0.001, 0.001)
        if waiting is not None and free_s <= time_s:
            rate.count_taken()
            taken.append(waiting)
            free_s, waiting = max(free_s, waiting) + work_s(waiting), None
        if rate.wants(time_s):
            waiting = time_s
    return [time_s for time_s in taken if time_s > seconds - 5]


def judging():
    rate = FrameRate()
    rate.judging = True
    return rate


@pytest.mark.parametrize(
    ("camera_fps", "work_ms", "fps", "said"),
    [
        (60, 15, 60, ""),
        (60, 25, 30, "enough"),
        (56, 25, 30, "enough"),
        (60, 48, 20, "late"),
        (30, 65, 15, "late"),
    ],
)
def test_a_slow_computer_settles_on_a_rate_that_it_can_follow(camera_fps, work_ms, fps, said):
    rate = judging()
    assert len(follow(rate, camera_fps, lambda _: work_ms / 1000)) / 5 == pytest.approx(fps, abs=1)
    assert bool(rate.words) == bool(said)
    assert not said or (f"{fps} frames a second" in rate.words and said in rate.words)


def test_neither_a_long_search_nor_warming_up_lowers_it():
    searching, cold = judging(), FrameRate()
    follow(searching, 60, lambda time_s: 1.2 if time_s % 4 < 0.02 else 0.005)
    follow(cold, 60, lambda _: 0.2)
    assert searching.most_fps is cold.most_fps is None


@pytest.mark.parametrize(
    ("camera_fps", "asked", "fps"), [(60, 30, 30), (30, 30, 30), (25, 30, 25), (56, 20, 20)]
)
def test_a_rate_that_is_asked_for_is_kept_without_a_word(camera_fps, asked, fps):
    rate = FrameRate(asked)
    assert len(follow(rate, camera_fps, lambda _: 0.001)) / 5 == pytest.approx(fps, abs=0.6)
    assert not rate.words


def test_a_computer_that_misses_only_the_closing_moments_keeps_thirty():
    rate = judging()
    for number in range(150):
        rate.step_s = 0 if number < 60 or number % 30 < 8 else 1 / 20
        if rate.wants(number / 60) and (rate.step_s or number % 2):
            rate.count_taken()
    assert rate.most_fps == 30
