"""Who gets attention in this frame. The finder's glances are rationed: one costs as much as all else."""

import math

import numpy as np
from numpy.typing import NDArray

from vision.tracking.figure import FALLEN, STANDING, Figure, Figures
from vision.tracking.follow import BY_RIM, BY_TEMPLATE, CLOSELY, SKIPPED
from vision.tracking.hands import HandFinder
from vision.tracking.kernel import kernel

REACH_MM, NEIGHBOURHOOD_MM = 42.0, 70.0
"""From the carrier: in every frame the rim is fitted within the first, the template within the second."""
PER_FRAME = 0.3
"""Glances, on average, so that most frames have none."""
SAVED = 12.0
ROUTINE_S = 0.07
"""Between glances at figures who give no cause."""
GLANCED_MM = 15.0
"""From the middle of a glance: the finder is held against the edges of those within it."""
TOPPLE_MM = 16.0
"""How far a base moves from where it stood as it falls, while the template runs off with the body."""

UNDER_HAND_S, PRESSING_S, ADRIFT_S, SHAKEN_S, MISSED_S = 1.0, 0.025, 0.04, 0.07, 0.15
CLOSE_S, FAR_S, FALLEN_S = 0.25, 2.0, 0.5
"""How often a figure in each state is due a glance."""
JUST_SHAKEN_S, URGENT_S = 0.6, 0.1
"""One near the carrier is pressing for this long after he was steady. One due this often is urgent."""
MOST_OVERDUE, MOST_OVERDUE_ROUTINE = 8, 3
TROUBLED_MISFIT, RIM_SUPPORT = 0.1, 0.15
"""A template that fits this much worse than usual means trouble. Under this share, a rim does not show."""


class Attention:
    """Owns the queue of places that the finder should glance at."""

    def __init__(self) -> None:
        self._saved = SAVED
        self._glanced_s = -math.inf

    def next_place(
        self, figures: Figures, close_mm: float, hand_finder: HandFinder, time_s: float
    ) -> tuple[float, float] | None:
        """Those within `close_mm` of the carrier come first."""
        self._saved = min(self._saved + PER_FRAME, SAVED)
        urgent, routine = most_overdue(figures, close_mm, self._saved, time_s)
        place = None
        if urgent >= 0:
            place = _place_of(figures[urgent])
        elif self._saved > SAVED / 3:
            place = hand_finder.stranger()
            if place is None and routine >= 0 and abs(time_s - self._glanced_s) >= ROUTINE_S:
                place = _place_of(figures[routine])
        if place is not None:
            self._saved, self._glanced_s = max(self._saved - 1, -SAVED), time_s
        return place


@kernel
def most_overdue(figures: Figures, close_mm: float, saved: float, time_s: float) -> tuple[int, int]:
    """Who needs a glance now, and who would have the next routine one; -1 for nobody."""
    urgent, routine, most_urgent, most_routine = -1, -1, 0.0, 0.0
    for k in range(len(figures)):
        figure = figures[k]
        close, adrift = figure.from_focus < close_mm, figure.state > FALLEN
        pressing = close and figure.shaken and not adrift and time_s - figure.steady_s < JUST_SHAKEN_S
        uncovered = adrift and not figure.under_hand and figure.missed == 0
        if figure.under_hand:
            every_s = UNDER_HAND_S
        elif pressing or figure.swayed:
            every_s = PRESSING_S
        elif adrift:
            every_s = ADRIFT_S * (1 + figure.missed)
        elif figure.shaken or figure.missed:
            every_s = SHAKEN_S if figure.shaken else MISSED_S
        else:
            every_s = CLOSE_S if close else FAR_S if figure.state == STANDING else FALLEN_S
        overdue = abs(time_s - figure.checked_s) / every_s
        if overdue < 1:
            continue
        affordable = every_s < URGENT_S if saved >= 1 else uncovered or (pressing and saved > -SAVED)
        urgency = min(overdue, MOST_OVERDUE) * (1 + pressing + 2 * uncovered)
        if affordable and urgency > most_urgent:
            urgent, most_urgent = k, urgency
        priority = min(overdue, MOST_OVERDUE_ROUTINE) / math.sqrt(every_s)
        if priority > most_routine:
            routine, most_routine = k, priority
    return urgent, routine


@kernel
def share_effort(figures: Figures, focus: int, frame: int, far_every: int) -> NDArray[np.int64]:
    """How closely each figure is measured in this frame. It also notes how far each is from the focus."""
    effort, x, y = np.empty(len(figures), np.int64), 1e6, 1e6
    for figure in figures:
        if figure.player == focus:
            x, y = figure.x, figure.y
    for k in range(len(figures)):
        figure = figures[k]
        figure.from_focus = math.hypot(figure.x - x, figure.y - y)
        every = 1 if figure.from_focus < NEIGHBOURHOOD_MM else far_every
        turn, waiting = divmod(figure.player + frame, every)
        if figure.from_focus < REACH_MM:
            effort[k] = CLOSELY
        elif waiting:
            effort[k] = SKIPPED
        else:
            effort[k] = BY_RIM if turn % 2 or figure.shaken else BY_TEMPLATE
    return effort


@kernel
def first_and_rest(
    figures: Figures, effort: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Parts the effort: the edges of those at the carrier or in trouble say where a glance is needed."""
    first, rest = effort.copy(), effort.copy()
    for k in range(len(figures)):
        figure = figures[k]
        troubled = figure.shaken or figure.misfit > figure.usual_misfit + TROUBLED_MISFIT
        (rest if effort[k] == CLOSELY or troubled else first)[k] = SKIPPED
    return first, rest


@kernel
def make_room(figures: Figures, effort: NDArray[np.int64], x: float, y: float, frame: int) -> None:
    """A glance replaces most edge searches away from it: a template holds a figure for two frames."""
    for k in range(len(figures)):
        figure = figures[k]
        glanced_at = max(abs(figure.x - x), abs(figure.y - y)) < GLANCED_MM
        if effort[k] != SKIPPED and not glanced_at and (figure.player + frame) % 3:
            effort[k] = BY_TEMPLATE


def _place_of(figure: Figure) -> tuple[float, float]:
    x, y = float(figure["x"]), float(figure["y"])
    if (
        not figure["shaken"]
        or figure["state"] != STANDING
        or figure["missed"] % 2
        or figure["support"] >= RIM_SUPPORT
    ):
        return x, y
    stood_x, stood_y = figure["stood"].tolist()
    part = min(1.0, TOPPLE_MM / (math.hypot(x - stood_x, y - stood_y) + 1e-6))
    return stood_x + part * (x - stood_x), stood_y + part * (y - stood_y)
