"""Finding figures from nothing, in a pile too: a small network sees the frame beside the empty field.

It gives a place good to about a millimetre, a heading, a jersey and a lean. The edges do the measuring.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib import resources

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frames import Image
from vision.lens import Floats
from vision.sizes import BaseSize
from vision.tracking import finder_layout as layout
from vision.tracking import portraits
from vision.tracking.figure import is_round, slant_at
from vision.tracking.kernel import FrameView, colour_at, dimming, drifted, inline, kernel, project
from vision.tracking.tiling import tiles

GLANCE_PX = 56
"""The side of a search for one figure and its neighbours."""
REACH_PX, CONTEXT_PX = 10, 22
"""A survey finds those this near a place that it is given, and needs that much more picture round them."""
MOST_TILE_PX2 = 420**2
"""This bounds the network's memory."""
TWIN_MM = 4.0
"""Two detections that are this near are one figure."""
LEAN_PENALTY, MOST_LEAN = 0.6, 0.8
STRAIGHT_PX = 8
"""Over this many, a lens bends nothing. It divides the sides of every search."""
BARE_PX, BARE_DIFFERENCE = 6, 0.75
"""Within this of a figure's middle, something differs from the empty field by that much, as it is scaled."""
MIRRORS = ((1, 1), (-1, -1), (1, -1), (-1, 1))
"""A thorough survey asks about mirror images too, as the network errs differently in each. For a phone, whose
user is waiting, it asks about one."""


@dataclass(frozen=True, slots=True)
class Found:
    """One figure as the finder saw him."""

    x: float
    y: float
    heading: float
    sureness: float
    forward: float
    """0 where front and back look alike, 1 where they surely do not."""
    lean: float
    """0 upright, 1 on its side."""
    lean_heading: float
    white: float
    """Log odds."""
    jersey_colour: Floats
    base_colour: Floats


def brightening(empty: Image) -> float:
    """What brings a dim picture up to the level that the finder and the kits expect."""
    return min(max(115 / max(float(np.median(empty[::16, ::16, 1])), 1), 1), 3)


def _network(name: str) -> cv2.dnn.Net:
    weights = resources.files(__package__).joinpath(name).read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))


class Finder:
    """Owns the networks, and the pictures that are made for them."""

    def __init__(self, base: BaseSize, from_the_side: bool = False) -> None:
        """The side's network knows low views, and trusts the empty field less, as a clip only guesses it."""
        self.base, self._knows_the_turf = base, not from_the_side
        self._network = _network("side_finder.onnx" if from_the_side else "finder.onnx")
        self._mirrors = MIRRORS[:2] if from_the_side else MIRRORS
        self._jerseys = _network("jerseys.onnx") if from_the_side else None

    @property
    def mm_per_px(self) -> float:
        return math.sqrt(self.base.length_mm * self.base.width_mm) / layout.BASE_PX

    def find(self, view: FrameView, x: float, y: float, side: int, brighten: float) -> list[Found]:
        """The figures in a square of `side` pixels centred on a point, surest first."""
        found = self._search(view, (x, y), (side, side), brighten, MIRRORS[:1])
        return self._with_jerseys(view, found, brighten)

    def survey(self, view: FrameView, places: Floats, brighten: float, thorough: bool = False) -> list[Found]:
        """The figures at or beside some places, each once. The sure and the standing come first."""
        found, margin_px = [], REACH_PX + CONTEXT_PX
        mirrors = self._mirrors if thorough else MIRRORS[:1]
        for low, high in tiles(places / self.mm_per_px, margin_px, MOST_TILE_PX2):
            middle, reach = (low + high) / 2 * self.mm_per_px, ((high - low) / 2 + REACH_PX) * self.mm_per_px
            size = [math.ceil((px + 2 * margin_px) / STRAIGHT_PX) * STRAIGHT_PX for px in high - low]
            seen = self._search(view, middle.tolist(), size, brighten, mirrors)
            seen = [one for one in seen if (np.abs(middle - (one.x, one.y)) < reach).all()]
            found += self._with_jerseys(view, seen, brighten) if thorough else seen
        # Two figures in a row can pass for one on his side, so the standing claim their places first.
        found.sort(key=lambda one: LEAN_PENALTY * min(one.lean, MOST_LEAN) - one.sureness)
        return [
            one
            for k, one in enumerate(found)
            if all(math.hypot(one.x - other.x, one.y - other.y) > TWIN_MM for other in found[:k])
        ]

    def _with_jerseys(self, view: FrameView, found: list[Found], brighten: float) -> list[Found]:
        """Those who stand have theirs read again, from their portraits."""
        standing = [k for k, one in enumerate(found) if one.lean < portraits.MOST_LEAN]
        whites = self.jerseys(view, np.array([(found[k].x, found[k].y) for k in standing]), brighten)
        for k, white in zip(standing, whites.tolist(), strict=False):
            # From above he stands over his base, and the finder reads him as well as the portrait does.
            slant = math.hypot(*slant_at(view.lens, found[k].x, found[k].y, float(self.base.height_mm)))
            own_share = max(0.5 - slant, 0.0)
            found[k] = replace(found[k], white=white + own_share * (found[k].white - white))
        return found

    def jerseys(self, view: FrameView, places: Floats, brighten: float) -> Floats:
        """The log odds of white for figures who stand at these places. Only a phone's finder gives any."""
        if self._jerseys is None or not len(places):
            return np.empty(0)
        height, step = float(self.base.height_mm), self.mm_per_px
        places_px, slants = places / step, np.array([slant_at(view.lens, x, y, height) for x, y in places])
        corner, far = portraits.bounds(places_px, slants)
        columns, rows = np.ceil((far - corner) / STRAIGHT_PX).astype(int) * STRAIGHT_PX
        pictures = np.empty((layout.INPUTS, rows, columns), np.float32)
        _rectify(view, corner[0] * step, corner[1] * step, step, step, height, float(brighten), pictures)
        cuts = portraits.portraits(pictures, places_px - corner, slants)
        self._jerseys.setInput(np.concatenate([cuts, cuts[..., ::-1]]))
        return np.asarray(self._jerseys.forward().reshape(2, -1).mean(0), float)

    def _search(
        self,
        view: FrameView,
        middle: Sequence[float],
        size: Sequence[int],
        brighten: float,
        mirrors: Sequence[tuple[int, int]],
    ) -> list[Found]:
        left, top = (float(at) - px / 2 * self.mm_per_px for at, px in zip(middle, size, strict=True))
        runs = [self._run(view, left, top, size, brighten, mirror) for mirror in mirrors]
        output, pictures = sum(output for output, _ in runs) / len(mirrors), runs[0][1]
        found = []
        for row in _peaks(np.ascontiguousarray(output, np.float32)):
            (u, v), (cos, sin), (fx, fy), (lx, ly) = (
                row[part].tolist() for part in (layout.OFFSET, layout.AXIS, layout.FRONT, layout.LEAN)
            )
            if self._knows_the_turf and _is_bare(pictures, u * layout.STRIDE, v * layout.STRIDE):
                continue
            heading = math.atan2(fy, fx) if is_round(self.base) else math.atan2(sin, cos) / 2
            forward = fx * math.cos(heading) + fy * math.sin(heading)
            found.append(
                Found(
                    left + u * layout.STRIDE * self.mm_per_px,
                    top + v * layout.STRIDE * self.mm_per_px,
                    heading + math.pi * (forward < 0),
                    float(row[layout.FIGURE]),
                    min(abs(forward), 1.0),
                    math.hypot(lx, ly),
                    math.atan2(ly, lx),
                    float(row[layout.WHITE]),
                    row[layout.JERSEY_COLOUR] * 255 / brighten,
                    row[layout.BASE_COLOUR] * 255 / brighten,
                )
            )
        return sorted(found, key=lambda figure: -figure.sureness)

    def _run(
        self,
        view: FrameView,
        left: float,
        top: float,
        size: Sequence[int],
        brighten: float,
        mirror: tuple[int, int],
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The network's output, and the pictures that it was given."""
        (across, down), (wide_mm, high_mm) = mirror, ((px - layout.STRIDE) * self.mm_per_px for px in size)
        pictures = np.empty((1, layout.INPUTS, size[1], size[0]), np.float32)
        corner = left + wide_mm * (across < 0), top + high_mm * (down < 0)
        steps = across * self.mm_per_px, down * self.mm_per_px
        _rectify(view, *corner, *steps, float(self.base.height_mm), float(brighten), pictures[0])
        pictures[0, 8] = 2 * (min(self.base.length_mm / self.base.width_mm, 2.2) - 1.5)
        self._network.setInput(pictures)
        signs = np.ones((layout.OUTPUTS, 1, 1), np.float32)
        signs[layout.OFFSET, 0, 0] = signs[layout.FRONT, 0, 0] = signs[layout.LEAN, 0, 0] = mirror
        signs[layout.AXIS.start + 1] = across * down
        maps = self._network.forward()[0, :, ::down, ::across] * signs
        return np.asarray(maps, np.float32), pictures[0]


def _is_bare(pictures: NDArray[np.float32], u: float, v: float) -> bool:
    """Whether the frame shows only the empty field there. In poor light, noise can pass for a figure."""
    rows, columns = (slice(max(round(at) - BARE_PX, 0), round(at) + BARE_PX + 1) for at in (v, u))
    difference = np.moveaxis(pictures[:3, rows, columns] - pictures[3:6, rows, columns], 0, -1)
    return bool(np.abs(cv2.blur(np.ascontiguousarray(difference), (3, 3))).max() < BARE_DIFFERENCE)


@kernel
def _rectify(
    view: FrameView,
    left: float,
    top: float,
    step_x: float,
    step_y: float,
    height: float,
    brighten: float,
    out: NDArray[np.float32],
) -> None:
    image, empty, lens, rows, columns = view.image, view.empty, view.lens, out.shape[1], out.shape[2]
    scale, sums = brighten / 63.75 / 2, np.empty((columns, 6))
    for i in range(rows):
        y, sums[:] = top + i * step_y, -2.0
        for nudge in (-0.22 * step_x, 0.22 * step_x):  # Two samples, since the frame is finer.
            end = _pixels(view, left + nudge, y + nudge, height)
            for first in range(0, columns, STRAIGHT_PX):
                start, end = (
                    end,
                    _pixels(view, left + (first + STRAIGHT_PX) * step_x + nudge, y + nudge, height),
                )
                dim = dimming(view, start[2], start[3])
                for k in range(STRAIGHT_PX):
                    a, b = 1 - k / STRAIGHT_PX, k / STRAIGHT_PX
                    u, v = a * start[0] + b * end[0], a * start[1] + b * end[1]
                    seen = colour_at(image, u, v)
                    usual = colour_at(empty, a * start[2] + b * end[2], a * start[3] + b * end[3])
                    shown = 0 <= u < image.shape[1] and 0 <= v < image.shape[0]
                    for c in range(3):
                        sums[first + k, c] += min((seen[c] * dim[c] if shown else usual[c]) * scale, 2.0)
                        sums[first + k, 3 + c] += min(usual[c] * scale, 2.0)
        for j in range(columns):
            for c in range(6):
                out[c, i, j] = sums[j, c]
            sx, sy = slant_at(lens, left + j * step_x, y, height)
            out[6, i, j], out[7, i, j] = 2 * sx * math.copysign(1, step_x), 2 * sy * math.copysign(1, step_y)


@inline
def _pixels(view: FrameView, x: float, y: float, height: float) -> tuple[float, float, float, float]:
    """In the frame, then in the empty field."""
    eu, ev = project(view.lens, x, y, height)
    u, v = drifted(view, eu, ev)
    return u, v, eu, ev


FIGURE, OFFSET = layout.FIGURE, layout.OFFSET.start


@kernel
def _peaks(output: NDArray[np.float32]) -> Floats:
    """The outputs at each peak, averaged over the cells that vote for it, with its place in cells."""
    outputs, rows, columns = output.shape
    peaks, count = np.zeros((rows * columns // 4, outputs)), 0
    for i in range(1, rows - 1):
        for j in range(1, columns - 1):
            highest = output[FIGURE, i, j] > -1.7
            for k in range(9):
                highest &= k == 4 or output[FIGURE, i + k // 3 - 1, j + k % 3 - 1] < output[FIGURE, i, j]
            if not highest:
                continue
            total = 0.0
            for k in range(9):
                a, b = i + k // 3 - 1, j + k % 3 - 1
                weight = 1 / (1 + math.exp(-output[FIGURE, a, b])) ** 2
                total += weight
                for c in range(outputs):
                    peaks[count, c] += weight * (output[c, a, b] + b * (c == OFFSET) + a * (c == OFFSET + 1))
            for c in range(outputs):
                peaks[count, c] /= total
            peaks[count, FIGURE] = 1 / (1 + math.exp(-output[FIGURE, i, j]))
            count += 1
    return peaks[:count]
