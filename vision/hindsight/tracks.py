"""One figure's path through a recording, told from its end, when his shape, team and front are best known."""

import math
from collections.abc import Iterator

import numpy as np

from vision.scene import SIDES
from vision.spotting.contacts import CHANGED_ODDS
from vision.spotting.falls import FLAT
from vision.spotting.window import Window, runs

UNEXPLAINED_SPREAD = np.diag([1, 1, 0.01]).ravel() * 1.5**2
"""Of a pose that the picture does not bear out, in square millimetres and radians."""
ABOUT_S = 0.2
"""An edge that shows within this long of a frame is known in that frame."""


class Track:
    """Owns one figure's poses, over frames in which no hand can have moved him, while they are bettered."""

    def __init__(self, window: Window, column: int, frames: np.ndarray) -> None:
        self.column, self.frames, self.times = column, frames, window.times_s[frames]
        live = self.live = window.poses[frames, column]
        self.flat = (live["flat"] * live["seen"]).astype(float)
        stood = np.flatnonzero(self.flat > FLAT)
        last = [len(live) - 1, *stood, *stood[live["steady"][stood]]][-1]
        self._last, self._known = last, live[last]
        """The last pose in which he plainly stood."""
        headings = np.unwrap(live["heading"], period=math.pi)
        headings += live["heading"][last] - headings[last]
        self.places = np.column_stack([live["x"], live["y"], headings])
        self.shape = self._known["shape"].copy()
        self.spreads = live["spread"].astype(float).reshape(-1, 3, 3)
        turned = np.cos(live["heading"] - self.places[:, 2])[:, None] < 0
        self.clarity = np.where(turned, np.roll(live["clarity"], SIDES // 2, 1), live["clarity"])
        self.measured = np.zeros(len(live), bool)
        """By the second look."""

    def write_to(self, window: Window) -> None:
        poses, borne_out = self.live.copy(), self.flat > FLAT
        stands = borne_out | (poses["upright"] & poses["seen"])
        clarity, measured = self.clarity.copy(), np.flatnonzero(self.measured)
        about = np.abs(self.times[measured, None] - self.times[measured]) < ABOUT_S
        clarity[measured] = about @ clarity[measured] / about.sum(1, keepdims=True)
        spreads = np.where(borne_out[:, None], self.spreads.reshape(-1, 9), UNEXPLAINED_SPREAD)
        for name, values in zip(("x", "y", "heading"), self.places.T, strict=True):
            poses[name][stands] = values[stands]
        poses["spread"][stands], poses["clarity"][stands] = spreads[stands], clarity[stands]
        poses["shape"][stands], poses["upright"][stands], poses["seen"][stands] = self.shape, True, True
        # A sure reading of the other team is kept: it shows that the track may have jumped.
        other_team = poses["white"] * np.sign(self._known["white"]) < -CHANGED_ODDS
        other_team[self._last :] = False
        poses["flat"], poses["white"] = self.flat, np.where(other_team, poses["white"], self._known["white"])
        poses["front_odds"] = self._known["front_odds"]
        window.poses[self.frames, self.column] = poses


def tracks_of(window: Window, column: int) -> Iterator[Track]:
    measurable = window.frames["spoilt"] == ""
    for start, end in runs(window.poses["tracked"][:, column] & ~window.frames["handled"]):
        if len(frames := start + np.flatnonzero(measurable[start:end])):
            yield Track(window, column, frames)
