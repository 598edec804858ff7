"""A synthetic pass, filmed by a hand-held phone at the side of the table."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from controller.calls.play import Toward
from simulator import RigDesign, Sensor, SimulatedRig
from simulator.footage import write_clip
from simulator.phone import HandHeld, from_the_side
from simulator.plays import set_pieces
from simulator.plays.formations import Formation
from simulator.plays.rehearsal import StagedPlay
from simulator.plays.sideline import Sideline
from vision.lens import transform
from vision.scene import Jersey

FPS, SIZE_PX = 120, (1280, 720)
BEFORE_S, AFTER_S = 0.1, 0.2


@dataclass
class FilmedThrow:
    """Its frames begin with a few from before the hand came. Times are from the first."""

    frames: list
    tap_px: tuple[float, float]
    release_s: float
    touch_s: float

    def write(self, path, slowed=1):
        write_clip(path, self.frames, FPS / slowed, SIZE_PX)
        return path


def film_throw():
    design, receiver = RigDesign(sensor=Sensor(fps=FPS)), set_pieces.RECEIVERS[-1]
    figures = set_pieces.scrimmage(design, 40, 0.5, Toward.RIGHT, Jersey.DARK, True, 0)
    play = StagedPlay(None, Formation(), tuple(figures), 0, carrier=set_pieces.PASSER)
    rig = SimulatedRig(from_the_side(design, play, 1, elevation_deg=65))
    rig.put_out(figures)
    phone, frames = HandHeld(rig, 1), []

    def sway():
        return np.diag([2 / 3, 2 / 3, 1]) @ phone._sway(len(frames) / FPS)

    def film():
        frame = rig.camera.read()
        image = cv2.warpPerspective(cv2.blur(frame.image, (2, 2), anchor=(0, 0)), sway(), SIZE_PX)
        frames.append(replace(frame, image=image))

    tap_px = tuple(transform(sway(), np.array(rig.camera.tap(receiver))).round().tolist())
    for _ in range(3):
        film()
    ball = Sideline(rig, 0).throw_at(receiver, stray=0)
    assert ball.touched == receiver
    rig.clock.advance(ball.release_s - BEFORE_S - rig.clock())
    while rig.clock() < ball.release_s + AFTER_S:
        film()
    zero_s = frames[3].time_s - 3 / FPS
    return FilmedThrow(frames, tap_px, ball.release_s - zero_s, ball.touch_s - zero_s)
