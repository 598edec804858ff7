"""The carrier and the lines. Any part of his base that reaches a line's inner edge has crossed it."""

import math
from dataclasses import dataclass, replace

from controller.calls.call import Kind
from controller.calls.play import Toward
from vision.sightings import Extent, Gap
from vision.sizes import FieldSize

SURE_SIGMAS = 2.5
SIDELINE, GOAL_LINE, END_LINE = "the sideline", "the goal line", "his own end line"


@dataclass(frozen=True, slots=True)
class Crossing:
    """The carrier's base at or near a line."""

    kind: Kind
    line: str
    time_s: float
    give_s: float
    """How far that time may be out."""
    extent: Extent
    gap: Gap
    sure: bool


def forward_mm(extent: Extent, toward: Toward) -> float:
    return extent.right if toward is Toward.RIGHT else extent.left


def gained_mm(x_mm: float, toward: Toward, size: FieldSize) -> float:
    """From the carrier's own goal line."""
    return x_mm if toward is Toward.RIGHT else size.length_mm - x_mm


def margins(extent: Extent, toward: Toward, size: FieldSize) -> dict[str, float]:
    behind = gained_mm(extent.left if toward is Toward.RIGHT else extent.right, toward, size)
    return {
        GOAL_LINE: size.length_mm - gained_mm(forward_mm(extent, toward), toward, size),
        SIDELINE: min(extent.top, size.width_mm - extent.bottom),
        END_LINE: behind + size.end_zone_mm,
    }


class LineJudge:
    """Owns how near the carrier has come to each line in one play."""

    def __init__(self, toward: Toward, size: FieldSize) -> None:
        self._toward, self._size = toward, size
        self._last: tuple[float, Extent] | None = None
        self._near: dict[str, Crossing] = {}
        self._crossed: set[str] = set()
        self._clear: set[str] = set()

    def see(self, time_s: float, extent: Extent | None) -> list[Crossing]:
        """Each line that he is on or over; once sure, a line is not given again."""
        last, self._last = self._last, (time_s, extent) if extent else None
        if extent is None:
            return []
        crossings, band = [], SURE_SIGMAS * extent.sigma_mm
        for line, margin in margins(extent, self._toward, self._size).items():
            if line in self._crossed:
                continue
            if margin > band:
                self._clear.add(line)
                self._near.pop(line, None)
                continue
            kind = {GOAL_LINE: Kind.TOUCHDOWN, SIDELINE: Kind.OUT_OF_BOUNDS, END_LINE: Kind.SAFETY}[line]
            crossing = Crossing(kind, line, time_s, math.inf, extent, Gap(margin, extent.sigma_mm), False)
            before = margins(last[1], self._toward, self._size)[line] if last else None
            if last and before is not None and before > 0 >= margin:
                part, speed = before / (before - margin), (before - margin) / max(time_s - last[0], 1e-6)
                self._near[line] = replace(
                    crossing,
                    time_s=last[0] + part * (time_s - last[0]),
                    give_s=2 * extent.sigma_mm / speed,
                    extent=_part_way(last[1], extent, part),
                )
            # One who was never seen inside the line did not cross it in this play.
            if margin < -band and line in self._near and line in self._clear:
                self._crossed.add(line)
                crossing = replace(self._near[line], gap=crossing.gap, sure=True)
            crossings.append(crossing)
        return crossings


def _part_way(a: Extent, b: Extent, part: float) -> Extent:
    pairs = zip((a.left, a.right, a.top, a.bottom), (b.left, b.right, b.top, b.bottom), strict=True)
    left, right, top, bottom = (first + part * (second - first) for first, second in pairs)
    return Extent(left, right, top, bottom, b.sigma_mm)
