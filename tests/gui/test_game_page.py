import re
from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from common.errors import BadInput
from controller.board.switch import Coach
from controller.board.tapping import PULSE_S
from controller.calls.call import Kind
from controller.calls.play import Play, Tackling, Toward
from game import rulesets
from game.records import store
from game.records.game import Setup
from gui.model.game.live_game import Sound
from tests.controller.loop.fakes import BLOCKER, DEFENDER, DOUBT, TACKLE
from tests.gui.room import LEFT
from vision.scene import Jersey


def test_a_tap_and_space_play_a_down_from_the_first_screen(tackled):
    assert tackled.taps == 2 and tackled.sounds == [Sound.WHISTLE] and not tackled.board.running
    assert "Tackle\nHornets 41½, left hash\nRun for 6½ yd" in tackled.words()
    assert "2nd and 3½" in tackled.words() and tackled.page.replay.picture
    assert tackled.state.ruling.rest_spot == pytest.approx(41.4, abs=0.01)
    tackled.inspect()


def test_the_camera_is_told_the_line_the_passer_and_the_rules(room):
    room.press("New game on the simulated rig", "Ruleset", "Beltsville", "To the toss")
    room.press("Away won: receive", "Kickoff", "0", "0", "OK", "Pass")
    room.snap(DEFENDER)
    assert room.pipeline.play == Play(2, Toward.LEFT, 80, passing=True, to_gain_yd=70, since_snap=True)
    assert room.pipeline.rules.tackling is Tackling.FRONT_ONLY
    assert room.application.link.state.holder is Coach.AWAY and "Switch: Away" in room.words()


def test_the_toss_is_flipped_and_the_ends_are_swapped(room):
    room.press("Record plays", "To the toss", "Toss the coin")
    side, winner = re.search(r"(\w+): (\w+) won the toss", room.ears.heard()).groups()
    assert (side, winner) in (("Heads", "Home"), ("Tails", "Away"))
    assert f"{winner} won the toss" in room.words() and room.green() == f"{winner} won: receive"
    room.press("Away won: kick", "Swap ends")
    assert room.state.situation.home_toward is Toward.LEFT


def test_a_tap_picks_the_nearest_figure_who_may_carry(game):
    game.tap(game.page.field, 175, 70)  # Nearer to the defender.
    assert game.state.live.figure == 1
    game.tap(game.page.field, 300, 170)
    assert "Nobody" in game.words()
    game.key("Right")
    game.key("Return")
    assert game.state.live.figure == 0


def test_a_figure_is_moved_to_the_other_team(game):
    game.press("More…", "Fix a figure")
    game.tap(game.page.field, *BLOCKER)
    assert (game.pipeline.pose(1).jersey, game.state.live) == (Jersey.WHITE, None)


def test_a_missing_tap_never_blocks_the_snap(game):
    game.snap(carrier=None)
    assert game.board.running and game.pipeline.play is None
    game.key("Space")
    game.press("Run", "Down here")
    game.inspect()
    game.tap(game.page.field, 3.2 * 44, 90)
    assert game.state.situation.ball_on == 44


def test_a_tackle_that_turns_out_a_fumble_is_entered_once(game):
    game.snap()
    game.call(TACKLE, kind=Kind.FUMBLE)
    assert not game.board.running
    game.press("Flip for the fumble")
    game.inspect()
    game.press("Tails")
    assert game.state.ruling.row.result == "fumble_lost"


def test_one_gesture_moves_the_spot_or_overrules(tackled):
    tackled.drag(tackled.page.field, (130, 90), (3.2 * 47, 90))
    assert (tackled.state.situation.ball_on, tackled.state.situation.down) == (47, 1)
    tackled.press("Change the call…", "Change to fumble lost")
    assert tackled.application.live_game.open_game.headline.startswith(
        "Comets ball, 1st and 10 at Hornets 47"
    )


def test_after_a_wrong_whistle_the_play_goes_on(tackled):
    tackled.key("8")
    tackled.snap(carrier=None)
    assert tackled.pipeline.play.carrier == 0
    tackled.call(TACKLE, spot_yd=60)
    assert tackled.state.situation.ball_on == 60


def test_a_close_call_shows_why_and_offers_replay_tapping_and_the_coin(game):
    game.snap()
    game.call(DOUBT, stop=False)
    assert game.board.running
    game.key("Space")
    game.wait(1)
    assert (
        "Too close to call\nHornets 25\nThe bases touched, but the jerseys cannot be told apart"
        in game.words()
    )
    game.inspect()
    game.pipeline.motion = None
    game.wait(0.1)
    assert "Tap the board" not in game.buttons()  # He has long run clear.
    game.pipeline.poses[2] = replace(game.pipeline.poses[2], x_mm=122)
    game.wait(0.1)
    assert "Tap the board" not in game.buttons()  # Another defender, somewhere else.
    for player, x_mm in ((0, 72), (2, 94)):
        game.pipeline.poses[player] = replace(game.pipeline.poses[player], x_mm=x_mm)
    game.wait(0.1)
    game.press("Tap the board")
    game.wait(0.5)
    assert game.board.starts == [None, PULSE_S] and "Gap 2.0 ± " in game.words()
    game.press("Replay")
    assert (game.screen, game.state.review) == ("ChallengePage", None)
    game.press("Back", "Flip a coin", "Heads")
    assert game.state.situation.ball_on == 25


def test_a_passer_who_is_too_deep_is_stopped_with_no_help_from_the_window(game):
    game.press("Pass")
    game.snap()
    game.pipeline.poses[0] = replace(game.pipeline.poses[0], x_mm=30)
    game.rig.turn()
    assert not game.board.running
    game.wait(0.1)
    assert (game.state.ruling.row.result, game.state.situation.ball_on) == ("sack", 15)


def test_an_interception_turns_the_play(game):
    game.press("Pass")
    game.snap()
    game.key("Space")
    game.press("Intercepted")
    game.tap(game.page.field, *DEFENDER)
    game.snap(carrier=None)
    assert game.pipeline.play == Play(2, Toward.LEFT, pytest.approx(190 / 3.2, abs=0.01))


def test_a_frozen_window_delays_no_stop_and_loses_no_call(game):
    game.snap()
    until_s = game.clock() + game.pipeline.show(replace(TACKLE, spot_yd=50))
    while game.clock() < until_s:
        game.rig.turn()
    assert not game.board.running
    for _ in range(90):
        game.rig.turn()
    game.settle()
    assert game.state.situation.ball_on == 50
    game.wait(1.1)
    game.application.clips.close()
    assert len(list(game.application.clips.folder.glob("*/play *.mov"))) == 1


@pytest.mark.parametrize("way", [["More…"], ["Other…"], ["Menu", "Tournament"], ["Menu", "Review a video"]])
@pytest.mark.parametrize("by_key", [True, False])
def test_stop_works_from_other_screens(game, way, by_key):
    game.snap()
    game.press(*way)
    assert game.board.running
    game.key("Esc") if by_key else QTest.mousePress(game.console.stop_button, LEFT)
    assert not game.board.running


def test_a_snap_by_a_hand_switch_clears_the_screen(game):
    game.press("Menu")
    game.board.switches = (True, False)
    game.wait(0.1)
    assert (game.screen, game.state.board_on) == ("GamePage", True)


def test_double_presses_are_harmless(tackled):
    for _ in range(2):
        tackled.key("Z")
    assert tackled.application.live_game.open_game.undo_label == "Snap"
    tackled.press("More…", "Redo: Run")
    tackled.wait(1)
    QTest.mouseClick(run := tackled.buttons()["Run"], LEFT)
    tackled.settle()
    QTest.mouseDClick(run, LEFT)
    assert tackled.state.live.play == "run"
    tackled.wait(1)
    for _ in range(2):
        tackled.key("Space")
    assert tackled.board.running


def test_undoing_a_snap_stops_the_board(game):
    game.snap()
    game.press("Undo: Snap")
    assert not game.board.running and not game.state.in_play


def test_a_pedal_is_bound_and_lets_go_with_the_window(game):
    game.press("Menu", "Sound", "Pedal")
    game.key("V")
    game.inspect()
    game.restart()
    game.press("Resume", "Resume")
    game.key("V", QTest.keyPress)
    assert game.board.running
    QApplication.sendEvent(game.console, QEvent(QEvent.Type.WindowDeactivate))
    assert not game.board.running
    game.wait(1)
    game.key("PgDown")
    assert game.board.running


def test_the_horn_and_the_chime_sound_unless_muted(game):
    game.clock.advance(36)
    game.snap()
    game.wait(game.pipeline.move(lambda _: [replace(game.pipeline.poses[0], x_mm=140)]) + 0.1)
    assert game.sounds == [Sound.HORN, Sound.CHIME] and "Comets may adjust." in game.ears.heard()
    game.press("Menu", "Sound", "Whistle is on")
    game.call(TACKLE)
    assert len(game.sounds) == 2 and not game.board.running


def test_every_tab_of_rarer_offers_fits(tackled):
    tackled.press("More…")
    for tab in ("F1", "F2", "F3", "F4", "F5", "F6"):
        tackled.key(tab)
        tackled.check_layout()


@pytest.mark.parametrize(
    ("way", "typed", "outcome"),
    [
        (["More…", "Clocks", "Set the game clock"], "12:30", "12:30"),
        (["More…", "Clocks", "Set the game clock"], "noon", "'noon' will not do"),
        (["More…", "Clocks", "Set the game clock"], "99:00", "a period lasts 20:00"),
        (["More…", "Correct", "Set Hornets score"], "21", "\n21\n"),
        (["More…", "Correct", "Set the down"], "7", "'7'"),
        (["More…", "Penalties", "Other penalty, Comets"], "15", "At 50"),
        (["More…", "Penalties", "Add a note"], "<b>b 1 m</b>", None),
        (["Punt"], "77", "77"),
        (["Punt"], "", "Nothing is typed"),
    ],
)
def test_what_is_typed_is_entered_or_explained(game, way, typed, outcome):
    game.press(*way)
    game.type(game.page.typed, typed)
    game.key("Return")
    assert outcome in game.words() if outcome else typed in game.application.live_game.open_game.undo_label
    assert not game.board.starts


def test_a_punts_dice_are_rolled_once_and_ordered_by_the_kicker(game):
    game.press("Punt", "Roll the dice")
    high_first = game.page.typed.text()
    game.inspect()
    assert not any(label.startswith("Roll") for label in game.buttons())
    game.press("Swap the dice", "OK")
    assert str(game.state.ruling.row.roll) == high_first[::-1] != high_first


def test_clocks_and_score_need_no_rig(room):
    room.inspect()
    room.press("Record plays", "To the toss")
    room.inspect()
    room.press("Home won: receive", "Kickoff", "4", "0", "OK", "Snap")
    room.wait(4)
    assert not room.state.board_on and "Home turn" in room.words()
    room.press("Play on", "Switch off", "Down here", "7", "0", "Home half")
    assert "'70' is not a yard line" in room.words()
    room.press("⌫", "Away half")
    assert (room.state.situation.ball_on, room.asked_for) == (93, [])
    room.inspect()


def test_an_emergency_stop_is_cleared_on_the_screen(game):
    game.board.blockers = ("Release the stop.",)
    game.wait(0.1)
    assert "✗ Board" in game.words()
    game.press("Clear the fault")
    assert not game.board.blockers


def test_a_call_that_a_full_disk_refuses_is_entered_once_there_is_room(game, monkeypatch):
    game.snap()

    def full(*_):
        raise BadInput("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(store.GameFile, "append", full)
        game.call(TACKLE, spot_yd=50)
        assert "The disk is full." in game.words() and not game.board.running
    game.settle()
    assert game.state.situation.ball_on == 50


def test_a_playoff_that_is_ended_level_asks_for_overtime(room):
    room.application.new_game(Setup(replace(rulesets.load(), overtime=True)))
    room.console.home()
    room.press("Home won: receive", "More…", "Penalties", "End the game")
    assert "needs a winner" in room.words() and "Play overtime" in room.buttons()


def test_space_stops_a_snap_that_it_has_only_just_made(game):
    game.wait(1)
    game.key("Space")
    game.wait(0.2)
    assert game.board.running
    game.key("Space")
    game.wait(0.1)
    assert not game.board.running
