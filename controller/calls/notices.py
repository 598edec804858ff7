"""What the rules want to know during a play, besides how it ends."""

from collections.abc import Iterable

from controller.calls.call import Notice, Remark
from controller.calls.lines import forward_mm
from controller.calls.play import CallRules, Play
from vision.sightings import Sightings
from vision.sizes import FieldSize

ADVANCE_YD = 0.5
"""Less than this is only the shaking of a stalemate."""


class Notices:
    """Owns which notices one play has given, so that each comes once."""

    def __init__(self, play: Play, rules: CallRules, size: FieldSize) -> None:
        self.play, self._rules, self._size = play, rules, size
        self._said: set[Remark] = set()
        self._start_yd = play.scrimmage_yd
        self._best_yd: float | None = None
        self._stalled_s = 0.0
        self._last_s: float | None = None

    def hand_off(self, play: Play) -> None:
        if play.toward is not self.play.toward:
            self._start_yd = None
            self._said.discard(Remark.TEN_YARDS)
        self.play, self._best_yd = play, None

    def see(self, seen: Sightings) -> list[Notice]:
        notices = [
            Notice(Remark.FELL_UNTOUCHED, fall.time_s, fall.player, "A figure fell with nobody touching him.")
            for fall in seen.falls
            if not fall.touched and seen.running
        ]
        step_s, self._last_s = 0.0 if self._last_s is None else seen.time_s - self._last_s, seen.time_s
        for remark, reason in self._about_carrier(seen, step_s):
            if remark not in self._said:
                self._said.add(remark)
                notices.append(Notice(remark, seen.time_s, self.play.carrier, reason))
        return notices

    def _about_carrier(self, seen: Sightings, step_s: float) -> Iterable[tuple[Remark, str]]:
        if seen.carrier is None:
            return
        play, rules = self.play, self._rules
        spot_yd = forward_mm(seen.carrier, play.toward) / self._size.yard_mm
        self._start_yd = spot_yd if self._start_yd is None else self._start_yd
        gain_yd = (spot_yd - self._start_yd) * play.toward.sign
        if play.passing:
            clear_yd = 2 * seen.carrier.sigma_mm / self._size.yard_mm
            if play.scrimmage_yd is not None and -gain_yd > rules.passer_depth_yd + clear_yd:
                yield (
                    Remark.PASSER_TOO_DEEP,
                    f"The passer's whole base is past {rules.passer_depth_yd:g} yards deep.",
                )
            if seen.on_fallen_carrier:
                yield Remark.FALLEN_PASSER_TOUCHED, "A defender has reached the fallen passer."
            return
        if gain_yd >= rules.adjustment_yd:
            yield Remark.TEN_YARDS, f"{rules.adjustment_yd:g} yards gained: the defense may stop and adjust."
        self._stalled_s += step_s * seen.running
        if self._best_yd is None or gain_yd > self._best_yd + ADVANCE_YD:
            self._best_yd, self._stalled_s = gain_yd, 0.0
            self._said.discard(Remark.NO_ADVANCE)
        if self._stalled_s >= rules.no_advance_s:
            yield Remark.NO_ADVANCE, f"The carrier has not advanced for {rules.no_advance_s:g} seconds."
