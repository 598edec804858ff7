"""What is on the air, through the real console, loop and game."""

from dataclasses import replace

import numpy as np
import pytest

from controller.calls.call import Kind
from game import rulesets
from game.action import Action, Do
from game.records.game import Setup
from game.row import PlayType, Row
from game.teams import Squad, Team
from gui.broadcast import on_air
from gui.model.broadcast import cut
from gui.model.broadcast.shot import Badge, Card, Scoreboard
from gui.model.settings import SavedTeam
from gui.replay.replay_view import ReplayView
from gui.widgets import theme
from tests.controller.loop.fakes import BLOCKER, DOUBT, TACKLE
from tests.gui.broadcast.studio import PAINTS

TURF, YARD_PX = (60, 130, 50), 3.2
LONG_GAIN = replace(TACKLE, spot_yd=60)


def near(colour, other):
    return np.abs(np.subtract(colour, other)).max() < 12


def test_the_lines_lie_under_figures_and_hands(studio):
    studio.pipeline.poses[0] = replace(studio.pipeline.poses[0], x_mm=35 * YARD_PX)
    studio.hand = (144, 140)
    studio.watch(0.3)
    blue, green, red = studio.colour_at(35 * YARD_PX, 60)
    assert blue > 150 and red < 70
    blue, green, red = studio.colour_at(45 * YARD_PX, 90)
    assert min(green, red) > 150 and blue < 60
    assert near(studio.colour_at(35 * YARD_PX, 90), PAINTS[0])
    assert near(studio.colour_at(45 * YARD_PX, BLOCKER[1]), TURF)  # Only its outline shows a green base.
    assert near(studio.colour_at(*studio.hand), (140, 170, 225))


def test_the_lines_outlast_a_change_of_light(studio, monkeypatch):
    studio.watch(0.2)
    read = studio.camera.read
    monkeypatch.setattr(studio.camera, "read", lambda: replace(frame := read(), image=frame.image // 3))
    studio.watch(1.2)
    assert studio.colour_at(35 * YARD_PX, 60)[0] > 120


def test_the_score_bug_has_the_teams_colours(studio):
    studio.application.settings.saved_teams["Comets"] = SavedTeam("Orange")
    studio.watch(0.3)
    bug = studio.broadcast.shot.bug
    assert [(side.name, side.has_ball) for side in bug.sides] == [("Hornets", True), ("Comets", False)]
    assert (bug.down.value, bug.sides[1].colour) == ("1st and 10", theme.TEAM_COLOURS["Orange"])
    blue, _, red, _ = studio.broadcast.picture[680, 560].astype(int)
    assert red > 180 and blue < 60


def test_a_long_gain_is_replayed_following_the_runner_and_slowed_to_its_ruling(studio):
    studio.run(LONG_GAIN, seconds=2.0, across=0.5)
    assert studio.broadcast.shot.caption.headline == "First down"
    studio.watch(3, until=studio.replaying)
    shots = studio.watch(12, until=lambda: not studio.replaying())[:-1]
    assert studio.broadcast.shot.badge is Badge.LIVE
    times_s, runner_px = np.array([(at_s, shot.scene.ball_px[0]) for at_s, shot in shots]).T
    ruled = next(place for place, (_, shot) in enumerate(shots) if shot.caption)
    assert shots[ruled][1].caption.detail.startswith("Run by #22 Swift for 25 yd")
    assert runner_px[ruled] == pytest.approx(60 * YARD_PX - 10, abs=2)  # Where he was touched.

    def pace(from_s, to_s):
        return np.diff(np.interp([from_s, to_s], times_s, runner_px))[0] / (to_s - from_s)

    start_s = times_s[0] + cut.OPENING_S
    assert pace(start_s + 0.2, start_s + 0.7) == pytest.approx(30, rel=0.25)
    assert pace(times_s[ruled] - 2.5, times_s[ruled] - 1.5) == pytest.approx(30 / cut.SLOWER, rel=0.25)
    first, last = shots[0][1].scene.view, shots[ruled][1].scene.view
    assert last.width < 0.7 * first.width and last.x == pytest.approx(runner_px[ruled], abs=5)


@pytest.mark.parametrize(
    ("call", "answer", "replayed"),
    [
        (replace(TACKLE, spot_yd=38), None, False),
        (replace(TACKLE, kind=Kind.TOUCHDOWN, spot_yd=100), None, True),
        (replace(TACKLE, kind=Kind.FUMBLE, spot_yd=38), Action(Do.RECOVER, value="tails"), True),
        (replace(DOUBT, spot_yd=38), Action(Do.ACCEPT), True),
    ],
    ids=["a short run", "a score", "a turnover", "a close call"],
)
def test_which_plays_are_replayed(studio, call, answer, replayed):
    studio.run(call, seconds=0.6)
    if answer:
        studio.live_game.do(answer)
    assert not studio.state.in_play
    studio.watch(3, until=studio.replaying)
    assert studio.replaying() is replayed


@pytest.mark.parametrize("ending", ["call", "snap", "undo"])
def test_a_replay_gives_way_at_once_and_does_not_come_back(studio, ending):
    studio.run(LONG_GAIN, seconds=0.6)
    studio.watch(3, until=studio.replaying)
    studio.live_game.do(Action(Do.CREDIT, carrier="34"))
    studio.watch(0.2)
    assert studio.replaying() and studio.broadcast.shot.scene.name == "#34 Bull"
    if ending == "call":
        studio.live_game.do(Action(Do.CALL, play=PlayType.PASS))
    elif ending == "snap":
        studio.live_game.start()
    else:
        studio.live_game.undo()
        studio.live_game.undo()
    studio.watch(0.1)
    assert {shot.badge for _, shot in studio.watch(2.6)} == {Badge.LIVE}


def test_a_challenge_shows_the_referees_frame_and_no_other_video_does(studio):
    studio.run(TACKLE, seconds=0.6, spot_yd=38)
    private = ReplayView()
    private.setParent(studio.console)
    private.show_picture(np.zeros((90, 160, 3), np.uint8))
    studio.watch(0.2)
    assert studio.broadcast.shot.badge is Badge.LIVE
    studio.live_game.do(Action(Do.CHALLENGE, team=Team.AWAY))
    studio.watch(0.3)
    shot = studio.broadcast.shot
    assert shot.badge is Badge.CHALLENGE and shot.scene.picture() is studio.page.view.picture
    studio.live_game.do(Action(Do.CONFIRM))
    studio.watch(0.2)
    assert studio.broadcast.shot.caption[:2] == ("After review", "Gain of 3. Run by #22 Swift to Hornets 38")
    studio.watch(3, until=studio.replaying)
    assert studio.replaying()


def test_a_lost_camera_gives_the_scoreboard_and_not_an_old_picture(studio):
    studio.camera.plugged_in = False
    studio.watch(0.3)
    assert isinstance(studio.broadcast.shot.scene, Scoreboard)


@pytest.mark.parametrize("plain", [False, True])
def test_with_no_camera_it_is_the_scoreboard(room, plain):
    broadcast = room.console.broadcast

    def drawn():
        for _ in range(3):
            broadcast.settle()
            room.wait(0.1)
        return broadcast.picture.copy()

    room.console.open_broadcast()
    assert drawn().any() and isinstance(broadcast.shot.scene, Card)
    room.application.new_game(Setup(rulesets.load(), Squad("<b>Owls"), Squad("W" * 80), plain=plain))
    live_game = room.application.live_game
    if not plain:
        for row in (Row(PlayType.TOSS, "home"), Row(PlayType.KICKOFF, roll=100)):
            live_game.do(Action(Do.ENTER, row))
    picture = drawn()
    assert isinstance(broadcast.shot.scene, Scoreboard) and not broadcast.trouble
    blue, green, red = picture[700:900, 700:1200, :3].mean((0, 1))
    assert (green > 1.3 * max(red, blue)) != plain  # The drawn field.
    room.inspect()


def test_a_fault_in_drawing_stops_no_play(studio, monkeypatch):
    monkeypatch.setattr(on_air, "draw", lambda *_: 1 / 0)
    studio.watch(1)
    studio.live_game.start()
    studio.watch(0.5)
    assert studio.board.running and "could not draw" in studio.broadcast.trouble
    studio.broadcast.trouble = ""
