"""The one place that makes calls. It weighs all that may have happened in a play, seen or not."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from controller.calls import confidence as odds
from controller.calls.account import Account
from controller.calls.call import Call, Kind
from controller.calls.candidates import Candidate, Findings, Outcome
from controller.calls.doubts import TOO_CLOSE, Risk
from controller.calls.whistle import Mark
from vision.events import SLIGHT

EARLIER_S, LATER_S = 0.09, 0.05
"""The same kind of event, no further than this from a call's time, is the same call."""
SAME_SPOT_YD, SAME_SPOT_S = 0.45, 0.7
"""So is one that leaves the ball this near, on the same side of the line to gain. With the error of a spot,
that is half a yard."""
SAME_EVENT_S = 0.25
"""The live pass may time an event this much later than the second look does."""
WHISTLED = 0.4
"""The chance of an event for which the board was stopped, where the second look finds none."""
MOST_CALLS = 12


@dataclass(frozen=True, slots=True, eq=False)
class Result:
    """One way in which the play may first have ended."""

    candidate: Candidate
    outcome: Outcome
    chance: float


def rule(findings: Sequence[Findings], marks: Sequence[Mark] = (), risks: Sequence[Risk] = ()) -> Account:
    """`findings` are in order. `marks` are the events of which the live pass was sure."""
    if not findings:
        return Account()
    pending = [candidate for one in findings for candidate in one.candidates()]
    pending += [_whistled(mark, findings[-1]) for mark in marks if mark.stopped]
    if not len(findings[-1].events.path.times_s):
        risks = [*risks, Risk("the carrier was not seen")]
    unseen_s = _joined([(gap.start_s, gap.end_s) for one in findings for gap in one.events.unseen])
    at_rest, calls, verdict = _at_rest(findings[-1]), list[Call](), None
    while len(calls) < MOST_CALLS:
        guess, asked, settled = _first_event(pending, at_rest, risks)
        guess = replace(guess, unseen_s=unseen_s, called_s=_called_s(guess, marks, findings))
        asked = replace(asked, unseen_s=unseen_s, called_s=_called_s(asked, marks, findings))
        verdict = verdict or guess
        if asked.kind is not Kind.NONE or asked.doubt_of:
            calls.append(asked)
        if asked.ends_the_play or not settled:
            break
        # The rest is told as it goes after a broken tackle, or if the referee says no.
        pending = [candidate for candidate in pending if candidate not in settled]
        marks = marks if asked.doubt_of else [mark for mark in marks if mark.called_s != asked.called_s]
    calls.sort(key=lambda call: (call.ends_the_play, call.time_s or 0))
    return Account(tuple(calls), verdict)


def _first_event(
    pending: Sequence[Candidate], at_rest: Call, risks: Sequence[Risk]
) -> tuple[Call, Call, list[Candidate]]:
    """The best guess; that again, or else a question for the referee; and the candidates that it settles."""
    results, nothing = _results(pending), math.prod(1 - one.chance for one in pending)
    # Of the likelier results, the one with which most others agree.
    likelier = [one for one in results if one.chance >= max(other.chance for other in results) / 2]
    best = max(likelier, key=lambda one: _total(_same_as(one, results)) + SLIGHT * one.chance, default=None)
    agreeing = _same_as(best, results) if best else []
    if best is None or _total(agreeing) < nothing:
        best, agreeing = None, []
    call, members = best.outcome.call if best else at_rest, [one.candidate for one in agreeing]
    risks = [risk for risk in risks if call.time_s is None or risk.since_s <= call.time_s]
    chance = _total(agreeing) if best else nothing
    if best and not best.candidate.seen:
        chance = best.chance  # However many could have reached him, nobody saw when or where.
    chance *= math.prod(1 - risk.chance for risk in risks)
    signs = odds.signs(chance, best is None)
    confidence = odds.confidence(signs)
    call = replace(call, certain=confidence >= odds.CERTAIN, confidence=confidence, signs=signs)
    call = replace(call, key=f"{'call' if call.certain else 'guess'} {call.kind} {call.time_s}")
    if call.certain:
        return call, call, members

    # The greatest doubt gives the reason: that it did not happen, that something else did, or a risk.
    rival = max((one for one in results if one not in agreeing), key=lambda one: one.chance, default=None)
    missed = _none_of(members) if best else 0.0
    other = _total(_same_as(rival, results), agreeing) if rival else 0.0
    risk = max(risks, key=lambda one: one.chance, default=Risk("the picture is too poor", chance=0.0))
    rival_is_later = best and rival and rival.candidate.time_s > best.candidate.time_s + LATER_S
    if best and missed > risk.chance and (missed > other or rival_is_later):
        question = _question(call, best.outcome.call, best.candidate, members, likely=True)
        return question, question, members
    if rival is None or risk.chance >= other:
        guess = _doubted(call, risk.why)
        return guess, guess if best else replace(guess, doubt_of=Kind.TACKLE), members
    if rival.candidate in members:
        guess = _doubted(call, rival.outcome.why)
        return guess, guess, members
    rivals = [one.candidate for one in _same_as(rival, results) if one not in agreeing]
    if best and rival.candidate.seen and _none_of(rivals) < 1 - odds.CERTAIN:
        why = f"in the same instant {rival.outcome.call.reason.split('.')[0].lower()}"
        guess = _doubted(call, why if best.candidate.seen else best.candidate.why)
        return guess, guess, members
    question = _question(call, rival.candidate.call, rival.candidate, rivals, likely=False)
    guess = _doubted(call, rival.candidate.why, "before that, " * rival.candidate.seen) if best else question
    return guess, question, rivals


def _results(pending: Sequence[Candidate]) -> list[Result]:
    """Each outcome of each candidate, with the chance that it is what came first."""
    firsts = []
    for one in pending:
        others = (other for other in pending if other is not one)
        firsts.append(one.chance * math.prod(1 - other.chance * _before(other, one) for other in others))
    # Among three or more in one instant, the orders of the pairs do not add up.
    scale = (1 - math.prod(1 - one.chance for one in pending)) / max(sum(firsts), SLIGHT**2)
    return [
        Result(one, outcome, chance)
        for one, first in zip(pending, firsts, strict=True)
        for outcome in one.outcomes
        if (chance := scale * first * outcome.share) > SLIGHT**2
    ]


def _before(one: Candidate, other: Candidate) -> float:
    """The chance that the first came before the second, if both happened."""
    for contact, fall, order in ((one, other, 1.0), (other, one, 0.0)):
        if contact.time_s < fall.caused_until_s and contact.call.tackler is not None:
            return order
    return odds.chance_below_zero(one.time_s - other.time_s, math.hypot(one.sigma_s, other.sigma_s))


def _same_as(result: Result, results: Sequence[Result]) -> list[Result]:
    """Those that would leave the game where this one does."""
    call, to_gain_yd = result.outcome.call, result.candidate.findings.play.to_gain_yd
    same = []
    for other in results:
        theirs = other.outcome.call
        same_kind = theirs.kind == call.kind and theirs.carrier == call.carrier
        if not same_kind or other.candidate.seen != result.candidate.seen:
            continue
        late_s = (theirs.time_s or 0) - (call.time_s or 0)
        near, far = sorted((call.spot_yd or 0, theirs.spot_yd or 0))
        same_spot = far - near <= SAME_SPOT_YD and not (to_gain_yd is not None and near < to_gain_yd < far)
        # The board may have stood for any time between two runs.
        soon = abs(late_s) <= SAME_SPOT_S or other.candidate.findings is not result.candidate.findings
        if -EARLIER_S <= late_s <= LATER_S or (same_spot and soon):
            same.append(other)
    return same


def _total(results: Sequence[Result], but: Sequence[Result] = ()) -> float:
    return sum(one.chance for one in results if one not in but)


def _none_of(candidates: Sequence[Candidate]) -> float:
    return math.prod(1 - one.chance for one in set(candidates))


def _doubted(call: Call, why: str, lead: str = "") -> Call:
    reason = "" if call.kind is Kind.NONE else call.reason
    return replace(call, reason=f"{reason} {TOO_CLOSE}{lead}{why}.".lstrip())


def _question(
    guess: Call, about: Call, candidate: Candidate, settled: Sequence[Candidate], likely: bool
) -> Call:
    """Asks whether something happened. A doubt that later frames add to is another question."""
    return replace(
        about,
        kind=about.kind if likely else Kind.NONE,
        certain=False,
        doubt_of=about.kind,
        reason=f"{TOO_CLOSE}{candidate.why}.",
        key=f"doubt {about.kind} {about.tackler} {max(one.time_s for one in settled):.4f}",
        confidence=guess.confidence,
        signs=guess.signs,
    )


def _at_rest(findings: Findings) -> Call:
    events, reason = findings.events, "No tackle, no fall and no line."
    if findings.play.stick_mm is not None:
        reason = "Nobody has reached the target, and the receiver has not yet missed it."
    elif any(one.opponent * one.chances.sum((1, 2)).max() > 0.5 for one in events.approaches):
        reason += " A defender touched him, but was engaged or did so with a part that does not tackle."
    elif events.nearest:
        reason += f" The closest defender came to {events.nearest}."
    return replace(findings.call(Kind.NONE, reason, math.inf, events.nearest), time_s=None)


def _whistled(mark: Mark, findings: Findings) -> Candidate:
    """A stop of the board is never passed over in silence. It counts only if nothing else ended the play."""
    why = "the board was stopped for it, but a second look does not bear it out"
    return Candidate(math.inf, 0.0, WHISTLED, (Outcome(1.0, mark.call),), why, findings, 0.0, seen=False)


def _called_s(call: Call, marks: Sequence[Mark], findings: Sequence[Findings]) -> float | None:
    """When the live pass was first sure, unless that was of a later event. A long rub is one event."""
    time_s = math.inf if call.time_s is None else call.time_s + SAME_EVENT_S
    rubs = (rub for one in findings for rub in one.events.approaches if rub.player == call.tackler)
    parted_s = max((rub.times_s[-1] for rub in rubs if rub.times_s[0] <= time_s), default=time_s)
    for mark in marks:
        if (mark.call.time_s or 0) <= max(time_s, parted_s if mark.call.tackler == call.tackler else 0):
            return mark.called_s
    return None


def _joined(spans: list[tuple[float, float]]) -> tuple[tuple[float, float], ...]:
    joined: list[tuple[float, float]] = []
    for start_s, end_s in sorted(spans):
        if joined and start_s <= joined[-1][1]:
            start_s, end_s = joined[-1][0], max(joined.pop()[1], end_s)
        joined.append((start_s, end_s))
    return tuple(joined)
