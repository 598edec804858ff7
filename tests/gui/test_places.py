"""Buttons keep their places, and the words keep up with the game."""

from collections import defaultdict

from PySide6.QtTest import QTest

from game.action import Do
from game.offers import offers
from game.offers.offer import Group
from game.state import Stage
from gui.model.game import place, places, rare_places
from gui.widgets import theme
from gui.widgets.button import Button
from scripts.measuring.game.random_games import mixed_rules
from tests.controller.loop.fakes import DOUBT
from tests.game.test_random_games import play_at_the_table
from tests.gui.room import LEFT

_ELSEWHERE = {"pause_the_clocks", "resume_the_clocks", "ball_carrier", "returner"}
"""In the bar, or done by a tap on a figure or a name."""


def test_in_random_games_each_action_has_one_place_and_none_is_out_of_reach():
    beside_field, beside_replay = defaultdict(set), defaultdict(set)
    always = [one for tab in rare_places.TABS.values() for one in tab]
    always += [*place.TIMEOUTS.values(), place.READY]
    for seed in range(12):
        table = play_at_the_table(seed, mixed_rules(seed) if seed % 3 else None)
        for number, entry in enumerate(table.entries):
            state, has_rig = entry.state, seed % 2 == 0
            shown = places.beside_the_replay(state)
            if state.review is None:
                shown = places.beside_the_field(state, table.rules, has_rig, may_kneel=True)
                assert len(shown) == 10
            for at, one in enumerate(shown):
                (beside_replay if state.review else beside_field)[one.label or one.id].add(at)
            # The toss comes before any play, and a ruling before anything else.
            if number % 5 == 0 and not (state.situation.toss_due or state.clocks.waiting):
                legal = offers(state, table.rules, state.clocks.at_s)
                if state.live and state.live.play:
                    no_snap = not has_rig or state.live.stage in (Stage.KICKING, Stage.ONSIDE)
                    if no_snap or shown[0] in place.NO_RETURN:  # Undo takes the call back.
                        legal = [one for one in legal if one.action.do not in (Do.CALL, Do.ENTER)]
                ids = {one.id for one in legal if one.group is not Group.BOARD}
                assert ids - _ELSEWHERE <= {one.id for one in (*shown, *always)}, state
    for found in (beside_field, beside_replay):
        assert {name: at for name, at in found.items() if name and len(at) > 1} == {}
    assert len(beside_field) > 40


def test_what_is_not_legal_is_dimmed_in_its_place(game):
    timeout, ready = game.buttons()["Timeout, Hornets"], game.buttons()["Ready"]
    game.press("Ready")
    game.wait(0.5)
    game.press("Ready")
    assert (ready.label, ready.isEnabled()) == ("Ready", False)
    game.snap()
    assert (timeout.label, timeout.isEnabled()) == ("Timeout, Hornets", False)
    red = [one.label for one in game.console.findChildren(Button) if one.face.ground == theme.RED]
    assert red == ["STOP"]


def test_a_place_ignores_presses_just_after_its_meaning_changes(game):
    game.press("Pass")
    game.snap(carrier=None)
    game.key("Space")
    button = game.buttons()["Incomplete"]
    game.press("Incomplete")
    QTest.mouseClick(button, LEFT)
    assert (button.label, game.state.live) == ("Pass", None)
    game.wait(0.7)
    QTest.mouseClick(button, LEFT)
    assert game.state.live.play == "pass"


def test_the_score_shows_on_other_pages_and_under_no_message(game):
    strip = game.console.strip
    for way in (["Punt", "OK"], ["Back", "More…"], ["Back", "Menu"]):
        game.press(*way)
        game.console.say("Something to read.")
        assert strip.isVisible() and not strip.geometry().intersects(game.console.message.geometry())
    game.clock.advance(71)
    game.settle()
    assert (strip.countdown.value.words, strip.countdown.ground) == ("0", theme.GOLD)


def test_the_headline_is_about_the_latest_thing(game):
    heading, spot = game.page.headline.heading, game.page.headline.spot
    game.press("Pass")
    game.snap()
    game.key("Space")
    game.press("Scramble")
    assert heading.words == "Scramble"
    game.press("Incomplete", "More…", "Penalties", "Offside, Comets")
    assert (heading.words, spot.words) == ("Penalty", "Hornets 40, middle")
    game.press("Timeout, Hornets")
    assert heading.words == "Timeout, Hornets"


def test_a_pending_ruling_holds_the_clock_and_is_told_after_its_play(game):
    open_game = game.application.live_game.open_game
    game.snap()
    game.call(DOUBT)
    left_s = open_game.state.clocks.game.left_s
    game.clock.advance(60)
    game.wait(0.2)
    assert open_game.state.clocks.game.left_s == left_s
    game.press("Challenge, Hornets", "Not so", "Touchdown")
    assert game.page.headline.ground == game.page.strip.teams[0].ground
    game.press("Menu", "Play-by-play")
    game.finish_work()
    assert [game.page.table.words(line, 2) for line in (3, 4, 5)] == [
        "Run for 65 yd: touchdown, Hornets",
        "Challenge by Hornets",
        "The call is overturned: no tackle",
    ]
