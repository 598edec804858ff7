"""How closely each figure is measured in a frame. Those who can change the call get the most."""

import numpy as np
from numpy.typing import NDArray

from vision.tracking.figure import Figures, Model, discs_of
from vision.tracking.follow import BY_RIM, BY_TEMPLATE, SKIPPED
from vision.tracking.kernel import kernel, length
from vision.tracking.outline import gap_between

REACH_MM, BLOCKING_MM = 8.0, 4.0
"""A rim is fitted in every frame within the first gap of the carrier, and within the second of one who is
that near to him."""
NEIGHBOURHOOD_MM = 62.0
"""From the carrier's middle. Within it, a figure is followed in every frame."""
NEAR_RIM_S, FAR_RIM_S, FAR_STEP_S = 0.1, 0.3, 0.025
"""How often the other rims are fitted, inside that and outside; and the least step for a figure outside."""


@kernel
def share_effort(
    base: Model, figures: Figures, focus: int, sparing: bool, time_s: float
) -> NDArray[np.int64]:
    """Unless `sparing`, every rim is fitted. It also notes how far each figure is from the focus."""
    effort, carrier = np.empty(len(figures), np.int64), -1
    for k in range(len(figures)):
        effort[k], figures[k].from_focus = BY_RIM, 1e6
        if figures[k].player == focus:
            carrier = k
    if carrier < 0:
        return effort
    for k in range(len(figures)):
        figure = figures[k]
        figure.from_focus = length(figure.x - figures[carrier].x, figure.y - figures[carrier].y)
        near = figure.from_focus < NEIGHBOURHOOD_MM
        if not sparing or figure.shaken:
            continue
        if not near and 0 <= time_s - figure.measured_s < FAR_STEP_S:
            effort[k] = SKIPPED
        elif not _has_a_turn(figure.player, figure.rim_s, time_s, NEAR_RIM_S if near else FAR_RIM_S):
            effort[k] = BY_TEMPLATE
    for k in range(len(figures)):
        gap_mm = _gap_mm(base, figures, carrier, k)
        if gap_mm < REACH_MM:
            effort[k] = BY_RIM
        if gap_mm < BLOCKING_MM:
            for j in range(len(figures)):
                if _gap_mm(base, figures, k, j) < BLOCKING_MM:
                    effort[j] = BY_RIM
    return effort


@kernel
def _has_a_turn(player: int, last_s: float, time_s: float, every_s: float) -> bool:
    """Each player's turns come at another moment, so that no one frame has them all."""
    shift = 0.618 * player
    return int(time_s / every_s + shift) != int(last_s / every_s + shift)


@kernel
def _gap_mm(base: Model, figures: Figures, one: int, other: int) -> float:
    mine, theirs = figures[one], figures[other]
    if length(mine.x - theirs.x, mine.y - theirs.y) > NEIGHBOURHOOD_MM:
        return NEIGHBOURHOOD_MM
    return gap_between(discs_of(base, mine), discs_of(base, theirs))[0]
