"""Plays given as poses, through the real pipeline and ruling. The carrier is player 0 and runs right."""

from dataclasses import replace

import numpy as np

from controller.calls.play import CallRules, Play, Toward
from controller.calls.ruling import rule
from controller.loop.play_phase import SETTLE_S
from controller.pipeline import Pipeline
from scripts.measuring.board.posed import PICTURE, FlatField, PosedTracker
from vision.frames import Frame
from vision.scene import Jersey, Pose
from vision.sizes import BaseSize, FieldSize

SIZE, BASE = FieldSize(762, 406, 76), BaseSize(27, 16, 5)
FIELD = FlatField(SIZE, BASE, None, PICTURE, 0.1)
RUN = Play(0, Toward.RIGHT)


def dark(x, y=200.0, heading=0.0, player=0):
    return Pose(player, x, y, heading, Jersey.DARK, sigma_mm=0.15)


def white(x, y=200.0, heading=180.0, player=11):
    return Pose(player, x, y, heading, Jersey.WHITE, sigma_mm=0.15)


def head_on(t, at_s=1.0, x=300.0, short_mm=0.0, player=11):
    """The two meet at `at_s`, with the carrier's middle at `x`, and stop."""
    left = 50 * max(at_s - t, 0)
    return [dark(x - left), white(x + 27 + short_mm + left, player=player)]


class Played:
    """The poses have measuring noise, and six bystanders run with the board."""

    def __init__(
        self,
        figures_at,
        play=RUN,
        seconds=2.0,
        fps=50,
        seed=0,
        motor_on=True,
        others_at=lambda t: 60 * t,
        missing=(0, 0),
        hand_off=None,
        field=FIELD,
        noise_mm=0.04,
        thinned=False,
        **rules,
    ):
        rng, self.notices, self.stops = np.random.default_rng(seed), [], []

        def poses():
            others = [dark(50 + others_at(now_s), 20 + 20 * k, player=30 + k) for k in range(6)]
            for pose in (*figures_at(now_s), *others):
                yield replace(
                    pose, x_mm=pose.x_mm + rng.normal(0, noise_mm), y_mm=pose.y_mm + rng.normal(0, noise_mm)
                )

        pipeline = Pipeline(field, CallRules(**rules), tracker=PosedTracker(poses))
        pipeline.begin_play(play)
        for now_s in (frame / fps for frame in range(round(seconds * fps))):
            if hand_off and now_s == hand_off[0]:
                pipeline.name_carrier(hand_off[1])
            needed = not thinned or pipeline.needs(now_s, motor_on)
            if needed and not missing[0] < now_s < missing[1] and now_s <= seconds:
                signal = pipeline.see(Frame(now_s, PICTURE), motor_on)[1]
                self.notices += signal.notices
                self.stops += [now_s] * signal.stop
                seconds = now_s + SETTLE_S if signal.whistle else seconds
        self.findings = pipeline.take_run().findings()
        account = rule(self.findings, pipeline.whistle.marks)
        self.calls, self.verdict = list(account.calls), account.verdict
        self.said = self.verdict.kind, self.verdict.certain
