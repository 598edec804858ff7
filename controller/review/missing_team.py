"""Where a figure's team is all that keeps a call from being certain, and the call once somebody says it."""

from dataclasses import dataclass, replace

from controller.review.clip_review import ClipVerdict

SURE = 0.99
"""Nobody is asked about a team that is surer than this."""


@dataclass(frozen=True, slots=True)
class UnknownTeam:
    """A figure of whom to ask "Is this one a defender?", and when he touches the carrier."""

    player: int
    time_s: float


def unknown_team(verdict: ClipVerdict) -> UnknownTeam | None:
    """The first figure about whom an answer could settle the call."""
    if verdict.call.certain:
        return None
    approaches = (approach for found in verdict.findings for approach in found.events.approaches)
    for one in sorted(approaches, key=lambda approach: approach.times_s[0]):
        touches = one.chances.sum((1, 2))
        if one.opponent < SURE and touches.max() > 0.5:
            answered = (with_team(verdict, one.player, defender).call for defender in (True, False))
            if any(call.certain for call in answered):
                return UnknownTeam(one.player, float(one.times_s[touches.argmax()]))
    return None


def with_team(verdict: ClipVerdict, player: int, defender: bool) -> ClipVerdict:
    """Ruled again, on what was measured before."""
    findings = []
    for found in verdict.findings:
        approaches = tuple(
            replace(one, opponent=float(defender)) if one.player == player else one
            for one in found.events.approaches
        )
        findings.append(replace(found, events=replace(found.events, approaches=approaches)))
    marks = tuple(mark for mark in verdict.marks if defender or mark.call.tackler != player)
    return replace(verdict, findings=tuple(findings), marks=marks).with_risks()
