import numpy as np

from controller.board.drivers.hand import SWITCH_OFF, SWITCH_ON, HandBoard
from vision.scene import Jersey, Pose, Scene


def film(board, start_s, seconds, moving=0, hands=False, noise_mm=0.1):
    rng = np.random.default_rng(1)
    for frame in range(round(seconds * 30)):
        poses = [
            Pose(
                n, 2 * frame * (n < moving) + rng.normal(0, noise_mm), 20 * n, 0, Jersey.DARK, True, noise_mm
            )
            for n in range(22)
        ]
        board.renew()
        board.see(Scene(start_s + frame / 30, tuple(poses), hands=hands))
    return board.status()


def test_noise_a_hand_and_one_nudged_figure_are_not_a_run():
    assert not film(HandBoard(), 0, 3, noise_mm=0.5).running
    assert not film(HandBoard(), 0, 1, moving=22, hands=True).running
    assert not film(HandBoard(), 0, 1, moving=1).running


def test_a_run_that_nobody_asked_for_is_seen_and_left_alone():
    status = film(HandBoard(), 0, 1, moving=10)
    assert (status.running, status.advice, status.has_levels) == (True, None, False)


def test_advice_lasts_until_it_is_followed():
    board = HandBoard()
    board.start(1)
    assert film(board, 50, 1).advice == SWITCH_ON
    assert film(board, 51, 1, moving=22).advice is None
    board.stop()
    assert film(board, 52, 1, moving=3).advice == SWITCH_OFF
    status = film(board, 53, 0.4)
    assert (status.running, status.advice) == (False, None)
