"""Asking for a figure's team, where that is all that a call lacks."""

from controller.calls.call import Call, Kind
from controller.review.clip_review import ClipVerdict
from controller.review.missing_team import unknown_team, with_team
from tests.controller.calls.test_ruling import findings, goal, hidden, touch


def verdict(*found):
    return ClipVerdict(Call(Kind.NONE, False, ""), (findings(*found),), (), (), 60, 0, 0).with_risks()


def test_the_answer_settles_the_call_either_way():
    doubted = verdict(touch(0.5, player=14, opponent=0.6), goal(1.5))
    asked = unknown_team(doubted)
    assert (doubted.call.certain, asked.player, asked.time_s) == (False, 14, 0.5)
    for defender, kind in ((True, Kind.TACKLE), (False, Kind.TOUCHDOWN)):
        settled = with_team(doubted, 14, defender)
        assert (settled.call.kind, settled.call.certain, unknown_team(settled)) == (kind, True, None)


def test_nothing_is_asked_where_no_answer_would_help():
    assert unknown_team(verdict(hidden(0.1), touch(0.8, opponent=0.6))) is None
    assert unknown_team(verdict(touch(0.5), touch(1.5, player=14, opponent=0.6))) is None
