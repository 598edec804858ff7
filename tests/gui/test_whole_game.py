"""A game by clicks and keys, with the simulator's pixels going through the real tracker."""

import csv

from buzzref.rigs import pipeline_for
from buzzref.simulated.coaches import Coaches
from controller.loop.rig import Rig
from game.action import Do
from game.records import store
from game.row import PlayType
from game.situation import Next
from gui.model.game.live_game import Sound
from simulator import NORMAL_LEVEL, SimulatedRig
from tests.gui.room import Room


def find_figures(room):
    room.wait(2, until=lambda: len(room.application.link.state.figures) == 22)
    room.wait(0.2)


def run_to_the_whistle(room):
    room.clock.advance(1)
    room.key("Space")
    room.wait(0.1)
    assert room.state.board_on
    room.wait(5, until=lambda: not room.state.board_on)
    room.key("Esc")
    room.wait(0.6)


def set_rule(room, name, value):
    names = room.page.names
    names.setCurrentRow(next(at for at in range(names.count()) if names.item(at).text().startswith(name)))
    room.type(room.page.typed, value)
    room.key("Return")


def test_a_whole_game(open_room, simulated_field, tmp_path):
    table = SimulatedRig()
    coaches = Coaches(table)

    def rig():
        pipeline = lambda: pipeline_for(simulated_field)  # noqa: E731
        return Rig(table.board, NORMAL_LEVEL, table.camera, pipeline, coaches.line_up, coaches.let_run)

    room = open_room(Room, table.clock, rig)
    room.press("New game on the simulated rig", "Ruleset", "Miggle", "House rules")
    set_rule(room, "Plays in a period", "2")
    room.press("Back", "To the toss", "Home won: receive", "Kickoff", "0", "0", "OK")
    assert room.application.live_game.open_game.headline == "Home ball, 1st and 10 at Home 20, middle"

    # An ordinary run: two taps and the switch.
    find_figures(room)
    room.taps = 0
    room.press("Run")
    room.tap(room.page.field, *table.camera.tap(0))
    table.watch(0, room.state.situation.home_toward)
    run_to_the_whistle(room)
    assert (room.taps, room.sounds, room.state.situation.down) == (2, [Sound.WHISTLE], 2)
    called = room.state.ruling
    assert called.evidence.seen == table.truth.kind
    assert abs(called.row.spot - table.truth.spot_yd) < 0.5
    room.inspect()

    # It is challenged, and overturned.
    room.press("Challenge, Away")
    assert abs(room.page.replay.reel.times_s[room.page.index] - table.truth.time_s) < 0.1
    room.finish_work()
    gaps = room.page.timeline.gaps
    assert abs(gaps[room.page.index].mm) < 1 < gaps[room.page.index - 10].mm
    room.inspect()
    room.press("Change the call…", "Change to touchdown")
    assert (room.screen, room.state.situation.score.home) == ("GamePage", 6)

    # A wrong button is undone.
    room.press("Extra point is no good", "Undo: Extra point", "Extra point is good")

    # A kick with hang time, whose return the camera is lost for.
    room.press("Kickoff", "4", "0", "OK")
    assert "Lining up" in room.words()
    find_figures(room)
    assert "Tap the returner" in room.words()
    room.tap(room.page.field, *table.camera.tap(0))
    hang_s, before_s = room.application.live_game.open_game.timed_run_s, room.clock() + 1
    run_to_the_whistle(room)
    assert abs(table.board.stopped_s - before_s - hang_s) < 0.1
    room.clock.advance(1)
    room.key("Space")
    room.wait(0.2)
    table.camera.plugged_in = False
    room.wait(0.2)
    assert not table.board.status().running and "camera was lost" in room.words()
    room.inspect()
    room.press("Down here", "2", "5", "Away half")
    table.camera.plugged_in = True

    # The program is closed in mid-game.
    before = room.state.situation
    room.restart()
    room.press("Resume the game")
    assert (room.state.situation, room.state.clocks.held, table.board.status().running) == (
        before,
        True,
        False,
    )

    # A pass is its call and a tap on the receiver: the picture shows who the passer is.
    room.press("Resume")
    find_figures(room)
    room.taps = 0
    room.press("Pass")
    room.key("Space")
    room.wait(0.4)
    assert room.state.live.figure == room.rig.loop.follower.pipeline.figure_at(*table.camera.tap(8))
    room.key("Space")
    room.wait(0.6)
    room.tap(room.page.field, *table.camera.tap(0))
    run_to_the_whistle(room)
    assert (room.taps, room.state.in_play) == (2, False)
    assert room.state.ruling.row.caught_at is not None

    room.press("End the period", "Kickoff", "0", "0", "OK")
    for _ in range(2):
        room.clock.advance(1)
        room.press("Punt", "5", "3", "OK")
    room.press("End the period")
    assert (room.state.situation.next, room.state.situation.score.home) == (Next.FINAL, 7)

    room.application.folder = tmp_path
    room.press("Box score")
    room.finish_work()
    room.press("Save sheet", "Save here")
    room.finish_work()
    with next(tmp_path.glob("*.csv")).open(encoding="utf-8-sig") as sheet:
        plays = [(row["play"], row["result"]) for row in csv.DictReader(sheet)]
    assert ("run", "touchdown") in plays and plays.count(("extra_point", "good")) == 1
    entries = store.read(room.application.live_game.path).entries
    runs = [event.row for entry in entries for event in entry.state.events if event.row.play is PlayType.RUN]
    assert [row.result for row in runs] == [called.row.result, "touchdown"]
    clip = next(entry.action.value for entry in entries if entry.action and entry.action.do is Do.CHALLENGE)
    assert (room.application.clips.folder / clip).stat().st_size > 100_000
    assert room.application.settings.unfinished is None
