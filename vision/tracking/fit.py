"""Fits a base's outline to its edges, and learns its shape and colour on the way."""

import math

import numpy as np

from vision.lens import Floats
from vision.scene import SIDES
from vision.tracking import strips as s
from vision.tracking.figure import Figure, Model
from vision.tracking.kernel import inline, invert, kernel, solve

EDGE_FLOOR_MM = 0.08
"""No single edge is trusted closer than this."""
SHARED = 4.0
"""Neighbouring points err together: this many count as one."""
CLEAR_MM = 0.3
"""An edge this uncertain counts half towards a figure's support."""
SLACKS_MM = (0.6, 0.2, 0.0)
"""Each round of the fit forgives an edge that disagrees by so much more than its own error."""
MOST_WEIGHT = (150.0, 150.0, 10.0, 10.0)
"""Per square millimetre, for each part of a shape. One view errs the same way however long it is watched."""
UNMOVED_TRUST, TRUSTED_RUN_MM = 0.12, 120.0
"""Until he has run over other paint, only this share of what his own edges say is believed."""
LEAST_RADIUS_MM = 0.3
UNKNOWNS = 7
"""x, y and heading, then the shape."""


@kernel
def edge_rows(base: Model, heading: float, edges: Floats) -> Floats:
    """How far each point moves outward for a step in each unknown."""
    cos, sin, rows = math.cos(heading), math.sin(heading), np.zeros((s.POINTS, UNKNOWNS))
    for i in range(s.POINTS):
        na, nb = edges[i, s.NORMAL_A], edges[i, s.NORMAL_B]
        rows[i, 0], rows[i, 1] = na * cos - nb * sin, na * sin + nb * cos
        if base.round:
            rows[i, 3] = 1.0
            continue
        rows[i, 2] = edges[i, s.ALONG] * nb - edges[i, s.ACROSS] * na
        rows[i, 3], rows[i, 4] = abs(na), abs(nb)
        rows[i, 5 if edges[i, s.ALONG] > 0 else 6] = 1 - abs(na) - abs(nb)
    return rows


@kernel
def robust_step(rows: Floats, edges: Floats, prior: Floats) -> tuple[Floats, Floats, Floats]:
    """The step that the edges ask for, the information behind it, and how far each edge agrees, 0 to 1."""
    step, normal, pull = np.zeros(UNKNOWNS), np.empty((UNKNOWNS, UNKNOWNS)), np.empty(UNKNOWNS)
    agree = np.zeros(s.POINTS)
    for slack in SLACKS_MM:
        for k in range(UNKNOWNS):
            pull[k] = 0.0
            for m in range(UNKNOWNS):
                normal[k, m] = prior[k, m]
        for i in range(s.POINTS):
            wanted = off = edges[i, s.OFFSET]
            for k in range(UNKNOWNS):
                off -= rows[i, k] * step[k]
            variance = edges[i, s.VARIANCE] + EDGE_FLOOR_MM**2 + slack**2
            agree[i] = 1 / (1 + off * off / (9 * variance)) ** 2
            weight = agree[i] / variance / SHARED
            for k in range(UNKNOWNS):
                pull[k] += weight * rows[i, k] * wanted
                for m in range(UNKNOWNS):
                    normal[k, m] += weight * rows[i, k] * rows[i, m]
        step = solve(normal, pull)
    return step, normal, agree


@kernel
def fit_outline(base: Model, figure: Figure, edges: Floats, learning: float) -> None:
    """Correct the pose by the edges. `learning` is how much of a fresh view of the shape this frame is.

    With none, the shape is moved all the way to this view of it, and nothing is remembered.
    """
    prior, known = np.zeros((UNKNOWNS, UNKNOWNS)), invert(figure.spread)
    for k in range(3):
        for m in range(3):
            prior[k, m] = known[k, m]
    for k in range(4):
        prior[3 + k, 3 + k] = figure.usual_weight[k] + figure.own_weight[k]
    step, normal, agree = robust_step(edge_rows(base, figure.heading, edges), edges, prior)
    spread = invert(normal)
    figure.x, figure.y, figure.heading = figure.x + step[0], figure.y + step[1], figure.heading + step[2]
    for k in range(3):
        for m in range(3):
            figure.spread[k, m] = (spread[k, m] + spread[m, k]) / 2
    for k in range(4):
        weight = 1 / spread[3 + k, 3 + k]
        gained, heard = max(weight - prior[3 + k, 3 + k], 0.0), learning * figure.flat**2
        total = figure.own_weight[k] + heard * gained + 1e-9
        pull = gained * (figure.shape[k] - figure.own_shape[k]) + weight * step[3 + k]
        figure.own_shape[k] += heard * pull / total
        figure.own_weight[k] = min(total, MOST_WEIGHT[k])
        figure.shape[k] += step[3 + k]
    if learning:
        weigh_shape(base, figure)
    keep_possible(base, figure.shape)
    rate = max(learning, 0.2) if learning else 1.0
    clarity = clarity_of(edges, agree)
    for k in range(SIDES):
        figure.clarity[k] += rate * (clarity[k] - figure.clarity[k])
    _learn_colour(figure, edges, agree, min(rate, 0.6))


@kernel
def clarity_of(edges: Floats, agree: Floats) -> Floats:
    """The mean inverse variance of the edges that face each way."""
    total, count = np.zeros(SIDES), np.full(SIDES, 1e-9)
    for i in range(s.POINTS):
        side = (
            int((math.atan2(edges[i, s.NORMAL_B], edges[i, s.NORMAL_A]) / math.tau + 1) * SIDES + 0.5) % SIDES
        )
        total[side] += agree[i] / edges[i, s.VARIANCE]
        count[side] += 1
    for side in range(SIDES):
        total[side] /= count[side]
    return total


@kernel
def weigh_shape(base: Model, figure: Figure) -> None:
    """His shape, from what has been seen of his own base and what is usual for bases like it."""
    trust = min(UNMOVED_TRUST + figure.run_mm / TRUSTED_RUN_MM, 1.0)
    for k in range(4):
        own, usual = trust * figure.own_weight[k], figure.usual_weight[k]
        figure.shape[k] = (own * figure.own_shape[k] + usual * figure.usual_shape[k]) / (own + usual)
    keep_possible(base, figure.shape)


@inline
def keep_possible(base: Model, shape: Floats) -> None:
    shape[0] = min(max(shape[0], 0.6 * base.half_length), 1.5 * base.half_length)
    shape[1] = shape[0] if base.round else min(max(shape[1], 0.6 * base.half_width), shape[0])
    for k in (2, 3):
        shape[k] = shape[1] if base.round else min(max(shape[k], LEAST_RADIUS_MM), shape[1])


@inline
def _learn_colour(figure: Figure, edges: Floats, agree: Floats, rate: float) -> None:
    own, support, total, grey, blue, red = figure.colour, 0.0, 0.3, 0.0, 0.0, 0.0
    for i in range(s.POINTS):
        weight = agree[i] / (1 + edges[i, s.VARIANCE] / CLEAR_MM**2)
        support += weight / s.POINTS
        a, b, c = (
            edges[i, s.INSIDE] - own[0],
            edges[i, s.INSIDE + 1] - own[1],
            edges[i, s.INSIDE + 2] - own[2],
        )
        like = weight / (1 + (a * a + b * b + c * c) / 20**2)
        total, grey, blue, red = total + like, grey + like * a, blue + like * b, red + like * c
    own[0], own[1], own[2] = (
        own[0] + rate * grey / total,
        own[1] + rate * blue / total,
        own[2] + rate * red / total,
    )
    figure.support = support * figure.flat
