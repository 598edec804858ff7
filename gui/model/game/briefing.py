"""The game as the loop and the simulated coaches need to know it."""

from controller.loop.messages import Brief, SetPiece
from game import from_calls
from game.engine import snap
from game.open_game import OpenGame
from game.row import KICKED, PlayType
from game.rules import Policy, Rules
from game.situation import Next
from game.state import GameState, Stage
from vision.scene import Jersey


def brief(open_game: OpenGame, heard: int, carrier_known: bool, usual_level: float | None) -> Brief:
    state, rules = open_game.last.state, open_game.rules
    agreed = state.speed.speed
    return Brief(
        heard=heard,
        play=open_game.play if carrier_known else None,
        called=state.live is not None,
        in_play=state.in_play,
        counts=snap.ball_can_move(state, rules),
        throwing=_may_throw(state, rules),
        ball_due=_ball_due(state, rules),
        rules=rules.call_rules(),
        level=agreed.level if agreed and agreed.level else usual_level,
        run_s=open_game.timed_run_s,
        holder=open_game.switch,
        stopping=frozenset(
            remark for remark, seen in from_calls.SACKS.items() if rules.policy(seen) is not Policy.IGNORE
        ),
    )


def _may_throw(state: GameState, rules: Rules) -> bool:
    passing = state.live is not None and state.live.stage in (Stage.PASSING, Stage.RUSH)
    return state.in_play and passing and rules.passing != "sticks"


def _ball_due(state: GameState, rules: Rules) -> bool:
    if state.live is None:
        return state.situation.next is Next.TRY
    return state.live.stage is Stage.KICKING or (
        state.live.stage is Stage.PASSING and _may_throw(state, rules)
    )


def set_piece(state: GameState, rules: Rules) -> SetPiece | None:
    """None while there is nothing to line up."""
    now, live = state.situation, state.live
    if now.next is Next.FINAL or (live is None and now.next is not Next.SCRIMMAGE):
        return None
    team = live.team if live else now.possession
    caught_yd = None
    if live and live.play in KICKED:
        flight = None if live.play is PlayType.ONSIDE else snap.landing(state, rules)
        caught_yd = now.from_left(team, flight.caught_at if flight else 20)
    line_yd, jersey = now.from_left(now.possession, now.ball_on), from_calls.jersey(now, team, rules)
    passing = live is not None and live.play in (PlayType.PASS, PlayType.FIELD_GOAL)
    return SetPiece(line_yd, now.across, now.toward(team), jersey or Jersey.DARK, caught_yd, passing=passing)
