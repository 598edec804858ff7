"""What lets a referee keep his eyes on the board."""

import random
from dataclasses import replace
from statistics import mean

import pytest

from controller.calls.play import Toward
from game.action import Action, Do, Evidence, Seen
from game.records.game import Setup
from game.teams import Squad
from gui.model.game import phrases
from gui.model.sound.voice import RATE, synthesize
from scripts.measuring.game.rules import BAEFL
from tests.controller.loop.fakes import FIELD, RUNNER, TACKLE, acted
from tests.game.table import TOUCHBACK
from tests.game.table import game as play_sheet


def count_left_s(room):
    return room.application.live_game.open_game.state.clocks.count.left_s


def test_a_snap_with_no_carrier_says_so_and_takes_the_tap_in_the_play(game):
    game.ears.heard()
    game.snap(carrier=None)
    assert (game.ears.heard(), game.page.headline.heading.words) == ("No carrier.", "No carrier")
    game.tap(game.page.field, *RUNNER)
    game.wait(0.1)
    game.call(TACKLE, spot_yd=41)
    assert (game.state.live, game.state.situation.ball_on) == (None, 41)


def test_a_stop_with_no_carrier_asks_for_the_tap(game):
    game.snap(carrier=None)
    game.ears.heard()
    game.key("Space")
    game.wait(1)
    assert game.ears.heard() == "Tap the ball carrier."
    assert (game.page.headline.heading.words, game.green()) == ("Tap the ball carrier", None)


def test_a_tap_after_the_stop_gets_the_ruling_from_the_kept_frames(game):
    game.snap(carrier=None)
    game.pipeline.move(acted(replace(TACKLE, spot_yd=41), game.pipeline.pose(0), Toward.RIGHT, FIELD))
    game.wait(1)
    game.key("Space")
    game.wait(2)
    runner = game.pipeline.pose(0)
    game.tap(game.page.field, runner.x_mm, runner.y_mm)
    game.wait(1)
    assert (game.state.live, game.state.ruling.evidence.seen) == (None, Seen.TACKLE)
    assert game.state.situation.ball_on == pytest.approx(41, abs=0.2)
    assert "No call" not in (heard := game.ears.heard()) and "Tackle. Second and 4 at 41" in heard


def ordinary_calls(count):
    """What is said of runs that end in a tackle anywhere across the field, on drives down it."""
    dice, setup = random.Random(0), Setup(BAEFL, Squad("Hornets"), Squad("Comets"))
    for _ in range(count):
        start = dice.uniform(21, 80)
        runs = (
            f"run,tackle,{spot:.1f},across={dice.random():.2f}"
            for spot in (start, start + dice.uniform(-3, 12))
        )
        event = play_sheet(f"{TOUCHBACK}; {'; '.join(runs)}").events[-1]
        said = phrases.call(event, None, setup), phrases.situation(event.after, event.before, setup)
        yield phrases.aloud(" ".join(said))


def test_an_ordinary_call_is_said_in_four_seconds():
    assert mean(len(synthesize(words)) / RATE for words in ordinary_calls(30)) <= 4


def test_a_speed_is_said_in_words():
    assert phrases.aloud("Agreed at 9.5 yd/s") == "Agreed at 9.5 yards a second"


def test_no_countdown_starts_under_the_sentence_that_announces_it(game):
    game.press("Pass")
    game.snap(carrier=None)
    game.ears.speaking = True
    game.key("Space")
    game.wait(2)
    assert game.ears.heard().endswith("20 seconds to throw.") and count_left_s(game) > 19.9
    game.ears.speaking = False
    game.wait(10.5)
    game.ears.speaking = True  # A warning holds nothing.
    game.wait(1)
    assert game.ears.heard() == "Ten seconds." and count_left_s(game) == pytest.approx(8.5, abs=0.2)
    game.press("Incomplete")
    game_s = game.application.live_game.open_game.state.clocks.game.left_s
    game.wait(3)
    assert count_left_s(game) == 35
    assert game.application.live_game.open_game.state.clocks.game.left_s == pytest.approx(game_s - 3, abs=0.1)


def test_the_set_up_clock_waits_while_the_screen_asks_for_a_speed(room):
    room.press("New game on the simulated rig", "To the toss", "Home won: receive")
    room.wait(3)
    assert room.green() == "Agree the speed" and room.ears.heard().endswith("Agree the board's speed.")
    room.press("Agree the speed")
    room.wait(3)
    assert count_left_s(room) == 35
    room.press("Back", "Kickoff", "4", "0", "OK")
    room.wait(3)
    assert count_left_s(room) < 33


@pytest.mark.parametrize("guess", [Seen.COMPLETE, Seen.INCOMPLETE, Seen.INTERCEPTION])
@pytest.mark.parametrize("answer", ["Complete", "Incomplete", "Intercepted"])
def test_a_doubtful_pass_offers_its_three_outcomes_in_their_usual_places(game, guess, answer):
    outcomes = ["Complete", "Incomplete", "Intercepted"]
    game.press("Pass")
    game.snap(carrier=None)
    game.key("Space")
    usual = [game.buttons()[label] for label in outcomes]
    doubt = Evidence(guess, False, "Too close to call: two figures were near the ball.", 45, 0.5, carrier=1)
    game.application.live_game.open_game.report(Action(Do.PROPOSE, evidence=doubt))
    game.wait(0.1)
    assert [game.buttons()[label] for label in outcomes] == usual
    assert game.green()[:5].lower() == guess[:5] and not any("play on" in label for label in game.buttons())
    game.press(answer)
    live = game.state.live
    assert not game.state.proposals
    assert answer == ("Incomplete" if live is None else "Complete" if live.team == "home" else "Intercepted")
