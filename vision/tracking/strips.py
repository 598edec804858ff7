"""The picture round a base's outline, unrolled into a strip: a row of samples across each of its points."""

import math

import numpy as np
from numpy.typing import NDArray

from vision.lens import Floats
from vision.tracking.figure import slant_at
from vision.tracking.kernel import FrameView, dimming, drifted, inline, kernel, length, project, shade_at

Singles = NDArray[np.float32]

POINTS = 48
ALONG, ACROSS, NORMAL_A, NORMAL_B, OFFSET, VARIANCE, INSIDE = range(7)
COLUMNS = INSIDE + 3
"""Of a table with a row for each point. The first four are in the base's own frame."""
SAMPLES, INNER, PITCH_MM = 20, 9, 0.45
"""Across the outline, which sample `INNER` lies on."""
CHANNELS = 8
"""The frame's colour, how it differs from the empty field's, and the step in brightness of each."""
HINTS = 4
"""Of each point: how much wall shows, the slant along the rim, the blur, and how the outline curves."""
TURN_MM = 3.0
"""Points are spread as if each radian of a corner were this much longer."""


@kernel
def lay_out(shape: Floats, edges: Floats) -> None:
    """Spread the points and their normals round an outline, clockwise from the middle of its front."""
    half_length, half_width = shape[0], shape[1]
    front, back = min(shape[2], half_width), min(shape[3], half_width)
    nose, tail = half_width - front, half_width - back
    side = max(2 * half_length - front - back, 0.0)
    first, second = (front + TURN_MM) * math.pi / 2, (back + TURN_MM) * math.pi / 2
    for i in range(POINTS // 2):
        way = (i + 0.5) / (POINTS // 2) * (nose + first + side + second + tail)
        turn = min(max((way - nose) / first, 0.0), 1.0)
        turn += min(max((way - nose - first - side) / second, 0.0), 1.0)
        na, nb = math.cos(turn * math.pi / 2), math.sin(turn * math.pi / 2)
        if way < nose + first:
            along, across = half_length - front + front * na, min(way, nose) + front * nb
        elif way < nose + first + side:
            along, across = half_length - front - (way - nose - first), half_width
        else:
            along = back - half_length + back * na
            across = tail - max(way - nose - first - side - second, 0.0) + back * nb
        for row, flank in ((i, 1.0), (POINTS - 1 - i, -1.0)):
            edges[row, ALONG], edges[row, ACROSS] = along, flank * across
            edges[row, NORMAL_A], edges[row, NORMAL_B] = na, flank * nb


@inline
def _squeezed(difference: float, knee: float) -> float:
    """Green on green matters as much as white on black."""
    return 2 * difference / (abs(difference) + knee)


@kernel
def read_strip(
    view: FrameView,
    pose: tuple[float, float, float],
    height: float,
    brighten: float,
    edges: Floats,
    strip: Singles,
    hints: Singles,
) -> None:
    """Sample round the outline that `edges` lays out. A point off the picture gets a variance of -1."""
    image, empty, lens = view.image, view.empty, view.lens
    (x0, y0, heading), seen = pose, np.empty((SAMPLES + 2, 3))
    cos, sin = math.cos(heading), math.sin(heading)
    u0, v0 = project(lens, x0, y0, height)
    ux, vx = project(lens, x0 + 1, y0, height)
    uy, vy = project(lens, x0, y0 + 1, height)
    ux, vx, uy, vy = ux - u0, vx - v0, uy - u0, vy - v0
    (sx, sy), dim = slant_at(lens, x0, y0, height), dimming(view, u0, v0)
    for i in range(POINTS):
        edge, before = edges[i], edges[i - 1]
        nx, ny = edge[NORMAL_A] * cos - edge[NORMAL_B] * sin, edge[NORMAL_A] * sin + edge[NORMAL_B] * cos
        x, y = x0 + edge[ALONG] * cos - edge[ACROSS] * sin, y0 + edge[ALONG] * sin + edge[ACROSS] * cos
        du, dv = PITCH_MM * (nx * ux + ny * uy), PITCH_MM * (nx * vx + ny * vy)
        eu, ev = project(lens, x, y, height)
        u, v = drifted(view, eu, ev)
        edge[VARIANCE] = 0.0 if 5 < u < image.shape[1] - 6 and 5 < v < image.shape[0] - 6 else -1.0
        after = edges[(i + 1) % POINTS]
        mm_per_px = length(ny * ux - nx * uy, ny * vx - nx * vy) / abs(ux * vy - uy * vx)
        hints[i, 0] = -0.7 * height * (sx * nx + sy * ny)
        hints[i, 1] = 2 * (sx * ny - sy * nx)
        hints[i, 2] = 4 * (mm_per_px - 0.6)
        hints[i, 3] = 2 * (before[NORMAL_A] * after[NORMAL_B] - before[NORMAL_B] * after[NORMAL_A])
        for k in range(SAMPLES + 2):
            seen[k, 0], seen[k, 1], seen[k, 2] = shade_at(
                image, u + (k - INNER - 1) * du, v + (k - INNER - 1) * dv, dim
            )
        late = min(max((view.colour_dx * du + view.colour_dy * dv) / (du * du + dv * dv), -1.0), 1.0)
        last = 0.0
        for k in range(SAMPLES):
            other = k + 2 if late > 0 else k
            grey = seen[k + 1, 0]
            blue = seen[k + 1, 1] + abs(late) * (seen[other, 1] - seen[k + 1, 1])
            red = seen[k + 1, 2] + abs(late) * (seen[other, 2] - seen[k + 1, 2])
            behind = shade_at(empty, eu + (k - INNER) * du, ev + (k - INNER) * dv, (1.0, 1.0, 1.0))
            out = strip[i, k]
            out[0], out[1], out[2] = brighten * grey / 64 - 1.7, brighten * blue / 16, brighten * red / 16
            out[3] = _squeezed(brighten * (grey - behind[0]), 40.0)
            out[4] = _squeezed(brighten * (blue - behind[1]), 10.0)
            out[5] = _squeezed(brighten * (red - behind[2]), 10.0)
            out[6] = _squeezed(brighten * (grey - seen[k, 0]), 12.0)
            out[7] = _squeezed(brighten * (behind[0] - last), 12.0) if k else 0.0
            last = behind[0]
        for c in range(3):
            edge[INSIDE + c] = (seen[INNER - 4, c] + seen[INNER - 3, c]) / 2
