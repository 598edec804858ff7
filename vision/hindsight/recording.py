"""What the live pass keeps for the second look: the poses and the pixels round the carrier."""

import math
from dataclasses import dataclass, replace

import numpy as np

from vision.scene import Pose, Scene
from vision.sightings import Sightings
from vision.tracking.figure import Model
from vision.tracking.kernel import FrameView, locate

REACH_LENGTHS = 2.3
"""Figures this many base lengths from the carrier can be measured again: a tackler, and his blocker."""
MOST_PATCHES, MOST_FRAMES = 130, 3600
"""These bound the memory, and the time that a second look takes. The dullest frames lose their pixels."""
IDLE_S, STIRRED_MM = 0.8, 0.6
"""Frames are left out once the board has stood this long, and while nobody has moved this far."""
CALM_MM = 15.0
EVERY_S = 0.1
"""A frame this often keeps its pixels longer, as a figure with no track gives no warning."""


@dataclass(frozen=True, slots=True)
class Patch:
    """The pixels round the carrier. `view.image` is only those, cut from the frame at `left` and `top`."""

    view: FrameView
    left: int
    top: int
    dullness: float


@dataclass(slots=True)
class KeptFrame:
    """One frame as the live pass saw it, less the figures who are far from the carrier."""

    scene: Scene
    carrier: int
    seen: Sightings
    patch: Patch | None

    @property
    def time_s(self) -> float:
        return self.scene.time_s

    @property
    def handled(self) -> bool:
        """A coach may be sliding figures about."""
        return self.scene.hands and not self.seen.running


class Recording:
    """Owns the frames of one run of the board, in bounded memory."""

    def __init__(self) -> None:
        self.frames: list[KeptFrame] = []
        self.base: Model | None = None
        self.margin_mm = 0.0
        self._with_pixels: list[KeptFrame] = []
        self._ran_s = self._routine_s = -math.inf

    @property
    def ran(self) -> bool:
        return any(frame.seen.running for frame in self.frames)

    def keep(
        self,
        scene: Scene,
        carrier: int,
        seen: Sightings,
        view: FrameView | None,
        base: Model,
        margin_mm: float,
    ) -> None:
        if len(self.frames) >= MOST_FRAMES or (self.frames and scene.time_s <= self.frames[-1].time_s):
            return
        mine = next((pose for pose in scene.poses if pose.player == carrier), None)
        reach_mm = 2 * base.half_length * (REACH_LENGTHS + 1.2)
        near = tuple(pose for pose in scene.poses if mine and _apart_mm(pose, mine) < reach_mm)
        if seen.running or not self.frames or self._stirred(near):
            self._ran_s = scene.time_s
        elif scene.time_s - self._ran_s > IDLE_S and scene.time_s - self.frames[-2:][0].time_s > IDLE_S / 4:
            self._drop_last()
        self.base, self.margin_mm = base, margin_mm
        frame = KeptFrame(replace(scene, poses=near), carrier, replace(seen, standing=frozenset()), None)
        self.frames.append(frame)
        if mine and view and not scene.trouble and not frame.handled:
            frame.patch = _cut(view, base, mine, self._dullness(frame, mine, base))
            self._with_pixels.append(frame)
            if len(self._with_pixels) > MOST_PATCHES:
                dullest = int(np.argmax([one.patch.dullness for one in self._with_pixels if one.patch]))
                self._with_pixels.pop(dullest).patch = None

    def _stirred(self, poses: tuple[Pose, ...]) -> bool:
        before = {pose.player: pose for pose in self.frames[max(-4, -len(self.frames))].scene.poses}
        return any(_apart_mm(pose, before.get(pose.player, pose)) > STIRRED_MM for pose in poses)

    def _drop_last(self) -> None:
        if self.frames.pop().patch:
            self._with_pixels.pop()

    def _dullness(self, frame: KeptFrame, mine: Pose, base: Model) -> float:
        """Roughly, the millimetres between the carrier and trouble."""
        gap_mm = min(max(frame.seen.nearest.mm, 0), CALM_MM) if frame.seen.nearest else CALM_MM
        reach_mm = 2 * base.half_length * REACH_LENGTHS
        if any(not pose.steady and _apart_mm(pose, mine) < reach_mm for pose in frame.scene.poses):
            gap_mm = min(gap_mm, 3.0)
        if frame.time_s - self._routine_s >= EVERY_S - 1e-3:
            self._routine_s = frame.time_s
            return gap_mm / 4
        return gap_mm + CALM_MM * (not frame.seen.running and gap_mm > 3)


def _apart_mm(one: Pose, other: Pose) -> float:
    return math.hypot(one.x_mm - other.x_mm, one.y_mm - other.y_mm)


def _cut(view: FrameView, base: Model, mine: Pose, dullness: float) -> Patch:
    half_mm, (height, width) = 2 * base.half_length * (REACH_LENGTHS + 0.6), view.image.shape[:2]
    ends = [
        locate(view, mine.x_mm + dx, mine.y_mm + dy, base.height)
        for dx, dy in ((half_mm, 0), (-half_mm, 0), (0, half_mm), (0, -half_mm))
    ]
    (left, right), (top, bottom) = (
        (min(max(int(min(along)), 0), most), min(max(int(max(along)) + 1, 0), most))
        for along, most in zip(zip(*ends, strict=True), (width, height), strict=True)
    )
    pixels = view.image[top:bottom, left:right].copy()
    return Patch(
        view._replace(image=pixels, drift=view.drift.copy(), light=view.light.copy()), left, top, dullness
    )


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
