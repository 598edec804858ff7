"""One button stands out, messages look like what they are, and nothing moves."""

from dataclasses import replace

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from controller.loop.rig import LinedUp
from gui.model.notices import Tone
from gui.widgets.notice import LOOKS
from tests.controller.loop.fakes import DOUBT, RUNNER, TACKLE
from tests.gui.room import LEFT


def test_the_green_button_follows_a_play(game):
    assert game.green() is None and "Tap the ball carrier" in game.words()
    game.tap(game.page.field, *RUNNER)
    assert game.green() == "Snap"
    game.press("Pause")
    assert game.green() == "Resume"
    game.press("Resume")
    game.snap(carrier=None)
    game.call(DOUBT)
    assert game.green() == "Tackle at Hornets 25"
    game.press(game.green())
    assert (game.green(), game.page.headline.heading.words) == (None, "Tackle")


def test_a_second_press_on_resume_does_not_snap(game):
    game.press("Pause")
    window, resume = game.console.windowHandle(), game.page.steps.prompt.buttons[0]
    game.wait(1)
    at = resume.mapTo(game.console, resume.rect().center())
    for _ in range(2):
        QTest.mouseClick(window, LEFT, pos=at, delay=450)
        game.wait(0.45)
    assert not game.state.clocks.held and not game.board.starts
    assert game.console.childAt(at) is game.page.switch


def test_the_call_leaves_the_headline_once_the_offense_is_set(tackled):
    tackled.press("Ready")
    headline = tackled.page.headline
    assert (headline.heading.words, headline.spot.words) == ("Tap the ball carrier", "Hornets 41½, left hash")


def test_the_call_leaves_the_headline_once_the_simulated_coach_has_lined_up(room):
    room.line_up = lambda _: LinedUp(0, RUNNER)
    room.press("Try the simulated rig")
    room.snap()
    room.call(TACKLE, spot_yd=41)
    assert (room.page.headline.heading.words, room.green()) == ("Tackle", "Line up")
    room.press("Line up")
    room.wait(0.2)
    assert room.page.headline.heading.words == "Tap the ball carrier"


def test_errors_instructions_and_good_news_look_different(game):
    message = game.console.message
    game.tap(game.page.field, 300, 170)
    assert (message.isVisible(), message.tone) == (True, Tone.PROBLEM)
    game.inspect()
    assert game.page.headline.ground == LOOKS[Tone.INSTRUCTION].ground
    game.snap()
    game.call(TACKLE, spot_yd=50)
    assert not message.isVisible() and game.page.headline.ground == LOOKS[Tone.SUCCESS].ground
    assert len({look.icon for look in LOOKS.values()}) == len({look.ground for look in LOOKS.values()}) == 5


def test_keys_show_only_once_one_has_been_used(game):
    def corner():
        game.settle()
        return game.page.switch.grab().toImage().copy(0, 0, 50, 20)

    before = corner()
    game.press("More…", "Back")
    assert corner() == before
    game.key("A")
    game.key("Backspace")
    assert game.screen == "GamePage" and corner() != before


def test_start_tiles_and_the_menu_keep_their_places_and_keys(room):
    def places():
        return {
            label: (button.key, button.mapTo(room.console, QPoint()), button.size())
            for label, button in room.buttons().items()
        }

    start = places()
    room.press("Menu")
    keys = {label: place[0] for label, place in places().items()}
    room.press("Back", "Try the simulated rig", "Menu")
    assert keys.items() <= {label: place[0] for label, place in places().items()}.items()
    room.restart()
    assert room.green() == "Resume the game"
    assert start == {label: place for label, place in places().items() if label != "Resume the game"}


def test_back_has_one_key_on_every_page(game):
    for way in ("More…", "Punt", "Menu"):
        game.press(way)
        game.wait(0.5)
        game.key("F12")
        assert game.screen == "GamePage"


def test_two_quick_taps_of_a_finger_on_two_buttons_both_count(game):
    finger, window = QTest.createTouchDevice(), game.console.windowHandle()
    game.wait(1)
    for label in ("Pass", "Pause"):
        button = game.buttons()[label]
        at = button.mapTo(game.console, button.rect().center())
        QTest.touchEvent(window, finger).press(0, at, window).commit()
        QTest.touchEvent(window, finger).release(0, at, window).commit()
        game.settle()
    assert (game.state.live.play, game.state.clocks.held) == ("pass", True)


def test_a_runner_in_the_wrong_jersey_is_queried(tackled):
    tackled.press("Challenge, Comets")
    replay = tackled.page.replay
    replay.from_a_phone, replay.call = True, replace(replay.call, carrier=2)
    tackled.press("Move the spot")
    assert "The runner you tapped wears white, but Hornets wear dark." in tackled.words()
    assert tackled.green() is None


def test_the_replay_names_the_pair_and_shades_what_was_not_seen(tackled):
    tackled.press("Replay")
    page, replay = tackled.page, tackled.page.replay
    assert page.view.names == ("Carrier", "Defender") and not page.timeline.unseen
    replay.call = replace(replay.call, unseen_s=((replay.reel.times_s[3], replay.reel.times_s[9]),))
    tackled.key("Left")
    assert page.timeline.unseen == [(3, 9)]
    tackled.inspect()


def test_start_again_drops_the_old_graph(tackled):
    tackled.press("Replay")
    tackled.finish_work()
    page = tackled.page
    assert any(page.timeline.gaps)
    page.replay.pair = (None, None)
    page.show_replay(page.replay)
    tackled.finish_work()
    assert not page.timeline.gaps
