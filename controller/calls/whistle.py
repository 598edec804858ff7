"""The live pass's one decision: when to stop the board. What the call is, the ruling says afterwards."""

from dataclasses import dataclass, replace

from controller.calls.call import Call, Kind, Signal
from controller.calls.candidates import Candidate
from controller.calls.play import CallRules

SURE, STILL_SURE = 0.97, 0.95
"""The chance at which an event is marked, and which it must then keep. A false whistle cannot be undone."""
SURE_AS_HE_FALLS = 0.8
"""A carrier who begins to fall away from a knock opens the gap, which is no reason to drop its mark."""
DOUBTFUL, DOUBT_S = 0.1, 0.15
"""With `stop_on_doubt`, a contact this likely stops the board once no knock has followed for this long."""
SWAYING, SWAY_S = 0.1, 0.12
"""While the tackler has this chance of falling, the board runs on for up to this much longer."""
LATE_S = 0.3
"""An event may become sure this long after it."""
KNOCK_S = 0.07
"""A contact has shown its knock after this long."""
SAME_S = 0.3
"""The same event may be timed this differently as frames come."""


@dataclass(frozen=True, slots=True)
class Mark:
    """An event of which the live pass was sure, and the frame at which it first was."""

    call: Call
    called_s: float
    stopped: bool = False


def look_back_s(rules: CallRules) -> float:
    """Nothing older than this can still stop the board."""
    return max(rules.run_on_s + SWAY_S, LATE_S) + SWAY_S


class Whistle:
    """Owns the marks of one play."""

    def __init__(self) -> None:
        self.marks: list[Mark] = []
        self._dropped: list[Mark] = []
        """Marks whose chance has sunk. One that becomes sure again keeps the time at which it first was."""
        self._doubted: set[int | None] = set()
        """Defenders for whom the board has been stopped once, and who have stayed close since."""

    @property
    def blown(self) -> bool:
        return any(mark.stopped for mark in self.marks)

    @property
    def ended_s(self) -> float | None:
        """When the play ended, as far as the live pass is sure. The board may still be running on."""
        ending = (mark.call for mark in self.marks if mark.call.kind is not Kind.BROKEN_TACKLE)
        return min((call.time_s or 0 for call in ending), default=None)

    def see(self, candidates: list[Candidate], now_s: float, running: bool, rules: CallRules) -> Signal:
        """`candidates` are those of the latest frames."""
        marked: list[tuple[Candidate, Mark]] = []
        falling = any(one.call.kind is Kind.DOWN and one.by_now > SWAYING for one in candidates)
        still_sure = SURE_AS_HE_FALLS if falling else STILL_SURE
        for one in candidates:
            mark = next((mark for mark in self.marks if _same_event(mark.call, one.call)), None)
            if one.by_now >= (still_sure if mark else SURE):
                first = mark or next((old for old in self._dropped if _same_event(old.call, one.call)), None)
                marked.append((one, Mark(one.call, first.called_s if first else now_s)))
        old = [mark for mark in self.marks if not any(_same_event(mark.call, one.call) for one, _ in marked)]
        broken = [mark for mark in old if mark.call.kind is Kind.BROKEN_TACKLE]
        self._dropped += [mark for mark in old if mark not in broken]
        self.marks = broken + [mark for _, mark in marked]
        ending = [(one, mark) for one, mark in marked if one.call.kind is not Kind.BROKEN_TACKLE]
        if ripe := next((mark for one, mark in ending if _run_on_is_over(one, now_s, rules)), None):
            self.marks[self.marks.index(ripe)] = replace(ripe, stopped=True)
            return Signal(stop=True, whistle=True)
        may_stop = rules.stop_on_doubt and running and not ending
        return Signal(stop=may_stop and self._new_doubt(candidates, now_s))

    def only_waits(self, now_s: float, for_s: float, rules: CallRules) -> bool:
        """Whether a contact is sure and past, and its run-on will last for this much longer."""
        return self.ended_s is not None and KNOCK_S < now_s - self.ended_s < rules.run_on_s - for_s

    def _new_doubt(self, candidates: list[Candidate], now_s: float) -> bool:
        self._doubted &= {one.call.tackler for one in candidates}
        doubts = (one for one in candidates if DOUBTFUL <= one.by_now < SURE)
        new = {one.call.tackler for one in doubts if now_s - one.time_s >= DOUBT_S} - self._doubted - {None}
        self._doubted |= new
        return bool(new)


def _same_event(one: Call, other: Call) -> bool:
    same_cause = one.tackler == other.tackler and (one.tackler is not None or one.kind is other.kind)
    return same_cause and abs((one.time_s or 0) - (other.time_s or 0)) < SAME_S


def _run_on_is_over(candidate: Candidate, now_s: float, rules: CallRules) -> bool:
    """After a contact the board runs on, to show who stays on his feet. A line or a fall stops it at once."""
    call = candidate.call
    if call.tackler is None or call.kind is Kind.FUMBLE:
        return True
    falling = sum(outcome.share for outcome in candidate.outcomes if outcome.call.kind is Kind.BROKEN_TACKLE)
    return now_s - candidate.time_s >= rules.run_on_s + SWAY_S * (falling > SWAYING)
