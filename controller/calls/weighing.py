"""The account of a run of the board, with hindsight, and how likely each call in it is to be right.

The judge is shown the play as it most likely went. He is then shown it again with each possibility the other
way. Those that change a call are its risks: they give its confidence, and the greatest gives the reason.
"""

import math
from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from controller.calls import confidence as odds
from controller.calls.account import Account
from controller.calls.call import Call, Kind
from controller.calls.doubts import TOO_CLOSE, doubted
from controller.calls.judge import Judge
from controller.calls.play import CallRules, Play
from controller.calls.possibilities import Possibility, possibilities
from controller.calls.spot import Spot
from vision.sightings import Contact, Fall, Mystery, Retrospect
from vision.sizes import FieldSize

EARLIER_S, LATER_S = 0.09, 0.05
"""The same kind of event, no further than this from a call's time, is the same call."""
TOGETHER = 0.7
"""Two things that would each do for a call may fail together: their joint risk is raised to this power."""
MOST_WEIGHED = 24
"""Possibilities for each call, the least sure first. More would change nothing but the cost."""
Happened = frozenset[Possibility]


@dataclass(frozen=True, slots=True)
class Risk:
    """A way in which a call may be wrong, and the call that would stand in its place."""

    chance: float
    possibility: Possibility
    instead: Call


class Weighing:
    """Owns the findings of one second look, and puts them before the judge."""

    def __init__(
        self,
        seen: Retrospect,
        plays: Sequence[tuple[float, Play]],
        rules: CallRules,
        size: FieldSize,
        spent: Collection[int] = (),
    ) -> None:
        """`plays` says who carried, and from when."""
        self._seen, self._plays, self._rules, self._size = seen, plays, rules, size
        self._times = [frame.time_s for frame in seen.frames]
        self._possible = possibilities(seen, rules, {play.carrier for _, play in plays}, spent)
        self._judged: dict[Happened, list[Call]] = {}

    def account(self) -> Account:
        open_ = list(self._possible)
        calls: list[Call] = []
        place = 0
        while place < len(told := self._told(happened := frozenset(one for one in open_ if one.likely))):
            call, risks = told[place], self._risks(open_, happened, place)
            chances = (*(risk.chance for risk in risks), *(own := _own_risk(call)))
            signs = odds.signs(chances, call.kind is Kind.NONE)
            chance, worst = odds.confidence(signs), max(risks, key=lambda one: one.chance, default=None)
            call = replace(call, confidence=chance, signs=signs)
            if chance >= odds.CERTAIN and call.certain:
                calls.append(call)
            elif (
                worst and worst.chance > max(own, default=0) / 4 and (question := self._question(call, worst))
            ):
                # The rest of the play is told as it goes if the referee says no.
                calls.append(question)
                open_.remove(worst.possibility)
                continue
            else:
                unsure = replace(call, confidence=min(chance, odds.CERTAIN - 0.01))
                calls.append(doubted(unsure, worst.possibility.why if worst else "the picture is too poor"))
            place += 1
        calls = [
            replace(call, called_s=None, key=f"second {call.time_s} {k}") for k, call in enumerate(calls)
        ]
        if calls[-1].kind is Kind.NONE and calls[-1].doubt_of is None:
            return Account(tuple(calls[:-1]), calls[-1])
        return Account(tuple(calls), self._judge(frozenset()).at_rest)

    def _question(self, call: Call, risk: Risk) -> Call | None:
        """Where the referee can be asked whether it happened, and not only how it ended."""
        possibility, instead = risk.possibility, risk.instead
        reason, chance = f"{TOO_CLOSE}{possibility.why}.", min(call.confidence or 0, odds.CERTAIN - 0.01)
        asked = call if possibility.likely else instead
        made_it = not isinstance(possibility.what, Fall) or asked.kind is Kind.DOWN
        if not made_it or asked.time_s is None or abs(asked.time_s - possibility.what.time_s) > EARLIER_S:
            return None
        guess, doubt_of = asked.kind if possibility.likely else Kind.NONE, asked.doubt_of or asked.kind
        return replace(
            asked,
            kind=guess,
            certain=False,
            reason=reason,
            doubt_of=doubt_of,
            confidence=chance,
            signs=call.signs,
        )

    def _risks(self, open_: list[Possibility], happened: Happened, place: int) -> list[Risk]:
        told, risks, spare = self._told(happened), [], []
        until_s = (
            math.inf if told[place].kind is Kind.NONE else (told[place].time_s or 0) + self._rules.run_on_s
        )
        bearing = [one for one in open_ if one.what.time_s <= until_s and self._bears(one)]
        for one in sorted(bearing, key=lambda one: abs(one.chance - 0.5))[:MOST_WEIGHED]:
            other = self._told(happened ^ {one})
            if (instead := _first_change(told, other, place)) is not None:
                risks.append(Risk(min(one.chance, 1 - one.chance), one, instead))
            elif one.likely and isinstance(one.what, Contact):
                spare.append(one)
        if len(spare) > 1 and (instead := _first_change(told, self._told(happened - set(spare)), place)):
            risks.append(Risk(math.prod(1 - one.chance for one in spare) ** TOGETHER, spare[0], instead))
        return risks

    def _bears(self, one: Possibility) -> bool:
        """The fall of somebody who never came near the carrier changes nothing."""
        if not isinstance(one.what, Fall):
            return True
        met = {other.what.player for other in self._possible if isinstance(other.what, Contact)}
        return one.what.player in met | {play.carrier for _, play in self._plays}

    def _told(self, happened: Happened) -> list[Call]:
        """The calls, had just these things happened. If none ends the play, the last is where he rests."""
        if happened not in self._judged:
            account = self._judge(happened)
            calls = list(account.calls)
            if account.at_rest and not (calls and calls[-1].ends_the_play):
                calls.append(account.at_rest)
            for one in happened:
                if isinstance(one.what, Mystery):
                    time_s = one.what.time_s
                    if before := [call for call in calls if call.time_s is None or call.time_s > time_s]:
                        calls = [*calls[: calls.index(before[0])], self._unseen_tackle(time_s)]
            self._judged[happened] = calls
        return self._judged[happened]

    def _unseen_tackle(self, time_s: float) -> Call:
        """What was hidden is most often a tackle."""
        frames = self._seen.frames[: bisect_left(self._times, time_s) + 1]
        extent = next((frame.carrier for frame in reversed(frames) if frame.carrier), None)
        play = next(play for since_s, play in reversed(self._plays) if since_s <= time_s)
        return Spot(play, self._size, extent, time_s).call(Kind.TACKLE, "")

    def _judge(self, happened: Happened) -> Account:
        frames, everyone = list(self._seen.frames), frozenset(self._players())
        for one in sorted(happened, key=lambda one: one.what.time_s):
            k = min(bisect_left(self._times, one.what.time_s), len(frames) - 1)
            if isinstance(one.what, Contact):
                frames[k] = replace(frames[k], contacts=(*frames[k].contacts, one.what))
            elif isinstance(one.what, Fall):
                frames[k] = replace(frames[k], falls=(*frames[k].falls, one.what))
        (_, play), *hand_offs = self._plays
        judge = Judge(play, self._rules, self._size)
        for frame in frames:
            while hand_offs and hand_offs[0][0] <= frame.time_s:
                _, play = hand_offs.pop(0)
                judge.hand_off(play.carrier, play.toward)
            judge.hear(frame, everyone)
        brushed = any(one.touched * one.opponent > 0.5 for each in self._seen.approaches for one in each)
        return judge.close(brushed)

    def _players(self) -> set[int]:
        touched = {one.what.player for one in self._possible if not isinstance(one.what, Mystery)}
        return touched | {play.carrier for _, play in self._plays}


def _first_change(told: list[Call], other: list[Call], place: int) -> Call | None:
    """What stands at `place` in the other telling, if that is where the two first differ."""
    for k, (call, instead) in enumerate(zip(told, other, strict=False)):
        late_s = (instead.time_s or 0) - (call.time_s or 0)
        alike = (call.kind, call.doubt_of, call.certain) == (instead.kind, instead.doubt_of, instead.certain)
        if not (alike and -EARLIER_S <= late_s <= LATER_S):
            return instead if k == place else None
    return None


def _own_risk(call: Call) -> list[float]:
    """Of a doubt that the judge raised himself."""
    if call.certain:
        return []
    if call.doubt_of and call.tackler is None and call.gap_mm is not None and call.gap_sigma_mm:
        reached = odds.chance_within(call.gap_mm, call.gap_sigma_mm)
        return [max(min(reached, 1 - reached), 1 - odds.CERTAIN)]
    return [odds.UNWEIGHED]
