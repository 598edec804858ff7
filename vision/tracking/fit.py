"""Fits a base's outline to its edges, and learns its shape and colour on the way."""

import math

import numpy as np

from vision.lens import Floats
from vision.tracking import edges as e
from vision.tracking.figure import Figure, Model
from vision.tracking.kernel import FrameView, dimming, inline, invert, kernel, locate, shade_at, solve

EDGE_FLOOR_MM = 0.12
"""No single edge is trusted closer than this."""
SHARED = 3.0
"""Neighbouring edge searches err together: this many count as one."""


@kernel
def fit_outline(base: Model, figure: Figure, edges: Floats, learning: float, share: float) -> None:
    """Correct the pose and the shape by the edges that agree with each other and with the prediction."""
    cos, sin = math.cos(figure.heading), math.sin(figure.heading)
    rows, agree = np.zeros((e.POINTS, 6)), np.zeros(e.POINTS)
    for i in range(e.POINTS):
        na, nb = edges[i, e.NORMAL_A], edges[i, e.NORMAL_B]
        rows[i, 0], rows[i, 1] = na * cos - nb * sin, na * sin + nb * cos
        rows[i, 2], rows[i, 3] = edges[i, e.ALONG] * nb - edges[i, e.ACROSS] * na, 1.0
        rows[i, 4 if na > 0 else 5] = 1 - abs(na) - abs(nb)
    prior, known = np.zeros((6, 6)), invert(figure.spread)
    for k in range(3):
        prior[3 + k, 3 + k] = figure.shape_weight[k]
        for m in range(3):
            prior[k, m] = known[k, m]
    step, normal, pull = np.zeros(6), np.empty((6, 6)), np.empty(6)
    for slack in (0.6, 0.2, 0.0):
        for k in range(6):
            pull[k] = 0.0
            for m in range(6):
                normal[k, m] = prior[k, m]
        for i in range(e.POINTS):
            if edges[i, e.VARIANCE] > 4:
                continue
            wanted = off = edges[i, e.OFFSET] - figure.shape[0]
            for k in range(6):
                off -= rows[i, k] * step[k]
            variance = edges[i, e.VARIANCE] + EDGE_FLOOR_MM**2
            agree[i] = 1 / (1 + off * off / (6 * (variance + slack**2))) ** 2
            weight = agree[i] / (variance + slack**2) / (SHARED * (1 + share) / 2)
            for k in range(6):
                pull[k] += weight * rows[i, k] * wanted
                for m in range(6):
                    normal[k, m] += weight * rows[i, k] * rows[i, m]
        step = solve(normal, pull)
    spread = invert(normal)
    figure.x, figure.y, figure.heading = figure.x + step[0], figure.y + step[1], figure.heading + step[2]
    for k in range(3):
        for m in range(3):
            figure.spread[k, m] = (spread[k, m] + spread[m, k]) / 2
        gained = 1 / spread[3 + k, 3 + k] - figure.shape_weight[k]
        figure.shape[k] += step[3 + k] * (learning if learning else 1.0)
        figure.shape_weight[k] = min(figure.shape_weight[k] + learning * gained, 400.0 if k == 0 else 30.0)
    figure.shape[0] = min(max(figure.shape[0], -0.5), 0.5)
    for k in (1, 2):
        figure.shape[k] = min(max(figure.shape[k], 0.3), base.half_width)
    _learn_colours(base, figure, edges, agree, 0.2 if 0 < learning < 1 else 0.6)
    figure.support /= share


@inline
def _learn_colours(base: Model, figure: Figure, edges: Floats, agree: Floats, rate: float) -> None:
    own, support, total, grey, blue, red = figure.colour, 0.0, 0.3, 0.0, 0.0, 0.0
    for i in range(e.POINTS):
        weight = agree[i] / (1 + edges[i, e.VARIANCE] / 0.3**2)
        if weight == 0:
            continue
        support += weight / e.POINTS
        a, b, c = (
            edges[i, e.INSIDE] - own[0],
            edges[i, e.INSIDE + 1] - own[1],
            edges[i, e.INSIDE + 2] - own[2],
        )
        like = weight / (1 + (a * a + b * b + c * c) / 20**2)
        total, grey, blue, red = total + like, grey + like * a, blue + like * b, red + like * c
        wall, counts = base.walls[int(edges[i, e.WALL_SIDE])], weight * edges[i, e.WALL_WEIGHT]
        wall[0] = wall[0] * (1 - counts / 300) + counts * min(max(edges[i, e.WALL_SHADE], 0.1), 1.3)
        wall[1] = wall[1] * (1 - counts / 300) + counts
    own[0], own[1], own[2] = (
        own[0] + rate * grey / total,
        own[1] + rate * blue / total,
        own[2] + rate * red / total,
    )
    figure.support = support


@kernel
def learn_rim(view: FrameView, base: Model, figure: Figure) -> None:
    """Correct a guess at the base's colour to the commonest one just inside its outline."""
    edges, shades = np.empty((e.POINTS, e.COLUMNS)), np.empty((e.POINTS, 3))
    e.lay_out(base, figure, edges)
    cos, sin = math.cos(figure.heading), math.sin(figure.heading)
    for i in range(e.POINTS):
        a, b = edges[i, e.ALONG] - 1.3 * edges[i, e.NORMAL_A], edges[i, e.ACROSS] - 1.3 * edges[i, e.NORMAL_B]
        u, v = locate(view, figure.x + a * cos - b * sin, figure.y + a * sin + b * cos, base.height)
        shades[i, 0], shades[i, 1], shades[i, 2] = shade_at(view.image, u, v, dimming(view, u, v))
    best, most = 0, 0.0
    for i in range(e.POINTS):
        alike = guessed = 0.0
        for j in range(e.POINTS):
            unlike = 0.0
            for c in range(3):
                unlike += (shades[i, c] - shades[j, c]) ** 2
            alike += 1 / (1 + unlike / 10**2)
        for c in range(3):
            guessed += (shades[i, c] - figure.colour[c]) ** 2
        if alike / (1 + guessed / 70**2) > most:
            best, most = i, alike / (1 + guessed / 70**2)
    for c in range(3):
        figure.colour[c] = shades[best, c]
