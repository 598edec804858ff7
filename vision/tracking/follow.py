"""One frame's work on each figure: predict, follow the look, then fit the outline to the edges."""

import math

import numpy as np
from numpy.typing import NDArray

from vision.lens import Floats
from vision.tracking.appearance import align_look, learn_look, search_look
from vision.tracking.edges import find_edges
from vision.tracking.figure import FALLEN, LOST, STANDING, Figure, Figures, Model, turn_round
from vision.tracking.fit import fit_outline
from vision.tracking.kernel import FrameView, inline, kernel, length
from vision.tracking.neighbours import gaps_to, keep_apart, learn_front, learn_pressing, near_to, taken
from vision.tracking.strips import COLUMNS, POINTS

SKIPPED, BY_LOOK, BY_RIM, CLOSELY = range(4)
"""How closely a figure is measured. The last is for those at the carrier, who never give up their turn."""
FRESH_VIEW = 0.15
"""How much of a new view of a base's shape each frame gives."""
SETTLING_ROUNDS = 4
PLAINLY_RUNNING_MM_S, FASTEST_MM_S = 45.0, 300.0


@kernel
def follow_looks(
    view: FrameView, base: Model, figures: Figures, care: NDArray[np.int64], time_s: float
) -> None:
    pose, other = np.empty(3), np.empty(3)
    for i in range(len(figures)):
        figure = figures[i]
        if figure.state > FALLEN:
            continue
        step_s = figure.step_s = min(max(time_s - figure.measured_s, 1e-3), 0.25)
        figure.x, figure.y = figure.x - figure.coasted[0], figure.y - figure.coasted[1]
        coast_s = step_s if care[i] == SKIPPED else 0.0
        figure.coasted[0], figure.coasted[1] = figure.vx * coast_s, figure.vy * coast_s
        if care[i] == SKIPPED:
            figure.x, figure.y = figure.x + figure.coasted[0], figure.y + figure.coasted[1]
            continue
        pose[0], pose[1] = figure.x + figure.vx * step_s, figure.y + figure.vy * step_s
        pose[2] = figure.heading + figure.spin * step_s
        misfit = align_look(view, base, figure, pose)
        if misfit > 1.4 * figure.usual_misfit + 0.06:
            other[0], other[1], other[2] = figure.x, figure.y, figure.heading
            search_look(
                view, base, figure, other, min(1 + FASTEST_MM_S * step_s, 25.0), min(0.05 + 2 * step_s, 0.2)
            )
            again = align_look(view, base, figure, other)
            if again < misfit and not taken(base, figures, i, other[0], other[1]):
                misfit, pose[0], pose[1], pose[2] = again, other[0], other[1], other[2]
        dx, dy, turn = pose[0] - figure.x, pose[1] - figure.y, pose[2] - figure.heading
        keep = math.exp(-step_s / 0.02)
        figure.vx, figure.vy = (
            keep * figure.vx + (1 - keep) * dx / step_s,
            keep * figure.vy + (1 - keep) * dy / step_s,
        )
        figure.spin = 0.5 * (figure.spin + turn / step_s)
        slip = (0.2 + 1.0 * misfit) ** 2 + (0.03 * length(dx, dy)) ** 2 + (1.5 * turn) ** 2
        figure.spread[0, 0] += slip
        figure.spread[1, 1] += slip
        figure.spread[2, 2] += slip / 25
        figure.x, figure.y, figure.heading, figure.misfit, figure.measured_s = (
            pose[0],
            pose[1],
            pose[2],
            misfit,
            time_s,
        )


@kernel
def fit_edges(view: FrameView, base: Model, figures: Figures, care: NDArray[np.int64], time_s: float) -> None:
    """Finish the frame for figures whom `follow_looks` has moved."""
    edges, crawling = np.empty((POINTS, COLUMNS)), 0
    for figure in figures:
        crawling += figure.state == STANDING and length(figure.vx, figure.vy) > 20
    running = crawling > max(0.15 * len(figures), 1)
    for i in range(len(figures)):
        figure = figures[i]
        if care[i] == SKIPPED or figure.state > FALLEN:
            continue
        if figure.state == STANDING:
            near = near_to(base, figures, i)
            if care[i] != BY_LOOK:
                _measure(view, base, figure, edges, FRESH_VIEW)
            if figure.support < figure.usual_support and taken(base, figures, i, figure.x, figure.y):
                figure.state, figure.missed = LOST, 1
                continue
            gaps = gaps_to(base, figures, i, near)
            keep_apart(figures, i, near, gaps)
            if running or length(figure.vx, figure.vy) > PLAINLY_RUNNING_MM_S:
                learn_front(figure, gaps, figure.step_s)
            if running:
                learn_pressing(figure, gaps, figure.step_s)
        learn_look(view, base, figure, 0.5)
        if figure.forward + figure.looks_forward < -0.3:
            turn_round(figure)
        _watch_for_fall(figure, time_s, figure.step_s)


@kernel
def _measure(view: FrameView, base: Model, figure: Figure, edges: Floats, learning: float) -> None:
    figure.flat = find_edges(view, base, (figure.x, figure.y, figure.heading), figure.shape, edges)
    fit_outline(base, figure, edges, learning)


@inline
def _watch_for_fall(figure: Figure, time_s: float, step_s: float) -> None:
    if figure.misfit > figure.usual_misfit + 0.1 or figure.support < 0.55 * figure.usual_support - 0.02:
        figure.shaken |= figure.state == STANDING
        figure.tumble += max(figure.misfit - figure.usual_misfit, 0.0) * step_s
    elif figure.support > max(0.8 * figure.usual_support, 0.2) and not figure.swayed:
        figure.shaken = False
    # A slow fall must not become the usual.
    figure.usual_misfit += 0.1 * (
        min(figure.misfit, figure.usual_misfit + 2.5 * step_s) - figure.usual_misfit
    )
    if not figure.shaken:
        figure.tumble = 0.0
        figure.usual_support += min(1.5 * step_s, 0.05) * (figure.support - figure.usual_support)
        figure.steady_s, figure.stood[0], figure.stood[1] = time_s, figure.x, figure.y


@kernel
def settle(view: FrameView, base: Model, figures: Figures, index: int, spread_mm: float, starts: int) -> None:
    """Fit a figure whose place is known only roughly, from several starts, and learn its look afresh."""
    figure = figures[index]
    edges = np.empty((POINTS, COLUMNS))
    start, best = figures[index : index + 1].copy(), figures[index : index + 1].copy()
    best[0].support = -1.0 if figure.state == STANDING else 0.0
    for attempt in range(starts if figure.state == STANDING else 0):
        figures[index] = start[0]
        for turn in range(SETTLING_ROUNDS):
            figure.spread[:] = 0.0
            figure.spread[0, 0] = figure.spread[1, 1] = spread_mm**2
            figure.spread[2, 2] = (spread_mm / 9) ** 2
            if turn == 0 and attempt:
                push = spread_mm * (1 - 2 * (attempt % 2))
                figure.x += push * (attempt in (1, 2))
                figure.y += push * (attempt in (3, 4))
                figure.heading += push / 9 * (attempt > 4)
            _measure(view, base, figure, edges, 0.0 if turn < SETTLING_ROUNDS - 1 else 0.7)
        if figure.support > best[0].support + 0.02:
            best[0] = figures[index]
    figures[index] = best[0]
    figure.usual_support = figure.support
    learn_look(view, base, figure, 1.0)
