"""Where the finder glances in this frame. Its glances are rationed: one costs as much as all else."""

import math

from vision.tracking.effort import NEIGHBOURHOOD_MM
from vision.tracking.figure import FALLEN, STANDING, Figure, Figures
from vision.tracking.hands import HandFinder
from vision.tracking.kernel import kernel

PER_FRAME = 0.3
"""Glances, on average, so that most frames have none."""
SAVED = 12.0
ROUTINE_S, FAR_IN_PLAY_S = 0.07, 0.25
"""The least time between glances that are not urgent. In a play, far from the carrier, it is the second."""
ON_HIS_WAY_MM = 110.0
"""A figure with no track, this far from the carrier, may reach him before the hand finder's next round."""
TOPPLE_MM = 16.0
"""How far a base moves from where it stood as it falls, while the template runs off with the body."""

UNDER_HAND_S, PRESSING_S, ADRIFT_S, SHAKEN_S, MISSED_S = 1.0, 0.025, 0.04, 0.07, 0.15
CLOSE_S, FAR_S, FALLEN_S = 0.25, 2.0, 0.5
"""How often a figure in each state is due a glance."""
JUST_SHAKEN_S, URGENT_S = 0.6, 0.1
"""One near the carrier is pressing for this long after he was steady. One due this often is urgent."""
MOST_OVERDUE, MOST_OVERDUE_ROUTINE = 8, 3
RIM_SUPPORT = 0.15
"""With under this share of its edges seen, a rim does not show."""


class Attention:
    """Owns the queue of places that the finder should glance at."""

    def __init__(self) -> None:
        self._saved = SAVED
        self._glanced_s = -math.inf

    def next_place(
        self, figures: Figures, close_mm: float, hand_finder: HandFinder, time_s: float, sparing: bool
    ) -> tuple[float, float] | None:
        """Those within `close_mm` of the carrier come first."""
        self._saved = min(self._saved + PER_FRAME, SAVED)
        urgent, routine = most_overdue(figures, close_mm, self._saved, time_s, sparing)
        waited_s, place = abs(time_s - self._glanced_s), None
        spared = sparing and waited_s < FAR_IN_PLAY_S
        if urgent >= 0:
            place = _place_of(figures[urgent])
        elif self._saved > SAVED / 3:
            place = hand_finder.stranger(_round_the_carrier(figures) if spared else None)
            if place is None and routine >= 0 and waited_s >= ROUTINE_S:
                far = figures[routine]["from_focus"] > NEIGHBOURHOOD_MM
                place = None if spared and far else _place_of(figures[routine])
        if place is not None:
            self._saved, self._glanced_s = max(self._saved - 1, -SAVED), time_s
        return place


@kernel
def most_overdue(
    figures: Figures, close_mm: float, saved: float, time_s: float, sparing: bool
) -> tuple[int, int]:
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
        if sparing and figure.from_focus > NEIGHBOURHOOD_MM and not (adrift or figure.swayed):
            every_s = max(every_s, FAR_IN_PLAY_S)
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


def _round_the_carrier(figures: Figures) -> tuple[float, float, float] | None:
    if not len(figures) or (carrier := figures[figures["from_focus"].argmin()])["from_focus"]:
        return None
    return carrier["x"], carrier["y"], ON_HIS_WAY_MM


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
