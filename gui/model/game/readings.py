"""What a scoreboard shows, in words."""

from typing import NamedTuple

from controller.calls.wording import spoken
from game import words
from game.clocks import SET_UP, ClockName
from game.engine import timing
from game.open_game import OpenGame
from game.situation import Next
from game.teams import Team
from gui.model.loop_link import LoopLink

_COUNTS = {
    ClockName.OFFENSE_SET_UP: "Offense sets",
    ClockName.DEFENSE_SET_UP: "Defense sets",
    ClockName.CARRIERS_ADJUST: "Carrier turns",
    ClockName.TACKLERS_ADJUST: "Tacklers turn",
}
IDLE = "–"


class Reading(NamedTuple):
    caption: str
    value: str


class TeamReading(NamedTuple):
    name: str
    score: str
    allowances: str


def side(open_game: OpenGame, team: Team) -> TeamReading:
    now, name = open_game.situation, open_game.setup.squad(team).name
    has_ball = now.possession is team and now.next is not Next.FINAL and not now.toss_due
    left = f"Timeouts {now.timeouts[team]}\nScrambles {now.scrambles[team]}, tricks {now.trick_plays[team]}"
    called = name if name == team.label else f"{team.label}: {name}"
    return TeamReading(("● " if has_ball else "") + called, str(now.score[team]), left)


def down(open_game: OpenGame) -> Reading:
    now = open_game.situation
    if now.next is Next.SCRIMMAGE:
        return Reading(f"At {words.yard_line(now.possession, now.ball_on)}", words.down_and_distance(now))
    return Reading(
        ("Next" if now.next is not Next.FINAL else ""),
        "Toss" if now.toss_due and now.next is not Next.FINAL else spoken(now.next).capitalize(),
    )


def clocks(open_game: OpenGame) -> tuple[Reading, Reading, Reading]:
    """The game's, the set-up clock, and whichever other countdown is due."""
    state, rules = open_game.state, open_game.rules
    now, count = state.situation, state.clocks.count
    period = "Paused" if state.clocks.held else words.period_name(now.period, rules)
    game = Reading(period, words.clock_text(state.clocks.game.left_s) if timing.timed(now, rules) else IDLE)
    if rules.period_plays and now.period <= rules.periods and now.next is not Next.FINAL:
        game = Reading(period, f"{max(rules.period_plays - now.plays, 0)} to play")
    set_up, short = Reading("Set-up", IDLE), Reading(f"{rules.pass_s:g} s clock", IDLE)
    if count is None:
        return game, set_up, short
    name = _COUNTS.get(count.name) or spoken(count.name).capitalize()
    counting = Reading(name, str(words.whole_seconds(count.left_s)))
    return (game, counting, short) if count.name in SET_UP else (game, set_up, counting)


def health(link: LoopLink) -> str:
    state = link.state
    if not link.connected:
        return "Rig: starting" if link.starting else "✗ No rig" if link.failure else "Clocks and score only"
    camera = "✓ Camera" if not state.camera_trouble else "… Camera" if state.warming_up else "✗ Camera"
    return f"{camera}  {'✗' if state.board_trouble else '✓'} Board"


def trouble(link: LoopLink) -> str:
    if link.starting:
        return "Starting the rig. The first time can take a few minutes."
    state = link.state
    camera = state.camera_trouble if state.reel else ""  # Having no camera is no fault.
    return " ".join(filter(None, (link.failure, state.board_trouble, camera, state.replay_trouble)))
