"""Which frame decides a call, and which gap it turns on."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from controller.calls.call import STICK_KINDS, Call, Kind
from controller.calls.play import Toward
from controller.calls.wording import call_words
from controller.review.record import Moment, ReplayRecord
from vision.events import Line
from vision.pose_table import table_of
from vision.sightings import Gap
from vision.spotting import measure
from vision.spotting.lines import margins

BY_EYE = Call(Kind.NONE, True, "The camera made no call here.")
CLOSE_MM = 3.0


@dataclass(frozen=True, slots=True)
class Case:
    """A call, the frame that decides it, and the two figures that it is about."""

    record: ReplayRecord
    call: Call
    toward: Toward
    index: int
    """The deciding frame."""
    one: int | None
    """The carrier, or any figure that is picked."""
    other: int | str | None
    """A second figure, a `Line`, or a pass's target."""

    def gap(self, moment: Moment) -> Gap | None:
        """Below zero for a base that is over the line. None while either figure is hidden."""
        field = self.record.field
        if self.one not in moment.poses:
            return None
        mine = moment.poses[self.one]
        if self._rests_on(moment):
            return Gap(self.call.gap_mm or 0, self.call.gap_sigma_mm or 0)
        if isinstance(self.other, Line):
            edges = measure.edges_of(table_of([mine], field.base).rows, float(field.error_mm))[0]
            return Gap(float(margins(edges, self.toward.sign, field.size)[self.other]), float(edges[-1]))
        if isinstance(self.other, str) or self.other not in moment.poses:
            return None
        return measure.between(mine, moment.poses[self.other], field.base)

    def gap_words(self, moment: Moment) -> str:
        """Empty while either figure is hidden."""
        gap = self.gap(moment)
        exact = self.record.field.measured and moment.measured
        words = "" if gap is None else str(gap) if exact else f"about {gap}"
        if gap and self._rests_on(moment) and self.call.tackler is not None and self.call.certain:
            return f"{words}, but a knock" if gap.is_open else f"{words}: touching"
        return words

    def _rests_on(self, moment: Moment) -> bool:
        """The second look measured the call's own frame better than the live pass did."""
        call, record = self.call, self.record
        if call.frame_s is None or call.gap_mm is None or self.one != call.carrier:
            return False
        own = isinstance(self.other, str) if call.tackler is None else self.other == call.tackler
        return own and moment.time_s == record.times_s[record.index_at(call.frame_s)]

    def gaps(self, frames: Iterable[int] | None = None) -> list[tuple[float, Gap | None]]:
        """Each frame's time and gap: by default, of the whole record."""
        moments = (self.record[index] for index in (range(len(self.record)) if frames is None else frames))
        return [(moment.time_s, self.gap(moment)) for moment in moments]

    @property
    def measured(self) -> str:
        if isinstance(self.other, str):
            return f"To {self.other}"
        return "Between the bases"


def headline(call: Call) -> str:
    """With no event, a live play is down where the board stopped; a clip merely ends."""
    if call is BY_EYE:
        return "For the referee's eye"
    return "No call" if call.certain and call.kind is Kind.NONE else call_words(call)


def case_for(record: ReplayRecord, call: Call, toward: Toward) -> Case:
    """With no event, the case is the carrier's closest shave."""
    if call.time_s is None:
        case = Case(record, call, toward, 0, call.carrier, None)
        return _closest(case, range(len(record)), lines=True, figures=True)
    index = record.index_at(call.time_s if call.frame_s is None else call.frame_s)
    case = Case(record, replace(call, frame_s=None), toward, index, call.carrier, call.tackler)
    if call.kind in STICK_KINDS or call.doubt_of in STICK_KINDS:
        case = replace(case, other=None if call.gap_mm is None else "the target")
    elif call.tackler is None:
        at_a_line = call.gap_mm is not None
        case = _closest(case, [index], lines=at_a_line, figures=not at_a_line)
    return replace(case, call=call)


def close_moments(record: ReplayRecord, carrier: int | None) -> list[int]:
    """For each time that an opponent came close to him, the frame in which he was closest."""
    closest: dict[int, tuple[float, int]] = {}
    moments = []
    for index in range(len(record)):
        poses, base = record[index].poses, record.field.base
        if carrier not in poses:
            continue
        mine = poses[carrier]
        near = (
            one
            for one in measure.neighbours(mine, poses.values(), base, 2 * CLOSE_MM)
            if one.jersey != mine.jersey
        )
        gaps = {one.player: measure.between(mine, one, base).mm for one in near}
        for player in [player for player in closest if gaps.get(player, math.inf) > 2 * CLOSE_MM]:
            moments.append(closest.pop(player)[1])
        for player, mm in gaps.items():
            # A touch that lasts is marked where it began.
            if mm < closest.get(player, (CLOSE_MM, 0))[0] - 0.3:
                closest[player] = mm, index
    return sorted({*moments, *(index for _, index in closest.values())})


def _closest(case: Case, frames: Iterable[int], lines: bool, figures: bool) -> Case:
    least_mm = math.inf
    for index in frames:
        moment = case.record[index]
        for other in _rivals(case, moment, least_mm, lines, figures):
            shave = replace(case, index=index, other=other)
            if (gap := shave.gap(moment)) and gap.mm < least_mm:
                case, least_mm = shave, gap.mm
    return case


def _rivals(case: Case, moment: Moment, within_mm: float, lines: bool, figures: bool) -> Iterator[int | str]:
    if case.one not in moment.poses:
        return
    mine, field = moment.poses[case.one], case.record.field
    if lines:
        yield from Line
    if figures:
        near = measure.neighbours(mine, moment.poses.values(), field.base, within_mm)
        yield from (pose.player for pose in near if pose.jersey != mine.jersey)
