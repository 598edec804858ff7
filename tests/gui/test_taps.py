"""How many presses each kind of play costs. With a camera the switch is not counted, and with none it is."""

import numpy as np
import pytest

from tests.controller.loop.fakes import BLOCKER, DEFENDER, RUNNER, TACKLE

RETURNABLE = 0
"""A seed whose first kickoff is no touchback."""


@pytest.fixture
def by_eye(room):
    """No camera. Home has a first down at its 20, going right."""
    room.press("Record plays", "To the toss", "Home won: receive", "Kickoff", "0", "0", "OK")
    room.taps = 0
    return room


def space(room, times=1):
    for _ in range(times):
        room.wait(1)
        room.key("Space")
        room.taps += not room.application.link.connected


def last_play(room):
    row = room.state.ruling.row
    assert room.state.live is None
    return row.play, row.result, row.spot


def test_a_run_with_a_camera_is_one_tap(game):
    game.taps = 0
    game.snap()
    game.call(TACKLE, spot_yd=41)
    assert (game.taps, last_play(game)) == (1, ("run", "tackle", 41))


@pytest.mark.parametrize(("catcher", "result"), [(BLOCKER, "tackle"), (DEFENDER, "interception")])
def test_a_caught_pass_with_a_camera_is_two_taps(game, catcher, result):
    game.taps = 0
    game.press("Pass")
    space(game, 2)
    game.wait(0.5)
    game.tap(game.page.field, *catcher)
    assert game.state.clocks.count.name == "carriers_adjust"
    game.snap(carrier=None)
    game.call(TACKLE, spot_yd=50, tackler=2 if catcher is BLOCKER else 0)
    assert (game.taps, last_play(game)) == (2, ("pass", result, 50))


def test_a_kickoff_return_with_a_camera_is_three_taps(room):
    room.press("New game on the simulated rig", "To the toss", "Home won: receive")
    room.taps = 0
    room.application.factories.dice.seed(RETURNABLE)
    room.press("Kickoff", "Roll the dice")
    assert "The returner stands " in room.words()
    room.snap(RUNNER)
    room.wait(3)
    room.snap(carrier=None)
    room.call(TACKLE, spot_yd=33)
    assert (room.taps, last_play(room)) == (3, ("kickoff", "tackle", 33))


def test_a_run_with_no_camera_is_three_presses(by_eye):
    space(by_eye, 2)
    by_eye.tap_spot(26)
    assert (by_eye.taps, last_play(by_eye)) == (3, ("run", "tackle", 26))
    by_eye.press("Undo: Run for 6")
    assert by_eye.state.in_play and by_eye.state.live.play is None


def test_a_complete_pass_with_no_camera_is_six_presses(by_eye):
    by_eye.press("Pass")
    space(by_eye, 2)
    by_eye.press("Complete")
    space(by_eye)
    by_eye.tap_spot(38)
    assert (by_eye.taps, last_play(by_eye)) == (6, ("pass", "tackle", 38))
    assert not by_eye.state.board_on


def test_a_kickoff_return_with_no_camera_is_six_presses(room):
    room.press("Record plays", "To the toss", "Home won: receive")
    room.taps = 0
    room.application.factories.dice.seed(RETURNABLE)
    room.press("Kickoff", "Roll the dice")
    space(room)
    room.wait(3)
    space(room, 2)
    room.tap_spot(24)
    assert (room.taps, last_play(room)) == (6, ("kickoff", "tackle", 24))


@pytest.mark.parametrize(
    ("call", "at", "row"),
    [
        ("Run", (31, -0.04), ("run", "out_of_bounds", 31)),
        ("Run", (104, 0.5), ("run", "touchdown", 100)),
        ("Pass", (14, 0.5), ("pass", "sack", 14)),
        ("Pass", (45, 0.5), ("pass", "tackle", 45)),
    ],
)
def test_where_a_tap_lands_says_how_the_play_ended(by_eye, call, at, row):
    by_eye.press(call)
    by_eye.tap_spot(*at)
    assert last_play(by_eye) == row
    by_eye.tap_spot(*at)
    assert last_play(by_eye) == row and "Snap, or choose the play" in by_eye.words()


@pytest.mark.parametrize("before", [True, False])
def test_crediting_a_player_is_one_tap_before_or_after(game, before):
    game.taps = 0
    game.tap(game.page.field, *RUNNER)
    if before:
        game.press("#34 Bull")
    game.snap(carrier=None)
    game.call(TACKLE, spot_yd=41)
    if not before:
        assert game.page.players.names.buttons[0].label == "#22 Swift"
        game.press("#34 Bull")
    assert game.taps == 2 and "Run by #34 Bull for 6 yd" in game.words()
    game.restart()
    game.press("Resume the game", "Run")
    assert [name.label for name in game.page.players.names.buttons[:2]] == ["#22 Swift", "#34 Bull"]


def test_names_keep_their_places_and_a_newcomer_takes_the_rarest(game):
    def names():
        return [name.label.split()[0] for name in game.page.players.names.buttons]

    game.press("Run")
    assert names() == ["#22", "#34", "#12", "#81"]
    for number in ("#81", "#12", "#81"):
        game.press(number)
        game.snap()
        game.call(TACKLE, spot_yd=game.state.situation.ball_on + 11)
        game.press("Run")
        assert names() == ["#22", "#34", "#12", "#81"]
    game.press("Other…", "#88")
    assert names() == ["#22", "#88", "#12", "#81"]


def test_the_tackler_is_ringed_and_credited_with_one_tap(game):
    game.press("Run", "#22")
    game.snap()
    game.call(TACKLE, spot_yd=41)
    assert game.page.players.role.label == "Tackler" and len(game.page.field.marks.ringed_px) == 1
    game.press("#44 Tank", "Tackler", "#34 Bull")
    assert (game.state.ruling.row.carrier, game.state.ruling.row.tackler) == ("34", "44")


def test_crediting_a_player_afterwards_keeps_the_video_of_the_play(tackled):
    live_game = tackled.application.live_game
    take = live_game.footage.take(tackled.state)
    tackled.wait(5)
    tackled.press("#34 Bull", "Runner", "#44 Tank")
    assert live_game.footage.take(tackled.state) is take


def test_with_no_camera_the_spot_moves_a_yard_at_a_time(by_eye):
    assert "A yard more" not in by_eye.buttons()
    space(by_eye, 2)
    by_eye.tap_spot(29)
    by_eye.press("A yard more", "A yard more", "A yard less")
    assert (by_eye.state.situation.ball_on, by_eye.state.situation.down) == (30, 1)


def test_the_passer_is_remembered_and_the_receiver_is_one_tap(game):
    game.press("Pass", "#12 Dart")
    space(game, 2)
    game.press("Incomplete", "Pass")
    space(game, 2)
    game.press("Complete")
    assert game.state.clocks.count.name != "pass" and "Tap the receiver" in game.words()
    game.tap(game.page.field, *BLOCKER)
    game.press("#88 Stretch", "Down here")
    assert "Pass by #12 Dart caught by #88 Stretch" in game.words()
    assert game.state.ruling.row.caught_at == pytest.approx(150 / 3.2, abs=0.01)


def test_the_ball_is_drawn_at_its_spot(by_eye):
    field = by_eye.page.field
    by_eye.console.resize(1920, 1080)
    by_eye.settle()
    at = field.place_of(*field.pixels(np.array([(19, 0.5)]))[0]).toPoint()
    assert field.grab().toImage().pixelColor(at).name() == "#8a4b20"
