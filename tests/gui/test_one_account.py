"""What the ruling comes to is what the game is asked, from poses through the real loop and game."""

from dataclasses import replace

import pytest

from game.action import Action, Do, Seen
from tests.controller.loop.fakes import DOUBT, TACKLE


def follow(game, place_at, seconds):
    """`place_at` gives how far right the carrier's base reaches, and how far it is from the top sideline."""
    carrier = game.pipeline.pose(0)
    move = game.pipeline.move
    game.wait(move(lambda t: [replace(carrier, x_mm=place_at(t)[0] - 10, y_mm=place_at(t)[1] + 6)]) + seconds)


def stop(game):
    game.application.stop()
    game.wait(1)


def ruled(game):
    assert game.state.proposals == ()
    return game.state.ruling.row.result


def test_a_slow_push_over_the_goal_line_is_a_touchdown_with_no_question(game):
    game.snap()
    follow(game, lambda t: (319 + 2 * t, 150), 2)
    assert ruled(game) == "touchdown"


@pytest.mark.parametrize("paused", [False, True])
def test_running_beside_a_sideline_and_then_over_it_is_only_the_call(game, paused):
    game.snap()
    follow(game, lambda _: (120, 0.3), 0.6)
    if paused:
        stop(game)
        assert [doubt.seen for doubt in game.state.proposals] == [Seen.OUT_OF_BOUNDS]
        game.application.live_game.do(Action(Do.REJECT))
        game.snap(carrier=None)
    follow(game, lambda t: (120, 0.3 - 20 * t), 1)
    assert ruled(game) == "out_of_bounds"


def test_a_skimmed_sideline_that_the_referee_accepts_is_out_of_bounds(game):
    game.snap()
    follow(game, lambda t: (120, 0.2 + 9 * abs(t - 0.5)), 1)
    stop(game)
    game.application.live_game.do(Action(Do.ACCEPT))
    assert ruled(game) == "out_of_bounds"


def test_once_an_earlier_doubt_is_refused_the_call_after_it_stands(game):
    game.snap()
    game.call(DOUBT, stop=False, spot_yd=37.5)
    game.call(TACKLE, spot_yd=40)
    assert not game.board.running and not game.application.link.state.account.verdict.certain
    game.application.live_game.do(Action(Do.REJECT))
    assert (ruled(game), game.state.ruling.row.spot, game.state.ruling.evidence.tackler) == ("tackle", 40, 2)
