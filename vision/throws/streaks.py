"""Finds what is in one frame and in neither of its neighbours. A ball in flight is, and a hand seldom is."""

import math
from collections import deque

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.calibration.stills import unlike
from vision.frames import Image
from vision.lens import Floats, Lens
from vision.sightings import Streak

CHEST_MM = 18.0
LEAST_PX_PER_MM = 0.72
APART_S = 1 / 40
"""The frames that one is held against lie at least this far from it, so that a slow ball has moved on."""
FLOOR_LEVELS, NOISE_TIMES = 5.0, 2.5
LEAST_MM2, WIDEST_MM, LONGEST_MM = 9.0, 22.0, 130.0
JOINED_MM = 20.0
"""Paint of the ball's own colour cuts a streak into pieces this far apart."""
HAND_MM2, HAND_MM = 900.0, 32.0
"""A patch of change that is this large and this wide is a hand, or its shadow."""
DEEPEST_SHADOW = 0.55
MOST_STREAKS = 4
Mask = NDArray[np.uint8]


class StreakFinder:
    """Owns the last few frames, made small."""

    def __init__(self, lens: Lens, size_px: tuple[int, int], px_per_mm: float) -> None:
        self._lens, self._shrink = lens, max(int(px_per_mm / LEAST_PX_PER_MM), 1)
        self.size_px = size_px[0] // self._shrink, size_px[1] // self._shrink
        """It needs no larger a picture than this."""
        self._px_per_mm = px_per_mm / self._shrink
        self._frames: deque[tuple[float, Image]] = deque()
        self._next = 0

    def see(self, time_s: float, image: Image) -> list[Streak]:
        """Gives the streaks of a slightly earlier frame."""
        if image.shape[1::-1] != self.size_px:
            image = np.asarray(cv2.resize(image, self.size_px, interpolation=cv2.INTER_AREA), np.uint8)
        frames, found = self._frames, []
        frames.append((time_s, image))
        while time_s - frames[self._next][0] >= APART_S:
            middle_s, middle = frames[self._next]
            while self._next > 1 and middle_s - frames[1][0] >= APART_S:
                frames.popleft()
                self._next -= 1
            if self._next:
                found += self._streaks(middle_s, frames[0][1], middle, image)
            self._next += 1
        return found

    def _streaks(self, time_s: float, before: Image, now: Image, after: Image) -> list[Streak]:
        before, after = (as_bright_as(other, now) for other in (before, after))
        usual = cv2.max(cv2.min(before, now), cv2.min(cv2.max(before, now), after))
        odd = cv2.blur(unlike(now, usual), (3, 3))
        least = FLOOR_LEVELS + NOISE_TIMES * float(np.percentile(odd[::9, ::9], 90))
        if odd.max() < 1.4 * least:
            return []
        mask = ((odd > least) & ~self._hands(before, now, after, least)).astype(np.uint8)
        if not 0 < cv2.countNonZero(mask) < 0.02 * mask.size:
            return []
        rows, columns = _marked(mask)
        real = _unlike_a_shadow(now[rows, columns], np.asarray(usual, np.uint8)[rows, columns]) > 0.7 * least
        mask[rows[~real], columns[~real]] = 0
        mask = np.asarray(
            cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8), anchor=(0, 0)), np.uint8
        )
        rows, columns = _marked(mask)
        reach = np.ones((round(JOINED_MM * self._px_per_mm),) * 2, np.uint8)
        groups = cv2.connectedComponents(cv2.dilate(mask, reach))[1][rows, columns]
        pixels, strengths = np.column_stack([columns, rows]), odd[rows, columns] / least
        found = (
            self._streak(time_s, pixels[groups == k], strengths[groups == k]) for k in np.unique(groups)[:30]
        )
        return sorted(filter(None, found), key=lambda streak: -streak.strength)[:MOST_STREAKS]

    def _hands(self, before: Image, now: Image, after: Image, least: float) -> NDArray[np.bool_]:
        coarse = [
            cv2.resize(one, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_NEAREST)
            for one in (before, now, after)
        ]
        changed = (
            cv2.blur(cv2.max(unlike(coarse[0], coarse[1]), unlike(coarse[1], coarse[2])), (2, 2))
            > 1.3 * least
        )
        closed = cv2.morphologyEx(changed.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        hands, cell_mm = np.zeros(closed.shape, np.uint8), 2 / self._px_per_mm
        for outline in cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if len(outline) > 12 and min(cv2.minAreaRect(outline)[1]) * cell_mm > HAND_MM:
                is_hand = cv2.contourArea(outline) * cell_mm**2 > HAND_MM2 or len(outline) > 60
                cv2.drawContours(hands, [outline], 0, [int(is_hand)], cv2.FILLED)
        return np.asarray(cv2.resize(cv2.dilate(hands, np.ones((5, 5), np.uint8)), self.size_px) > 0)

    def _streak(self, time_s: float, pixels: NDArray[np.intp], strengths: Floats) -> Streak | None:
        if len(pixels) < max(LEAST_MM2 * self._px_per_mm**2, 4) or strengths.max() < 1.4:
            return None
        # The opening has moved every pixel by one.
        in_frame = (pixels + 1.5) * self._shrink - 0.5
        points = self._lens.to_field(in_frame[:: len(pixels) // 150 + 1], CHEST_MM)
        axes = np.linalg.svd(points - points.mean(0), full_matrices=False)[2]
        low, high = np.percentile(points @ axes.T, [2, 98], axis=0)
        length_mm, width_mm = (high - low + 1 / self._px_per_mm).tolist()
        if width_mm > WIDEST_MM or length_mm > LONGEST_MM:
            return None
        x, y = (np.array([(low[0] + high[0]) / 2, (points @ axes[1]).mean()]) @ axes).tolist()
        left, top, right, bottom = (
            np.hstack([in_frame.min(0) - 6, in_frame.max(0) + 6]).clip(0).astype(int).tolist()
        )
        strength = float(strengths.sum() / (LEAST_MM2 * self._px_per_mm**2))
        return Streak(
            time_s,
            x,
            y,
            length_mm,
            width_mm,
            math.atan2(axes[0, 1], axes[0, 0]),
            strength,
            (left, top, right, bottom),
        )


def _marked(mask: Mask) -> tuple[NDArray[np.intp], ...]:
    """Rows and columns. NumPy finds them many times as fast in a flat array of booleans."""
    return np.unravel_index(np.flatnonzero(mask.view(bool)), mask.shape)


def as_bright_as(image: Image, other: Image) -> Image:
    """Lamps flicker."""
    gain = float(np.median((other[::24, ::24, 1] + 1.0) / (image[::24, ::24, 1] + 1.0)))
    return image if abs(gain - 1) < 0.004 else np.asarray(cv2.convertScaleAbs(image, alpha=gain), np.uint8)


def _unlike_a_shadow(seen: Image, usual: Image) -> Floats:
    """For each pixel, how far its colour is from any shade of the usual one."""
    mine, its = seen.astype(float), usual.astype(float)
    shade = ((mine * its).sum(1) / ((its**2).sum(1) + 1)).clip(DEEPEST_SHADOW, 1)
    return np.asarray(np.abs(mine - shade[:, None] * its).max(1))
