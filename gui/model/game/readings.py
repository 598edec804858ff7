"""What a scoreboard shows, in words."""

from enum import Enum, auto
from typing import NamedTuple

from controller.calls.wording import spoken
from game import words
from game.clocks import SET_UP, Clock, ClockName
from game.engine import timing
from game.open_game import OpenGame
from game.records.game import Setup
from game.rules import Rules
from game.situation import Next
from game.state import GameState
from game.teams import Team
from gui.model.game import phrases
from gui.model.loop_link import LoopLink

_COUNTS = {
    ClockName.OFFENSE_SET_UP: "set up",
    ClockName.DEFENSE_SET_UP: "set up",
    ClockName.CARRIERS_ADJUST: "turn",
    ClockName.TACKLERS_ADJUST: "turn",
    ClockName.KICKERS_AIM: "aim",
    ClockName.RECEIVERS_AIM: "aim",
    ClockName.PASS: "pass clock",
}
IDLE = "–"
LOW_S = 5


class Urgency(Enum):
    """How a clock should look."""

    STILL = auto()
    RUNNING = auto()
    LOW = auto()
    EXPIRED = auto()


class Reading(NamedTuple):
    """One cell of a scoreboard."""

    caption: str
    value: str
    urgency: Urgency = Urgency.STILL
    left: float | None = None
    """The share of a countdown that is left."""


class TeamReading(NamedTuple):
    """One team's side of a scoreboard."""

    name: str
    score: str
    has_ball: bool
    timeouts: int
    others: str
    """What else it has left."""

    @property
    def allowances(self) -> str:
        return f"Timeouts {self.timeouts}\n{self.others}".strip()


def side(open_game: OpenGame, team: Team, in_full: bool = False) -> TeamReading:
    now, setup, live = open_game.situation, open_game.setup, open_game.last.state.live
    holder = live.team if live and live.snapped else now.possession
    has_ball = holder is team and now.next is not Next.FINAL and not now.toss_due
    has_ball &= not setup.plain or now.next is Next.SCRIMMAGE
    left = "" if setup.plain else f"Scrambles {now.scrambles[team]}"
    if in_full and not setup.plain:
        left += f" · Tricks {now.trick_plays[team]}"
    name = setup.squad(team).name if in_full else setup.names[team]
    return TeamReading(name, str(now.score[team]), has_ball, now.timeouts[team], left)


def down_of(state: GameState, setup: Setup) -> Reading:
    now, live = state.situation, state.live
    if now.next is Next.FINAL:
        return Reading("", "Final", Urgency.RUNNING)
    if setup.plain:
        return Reading(
            "", words.down_and_distance(now) if now.next is Next.SCRIMMAGE else "", Urgency.RUNNING
        )
    if live and live.snapped and live.team is not now.possession:
        return Reading(f"{setup.names[live.team]} ball", "Return", Urgency.RUNNING)
    if now.next is Next.SCRIMMAGE:
        spot = words.yard_line(now.possession, now.ball_on, setup.names)
        return Reading(f"At {spot}", words.down_and_distance(now), Urgency.RUNNING)
    coming = "Point after" if now.next is Next.TRY else spoken(now.next).capitalize()
    return Reading("Next", "Toss" if now.toss_due else coming, Urgency.RUNNING)


def game_clock(state: GameState, setup: Setup) -> Reading:
    now, rules = state.situation, setup.rules
    period = words.period_name(now.period, rules)
    if state.clocks.still and now.next is not Next.FINAL:
        period = "Paused" if state.clocks.held else "Ruling"
    if timing.timed(now, rules):
        return Reading(period, words.clock_text(state.clocks.game.left_s), _urgency(state.clocks.game, state))
    if rules.period_plays and now.period <= rules.periods and now.next is not Next.FINAL and not setup.plain:
        left = max(rules.period_plays - now.plays, 0)
        return Reading(period, f"{left} to play", Urgency.RUNNING if left else Urgency.EXPIRED)
    return Reading(period, IDLE)


def countdown(state: GameState, setup: Setup) -> Reading:
    """Whichever is due."""
    count = state.clocks.count
    if count is None:
        return Reading("", IDLE)
    caption = _COUNTS.get(count.name) or spoken(count.name)
    if setup.plain and count.name in SET_UP:
        caption = "Offense sets up" if count.name is ClockName.OFFENSE_SET_UP else "Defense sets up"
    elif team := phrases.whose_clock(count.name, state):
        caption = f"{setup.names[team]} {caption}"
    seconds = str(words.whole_seconds(count.left_s))
    full_s = _full_s(count.name, setup.rules)
    left = min(count.left_s / full_s, 1.0) if full_s else None
    return Reading(caption[0].upper() + caption[1:], seconds, _urgency(count, state), left)


def _full_s(name: ClockName, rules: Rules) -> float:
    return {
        ClockName.OFFENSE_SET_UP: rules.set_up_s,
        ClockName.DEFENSE_SET_UP: rules.defense_set_up_s or rules.set_up_s,
        ClockName.PASS: rules.pass_s,
        ClockName.CARRIERS_ADJUST: rules.adjustment_s,
        ClockName.TACKLERS_ADJUST: rules.adjustment_s,
        ClockName.EXTRA_POINT: rules.extra_point_s,
        ClockName.TIMEOUT: rules.timeout_s,
        ClockName.KICKERS_AIM: rules.onside_aim_s,
        ClockName.RECEIVERS_AIM: rules.onside_aim_s,
    }.get(name, 0.0)


def both_countdowns(state: GameState, setup: Setup) -> tuple[Reading, Reading]:
    """The set-up clock, and the pass clock or whichever other is due."""
    count, rules = state.clocks.count, setup.rules
    set_up, short = (
        Reading(caption, f"{full_s:g}" if full_s else IDLE)
        for caption, full_s in (("Set-up clock", rules.set_up_s), ("Pass clock", rules.pass_s))
    )
    if count is None:
        return set_up, short
    return (countdown(state, setup), short) if count.name in SET_UP else (set_up, countdown(state, setup))


def _urgency(clock: Clock, state: GameState) -> Urgency:
    if clock.left_s == 0:
        return Urgency.EXPIRED
    if state.clocks.still or not clock.running:
        return Urgency.STILL
    return Urgency.LOW if clock.left_s <= LOW_S else Urgency.RUNNING


def health(link: LoopLink) -> str:
    state = link.state
    if not link.connected:
        return "Rig: starting" if link.starting else "✗ No rig" if link.failure else "No camera"
    camera = "✓ Camera" if not state.camera_trouble else "… Camera" if state.warming_up else "✗ Camera"
    return f"{camera}  {'✗' if state.board_trouble else '✓'} Board"


def trouble(link: LoopLink) -> str:
    if link.starting:
        return "Starting the rig."
    state = link.state
    camera = state.camera_trouble if state.reel else ""  # Having no camera is no fault.
    return " ".join(filter(None, (link.failure, state.board_trouble, camera, state.replay_trouble)))
