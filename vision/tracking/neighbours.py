"""What the bases round a figure say about him."""

import math

import numpy as np
from numpy.typing import NDArray

from vision.lens import Floats
from vision.tracking.figure import STANDING, Figure, Figures, Model, discs_of
from vision.tracking.kernel import inline, kernel, length
from vision.tracking.outline import gap_between

OVERLAP_MM = 0.7
STALLED_MM_S = 15.0
BLOCKED_ODDS, UNMOVED_ODDS = 2.8, 2.1
"""The most that standing against another base says of his front, once he has run and if he never has."""
PRESSED_MM, PRESSED_S = 1.2, 1.0
"""A block is believed across a gap that reads up to this, and is remembered for this long."""


@kernel
def near_to(base: Model, figures: Figures, index: int) -> NDArray[np.int64]:
    reach = 2 * length(base.half_length, base.half_width) + 4
    near, count = np.empty(len(figures), np.int64), 0
    for j in range(len(figures)):
        if (
            j != index
            and (figures[j].x - figures[index].x) ** 2 + (figures[j].y - figures[index].y) ** 2 < reach**2
        ):
            near[count] = j
            count += 1
    return near[:count]


@kernel
def gaps_to(base: Model, figures: Figures, index: int, near: NDArray[np.int64]) -> Floats:
    """To each neighbour, with the direction across it."""
    gaps, mine = np.empty((len(near), 3)), discs_of(base, figures[index])
    for k in range(len(near)):
        gaps[k, 0], gaps[k, 1], gaps[k, 2], _, _ = gap_between(mine, discs_of(base, figures[near[k]]))
    return gaps


@inline
def keep_apart(figures: Figures, index: int, near: NDArray[np.int64], gaps: Floats) -> None:
    """Bases cannot overlap. Only a gross overlap is undone, so that a gap near zero stays a measurement."""
    figure = figures[index]
    for k in range(len(near)):
        other, gap, nx, ny = figures[near[k]], gaps[k, 0], gaps[k, 1], gaps[k, 2]
        if gap < -OVERLAP_MM and other.state == STANDING and not other.shaken:
            mine = (
                figure.spread[0, 0] * nx * nx
                + 2 * figure.spread[0, 1] * nx * ny
                + figure.spread[1, 1] * ny * ny
            )
            theirs = (
                other.spread[0, 0] * nx * nx + 2 * other.spread[0, 1] * nx * ny + other.spread[1, 1] * ny * ny
            )
            push = max(gap + OVERLAP_MM, -1.0) * 0.5 * mine / (mine + theirs)
            figure.x, figure.y = figure.x + push * nx, figure.y + push * ny


@inline
def learn_front(figure: Figure, gaps: Floats, step_s: float) -> None:
    """While the board runs, a figure moves front first unless he is pushed, and stays put only if blocked."""
    cos, sin = math.cos(figure.heading), math.sin(figure.heading)
    speed, onward = length(figure.vx, figure.vy), figure.vx * cos + figure.vy * sin
    pushed = ahead = behind = False
    for k in range(len(gaps)):
        gap, nx, ny = gaps[k, 0], gaps[k, 1], gaps[k, 2]
        if gap < 1.5:
            pushed |= nx * figure.vx + ny * figure.vy < -0.2 * speed
            ahead |= nx * cos + ny * sin > 0.3
            behind |= nx * cos + ny * sin < -0.3
    if speed > 20 and not pushed:
        figure.forward += 0.4 * onward * step_s
        figure.run_mm += speed * step_s
    elif ahead != behind and (onward if behind else -onward) < 25:
        # He may be on a stationary stand, or pinned from the side, so this alone never settles it.
        way = 1 if ahead else -1
        if way * figure.forward < (BLOCKED_ODDS if figure.run_mm > 5 else UNMOVED_ODDS):
            figure.forward += 8 * way * step_s
    figure.forward = min(figure.forward, 12.0)


@inline
def learn_pressing(
    figures: Figures, index: int, near: NDArray[np.int64], gaps: Floats, step_s: float
) -> None:
    """A figure who gains nothing on the base just ahead of him touches it, whatever the gap reads."""
    figure = figures[index]
    if figure.flat < 0.9 or figure.run_mm < 1:
        return
    cos, sin, least = math.cos(figure.heading), math.sin(figure.heading), PRESSED_MM
    for k in range(len(gaps)):
        other, nx, ny = figures[near[k]], gaps[k, 1], gaps[k, 2]
        gaining_mm_s = (figure.vx - other.vx) * nx + (figure.vy - other.vy) * ny
        if nx * cos + ny * sin > 0.5 and abs(gaining_mm_s) < STALLED_MM_S:
            least = min(least, gaps[k, 0])
    if abs(least) < PRESSED_MM:
        figure.pressed_s = min(figure.pressed_s + step_s, PRESSED_S)
        figure.pressed_mm += (least - figure.pressed_mm) * min(step_s / figure.pressed_s, 1.0)


@inline
def taken(base: Model, figures: Figures, index: int, x: float, y: float) -> bool:
    """Whether somebody else stands there. Team-mates look alike, so a search can land on the wrong one."""
    for j in range(len(figures)):
        other = figures[j]
        if j != index and other.state == STANDING and length(other.x - x, other.y - y) < base.half_width:
            return True
    return False
