"""Coaches who never look at the screen."""

import re

import pytest
from PySide6.QtTest import QTest

from buzzref.simulated.coaches import Coaches
from controller.loop.rig import Rig
from controller.pipeline import Pipeline
from game.situation import Next
from scripts.measuring.board.posed import PICTURE, FlatField, PosedTracker
from simulator import NORMAL_LEVEL, SimulatedRig
from simulator.plays.set_pieces import CARRIER, PASSER
from tests.controller.loop.fakes import DOUBT, LENS, TACKLE
from tests.controller.loop.test_second_looks import Worker
from tests.gui.room import Room
from vision.frames import Frame

PEDALS = {"Hornets": "[", "Comets": "]"}
DOWNS = ("First", "Second", "Third", "Fourth")
HALF = r"(\d+)( and a half)?"


class Listeners:
    """Two coaches who know of the game only what they have heard."""

    def __init__(self, room, table):
        self.room, self.table, self.heard = room, table, ""

    def last(self, pattern):
        self.heard = f"{self.heard} {self.room.ears.heard()}".strip()
        return re.findall(pattern, self.heard)[-1]

    def marker(self):
        """Who has the ball, the yards from his goal line, the down and the distance."""
        team, downs = self.last(r"(\w+) ball\."), "|".join(DOWNS)
        spot = rf"(?:ball\.|\b(?:{downs}) and [^.]+ at) (?:({'|'.join(PEDALS)}|The) )?{HALF}"
        _, line, half = self.last(spot)
        side = next(side for side, _, _ in reversed(re.findall(spot, self.heard)) if side)
        down, to_go, more = self.last(rf"({downs}) and {HALF}")
        yards = int(line) + (0.5 if half else 0)
        return (
            team,
            yards if side == team else 100 - yards,
            DOWNS.index(down) + 1,
            int(to_go) + (0.5 if more else 0),
        )

    def wait_for(self, words):
        self.last("")
        since = len(self.heard)
        for _ in range(120):
            self.room.clock.advance(0.4)
            self.room.wait(0.01)
            if self.last("") == "" and words in self.heard[since:]:
                return " ".join(self.heard[since:].split())
        raise AssertionError(f"Never heard '{words}': {self.heard[-300:]}")

    def tap(self, player):
        pose = next(pose for pose in self.table.table.poses() if pose.player == player)
        self.room.tap(self.room.page.field, pose.x_mm, pose.y_mm)

    def run_the_board(self, seconds=5):
        """Only the pedal of the coach who has the switch starts it."""
        room, pedal = self.room, PEDALS[self.last(r"Switch to (\w+)")]
        room.wait(1)
        room.key(pedal, QTest.keyPress)
        room.wait(0.1)
        assert self.table.board.status().running, self.heard
        room.wait(seconds, until=lambda: not self.table.board.status().running)
        room.key(pedal, QTest.keyRelease)
        room.wait(0.6)


class TrueCamera:
    """The simulator's figures go to the judge as they stand, with no pixels between."""

    def __init__(self, table):
        self.table = table

    def read(self):
        self.table.clock.advance(1 / 30)
        self.table.board.catch_up()
        return Frame(self.table.clock(), PICTURE)


def test_a_drive_is_played_by_ear(open_room):
    table = SimulatedRig()
    hands, field = Coaches(table), FlatField(table.design.field, table.design.base, LENS, PICTURE, 0.1)
    pipeline = Pipeline(field, tracker=PosedTracker(lambda: table.table.poses()))
    rig = Rig(table.board, NORMAL_LEVEL, TrueCamera(table), lambda: pipeline, hands.line_up, hands.let_run)
    room = open_room(Room, table.clock, lambda: rig)
    coaches = Listeners(room, table)
    room.press("New game on the simulated rig")
    for box, name in zip(room.page.names.values(), PEDALS, strict=True):
        room.type(box, name)
    room.press("To the toss", "Hornets won: receive", "Kickoff", "4", "0", "OK")
    assert coaches.last(r"(\w+) kickoff, from the (\w+ \d+)") == ("Comets", "Comets 30")
    assert coaches.last(r"returner stands at the (\w+ \d+)") == "Hornets 5"
    room.wait(0.3)
    coaches.run_the_board()
    assert coaches.last(r"(\w+), turn your figures") == "Hornets"
    assert coaches.last("Tap the ball carrier")
    coaches.tap(CARRIER)
    assert "Ten seconds. Five. Comets, turn your figures. Ten seconds. Five. Time." in coaches.wait_for(
        "Play on"
    )

    for play in ("return", "Pass", "Run"):
        if play != "return":
            room.press(play)
            room.wait(0.3)
        if play == "Pass":
            coaches.run_the_board(0.3)
            assert room.state.live.figure == PASSER and coaches.last(r"(\d+) seconds to throw") == "20"
        if play != "return":
            coaches.tap(CARRIER)
        coaches.run_the_board()
        latest = coaches.last(rf"Switch to|Too close to call|(?:{'|'.join(DOWNS)}) and")
        if latest == "Too close to call":
            room.key("1")
        elif latest == "Switch to":
            coaches.wait_for("No call")
            room.press("Down here")
        now, ruling = room.state.situation, room.state.ruling
        assert room.state.live is None and now.next is Next.SCRIMMAGE
        call = coaches.last(r"(Tackle|Down|Out of bounds)\.").lower().replace(" ", "_")
        assert call == (ruling.evidence.seen if ruling.evidence else "tackle")
        team, ball_on, down, to_go = coaches.marker()
        assert (team, down) == ("Hornets", now.down)
        assert (ball_on, to_go) == pytest.approx((now.ball_on, now.to_go), abs=0.25)


def test_what_is_said_of_a_run_a_doubt_an_undo_and_a_score(game):
    assert game.ears.heard() == "Hornets ball. Hornets 35, middle. First and 10."
    game.snap()
    game.call(TACKLE, spot_yd=41.4)
    assert game.ears.heard() == (
        "Run. Switch to Comets. Tackle. Second and 3 and a half at 41 and a half, left hash."
    )
    game.press("#22", "Timeout, Comets")
    assert game.ears.heard() == "Timeout, Comets."
    game.snap()
    game.ears.heard()
    game.call(DOUBT)
    assert game.ears.heard() == "Too close to call. Tackle at Hornets 25?"
    game.press("Not so", "Touchdown", "Undo")
    assert game.ears.heard().startswith("Play on. Touchdown, Hornets! Hornets 6, Comets 0. Hornets, kick")


def test_the_voice_and_the_whistle_are_muted_apart(game):
    game.press("Menu", "Sound", "Voice is on", "Back", "Back")
    game.ears.heard()
    game.snap()
    game.call(TACKLE)
    assert (game.sounds, game.ears.heard()) == (["whistle"], "")


def test_a_run_that_a_coach_stops_is_prompted_once(game):
    game.snap()
    game.key("Space")
    game.wait(1)
    game.ears.heard()
    game.wait(4)
    assert game.ears.heard() == "No call. Play on, or press Down here."


def test_while_a_second_look_is_slow_nobody_is_told_to_play_on(game):
    worker = game.rig.loop.follower.second_looks.worker = Worker()
    game.snap()
    game.key("Space")
    game.ears.heard()
    game.wait(4)
    assert "second look" in game.words() and game.ears.heard() == ""
    worker.finish()
    game.wait(1)
    assert game.ears.heard() == "No call. Play on, or press Down here."
