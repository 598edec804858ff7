"""Plays told as sightings, with no camera. The carrier is player 0 and runs right."""

from dataclasses import replace

from controller.calls.judge import Judge
from controller.calls.play import CallRules, Play, Toward
from vision.sightings import Answer, Contact, Extent, Face, Fall, Gap, Sightings
from vision.sizes import FieldSize

SIZE = FieldSize(762, 406, 76)
FRONT, SIDE, BACK = Face(0, 1, 27), Face(12, 14, 27), Face(26, 27, 27)
RUN = Play(0, Toward.RIGHT)


def base(right=300.0, top=200.0):
    return Extent(right - 27, right, top, top + 16, 0.25)


def touch(time_s, player=11, **changes):
    contact = Contact(time_s, player, True, Gap(0.1, 0.3), Answer.YES, Answer.NO, True, FRONT, FRONT, base())
    return replace(contact, **changes)


def fall(time_s, player, touched=True, extent=None):
    return Fall(time_s, player, touched, extent or base())


class Told:
    """Sightings arrive late, as the camera's do: a sure contact by 0.04 s and a fall by 0.18 s."""

    def __init__(
        self, *happenings, play=RUN, path=lambda _: base(), seconds=2.0, change=lambda seen: seen, **rules
    ):
        self.judge = Judge(play, CallRules(**rules), SIZE)
        self.notices, self.stops = [], []
        waiting = list(happenings)
        for frame in range(round(seconds * 50)):
            now = frame / 50
            due = [one for one in waiting if now >= one.time_s + self._delay(one) - 1e-9]
            waiting = [one for one in waiting if one not in due]
            down = {one.player for one in happenings if isinstance(one, Fall) and now > one.time_s + 0.04}
            seen = Sightings(
                now,
                path(now),
                contacts=tuple(one for one in due if isinstance(one, Contact)),
                falls=tuple(one for one in due if isinstance(one, Fall)),
                standing=frozenset(range(22)) - down,
            )
            signal = self.judge.see(change(seen))
            self.notices += signal.notices
            self.stops += [now] * signal.stop
        self.calls = list(self.judge.account.calls)
        self.verdict = self.judge.close().verdict

    @staticmethod
    def _delay(happening):
        return 0.18 if isinstance(happening, Fall) else 0.04 * happening.sure
