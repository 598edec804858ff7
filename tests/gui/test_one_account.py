"""What the judge ends up believing is what the game is asked, through the real judge, loop and game."""

import pytest

from game.action import Action, Do, Seen
from tests.controller.calls.sighted import base, touch
from vision.sightings import Gap


def follow(game, path, seconds):
    began_s = game.clock()
    game.pipeline.path = lambda now_s: path(now_s - began_s)
    game.wait(seconds)


def stop(game):
    game.application.stop()
    game.wait(1)


def ruled(game):
    assert game.state.proposals == ()
    return game.state.ruling.row.result


def test_a_slow_push_over_the_goal_line_is_a_touchdown_with_no_question(game):
    game.snap()
    follow(game, lambda t: base(right=319 + 2 * t, top=84), 2)
    assert ruled(game) == "touchdown"


@pytest.mark.parametrize("paused", [False, True])
def test_running_beside_a_sideline_and_then_over_it_is_only_the_call(game, paused):
    game.snap()
    follow(game, lambda _: base(right=120, top=0.4), 0.6)
    if paused:
        stop(game)
        assert [doubt.seen for doubt in game.state.proposals] == [Seen.OUT_OF_BOUNDS]
        game.snap(carrier=None)
    follow(game, lambda t: base(right=120, top=0.4 - 20 * t), 1)
    assert ruled(game) == "out_of_bounds"


def test_a_knock_withdraws_the_doubt_that_it_settles(game):
    game.snap()
    for gap_mm in (0.8, 0.75, 0.7, 0.65, 0.6, 0.55, 0.5, 0.45):
        game.pipeline.happen(touch(game.clock(), 2, sure=False, gap=Gap(gap_mm, 0.3), carrier=base(130)))
        game.wait(0.03)
    assert [call.certain for call in game.application.link.state.account.calls] == [False]
    game.pipeline.happen(touch(game.clock(), 2, carrier=base(130)))
    game.wait(1)
    assert ruled(game) == "tackle"


def test_a_skimmed_sideline_that_the_referee_accepts_is_out_of_bounds(game):
    game.snap()
    follow(game, lambda t: base(right=120, top=0.3 + 9 * abs(t - 0.5)), 1)
    stop(game)
    game.application.live_game.do(Action(Do.ACCEPT))
    assert ruled(game) == "out_of_bounds"


@pytest.mark.parametrize("order", [1, -1])
def test_two_doubts_in_one_frame_are_both_asked_the_likelier_first(game, order):
    game.snap()
    doubts = [touch(game.clock(), n, sure=False, gap=Gap(mm, 0.3)) for n, mm in ((2, 0.1), (3, 0.8))]
    game.pipeline.happen(*doubts[::order])
    stop(game)
    assert [(doubt.tackler, doubt.gap_mm) for doubt in game.state.proposals] == [(2, 0.1), (3, 0.8)]


def test_once_an_earlier_doubt_is_refused_the_call_after_it_stands(game):
    game.snap()
    game.pipeline.happen(touch(game.clock(), 3, sure=False, carrier=base(120)))
    game.wait(0.5)
    game.pipeline.happen(touch(game.clock(), 2, carrier=base(128)))
    game.wait(1)
    assert not game.board.running and not game.application.link.state.account.verdict.certain
    game.application.live_game.do(Action(Do.REJECT))
    assert (ruled(game), game.state.ruling.row.spot, game.state.ruling.evidence.tackler) == ("tackle", 40, 2)
