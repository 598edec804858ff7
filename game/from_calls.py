"""Between the rules, which measure from a team's own goal line, and the camera, which sees left and right."""

from controller.calls.account import PlayNews
from controller.calls.call import Call, Kind, Notice, Remark
from controller.calls.play import Play, Toward
from game.action import PASS_CALLS, Action, Do, Evidence, Seen
from game.engine.moves import gain_from, held_since_snap
from game.rules import Rules
from game.situation import Next, Situation
from game.state import GameState, Stage
from game.sticks import INCH_MM
from game.teams import Team
from vision.scene import Jersey

SACKS = {Remark.PASSER_TOO_DEEP: Seen.PASSER_TOO_DEEP, Remark.FALLEN_PASSER_TOUCHED: Seen.TACKLE}
_KINDS = {
    **dict.fromkeys((Seen.PASS_CLOCK, Seen.PASSER_TOO_DEEP, Seen.COVERAGE_SACK), Kind.TACKLE),
    **dict.fromkeys(PASS_CALLS, Kind.NONE),
}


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
    if live.stage is Stage.STICK and live.stick:
        stick_mm = (live.stick.inches or 0) * INCH_MM
        return Play(live.figure, now.toward(live.team), stick_mm=stick_mm, target_mm=live.stick.target_mm)
    line = gain_from(state, rules)
    gaining = now.next is Next.SCRIMMAGE and live.team is now.possession
    return Play(
        carrier=live.figure,
        toward=now.toward(live.team),
        scrimmage_yd=None if line is None else now.from_left(live.team, line),
        passing=live.stage in (Stage.PASSING, Stage.RUSH),
        to_gain_yd=now.from_left(live.team, now.ball_on + now.to_go) if gaining else None,
        since_snap=held_since_snap(state),
    )


def reports(news: PlayNews, state: GameState) -> list[Action]:
    """The rig's news as actions, in its order."""
    if state.live is None or not state.live.snapped:
        return []
    actions = [Action(Do.REVISE, value=key) for key in news.withdrawn]
    actions += [Action(Do.REVISE, value=call.key, evidence=_evidence(call, state)) for call in news.revised]
    actions += [Action(Do.PROPOSE, evidence=_evidence(call, state)) for call in news.calls]
    return actions + [action for notice in news.notices if (action := _of_notice(notice))]


def by_stick(evidence: Evidence) -> bool:
    """Such a call rests on one frame. That of a throw rests on the ball's whole flight."""
    return evidence.seen in PASS_CALLS and evidence.frame_s is not None


def call_of(evidence: Evidence, toward: Toward) -> Call:
    """A logged call as the camera made it, for the replay."""
    spot = evidence.spot
    return Call(
        Kind(evidence.seen) if by_stick(evidence) else _KINDS.get(evidence.seen) or Kind(evidence.seen),
        evidence.certain,
        evidence.reason,
        evidence.time_s,
        evidence.called_s,
        spot if spot is None or toward is Toward.RIGHT else 100 - spot,
        evidence.across,
        evidence.gap_mm,
        evidence.gap_sigma_mm,
        evidence.carrier,
        evidence.tackler,
        confidence=evidence.confidence,
        frame_s=evidence.frame_s,
        unseen_s=evidence.unseen_s,
    )


def _evidence(call: Call, state: GameState) -> Evidence:
    assert state.live is not None
    seen = Seen(call.doubt_of or call.kind)
    team = state.live.team.other if seen is Seen.INTERCEPTION else state.live.team
    spot = None if call.spot_yd is None else state.situation.from_left(team, call.spot_yd)
    return Evidence(
        seen,
        bool(call.certain),
        call.reason,
        spot=_kept(spot),
        across=_kept(call.across),
        time_s=_kept(call.time_s, 4),
        gap_mm=_kept(call.gap_mm, 4),
        gap_sigma_mm=_kept(call.gap_sigma_mm, 4),
        key=call.key,
        called_s=_kept(call.called_s, 4),
        carrier=call.carrier,
        tackler=call.tackler,
        frame_s=_kept(call.frame_s, 4),
        confidence=_kept(call.confidence, 4),
        unseen_s=tuple((round(start_s, 4), round(end_s, 4)) for start_s, end_s in call.unseen_s),
    )


def _kept(value: float | None, places: int = 2) -> float | None:
    """A plain number with no more digits than a camera can mean."""
    return round(float(value), places) if value is not None and abs(value) < 1e12 else None


def _of_notice(notice: Notice) -> Action | None:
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
