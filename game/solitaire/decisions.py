"""What a coach decides between plays: kick or go for it, one point or two, and timeouts."""

import math
from enum import StrEnum

from game.engine import timing
from game.rules import Rules
from game.situation import Next, Situation
from game.solitaire.plays import When
from game.state import GameState
from game.teams import Team

USUAL_PLAY_S = 90.0
"""Of the game clock, set-up included, until this period's plays have shown the coach's own pace."""
LATE_PLAYS = 7
"""With no more plays than this left in the game, a team that is behind cannot wait for another drive."""
TIMEOUT_PLAYS = 3
SURE_KICK_YARD_LINE = 33
"""The opponents' line from which a field goal is worth trying, when there is time for something else."""
_TWO_POINT_LEADS = (-10, -5, -2, 1, 5)
"""After the touchdown. Two points then tie the game or change how many scores lie between the teams."""


class Decision(StrEnum):
    """What the team in possession does next."""

    PLAY = "play"
    PUNT = "punt"
    FIELD_GOAL = "field_goal"
    KNEEL = "kneel"
    EXTRA_POINT = "extra_point"
    KICK_OFF = "kick_off"
    ONSIDE = "onside"


def decide(state: GameState, rules: Rules) -> Decision:
    now = state.situation
    lead = now.score.lead(now.possession)
    if now.next is Next.TRY:
        for_two = now.period >= rules.periods and lead in _TWO_POINT_LEADS
        return Decision.PLAY if for_two else Decision.EXTRA_POINT
    if now.next is not Next.SCRIMMAGE:
        needs_the_ball = now.next is Next.KICKOFF and lead < 0 and _late(state, rules)
        return Decision.ONSIDE if needs_the_ball else Decision.KICK_OFF
    if _may_kneel(state, rules):
        return Decision.KNEEL
    in_range = now.ball_on >= 100 - rules.field_goal_yard_line
    if in_range and plays_left(state, rules) <= 1 and (now.period < rules.periods or -3 <= lead <= 0):
        return Decision.FIELD_GOAL
    return _fourth_down(state, rules, in_range) if now.down == 4 else Decision.PLAY


def punt_roll(roll: int, now: Situation) -> int:
    """The two dice in the kicker's order: the long way, unless the short way beats a touchback."""
    short, long = sorted((roll, roll % 10 * 10 + roll // 10))
    return short if now.ball_on + long >= 100 and 80 < now.ball_on + short < 100 else long


def wants_timeout(state: GameState, rules: Rules, team: Team) -> bool:
    """To save the clock at the end of a half, for a team that needs to score."""
    now = state.situation
    running = state.clocks.game.running and not state.clocks.still and timing.timed(now, rules)
    if not running or now.next is not Next.SCRIMMAGE or not now.timeouts[team]:
        return False
    if plays_left(state, rules) > TIMEOUT_PLAYS:
        return False
    if now.period < rules.periods:
        return team is now.possession and now.ball_on >= 40 and now.down < 4
    lead = now.score.lead(team)
    return -16 <= lead < 0 or (lead == 0 and team is now.possession)


def situation_of(state: GameState, rules: Rules) -> When:
    """The kind of down that the offense faces."""
    now = state.situation
    lead = now.score.lead(now.possession)
    if now.ball_on >= 94:
        return When.GOAL_LINE
    if (_late(state, rules) and lead <= 0) or (now.period < rules.periods and plays_left(state, rules) <= 3):
        return When.SHORT if now.down == 4 and now.to_go <= 2 else When.HURRY
    if now.ball_on <= 6:
        return When.BACKED_UP
    if _late(state, rules):
        return When.AHEAD
    if now.to_go <= (3 if now.down >= 3 else 1.5):
        return When.SHORT
    return When.LONG if now.to_go >= (7 if now.down >= 3 else 13) else When.NORMAL


def plays_left(state: GameState, rules: Rules) -> float:
    """About how many more fit in this half. Overtime has no end in sight."""
    now = state.situation
    if now.period > rules.periods:
        return math.inf
    periods_after = -now.period % (rules.periods // 2)
    if rules.period_plays:
        return rules.period_plays * (1 + periods_after) - now.plays
    period_s, left_s = rules.period_minutes * 60, state.clocks.game.left_s
    play_s = max((period_s - left_s) / now.plays, 5.0) if now.plays >= 3 else USUAL_PLAY_S
    return (left_s + periods_after * period_s) / play_s


def _late(state: GameState, rules: Rules) -> bool:
    return state.situation.period == rules.periods and plays_left(state, rules) <= LATE_PLAYS


def _may_kneel(state: GameState, rules: Rules) -> bool:
    now, left_s = state.situation, timing.reading(state, rules)
    if left_s is None or now.period != rules.periods or left_s > rules.last_minute_s:
        return False
    safe = now.ball_on > rules.kneel_yards + 1 and (now.down < 4 or left_s <= rules.kneel_s)
    return safe and now.score.lead(now.possession) > 0


def _fourth_down(state: GameState, rules: Rules, in_range: bool) -> Decision:
    now = state.situation
    lead, overtime = now.score.lead(now.possession), now.period > rules.periods
    if overtime or (_late(state, rules) and lead < 0):
        return Decision.FIELD_GOAL if in_range and lead >= -3 else Decision.PLAY
    sure_kick = in_range and now.ball_on >= 100 - SURE_KICK_YARD_LINE
    if sure_kick and _late(state, rules):
        return Decision.FIELD_GOAL
    if now.to_go <= 1 and now.ball_on >= 45 and not (_late(state, rules) and lead > 0):
        return Decision.PLAY
    if sure_kick:
        return Decision.FIELD_GOAL
    return Decision.PLAY if now.to_go <= 4 and now.ball_on >= 58 else Decision.PUNT
