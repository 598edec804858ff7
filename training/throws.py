"""Throws on varied simulated rigs, put through `review` and held against their truth."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

import numpy as np

from buzzref.simulated.rig import calibration_of
from controller.calls.passes import PassCall, PassEnd
from controller.calls.play import Toward
from controller.pipeline import Pipeline
from controller.review.clip_review import Unanswerable
from controller.review.throw_review import review_throw
from simulator import NORMAL_LEVEL, SimulatedRig, varied_design
from simulator.ball import Ball
from simulator.picture.models import sideline_props
from simulator.plays import set_pieces
from simulator.plays.set_pieces import PASSER
from simulator.plays.sideline import Sideline
from vision.frames import Frame
from vision.replay import Packed
from vision.scene import Jersey
from vision.throws.finder import ThrowFinder

THROWS_EACH = 5
ON_TIME_S = 0.05
NEAREST_MM = 90.0
SEARCHED_PX = (960, 540)
"""The search makes a 1080p picture this small, so drawing it larger would only cost time."""


@dataclass(frozen=True)
class CalledThrow:
    """One throw, as it was called and as it was."""

    name: str
    fps: float
    true_end: PassEnd
    call: PassCall
    found: bool
    """With its release on time."""
    right: bool

    @property
    def verdict(self) -> str:
        return "referred" if not self.call.certain else "right" if self.right else "wrong"


def throwing_rig(seed: int) -> SimulatedRig:
    rng, design = np.random.default_rng([seed, 50]), varied_design(seed)
    fps = (30, 60, 60, 120)[seed % 4]
    exposure_s = min(float(rng.choice([0.004, 0.008])), 0.9 / fps)
    readout_s = float(rng.choice([0, 0.6])) * (1 / fps - exposure_s)
    sensor = replace(design.sensor, fps=fps, exposure_s=exposure_s, readout_s=readout_s)
    return SimulatedRig(replace(design, sensor=sensor))


def stopped_on_a_pass(rig: SimulatedRig, seed: int) -> int:
    """Runs a play for a while, unfilmed. Gives a receiver."""
    rng, design = np.random.default_rng([seed, 51]), rig.design
    toward = Toward.RIGHT if seed % 2 else Toward.LEFT
    rig.put_out(set_pieces.scrimmage(design, rng.uniform(35, 65), 0.5, toward, Jersey.DARK, True, seed), seed)
    rig.board.start(NORMAL_LEVEL)
    for _ in range(rng.integers(8, 16)):
        rig.clock.advance(0.1)
        rig.board.renew()
    rig.board.stop()
    passer, receivers = rig.table.figure(PASSER), map(rig.table.figure, set_pieces.RECEIVERS)
    apart = {one.player: np.hypot(one.x_mm - passer.x_mm, one.y_mm - passer.y_mm) for one in receivers}
    return int(
        rng.choice([player for player, mm in apart.items() if mm >= min(NEAREST_MM, max(apart.values()))])
    )


def filmed(rig: SimulatedRig, ball: Ball) -> Iterator[Frame]:
    """As JPEGs, from just before the release. Drawing the hand's whole approach would only cost time."""
    rig.clock.advance(ball.release_s - 0.1 - rig.clock())
    while rig.clock() < ball.release_s + 0.36:
        if frame := Packed.of(rig.camera.read()).unpack():
            yield frame


def called_throws(seed: int, throws: int = THROWS_EACH) -> Iterator[CalledThrow]:
    rig = throwing_rig(seed)
    field, sideline = calibration_of(rig)(), Sideline(rig, seed)
    for number in range(seed * throws, (seed + 1) * throws):
        receiver = stopped_on_a_pass(rig, number)
        first, tap = rig.camera.read(), rig.camera.tap(receiver)
        ball = sideline.throw_at(receiver)
        frames = (replace(one, time_s=one.time_s - first.time_s) for one in chain([first], filmed(rig, ball)))
        try:
            call = review_throw(Pipeline(field), frames, tap, Jersey.DARK).call
        except Unanswerable as refusal:
            call = PassCall(PassEnd.NONE, 0.0, str(refusal))
        defender = ball.touched is not None and not rig.table.figure(ball.touched).offense
        end = (
            PassEnd.COMPLETE
            if ball.touched == receiver
            else PassEnd.INTERCEPTION
            if defender
            else PassEnd.INCOMPLETE
        )
        late_s = abs(call.touch.time_s + first.time_s - ball.touch_s) if call.touch else np.inf
        found = (
            call.flight is not None
            and abs(call.flight.release_s + first.time_s - ball.release_s) <= ON_TIME_S
        )
        right = call.end is end and (end is PassEnd.INCOMPLETE or late_s <= ON_TIME_S)
        yield CalledThrow(f"rig {seed}, throw {number}", rig.camera.fps, end, call, found, right)


def invented_throws(seed: int, seconds: float) -> int:
    """How many flights are found while hands turn figures, swap them and slide the markers, with no rest."""
    rng, design = np.random.default_rng([seed, 52]), varied_design(seed)
    sensor = replace(design.sensor, fps=(30, 30, 60)[seed % 3], exposure_s=0, readout_s=0)
    rig = SimulatedRig(replace(design, sensor=sensor, view=replace(design.view, size_px=SEARCHED_PX)))
    field, found = calibration_of(rig)(), 0
    stopped_on_a_pass(rig, seed)
    rig.camera.props = sideline_props(design.field, design.field.length_mm / 2, 1)
    finder, end_s = ThrowFinder(field.lens, field.size, SEARCHED_PX), rig.clock() + seconds
    while rig.clock() < end_s:
        if not rig.camera.hands:
            one, other = map(int, rng.choice(list(rig.table.index), 2, replace=False))
            if (luck := rng.random()) < 0.25:
                rig.slide_markers(rng.uniform(0.25, 0.75) * design.field.length_mm - rig.camera.props[0, 0])
            elif luck < 0.4:
                rig.reach_in(one, partial(rig.table.swap, one, other))
            else:
                rig.turn_by_hand(one, rng.uniform(0, 360))
        frame = rig.camera.read()
        found += finder.see(frame.time_s, frame.image, rig.camera.true_poses) is not None
    return found
