"""The sidelines and goal lines of a filmed field, and the evidence for each."""

from dataclasses import dataclass, replace

import numpy as np

from vision.lens import Floats
from vision.paint import layout
from vision.registration.top_view import Plan

LEAST_MM = 30.0
"""Of a line, seen, before anything is said of it."""
NEAR_TAP_MM = 130.0
"""A field that is not flat bends its lines, so each is measured this near the tap, if it is seen there."""
LEAST_RISE = 25.0
"""Grey levels from the turf to a boundary's paint."""
OTHER_COLOUR = 45.0
EVEN_DOUBT, TWO_SIGNS_DOUBT = 0.5, 0.005


@dataclass(frozen=True)
class Edge:
    """One side of what is known to be the field of play, in the phone's millimetres."""

    mm: float
    doubt: float = EVEN_DOUBT
    """The chance that no boundary has its inner edge there: the picture may merely show no further."""

    @property
    def painted(self) -> bool:
        return self.doubt < EVEN_DOUBT

    def less(self, mm: float) -> "Edge":
        return replace(self, mm=self.mm - mm)


@dataclass(frozen=True)
class Boundaries:
    """The four sides of the field of play, as far as it is seen."""

    left: Edge
    right: Edge
    far: Edge
    near: Edge


def boundaries_of(plan: Plan, lines_mm: Floats, tap_mm: Floats, yards_at_zero: int | None) -> Boundaries:
    """`lines_mm` are points on the yard lines, and `yards_at_zero` is what the numerals say, if anything."""
    (left, top), (right, bottom) = np.percentile(lines_mm, [0.3, 99.7], axis=0)
    far, near = (
        _sideline(plan, end_mm, way, (left, right), tap_mm[0]) for end_mm, way in ((top, -1), (bottom, 1))
    )
    goals = []
    for end_mm, way, goal_yd in ((left, -1, 0), (right, 1, 100)):
        said_mm = None if yards_at_zero is None else (goal_yd - yards_at_zero) * plan.step_mm / 5
        goals.append(_goal_line(plan, end_mm, way, (far.mm, near.mm), tap_mm[1], said_mm))
    return Boundaries(goals[0], goals[1], far, near)


def _sideline(plan: Plan, end_mm: float, way: int, span_mm: tuple[float, float], tap_mm: float) -> Edge:
    """It is labelled as one, the yard lines end at it, and the field of play lies on one side of it only."""
    along, across = np.arange(*span_mm), end_mm + way * np.arange(-8, 20, 0.5)
    found = _labelled(plan, layout.SIDELINE, 1, across, along, tap_mm)
    if found is None:
        return Edge(end_mm)
    line_mm, along = found
    inner, outer = (
        np.nanmean(plan.chances(layout.IN_PLAY, 1, line_mm + way * np.linspace(*reach, 11), along))
        for reach in ((-12, 0), (1, 12))
    )
    edge_mm = _inner_edge_mm(plan, 1, line_mm, way, along)
    return Edge(edge_mm, 0.0) if inner > 0.5 > outer and edge_mm is not None else Edge(line_mm)


def _goal_line(
    plan: Plan, end_mm: float, way: int, span_mm: tuple[float, float], tap_mm: float, said_mm: float | None
) -> Edge:
    """It is labelled as one, with an end zone beyond. The numerals or that zone's colour must bear it out.

    Bare turf proves nothing: a line may have been missed.
    """
    last_mm = round(end_mm / plan.step_mm) * plan.step_mm
    # An end line may have passed for a yard line, or figures have hidden the last one.
    for steps in (1, 0, 2, -1, -2):
        across = last_mm + way * steps * plan.step_mm + np.arange(-4, 4.1, 0.5)
        if (found := _labelled(plan, layout.GOAL_LINE, 0, across, np.arange(*span_mm), tap_mm)) is None:
            continue
        line_mm, along = found
        inside, beyond = (line_mm + way * np.linspace(*reach, 11) for reach in ((-14, -4), (7, 17)))
        zone, play = (
            plan.chances(*asked, along)
            for asked in ((layout.END_ZONE, 0, beyond), (layout.IN_PLAY, 0, inside))
        )
        if not (
            np.nan_to_num(play).mean() > 0.4 and (zone > 0.4).sum() > 0.5 * max(np.isfinite(zone).sum(), 60)
        ):
            continue
        numbered = said_mm is not None and abs(said_mm - line_mm) < plan.step_mm / 2
        signs = numbered + _other_colour(plan, inside, beyond, along)
        edge_mm = _inner_edge_mm(plan, 0, line_mm, way, along)
        if signs and edge_mm is not None and (numbered or said_mm is None):
            return Edge(edge_mm, TWO_SIGNS_DOUBT if signs == 1 else 0.0)
    return Edge(last_mm)


def _labelled(
    plan: Plan, kind: int, axis: int, across: Floats, along: Floats, tap_mm: float
) -> tuple[float, Floats] | None:
    """Where among `across` a line of this kind runs, and the places along it at which it is seen."""
    if len(along) < LEAST_MM:
        return None
    chances = np.nan_to_num(plan.chances(kind, axis, across, along))
    places, seen = across[chances.argmax(1)], chances.max(1) > 0.3
    if seen.sum() < LEAST_MM:
        return None
    reach_mm = max(NEAR_TAP_MM, np.sort(np.abs(along[seen] - tap_mm))[: 3 * int(LEAST_MM)][-1])
    seen &= np.abs(along - tap_mm) <= reach_mm
    line_mm = float(np.median(places[seen]))
    seen &= np.abs(places - line_mm) < 2
    return (line_mm, along[seen]) if seen.sum() >= LEAST_MM else None


def _inner_edge_mm(plan: Plan, axis: int, line_mm: float, way: int, along: Floats) -> float | None:
    """Where the picture itself climbs half way from the turf to the paint: finer than the labels."""
    across = line_mm + way * np.arange(-2.5, 3, 0.1)
    bright = plan.colours(axis, across, along).mean(2)
    if len(bright := bright[np.isfinite(bright).all(1)]) < LEAST_MM / 2:
        return None
    levels = np.median(bright, axis=0)
    peak = 15 + int(levels[15:].argmax())
    foot = int(levels[:peak].argmin())
    if levels[peak] - levels[foot] < LEAST_RISE:
        return None
    half = (levels[peak] + levels[foot]) / 2
    return float(np.interp(half, np.maximum.accumulate(levels[foot : peak + 1]), across[foot : peak + 1]))


def _other_colour(plan: Plan, inside: Floats, beyond: Floats, along: Floats) -> bool:
    """Along nearly all of the line. The second of two greens is not another colour, so tints are compared."""
    inner, outer = (np.median(plan.colours(0, across, along), axis=1) for across in (inside, beyond))
    gains = (inner.sum(1) / (outer.sum(1) + 1)).clip(0.7, 1.4)
    apart = np.linalg.norm(inner - outer * gains[:, None], axis=1)
    apart = apart[np.isfinite(apart)]
    return len(apart) >= LEAST_MM and bool(np.percentile(apart, 20) > OTHER_COLOUR)
