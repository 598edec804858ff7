"""Over random games, the headline, the markers and the speech agree with the game's state."""

import os
import random
import re

import pytest

from game.engine import timing
from game.records.game import Setup
from game.row import KICKED
from game.situation import Next
from game.state import Stage
from game.teams import Squad, Team
from gui.model.factories import Parts
from gui.model.game.markers import Line
from scripts.measuring.game.random_games import mixed_rules, random_action
from scripts.measuring.game.rules import BAEFL

TIMES = int(os.environ.get("RANDOM_GAMES", "1"))
STEPS = 250
TEAMS = {"Hornets": Team.HOME, "Comets": Team.AWAY}
NAME = "|".join(TEAMS)
DOWNS = ("First", "Second", "Third", "Fourth")
YARDS = r"(?:\d+(?: and a half)?|a half(?: yard)?)"
PROGRAMMERS = re.compile(r"[a-z]_[a-z]|''|\bNone\b|\bHome\b|\bAway\b|[{}<>]|[A-Za-z]\.[A-Z]{2}")
UNSAYABLE = re.compile(r"[/#½±]|\byd\b|\d(st|nd|rd|th)\b")
ENDS = {
    "Tackle": {"tackle"},
    "Down": {"tackle"},
    "Sack": {"sack"},
    "Incomplete": {"incomplete"},
    "Interception": {"interception"},
    "Out of bounds": {"out_of_bounds"},
    "Fumble lost": {"fumble_lost"},
    "Fumble kept": {"fumble_kept"},
}


def number(words):
    return int((re.match(r"\d+", words) or [0])[0]) + 0.5 * ("half" in words or "½" in words)


def from_own_goal(team, side, yards):
    return yards if side is team else 100 - yards


class Listener:
    """A coach who knows of the game only what he has heard."""

    def __init__(self):
        self.team = self.side = self.line = self.down = self.to_go = None
        self.score = (0, 0)

    def hear(self, words):
        assert not PROGRAMMERS.search(words) and not UNSAYABLE.search(words), words
        for home, away in re.findall(r"Hornets (\d+), Comets (\d+)\.", words):
            self.score = int(home), int(away)
        spot, down = rf"(?:({NAME}|The) )?({YARDS})", rf"({'|'.join(DOWNS)}) and ({YARDS}|goal|inches)"
        if found := re.search(rf"({NAME}) ball\. {spot}, [a-z ]+\. {down}\.", words):
            team, side, self.line, self.down, self.to_go = found.groups()
            self.team, self.side = TEAMS[team], TEAMS.get(side)
        elif found := re.search(rf"{down} at {spot}", words):
            self.down, self.to_go, side, self.line = found.groups()
            self.side = TEAMS.get(side, self.side)

    def check(self, state):
        now = state.situation
        if state.in_play:
            return
        assert self.score == (now.score.home, now.score.away)
        if now.next is Next.SCRIMMAGE and not now.toss_due:
            assert (self.team, DOWNS.index(self.down) + 1) == (now.possession, now.down)
            assert from_own_goal(self.team, self.side, number(self.line)) == pytest.approx(
                now.ball_on, abs=0.5
            )
            to_go = 100 - now.ball_on if self.to_go == "goal" else number(self.to_go)
            assert to_go == pytest.approx(now.to_go, abs=0.26)


def check_headline(headline, state, rules, has_camera):
    heading, now, live = headline.heading.words, state.situation, state.live
    assert heading
    assert (heading in ("Running", "No carrier", "The kick is in the air")) == state.board_on
    if heading == "No carrier":
        assert has_camera and live.stage is Stage.RUNNING
    if heading in ENDS:
        assert live is None and state.ruling.row.result in ENDS[heading]
    if heading == "Touchdown":
        assert live is None and state.ruling.situation.score != now.score
    if not state.board_on:
        asks = heading.endswith("?") or heading in ("Too close to call", "The pass clock ran out")
        assert asks or not state.proposals
        assert heading != "Too close to call" or not state.proposals[0].certain
    assert heading not in ("Final", "Level") or now.next is Next.FINAL
    assert heading != "Time is up" or timing.time_is_up(state, rules)
    assert heading != "Paused" or state.clocks.held
    assert heading != "Ready to snap" or (live.play and not live.snapped)
    assert not heading.startswith("Tap the") or has_camera or "field" in heading
    if kicker := re.fullmatch(rf"({NAME}) to kick", heading):
        assert TEAMS[kicker[1]] is now.possession and now.next in (Next.KICKOFF, Next.FREE_KICK)
    if live is None and (spot := re.match(rf"(?:({NAME}) )?(\d*½?),", headline.spot.words)):
        shown = from_own_goal(now.possession, TEAMS.get(spot[1]), number(spot[2]))
        assert shown == pytest.approx(now.ball_on, abs=0.5)


def check_markers(markers, state):
    now, live = state.situation, state.live
    lines = {marker.line: marker for marker in markers}
    changed_hands = state.in_play and (live.team is not now.possession or live.play in KICKED)
    if now.next is Next.FINAL or (now.toss_due and not changed_hands and Line.CATCH not in lines):
        assert not lines
    elif changed_hands and live.stage is not Stage.ONSIDE:
        assert lines.keys() <= {Line.CATCH}
    elif not now.toss_due:
        ball = lines[Line.BALL]
        assert now.from_left(now.possession, ball.from_left_yd) == pytest.approx(now.ball_on)
        assert ball.toward is now.toward(now.possession)
        assert (Line.TO_GAIN in lines) == (now.next is Next.SCRIMMAGE and now.line_to_gain < 100)
    if Line.TO_GAIN in lines:
        assert now.from_left(now.possession, lines[Line.TO_GAIN].from_left_yd) == pytest.approx(
            now.line_to_gain
        )
    if Line.CATCH in lines:
        assert lines[Line.CATCH].toward is now.toward(live.team)


@pytest.mark.parametrize("seed", range(6 * TIMES))
def test_the_screen_and_the_voice_are_true(open_room, seed):
    room = open_room(given=Parts(None, "usb", "hand"))
    dice, rules, has_camera = random.Random(seed), mixed_rules(seed) if seed % 3 else BAEFL, seed % 2 == 1
    room.application.new_game(Setup(rules, Squad("Hornets", {"7": "Ace"}), Squad("Comets")))
    room.application.use_rig("own" if has_camera else "clocks")
    room.console.home()
    room.wait(0.2)
    live_game, listener = room.application.live_game, Listener()
    open_game = live_game.open_game
    assert bool(live_game.link.state.figures) == has_camera
    for _ in range(STEPS):
        listener.hear(room.ears.heard())
        state = open_game.state
        listener.check(state)
        if room.screen == "GamePage":
            page = room.page
            check_headline(page.headline, state, rules, has_camera)
            check_markers(page.field.marks.lines, state)
            assert [int(tile.score.words) for tile in page.strip.teams] == [
                state.situation.score[t] for t in Team
            ]
            room.green()
        assert not PROGRAMMERS.search(shown := "\n".join([room.words(), *room.buttons()])), shown
        if state.situation.next is Next.FINAL:
            break
        room.clock.advance(dice.choice([0.5, 0.5, 2, 6, 25]))
        room.console.refresh()
        if open_game.undo_label and dice.random() < 0.05:
            live_game.undo()
        else:
            live_game.do(random_action(dice, open_game.last.state, rules, open_game.now_s))
        room.console.refresh()
        room.console.refresh()
