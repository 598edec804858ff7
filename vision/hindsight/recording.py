"""What the live pass keeps for the second look: every pose, and the pixels round the carrier."""

import math
from dataclasses import dataclass

import numpy as np

from vision.lens import Floats
from vision.pose_table import Poses
from vision.scene import Scene
from vision.sizes import BaseSize
from vision.spotting.measure import gaps_to
from vision.spotting.window import PoseLog
from vision.tracking.figure import Model
from vision.tracking.kernel import FrameView, locate_all

REACH_LENGTHS, BORDER_LENGTHS = 2.3, 0.6
"""Figures this many base lengths from the carrier can be measured again: a tackler, and his blocker.
The pixels go a little further."""
MOST_PATCHES = 130
"""This bounds the memory, and the time that a second look takes. The calmest frames lose their pixels."""
CALM_MM, UNSTEADY_MM = 15.0, 3.0
"""With no opponent this near, a frame is as calm as any. An unsteady neighbour counts as one that near."""
EVERY_S, ROUTINE_SHARE = 0.1, 0.25
"""A frame this often counts as that much less calm, as a figure with no track gives no warning."""


@dataclass(frozen=True, slots=True)
class Patch:
    """The pixels round the carrier. `view.image` is only those, cut from the frame at `left` and `top`."""

    view: FrameView
    left: int
    top: int
    carrier: int
    """His column in the poses."""
    calm_mm: float
    """Roughly, how far he is from anything that could end the play."""


class Recording:
    """Owns the frames of one run of the board, in bounded memory."""

    def __init__(self, base: BaseSize) -> None:
        self.poses = PoseLog(base)
        self.patches: dict[float, Patch] = {}
        """By the frame's time."""
        self.base: Model | None = None
        self.margin_mm = 0.0
        self._routine_s = -math.inf

    def keep_pixels(self, scene: Scene, carrier: int, view: FrameView, base: Model, margin_mm: float) -> None:
        """Of the frame whose poses were added last."""
        window = self.poses.window(scene.time_s)
        if carrier not in window.players or not len(window.frames) or window.frames["handled"][0]:
            return
        column = window.players.index(carrier)
        mine = window.poses[0, column]
        if window.frames["spoilt"][0] or not mine["tracked"]:
            return
        calm_mm = _calm_mm(window.poses[0], gaps_to(window.poses, column, CALM_MM)[0], column)
        if scene.time_s - self._routine_s >= EVERY_S - 1e-3:
            self._routine_s, calm_mm = scene.time_s, calm_mm * ROUTINE_SHARE
        if window.frames["running"][0] == 0 and calm_mm > UNSTEADY_MM:
            calm_mm += CALM_MM
        self.base, self.margin_mm = base, margin_mm
        self.patches[scene.time_s] = Patch(*_cut(view, base, mine["x"], mine["y"]), column, calm_mm)
        if len(self.patches) > MOST_PATCHES:
            del self.patches[max(self.patches, key=lambda time_s: self.patches[time_s].calm_mm)]


def _calm_mm(poses: Poses, gaps_mm: Floats, carrier: int) -> float:
    """`gaps_mm` are from the carrier, and infinite for those who are far off."""
    whites, steady = poses["white"].tolist(), poses["steady"].tolist()
    near = [(k, gap_mm) for k, gap_mm in enumerate(gaps_mm.tolist()) if gap_mm < math.inf]
    calm_mm = CALM_MM if steady[carrier] and all(steady[k] for k, _ in near) else UNSTEADY_MM
    return max(min([calm_mm, *(gap_mm for k, gap_mm in near if whites[k] * whites[carrier] <= 0)]), 0.0)


def _cut(view: FrameView, base: Model, x_mm: float, y_mm: float) -> tuple[FrameView, int, int]:
    half_mm = 2 * base.half_length * (REACH_LENGTHS + BORDER_LENGTHS)
    ways = (half_mm, 0), (-half_mm, 0), (0, half_mm), (0, -half_mm)
    us, vs = locate_all(view, np.array([(x_mm + dx, y_mm + dy, base.height) for dx, dy in ways])).T.tolist()
    left, top, right, bottom = (max(int(px), 0) for px in (min(us), min(vs), max(us) + 1, max(vs) + 1))
    pixels = view.image[top:bottom, left:right].copy()
    return view._replace(image=pixels, drift=view.drift.copy(), light=view.light.copy()), left, top


class Canvas:
    """Owns a picture of the frame's size, on which one patch at a time is put back in its place."""

    def __init__(self) -> None:
        self._image = np.zeros((0, 0, 3), np.uint8)
        self._shown: Patch | None = None

    def view_of(self, patch: Patch) -> FrameView:
        if self._image.shape != patch.view.empty.shape:
            self._image = patch.view.empty.copy()
        if patch is not self._shown:
            height, width = patch.view.image.shape[:2]
            self._image[patch.top : patch.top + height, patch.left : patch.left + width] = patch.view.image
            self._shown = patch
        return patch.view._replace(image=self._image)
