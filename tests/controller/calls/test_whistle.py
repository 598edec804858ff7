from dataclasses import replace

from controller.calls.play import CallRules
from controller.calls.whistle import Whistle
from tests.controller.calls.played import Played, head_on


def test_a_mark_that_sinks_and_returns_keeps_the_time_at_which_it_was_first_sure():
    tackle, whistle = Played(head_on).findings[0].candidates()[0], Whistle()
    for now_s, chance, marks in ((1.05, 0.99, [1.05]), (1.1, 0.9, []), (1.2, 0.99, [1.05])):
        whistle.see([replace(tackle, by_now=chance)], now_s, True, CallRules())
        assert [mark.called_s for mark in whistle.marks] == marks
