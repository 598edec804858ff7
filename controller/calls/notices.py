"""What the rules want to know during a play, besides how it ends."""

from collections.abc import Iterable
from math import inf

from controller.calls.call import Notice, Remark
from controller.calls.lines import forward_mm
from controller.calls.play import CallRules, Play
from vision.events import Events
from vision.sizes import FieldSize

ADVANCE_YD = 0.5
"""Less than this is only the shaking of a stalemate."""
SURE_FALL, SAME_FALL_S = 0.9, 1.0


class Notices:
    """Owns which notices one play has given, so that each comes once."""

    def __init__(self, play: Play, rules: CallRules, size: FieldSize) -> None:
        self.play, self._rules, self._size = play, rules, size
        self._given: set[Remark] = set()
        self._start_yd = play.scrimmage_yd
        self._best_yd: float | None = None
        self._stalled_s = 0.0
        self._last_s: float | None = None
        self._fell_s: dict[int, float] = {}

    def hand_off(self, play: Play) -> None:
        if play.toward is not self.play.toward:
            self._start_yd = None
            self._given.discard(Remark.TEN_YARDS)
        self.play, self._best_yd = play, None

    def see(self, events: Events, now_s: float, running: bool, ended: bool) -> list[Notice]:
        """`events` are those of the latest frames. Once the play has `ended`, a run-on gains nothing."""
        notices = []
        for fall in events.falls:
            if fall.chance > SURE_FALL and fall.time_s > self._fell_s.get(fall.player, -inf) + SAME_FALL_S:
                self._fell_s[fall.player] = fall.time_s
                if running and not fall.touched:
                    reason = "A figure fell with nobody touching him."
                    notices.append(Notice(Remark.FELL_UNTOUCHED, fall.time_s, fall.player, reason))
        step_s, self._last_s = 0.0 if self._last_s is None else now_s - self._last_s, now_s
        in_play = events.end_s == now_s and not ended
        for remark, reason in self._about_carrier(events, step_s * running) if in_play else ():
            if remark not in self._given:
                self._given.add(remark)
                notices.append(Notice(remark, now_s, self.play.carrier, reason))
        return notices

    def _about_carrier(self, events: Events, ran_s: float) -> Iterable[tuple[Remark, str]]:
        play, rules = self.play, self._rules
        if play.stick_mm is not None:
            return
        if play.passing and events.on_fallen_carrier:
            yield Remark.FALLEN_PASSER_TOUCHED, "A defender has reached the fallen passer."
        if (carrier := events.path.at(events.end_s)) is None:
            return
        spot_yd = forward_mm(carrier, play.toward) / self._size.yard_mm
        self._start_yd = spot_yd if self._start_yd is None else self._start_yd
        gain_yd = (spot_yd - self._start_yd) * play.toward.sign
        if play.passing:
            clear_yd = 2 * carrier.sigma_mm / self._size.yard_mm
            if play.scrimmage_yd is not None and -gain_yd > rules.passer_depth_yd + clear_yd:
                reason = f"The passer's whole base is past {rules.passer_depth_yd:g} yards deep."
                yield Remark.PASSER_TOO_DEEP, reason
            return
        if gain_yd >= rules.adjustment_yd:
            yield Remark.TEN_YARDS, f"{rules.adjustment_yd:g} yards gained: the defense may stop and adjust."
        self._stalled_s += ran_s
        if self._best_yd is None or gain_yd > self._best_yd + ADVANCE_YD:
            self._best_yd, self._stalled_s = gain_yd, 0.0
            self._given.discard(Remark.NO_ADVANCE)
        if self._stalled_s >= rules.no_advance_s:
            yield Remark.NO_ADVANCE, f"The carrier has not advanced for {rules.no_advance_s:g} seconds."
