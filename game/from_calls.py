"""Between the rules, which measure from a team's own goal line, and the camera, which sees left and right."""

from controller.calls.call import Call, Kind, Notice, Remark, Signal
from controller.calls.play import Play
from game.action import Action, Do, Evidence, Seen
from game.engine.moves import gain_from
from game.rules import Rules
from game.situation import Next, Situation
from game.state import GameState, Stage
from game.teams import Team
from vision.scene import Jersey

SACKS = {Remark.PASSER_TOO_DEEP: Seen.PASSER_TOO_DEEP, Remark.FALLEN_PASSER_TOUCHED: Seen.TACKLE}


def jersey(now: Situation, team: Team, rules: Rules) -> Jersey | None:
    """What a team wears on this play. None on a kick with jerseys by unit, when either side may mix them."""
    if rules.jerseys == "team":
        return Jersey.DARK if team is Team.HOME else Jersey.WHITE
    if now.next in (Next.KICKOFF, Next.FREE_KICK):
        return None
    return Jersey.DARK if team is now.possession else Jersey.WHITE


def play_to_watch(state: GameState, rules: Rules) -> Play | None:
    """What the camera should call. None keeps it silent: in hang time, or until the carrier is tapped."""
    live, now = state.live, state.situation
    if live is None or live.figure is None or live.fumble or live.stage in (Stage.HANGING, Stage.ONSIDE):
        return None
    line = gain_from(state, rules)
    return Play(
        carrier=live.figure,
        toward=now.toward(live.team),
        scrimmage_yd=None if line is None else now.from_left(live.team, line),
        passing=live.stage in (Stage.PASSING, Stage.RUSH),
    )


def reports(signal: Signal, state: GameState) -> list[Action]:
    """One frame's calls and notices as actions, earliest first."""
    if state.live is None or not state.live.snapped:
        return []
    found = [(notice.time_s, _of_notice(notice, state)) for notice in signal.notices]
    found += [(call.time_s or 0.0, _of_call(call, state)) for call in signal.calls]
    return [action for _, action in sorted(found, key=lambda pair: pair[0]) if action]


def _of_call(call: Call, state: GameState) -> Action | None:
    assert state.live is not None
    if call.kind is Kind.NONE and (call.certain or call.spot_yd is None):
        return None
    # A doubt whose best guess is "nothing" is still a question about a tackle.
    seen = Seen.TACKLE if call.kind is Kind.NONE else Seen(call.kind)
    spot = None if call.spot_yd is None else state.situation.from_left(state.live.team, call.spot_yd)
    evidence = Evidence(
        seen,
        bool(call.certain),
        call.reason,
        *(_kept(value) for value in (spot, call.across)),
        *(_kept(value, 4) for value in (call.time_s, call.gap_mm, call.gap_sigma_mm)),
    )
    return Action(Do.PROPOSE, evidence=evidence)


def _kept(value: float | None, places: int = 2) -> float | None:
    """A plain number with no more digits than a camera can mean."""
    return round(float(value), places) if value is not None and abs(value) < 1e12 else None


def _of_notice(notice: Notice, state: GameState) -> Action | None:
    if notice.remark is Remark.TEN_YARDS:
        return Action(Do.TEN_YARDS)
    if notice.remark is Remark.FELL_UNTOUCHED:
        return Action(Do.FELL)
    if notice.remark not in SACKS:
        return None
    return Action(
        Do.PROPOSE,
        evidence=Evidence(SACKS[notice.remark], True, notice.reason, time_s=_kept(notice.time_s, 4)),
    )
