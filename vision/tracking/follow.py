"""One frame's work on each figure: predict, follow his template, then fit the outline to the edges."""

import math

import numpy as np
from numpy.typing import NDArray

from vision.lens import Floats
from vision.tracking.appearance import align_template, learn_template, search_template
from vision.tracking.edges import find_edges
from vision.tracking.figure import (
    COVERED,
    CRAWLING_MM_S,
    FALLEN,
    LOST,
    STANDING,
    Figure,
    Figures,
    Model,
    turn_round,
)
from vision.tracking.fit import fit_outline
from vision.tracking.kernel import FrameView, inline, kernel, length
from vision.tracking.neighbours import gaps_to, keep_apart, learn_front, learn_pressing, near_to, taken

SKIPPED, BY_TEMPLATE, BY_RIM = range(3)
"""The effort that a figure gets in a frame."""

# A misfit runs from 0 to 1. Each of these is on top of the figure's usual one.
POOR_SHARE, POOR_MISFIT = 1.4, 0.06
"""Past this share of the usual and this much more, the template is searched for."""
SHAKEN_MISFIT, HIDDEN_MISFIT, BACK_MISFIT = 0.1, 0.38, 0.2
"""He may be falling; something has come over him; it is he again."""
MISFIT_RATE, MISFIT_RISE_PER_S = 0.1, 2.5
"""How quickly the usual misfit follows. A slow fall must not become the usual."""
SHAKEN_SUPPORT, STEADY_SUPPORT, SUPPORT_NOISE, LEAST_SUPPORT = 0.55, 0.8, 0.02, 0.2
"""Shares of his usual edges at which he is shaken and steady again, their noise, and the least in all."""
SUPPORT_PER_S, MOST_SUPPORT_RATE = 1.5, 0.05

FASTEST_MM_S, FASTEST_TURN_S, LEAST_SEARCH_MM, LEAST_SEARCH_TURN = 300.0, 2.0, 1.0, 0.05
MOST_SEARCH_MM, MOST_SEARCH_TURN, LONG_STEP_SEARCH_MM = 25.0, 0.2, 9.0
"""How far a search reaches. Turns are in radians."""
LONG_STEP_S, LONGEST_COAST_S = 0.085, 1.5
"""After the first of these he is sought along his way. After the second his speed no longer says where."""
VELOCITY_S, SPIN_SHARE = 0.02, 0.5
"""How quickly his velocity and his spin follow what is measured."""
SLIP_MM, SLIP_PER_MISFIT_MM, SLIP_PER_MM, SLIP_PER_TURN_MM, SLIP_ARM_MM = 0.2, 1.0, 0.03, 1.5, 5.0
"""How far a step by the template may be out. Divided by the last, that is an angle."""
PLAINLY_RUNNING_MM_S, RUNNING_SHARE = 45.0, 0.15
BACKWARD_ODDS = -0.3
TEMPLATE_RATE = 0.5
"""How much of a new template each frame gives."""
FRESH_VIEW, FRESH_VIEWS_S, SETTLED_VIEW = 0.15, 3.0, 0.7
"""How much of a new view of his shape a fit gives: at least, for each second since the last, and at most."""
SETTLING_ROUNDS, SETTLING_ARM_MM, SETTLING_STARTS = 4, 9.0, (0, -1, 1)


@kernel
def follow_templates(
    view: FrameView, base: Model, figures: Figures, effort: NDArray[np.int64], time_s: float
) -> None:
    """A figure who is hidden in mid-run coasts on, and is tried in each frame until he shows again."""
    pose = np.empty(3)
    for i in range(len(figures)):
        figure = figures[i]
        step_s = max(time_s - figure.measured_s, 1e-3)
        figure.coasting &= figure.state > FALLEN and step_s < LONGEST_COAST_S
        if figure.state > FALLEN and not figure.coasting:
            continue
        step_s = figure.step_s = min(step_s, LONGEST_COAST_S)
        figure.x, figure.y = figure.x - figure.coasted[0], figure.y - figure.coasted[1]
        figure.coasted[0] = figure.coasted[1] = 0.0
        if effort[i] != SKIPPED and not (figure.coasting and figure.under_hand):
            misfit = _best_fit(view, base, figures, i, pose)
            allowed = BACK_MISFIT if figure.coasting or step_s > 2 * LONG_STEP_S else HIDDEN_MISFIT
            falling = figure.state == FALLEN or (
                figure.shaken and not figure.coasting and step_s < LONG_STEP_S
            )
            if misfit < figure.usual_misfit + allowed or falling:
                if figure.coasting:
                    figure.state, figure.coasting, figure.missed = STANDING, False, 0
                _move(figure, pose, misfit, time_s)
                continue
            figure.state, figure.coasting = max(figure.state, COVERED), True
        figure.coasted[0], figure.coasted[1] = figure.vx * step_s, figure.vy * step_s
        figure.x, figure.y = figure.x + figure.coasted[0], figure.y + figure.coasted[1]


@kernel
def _best_fit(view: FrameView, base: Model, figures: Figures, index: int, pose: Floats) -> float:
    """Puts where his template fits best in `pose`, and gives the misfit there."""
    figure, other = figures[index], np.empty(3)
    step_s = figure.step_s
    pose[0], pose[1] = figure.x + figure.vx * step_s, figure.y + figure.vy * step_s
    pose[2] = figure.heading + figure.spin * min(step_s, LONG_STEP_S)
    misfit, long_step = align_template(view, base, figure, pose), step_s > LONG_STEP_S
    reach_mm = (
        LONG_STEP_SEARCH_MM if long_step else min(LEAST_SEARCH_MM + FASTEST_MM_S * step_s, MOST_SEARCH_MM)
    )
    turn = min(LEAST_SEARCH_TURN + FASTEST_TURN_S * step_s, MOST_SEARCH_TURN)
    # He may have been stopped anywhere on his way.
    for share in (1.0, 0.5, 0.0):
        if misfit > POOR_SHARE * figure.usual_misfit + POOR_MISFIT and (long_step or not share):
            other[0], other[1] = figure.x + figure.vx * step_s * share, figure.y + figure.vy * step_s * share
            other[2] = figure.heading
            search_template(view, base, figure, other, reach_mm, turn)
            again = align_template(view, base, figure, other)
            if again < misfit and not taken(base, figures, index, other[0], other[1]):
                misfit, pose[0], pose[1], pose[2] = again, other[0], other[1], other[2]
    return misfit


@inline
def _move(figure: Figure, pose: Floats, misfit: float, time_s: float) -> None:
    dx, dy, turn, step_s = pose[0] - figure.x, pose[1] - figure.y, pose[2] - figure.heading, figure.step_s
    new = 1 - math.exp(-step_s / VELOCITY_S)
    figure.vx += new * (dx / step_s - figure.vx)
    figure.vy += new * (dy / step_s - figure.vy)
    figure.spin += SPIN_SHARE * (turn / step_s - figure.spin)
    slip = (SLIP_MM + SLIP_PER_MISFIT_MM * misfit) ** 2
    slip += (SLIP_PER_MM * length(dx, dy)) ** 2 + (SLIP_PER_TURN_MM * turn) ** 2
    figure.spread[0, 0] += slip
    figure.spread[1, 1] += slip
    figure.spread[2, 2] += slip / SLIP_ARM_MM**2
    figure.x, figure.y, figure.heading = pose[0], pose[1], pose[2]
    figure.misfit, figure.measured_s = misfit, time_s


def fit_rims(
    view: FrameView, base: Model, figures: Figures, effort: NDArray[np.int64], time_s: float
) -> None:
    """Finish the frame for figures whom `follow_templates` has moved."""
    edges, flat = find_edges(view, base, _outlines_to_fit(figures, effort))
    _finish(view, base, figures, effort, edges, flat, time_s)


@kernel
def _outlines_to_fit(figures: Figures, effort: NDArray[np.int64]) -> Floats:
    """Of those whose `effort` is then `BY_RIM`. One who may be falling, or was long unseen, is among them."""
    outlines, count = np.empty((len(figures), 7)), 0
    for i in range(len(figures)):
        figure = figures[i]
        if effort[i] == SKIPPED:
            continue
        troubled = figure.shaken or figure.misfit > figure.usual_misfit + SHAKEN_MISFIT
        due = effort[i] == BY_RIM or troubled or figure.step_s > LONG_STEP_S
        effort[i] = BY_RIM if due and figure.state == STANDING else BY_TEMPLATE
        if effort[i] == BY_RIM:
            outlines[count, 0], outlines[count, 1], outlines[count, 2] = figure.x, figure.y, figure.heading
            for k in range(4):
                outlines[count, 3 + k] = figure.shape[k]
            count += 1
    return outlines[:count]


@kernel
def _finish(
    view: FrameView,
    base: Model,
    figures: Figures,
    effort: NDArray[np.int64],
    edges: Floats,
    flat: Floats,
    time_s: float,
) -> None:
    crawling, fitted = 0, 0
    for figure in figures:
        crawling += figure.state == STANDING and length(figure.vx, figure.vy) > CRAWLING_MM_S
    running = crawling > max(RUNNING_SHARE * len(figures), 1)
    for i in range(len(figures)):
        figure = figures[i]
        if effort[i] == SKIPPED or figure.state > FALLEN:
            continue
        step_s = min(figure.step_s, LONG_STEP_S)
        if figure.state == STANDING:
            if effort[i] == BY_RIM:
                learning = min(max(FRESH_VIEWS_S * (time_s - figure.rim_s), FRESH_VIEW), SETTLED_VIEW)
                figure.flat, figure.rim_s = flat[fitted], time_s
                fit_outline(base, figure, edges[fitted], learning)
                fitted += 1
            if figure.support < figure.usual_support and taken(base, figures, i, figure.x, figure.y):
                figure.state, figure.missed = LOST, 1
                continue
            near = near_to(base, figures, i)
            gaps = gaps_to(base, figures, i, near)
            keep_apart(figures, i, near, gaps)
            if running or length(figure.vx, figure.vy) > PLAINLY_RUNNING_MM_S:
                learn_front(figure, gaps, step_s)
            if running:
                learn_pressing(figures, i, near, gaps, step_s)
        learn_template(view, base, figure, TEMPLATE_RATE)
        if figure.forward + figure.seems_forward < BACKWARD_ODDS:
            turn_round(figure)
        _watch_for_fall(figure, time_s, step_s)


@inline
def _watch_for_fall(figure: Figure, time_s: float, step_s: float) -> None:
    extra_misfit = figure.misfit - figure.usual_misfit
    if extra_misfit > SHAKEN_MISFIT or figure.support < SHAKEN_SUPPORT * figure.usual_support - SUPPORT_NOISE:
        figure.shaken |= figure.state == STANDING
        figure.tumble += max(extra_misfit, 0.0) * step_s
    elif figure.support > max(STEADY_SUPPORT * figure.usual_support, LEAST_SUPPORT) and not figure.swayed:
        figure.shaken = False
    figure.usual_misfit += MISFIT_RATE * min(extra_misfit, MISFIT_RISE_PER_S * step_s)
    if not figure.shaken:
        rate = min(SUPPORT_PER_S * step_s, MOST_SUPPORT_RATE)
        figure.usual_support += rate * (figure.support - figure.usual_support)
        figure.tumble, figure.steady_s, figure.stood[0], figure.stood[1] = 0.0, time_s, figure.x, figure.y


def settle(view: FrameView, base: Model, figures: Figures, index: int, spread_mm: float, starts: int) -> None:
    """Fit a figure whose place is known only roughly, from several starts, and learn his template afresh."""
    if figures[index]["state"] == STANDING:
        tries = figures[[index] * starts]
        tries["x"] += spread_mm * np.array(SETTLING_STARTS[:starts])
        for turn in range(SETTLING_ROUNDS):
            tries["spread"] = np.diag(np.square([spread_mm, spread_mm, spread_mm / SETTLING_ARM_MM]))
            edges, tries["flat"] = find_edges(view, base, _outlines_to_fit(tries, np.full(starts, BY_RIM)))
            for one, its_edges in zip(tries, edges, strict=True):
                fit_outline(base, one, its_edges, 0.0 if turn < SETTLING_ROUNDS - 1 else SETTLED_VIEW)
        # The first start stands unless another is plainly better.
        figures[index] = tries[np.argmax(tries["support"] - SUPPORT_NOISE * np.arange(starts))]
    else:
        figures[index]["support"] = 0.0
    figures[index]["usual_support"] = figures[index]["support"]
    learn_template(view, base, figures[index], 1.0)
