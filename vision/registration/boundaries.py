"""The sidelines and goal lines in a view from above: where its yard lines end, and where they stop."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.calibration.stills import Mask
from vision.frames import Image
from vision.lens import Floats
from vision.registration.top_view import TopView
from vision.registration.yard_lines import whiteness

PAINT = 18.0
"""Grey levels by which a line is whiter than the turf."""
LEAST_MM = 25.0
"""Of a line, seen, before anything is said of it."""
OTHER_COLOUR = 45.0


@dataclass(frozen=True)
class Edge:
    """One side of what is known to be the field of play, in the phone's millimetres."""

    mm: float
    painted: bool
    """It is the inner edge of a sideline or a goal line. Otherwise the picture merely shows no further."""


@dataclass(frozen=True)
class Boundaries:
    """The four sides of the field of play, as far as it is seen."""

    left: Edge
    right: Edge
    far: Edge
    near: Edge


def boundaries_of(view: TopView, empty: Image, seen: Mask, step_mm: float) -> Boundaries | None:
    white, scale = whiteness(empty).astype(np.float32), view.px_per_mm
    side = round(3.5 * scale)
    lines_mm = np.arange(np.ceil(view.low_mm[0] / step_mm), view.high_mm[0] / step_mm) * step_mm
    columns = ((lines_mm - view.low_mm[0]) * scale).round().astype(int)
    inside = (columns >= side) & (columns < white.shape[1] - side)
    lines_mm, columns = lines_mm[inside], columns[inside]
    crest = cv2.dilate(white, np.ones((1, 2 * round(0.8 * scale) + 1)))[:, columns]
    known = seen[:, columns] & seen[:, columns - side] & seen[:, columns + side]
    painted = known & (crest - np.maximum(white[:, columns - side], white[:, columns + side]) > PAINT)
    rows = np.flatnonzero((painted.sum(1) >= 2) & (painted.sum(1) >= 0.4 * known.sum(1)))
    runs = np.split(rows, np.flatnonzero(np.diff(rows) > 6 * scale) + 1)
    # Art can hide the lines for a stretch; specks beyond a sideline are short.
    if not (runs := [run for run in runs if len(run) > 12 * scale]):
        return None
    top, bottom = int(runs[0][0]), int(runs[-1][-1])
    lengths = known[top:bottom].sum(0)
    shares = painted[top:bottom].sum(0) / lengths.clip(1)
    if len(present := np.flatnonzero((shares > 0.4) & (lengths > 0.4 * LEAST_MM * scale))) < 2:
        return None
    first, last = _unbroken(present.tolist(), (shares < 0.15) & (lengths > LEAST_MM * scale))
    between = slice(columns[first], columns[last])
    far, near = (
        _sideline(view, white[:, between], seen[:, between], *end) for end in ((top, -1), (bottom, 1))
    )
    left, right = (
        _goal_line(view, empty[top:bottom], seen[top:bottom], float(lines_mm[line]), way * step_mm)
        for line, way in ((first, -1), (last, 1))
    )
    return Boundaries(left, right, far, near)


def _unbroken(lines: list[int], absent: Mask) -> tuple[int, int]:
    """An end line lies on the even spacing too, but beyond a place where there is no line."""
    if len(lines) > 3 and absent[lines[0] + 1]:
        del lines[0]
    if len(lines) > 3 and absent[lines[-1] - 1]:
        del lines[-1]
    return lines[0], lines[-1]


def _sideline(view: TopView, white: NDArray[np.float32], seen: Mask, end: int, way: int) -> Edge:
    """`end` is the last row with yard lines."""
    scale = view.px_per_mm
    rows = end + way * np.arange(-round(6 * scale), round(10 * scale))
    rows = rows[(rows >= 0) & (rows < len(white))]
    whole = seen[rows[: round(9 * scale)]].all(0)
    if whole.sum() > LEAST_MM * scale:
        levels = np.median(white[rows][:, whole], axis=1).astype(float)
        if (rise := _rise(levels)) is not None:
            return Edge(view.low_mm[1] + (rows[0] + way * rise) / scale, True)
    return Edge(view.low_mm[1] + end / scale, False)


def _goal_line(view: TopView, empty: Image, seen: Mask, last_mm: float, step_mm: float) -> Edge:
    """`last_mm` is the last thin line, and `step_mm` leads outward. A wide goal line is not a thin one."""
    for line_mm in (last_mm, last_mm + step_mm):
        if (edge_mm := _end_zone_beyond(view, empty, seen, line_mm, step_mm)) is not None:
            return Edge(edge_mm, True)
    return Edge(last_mm, False)


def _end_zone_beyond(view: TopView, empty: Image, seen: Mask, line_mm: float, step_mm: float) -> float | None:
    """The line's inner edge, if there is one, and other paint or no more yard lines lie beyond it."""
    scale, way = view.px_per_mm, int(np.sign(step_mm))

    def strip(start_mm: float, end_mm: float) -> tuple[Floats, Mask]:
        origin = round((line_mm - view.low_mm[0]) * scale)
        columns = origin + way * np.arange(round(start_mm * scale), round(end_mm * scale))
        inside = columns.min() >= 0 and columns.max() < empty.shape[1]
        columns = columns.clip(0, empty.shape[1] - 1)
        return empty[:, columns].astype(float), seen[:, columns].all(1) & inside

    (line, on_line), (inner, on_inner), (outer, on_outer) = strip(-5, 6), strip(-12, -5), strip(9, 13)
    following, on_following = strip(abs(step_mm) - 4, abs(step_mm) + 4)
    if (rows := on_line & on_inner & on_outer).sum() < LEAST_MM * scale:
        return None
    if (rise := _rise(np.percentile(line[rows].min(2), 30, axis=0))) is None:
        return None
    colours = np.linalg.norm(np.median(inner[rows], axis=1) - np.median(outer[rows], axis=1), axis=1)
    if np.percentile(colours, 20) < OTHER_COLOUR:
        # An end zone of plain turf. Art at midfield can hide a line too, but not on turf.
        following = following[on_following]
        plain = np.ptp(following.min(2), axis=1) < PAINT
        plain &= np.linalg.norm(following.mean(1) - np.median(inner[rows], (0, 1)), axis=1) < OTHER_COLOUR
        if plain.sum() < max(2 * LEAST_MM * scale, 0.3 * len(plain)):
            return None
    start = round((line_mm - view.low_mm[0]) * scale) + way * round(-5 * scale)
    return float(view.low_mm[0] + (start + way * rise) / scale)


def _rise(levels: Floats) -> float | None:
    """Where they first climb half way from the turf to white paint."""
    turf = float(np.median(levels[:5]))
    if levels.max() - turf < 2.5 * PAINT:
        return None
    half = (turf + levels.max()) / 2
    k = int(np.argmax(levels > half))
    return float(k - (levels[k] - half) / (levels[k] - levels[k - 1])) if k else None
