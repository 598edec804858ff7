"""What really happened in a play, from the exact outlines. It shares no logic with the rig's own calls."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from controller.calls.call import Kind
from controller.calls.play import Toward
from simulator.figures import Floats
from simulator.outlines import TOUCH_MM, extent, front_gap, gaps_from, placed
from simulator.table import Tabletop

RUN_ON_S = 0.3
WRAP_MM = 2.0
GRAZE_MM = 1.0
BORDER_MM = 1.5
"""A contact this near the end of an engaged defender's front could be called either way."""
APART_S = 0.1
"""Events nearer in time than this could be taken in either order."""
AFTERMATH_S = 0.45
EITHER_WAY_MM = 0.5
"""A referee with a loupe could take a gap this small for a touch."""
_NEAR_MM = 15.0
_BODY_MM = 35.0


@dataclass(frozen=True, slots=True)
class Truth:
    """The first event of a play, and how near others came."""

    kind: Kind = Kind.NONE
    time_s: float | None = None
    spot_yd: float | None = None
    tackler: int | None = None
    engaged: bool = False
    """The tackler was touching a blocker."""
    approach_s: float = 0.0
    """How long the last millimetre to the tackler or the line took."""
    closest_mm: float = math.inf
    """Before any event: the least gap to a part of a defender that would have tackled."""
    closest_player: int | None = None
    line_mm: float = math.inf
    """Before any event: the least gap to a line that would have ended the play."""
    brushed_s: float | None = None
    """When the carrier first touched an engaged defender without being tackled."""
    doubts: tuple[str, ...] = ()
    """Why even a perfect referee might hesitate. Empty for a clear play."""
    either_s: tuple[tuple[float, float], ...] = ()
    """The spans before the event in which he could rule a tackle or none."""

    @property
    def leeway_s(self) -> tuple[float, float]:
        """How early and how late a right call may time it. The last half millimetre of approach counts."""
        return (0.05, 0.3) if self.kind is Kind.DOWN else (self.approach_s / 2 + 0.04, 0.1)

    def timed_from(self, zero_s: float) -> "Truth":
        """With its times counted from `zero_s`, such as a clip's first frame."""
        return replace(
            self,
            time_s=None if self.time_s is None else self.time_s - zero_s,
            either_s=tuple((start_s - zero_s, end_s - zero_s) for start_s, end_s in self.either_s),
        )


class Witness:
    """Watches every step of a table for the first event. `clock` converts its running time."""

    def __init__(
        self, table: Tabletop, carrier: int, toward: Toward, clock: Callable[[float], float] = float
    ) -> None:
        self._table, self._carrier, self._toward, self._clock = table, carrier, toward, clock
        self._event = Truth()
        self.event_s: float | None = None
        """In running time."""
        self._closest: tuple[float, int | None] = (math.inf, None)
        self._line_mm = math.inf
        self._brushed_s: float | None = None
        self._threats: dict[int | str, float] = {}
        self._loose_s: dict[int, float] = {}
        self._doubts: dict[str, None] = {}
        self._either_s: list[tuple[float, float]] = []
        self._cause: int | str = "a fall"
        self._head_on = self._plainly_head_on = False
        table.on_step = self._watch

    @property
    def settled(self) -> bool:
        return self.event_s is not None and self._table.step_s >= self.event_s + AFTERMATH_S

    @property
    def truth(self) -> Truth:
        """So far. A tackle may yet turn out a fumble or a broken tackle."""
        doubts = dict(self._doubts)
        for threat, since_s in self._threats.items():
            if self.event_s is None or since_s < self.event_s - APART_S:
                doubts[f"a graze with {threat}"] = None
        for player in (self._carrier, self._event.tackler):
            if player is not None and (doubt := self._table.doubt_about_fall(player)):
                doubts[doubt] = None
        return replace(
            self._event,
            closest_mm=self._closest[0],
            closest_player=self._closest[1],
            line_mm=self._line_mm,
            brushed_s=self._brushed_s,
            doubts=tuple(doubts),
            either_s=tuple(self._either_s),
        )

    def _watch(self) -> None:
        table = self._table
        if self.settled or self._carrier not in table.index:
            return
        me = table.index[self._carrier]
        world = placed(table.bases, table.stepped)
        left, top, right, bottom = extent(world[me])
        field = table.field
        spot = right if self._toward is Toward.RIGHT else left
        gained = spot if self._toward is Toward.RIGHT else field.length_mm - spot
        behind = left if self._toward is Toward.RIGHT else field.length_mm - right
        lines = {
            "the goal line": field.length_mm - gained,
            "a boundary": min(top, field.width_mm - bottom, behind + field.end_zone_mm),
        }
        tackles = self._tacklers(world, me)
        if self.event_s is not None:
            self._aftermath(table.step_s - self.event_s, lines)
            return
        self._line_mm = min(self._line_mm, *lines.values())
        for line, gap in lines.items():
            if gap < GRAZE_MM:
                self._threats.setdefault(line, table.step_s)
        cause = self._cause
        if lines["the goal line"] <= 0:
            event, cause = Truth(Kind.TOUCHDOWN), "the goal line"
        elif lines["a boundary"] <= 0:
            event, cause = Truth(Kind.OUT_OF_BOUNDS), "a boundary"
        elif tackles:
            cause, engaged = tackles[0]
            event = Truth(Kind.TACKLE, tackler=cause, engaged=engaged)
            self._judge_contact(world, me, table.index[cause])
        elif self._fallen(self._carrier):
            event = Truth(Kind.DOWN)
        else:
            return
        if abs(gained) < BORDER_MM:
            self._doubts["a spot on the own goal line"] = None
        self.event_s, self._cause = table.step_s, cause
        kind = Kind.SAFETY if gained <= 0 else event.kind
        event = replace(event, approach_s=table.step_s - self._threats.get(cause, table.step_s))
        self._event = replace(
            event, kind=kind, time_s=self._clock(table.step_s), spot_yd=spot / field.yard_mm
        )

    def _tacklers(self, world: Floats, me: int) -> list[tuple[int, bool]]:
        """Each defender who is making a tackle now, and whether he is engaged."""
        table, now = self._table, self._table.step_s
        gaps, side = gaps_from(world, me), table.figures[me].offense
        found = []
        for index in np.nonzero(gaps < _BODY_MM)[0].tolist():
            player, gap = table.figures[index].player, float(gaps[index])
            if table.figures[index].offense == side:
                continue
            fallen = self._fallen(player)
            if fallen and gaps_from(placed(table.footprints, table.stepped), me)[index] < GRAZE_MM:
                self._threats.setdefault(player, now)
            engaged = gap < _NEAR_MM and self._blocker_gap(world, me, index) <= TOUCH_MM
            doubtful = gap
            if not engaged:
                self._loose_s[player] = now
            else:
                if gap <= TOUCH_MM and self._brushed_s is None and self.event_s is None:
                    self._brushed_s = self._clock(now)
                gap = math.inf if fallen else self._front(world, index, me, WRAP_MM)
                if now - self._loose_s.get(player, -1.0) > APART_S / 2:
                    doubtful = math.inf if fallen else self._front(world, index, me, WRAP_MM + BORDER_MM)
            if doubtful < GRAZE_MM:
                self._threats.setdefault(player, now)
            if doubtful < EITHER_WAY_MM and self.event_s is None:
                self._note_either_way(self._clock(now))
            if self.event_s is None and gap < self._closest[0]:
                self._closest = gap, player
            if gap <= TOUCH_MM:
                found.append((player, engaged))
        return found

    def _note_either_way(self, time_s: float) -> None:
        spans = self._either_s
        start_s = spans.pop()[0] if spans and time_s - spans[-1][1] < APART_S else time_s
        spans.append((start_s, time_s))

    def _judge_contact(self, world: Floats, me: int, index: int) -> None:
        table = self._table
        upright = not self._fallen(table.figures[index].player)
        square = upright and self._front(world, index, me, WRAP_MM - BORDER_MM) <= TOUCH_MM
        if not square and self._blocker_gap(world, me, index) < GRAZE_MM:
            self._doubts["a tackler who is or may be engaged, and not square on"] = None
        if not upright:
            self._doubts["a fallen tackler"] = None
        # The back of a base is its front, turned about.
        back = table.bases[me][[2, 3, 0, 1]] * (-1, -1, 1)
        turned = table.stepped[me] + (0, 0, math.pi)
        self._head_on = (
            upright
            and self._front(world, index, me, WRAP_MM) <= TOUCH_MM
            and front_gap(back, turned, world[index], WRAP_MM) > TOUCH_MM
        )
        self._plainly_head_on = (
            square and front_gap(back, turned, world[index], WRAP_MM + BORDER_MM) > GRAZE_MM
        )

    def _aftermath(self, since_s: float, lines: dict[str, float]) -> None:
        table, event = self._table, self._event
        assert self.event_s is not None
        # Play goes on after a broken tackle, and a fall takes time to see, so these need longer alone.
        alone_s = RUN_ON_S + 0.05 if event.kind in (Kind.BROKEN_TACKLE, Kind.DOWN) else APART_S
        others = [threat for threat in self._threats if threat != self._cause]
        others += [line for line, gap in lines.items() if gap < GRAZE_MM and line != self._cause]
        if since_s <= alone_s and others:
            self._doubts[f"a second event with {others[0]}"] = None
        if event.tackler is None:
            return
        for player in (event.tackler, self._carrier):
            fall = table.falls.get(player)
            if fall is None or not self.event_s <= fall.start_s <= table.step_s:
                continue
            if fall.start_s > self.event_s + APART_S:
                self._doubts["a late fall"] = None
            if fall.start_s > self.event_s + RUN_ON_S:
                continue
            if player != self._carrier:
                kind = Kind.BROKEN_TACKLE
            elif self._head_on:
                kind = Kind.FUMBLE
            else:
                kind = Kind.SAFETY if event.kind is Kind.SAFETY else Kind.DOWN
            if player == self._carrier and (not self._plainly_head_on or event.tackler in table.falls):
                self._doubts["a fall that may or may not be a fumble"] = None
            self._event = replace(event, kind=kind)

    def _fallen(self, player: int) -> bool:
        fall = self._table.falls.get(player)
        return fall is not None and fall.start_s <= self._table.step_s

    def _front(self, world: Floats, index: int, other: int, wrap_mm: float) -> float:
        return float(front_gap(self._table.bases[index], self._table.stepped[index], world[other], wrap_mm))

    def _blocker_gap(self, world: Floats, me: int, index: int) -> float:
        figures, gaps = self._table.figures, gaps_from(world, index).tolist()
        blockers = (
            i for i, figure in enumerate(figures) if i != me and figure.offense == figures[me].offense
        )
        return float(min((gaps[i] for i in blockers), default=math.inf))
